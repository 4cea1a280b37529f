//! `cargo xtask verify-rules`: has z3 prove each `Rewrite` and `Expand` at each of its types, and checks that the
//! compiler computes with the same meanings as the proofs.

mod evaluation;
mod proof;
mod solver;

use anyhow::{Context, Result, bail, ensure};
use proof::Verdict;
use rayon::prelude::*;
use solver::Solver;
use tdgen::rules::{Instance, RuleSet};

use crate::{WrongUsage, tools};

const Z3_WHEEL: &str = "z3-solver==4.15.4.0";
/// What a solver has seen sways its search, so the rules that share one must not depend on the threads.
const RULES_PER_SOLVER: usize = 8;

pub fn run(arguments: &[String]) -> Result<()> {
    let part_of_name = match arguments {
        [] => "",
        [part] if !part.starts_with('-') => part,
        _ => bail!(WrongUsage),
    };
    let z3 = tools::file_of_wheel(Z3_WHEEL, "z3", "bin/z3")?;
    let records = crate::codegen::description()?;
    let rules = RuleSet::new(&records)?;
    let claims = rules.claims().map(|claim| (within_project(&claim.origin), claim.instances));
    let claims: Vec<(String, Vec<Instance>)> = claims.filter(|(origin, _)| origin.contains(part_of_name)).collect();
    ensure!(!claims.is_empty(), "no rule has `{part_of_name}` in its name or its path");
    let judge_all = |claims: &[(String, Vec<Instance>)]| {
        let mut solver = Solver::start(&z3)?;
        let judge = |(origin, instances): &(String, Vec<Instance>)| {
            proof::judge(&mut solver, instances).with_context(|| origin.clone())
        };
        claims.iter().map(judge).collect::<Result<Vec<Vec<Verdict>>>>()
    };
    let verdicts = claims.par_chunks(RULES_PER_SOLVER).map(judge_all).collect::<Result<Vec<_>>>()?;
    report(&claims, &verdicts.concat())?;
    if part_of_name.is_empty() {
        let mut solver = Solver::start(&z3)?;
        check_that_proofs_can_fail(&mut solver)?;
        evaluation::compare(&mut solver, &rules)?;
    }
    Ok(())
}

/// The tutorial's rule is proved, and each kind of mistake is refuted.
fn check_that_proofs_can_fail(solver: &mut Solver) -> Result<()> {
    const RULES: &str = r#"
        include "../ir/Operations.td"
        def Right        : Rewrite<(mul $x, 12345), (sub (mul $x, 12346), $x)>;
        def WrongValue   : Rewrite<(mul $x, 12345), (add (mul $x, 12346), $x)>;
        def WrongFlag    : Rewrite<(add (add $x, 1), 1), (nsw (add $x, 2))>;
        def WrongZero    : Rewrite<(fadd $x, (fp_number 0)), (same $x)>;
        def WrongIfLate  : Rewrite<(srl (nuw (shl $x, $n)), $n), (same $x)> { let Late = true; }
        def WrongIfWide  : Rewrite<(udiv (mul i64:$x, $y), $y), (same $x)>;
    "#;
    let records = tdgen::codegen::loader().include_dir(ptx_defs::ptx_folder()).load_str("samples.td", RULES)?;
    for claim in RuleSet::new(&records)?.claims() {
        let verdicts = proof::judge(solver, &claim.instances)?;
        let is_as_named = match claim.record.name() {
            "Right" => verdicts.iter().all(|verdict| matches!(verdict, Verdict::Proved)),
            _ => matches!(verdicts.last(), Some(Verdict::Refuted(_))),
        };
        ensure!(is_as_named, "the prover misjudges {}", claim.origin);
    }
    Ok(())
}

fn within_project(origin: &str) -> String {
    origin.replace(&format!("{}/", tools::project_root().display()), "").replace("ptx/../", "").replace("ir/../", "")
}

fn report(claims: &[(String, Vec<Instance>)], verdicts: &[Vec<Verdict>]) -> Result<()> {
    let (mut refuted, mut tested_rules, mut tested_instances) = (0, 0, 0);
    for ((origin, instances), verdicts) in claims.iter().zip(verdicts) {
        let judged = || instances.iter().zip(verdicts);
        let tested: Vec<&str> = judged().filter(|it| matches!(it.1, Verdict::Tested)).map(|it| &*it.0.types).collect();
        if let Some((instance, Verdict::Refuted(example))) = judged().next_back() {
            eprint!("error: {origin} is wrong for {}\n{example}", instance.types);
            refuted += 1;
        } else if !tested.is_empty() {
            println!("{origin} is only tested, on edge values, for {}", tested.join("; "));
            tested_rules += 1;
            tested_instances += tested.len();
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

/// A power of two or its negative, give or take a little, or else any number of some length.
fn edge_value(bits: u32, dice: &mut fastrand::Rng) -> u128 {
    let lengths = [0, 1, bits / 2 - bits.min(2) / 2, bits / 2, bits - 1, dice.u32(..bits)];
    let length = lengths[dice.usize(..lengths.len())].min(bits - 1);
    let magnitude = if dice.u8(..4) == 0 { dice.u128(..=1 << length) } else { (1 << length) + dice.u128(..3) - 1 };
    let value = if dice.u8(..3) == 0 { magnitude.wrapping_neg() } else { magnitude };
    value & u128::MAX >> (128 - bits)
}
