//! The TableGen language, the library and the command, tested from outside.
//!
//! Run with `BLESS=1` to rewrite the expected texts. `cargo xtask conformance` holds those in `records/` to
//! llvm-tblgen's.

#[cfg(feature = "cli")]
mod command_line;
#[cfg(feature = "cli")]
mod editor;
#[cfg(feature = "cli")]
mod format;
mod language;
#[cfg(feature = "cli")]
mod language_server;
mod library;
mod robustness;
#[cfg(feature = "codegen")]
mod rules;
#[cfg(feature = "codegen")]
mod targets;

use std::path::{Path, PathBuf};

use tdgen::{Error, Loader, Records};

fn tests_dir() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests")
}

fn load(text: &str) -> Result<Records, Error> {
    Loader::new().load_str("test.td", text)
}

fn printed(records: &Records) -> String {
    let mut text = Vec::new();
    records.write_text(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The descriptions in `records/`, and a loader that finds their includes.
fn samples() -> (Loader, Vec<PathBuf>) {
    let folder = tests_dir().join("records");
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "td"));
    files.sort();
    assert!(!files.is_empty());
    (Loader::new().include_dir(folder), files)
}

/// Each case of the file is a line `=== title`, a description, a line `---`, and the error.
fn check_errors(file: &str, error_of: impl Fn(&str) -> Option<Error>) {
    let path = tests_dir().join(file);
    let mut found = String::new();
    for case in std::fs::read_to_string(&path).unwrap().split("=== ").skip(1) {
        let (title, rest) = case.split_once('\n').unwrap();
        let description = rest.split("\n---\n").next().unwrap().to_owned() + "\n";
        let Some(error) = error_of(&description) else { panic!("accepted: {title}") };
        found += &format!("=== {title}\n{description}---\n{error}\n\n");
    }
    check_snapshot(&path, &found);
}

fn check_snapshot(path: &Path, found: &str) {
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, found).unwrap();
    }
    let expected = std::fs::read_to_string(path).unwrap();
    for (number, (expected, found)) in expected.lines().zip(found.lines()).enumerate() {
        assert_eq!(expected, found, "at {}:{}", path.display(), number + 1);
    }
    assert_eq!(expected.len(), found.len(), "in the length of {}", path.display());
}
