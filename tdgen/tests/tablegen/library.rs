//! The library's queries, typed access, errors and outputs.

use tdgen::{Bits, Dag, Diagnostic, Loader, Record, Records, Value};

use crate::load;

const DESCRIPTION: &str = r#"def op;
class Inst<int n> {
  int Number = n; bit Flag = 1; string Name = NAME; int Missing = ?; list<int> Sizes = [1, n];
  bits<2> reg; bits<3> Code = { 1, reg }; bits<4> Known = 9; dag Operands = (op:$o op:$a, 5, $b);
}
multiclass Inner<int n> { def _x : Inst<n>; }
multiclass Outer { foreach i = [2] in defm _in : Inner<i>; }
def Z : Inst<-1>;
defm A : Outer;
def : Inst<3>;
"#;

#[test]
fn a_span_of_other_records_is_harmless() {
    let (long, short) = (load("\n\n\n\ndef Far;").unwrap(), load("// é").unwrap());
    let diagnostic = tdgen::Diagnostic::new("lost").primary(long.def("Far").unwrap().span(), "");
    assert_eq!(short.error(diagnostic).message(), "lost");
}

#[test]
fn records_are_found_by_name_and_class_in_order_of_definition() {
    fn is_shareable(_: &(impl Send + Sync)) {}
    let records = load(DESCRIPTION).unwrap();
    is_shareable(&records);
    let found: Vec<_> = records.derived_from("Inst").map(|def| (def.name(), def.is_anonymous())).collect();
    assert_eq!(found, [("Z", false), ("A_in_x", false), ("anonymous_0", true)]);
    assert_eq!((records.defs().len(), records.derived_from("Nothing").count()), (4, 0));
    assert!(records.def("Z").unwrap().is_a("Inst") && !records.def("op").unwrap().is_a("Inst"));
    assert_eq!((records.def("Inst"), records.class("Z")), (None, None));
    assert_eq!(records.class("Inst").unwrap().value("Number").unwrap().to_string(), "Inst:n");
}

#[test]
fn fields_are_read_as_rust_types() -> Result<(), tdgen::Error> {
    let records = load(DESCRIPTION)?;
    let (z, op) = (records.def("Z").unwrap(), records.def("op").unwrap());
    assert_eq!((z.get("Number")?, z.get("Flag")?, z.get("Name")?, z.get("Known")?), (-1_i64, true, "Z", 9_u8));
    assert_eq!((z.get("Missing")?, z.get("reg")?, z.get("Known")?), (None::<i64>, None::<u8>, Some(9_u8)));
    assert_eq!(z.get::<Vec<i64>>("Sizes")?, [1, -1]);
    assert!(z.get::<u32>("Number").is_err() && z.get::<Record>("Name").is_err() && z.get::<u8>("Code").is_err());

    let dag: Dag = z.get("Operands")?;
    assert_eq!((dag.operator(), dag.name(), dag.len()), (Value::Record(op), Some("o"), 3));
    let args: Vec<_> = dag.args().collect();
    assert_eq!(args, [(Value::Record(op), Some("a")), (Value::Int(5), None), (Value::Unset, Some("b"))]);

    let Some(Value::Unresolved(bit)) = z.get::<Bits>("Code")?.get(1) else { panic!("bit 1 refers to `reg`") };
    assert_eq!((bit.variable(), bit.bit_index()), (Some("reg"), Some(1)));
    Ok(())
}

#[test]
fn errors_point_at_the_record_and_its_defms() {
    let records = load(DESCRIPTION).unwrap();
    let def = records.def("A_in_x").unwrap();
    let places: Vec<_> = def.spans().map(|span| records.position(span).to_string()).collect();
    assert_eq!(places, ["test.td:6:31", "test.td:7:50", "test.td:9:10"]);
    assert_eq!(records.position(def.field_span("Number").unwrap()).to_string(), "test.td:3:16");

    let error = def.get::<&str>("Number").unwrap_err().to_string();
    assert!(error.starts_with("error: expected a string in the field `Number` of `A_in_x`, found `2`"), "{error}");
    assert!(places.iter().all(|place| error.contains(place)), "{error}");
    assert!(def.get::<i64>("Nubmer").unwrap_err().to_string().contains("did you mean `Number`?"));

    let own = Diagnostic::new("mine").primary(def.span(), "here").note("why").help("how");
    let own = records.error(own).to_string();
    assert!(["error: mine", "^^ here", "note: why", "help: how"].iter().all(|part| own.contains(part)), "{own}");
}

#[test]
fn a_file_on_disk_hides_an_embedded_one() {
    let folder = tempfile::tempdir().unwrap();
    let loader = Loader::new().include_dir(folder.path()).define("ON").embedded_file("base.td", "def Embedded;");
    let load = || loader.load_str("root.td", "#ifdef ON\ninclude \"base.td\"\n#endif\n").unwrap();
    let summary = |records: Records| (records.defs().next().unwrap().to_string(), records.files().count());
    assert_eq!(summary(load()), ("Embedded".to_owned(), 0));
    std::fs::write(folder.path().join("base.td"), "def OnDisk;").unwrap();
    assert_eq!(summary(load()), ("OnDisk".to_owned(), 1));
}

#[test]
fn warnings_and_dumps_are_messages() {
    let text = "class C<int unused>;\ndump \"hello\";";
    let titles = |loader: Loader| -> Vec<String> {
        loader.load_str("a.td", text).unwrap().messages().map(|text| text.lines().next().unwrap().to_owned()).collect()
    };
    assert_eq!(titles(Loader::new()), ["warning: unused template argument `unused`", "note: hello"]);
    assert_eq!(titles(Loader::new().warn_on_unused_template_args(false)), ["note: hello"]);
}

#[cfg(feature = "json")]
#[test]
fn json_keeps_strings_as_text() {
    let mut out = Vec::new();
    let text = "class C; def \"a\\\"b\" : C { string s = \"\\\\\\n\u{1}é\"; field bits<2> b = { 1, ? }; }";
    load(text).unwrap().write_json(&mut out).unwrap();
    let def = serde_json::json!({
        "!name": "a\"b", "!anonymous": false, "!fields": ["b"], "!locs": ["test.td:1"], "!superclasses": ["C"],
        "s": "\\\n\u{1}é", "b": [null, 1],
    });
    let expected = serde_json::json!({ "!tablegen_json_version": 1, "!instanceof": { "C": ["a\"b"] }, "a\"b": def });
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&out).unwrap(), expected);
}

#[cfg(feature = "template")]
#[test]
fn templates_see_fields_and_look_records_up() {
    let records = load(DESCRIPTION).unwrap();
    let render = |template| records.render_template("t.html", template);
    let fields =
        r#"{% set z = def(name="Z") %}{{ z.Known }} {{ z.Code[0] }} {{ z.Missing is none }} {{ z.CLASSES[0] }}"#;
    assert_eq!(render(fields).unwrap(), "9 reg{0} true Inst");
    let dag = "{% set d = defs[1].Operands %}{{ d.operator }} {{ d.args[0].name }} {{ d.args[1].value }} {{ '<' }}";
    assert_eq!(render(dag).unwrap(), "op a 5 <");
    let error = render("\n{{ derived_from(class='Nope') }}").unwrap_err().to_string();
    assert!(error.starts_with("error: there is no class `Nope`") && error.contains("t.html:2:"), "{error}");
}

#[test]
fn reading_past_errors_reports_each_once_and_no_echo() {
    let text = r#"class Good<int n> { int N = n; }
        class Bad { int N = "wrong"; }
        def Heir : Bad;
        def User { Bad B = Heir; }
        multiclass Pair { def _a : Good<1>; def _b : Good<"wrong">; }
        defm P : Pair;
        def Cast { Good G = !cast<Good>("P_a"); }
        foreach i = [0, 1, 2] in {
          defvar lost = !wrong(i);
          def Lost#i : Good<lost>;
        }
        let N = 7 in foreach i = [0, 1, 2] in {
          def First#i : Good<i> { assert !eq(i, 1), "wrong"; }
          def Second#i : Good<[1, 2][wrong]>;
        }
        def Open : Good<1> { string S = "}"; int Wrong = ; let N = 2; }
        def Unended : Good<1>
        def Last : Good<3> { Good G = Open; }
        def Last2 : Good<3>;
        def Last2 : Good<4>;"#;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("wrong.td"), text).unwrap();
    let (records, errors) = Loader::new().load_file_past_errors(folder.path().join("wrong.td")).unwrap();
    let lines: Vec<usize> = errors.iter().map(|error| error.position().unwrap().line).collect();
    assert_eq!(lines, [2, 5, 9, 14, 13, 16, 18, 20], "{errors:#?}");
    let defs: Vec<(&str, i64)> = records.defs().map(|def| (def.name(), def.get("N").unwrap())).collect();
    assert_eq!(defs, [("First1", 7), ("Last2", 3)]);
}
