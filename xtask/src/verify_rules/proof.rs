//! Proves or refutes one rule.
//!
//! z3 gives up on most wide products and quotients. It is then asked about each value of one unknown in turn, where
//! only a few values matter; failing that, it evaluates the claim on edge values. Its effort is counted in steps, so
//! the outcome does not depend on the machine.

use anyhow::{Context, Result, bail, ensure};
use tdgen::rules::{Instance, Unknown};

use super::edge_value;
use super::solver::Solver;

/// About a tenth of a second.
const STEPS: u32 = 600_000;
/// Enough for algebra, but not for a search.
const FEW_STEPS: u32 = 40_000;
/// No rule is left to tests at a width of up to 8 bits.
const STEPS_FOR_BYTES: u32 = 200_000_000;
const SAMPLES: usize = 600;

/// Sums of products are multiplied out first, which proves at any width what holds in every ring.
const INTEGER_TACTIC: &str = "(then simplify propagate-values solve-eqs \
    (using-params simplify :som true :flat true :blast_distinct true) max-bv-sharing bit-blast sat)";
const FLOAT_TACTIC: &str = "qffpbv";

#[derive(Clone)]
pub enum Verdict {
    Proved,
    Tested,
    Refuted(String),
}

/// The instances after a wrong one are left out.
pub fn judge(solver: &mut Solver, instances: &[Instance]) -> Result<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    // What was too hard at one width is not tried in earnest at a greater one.
    let (mut too_wide_at_once, mut too_wide_by_cases) = (u32::MAX, u32::MAX);
    for instance in instances {
        let mut proof = Proof { solver, instance };
        let width = instance.unknowns.iter().filter_map(|it| it.bits).max().unwrap_or(1);
        let mut verdict = proof.check("wrong", if width > too_wide_at_once { FEW_STEPS } else { STEPS })?;
        if verdict.is_none() && width <= 8 {
            verdict = Some(proof.check_bytes()?);
        } else if verdict.is_none() {
            too_wide_at_once = too_wide_at_once.min(width);
            verdict = if width > too_wide_by_cases { None } else { proof.check_by_cases()? };
        }
        if verdict.is_none() {
            too_wide_by_cases = too_wide_by_cases.min(width);
        }
        verdicts.push(verdict.map_or_else(|| proof.test(), Ok)?);
        if let Some(Verdict::Refuted(_)) = verdicts.last() {
            break;
        }
    }
    Ok(verdicts)
}

struct Proof<'p> {
    solver: &'p mut Solver,
    instance: &'p Instance,
}

impl Proof<'_> {
    /// Looks for a counterexample that meets `condition`; `None` if z3 gives up.
    fn check(&mut self, condition: &str, steps: u32) -> Result<Option<Verdict>> {
        let definitions = &self.instance.definitions;
        let tactic = if definitions.contains("to_fp") { FLOAT_TACTIC } else { INTEGER_TACTIC };
        let question = format!("(set-option :rlimit {steps})\n(check-sat-using {tactic})\n(set-option :rlimit 0)");
        let answer = self.solver.ask(&format!("(push)\n{definitions}(assert {condition})\n{question}"))?;
        let verdict = match answer.concat().as_str() {
            "unsat" => Some(Verdict::Proved),
            "sat" => Some(Verdict::Refuted(self.counterexample()?)),
            "unknown" => None,
            other => bail!("z3 answered: {other}"),
        };
        self.solver.ask("(pop)")?;
        Ok(verdict)
    }

    /// Looks for an unknown that the guard keeps to the powers of two, or to the amounts to shift by.
    fn check_by_cases(&mut self) -> Result<Option<Verdict>> {
        for Unknown { symbol, bits, .. } in &self.instance.unknowns {
            let Some(bits) = bits.filter(|&bits| bits > 8) else { continue };
            let powers = cases(symbol, bits, (0..bits).map(|exponent| 1 << exponent));
            let amounts = cases(symbol, bits, 0..bits.into());
            for cases in [powers, amounts] {
                let elsewhere = format!("(and guard (not (or {})))", cases.join(" "));
                if let Some(Verdict::Proved) = self.check(&elsewhere, STEPS)? {
                    return self.check_each(&cases, STEPS);
                }
            }
        }
        Ok(None)
    }

    /// Takes each value of one byte in turn.
    fn check_bytes(&mut self) -> Result<Verdict> {
        let byte = self.instance.unknowns.iter().find(|it| it.bits == Some(8));
        let cases = byte.map_or_else(|| vec!["true".into()], |byte| cases(&byte.symbol, 8, 0..256));
        let verdict = self.check_each(&cases, STEPS_FOR_BYTES)?;
        verdict.with_context(|| format!("z3 cannot decide it even for {}", self.instance.types))
    }

    fn check_each(&mut self, cases: &[String], steps: u32) -> Result<Option<Verdict>> {
        for case in cases {
            match self.check(&format!("(and wrong {case})"), steps)? {
                Some(Verdict::Proved) => {}
                other => return Ok(other),
            }
        }
        Ok(Some(Verdict::Proved))
    }

    /// From the model that z3 has just found.
    fn counterexample(&mut self) -> Result<String> {
        let outcomes = [
            ("pattern", "the pattern gives"),
            ("result", "the result gives"),
            ("result_is_poison", "the result is poison"),
        ];
        let unknowns = self.instance.unknowns.iter().map(|it| (&*it.symbol, &*it.role));
        let (symbols, roles): (Vec<&str>, Vec<&str>) = unknowns.chain(outcomes).unzip();
        let questions: String = symbols.iter().map(|symbol| format!("(eval {symbol} :completion true)\n")).collect();
        let values = self.solver.ask(&questions)?;
        let lines = roles.iter().zip(values).filter_map(|(role, value)| match &*value {
            "false" => None,
            "true" => Some(format!("  {role}\n")),
            _ => Some(format!("  {role}: {}\n", value.replacen('#', "0", 1))),
        });
        Ok(lines.collect())
    }

    fn test(&mut self) -> Result<Verdict> {
        let (unknowns, mut dice) = (&self.instance.unknowns, fastrand::Rng::with_seed(0));
        let mut value = |unknown: &Unknown| match unknown.bits {
            Some(bits) => format!("(_ bv{} {bits})", edge_value(bits, &mut dice)),
            None => (dice.u8(..4) == 0).to_string(),
        };
        let samples: Vec<Vec<String>> = (0..SAMPLES).map(|_| unknowns.iter().map(&mut value).collect()).collect();
        let calls = samples.iter().map(|sample| format!("(is_wrong {})", sample.join(" ")));
        let answers = self.solver.evaluate(&self.instance.as_function(), calls)?;
        ensure!(answers.len() == SAMPLES, "z3 could not evaluate it: {}", answers.join("\n"));
        let Some(failed) = answers.iter().position(|answer| answer != "false") else { return Ok(Verdict::Tested) };
        let settings = unknowns.iter().zip(&samples[failed]).map(|(it, value)| format!("(= {} {value})", it.symbol));
        let settings = format!("(and wrong {})", settings.collect::<String>());
        match self.check(&settings, STEPS_FOR_BYTES)? {
            Some(refuted @ Verdict::Refuted(_)) => Ok(refuted),
            _ => bail!("it fails for {settings}, but z3 gives no counterexample"),
        }
    }
}

fn cases(symbol: &str, bits: u32, values: impl Iterator<Item = u128>) -> Vec<String> {
    values.map(|value| format!("(= {symbol} (_ bv{value} {bits}))")).collect()
}
