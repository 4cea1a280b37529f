//! The page about `ptxc` is true. It lies outside the package, and so does this test.

#![cfg(all(feature = "cli", unix))]

use std::path::Path;
use std::process::Command;

const PAGE: &str = include_str!("../../docs/ptxc.md");
const PTXC: &str = env!("CARGO_BIN_EXE_ptxc");

#[test]
fn commands_print_what_the_page_shows() {
    let folder = tempfile::tempdir().unwrap();
    let path = format!("{}:{}", Path::new(PTXC).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let sessions: Vec<&str> = PAGE.split("```").filter_map(|block| block.strip_prefix("console\n")).collect();
    assert!(!sessions.is_empty());
    for session in sessions {
        let mut transcript = String::new();
        for command in session.lines().filter_map(|line| line.strip_prefix("$ ")) {
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(&folder).env("PATH", &path);
            transcript += &format!("$ {command}\n{}", String::from_utf8(shell.output().unwrap().stdout).unwrap());
        }
        assert_eq!(transcript, session);
    }
}

#[test]
fn every_flag_is_on_the_page() {
    let help = String::from_utf8(Command::new(PTXC).arg("--help").output().unwrap().stdout).unwrap();
    let flags: Vec<&str> = help.split([' ', ',', '=', '\n']).filter(|word| word.starts_with('-')).collect();
    assert!(flags.contains(&"--metadata"));
    for flag in flags {
        assert!(PAGE.contains(&format!("`{flag}")), "{flag}");
    }
}
