//! Files as people save them, input that runs away, and input that is damaged.

use std::fs;

use tdgen::Loader;

use crate::{load, printed, samples};

pub fn on_a_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let clean = "#define A\n#ifdef A\ndef X { code c = [{a\nb}]; } // cafe\n#endif\n";
    let (before, after) = clean.split_once("cafe").unwrap();
    let variants = [
        clean.replace('\n', "\r\n").into_bytes(),
        format!("// A comment.\n{clean}").replace('\n', "\r").into_bytes(),
        format!("\u{feff}{clean}").into_bytes(),
        clean.trim_end().into(),
        [before.as_bytes(), b"caf\xe9", after.as_bytes()].concat(),
    ];
    for variant in variants {
        assert_eq!(printed(&Loader::new().load_reader("a.td", &variant[..]).unwrap()), printed(&load(clean).unwrap()));
    }
}

#[test]
fn files_of_other_kinds_are_refused_by_name() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let cases = [
        (utf16("\u{feff}def X;"), "UTF-16"),
        (utf16("def X;"), "UTF-16"),
        (b"\x7fELF\x02".to_vec(), "object file"),
        (b"// Generated\n.version 7.0".to_vec(), "like PTX"),
        (b"define void @f() { ret void }".to_vec(), "like LLVM IR"),
        (b"#include <cuda.h>".to_vec(), "like CUDA"),
    ];
    for (bytes, kind) in cases {
        let error = Loader::new().load_reader("a.td", &bytes[..]).unwrap_err().to_string();
        assert!(error.contains(kind), "{error}");
    }
}

#[test]
fn runaway_input_meets_a_limit() {
    let nested = |open: &str, close: &str, depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    let doubled = |start: &str, step: &str| format!("def op; defvar x = !foldl({start}, !range(99), a, i, {step});");
    let diamonds: String =
        (1..40).map(|i| format!("class L{i} : C{0}; class R{i} : C{0}; class C{i} : L{i}, R{i};", i - 1)).collect();
    let cases = [
        (format!("defvar x = {};", nested("[", "]", 2_000)), "text is nested"),
        (format!("defvar x = {};", nested("!not(", ")", 200_000)), "text is nested"),
        (format!("{} def X;", "if 1 then ".repeat(2_000)), "text is nested"),
        (format!("deftype t = {}int{};", "list<".repeat(2_000), ">".repeat(2_000)), "text is nested"),
        ("def op; defvar x = !foldl((op), !range(20000), a, i, (op a));".to_owned(), "value is nested"),
        (doubled("(op)", "(op a, a)"), "parts"),
        (doubled("\"ab\"", "a # a"), "string is longer"),
        ("defvar x = !range(0x7fffffffffffffff);".to_owned(), "list has more"),
        ("defvar x = !listsplat(1, 5000000);".to_owned(), "list has more"),
        ("foreach i = 0...9999999999 in def X#i;".to_owned(), "list has more"),
        ("def X { bits<4000000000> b; }".to_owned(), "`bits` has"),
        ("class C<int n> { int v = C<!add(n, 1)>.v; } def X : C<0>;".to_owned(), "instantiated more"),
        ("class A; class B : A; class A : B;".to_owned(), "inherit from itself"),
        (format!("class C0; {diamonds}"), "superclasses"),
        ("defvar l = !range(20000); defvar x = !listremove(l, l);".to_owned(), "steps"),
        ("include \"self.td\"".to_owned(), "includes are nested"),
    ];
    on_a_small_stack(move || {
        let loader = Loader::new().embedded_file("self.td", "include \"self.td\"");
        for (text, expected) in cases {
            let error = loader.load_str("a.td", &text).unwrap_err();
            assert!(error.message().contains(expected) && error.position().unwrap().line == 1, "{expected}: {error}");
        }
    });
}

#[test]
fn deep_input_within_the_limits_works_on_a_small_stack() {
    on_a_small_stack(|| {
        let text = format!(
            "def op; class Sum<int n> {{ int v = !if(n, !add(n, Sum<!sub(n, 1)>.v), 0); }}
             def X {{ dag d = !foldl((op), !range(9000), a, i, (op a)); int v = Sum<9000>.v; int n = {}1{}; }}",
            "!not(".repeat(990),
            ")".repeat(990),
        );
        let records = load(&text).unwrap();
        let x = records.def("X").unwrap();
        assert_eq!((x.get("v"), x.get("n")), (Ok(40_504_500_i64), Ok(1_i64)));
        assert_eq!(x.value("d").unwrap().to_string().len(), 4 + 5 * 9000);
    });
}

/// Xorshift, so that every run tries the same inputs.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 % bound as u64) as usize
    }
}

/// Cuts the text short, changes a byte, or puts one of its words or signs in place of another.
fn damage(text: &str, random: &mut Random) -> Vec<u8> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'!';
    let mut tokens: Vec<_> = text.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b)).collect();
    let (at, byte) = (random.below(tokens.len()), [random.below(256) as u8]);
    let alike: Vec<_> = tokens
        .iter()
        .copied()
        .filter(|other| (other[0] == b'!', is_word(&other[0])) == (tokens[at][0] == b'!', is_word(&tokens[at][0])))
        .collect();
    match random.below(10) {
        0 => tokens.truncate(at),
        1 => tokens[at] = &byte,
        2 => tokens[at] = [&b"?"[..], b"-1", b"[]", b"\"\"", b"0b1", b""][random.below(6)],
        _ => tokens[at] = alike[random.below(alike.len())],
    }
    tokens.concat()
}

/// `MUTATIONS` sets how many are tried on each sample.
#[test]
fn damaged_input_is_accepted_or_gets_a_located_error() {
    let rounds = std::env::var("MUTATIONS").map_or(200, |rounds| rounds.parse().unwrap());
    let ((loader, files), mut random, mut refused) = (samples(), Random(0x5eed), 0);
    for text in files.iter().map(|file| fs::read_to_string(file).unwrap()) {
        for _ in 0..rounds {
            match loader.load_reader("a.td", &damage(&text, &mut random)[..]) {
                Ok(records) => assert!(printed(&records).contains("- Defs -")),
                Err(error) => {
                    let error = error.to_string();
                    let error = &error[error.find("error: ").unwrap()..];
                    assert!(error.contains("--> ") || error.contains("cannot read `a.td`"), "{error}");
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > rounds);
}
