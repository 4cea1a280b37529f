//! The constraints of inline assembly, and the conversion of its operands to the registers that they name.

use ptx_ir::fault::{Pos, Result, bail};
use ptx_ir::{Cursor, Function, InlineAsm, Inst, Type, Value};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Constraint {
    /// A register of so many bits.
    Register(u32),
    Immediate,
    /// A constant if it is one, and else a register of the value's own size.
    Any,
    /// The register of this output.
    Tied(usize),
}

pub(crate) struct Constraints {
    pub outputs: SmallVec<[u32; 8]>,
    pub inputs: SmallVec<[Constraint; 8]>,
}

impl Constraints {
    pub fn parse(text: &str, pos: Pos) -> Result<Self> {
        let (mut outputs, mut inputs) = (SmallVec::new(), SmallVec::new());
        for item in text.as_bytes().split(|&byte| byte == b',').filter(|item| !matches!(item, [] | [b'~', ..])) {
            let code = &item[item.iter().take_while(|byte| matches!(byte, b'=' | b'&' | b'%')).count()..];
            let register = code
                .iter()
                .copied()
                .find_map(register_bits)
                .filter(|_| code.iter().all(|&it| it.is_ascii_alphabetic() || it == b'|'));
            let output = || str::from_utf8(code).ok()?.parse().ok().filter(|&it| it < outputs.len());
            match (item[0] == b'=', register, code) {
                (true, Some(bits), _) => outputs.push(bits),
                (false, Some(bits), _) => inputs.push(Constraint::Register(bits)),
                (false, None, b"n" | b"i" | b"s" | b"E" | b"F") => inputs.push(Constraint::Immediate),
                (false, None, b"X") => inputs.push(Constraint::Any),
                (false, None, _) if let Some(output) = output() => inputs.push(Constraint::Tied(output)),
                _ => {
                    bail!(Invalid: pos, "the inline assembly constraint `{}` is not one of PTX's", String::from_utf8_lossy(item))
                }
            }
        }
        Ok(Self { outputs, inputs })
    }
}

fn register_bits(letter: u8) -> Option<u32> {
    match letter {
        b'b' => Some(1),
        b'c' | b'h' => Some(16),
        b'r' | b'f' => Some(32),
        b'l' | b'N' | b'd' => Some(64),
        b'q' => Some(128),
        _ => None,
    }
}

/// Front ends pass values of other sizes than their registers, such as a shared-memory pointer in an `r`.
pub(super) fn fit_operands(func: &mut Function, inst: Inst, asm: &InlineAsm) -> Result<()> {
    let Constraints { outputs, inputs } = Constraints::parse(&asm.constraints, func.pos(inst))?;
    let (results, args) = (func.results(inst), func.args(inst).len());
    if (results.len(), args) != (outputs.len(), inputs.len()) {
        let (outputs, inputs, results) = (outputs.len(), inputs.len(), results.len());
        bail!(
            func.pos(inst),
            "this inline assembly has constraints for {outputs} outputs and {inputs} inputs, but {results} and {args} values"
        );
    }
    let mut at = Cursor::before(func, inst);
    for (index, constraint) in inputs.into_iter().enumerate() {
        let value = at.arg(inst, index);
        let bits = match constraint {
            Constraint::Register(bits) => bits,
            Constraint::Tied(output) => outputs[output],
            Constraint::Immediate | Constraint::Any => continue,
        };
        let ty = fitted(at.ty(value), bits);
        at.args_mut(inst)[index] = convert(&mut at, value, ty);
    }
    let types: SmallVec<[Type; 8]> =
        results.clone().zip(outputs).map(|(result, bits)| fitted(at.ty(result), bits)).collect();
    if !results.clone().map(|result| at.ty(result)).eq(types.iter().copied()) {
        let (op, args) = (at.op(inst), at.args(inst).to_vec());
        let fitting = at.emit(op, &args, &types);
        for (old, new) in results.zip(at.results(fitting)) {
            let ty = at.ty(old);
            let converted = convert(&mut at, new, ty);
            at.replace(old, converted);
        }
        func.remove(inst);
    }
    Ok(())
}

fn fitted(ty: Type, bits: u32) -> Type {
    if ty.bits() == bits { ty } else { Type::int(bits) }
}

fn convert(at: &mut Cursor, value: Value, to: Type) -> Value {
    let from = at.ty(value);
    if from == to {
        return value;
    }
    let bits = at.bitcast(value, Type::int(from.bits()));
    let resized = at.resize(bits, Type::int(to.bits()), false);
    at.bitcast(resized, to)
}
