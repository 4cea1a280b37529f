//! Inline assembly: LLVM's template with its operands filled in.

use super::function::BodyWriter;
use super::text::Append;
use crate::fault::{Result, bail};
use crate::ir::Asm;
use crate::machine::{MachineInst, Operand};
use crate::target::Register;

impl BodyWriter<'_> {
    pub(super) fn inline_asm(
        &mut self,
        asm: Asm,
        operands: &[Operand],
        inst: &MachineInst,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let (mut rest, pos) = (self.module.env.module.asms[asm].template.as_str(), inst.origin.pos);
        if let Some(register) = self.hidden_register(rest, operands) {
            bail!(pos, "this inline assembly declares `%{register}`, a register that holds one of its operands");
        }
        while let Some((text, after)) = rest.split_once('$') {
            out.plain(text, b"");
            let (name, after) = match after.as_bytes().first() {
                Some(b'{') => after[1..].split_once('}').unwrap_or(("", after)),
                Some(b'$' | b'(' | b'|' | b')') => after.split_at(1),
                _ => after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len())),
            };
            rest = after;
            match name {
                "$" => out.push(b'$'),
                // Of `$(a$|b$)`, which are the dialects of an assembler, PTX is the first.
                "(" | ")" => {}
                "|" => rest = rest.split_once("$)").map_or("", |(_, after)| after),
                ":comment" => _ = out.put("//"),
                ":private" => _ = out.put("$L__"),
                ":uid" => _ = out.number(inst.operands.start.into()),
                _ => {
                    let (number, modifier) = name.split_once(':').unwrap_or((name, ""));
                    match (number.parse().ok().and_then(|number: usize| operands.get(number)), modifier) {
                        (Some(&Operand::Int(value)), "n") => _ = out.signed(value.wrapping_neg()),
                        (Some(operand), "" | "r" | "c" | "a") => self.operand(operand, operands, out),
                        (Some(_), _) => {
                            bail!(pos, "`${{{name}}}` in this inline assembly has a modifier that is not known")
                        }
                        (None, _) => bail!(
                            pos,
                            "`${name}` in this inline assembly names none of its {} operands",
                            operands.len()
                        ),
                    }
                }
            }
        }
        out.plain(rest, b"");
        Ok(())
    }

    /// Virtual registers avoid the names that assembly declares, but the machine's own cannot.
    fn hidden_register(&self, template: &str, operands: &[Operand]) -> Option<&'static str> {
        let mut names = operands.iter().filter_map(|operand| match *operand {
            Operand::Def(reg) | Operand::Use(reg) => self.machine.physical_of(reg).map(Register::name),
            _ => None,
        });
        names.find(|name| {
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
            let is_it = |declared: &str| {
                let ends = |rest: &str| !rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_');
                declared.strip_prefix(name).is_some_and(ends)
                    || declared.strip_prefix(stem).is_some_and(|rest| rest.starts_with('<'))
            };
            let declarations = template.split(".reg").skip(1).filter_map(|rest| rest.split(';').next());
            declarations.flat_map(|declaration| declaration.split('%').skip(1)).any(is_it)
        })
    }
}
