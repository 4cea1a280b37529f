//! Translates meanings into SMT-LIB. Every value is a bit vector, floats and conditions too.

use super::meaning::{Like, Meaning};
use super::sorts::{SORTS, Sort};

/// The values that a meaning may name: the result, then the operands.
pub(super) struct Scope<'s> {
    pub values: &'s [String],
    pub poisons: &'s [String],
    pub sorts: &'s [Sort],
}

pub(super) fn number(value: i128, sort: Sort) -> String {
    format!("(_ bv{} {})", value as u128 & u128::MAX >> (128 - sort.bits), sort.bits)
}

pub(super) fn holds(bit: &str) -> String {
    format!("(= {bit} #b1)")
}

pub(super) fn bit(condition: &str) -> String {
    format!("(ite {condition} #b1 #b0)")
}

fn conversion_to(sort: Sort) -> String {
    let exponent = sort.exponent_bits.unwrap_or(0);
    format!("(_ to_fp {exponent} {})", sort.bits - exponent)
}

pub(super) fn as_float(bits: &str, sort: Sort) -> String {
    format!("({} {bits})", conversion_to(sort))
}

pub(super) fn float_number(value: i64, sort: Sort) -> String {
    format!("(fp.to_ieee_bv ({} RNE {}))", conversion_to(sort), number(value.into(), SORTS[4]))
}

impl Scope<'_> {
    fn place(like: Like) -> usize {
        if let Like::Operand(index) = like { index + 1 } else { 0 }
    }

    fn sort(&self, like: Like) -> Sort {
        if like == Like::Bit { SORTS[0] } else { self.sorts[Self::place(like)] }
    }

    pub fn translate(&self, meaning: &Meaning) -> String {
        match meaning {
            &Meaning::Value(like) => self.values[Self::place(like)].clone(),
            &Meaning::Number(value, like) => number(value.into(), self.sort(like)),
            Meaning::Apply { function: "is_poison", args, .. } => bit(&self.poisons[Self::place(args[0].like())]),
            Meaning::Apply { function, args, like, .. } => {
                let from = self.sort(args.last().map_or(*like, Meaning::like));
                let names = &["x!", "y!", "z!"][..args.len()];
                let body = apply(function, names, from, self.sorts[0]);
                let bindings = names.iter().zip(args).map(|(name, arg)| format!("({name} {})", self.translate(arg)));
                if args.is_empty() { body } else { format!("(let ({}) {body})", bindings.collect::<String>()) }
            }
        }
    }
}

/// `from` is the type of the operands, and `to` that of the operation's result.
fn apply(function: &str, args: &[&str], from: Sort, to: Sort) -> String {
    if let Some(function) = function.strip_prefix("fp_") {
        return on_floats(function, args, from, to);
    }
    let (all, width, a) = (args.join(" "), from.bits, args.first().copied().unwrap_or_default());
    let part = |low: u32, bits: u32| format!("((_ extract {} {low}) {a})", low + bits - 1);
    let reversed =
        |bits: u32| (0..width / bits).map(|it| part(it * bits, bits)).reduce(|x, y| format!("(concat {x} {y})"));
    let extension = if function.starts_with("bvs") { "sign_extend" } else { "zero_extend" };
    let widened = |value: &str, by: u32| format!("((_ {extension} {by}) {value})");
    let exact = |operator: &str, by: u32| format!("({operator} {} {})", widened(a, by), widened(args[1], by));
    let overflows = |operator: &str, by: u32| {
        bit(&format!("(distinct {} {})", exact(operator, by), widened(&format!("({operator} {all})"), by)))
    };
    match function {
        "bvwidth" => number(width.into(), from),
        "bvsign" => number(1 << (width - 1), from),
        "is_bit" => bit(&(width == 1).to_string()),
        "bvpopcount" => {
            let bits = (0..width).map(|it| format!(" {}", widened(&part(it, 1), width - 1)));
            format!("(bvadd {}{})", number(0, from), bits.collect::<String>())
        }
        "bvclz" => (0..width).fold(number(width.into(), from), |lower, it| {
            format!("(ite {} {} {lower})", holds(&part(it, 1)), number((width - 1 - it).into(), from))
        }),
        "bvreverse" => reversed(1).unwrap_or_default(),
        "bvswap" => reversed(8).unwrap_or_else(|| a.into()),
        "bvumulh" | "bvsmulh" => format!("((_ extract {} {width}) {})", 2 * width - 1, exact("bvmul", width)),
        "bvuaddo" | "bvsaddo" => overflows("bvadd", 1),
        "bvssubo" => overflows("bvsub", 1),
        "bvumulo" | "bvsmulo" => overflows("bvmul", width),
        "bveq" => bit(&format!("(= {all})")),
        "bvult" | "bvslt" => bit(&format!("({function} {all})")),
        "bvite" => format!("(ite {} {} {})", holds(a), args[1], args[2]),
        "bvzext" | "bvsext" if to.bits <= width => part(0, to.bits),
        "bvzext" | "bvsext" => widened(a, to.bits - width),
        _ => format!("({function} {all})"),
    }
}

fn on_floats(function: &str, args: &[&str], from: Sort, to: Sort) -> String {
    let floats = args.iter().map(|arg| as_float(arg, from)).collect::<Vec<String>>().join(" ");
    let whole = |mode: &str| format!("(fp.roundToIntegral {mode} {floats})");
    // An f64 holds any of our floats, and any power of two that bounds an integer.
    let exceeds = |least: f64, beyond: f64| {
        let [least, beyond] = [least, beyond].map(|it| as_float(&number(it.to_bits().into(), SORTS[4]), SORTS[9]));
        let value = format!("({} RNE {})", conversion_to(SORTS[9]), whole("RTZ"));
        bit(&format!("(not (and (fp.leq {least} {value}) (fp.lt {value} {beyond})))"))
    };
    let power = |exponent: u32| 2f64.powi(exponent as i32);
    let float = match function {
        "is_nan" => return bit(&format!("(fp.isNaN {floats})")),
        "is_infinite" => return bit(&format!("(fp.isInfinite {floats})")),
        "eq" | "lt" => return bit(&format!("(fp.{function} {floats})")),
        "to_sbv" | "to_ubv" => return format!("((_ fp.{function} {}) RTZ {floats})", to.bits),
        "exceeds_sbv" => return exceeds(-power(to.bits - 1), power(to.bits - 1)),
        "exceeds_ubv" => return exceeds(0.0, power(to.bits)),
        "to_fp" => format!("({} RNE {floats})", conversion_to(to)),
        "from_sbv" => format!("({} RNE {})", conversion_to(to), args[0]),
        "from_ubv" => format!("({} RNE ((_ zero_extend 1) {}))", conversion_to(to), args[0]),
        "round_down" => whole("RTN"),
        "round_up" => whole("RTP"),
        "round_in" => whole("RTZ"),
        "round_even" => whole("RNE"),
        _ => format!("(fp.{function} RNE {floats})"),
    };
    format!("(fp.to_ieee_bv {float})")
}
