//! `tdgen --lsp`, driven over its protocol.

use serde_json::{Value, json};

use crate::editor::Editor;

const BASE: &str = r#"// A place for a value.
class Reg<int width = 32> {
  int Width = width;  // In bits.
}
def R0 : Reg;
// Something to run.
class Op<string name, Reg reg = R0, int cost = 1> {
  string Name = name;
  Reg Result = reg;
  int Cost = !mul(cost, reg.Width);
}
multiclass Pair<string name> {
  foreach size = [8, 16] in def _#size : Op<name # size>;
}
"#;

const OPS: &str = r#"defvar Double = !add(1, 1);
def Add : Op<"add", cost = Double>;
let Cost = 7 in defm Mul : Pair<"mul">;
def Alias { Op Of = Mul_16; int Cost = Add.Cost; }
"#;

/// `parts/ops.td` is open, and makes sense only within `main.td`.
fn editor() -> Editor {
    let main = "include \"base.td\"\ninclude \"parts/ops.td\"\n";
    let other = "include \"base.td\"\ndef Nop : Op<\"nop\"> { let Cost = 0; }\n";
    let mut editor = Editor::new(&[("main.td", main), ("base.td", BASE), (PART, OPS), ("other.td", other)]);
    editor.open(PART);
    editor
}

const PART: &str = "parts/ops.td";

fn places(editor: &mut Editor, method: &str, name: &str, marked: &str) -> Vec<String> {
    let locations = editor.ask(method, name, marked);
    editor.places(&locations)
}

fn hover(editor: &mut Editor, name: &str, marked: &str) -> String {
    editor.ask("hover", name, marked)["contents"]["value"].as_str().expect(marked).to_owned()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} are not all in:\n{text}");
}

/// Types at the end of the open file, and asks there.
fn ask_after(editor: &mut Editor, method: &str, typed: &str) -> Value {
    editor.change(PART, &format!("{OPS}{typed}"));
    editor.ask(method, PART, &format!("{OPS}{typed}|"))
}

fn offers(editor: &mut Editor, typed: &str) -> Vec<String> {
    let list = ask_after(editor, "completion", typed);
    list["items"].as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
}

fn rename(editor: &mut Editor, name: &str, marked: &str, new_name: &str) -> Result<Value, String> {
    let mut params = editor.at(name, marked);
    params["newName"] = new_name.into();
    editor.request("textDocument/rename", params)
}

#[test]
fn diagnostics_follow_unsaved_edits_across_files() {
    let mut editor = editor();
    assert!(editor.diagnostics(PART).is_empty());
    editor.change(PART, &OPS.replace("Mul_16", "Mul_61"));
    assert_eq!(editor.diagnostics(PART), ["4:Mul_61: `Mul_61` is not defined\ndid you mean `Mul_16`?"]);
    editor.change(PART, OPS);
    assert!(editor.diagnostics(PART).is_empty());

    editor.open("base.td");
    editor.change("base.td", &BASE.replace("cost", "price"));
    assert_eq!(editor.diagnostics(PART), ["2:cost: `Op` has no template argument `cost`"]);
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri("base.td") } }));
    editor.await_diagnostics();
    assert!(editor.diagnostics(PART).is_empty());
}

#[test]
fn a_fault_in_a_class_shows_at_the_def_too() {
    let mut editor = editor();
    editor.open("base.td");
    editor.change("base.td", &BASE.replace("!mul(cost, reg.Width)", "!div(1, !sub(cost, 2))"));
    assert_has(&editor.diagnostics("base.td").concat(), &["10:", "division by zero"]);
    assert_has(&editor.diagnostics(PART).concat(), &["2:", "division by zero"]);
}

#[test]
fn a_statement_left_open_shows_in_its_own_file() {
    let mut editor = editor();
    editor.open("base.td");
    editor.change("base.td", &format!("{BASE}def R1 : Reg<8"));
    assert_eq!(editor.diagnostics("base.td"), ["15:8: expected `,` or `>`, found the end of the input"]);
    assert!(editor.diagnostics(PART).is_empty());
}

#[test]
fn a_change_on_disk_is_noticed() {
    let mut editor = editor();
    std::fs::write(editor.root.join("base.td"), BASE.replace("Pair", "Couple")).unwrap();
    editor
        .notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": editor.uri("base.td"), "type": 2 }] }));
    editor.await_diagnostics();
    assert_eq!(editor.diagnostics(PART), ["3:Pair: there is no multiclass `Pair`"]);
}

#[test]
fn a_file_that_its_root_skips_stands_alone() {
    let mut editor =
        Editor::new(&[("main.td", "#ifdef NO\ninclude \"a.td\"\n#endif\n"), ("a.td", "class C;\ndef A : C;")]);
    assert_eq!(editor.ask("completion", "a.td", ": |C")["items"][0]["label"], "C");
}

#[test]
fn includes_are_found_through_the_settings_and_the_compilation_database() {
    let files =
        [("a.td", "include \"lib.td\"\ndef A : Library;\n"), ("../far/lib.td", "#ifndef NO\nclass Library;\n#endif\n")];
    let mut editor = Editor::new(&files);
    editor.open("a.td");
    assert_has(&editor.diagnostics("a.td").concat(), &["1:\"lib.td\": cannot find `lib.td`"]);
    editor
        .notify("workspace/didChangeConfiguration", json!({ "settings": { "tdgen": { "includeDirs": ["../far"] } } }));
    editor.await_diagnostics();
    assert!(editor.diagnostics("a.td").is_empty());

    let mut editor = Editor::with_settings(&files, json!({ "includeDirs": ["../far"], "defines": ["NO"] }));
    editor.open("a.td");
    assert_eq!(editor.diagnostics("a.td"), ["2:Library: there is no class `Library`"]);

    let database = "--- !FileInfo:\n  filepath: \"ROOT/b.td\"\n  includes: \"\"\n\
                    --- !FileInfo:\n  filepath: \"ROOT/a.td\"\n  includes: \"ROOT;ROOT/../far\"\n";
    let mut editor = Editor::new(&[files[0], files[1], ("build/tablegen_compile_commands.yml", database)]);
    editor.open("a.td");
    assert!(editor.diagnostics("a.td").is_empty());
}

#[test]
fn definitions_and_references_follow_scopes_and_types() {
    let mut editor = editor();
    for (name, marked, expected) in [
        (PART, "Add : |Op", &["base.td:7:Op"][..]),
        (PART, "co|st =", &["base.td:7:cost"]),
        (PART, "= Double|>", &["parts/ops.td:1:Double"]),
        (PART, "let |Cost", &["base.td:10:Cost"]),
        (PART, "Add.|Cost", &["base.td:10:Cost"]),
        (PART, "|Mul_16", &["parts/ops.td:3:Pair<\"mul\">", "base.td:13:_#size"]),
        ("base.td", "name # |size", &["base.td:13:size"]),
        ("base.td", "|name # size", &["base.td:12:name"]),
        ("main.td", "\"parts/|ops", &["parts/ops.td:1:"]),
    ] {
        assert_eq!(places(&mut editor, "definition", name, marked), expected, "{marked}");
    }
    // `Alias` has a `Cost` of its own, and `other.td` is a second root.
    let expected = ["base.td:10:Cost", "other.td:2:Cost", "parts/ops.td:3:Cost", "parts/ops.td:4:Cost"];
    assert_eq!(places(&mut editor, "references", "base.td", "int |Cost"), expected);
    assert_eq!(places(&mut editor, "references", PART, "def |Add"), ["parts/ops.td:2:Add", "parts/ops.td:4:Add"]);
}

#[test]
fn a_broken_file_is_served_from_its_last_good_state() {
    let mut editor = editor();
    editor.change(PART, &format!("def Broken : Reg<\n\n{}", OPS.replace("def Alias {", "def Alias : {{")));
    assert_eq!(editor.diagnostics(PART).len(), 1);
    assert_eq!(places(&mut editor, "definition", PART, "= |Add.Cost"), ["parts/ops.td:4:Add"]);
    assert_eq!(places(&mut editor, "definition", PART, "Broken : |Reg"), ["base.td:2:Reg"]);
    assert_has(&hover(&mut editor, PART, "Add.|Cost"), &["= 64"]);
    assert_eq!(editor.ask("completion", PART, "cost = Dou|ble")["items"][0]["label"], "Double");
    assert_has(&rename(&mut editor, PART, "def |Add", "Sum").unwrap_err(), &["has an error"]);
}

#[test]
fn rename_changes_every_root_or_says_why_not() {
    let mut editor = editor();
    let changes = rename(&mut editor, PART, "let |Cost", "Price").unwrap()["changes"].take();
    let edited = |name: &str| editor.edited(name, &changes[editor.uri(name)]);
    assert_eq!(edited("base.td"), BASE.replace("Cost", "Price"));
    assert_eq!(edited(PART), OPS.replace("let Cost", "let Price").replace(".Cost", ".Price"));
    assert_has(&edited("other.td"), &["let Price = 0"]);

    for (name, marked, new_name, reason) in [
        (PART, "|Mul_16", "Times", "put together"),
        (PART, "def |Add", "Alias", "already defined"),
        (PART, "def |Add", "class", "cannot be a name"),
        (PART, "\"|add\"", "sum", "nothing to rename"),
        ("base.td", "foreach |size", "name", "hide"),
    ] {
        assert_has(&rename(&mut editor, name, marked, new_name).unwrap_err(), &[reason]);
    }
    editor.change(PART, &format!("{OPS}defvar found = !cast<Op>(\"Add\").Name;\ndump found;"));
    assert_has(&rename(&mut editor, PART, "def |Add", "Sum").unwrap_err(), &["finds no def named `Add`"]);
}

#[test]
fn symbols_list_a_file_and_search_every_root() {
    let mut editor = editor();
    let outline = editor.ask("documentSymbol", PART, "|def");
    let names = |symbols: &Value| symbols.as_array().unwrap().iter().map(|it| it["name"].clone()).collect::<Vec<_>>();
    assert_eq!(names(&outline), ["Double", "Add", "Mul", "Alias"]);
    assert_eq!(names(&outline[3]["children"]), ["Of", "Cost"]);
    assert_eq!(names(&editor.request("workspace/symbol", json!({ "query": "op" })).unwrap()), ["Op", "Nop"]);
    assert_eq!(names(&editor.request("workspace/symbol", json!({ "query": "mul" })).unwrap()), ["Mul_8", "Mul_16"]);
}

#[test]
fn completion_offers_what_may_stand_there() {
    let mut editor = editor();
    for (typed, expected) in [
        ("def X : ", &["Op", "Reg"][..]),
        ("defm X : ", &["Pair"]),
        ("def X : Op<\"x\"> { int Own; let ", &["Own", "Name", "Result", "Cost"]),
        ("let Wi", &["Width"]),
        ("defvar x = Add.Result.", &["Width"]),
        ("class New<list<Op> ops> { list<int> all = !foreach(op, ops, op.Na", &["Name"]),
        ("foreach r = [R0] in if !eq(r.", &["Width"]),
        ("def Wrong Op;\ndef \"open\nmulticlass M<Reg first> { def : Op<\"a\", Reg<8>.", &["Width"]),
        ("def X : Op<\"x\", cos", &["cost"]),
        ("defvar x = !listf", &["!listflatten"]),
        ("multicl", &["multiclass"]),
        ("def X : Op<\"a", &[]),
        ("// Op", &[]),
        ("def Ne", &[]),
    ] {
        assert_eq!(offers(&mut editor, typed), expected, "{typed}");
    }
    let values = offers(&mut editor, "multiclass M<int outer> { defvar inner = 1; def : Op<");
    assert_has(&values.join(" "), &["inner NAME outer name reg cost", "!add", "Double", "Mul_8"]);
}

#[test]
fn signature_help_marks_the_argument() {
    let mut editor = editor();
    for (typed, expected) in [
        ("def X : Op<", "string name"),
        ("def X : Op<\"a, b", "string name"),
        ("def X : Op<!if(1, \"a\", \"b\"), ", "Reg reg = R0"),
        ("def X : Op<\"a\", cost = 1", "int cost = 1"),
        ("defm X : Pair<!substr(\"abc\", ", "start"),
        ("defvar x = !add(1, 2, ", "b"),
    ] {
        let help = ask_after(&mut editor, "signatureHelp", typed);
        let signature = &help["signatures"][0];
        let range = &signature["parameters"][help["activeParameter"].as_u64().expect(typed) as usize]["label"];
        let [start, end] = [0, 1].map(|end| range[end].as_u64().unwrap() as usize);
        assert_eq!(&signature["label"].as_str().unwrap()[start..end], expected, "{typed}");
    }
    assert_eq!(ask_after(&mut editor, "signatureHelp", "def X : Op<\"a\"> "), Value::Null);
}

#[test]
fn hover_shows_comments_values_and_what_is_made() {
    let mut editor = editor();
    for (name, marked, parts) in [
        (PART, "Add : |Op", &["class Op<string name, Reg reg = R0, int cost = 1>", "Something to run."][..]),
        (PART, "= |Double>", &["int Double = 2"]),
        (PART, "!a|dd", &["!add(a, b, ...)", "= 2"]),
        (PART, "def |Add", &["int Cost = 64;"]),
        (PART, "|Mul_16", &["string Name = \"mul16\";"]),
        (PART, "|defm", &["Makes 2 records", "`Mul_8`", "`Mul_16`"]),
        ("base.td", "|foreach", &["size = [8, 16]", "`Mul_8`", "`Mul_16`"]),
        ("base.td", "reg.|Width", &["int Width = width", "In bits.", "= 32"]),
        ("base.td", "string |Name", &["= \"add\"  // in Add", "= \"mul8\"  // in Mul_8"]),
    ] {
        assert_has(&hover(&mut editor, name, marked), parts);
    }
    editor.change(PART, "defvar Made = [Op<\"a\", reg = Reg<8>>];");
    assert_has(&hover(&mut editor, PART, "|Made"), &["= [Op<\"a\", reg = Reg<8>>]"]);
}

#[test]
fn a_target_is_checked_and_its_instructions_say_what_they_need() {
    let target = r#"include "Target.td"
def Toy : Target;
foreach n = 1...3 in def chip#n : Processor<"chip" # n>;
def Newer : Predicate { let Processors = [chip2, chip3]; let Version = 71; }
def R0 : Register<"r0">;
def Word : RegisterClass<"Toy", [i32], 32, (add R0)>;
def ADD : Instruction {
  let AsmString = "add $d, $a, $b";
  let Pattern = [(set Word:$d, (add Word:$a, Word:$b))];
  let Predicates = [Newer];
}
"#;
    let mut editor = Editor::new(&[("toy.td", target)]);
    editor.open("toy.td");
    assert_eq!(editor.diagnostics("toy.td"), [""; 0]);
    assert_has(&hover(&mut editor, "toy.td", "def |ADD"), &["add $d, $a, $b", "Needs chip2, chip3, with version 7.1."]);

    let definition = editor.ask("definition", "toy.td", ": |Instruction");
    let prelude =
        std::fs::read_to_string(definition[0]["uri"].as_str().unwrap().strip_prefix("file://").unwrap()).unwrap();
    let line = prelude.lines().nth(definition[0]["range"]["start"]["line"].as_u64().unwrap() as usize).unwrap();
    assert!(line.starts_with("class Instruction"), "{line}");
    assert_has(&rename(&mut editor, "toy.td", ": |Instruction", "Inst").unwrap_err(), &["prelude"]);

    editor.change("toy.td", &target.replace("$a, $b\"", "$a, $c\""));
    assert_has(&editor.diagnostics("toy.td").concat(), &["$c"]);
}

#[test]
fn rewrite_rules_are_checked() {
    let rules = "include \"Operations.td\"\ndef AddSub : Rewrite<(sub (add $x, $y), $y), (same $x)>;\n";
    let operations = ptx_defs::ptx_root().with_file_name("../ir");
    let mut editor = Editor::with_settings(&[("rules.td", rules)], json!({ "includeDirs": [operations] }));
    editor.open("rules.td");
    assert_eq!(editor.diagnostics("rules.td"), [""; 0]);
    editor.change("rules.td", &rules.replace("same $x", "same $z"));
    assert_has(&editor.diagnostics("rules.td").concat(), &["2:", "$z"]);
}

#[test]
fn positions_count_utf16_units_whatever_ends_a_line() {
    let text =
        "\u{feff}class C<string s, int n> { string S = s # n; }\r\n/* é😀 */ defvar n = 1;\r\ndef A : C<\"😀😀\", n>;";
    let mut editor = Editor::new(&[("a.td", text)]);
    editor.open("a.td");
    assert_eq!(places(&mut editor, "references", "a.td", "😀\", |n"), ["a.td:2:n", "a.td:3:n"]);
    assert_eq!(places(&mut editor, "definition", "a.td", ": |C"), ["a.td:1:C"]);
    editor.change("a.td", &text.replace(", n>", ", nope>"));
    assert_eq!(editor.diagnostics("a.td"), ["3:nope: `nope` is not defined"]);
    let [start, end] = ["n|ope", "nope|"].map(|marked| editor.at("a.td", marked)["position"].take());
    let changes = [json!({ "range": { "start": start, "end": end }, "text": "" })];
    editor.notify(
        "textDocument/didChange",
        json!({ "textDocument": { "uri": editor.uri("a.td") }, "contentChanges": changes }),
    );
    editor.await_diagnostics();
    assert!(editor.diagnostics("a.td").is_empty());

    editor.change("a.td", &text.replace("A : C", "A:C"));
    let edits = editor.ask("formatting", "a.td", "|def");
    assert_eq!(editor.edited("a.td", &edits), format!("{text}\r\n"));
}

#[test]
fn nothing_but_exit_ends_the_server() {
    let mut editor = editor();
    for (body, code) in
        [("{", -32700), ("[]", -32600), (r#"{"id": 1.5, "method": 3}"#, -32600), (&"[".repeat(9_999), -32700)]
    {
        editor.send(body);
        assert_eq!(editor.receive()["error"]["code"], code);
    }
    editor.send_bytes(b"junk \xff\r\n\r\nContent-Length: many\r\n\r\n{}Content-Length: 99999999999999999\r\n\r\n{}");
    editor.notify("textDocument/didChange", json!({ "textDocument": 3 }));
    editor.notify("textDocument/didOpen", json!({ "textDocument": { "uri": "untitled:1", "text": "include \"\"" } }));
    let methods = "completion signatureHelp hover definition references prepareRename rename documentSymbol formatting";
    for method in methods.split(' ').map(|method| format!("textDocument/{method}")) {
        editor.request(&method, json!(null)).unwrap_err();
        for uri in [editor.uri(PART), editor.uri("missing.td"), editor.uri(""), "untitled:1".into(), String::new()] {
            for (line, character) in [(0, 0), (1, u64::MAX), (u64::MAX, 3)] {
                let position = json!({ "line": line, "character": character });
                _ = editor
                    .request(&method, json!({ "textDocument": { "uri": uri }, "position": position, "newName": "é" }));
            }
        }
    }
    // Every state that the file passes through as it is typed.
    let text = format!("/* é */ {OPS}def C {{ code c = [{{ 😀 }}]; bits<2> b = !cond(1 : {{1, 0}}); }}");
    for (end, _) in text.char_indices() {
        editor.change(PART, &text[..end]);
        for method in ["completion", "signatureHelp", "hover", "references", "documentSymbol"] {
            editor.ask(method, PART, &format!("{}|", &text[..end]));
        }
    }
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}
