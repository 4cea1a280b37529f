//! Intrinsics that change a run of registers in place, as `wgmma.mma_async` does its accumulators.
//!
//! A call becomes inline assembly whose results are tied to its first arguments. So one record serves every length,
//! where the selector's tables would need a rule for each.

use ptx_ir::fault::{Result, bail};
use ptx_ir::shorthand::Values;
use ptx_ir::{Effect, InlineAsm, Inst, Op, Type, Value};

use super::Lowerer;
use super::split::Passing;
use crate::target::{self, Requirement, ValueType};

/// An `Accumulates` record: its name, its operands, its assembly and what it needs.
struct Form(&'static str, &'static Run, &'static Inputs, &'static str, Requirement);

struct Run {
    /// The name of a `ValueType`.
    element: &'static str,
    /// What one register adds to the size.
    step: usize,
    sizes: &'static [usize],
}

struct Inputs {
    /// The whole form, as the documentation spells it.
    signature: &'static str,
    /// The name of a `ValueType`, and for a constant its least and greatest values and its step.
    operands: &'static [(&'static str, Option<[i64; 3]>)],
}

impl Form {
    fn synopsis(&self) -> String {
        let Self(_, Run { sizes, .. }, inputs, ..) = self;
        let sizes = match **sizes {
            [ref first @ .., _, last] if first.len() > 5 => format!("{}, ... {last}", list(&first[..5])),
            _ => list(sizes),
        };
        format!("`{}` for n = {sizes}", inputs.signature)
    }
}

fn list(numbers: &[usize]) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<String>>().join(", ")
}

// Defines `FORMS`, and the `RUNS` and `INPUTS` that they share.
include!(concat!(env!("OUT_DIR"), "/accumulations.rs"));

/// The forms of a name, which may end in the types that it is overloaded on.
fn forms(name: &str) -> impl Iterator<Item = &'static Form> + Clone {
    FORMS.iter().filter(move |form| match name.strip_prefix(form.0) {
        Some(rest) => {
            rest.is_empty() || rest.strip_prefix('.').is_some_and(|it| it.split('.').all(target::is_type_suffix))
        }
        None => false,
    })
}

pub(super) fn is_described(name: &str) -> bool {
    forms(name).next().is_some()
}

fn is_named(ty: Type, name: &str) -> bool {
    target::value_type(ty).map(ValueType::name) == Some(name)
}

fn constraint(ty: Type) -> &'static str {
    match ty.bits() {
        1 => "b",
        16 => "h",
        32 => "r",
        64 => "l",
        _ => "q",
    }
}

impl Lowerer<'_> {
    #[cold]
    pub(super) fn accumulate(&mut self, inst: Inst, args: &[Value], result: Type) -> Result<()> {
        let (results, mut pieces) = (self.piece_types(result, Passing::Registers), Values::new());
        args.iter().for_each(|&arg| self.push_pieces(arg, Passing::Registers, &mut pieces));
        let args = &pieces[..];
        let callee = self.at.symbol_at(self.at.arg(inst, 0));
        let name = callee.map(|symbol| self.module.symbols[symbol].display_name()).unwrap_or_default();
        let (pos, count) = (self.at.origin.pos, results.len());
        let Some(&Form(_, run, inputs, assembly, needs)) = forms(&name).find(|form| self.fits(form, args, &results))
        else {
            let wanted: Vec<String> = forms(&name).map(Form::synopsis).collect();
            bail!(Invalid: pos, "`@{name}` is {}", wanted.join(", or "));
        };
        self.target.require(needs, pos, format_args!("`@{name}`"))?;

        let registers: Vec<String> = (0..count).map(|number| format!("${number}")).collect();
        let template = super::asm::renumber(assembly, |number| Some((2 * count + number, false)))
            .replace("${d}", &format!("{{{}}}", registers.join(", ")))
            .replace("${n}", &(count * run.step).to_string());
        let outputs = results.iter().map(|&ty| format!("={}", constraint(ty)));
        let others = (inputs.operands.iter().zip(&args[count..]))
            .map(|(operand, &arg)| if operand.1.is_some() { "n" } else { constraint(self.at.ty(arg)) }.to_owned());
        let constraints: Vec<String> = outputs.chain((0..count).map(|tied| tied.to_string())).chain(others).collect();
        let constraints = constraints.join(",") + ",~{memory}";
        let asm = self.module.intern_asm(InlineAsm { template, constraints, side_effects: true, convergent: true });
        self.pass_on(inst, Op::Asm(asm, Effect::Writes), 1, Passing::Registers)
    }

    fn fits(&self, &Form(_, run, inputs, ..): &Form, args: &[Value], results: &[Type]) -> bool {
        let Some((accumulators, others)) = args.split_at_checked(results.len()) else { return false };
        let types = accumulators.iter().map(|&arg| self.at.ty(arg)).chain(results.iter().copied());
        let fits = |(&(ty, constant), &arg): (&(&str, Option<[i64; 3]>), &Value)| {
            let is_allowed = |[least, greatest, step]: [i64; 3]| {
                self.at
                    .signed(arg)
                    .is_some_and(|it| (least..=greatest).contains(&it) && it.abs_diff(least) % step as u64 == 0)
            };
            is_named(self.at.ty(arg), ty) && constant.is_none_or(is_allowed)
        };
        run.sizes.contains(&(results.len() * run.step))
            && types.into_iter().all(|ty| is_named(ty, run.element))
            && others.len() == inputs.operands.len()
            && inputs.operands.iter().zip(others).all(fits)
    }
}
