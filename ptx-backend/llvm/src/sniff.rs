//! Tells text from bitcode, and names the kinds of file that people pass by mistake.

use std::ops::Range;

use ptx_ir::fault::{Fault, Pos, Result, bail};

pub(super) enum Format {
    Text,
    Bitcode,
}

const BITCODE: &[u8] = b"BC\xC0\xDE";

/// The format, and the part of `input` that holds the module.
pub(super) fn format(input: &[u8], base: Pos) -> Result<(Format, Range<usize>)> {
    let kind = match input {
        _ if input.starts_with(BITCODE) => return Ok((Format::Bitcode, 0..input.len())),
        [0xDE, 0xC0, 0x17, 0x0B, ..] => match unwrap(input) {
            Some(range) => return Ok((Format::Bitcode, range)),
            None => bail!(base, "the bitcode is damaged: its wrapper does not point at a module"),
        },
        [0xEF, 0xBB, 0xBF, ..] => return Ok((Format::Text, 3..input.len())),
        [0x7F, b'E', b'L', b'F', ..] => "an ELF object file",
        [0xCE | 0xCF, 0xFA, 0xED, 0xFE, ..] | [0xCA, 0xFE, 0xBA, 0xBE, ..] => "a Mach-O object file",
        [0x64, 0x86 | 0xAA, ..] | [0x4C, 0x01, ..] | [0, 0, 0xFF, 0xFF, ..] => "a COFF object file",
        [b'M', b'Z', ..] => "a Windows executable",
        [0x50, 0xED, 0x55, 0xBA, ..] | [0xB1, 0x43, 0x62, 0x46, ..] => "a CUDA fat binary",
        [0x03, 0x02, 0x23, 0x07, ..] => "SPIR-V",
        [0x1F, 0x8B, ..] | [0x28, 0xB5, 0x2F, 0xFD, ..] | [b'P', b'K', 3, 4, ..] => "compressed",
        _ if input.starts_with(b"!<arch>\n") || input.starts_with(b"!<thin>\n") => "an archive",
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
            bail!(base, "this file is encoded in UTF-16; save it as UTF-8")
        }
        _ => return Ok((Format::Text, 0..input.len())),
    };
    Err(wrong_kind(base, kind))
}

/// Apple's tools put a header before the bitcode, whose third and fourth words say where it is.
fn unwrap(input: &[u8]) -> Option<Range<usize>> {
    let word = |index: usize| Some(u32::from_le_bytes(*input.get(4 * index..)?.first_chunk()?) as usize);
    let range = word(2)?..word(2)?.checked_add(word(3)?)?;
    input.get(range.clone())?.starts_with(BITCODE).then_some(range)
}

/// A better error for text that failed to parse, if it is not IR at all.
pub(super) fn other_language(text: &[u8], base: Pos) -> Option<Fault> {
    const IR: &[&str] = &["define ", "declare ", "target ", "source_filename", "; ModuleID", "@"];
    const PTX: &[&str] = &[".version ", ".target ", ".visible ", ".entry "];
    const C: &[&str] = &["#include", "#define", "#pragma", "#if", "__global__", "__device__", "__kernel", "extern "];
    const C_TOO: &[&str] = &["template", "typedef ", "static ", "struct ", "void ", "int ", "kernel void "];
    const MLIR: &[&str] = &["module {", "module attributes", "func.func ", "llvm.func "];
    let kind = text.split(|&byte| byte == b'\n').find_map(|line| {
        let begins = |starts: &[&str]| starts.iter().any(|start| line.starts_with(start.as_bytes()));
        let kinds = [(IR, None), (PTX, Some("PTX")), (MLIR, Some("MLIR"))];
        let known = kinds.into_iter().find_map(|(starts, kind)| begins(starts).then_some(kind));
        known.or_else(|| (begins(C) || begins(C_TOO)).then_some(Some("CUDA or C source")))
    })??;
    Some(wrong_kind(base, kind))
}

fn wrong_kind(pos: Pos, kind: &str) -> Fault {
    Fault::new(pos, format!("this file is {kind}, not LLVM IR (text or bitcode)"))
}
