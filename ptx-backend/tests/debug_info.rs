//! The DWARF in our cubin beside that in llc's, as llvm-dwarfdump reads them.

#![cfg(feature = "cli")]

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/filetests/cases/debug/variables.ll");

fn llvm(tool: &str) -> Command {
    Command::new(PathBuf::from(env::var_os("LLVM_BIN").unwrap_or("/usr/lib/llvm-22/bin".into())).join(tool))
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Each function, parameter and variable that has an address or a value: its tag, name, line and type.
fn located(mut compiler: Command, input: &Path, folder: &Path) -> BTreeSet<String> {
    let (ptx, cubin) = (folder.join("out.ptx"), folder.join("out.cubin"));
    output(compiler.arg(input).args(["-O0", "-mcpu=sm_80", "-mattr=+ptx80", "-o"]).arg(&ptx));
    output(Command::new(env::var_os("PTXAS").unwrap()).arg("-arch=sm_80").arg(ptx).arg("-o").arg(&cubin));
    let describe = |entry: &str| {
        let value = |name: &str| Some(entry.split_once(&format!("DW_AT_{name}\t"))?.1.lines().next()?.to_owned());
        // A reference has an offset before the name.
        let named = |name: &str| Some(value(name)?.split('"').nth(1)?.to_owned());
        // An `alwaysinline` function has its addresses in its copies; llc leaves the inlining to opt.
        value("location").or(value("low_pc")).or(value("const_value")).or(value("inline"))?;
        let tag = entry.split_once("DW_TAG_")?.1.lines().next()?;
        let name = named("name").or(named("abstract_origin"))?;
        ["subprogram", "inlined_subroutine", "formal_parameter", "variable"].contains(&tag).then_some(())?;
        let ty = named("type");
        let details = value("name").map(|_| format!("{tag} {name}: {:?} {ty:?}", value("decl_line")));
        Some(details.into_iter().chain([format!("{tag} {name}")]))
    };
    output(llvm("llvm-dwarfdump").arg(cubin)).split("\n\n").filter_map(describe).flatten().collect()
}

/// `DEBUG_INPUTS` may list more files, as `PATH` lists folders.
#[test]
#[ignore = "it needs LLVM 22, so `cargo xtask conformance` runs it"]
fn a_debugger_finds_all_that_it_finds_in_llcs_code() {
    let folder = tempfile::tempdir().unwrap();
    let more = env::var_os("DEBUG_INPUTS").unwrap_or(SAMPLE.into());
    for input in env::split_paths(&more).chain([SAMPLE.into()]).collect::<BTreeSet<_>>() {
        let ptxc = || Command::new(env!("CARGO_BIN_EXE_ptxc"));
        let ours = located(ptxc(), &input, folder.path());
        let theirs = located(llvm("llc"), &input, folder.path());
        println!("{}: llc has {}, ptxc {}", input.display(), theirs.len(), ours.len());
        assert!(theirs.len() > 10);
        assert_eq!(theirs.difference(&ours).collect::<Vec<_>>(), Vec::<&String>::new(), "{}", input.display());

        let bitcode = folder.path().join("in.bc");
        output(llvm("llvm-as").arg(&input).arg("-o").arg(&bitcode));
        assert!(output(ptxc().arg("-O0").arg(bitcode)) == output(ptxc().arg("-O0").arg(&input)), "{}", input.display());
    }
}
