//! Inline assembly: LLVM's template with its operands filled in.

use ptx_ir::Asm;
use ptx_ir::fault::{Result, bail};

use super::function::BodyWriter;
use super::text::{Append, Buffer};
use crate::machine::{MachineInst, Operand};
use crate::target::Register;

impl BodyWriter<'_> {
    #[inline(never)]
    pub(super) fn inline_asm(
        &mut self,
        asm: Asm,
        operands: &[Operand],
        inst: &MachineInst,
        out: &mut Buffer,
    ) -> Result<()> {
        let (mut rest, pos) = (self.module.env.module.asms[asm].template.as_str(), inst.origin.pos);
        if let Some(register) = self.hidden_register(rest, operands) {
            bail!(pos, "this inline assembly declares `%{register}`, a register that holds one of its operands");
        }
        while let Some((text, after)) = split(rest, b'$') {
            out.plain(text, b"");
            let (name, after) = match after.as_bytes().first() {
                Some(b'{') => split(&after[1..], b'}').unwrap_or(("", after)),
                Some(b'$' | b'(' | b'|' | b')') => after.split_at(1),
                _ => after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len())),
            };
            rest = after;
            match name {
                "$" => _ = out.put("$"),
                // Of `$(a$|b$)`, which are the dialects of an assembler, PTX is the first.
                "(" | ")" => {}
                "|" => rest = rest.split_once("$)").map_or("", |(_, after)| after),
                ":comment" => _ = out.put("//"),
                ":private" => _ = out.put("$L__"),
                ":uid" => _ = out.number(inst.operands.start.into()),
                _ => {
                    let (number, modifier) = split(name, b':').unwrap_or((name, ""));
                    match (number.parse().ok().and_then(|number: usize| operands.get(number)), modifier) {
                        (Some(&operand), "n") if let Some(value) = self.machine.int_of(operand) => {
                            _ = out.signed(value.wrapping_neg())
                        }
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

/// As `str::split_once`, which takes longer to set up than these short pieces take to search.
fn split(text: &str, ascii: u8) -> Option<(&str, &str)> {
    text.bytes().position(|byte| byte == ascii).map(|at| (&text[..at], &text[at + 1..]))
}
