//! The `tdgen` command, as a build system uses it.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::SystemTime;

fn start(folder: &Path, arguments: &[&str], input: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdgen"));
    command.current_dir(folder).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

fn finish(child: Child) -> (i32, String, String) {
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn tdgen(folder: &Path, arguments: &[&str], input: &str) -> (i32, String, String) {
    finish(start(folder, arguments, input))
}

#[test]
fn reads_standard_input_and_takes_one_dash_or_two() {
    let (here, input) = (Path::new("."), "#ifdef A\ndef X;\n#endif\n");
    assert!(tdgen(here, &["-DA", "-"], input).1.ends_with("def X {\n}\n"));
    assert!(tdgen(here, &["-D", "A", "-dump-json", "-o", "-"], input).1.contains("\"!name\":\"X\""));
    assert_eq!(tdgen(here, &["--null-backend"], input), (0, String::new(), String::new()));
    assert!(tdgen(here, &[], "class C<int n>;").2.contains("<stdin>:1:13"));
    assert_eq!(tdgen(here, &["--no-warn-on-unused-template-args"], "class C<int n>;").2, "");
}

#[test]
fn writes_the_output_and_its_rule_and_spares_an_equal_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("my café")).unwrap();
    fs::write(path("my café/base.td"), "def X;").unwrap();
    fs::write(path("root.td"), "include \"base.td\"").unwrap();
    let arguments = ["root.td", "-I", "my café", "-o=out.txt", "-d", "out.d", "--write-if-changed"];
    assert_eq!(tdgen(folder.path(), &arguments, "").0, 0);
    assert_eq!(fs::read_to_string(path("out.d")).unwrap(), "out.txt: my\\ café/base.td\n");

    fs::File::options().write(true).open(path("out.txt")).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let is_rewritten_by = |arguments: &[&str]| {
        assert_eq!(tdgen(folder.path(), arguments, "").0, 0);
        path("out.txt").metadata().unwrap().modified().unwrap() != SystemTime::UNIX_EPOCH
    };
    assert!(!is_rewritten_by(&arguments));
    fs::write(path("my café/base.td"), "def Y;").unwrap();
    assert!(is_rewritten_by(&arguments));
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn bad_input_leaves_the_output_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.txt"), "before").unwrap();
    let (status, _, errors) = tdgen(folder.path(), &["-o", "out.txt"], "def X;\ndef X;");
    assert!(status == 1 && errors.starts_with("error") && errors.contains("<stdin>:2:5"), "{errors}");
    assert_eq!(fs::read_to_string(folder.path().join("out.txt")).unwrap(), "before");
}

#[test]
fn a_wrong_command_line_exits_with_2() {
    let cases = [
        (&["--frob"][..], "no option"),
        (&["-o"], "needs a value"),
        (&["-d", "x"], "needs `-o`"),
        (&["a.td", "b.td"], "second input"),
        (&["-gen-dag-isel"], "--template"),
    ];
    for (arguments, expected) in cases {
        let (status, _, errors) = tdgen(Path::new("."), arguments, "");
        assert!(status == 2 && errors.contains(expected), "{errors}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = start(Path::new("."), &[], "foreach i = 0...20000 in def X#i;");
    drop(child.stdout.take());
    assert_eq!(finish(child), (0, String::new(), String::new()));
}

#[test]
fn templates_as_people_save_them_give_the_same_text() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mon modèle.tera"), b"\xef\xbb\xbf{# caf\xe9 #}{{ defs[0].NAME }}\r\nend").unwrap();
    let outcome = tdgen(folder.path(), &["--template", "mon modèle.tera"], "def X;");
    assert_eq!(outcome, (0, "X\nend".into(), String::new()));
}
