//! The memory operands of inline assembly. Each becomes an address in a register, between brackets in the template.
//! Assembly that only reads the lane's number becomes an intrinsic.

use std::fmt::Write;

use ptx_ir::{Access, Asm, Base, Cursor, Effect, Function, InlineAsm, Inst, Module, Op, SlotData, Type, Value};

use crate::target::inline_read;

/// One constraint that is not a clobber.
#[derive(Clone, Copy)]
struct Operand<'t>(&'t str);

impl Operand<'_> {
    /// The call passes the address, even of an output.
    fn is_indirect(self) -> bool {
        self.0.contains('*')
    }

    /// An input that could also be in a register stays there.
    fn is_in_memory(self) -> bool {
        let code = self.0.trim_start_matches(['=', '&', '%']);
        matches!(code, "m" | "o") && !self.0.starts_with('=') || self.is_indirect() && code.contains(['m', 'o'])
    }

    fn is_result(self) -> bool {
        self.0.starts_with('=') && !self.is_in_memory()
    }
}

fn operands(constraints: &str) -> impl Iterator<Item = Operand<'_>> {
    constraints.split(',').filter(|item| !item.is_empty() && !item.starts_with('~')).map(Operand)
}

/// The intrinsic for assembly that only reads a special register, if the descriptions name one.
pub(super) fn register_read(func: &Function, inst: Inst, asm: &InlineAsm) -> Option<Op> {
    let has_word = func.args(inst).is_empty() && func.results(inst).len() == 1 && func.result_type(inst) == Type::I32;
    (has_word && !asm.side_effects && asm.constraints == "=r").then(|| inline_read(&asm.template))?
}

pub(super) fn has_memory_operands(asm: &InlineAsm) -> bool {
    let mut before_clobbers = asm.constraints.bytes().take_while(|&byte| byte != b'~');
    before_clobbers.any(|byte| matches!(byte, b'm' | b'o')) && operands(&asm.constraints).any(Operand::is_in_memory)
}

pub(super) fn pass_addresses(func: &mut Function, module: &mut Module, inst: Inst, asm: Asm) {
    let old = module.asms[asm].clone();
    let operands: Vec<Operand> = operands(&old.constraints).collect();
    // The results come first, and a memory output is now an input.
    let mut order: Vec<usize> = (0..operands.len()).collect();
    order.sort_by_cached_key(|&number| usize::from(!operands[number].is_result()));
    let mut numbers = vec![0; operands.len()];
    order.iter().enumerate().for_each(|(new, &old)| numbers[old] = new);
    let results = operands.iter().filter(|it| it.is_result()).count();
    if operands.len() - results != func.args(inst).len() {
        // The calling convention reports this.
        return;
    }
    let constraint =
        |&number: &usize| match operands[number].0.parse().ok().filter(|&tied: &usize| tied < operands.len()) {
            _ if operands[number].is_in_memory() => "l".to_owned(),
            Some(tied) if operands[tied].is_in_memory() => "X".to_owned(),
            Some(tied) => numbers[tied].to_string(),
            None => operands[number].0.to_owned(),
        };
    let constraints = order.iter().map(constraint).collect::<Vec<String>>().join(",");
    let template = renumber(&old.template, |number| Some((*numbers.get(number)?, operands[number].is_in_memory())));

    let mut at = Cursor::before(func, inst);
    for (index, operand) in order[results..].iter().map(|&number| operands[number]).enumerate() {
        if operand.is_in_memory() && !operand.is_indirect() {
            let value = at.arg(inst, index);
            at.args_mut(inst)[index] = spill(&mut at, module, value);
        }
    }
    func.set_op(inst, Op::Asm(module.intern_asm(InlineAsm { template, constraints, ..old }), Effect::Writes));
}

fn spill(at: &mut Cursor, module: &Module, value: Value) -> Value {
    let (size, align) = (module.types.size(at.ty(value)), module.types.align(at.ty(value)));
    let slot = at.slots.push(SlotData { size, align });
    let address = at.address(Type::PTR, Base::Slot(slot), 0);
    at.store(address, value, Access::aligned(align));
    address
}

/// `operand` gives the new number for an old one, and whether it is in memory.
pub(super) fn renumber(mut rest: &str, operand: impl Fn(usize) -> Option<(usize, bool)>) -> String {
    let mut template = String::new();
    while let Some((text, after)) = rest.split_once('$') {
        template += text;
        let len = match after.as_bytes().first() {
            Some(b'$') => 1,
            Some(b'{') => after.find('}').map_or(0, |end| end + 1),
            _ => after.find(|it: char| !it.is_ascii_digit()).unwrap_or(after.len()),
        };
        let spelling;
        (spelling, rest) = after.split_at(len);
        let name = spelling.trim_matches(['{', '}']);
        let (number, modifier) = name.split_at(name.find(':').unwrap_or(name.len()));
        let _ = match number.parse().ok().and_then(&operand) {
            Some((number, true)) => write!(template, "[${number}]"),
            Some((number, false)) => write!(template, "${{{number}{modifier}}}"),
            None => write!(template, "${spelling}"),
        };
    }
    template + rest
}
