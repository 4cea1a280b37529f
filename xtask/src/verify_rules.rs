//! `cargo xtask verify-rules`: has z3 prove each `Rewrite` and `Expand` at each of its types.
//!
//! Where z3 gives up, as it does on wide products and quotients, it evaluates the same claim on edge values instead.
//! Its effort is counted in steps, so the outcome does not depend on the machine.

use std::fmt::Write as _;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use tdgen::rules::{Instance, RuleSet, Unknown};

use crate::{WrongUsage, tools};

const Z3_WHEEL: &str = "z3-solver==4.15.4.0";
/// About a fifth of a second.
const STEPS: u32 = 1_000_000;
const SAMPLES: usize = 1500;

enum Verdict {
    Proved,
    Tested,
    Refuted(String),
}

pub fn run(arguments: &[String]) -> Result<()> {
    let part_of_name = match arguments {
        [] => "",
        [part] if !part.starts_with('-') => part,
        _ => bail!(WrongUsage),
    };
    let z3 = tools::file_of_wheel(Z3_WHEEL, "z3", "bin/z3")?;
    let records = crate::codegen::description()?;
    let rules = RuleSet::new(&records)?;
    let claims = rules.claims().map(|claim| (claim.origin, claim.instances));
    let claims: Vec<(String, Vec<Instance>)> = claims.filter(|(origin, _)| origin.contains(part_of_name)).collect();
    ensure!(!claims.is_empty(), "no rule has `{part_of_name}` in its name or its path");
    let verdicts = claims.par_iter().map(|(origin, instances)| judge(&z3, instances).with_context(|| origin.clone()));
    let verdicts = verdicts.collect::<Result<Vec<Vec<Verdict>>>>()?;

    let (mut refuted, mut tested_rules, mut tested_instances) = (0, 0, 0);
    for ((origin, instances), verdicts) in claims.iter().zip(&verdicts) {
        let judged = || instances.iter().zip(verdicts);
        let tested: Vec<&str> = judged().filter(|it| matches!(it.1, Verdict::Tested)).map(|it| &*it.0.types).collect();
        if let Some((instance, Verdict::Refuted(example))) = judged().find(|it| matches!(it.1, Verdict::Refuted(_))) {
            eprintln!("error: {origin} is wrong for {}\n{example}", instance.types);
            refuted += 1;
        } else if !tested.is_empty() {
            println!("{origin} is only tested, on edge values, for {}", tested.join("; "));
            (tested_rules, tested_instances) = (tested_rules + 1, tested_instances + tested.len());
        }
    }
    ensure!(refuted == 0, "{refuted} of {} rules are wrong", claims.len());
    let instances: usize = verdicts.iter().map(Vec::len).sum();
    println!(
        "{} of {} rules are proved at all their types; of {instances} instances, {} are proved and {tested_instances} tested",
        claims.len() - tested_rules,
        claims.len(),
        instances - tested_instances,
    );
    Ok(())
}

/// What z3 prints for a script.
fn ask(z3: &Path, script: &str) -> Result<String> {
    let mut file = tempfile::tempfile()?;
    file.write_all(script.as_bytes())?;
    file.rewind()?;
    let output = Command::new(z3).arg("-in").stdin(file).output().context("cannot run z3")?;
    let text = String::from_utf8(output.stdout)?;
    ensure!(output.status.success(), "z3 failed: {text}");
    Ok(text)
}

fn question(instance: &Instance) -> String {
    format!("(reset)\n(set-option :rlimit {STEPS})\n{}(assert wrong)\n(check-sat)\n", instance.definitions)
}

/// The instances after a wrong one are left out.
fn judge(z3: &Path, instances: &[Instance]) -> Result<Vec<Verdict>> {
    let answers = ask(z3, &instances.iter().map(question).collect::<String>())?;
    ensure!(answers.lines().count() == instances.len(), "z3 answered: {answers}");
    let mut verdicts = Vec::new();
    for (instance, answer) in instances.iter().zip(answers.lines()) {
        verdicts.push(match answer {
            "unsat" => Verdict::Proved,
            "sat" => Verdict::Refuted(counterexample(z3, instance, "")?),
            _ => test(z3, instance)?,
        });
        if let Some(Verdict::Refuted(_)) = verdicts.last() {
            break;
        }
    }
    Ok(verdicts)
}

/// `settings` are assertions that fix the unknowns, if that is needed to find one.
fn counterexample(z3: &Path, instance: &Instance, settings: &str) -> Result<String> {
    let outcomes = [
        ("pattern", "the pattern gives"),
        ("result", "the result gives"),
        ("result_is_poison", "the result is poison"),
    ];
    let unknowns = instance.unknowns.iter().map(|it| (&*it.symbol, &*it.role));
    let (symbols, roles): (Vec<&str>, Vec<&str>) = unknowns.chain(outcomes).unzip();
    let evaluations: String = symbols.iter().map(|symbol| format!("(eval {symbol} :completion true)\n")).collect();
    let script = format!("{}{settings}(assert wrong)\n(check-sat)\n{evaluations}", instance.definitions);
    let answers = ask(z3, &script)?;
    let lines = roles.iter().zip(answers.lines().skip(1)).filter_map(|(role, value)| match value {
        "false" => None,
        "true" => Some(format!("  {role}\n")),
        _ => Some(format!("  {role}: {}\n", value.replacen('#', "0", 1))),
    });
    Ok(lines.collect())
}

fn test(z3: &Path, instance: &Instance) -> Result<Verdict> {
    let mut dice = fastrand::Rng::with_seed(0);
    let samples: Vec<Vec<String>> = (0..SAMPLES)
        .map(|_| instance.unknowns.iter().map(|unknown| edge_value(unknown, &mut dice)).collect())
        .collect();
    // Otherwise it would not choose the bits of a NaN.
    let mut script = format!("(set-option :rewriter.hi_fp_unspecified true)\n{}", instance.as_function());
    samples.iter().for_each(|sample| _ = writeln!(script, "(simplify (is_wrong {}))", sample.join(" ")));
    let answers = ask(z3, &script)?;
    ensure!(answers.lines().count() == SAMPLES, "z3 could not evaluate it: {answers}");
    let Some(failed) = answers.lines().position(|answer| answer != "false") else { return Ok(Verdict::Tested) };
    let settings = instance
        .unknowns
        .iter()
        .zip(&samples[failed])
        .map(|(it, value)| format!("(assert (= {} {value}))\n", it.symbol));
    counterexample(z3, instance, &settings.collect::<String>()).map(Verdict::Refuted)
}

/// A power of two or its negative, give or take a little, or else any number of some length.
fn edge_value(unknown: &Unknown, dice: &mut fastrand::Rng) -> String {
    let Some(bits) = unknown.bits else { return (dice.u8(..4) == 0).to_string() };
    let length =
        [0, 1, bits / 2 - bits.min(2) / 2, bits / 2, bits - 1, dice.u32(..bits)][dice.usize(..6)].min(bits - 1);
    let magnitude = if dice.u8(..4) == 0 { dice.u128(..=1 << length) } else { (1 << length) + dice.u128(..3) - 1 };
    let value = if dice.u8(..3) == 0 { magnitude.wrapping_neg() } else { magnitude };
    format!("(_ bv{} {bits})", value & u128::MAX >> (128 - bits))
}
