//! The binary: its arguments, exit codes and files.

use std::fs;
use std::process::Command;

const KERNEL: &str = ".entry k(.param .u64 data, .param .u32 value) { .reg .b64 d; .reg .b32 r;
ld.param.u64 d, [data]; mov.u32 r, %tid.x; mad.wide.u32 d, r, 1, d; ld.param.u32 r, [value];
st.u8 [d], r; }";

/// The exit code, standard error, and what the two-byte buffer file then holds.
fn simulate(arguments: &str) -> (i32, String, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("k.ptx"), KERNEL).unwrap();
    fs::write(folder.path().join("data"), [0, 0]).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ptx-sim"));
    let output = command.current_dir(&folder).args(arguments.split(' ')).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stderr).unwrap(),
        fs::read(folder.path().join("data")).unwrap(),
    )
}

#[test]
fn a_buffer_is_written_back() {
    assert_eq!(simulate("k.ptx --kernel k -block=2,1,1 buf=data i32=-2"), (0, String::new(), vec![254, 254]));
}

#[test]
fn a_fault_is_located_and_leaves_the_file_alone() {
    let (code, message, data) = simulate("k.ptx --kernel k --block 3 buf=data i32=1");
    assert_eq!((code, data), (1, vec![0, 0]));
    assert!(message.starts_with("error: k.ptx:3:1: 1-byte store"), "{message}");
}

#[test]
fn a_race_is_an_error_on_request() {
    let two_blocks = "k.ptx --kernel k --grid 2 buf=data i32=1";
    let (code, message, data) = simulate(&format!("{two_blocks} --races"));
    assert_eq!((code, data), (1, vec![0, 0]));
    assert!(message.starts_with("error: k.ptx:3:1: data race at global address"), "{message}");
    assert_eq!(simulate(&format!("{two_blocks} --races --equal-stores")).0, 0);
    assert_eq!(simulate(&format!("{two_blocks} --equal-stores")).0, 2);
    let (code, message, _) = simulate(&format!("{two_blocks} --counts"));
    assert!(code == 0 && message.starts_with("10 instructions\nglobal: 0 loads, 2 stores"), "{message}");
}

#[test]
fn a_wrong_command_line_exits_with_2() {
    for arguments in
        ["k.ptx", "--kernel k", "k.ptx --kernel k i8=256", "k.ptx --kernel k --grid 1,", "k.ptx --check -x"]
    {
        assert_eq!(simulate(arguments).0, 2, "{arguments}");
    }
}
