//! Performs the steps of `docs/tutorial.md` on a copy of the project, and builds it.
//!
//! A `tablegen` block is appended to the file that its first line names, a `diff` block replaces its `-` line by its
//! `+` line, and each `llvm` block must compile to PTX with the lines of the `ptx` block that follows it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Under another path than in the project, so that cargo tells the copies from the originals.
const COPY: &str = "edited";

fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn the_steps_work() {
    let page = fs::read_to_string(project().join("docs/tutorial.md")).unwrap();
    let blocks: Vec<(&str, &str)> =
        page.split("```").skip(1).step_by(2).map(|it| it.split_once('\n').unwrap()).collect();
    let workspace = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial");
    copy_project(&workspace);
    blocks.iter().for_each(|&(language, text)| edit(&workspace.join(COPY), language, text));
    let ptxc = build(&workspace);

    let of = |wanted: &'static str| blocks.iter().filter(move |block| block.0 == wanted).map(|block| block.1);
    assert!(of("llvm").count() == of("ptx").count() && of("ptx").count() >= 4);
    for (ir, expected) in of("llvm").zip(of("ptx")) {
        let before = ptx_backend::compile(ir, &ptx_backend::Options::new("sm_80"));
        assert!(!before.is_ok_and(|output| has_lines(&output.ptx, expected)), "no edit is needed for\n{expected}");
        fs::write(workspace.join("input.ll"), ir).unwrap();
        let after = run(Command::new(&ptxc).arg(workspace.join("input.ll")).args(["-mcpu=sm_80", "--explain"]));
        assert!(has_lines(&after, expected), "expected\n{expected}in\n{after}");
    }
}

/// The numbers of registers and of lines do not matter.
fn has_lines(ptx: &str, expected: &str) -> bool {
    let plain = |line: &str| {
        let word = |word: &str| {
            word.replace(|c: char| c.is_ascii_digit() && (word.contains('%') || word.contains(".td:")), "")
        };
        line.split_whitespace().map(word).collect::<Vec<String>>().join(" ")
    };
    expected.lines().all(|wanted| ptx.lines().any(|line| plain(line).starts_with(&plain(wanted))))
}

fn edit(copy: &Path, language: &str, text: &str) {
    let (header, body) = text.split_once('\n').unwrap();
    let path = copy.join(header.rsplit(' ').next().unwrap());
    let edited = match language {
        "tablegen" => fs::read_to_string(&path).unwrap() + body,
        "diff" => {
            let (file, (old, new)) = (fs::read_to_string(&path).unwrap(), body.split_once("\n+").unwrap());
            assert!(file.contains(&old[1..]), "{} lacks {old}", path.display());
            file.replace(&old[1..], new.trim_end())
        }
        _ => return,
    };
    fs::write(path, edited).unwrap();
}

fn copy_project(workspace: &Path) {
    for folder in ["defs", "ptx-backend", "tdgen", "tests"] {
        mirror(&project().join(folder), &workspace.join(COPY).join(folder));
    }
    let manifest = fs::read_to_string(project().join("Cargo.toml")).unwrap();
    let rest =
        &manifest[manifest.find("[workspace.package]").unwrap()..].replace("path = \"", &format!("path = \"{COPY}/"));
    let members = format!("[workspace]\nresolver = \"3\"\nmembers = [\"{COPY}/ptx-backend\"]\n");
    fs::write(workspace.join("Cargo.toml"), members + rest).unwrap();
    fs::copy(project().join("Cargo.lock"), workspace.join("Cargo.lock")).unwrap();
}

/// Leaves alone the files that are equal already, so that a second run builds little.
fn mirror(from: &Path, to: &Path) {
    if from.is_file() {
        if fs::read(to).ok() != fs::read(from).ok() {
            fs::copy(from, to).unwrap();
        }
        return;
    }
    fs::create_dir_all(to).unwrap();
    for entry in to.read_dir().unwrap().map(Result::unwrap).filter(|it| !from.join(it.file_name()).exists()) {
        fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path())).unwrap();
    }
    from.read_dir().unwrap().map(Result::unwrap).for_each(|it| mirror(&it.path(), &to.join(it.file_name())));
}

/// The compiled dependencies are the project's own, and only the binary goes elsewhere.
fn build(workspace: &Path) -> PathBuf {
    let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(workspace).env("CARGO_BUILD_BUILD_DIR", shared).env("CARGO_TARGET_DIR", workspace.join("target"));
    run(cargo.args(["build", "--offline", "--package", "ptx-backend", "--bin", "ptxc"]));
    workspace.join("target/debug/ptxc")
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
