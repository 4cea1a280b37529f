//! One operation on one type: its IR, what it should give, and the operands to try.

use crate::reference::integer::{Int, wrap};
use crate::reference::{Bits, Scalar};

/// The operands of one lane.
pub type Row = Vec<Bits>;

type Reference = Box<dyn Fn(&[Bits]) -> Option<Bits>>;

pub struct Operation {
    /// Lines of IR that define `%r`, or else the right side of one. In them `$a` is the first operand, `$A` its
    /// type and `$M` that type in an intrinsic's name; `$R` and `$N` are the same for the result, and `$T` is `i1`. `$global`,
    /// `$shared` and `$local` point to 16 aligned bytes of the thread's own.
    pub text: String,
    pub operands: Vec<Scalar>,
    pub result: Scalar,
    /// The values to try for each operand.
    pub values: Vec<Vec<Bits>>,
    /// More than one makes every type a vector.
    pub lanes: usize,
    /// How many values of each operand are also tried as constants.
    pub constants: usize,
    /// For an approximation, the error allowed, relative to the result or to 1.
    pub tolerance: f64,
    reference: Reference,
}

impl Operation {
    pub fn new(
        text: impl Into<String>,
        operands: &[Scalar],
        result: Scalar,
        reference: impl Fn(&[Bits]) -> Option<Bits> + 'static,
    ) -> Self {
        let values = operands.iter().map(|operand| operand.edges()).collect();
        let (text, operands, reference) = (text.into(), operands.to_vec(), Box::new(reference));
        Self { text, operands, result, values, lanes: 1, constants: 3, tolerance: 0.0, reference }
    }

    pub fn on_integers(
        text: impl Into<String>,
        widths: &[u32],
        result: Scalar,
        reference: impl Fn(&[Int]) -> Option<Bits> + 'static,
    ) -> Self {
        let types: Vec<Scalar> = widths.iter().copied().map(Scalar::Int).collect();
        let widths = widths.to_vec();
        Self::new(text, &types, result, move |row| {
            reference(&row.iter().zip(&widths).map(|(bits, &width)| Int::new(bits.clone(), width)).collect::<Vec<_>>())
        })
    }

    pub fn with_lanes(self, lanes: usize) -> Self {
        Self { lanes, ..self }
    }

    pub fn with_constants(self, constants: usize) -> Self {
        Self { constants, ..self }
    }

    pub fn with_values(mut self, operand: usize, values: Vec<Bits>) -> Self {
        self.values[operand] = values;
        self
    }

    /// The combinations of values that have a result, each with it. Of too many, an even sample is taken.
    pub fn table(&self) -> Vec<(Row, Bits)> {
        const MOST_ROWS: usize = 1200;
        let total: usize = self.values.iter().map(Vec::len).product();
        let step = (total.div_ceil(MOST_ROWS)..).find(|&step| step == 1 || !total.is_multiple_of(step)).unwrap_or(1);
        let row = |mut index: usize| {
            let digit = |values: &Vec<Bits>| {
                let value = values[index % values.len()].clone();
                index /= values.len();
                value
            };
            let row: Row = self.values.iter().map(digit).collect();
            let result = wrap((self.reference)(&row)?, self.result.width());
            Some((row, result))
        };
        (0..total).step_by(step).filter_map(row).collect()
    }

    pub fn accepts(&self, found: &Bits, expected: &Bits) -> bool {
        match self.result {
            Scalar::Float(float) if self.tolerance > 0.0 => {
                let (found, expected) = (float.decode(found), float.decode(expected));
                (found - expected).abs() <= self.tolerance * expected.abs().max(1.0)
            }
            result => result.same(found, expected),
        }
    }

    pub fn type_name(&self, scalar: Scalar) -> String {
        if self.lanes == 1 { scalar.to_string() } else { format!("<{} x {scalar}>", self.lanes) }
    }

    /// The text with its types filled in.
    pub fn typed_text(&self) -> String {
        let prefix = if self.lanes == 1 { String::new() } else { format!("v{}", self.lanes) };
        let text = if self.text.contains("%r =") { self.text.clone() } else { format!("%r = {}", self.text) };
        let mut text = text.replace("$R", &self.type_name(self.result));
        text = text.replace("$T", &self.type_name(Scalar::Int(1)));
        text = text.replace("$N", &format!("{prefix}{}", self.result.suffix()));
        text = text.replace("$M", &format!("{prefix}{}", self.operands[0].suffix()));
        for (name, &operand) in ["$A", "$B", "$C"].into_iter().zip(&self.operands) {
            text = text.replace(name, &self.type_name(operand));
        }
        text
    }
}

/// The text of an instruction, or of the intrinsic `@name`, with so many operands of one type.
pub fn apply(name: &str, count: usize) -> String {
    let operands = &["$a", "$b", "$c"][..count];
    match name.strip_prefix('@') {
        Some(intrinsic) => format!("call $R @llvm.{intrinsic}.$M($A {})", operands.join(", $A ")),
        None => format!("{name} $A {}", operands.join(", ")),
    }
}

/// The text of a call of `@llvm.nvvm.NAME` with so many operands.
pub fn nvvm(name: &str, count: usize) -> String {
    format!("call $R @llvm.nvvm.{name}({})", ["$A $a", "$B $b", "$C $c"][..count].join(", "))
}
