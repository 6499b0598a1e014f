//! One overload: how each side runs it, on what, and what makes a result right.

use gentype_proof::call::{Call, Row, Signature, Type};
use gentype_proof::oracle::with_fourth;
use gentype_tests::format::{Format, HALF};
use gentype_tests::inputs::{self, Random};

/// How many seeded rows an overload gets.
pub const SEEDED: usize = 2048;

/// The names of the operands in OpenCL C.
pub const OPERANDS: [&str; 4] = ["a", "b", "c", "d"];
/// The names of the results.
pub const RESULTS: [&str; 3] = ["r", "s", "t"];

/// Takes the operands and the results of one call, and says whether the specification allows the
/// results of one lane.
pub type Judge = dyn Fn(&[Row], &[Row], usize) -> bool;

/// Turns rows of operands into rows of results.
pub type Side = dyn Fn(&[Row]) -> Vec<Row>;

pub struct Case {
    pub name: String,
    pub signature: Signature,
    /// OpenCL C statements that set the results from the operands.
    pub body: String,
    /// The size of a work-group, where it matters.
    pub group: Option<usize>,
    pub ours: Box<Side>,
    /// Without one, the two sides must be equal.
    pub judge: Option<Box<Judge>>,
    /// The format in which a result that is a NaN matches any other, if there is one.
    pub nan_format: Option<Format>,
    pub features: Vec<&'static str>,
    pub inputs: Box<dyn Fn(Signature) -> Vec<Row>>,
}

impl Case {
    /// A call of the function with this name. A second result is written through a pointer.
    pub fn new(name: &str, signature: Signature, ours: Box<Side>) -> Self {
        let pointer = if signature.results.len() == 2 { ", &s" } else { "" };
        let operands = OPERANDS[..signature.operands.len()].join(", ");
        Self {
            name: name.to_owned(),
            signature,
            body: format!("r = {name}({operands}{pointer});"),
            group: None,
            ours,
            judge: None,
            nan_format: Some(signature.results[0].format),
            features: Vec::new(),
            inputs: Box::new(edges_and_seeded),
        }
    }

    pub fn of(name: &str, call: Call) -> Self {
        Self::new(name, call.signature, Box::new(move |rows| call.map(rows)))
    }

    pub fn body(self, body: impl Into<String>) -> Self {
        Self { body: body.into(), ..self }
    }

    /// Makes a scalar 1 into all ones, which is how a `bool` of ours is stored.
    pub fn truth(self) -> Self {
        let negated = self.body.replace("r = ", "r = -(long)");
        if self.signature.results[0].width == 1 { self.body(negated) } else { self }
    }

    pub fn inputs(self, inputs: impl Fn(Signature) -> Vec<Row> + 'static) -> Self {
        Self { inputs: Box::new(inputs), ..self }
    }

    pub fn judge(self, judge: impl Fn(&[Row], &[Row], usize) -> bool + 'static) -> Self {
        Self { judge: Some(Box::new(judge)), ..self }
    }

    pub fn needing(mut self, feature: &'static str) -> Self {
        self.features.push(feature);
        self
    }

    /// The extensions and optional features that it uses.
    pub fn needs(&self) -> impl Iterator<Item = &'static str> {
        let mut types = self.signature.operands.iter().chain(self.signature.results);
        let half = types.any(|ty| ty.format == HALF).then_some("cl_khr_fp16");
        self.features.iter().copied().chain(half)
    }

    /// Operands for whole calls and whole groups. A scalar is repeated in each row of its call.
    pub fn rows(&self) -> Vec<Row> {
        let (rows, width) = ((self.inputs)(self.signature), self.signature.width());
        let count = rows.len().next_multiple_of(width * self.group.unwrap_or(1));
        let mut rows = Vec::from_iter(rows.into_iter().cycle().take(count));
        for (at, _) in self.signature.operands.iter().enumerate().filter(|(_, ty)| ty.width == 1) {
            for call in rows.chunks_mut(width) {
                let scalar = call[0][at];
                call.iter_mut().for_each(|row| row[at] = scalar);
            }
        }
        rows
    }

    /// As in `pown(float4, int4)`.
    pub fn title(&self) -> String {
        let types = Vec::from_iter(self.signature.operands.iter().map(|&ty| type_name(ty)));
        format!("{}({})", self.name, types.join(", "))
    }
}

/// `case!(clamp(a: Float4, b: f32, c: f32))`, for a function with one result.
macro_rules! case {
    ($name:ident($($operand:ident: $ty:ty),+)) => {
        $crate::case::Case::of(
            stringify!($name),
            gentype_proof::call!(outside, |$($operand: $ty),+| ($name($($operand),+),)),
        )
    };
}
pub(crate) use case;

/// The name of a type in OpenCL C.
pub fn type_name(Type { format, width }: Type) -> String {
    let size = format.bits().ilog2() as usize - 3;
    let element = match format {
        Format::Signed(_) => ["char", "short", "int", "long"][size],
        Format::Unsigned(_) => ["uchar", "ushort", "uint", "ulong"][size],
        Format::Float(_) => ["half", "float", "double"][size - 1],
    };
    if width == 1 { element.to_owned() } else { format!("{element}{width}") }
}

/// Rows made one operand at a time, from its index and its format.
pub fn seeded(
    signature: Signature,
    mut operand: impl FnMut(usize, Format, &mut Random) -> u64,
) -> Vec<Row> {
    let mut random = Random(21);
    let mut lane =
        |at| signature.operands.get(at).map_or(0, |ty| operand(at, ty.format, &mut random));
    (0..SEEDED).map(|_| std::array::from_fn(&mut lane)).collect()
}

/// Every combination of edges where the operands have one format, and seeded values.
fn edges_and_seeded(signature: Signature) -> Vec<Row> {
    let format = signature.operands[0].format;
    let rows = match signature.operands.len() {
        _ if signature.operands.iter().any(|ty| ty.format != format) => {
            return seeded(signature, |_, format, random| {
                let edges = inputs::edges(format);
                let choice = random.below(3 * edges.len() as u64) as usize;
                edges.get(choice).copied().unwrap_or_else(|| random.value(format))
            });
        }
        1 => inputs::sampled_singles(format, SEEDED),
        2 => inputs::pairs(format, SEEDED),
        _ => inputs::triples(format, SEEDED),
    };
    rows.into_iter().map(with_fourth).collect()
}
