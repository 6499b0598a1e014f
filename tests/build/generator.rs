//! Random kernel bodies that end, and have no race.
//!
//! Text between `«` and `»` is only for the executor, to tell one turn of a loop from the next.

#[derive(Clone)]
struct Variable {
    name: String,
    mutable: bool,
    /// Whether it is truly the same for all items, whatever the macro can prove.
    agreed: bool,
}

#[derive(Clone)]
struct Target {
    label: String,
    is_loop: bool,
    /// Whether no barrier needs the items that leave it early.
    may_split: bool,
}

#[derive(Clone)]
struct Scope {
    variables: Vec<Variable>,
    targets: Vec<Target>,
    /// Whether the whole group is here, so that it can meet.
    together: bool,
    /// Whether no barrier needs the items that return.
    may_split: bool,
    depth: u32,
}

impl Scope {
    fn inner(&self, together: bool) -> Self {
        Self { together: self.together && together, depth: self.depth + 1, ..self.clone() }
    }

    fn declare(&mut self, name: &str, mutable: bool, agreed: bool) {
        self.variables.retain(|variable| variable.name != name);
        self.variables.push(Variable { name: name.to_owned(), mutable, agreed });
    }
}

struct Generator {
    state: u64,
    statements_left: u32,
    labels: u32,
}

/// A barrier that no item reaches, which makes the macro cut all that it is nested in.
const UNREACHED: &str = "if lid > 999 { barrier(FENCE); }\n";

pub fn body(seed: u64) -> String {
    let mut generator = Generator { state: seed, statements_left: 11, labels: 0 };
    let mut scope =
        Scope { variables: vec![], targets: vec![], together: true, may_split: false, depth: 0 };
    let mut text = "let «mut »tile = local![0u32; 8];
let (size, gid) = (get_local_size(0), get_global_id(0));
let lid = get_local_id(0);
let mut a = n;
let mut b = input[gid];
let mut c = 1u32;\n"
        .to_owned();
    scope.declare("a", true, true);
    scope.declare("b", true, false);
    scope.declare("c", true, false);
    while generator.statements_left > 0 {
        text += &generator.statement(&mut scope);
    }
    (scope.together, scope.may_split, generator.statements_left) = (false, true, 3);
    text + &generator.block(scope)
}

impl Generator {
    /// SplitMix64.
    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut bits = (self.state ^ self.state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((bits ^ bits >> 31) % limit as u64) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Clone>(&mut self, all: &[T], allowed: impl Fn(&T) -> bool) -> Option<T> {
        let choices: Vec<_> = all.iter().filter(|choice| allowed(choice)).collect();
        (!choices.is_empty()).then(|| choices[self.below(choices.len())].clone())
    }

    fn atom(&mut self, scope: &Scope, agreed: bool) -> String {
        match self.below(9) {
            0 => format!("{}u32", self.below(9)),
            1 => "(get_group_id(0) as u32)".to_owned(),
            2 if !agreed => "(lid as u32)".to_owned(),
            3 if !agreed => ["input[gid + 1]", "tile[lid]"][self.below(2)].to_owned(),
            _ => self
                .pick(&scope.variables, |variable| variable.agreed || !agreed)
                .map_or_else(|| "n".to_owned(), |variable| variable.name),
        }
    }

    fn value(&mut self, scope: &Scope, agreed: bool) -> String {
        let (left, right) = (self.atom(scope, agreed), self.atom(scope, agreed));
        let each = self.atom(scope, false);
        // Now and then only some items meet, and the launch must fail.
        let meets = scope.together || self.one_in(20);
        match self.below(20) {
            0 if meets => format!("({left} ^ work_group_reduce_add({each}))"),
            1 if meets => format!("work_group_broadcast({each}, size - 1).wrapping_sub({left})"),
            2 if meets && !agreed => format!("({left} ^ work_group_scan_inclusive_add({each}))"),
            3 if meets && !agreed => format!("total_unless(n == 1, {each})"),
            4 => format!("odd_part({left})"),
            5 => {
                let test = self.condition(scope, agreed);
                format!("(if {test} {{ {UNREACHED} {left} }} else {{ {right} }})")
            }
            6 if !agreed => {
                let changed = self.pick(&scope.variables, |it| it.mutable && !it.agreed);
                changed.map_or(left, |Variable { name, .. }| {
                    format!("({name} ^ {{ {name} = {right}; {UNREACHED} 5 }})")
                })
            }
            7..12 => format!("u32::wrapping_add({left}, {right})"),
            12..16 => format!("({left} ^ {right} ^ {})", self.below(8)),
            _ => left,
        }
    }

    fn condition(&mut self, scope: &Scope, agreed: bool) -> String {
        let (atom, bound) = (self.atom(scope, agreed), self.below(5));
        let comparison = ["<", "<=", "==", "!=", ">=", ">"][self.below(6)];
        match self.below(8) {
            0 if agreed => format!("(lid < size && {atom} % 2 == 0)"),
            1 if scope.together => {
                let first = self.atom(scope, true);
                format!(
                    "({first} % 3 == 0 || work_group_any({} % 5 == 0))",
                    self.atom(scope, false)
                )
            }
            2 if !agreed => format!("lid {comparison} {bound}"),
            3 | 4 if !agreed => {
                format!("({} as usize) {comparison} lid + 1", self.atom(scope, true))
            }
            _ => format!("{atom} % 3 != {}", bound % 3),
        }
    }

    fn block(&mut self, mut scope: Scope) -> String {
        let mut text = String::new();
        for _ in 0..=self.below(3) {
            if self.statements_left > 0 {
                text += &self.statement(&mut scope);
            }
        }
        if self.one_in(2) {
            text += if scope.together { "barrier(FENCE);\n" } else { UNREACHED };
        }
        if scope.depth == 0 || self.one_in(2) {
            let names: Vec<_> = scope.variables.iter().map(|it| it.name.as_str()).collect();
            text +=
                &format!("*out = out.wrapping_mul(31) ^ {};\n", names.join(".rotate_left(3) ^ "));
        } else {
            text += &self.assignment(&scope);
        }
        text
    }

    fn assignment(&mut self, scope: &Scope) -> String {
        let variable =
            self.pick(&scope.variables, |it| it.mutable && (scope.together || !it.agreed));
        let Some(Variable { name, agreed, .. }) = variable else { return String::new() };
        // A shared value under a split tests that the macro does not take the variable for uniform.
        let agreed = agreed || self.one_in(2);
        match self.below(3) {
            0 => format!("{name} = {};\n", self.value(scope, agreed)),
            1 => format!("{name} ^= {};\n", self.value(scope, agreed)),
            _ => format!("{name} = {name}.wrapping_mul(3).wrapping_add(1);\n"),
        }
    }

    fn statement(&mut self, scope: &mut Scope) -> String {
        self.statements_left -= 1;
        let agreed = self.one_in(2);
        match self.below(if scope.depth < 4 { 14 } else { 8 }) {
            0 | 1 => {
                let (name, mutable) = (["a", "b", "c", "d"][self.below(4)], !self.one_in(3));
                let value = self.value(scope, agreed);
                scope.declare(name, mutable, agreed && scope.together && self.one_in(2));
                format!("let {}{name} = {value};\n", if mutable { "mut " } else { "" })
            }
            2 => format!("tile[lid] ^= {};\n", self.value(scope, false)),
            3 if scope.together => self.exchange(scope),
            3..7 if scope.depth > 0 || scope.may_split => self.exit(scope, agreed),
            3..8 => self.assignment(scope),
            8 | 9 => {
                let test = self.condition(scope, agreed);
                let [then, otherwise] = [(); 2].map(|()| self.block(scope.inner(agreed)));
                format!("if {test} {{\n{then}}} else {{\n{otherwise}}}\n")
            }
            10 => {
                let (value, mut binding) = (self.value(scope, agreed), scope.inner(agreed));
                binding.declare("d", false, agreed);
                let (first, second) = (self.block(scope.inner(agreed)), self.block(binding));
                format!(
                    "match {value} % 4 {{\n0 => {{\n{first}}}\nd if d < 3 => {{\n{second}}}\n_ => {{}}\n}}\n"
                )
            }
            _ => self.target(scope, agreed),
        }
    }

    /// Items read each other's elements only between two barriers, where none writes what is read.
    fn exchange(&mut self, scope: &mut Scope) -> String {
        let middle = if self.one_in(2) {
            let step = self.atom(scope, true);
            format!(
                "let step = {step} as usize % (size / 2 + 1);
barrier(FENCE);
if lid < step {{ tile[lid] ^= tile[lid + step].wrapping_add(1); }}"
            )
        } else {
            scope.declare("d", false, false);
            "barrier(FENCE);\nlet d = tile[(lid + 1) % size];".to_owned()
        };
        format!("tile[lid] ^= input[gid];\n{middle}\nbarrier(FENCE);\n")
    }

    fn exit(&mut self, scope: &Scope, agreed: bool) -> String {
        let all_leave = scope.together && (agreed || !self.one_in(12));
        let target = self.pick(&scope.targets, |target| scope.together || target.may_split);
        let jump = match target {
            Some(Target { label, is_loop: true, .. }) if self.one_in(2) => {
                format!("continue {label}")
            }
            Some(Target { label, .. }) => format!("break {label}"),
            None if scope.together || scope.may_split => "return".to_owned(),
            None => return self.assignment(scope),
        };
        format!("if {} {{ {jump}; }}\n", self.condition(scope, all_leave))
    }

    /// A loop or a labelled block.
    fn target(&mut self, scope: &Scope, agreed: bool) -> String {
        self.labels += 1;
        let (label, turn, kind) =
            (format!("'l{}", self.labels), format!("i{}", self.labels), self.below(5));
        let turns = format!("{} % 4", self.value(scope, agreed));
        let mut inner = scope.inner(agreed && !self.one_in(3));
        let may_split = !inner.together;
        inner.targets.push(Target { label: label.clone(), is_loop: kind != 0, may_split });
        if kind == 0 {
            return format!("{label}: {{\n{}}}\n", self.block(inner));
        }
        inner.declare(&turn, false, inner.together);
        let (body, count) = (self.block(inner), format!("let mut {turn} = {turns};\n"));
        let (before, head, step) = match kind {
            1 => (count, format!("while {turn} > 0"), format!("{turn} -= 1;")),
            2 => (count, "loop".to_owned(), format!("if {turn} == 0 {{ break; }} {turn} -= 1;")),
            _ => (String::new(), format!("for {turn} in 0..{turns}"), String::new()),
        };
        format!(
            "{before}«{{ let _nest = enter_loop();»{label}: {head} {{ «next_turn();»{step}\n{body}}}«}}»\n"
        )
    }
}
