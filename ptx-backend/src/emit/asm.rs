//! Inline assembly: LLVM's template with its operands filled in.

use super::function::BodyWriter;
use super::text::Append;
use crate::fault::{Result, bail};
use crate::ir::Asm;
use crate::machine::{MachineInst, Operand};

impl BodyWriter<'_> {
    pub(super) fn inline_asm(
        &self,
        asm: Asm,
        operands: &[Operand],
        inst: &MachineInst,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let (mut rest, pos) = (self.module.env.module.asms[asm].template.as_str(), inst.origin.pos);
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
                        (Some(&operand), "" | "r" | "c" | "a") => self.operand(operand, operands, out),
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
}
