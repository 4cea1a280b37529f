//! Single instructions, against values worked out from the ISA.

use crate::run;

#[test]
fn instructions_give_the_values_in_the_table() {
    let mut failures = Vec::new();
    for line in include_str!("instructions.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (code, expectations) = line.split_once(" => ").unwrap();
        for (register, expected) in expectations.split(' ').map(|pair| pair.split_once('=').unwrap()) {
            let actual = run("", code, 1, register).map_or_else(|e| e.to_string(), |values| format!("{:x}", values[0]));
            if actual != expected {
                failures.push(format!("{line}\n    but {register} is {actual}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn what_was_never_written_is_not_zero() {
    for code in ["", ".local .b32 v; ld.local.u32 r, [v];", ".shared .b32 v; ld.shared.u32 r, [v];"] {
        assert_ne!(run("", code, 1, "r").unwrap(), [0], "{code}");
    }
}
