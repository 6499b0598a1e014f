//! Random kernel bodies that end, and have no race.
//!
//! Text between `«` and `»` is only for the executor, to tell one turn of a loop from the next.

use Unit::{Group, Item, SubGroup};

/// The items that share a value, or that take the same way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Unit {
    Item,
    SubGroup,
    Group,
}

#[derive(Clone)]
struct Variable {
    name: String,
    mutable: bool,
    /// The items for which it is truly the same, whatever the macro can prove.
    agreed: Unit,
}

#[derive(Clone)]
struct Target {
    label: String,
    is_loop: bool,
    /// The items that must leave it together, because they may meet inside.
    leavers: Unit,
}

#[derive(Clone)]
struct Scope {
    variables: Vec<Variable>,
    targets: Vec<Target>,
    /// The items that are all here if one is, so that they can meet.
    together: Unit,
    /// The items that must return together.
    leavers: Unit,
    depth: u32,
}

impl Scope {
    fn inner(&self, together: Unit) -> Self {
        Self { together: self.together.min(together), depth: self.depth + 1, ..self.clone() }
    }

    fn declare(&mut self, name: &str, mutable: bool, agreed: Unit) {
        self.variables.retain(|variable| variable.name != name);
        self.variables.push(Variable { name: name.to_owned(), mutable, agreed });
    }
}

struct Generator {
    state: u64,
    statements_left: u32,
    labels: u32,
    /// The size of a whole group.
    local: &'static [usize],
    /// Whether it may call the helpers that have a sync, which make a sync of every helper.
    has_syncing_helpers: bool,
}

/// A barrier that no item reaches, which makes the macro cut all that it is nested in.
const UNREACHED: &str = "if lid > 999 { barrier(FENCE); }\n";

/// An element whose index the macro sees count up along each row.
const ROW_ELEMENT: &str = "input[get_global_id(1) * get_global_size(0) + get_global_id(0) + 1]";

/// Values that come from floats, vectors, a private array and the item's two elements of a `Global`.
const OF_EACH_ITEM: [&str; 10] = [
    "real.to_bits()",
    "((real * 9.0) as i32 as u32)",
    "as_uint(dot(point, point))",
    "convert_uint_sat_rte(point.y * 50.0)",
    "u32::from(point.x < real)",
    "row[1]",
    "row[lid % 4]",
    "shared[gid]",
    "shared[far]",
    "input[gid * 7 % input.len()]",
];

/// Statements that change those, by the value `@`. The floats stay finite, so that no NaN's bits show.
const ON_EACH_ITEM: [&str; 12] = [
    "real = sin(real) + (@ % 16) as f32 / 4.0;",
    "real = fma(exp(-fabs(real)), 0.5, sqrt((@ % 64) as f32));",
    "real = f16::to_f32(convert_half(real) * convert_half(@ % 5)) * 0.125;",
    "real = (real as f64 / (@ % 7 + 1) as f64).floor().max(-3.0) as f32;",
    "point = clamp(point * 0.5 + real, -8.0, (@ % 8) as f32);",
    "point.y = length(point.xyz()) * 0.25 - (@ % 3) as f32;",
    "point[@ as usize % 4] = real;",
    "row[2] ^= @;",
    "row[@ as usize % 4] /= lid as u32 % 5 + 1;",
    "shared[gid] ^= @;",
    "shared[far] = @;",
    "shared[far] >>= @ % 3;",
];

pub fn body(seed: u64, local: &'static [usize]) -> String {
    let mut generator = Generator {
        state: seed,
        statements_left: 11,
        labels: 0,
        local,
        has_syncing_helpers: seed.is_multiple_of(3),
    };
    let mut scope =
        Scope { variables: vec![], targets: vec![], together: Group, leavers: Group, depth: 0 };
    let mut text = "let «mut »tile = local![0u32; 80];
let (size, gid) = (get_local_size(0) * get_local_size(1) * get_local_size(2), get_global_linear_id());
let lid = get_local_linear_id();
let mut a = n;
let mut b = input[gid];
let mut c = 1u32;
let mut real = b as f32 * 0.37 - 2.0;
let mut point = Float4::new(real, 1.0, n as f32, -0.5);
let mut row = [n, 1, 2, 3];
let far = 2 * (input.len() - 1) - 1 - gid;\n"
        .to_owned();
    scope.declare("a", true, Group);
    scope.declare("b", true, Item);
    scope.declare("c", true, Item);
    while generator.statements_left > 0 {
        text += &generator.statement(&mut scope);
    }
    let last = if generator.has_sub_groups() { SubGroup } else { Item };
    (scope.together, scope.leavers, generator.statements_left) = (last, last, 3);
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

    fn items(&self) -> usize {
        self.local.iter().product()
    }

    fn has_sub_groups(&self) -> bool {
        self.items() > 32
    }

    fn axis(&mut self) -> usize {
        self.below(self.local.len())
    }

    fn unit(&mut self) -> Unit {
        let units: &[_] =
            if self.has_sub_groups() { &[Item, SubGroup, SubGroup, Group] } else { &[Item, Group] };
        units[self.below(units.len())]
    }

    /// Whether to have these items meet. Now and then only some are here, and the launch must fail.
    fn meets(&mut self, scope: &Scope, unit: Unit) -> bool {
        scope.together >= unit || self.one_in(20)
    }

    fn atom(&mut self, scope: &Scope, agreed: Unit) -> String {
        match (self.below(10), agreed) {
            (0, _) => format!("{}u32", self.below(9)),
            (1, _) => format!("(get_group_id({}) as u32)", self.axis()),
            (2, Item) if self.one_in(2) => format!("(get_local_id({}) as u32)", self.axis()),
            (2, Item) => "(lid as u32)".to_owned(),
            (3, Item) => ["input[gid + 1]", ROW_ELEMENT, "tile[lid]"][self.below(3)].to_owned(),
            (4, Item) => self.element_near_the_end(),
            (5, Item) => OF_EACH_ITEM[self.below(OF_EACH_ITEM.len())].to_owned(),
            (2..7, SubGroup) => "get_sub_group_id()".to_owned(),
            _ => self
                .pick(&scope.variables, |variable| variable.agreed >= agreed)
                .map_or_else(|| "n".to_owned(), |variable| variable.name),
        }
    }

    /// An index that is in bounds only for the items that use it.
    fn element_near_the_end(&mut self) -> String {
        let count = self.below(self.items());
        let id = if self.one_in(4) { "lid" } else { "(lid as u32)" };
        format!("(if {id} < {count} {{ input[input.len() - {count} + lid] }} else {{ 3 }})")
    }

    fn sub_group_collective(&mut self, each: &str, agreed: Unit) -> String {
        match self.below(if agreed == Item { 5 } else { 3 }) {
            0 => format!("sub_group_reduce_add({each})"),
            1 => format!("sub_group_broadcast({each}, get_sub_group_size() / 2)"),
            2 if self.has_syncing_helpers => {
                format!("sub_total_unless(get_sub_group_id() == n % 3, {each})")
            }
            2 => format!("sub_group_reduce_add({each} ^ 1)"),
            3 => format!("sub_group_scan_inclusive_add({each})"),
            _ => format!("sub_group_shuffle({each}, (lid as u32 + 1) % get_sub_group_size())"),
        }
    }

    fn value(&mut self, scope: &Scope, agreed: Unit) -> String {
        let (left, right) = (self.atom(scope, agreed), self.atom(scope, agreed));
        let (each, meets) = (self.atom(scope, Item), self.meets(scope, Group));
        if self.has_sub_groups() && agreed < Group && self.one_in(2) && self.meets(scope, SubGroup)
        {
            return format!("({left} ^ {})", self.sub_group_collective(&each, agreed));
        }
        match self.below(20) {
            0 if meets => format!("({left} ^ work_group_reduce_add({each}))"),
            1 if meets => {
                let each = if self.one_in(2) { ROW_ELEMENT } else { &each };
                let id = "[get_local_size(0) - 1, get_local_size(1) / 2, get_local_size(2) - 1]";
                format!("work_group_broadcast({each}, {id}).wrapping_sub({left})")
            }
            2 if meets && agreed == Item => {
                format!("({left} ^ work_group_scan_inclusive_add({each}))")
            }
            3 if meets && agreed == Item && self.has_syncing_helpers => {
                format!("total_unless(n == 1, {each})")
            }
            4 if self.has_syncing_helpers => format!("odd_part({left})"),
            5 => {
                let test = self.condition(scope, agreed);
                format!("(if {test} {{ {UNREACHED} {left} }} else {{ {right} }})")
            }
            6 if agreed == Item => {
                let changed = self.pick(&scope.variables, |it| it.mutable && it.agreed == Item);
                changed.map_or(left, |Variable { name, .. }| {
                    format!("({name} ^ {{ {name} = {right}; {UNREACHED} 5 }})")
                })
            }
            7 if self.one_in(2) => format!("unseen({left})"),
            7 | 8 => format!("steps({left}, {right})"),
            9..12 => format!("u32::wrapping_add({left}, {right})"),
            12..16 => format!("({left} ^ {right} ^ {})", self.below(8)),
            _ => left,
        }
    }

    fn condition(&mut self, scope: &Scope, agreed: Unit) -> String {
        let (atom, bound) = (self.atom(scope, agreed), self.below(5));
        let comparison = ["<", "<=", "==", "!=", ">=", ">"][self.below(6)];
        match self.below(8) {
            0 if agreed > Item => format!("(lid < size && {atom} % 2 == 0)"),
            1 if scope.together == Group => {
                let (first, each) = (self.atom(scope, Group), self.atom(scope, Item));
                format!("({first} % 3 == 0 || work_group_any({each} % 5 == 0))")
            }
            2 if agreed == Item => format!("lid {comparison} {}", self.below(self.items())),
            3 | 4 if agreed == Item => {
                let id = ["lid", "get_local_id(0)"][self.below(2)];
                format!("({} as usize) {comparison} {id} + 1", self.atom(scope, Group))
            }
            2 if agreed == SubGroup => format!("lid < {}", 32 * (1 + bound % 2)),
            3..=6 if agreed == SubGroup && scope.together >= SubGroup => {
                format!("({atom} % 3 == 0 || sub_group_any({} == 7))", self.atom(scope, Item))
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
            text += match scope.together {
                Group => "barrier(FENCE);\n",
                SubGroup => "sub_group_barrier(FENCE);\n",
                Item => UNREACHED,
            };
        }
        if scope.depth == 0 || self.one_in(2) {
            let mut names: Vec<_> = scope.variables.iter().map(|it| it.name.as_str()).collect();
            names.extend(["real.to_bits()", "as_uint(point.x + point.y)", "row[2]", "row[3]"]);
            text +=
                &format!("*out = out.wrapping_mul(31) ^ {};\n", names.join(".rotate_left(3) ^ "));
        } else {
            text += &self.assignment(&scope);
        }
        text
    }

    fn assignment(&mut self, scope: &Scope) -> String {
        let variable = self.pick(&scope.variables, |it| it.mutable && it.agreed <= scope.together);
        let Some(Variable { name, agreed, .. }) = variable else { return String::new() };
        // A shared value under a split tests that the macro does not take the variable for uniform.
        let agreed = agreed.max(self.unit());
        match self.below(3) {
            0 => format!("{name} = {};\n", self.value(scope, agreed)),
            1 => format!("{name} ^= {};\n", self.value(scope, agreed)),
            _ => format!("{name} = {name}.wrapping_mul(3).wrapping_add(1);\n"),
        }
    }

    fn statement(&mut self, scope: &mut Scope) -> String {
        if self.one_in(3) {
            let statement = ON_EACH_ITEM[self.below(ON_EACH_ITEM.len())];
            return statement.replace('@', &self.atom(scope, Item)) + "\n";
        }
        self.statements_left -= 1;
        let agreed = self.unit();
        match self.below(if scope.depth < 4 { 14 } else { 8 }) {
            0 | 1 => {
                let (name, mutable) = (["a", "b", "c", "d"][self.below(4)], !self.one_in(3));
                let value = self.value(scope, agreed);
                scope.declare(name, mutable, agreed.min(scope.together).min(self.unit()));
                format!("let {}{name} = {value};\n", if mutable { "mut " } else { "" })
            }
            2 => format!("tile[lid] ^= {};\n", self.value(scope, Item)),
            3 if scope.together == Group => self.exchange(scope),
            3..7 if scope.depth > 0 || scope.leavers < Group => self.exit(scope, agreed),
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
            let step = self.atom(scope, Group);
            format!(
                "let step = {step} as usize % (size / 2 + 1);
barrier(FENCE);
if lid < step {{ tile[lid] ^= tile[lid + step].wrapping_add(1); }}"
            )
        } else {
            scope.declare("d", false, Item);
            "barrier(FENCE);\nlet d = tile[(lid + 1) % size];".to_owned()
        };
        format!("tile[lid] ^= input[gid];\n{middle}\nbarrier(FENCE);\n")
    }

    fn exit(&mut self, scope: &Scope, agreed: Unit) -> String {
        let leavers = if self.one_in(12) { scope.together.min(agreed) } else { scope.together };
        let target = self.pick(&scope.targets, |target| target.leavers <= scope.together);
        let jump = match target {
            Some(Target { label, is_loop: true, .. }) if self.one_in(2) => {
                format!("continue {label}")
            }
            Some(Target { label, .. }) => format!("break {label}"),
            None if scope.leavers <= scope.together => "return".to_owned(),
            None => return self.assignment(scope),
        };
        format!("if {} {{ {jump}; }}\n", self.condition(scope, leavers))
    }

    /// A loop or a labelled block.
    fn target(&mut self, scope: &Scope, agreed: Unit) -> String {
        self.labels += 1;
        let (label, turn, kind) =
            (format!("'l{}", self.labels), format!("i{}", self.labels), self.below(5));
        let turns = format!("{} % 4", self.value(scope, agreed));
        let mut inner = scope.inner(if self.one_in(3) { Item } else { agreed });
        let leavers = inner.together;
        inner.targets.push(Target { label: label.clone(), is_loop: kind != 0, leavers });
        if kind == 0 {
            return format!("{label}: {{\n{}}}\n", self.block(inner));
        }
        inner.declare(&turn, false, inner.together);
        let (body, count) = (self.block(inner), format!("let mut {turn} = {turns};\n"));
        let (before, head, step) = match kind {
            1 => (count, format!("while {turn} > 0"), format!("{turn} -= 1;")),
            2 => (count, "loop".to_owned(), format!("if {turn} == 0 {{ break; }} {turn} -= 1;")),
            _ => {
                let ranges = [
                    "0..@",
                    "1..=@",
                    "(0..@).rev()",
                    "(0..=@ * 2).step_by(2)",
                    "(1..@ * 2).rev().step_by(3)",
                ];
                let values = ranges[self.below(ranges.len())].replace('@', &turns);
                (String::new(), format!("for {turn} in {values}"), String::new())
            }
        };
        format!(
            "{before}«{{ let _nest = enter_loop();»{label}: {head} {{ «next_turn();»{step}\n{body}}}«}}»\n"
        )
    }
}
