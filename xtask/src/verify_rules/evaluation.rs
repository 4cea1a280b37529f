//! Compares the Rust that folds constants, and that computes the guards of rules, with z3 on the same meanings.

use anyhow::{Context, Result, ensure};
use ptx_ir::{Bits, Flags, Op, Type};
use tdgen::rules::{RuleSet, Signature};

use super::edge_value;
use super::solver::Solver;

const SAMPLES: usize = 48;

pub fn compare(solver: &mut Solver, rules: &RuleSet) -> Result<()> {
    let (signatures, mut dice) = (rules.signatures(), fastrand::Rng::with_seed(0));
    for signature in &signatures {
        compare_one(solver, signature, &mut dice).with_context(|| format!("{signature:?}"))?;
    }
    println!("the compiler and z3 agree on {SAMPLES} samples of each of {} operations and types", signatures.len());
    Ok(())
}

fn compare_one(solver: &mut Solver, signature: &Signature, dice: &mut fastrand::Rng) -> Result<()> {
    let op = Op::from_node_name(signature.node).context("the IR has no such operation")?;
    let types = signature.types.iter().map(|name| Type::from_short_name(name));
    let types: Vec<Type> = types.collect::<Option<_>>().context("the IR has no such type")?;
    let (mut samples, mut terms) = (Vec::new(), Vec::new());
    for _ in 0..SAMPLES {
        let operands: Vec<Bits> = types[1..].iter().map(|&ty| sample(ty, dice)).collect();
        let flag = signature.flags.get(dice.usize(..=signature.flags.len())).copied();
        terms.extend(signature.meaning(&operands.iter().map(|it| it.value).collect::<Vec<u64>>(), flag));
        samples.push((operands, flag.and_then(Flags::from_name).unwrap_or(Flags::NONE)));
    }
    let answers = solver.evaluate("", terms.into_iter())?;
    ensure!(answers.len() == 2 * SAMPLES, "z3 could not evaluate it: {}", answers.join("\n"));
    for ((operands, flags), answers) in samples.iter().zip(answers.chunks(2)) {
        let is_poison = op.makes_poison(*flags, operands, types[0]);
        ensure!(is_poison.to_string() == answers[1], "for {operands:x?} with {flags:?}, poison is {is_poison} in Rust");
        let ours = op.evaluate(operands, types[0]).context("Rust does not evaluate it")?;
        let theirs = Bits::new(types[0], number(&answers[0]).with_context(|| format!("z3 gave {}", answers[0]))?);
        let is_nan = |bits: Bits| bits.ty.is_float() && bits.to_f64().is_nan();
        // SMT-LIB leaves open what a float becomes in an integer that is too small.
        let is_open = is_poison && types[1].is_float() && !types[0].is_float() || is_nan(ours) && is_nan(theirs);
        ensure!(
            ours == theirs || is_open,
            "for {operands:x?}, Rust gives {:#x} and z3 {:#x}",
            ours.value,
            theirs.value
        );
    }
    Ok(())
}

/// For a float, half of the time a number that rounding or overflow makes special.
fn sample(ty: Type, dice: &mut fastrand::Rng) -> Bits {
    const FLOATS: [f64; 9] = [0.5, 1.0, 1.5, 2.5, 0.1, 128.0, 65504.0, 2147483648.0, f64::INFINITY];
    if ty.is_float() && dice.bool() {
        let magnitude = FLOATS[dice.usize(..FLOATS.len())];
        return Bits::float(ty, if dice.bool() { magnitude } else { -magnitude });
    }
    Bits::new(ty, edge_value(ty.bits(), dice) as u64)
}

fn number(text: &str) -> Option<u64> {
    let (radix, digits) = text.strip_prefix("#x").map(|it| (16, it)).or(text.strip_prefix("#b").map(|it| (2, it)))?;
    u64::from_str_radix(digits, radix).ok()
}
