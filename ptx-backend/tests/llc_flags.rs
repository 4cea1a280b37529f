//! Each of llc's flags does in `ptxc`, however it is spelt, what it does in llc 22.

#![cfg(feature = "cli")]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Their defaults differ, so each run starts with this.
const GPU: &str = "-mcpu=sm_80";

/// A function for each operation that a flag bears on, with and without fast-math flags and flushing.
fn module() -> String {
    let operations = [
        ("mul_add", "%m = fmul FLAGS float %a, %b  %r = fadd FLAGS float %m, %c"),
        ("fmuladd", "%r = call FLAGS float @llvm.fmuladd.f32(float %a, float %b, float %c)"),
        ("div", "%r = fdiv FLAGS float %a, %b"),
        ("rcp", "%r = fdiv FLAGS float 1.0, %b"),
        ("sqrt", "%r = call FLAGS float @llvm.sqrt.f32(float %a)"),
    ];
    let mut ir = String::from(
        r#"target triple = "nvptx64-nvidia-cuda"
           @name = private constant [5 x i8] c"MINE\00"
           declare i32 @__nvvm_reflect(ptr)
           define i32 @reflect() { %r = call i32 @__nvvm_reflect(ptr @name)  ret i32 %r }"#,
    );
    for (name, body) in operations {
        for flags in ["", "afn", "contract"] {
            for (mode, attribute) in [("ieee", ""), ("flushing", r#""denormal-fp-math-f32"="preserve-sign""#)] {
                let (head, body) = (format!("@{name}_{flags}_{mode}"), body.replace("FLAGS", flags));
                ir += &format!(
                    "\ndefine float {head}(float %a, float %b, float %c) {attribute} {{ {body}  ret float %r }}"
                );
            }
        }
    }
    ir
}

/// The header, and what each function computes.
fn effects(tool: &Path, input: &Path, flags: &[&str]) -> BTreeMap<String, String> {
    let mut command = Command::new(tool);
    let output = command.args([GPU, "-o", "-", "-"]).args(flags).stdin(fs::File::open(input).unwrap()).output();
    let output = output.unwrap_or_else(|error| panic!("{command:?}: {error}; LLVM_BIN may name LLVM 22's tools"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    let (mut effects, mut function) = (BTreeMap::<String, String>::new(), "header");
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        let effect = match words[..] {
            [.., name] if words.contains(&".func") => {
                function = name.split('(').next().unwrap();
                ""
            }
            [".version" | ".target" | ".address_size", ..] => line,
            [_, .., answer] if function == "reflect" && answer.starts_with(|c: char| c.is_ascii_digit()) => answer,
            [opcode, ..] if opcode.ends_with(".f32") => opcode,
            _ => continue,
        };
        effects.entry(function.into()).or_default().push_str(effect);
    }
    // ptxas fuses a multiply and an add that have no rounding mode.
    for effect in effects.values_mut() {
        *effect = effect.replace("mul.f32add.f32", "fma.rn.f32").replace("mul.ftz.f32add.ftz.f32", "fma.rn.ftz.f32");
    }
    effects
}

/// One dash or two, and `=` or a space.
fn spellings(flags: &str) -> Vec<Vec<String>> {
    let spell = |dash: &str, gap: &str| {
        // Alone, a switch means "true", so its value must be attached.
        let gap = |flag: &str| if flag.contains("sqrt") { "=" } else { gap };
        let flags = flags.split(' ').map(|flag| format!("{dash}{}", flag.replacen('=', gap(flag), 1)));
        flags.flat_map(|flag| flag.split(' ').map(String::from).collect::<Vec<String>>()).collect()
    };
    vec![spell("-", "="), spell("--", "="), spell("-", " "), spell("--", " ")]
}

#[test]
#[ignore = "it needs llc 22, so `cargo xtask conformance` runs it"]
fn flags_have_the_effects_that_they_have_in_llc() {
    let llc = env::var_os("LLVM_BIN").map_or("/usr/lib/llvm-22/bin".into(), PathBuf::from).join("llc");
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, module()).unwrap();
    for flags in [
        "O0",
        "O=1",
        "O2 O3",
        "filetype=asm",
        "mcpu=sm_90a",
        "mattr=+ptx84,+ptx80 mattr=+ptx78",
        "mcpu=sm_90 mattr=+sm_80",
        "march=nvptx64",
        "march=nvptx64 mtriple=nvptx-nvidia-nvcl",
        "mtriple=nvptx64-nvidia-nvcl",
        "mtriple= march= mattr=",
        "fp-contract=off",
        "fp-contract=on",
        "fp-contract=fast",
        "nvptx-fma-level=0",
        "nvptx-fma-level=1",
        "nvptx-fma-level=2 fp-contract=on",
        "nvptx-prec-divf32=0",
        "nvptx-prec-divf32=1",
        "nvptx-prec-divf32=2",
        "nvptx-prec-divf32=3",
        "nvptx-prec-sqrtf32",
        "nvptx-prec-sqrtf32=0",
        "nvptx-prec-sqrtf32=1",
        "nvptx-prec-sqrtf32=False",
        "nvvm-reflect-add=MINE=5 nvvm-reflect-add=MINE=1234",
    ] {
        for words in spellings(flags) {
            let words: Vec<&str> = words.iter().map(String::as_str).collect();
            let expected = effects(&llc, input.path(), &words);
            assert_eq!(expected.len(), 32, "{expected:?}");
            assert_eq!(effects(env!("CARGO_BIN_EXE_ptxc").as_ref(), input.path(), &words), expected, "{words:?}");
        }
    }
}
