//! Checks a built module's calls, which LLVM's rules would let pass until an instruction had to be selected.

use std::ops::RangeInclusive;

use ptx_ir::fault::{Pos, Result, bail};
use ptx_ir::{Declaration, Effect, Function, Inst, Module, Op, Signature, Space, Table, Type, Types, Value};

use crate::target::{self, Requirement, Target, ValueType};

/// One way to call a described intrinsic.
struct Form {
    /// As the documentation spells it.
    signature: &'static str,
    arguments: &'static [&'static Operand],
    results: &'static [&'static Operand],
    requirement: Requirement,
}

struct Operand {
    /// The names of its `ValueType`s.
    types: &'static [&'static str],
    /// The spaces into which it may point, or none for any.
    spaces: &'static [u16],
    constant: Option<RangeInclusive<i64>>,
}

// Defines `FORMS`, and `INTRINSICS`: the sorted names, each with the indices of its forms.
include!(concat!(env!("OUT_DIR"), "/intrinsic_forms.rs"));

/// The most forms that an error lists.
const MAX_LISTED: usize = 4;

/// The positions that the builder gave out are those before `end`.
pub(crate) fn check_calls(linked: &Module, end: Pos, target: &Target) -> Result<()> {
    for func in linked.functions.iter().filter(|func| linked.symbols[func.symbol].pos < end) {
        let mut live = None;
        for inst in func.all_insts() {
            let Op::Call(called) = func.op(inst) else { continue };
            let Some(callee) = func.symbol_at(func.arg(inst, 0)) else { continue };
            let name = linked.symbols[callee].display_name();
            let pos = func.pos(inst);
            match linked.declaration(callee) {
                Some(declaration) => check_callee(linked, &name, declaration, called, pos)?,
                None if linked.variable(callee).is_some() => bail!(pos, "`{name}` is an array, not a function"),
                None => {}
            }
            let Some(Op::Intrinsic(number, effect)) = target::intrinsic(&name) else { continue };
            let call = IntrinsicCall { types: &linked.types, func, inst, name: target::Intrinsic(number).name() };
            // The optimiser may yet make an operand constant, or find that the call is not for this GPU. That is
            // for selection to judge, unless it will never see the call.
            if let Err(doubt) = call.check(target)?
                && effect <= Effect::Reads
                && func.first_result(inst).is_none_or(|it| !live.get_or_insert_with(|| live_values(linked, func))[it])
            {
                return Err(doubt);
            }
        }
    }
    Ok(())
}

fn check_callee(module: &Module, name: &str, callee: &Declaration, called: Signature, pos: Pos) -> Result<()> {
    let types = |signature| {
        let signature = module.signature(signature);
        signature.params.iter().chain([&signature.result]).map(|param| param.ty)
    };
    let spell = |signature| {
        let mut names: Vec<String> = types(signature).map(|ty| module.types.name(ty)).collect();
        let result = names.pop().unwrap_or_default();
        format!("({}) -> {result}", names.join(", "))
    };
    if callee.attributes.kernel {
        bail!(pos, "`{name}` is a kernel, which only the host can launch");
    }
    if !types(called).eq(types(callee.signature)) {
        bail!(pos, "`{name}` is `{}`, and is called as `{}`", spell(callee.signature), spell(called));
    }
    Ok(())
}

struct IntrinsicCall<'c> {
    types: &'c Types,
    func: &'c Function,
    inst: Inst,
    name: &'c str,
}

/// A register's worth of an argument or of the result, and the value of which it is all.
type Piece = (Type, Option<Value>);

impl IntrinsicCall<'_> {
    /// Fails if the call cannot be right. The inner result is whether it is right as it stands.
    fn check(&self, target: &Target) -> Result<Result<()>> {
        let Ok(index) = INTRINSICS.binary_search_by_key(&self.name, |&(name, _)| name) else { return Ok(Ok(())) };
        let forms = INTRINSICS[index].1.iter().map(|&form| &FORMS[usize::from(form)]);
        let args = self.func.args(self.inst)[1..].iter();
        let arguments: Vec<Piece> = args.flat_map(|&arg| self.pieces(self.func.ty(arg), Some(arg))).collect();
        let results = self.pieces(self.func.result_type(self.inst), None);
        let fits = |form: &&Form, is_strict| {
            self.all_fit(form.arguments, &arguments, is_strict) && self.all_fit(form.results, &results, is_strict)
        };
        if !forms.clone().any(|form| fits(&form, false)) {
            return self.mismatch(forms, &arguments, &results).map(Ok);
        }
        let fitting = forms.clone().filter(|form| fits(form, true));
        Ok(match fitting.min_by_key(|form| !target.meets(form.requirement)) {
            Some(form) => {
                target.require(form.requirement, self.func.pos(self.inst), format_args!("`{}`", self.name)).map(drop)
            }
            None => self.mismatch(forms, &arguments, &results),
        })
    }

    fn pieces(&self, ty: Type, value: Option<Value>) -> Vec<Piece> {
        if ty.is_aggregate() {
            let members = (0..).map_while(|index| self.types.member(ty, index));
            return members.flat_map(|(member, _)| self.pieces(member, None)).collect();
        }
        let (piece, count) = match ty.lanes() {
            0 => return ty.is_sized().then_some((ty, value)).into_iter().collect(),
            _ if ty.is_int() && matches!(ty.bits(), 16 | 32) => (Type::int(ty.bits()), 1),
            lanes if ty.is_float() && ty.lane_bits() == 16 && lanes.is_multiple_of(2) => (ty.vector(2), lanes / 2),
            lanes => (ty.lane(), lanes),
        };
        vec![(piece, None); count as usize]
    }

    /// Unless `is_strict`, a variable may stand for a constant.
    fn all_fit(&self, operands: &[&Operand], pieces: &[Piece], is_strict: bool) -> bool {
        let fits = |(operand, &(ty, value)): (&&Operand, &Piece)| {
            let register = target::value_type(if ty == Type::I8 { Type::I16 } else { ty });
            let is_unsigned = ty == Type::I1 || ty.is_float();
            let number =
                value.and_then(|it| if is_unsigned { Some(self.func.bits(it)? as i64) } else { self.func.signed(it) });
            register.map(ValueType::name).is_some_and(|name| operand.types.contains(&name))
                && (operand.spaces.is_empty() || operand.spaces.contains(&ty.space().0))
                && operand.constant.as_ref().is_none_or(|range| number.map_or(!is_strict, |it| range.contains(&it)))
        };
        operands.len() == pieces.len() && operands.iter().zip(pieces).all(fits)
    }

    #[cold]
    fn mismatch(
        &self,
        forms: impl Iterator<Item = &'static Form>,
        arguments: &[Piece],
        results: &[Piece],
    ) -> Result<()> {
        let mut wanted: Vec<String> = forms.map(|form| format!("`{}`", form.signature)).collect();
        wanted.dedup();
        if wanted.len() > MAX_LISTED {
            wanted.splice(MAX_LISTED.., ["another that its documentation lists".to_owned()]);
        }
        let list = |pieces: &[Piece]| pieces.iter().map(|&piece| self.spell(piece)).collect::<Vec<String>>().join(", ");
        let result = if results.len() == 1 { list(results) } else { format!("({})", list(results)) };
        bail!(
            self.func.pos(self.inst),
            "`{}` is {}, and is called as `({}) -> {result}`",
            self.name,
            wanted.join(" or "),
            list(arguments)
        )
    }

    /// In the words of the typed layer.
    fn spell(&self, (ty, value): Piece) -> String {
        match ty {
            Type::I1 => "bool".to_owned(),
            Type::F16 => "F16".to_owned(),
            Type::BF16 => "Bf16".to_owned(),
            _ if ty.is_vector() => format!("Vector<{}, {}>", self.spell((ty.lane(), None)), ty.lanes()),
            _ if ty.is_float() => format!("f{}", ty.bits()),
            _ if ty.is_ptr() => {
                let spaces = [
                    (Space::GLOBAL, "Global"),
                    (Space::SHARED, "Shared"),
                    (Space::CONST, "Constant"),
                    (Space::LOCAL, "Local"),
                    (Space::PARAM, "Param"),
                    (Space::CLUSTER, "Cluster"),
                    (Space::TENSOR, "Tensor"),
                ];
                format!("Ptr<_, {}>", spaces.iter().find(|it| it.0 == ty.space()).map_or("Generic", |it| it.1))
            }
            _ => value.and_then(|it| self.func.signed(it)).map_or(ty.to_string(), |number| format!("{number}{ty}")),
        }
    }
}

/// The values on which something that has an effect depends.
fn live_values(module: &Module, func: &Function) -> Table<Value, bool> {
    let is_root = |&inst: &Inst| match func.op(inst) {
        Op::Call(_) => {
            let callee = func.symbol_at(func.arg(inst, 0)).map(|symbol| &module.symbols[symbol]);
            callee.filter(|it| it.is_intrinsic()).is_none_or(|it| match target::intrinsic(&it.display_name()) {
                Some(op) => op.effect() > Effect::Reads,
                None => func.first_result(inst).is_none(),
            })
        }
        op => op.effect() > Effect::Reads,
    };
    let mut live = Table::filled(func.value_count(), false);
    let mut pending: Vec<Inst> = func.all_insts().filter(is_root).collect();
    while let Some(inst) = pending.pop() {
        for &arg in func.args(inst) {
            if !std::mem::replace(&mut live[arg], true) {
                pending.extend(func.producer(arg));
            }
        }
    }
    live
}
