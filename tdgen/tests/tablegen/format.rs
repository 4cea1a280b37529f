//! The formatter, as a function and as `tdgen --format`.

use std::fs;
use std::process::{Command, Stdio};

use crate::{check_snapshot, printed, samples, tests_dir};

fn formatted(text: &str) -> String {
    String::from_utf8(tdgen::format("test.td", text.as_bytes()).unwrap()).unwrap()
}

/// Each case of the file is a line `=== title`, a description, a line `---`, and what it becomes.
#[test]
fn cases_give_the_expected_text_and_then_stay() {
    let path = tests_dir().join("format.txt");
    let mut found = String::new();
    for case in fs::read_to_string(&path).unwrap().split("=== ").skip(1) {
        let (title, rest) = case.split_once('\n').unwrap();
        let before = rest.split("\n---\n").next().unwrap();
        let after = formatted(before);
        assert_eq!(formatted(&after), after, "{title}");
        found += &format!("=== {title}\n{before}\n---\n{after}\n");
    }
    check_snapshot(&path, &found);
}

#[test]
fn samples_with_random_blanks_keep_their_records() {
    let (loader, files) = samples();
    let mut random = fastrand::Rng::with_seed(1);
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        for _ in 0..10 {
            let mut scattered = String::new();
            for line in text.split_inclusive('\n') {
                let is_fragile = line.contains("//") || line.contains('"') || line.trim_start().starts_with('#');
                for word in line.split_inclusive(' ') {
                    scattered += word;
                    scattered += if is_fragile { "" } else { ["", "", "", "  ", "\t", "\n"][random.usize(..6)] };
                }
            }
            let records = |text: &str| printed(&loader.load_str("test.td", text).unwrap());
            let once = formatted(&scattered);
            assert_eq!(records(&once), records(&scattered));
            assert_eq!(formatted(&once), once);
        }
    }
}

#[test]
fn a_file_stays_as_it_was_saved() {
    let cases: [(&[u8], &[u8]); 4] = [
        (b"\xef\xbb\xbfdef  A{\r\ncode c=[{\r\n}];}", b"\xef\xbb\xbfdef A {\r\n  code c = [{\r\n}];\r\n}\r\n"),
        (b"def  A; // caf\xe9 \xc3\xa9\n", b"def A; // caf\xe9 \xc3\xa9\n"),
        (b"\tdef\tA;\t\n", b"def A;\n"),
        (b"\n\n", b""),
    ];
    for (before, after) in cases {
        assert_eq!(tdgen::format("test.td", before).unwrap(), after);
    }
    assert!(tdgen::format("test.td", b"\xff\xfed\0e\0f\0").unwrap_err().message().contains("UTF-16"));
}

#[test]
fn the_command_formats_each_file_that_parses_and_check_changes_none() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let run = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tdgen"));
        let output = command.args(arguments).current_dir(&folder).stdin(Stdio::null()).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    fs::write(folder.path().join("broken.td"), "def  A;\ndef B C;\n").unwrap();
    fs::write(folder.path().join("untidy.td"), "def A;\ndef B:C;\n").unwrap();

    let (status, complaint) = run(&["--format", "--check", "untidy.td"]);
    assert!(status == 1 && complaint.contains("untidy.td:2:6"), "{complaint}");
    assert_eq!(read("untidy.td"), "def A;\ndef B:C;\n");

    let (status, complaint) = run(&["--format", "broken.td", "missing.td", "untidy.td"]);
    assert!(status == 1 && complaint.contains("broken.td:2:7") && complaint.contains("missing.td"), "{complaint}");
    assert_eq!(read("broken.td"), "def  A;\ndef B C;\n");
    assert_eq!(read("untidy.td"), "def A;\ndef B : C;\n");

    assert_eq!(run(&["--format", "--check", "untidy.td"]), (0, String::new()));
    assert_eq!(run(&["--check", "untidy.td"]).0, 2);
    assert_eq!(run(&["--format", "-o", "out.td"]).0, 2);
}
