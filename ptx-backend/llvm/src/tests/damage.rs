//! Input that is cut short, mutated or nested without end gives an error or valid IR, and never a panic.

use fastrand::Rng;
use ptx_ir::Types;

use super::*;

const INPUTS: [&[u8]; 4] = [MODERN_TEXT, TYPED_TEXT, MODERN_BITCODE, TYPED_BITCODE];

/// Returns whether the input is accepted.
fn survives(input: &[u8]) -> bool {
    match read_and_verify(input) {
        Ok(module) => _ = print::module(&module),
        Err(fault) => {
            assert!((BASE.0..=BASE.0 + input.len() as u32).contains(&fault.pos().0), "{fault:?}");
            return false;
        }
    }
    true
}

/// Flips a bit of bitcode; in text, puts one word or mark in the place of another, which gets past the lexer.
fn mutate(input: &[u8], random: &mut Rng) -> Vec<u8> {
    if input.starts_with(b"BC") {
        let mut bytes = input.to_vec();
        bytes[random.usize(..input.len())] ^= 1 << random.usize(..8);
        return bytes;
    }
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"%@!_.".contains(byte);
    let mut pieces: Vec<&[u8]> = input.chunk_by(|a, b| in_word(a) && in_word(b)).collect();
    let (to, from) = (random.usize(..pieces.len()), random.usize(..pieces.len()));
    // Mostly one that starts alike: a type for a type, a value for a value.
    let alike = pieces[from..].iter().find(|piece| piece[0] == pieces[to][0] && **piece != pieces[to]);
    pieces[to] = alike.filter(|_| random.usize(..4) > 0).unwrap_or(&pieces[from]);
    pieces.concat()
}

#[test]
fn truncation() {
    for input in INPUTS {
        let accepted = (0..input.len()).step_by(7).filter(|&len| survives(&input[..len])).count();
        assert!(accepted < input.len() / 7 / 2);
    }
}

#[test]
fn mutation() {
    let rounds = std::env::var("MUTATIONS").map_or(1500, |count| count.parse().unwrap());
    let mut random = Rng::with_seed(1);
    for input in INPUTS {
        let mut mutant = || (0..=random.usize(..2)).fold(input.to_vec(), |bytes, _| mutate(&bytes, &mut random));
        let accepted = (0..rounds).filter(|_| survives(&mutant())).count();
        assert!(0 < accepted && accepted < rounds);
    }
}

fn on_a_small_stack(input: impl AsRef<[u8]> + Send + 'static) -> std::result::Result<(), String> {
    let read = move || read_and_verify(input.as_ref()).map(drop).map_err(|fault| fault.message().into());
    std::thread::Builder::new().stack_size(256 << 10).spawn(read).unwrap().join().unwrap()
}

/// Each way to nest, `depth` deep.
fn nests(depth: usize) -> Vec<String> {
    let nest = |open: &str, core: &str, close: &str| [open.repeat(depth), core.into(), close.repeat(depth)].concat();
    let chain = (0..depth).map(|level| format!("%t{level} = type {{ %t{} }}\n", level + 1)).collect::<String>();
    let chain = format!("{chain}%t{depth} = type i8\n");
    let value = (0..depth).map(|level| format!("%t{level} {{ ")).collect::<String>() + "i8 1" + &"}".repeat(depth);
    vec![
        format!("@g = external global {}", nest("[1 x ", "i8", "]")),
        format!("@g = external global {}", nest("<{", "i8", "}>")),
        format!("%t = type {}", nest("{", "i8", "}")),
        format!("{chain}@g = global {value}"),
        format!("{chain}define %t0 @f() {{ ret {value} }}"),
    ]
}

fn expressions(depth: usize) -> Vec<String> {
    let (open, close) = ("getelementptr (i8, ptr ".repeat(depth), ", i64 1)".repeat(depth));
    vec![
        format!("@g = global ptr {open}@g{close}"),
        format!("@g = global i64 {}1{}", "add (i64 1, i64 ".repeat(depth), ")".repeat(depth)),
        format!("declare void @f({}i8{})", "void (".repeat(depth), ")*".repeat(depth)),
    ]
}

#[test]
fn nesting_within_the_limits_needs_little_stack() {
    for text in nests(Types::MAX_DEPTH as usize).into_iter().chain(expressions(32)) {
        assert_eq!(on_a_small_stack(text), Ok(()));
    }
}

#[test]
fn deeper_nesting_is_refused() {
    let too_deep = Err("this type or constant is nested too deeply".into());
    for text in nests(5000).into_iter().chain(expressions(5000)) {
        assert_eq!(on_a_small_stack(text), too_deep);
    }
    assert_eq!(on_a_small_stack(include_bytes!("data/deep.bc")), too_deep);
}
