//! Whatever the readers accept of a damaged input goes through every pass, and gives PTX or a located error.
//!
//! The seeds are the file tests and the readers' bitcode. `MUTATIONS` sets the number of mutants of each kind.

use std::fs;
use std::panic::catch_unwind;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use ptx_backend::{Options, compile};
use ptx_harness::CONFIGURATIONS;

/// Words that can stand for each other, so that many mutants are still well formed.
const FAMILIES: &[&str] = &[
    "i1 i3 i8 i16 i24 i32 i33 i64 i65 i128 i256",
    "half bfloat float double fp128",
    "0 1 2 3 4 5 7 8 16 31 32 63 64 101 255 256 65536 2147483648 4294967296 undef poison",
    "add sub mul udiv sdiv urem srem shl lshr ashr and or xor",
    "fadd fsub fmul fdiv frem",
    "eq ne ult ugt slt sge",
    "monotonic acquire release seq_cst",
    "internal private weak external linkonce_odr available_externally",
    "ptx_kernel ptx_device",
];

fn seeds(folder: &str, extension: &str) -> Vec<Vec<u8>> {
    let mut pending = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)];
    let mut files: Vec<PathBuf> = Vec::new();
    while let Some(path) = pending.pop() {
        match path.read_dir() {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => files.extend(path.extension().is_some_and(|it| it == extension).then_some(path)),
        }
    }
    files.sort();
    files.iter().map(|path| fs::read(path).unwrap()).collect()
}

/// Replaces a word by one of its family, here or everywhere, or a name by another of the input's.
fn reword(text: &[u8], random: &mut Rng) -> Vec<u8> {
    let text = String::from_utf8_lossy(text);
    let code = text.lines().filter(|line| !line.starts_with(';')).collect::<Vec<&str>>().join("\n");
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || b"%@_.".contains(byte);
    let mut words: Vec<&[u8]> = code.as_bytes().chunk_by(|a, b| is_letter(a) && is_letter(b)).collect();
    for _ in 0..words.len() {
        let place = random.usize(..words.len());
        let old = words[place];
        let mut families = FAMILIES.iter().map(|family| family.split(' ').map(str::as_bytes).collect::<Vec<_>>());
        let names =
            || matches!(old[0], b'%' | b'@').then(|| words.iter().copied().filter(|it| it[0] == old[0]).collect());
        let Some(family) = families.find(|family| family.contains(&old)).or_else(names) else { continue };
        let new = family[random.usize(..family.len())];
        if old[0].is_ascii_alphabetic() {
            words.iter_mut().filter(|word| **word == old).for_each(|word| *word = new);
        }
        words[place] = new;
        break;
    }
    words.concat()
}

fn flip_a_bit(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let (place, bit) = (random.usize(..bytes.len()), 1 << random.u8(..8));
    bytes.iter().enumerate().map(|(index, byte)| if index == place { byte ^ bit } else { *byte }).collect()
}

fn compiles(input: &[u8], options: &Options) -> bool {
    compile(input, options).inspect_err(|error| assert!(error.location().is_some(), "{error}")).is_ok()
}

fn check(seeds: &[Vec<u8>], mutate: fn(&[u8], &mut Rng) -> Vec<u8>) {
    let rounds = std::env::var("MUTATIONS").map_or(1000, |count| count.parse().unwrap());
    let (mut compiled, mut failures) = (0, Vec::new());
    for round in 0..rounds {
        let mut random = Rng::with_seed(round);
        let seed = &seeds[random.usize(..seeds.len())];
        let mutant = (0..=random.usize(..3)).fold(seed.clone(), |bytes, _| mutate(&bytes, &mut random));
        let options = Options::new(["sm_52", "sm_80", "sm_100a"][random.usize(..3)]);
        match catch_unwind(|| CONFIGURATIONS.iter().filter(|it| compiles(&mutant, &it.apply(&options))).count()) {
            Ok(successes) => compiled += u64::from(successes > 0),
            Err(_) => {
                let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mutant-{round}-{}", mutant.len()));
                fs::write(&path, &mutant).unwrap();
                failures.push(format!("{} for {}", path.display(), options.gpu));
            }
        }
    }
    assert!(failures.is_empty(), "these panic:\n{}", failures.join("\n"));
    assert!(compiled > rounds / 20, "only {compiled} mutants reached the last pass");
}

#[test]
fn mutated_text() {
    check(&seeds("../filetests/cases", "ll"), reword);
}

#[test]
fn mutated_bitcode() {
    check(&seeds("../../ptx-backend/llvm/src/tests/data", "bc"), flip_a_bit);
}
