//! Reduces the PTX of a [`Call`] to what it does, in words that do not depend on who compiled it.
//!
//! A register is named for the argument that it holds (`a2`, or `a2+4` for a later part) or for the order in which it
//! is computed (`t0`). Copies vanish, and so does the code that fetches the arguments.

use std::collections::{BTreeSet, HashMap};

use ptx_description_tests::canonical;

use crate::table::Call;

#[derive(Default)]
pub struct Meaning {
    pub steps: Vec<String>,
    /// What `--explain` says of the steps.
    pub records: BTreeSet<String>,
    /// The lines of PTX that made them, with their notes.
    pub lines: Vec<String>,
    results: BTreeSet<String>,
    names: HashMap<String, String>,
    computed: usize,
}

impl Meaning {
    pub fn of(function: &str) -> Meaning {
        let mut meaning = Meaning::default();
        let mut statement = String::new();
        for line in function.lines().skip_while(|line| !line.starts_with('{')).take_while(|&line| line != "}") {
            let (code, note) = line.split_once("//").unwrap_or((line, ""));
            statement.extend([code, " "]);
            let before = meaning.steps.len();
            while let Some((first, rest)) = statement.split_once(';') {
                meaning.add(first.trim_start_matches(['{', '}', ' ', '\t']));
                statement = rest.to_owned();
            }
            meaning.records.extend((meaning.steps.len() > before).then(|| note.trim().to_owned()));
            meaning.lines.push(line.to_owned());
        }
        meaning.steps.extend(std::mem::take(&mut meaning.results));
        meaning
    }

    /// The steps with each computed result named where it is made, as `r0`.
    pub fn with_named_results(&self) -> String {
        let named: HashMap<&str, &str> = (self.steps.iter().filter_map(|step| step.split_once(" = ")))
            .filter_map(|(result, value)| value.starts_with('t').then_some((value, result)))
            .collect();
        let rename = |piece: &str| {
            let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
            named.get(word).unwrap_or(&word).to_string() + &piece[word.len()..]
        };
        let steps: Vec<&str> = self.steps.iter().filter(|step| !step.contains(" = t")).map(String::as_str).collect();
        steps.join("; ").split_inclusive(|c: char| !c.is_ascii_alphanumeric()).map(rename).collect()
    }

    fn add(&mut self, statement: &str) {
        let (opcode, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
        let is_word = |c: char| c.is_ascii_alphanumeric() || "%_$.-".contains(c);
        let words: Vec<&str> = rest.split(|c| !is_word(c)).filter(|word| !word.is_empty()).collect();
        let bytes = || opcode.rsplit(['b', 'u', 's', 'f']).next().unwrap().parse::<usize>().unwrap() / 8;
        let is_io = |word: &&str| self.names.get(*word).is_some_and(|name| name == "io");
        match (opcode, &words[..], words.iter().position(is_io)) {
            ("ret" | ".reg", ..) => {}
            (_, &[register, _], _) if opcode.starts_with("ld.param") => self.alias(register, "io".into()),
            (.., Some(base)) => {
                let is_load = opcode.starts_with("ld");
                let offset = words.get(base + 1).filter(|_| rest.contains('+')).map(|it| it.parse::<usize>().unwrap());
                let values = if is_load { &words[..base] } else { &words[1 + usize::from(offset.is_some())..] };
                for (index, value) in values.iter().enumerate() {
                    let at = offset.unwrap_or(0) + index * bytes();
                    let part = match at % Call::STRIDE {
                        0 => String::new(),
                        part => format!("+{part}"),
                    };
                    if is_load {
                        self.alias(value, format!("a{}{part}", at / Call::STRIDE));
                    } else {
                        let value = self.name(value);
                        self.results.insert(format!("r{}{part} = {value}", at / Call::STRIDE));
                    }
                }
            }
            ("setp.ne.b32" | "setp.ne.s32" | "setp.ne.u32", &[to, from, "0"], _)
            | ("selp.b32", &[to, "1", "0", from], _) => self.copy(to, from),
            (_, &[to, from], _) if opcode.starts_with("mov.") && !is_special(from) && !rest.contains('{') => {
                self.copy(to, from)
            }
            _ => {
                let mut step = canonical(opcode) + " ";
                for piece in rest.split_inclusive(|c| !is_word(c)) {
                    let word = piece.trim_end_matches(|c| !is_word(c));
                    step += &self.name(word);
                    step += &piece[word.len()..].trim().replace(',', ", ");
                }
                self.steps.push(step);
            }
        }
    }

    fn alias(&mut self, register: &str, name: String) {
        self.names.insert(register.to_owned(), name);
    }

    fn copy(&mut self, to: &str, from: &str) {
        let name = self.name(from);
        self.alias(to, name);
    }

    fn name(&mut self, word: &str) -> String {
        if let Some(digits) = word.strip_prefix("0x") {
            return u64::from_str_radix(digits.trim_end_matches('U'), 16).unwrap().to_string();
        }
        if !word.starts_with(|c: char| c == '%' || c.is_ascii_lowercase()) || is_special(word) {
            return word.to_owned();
        }
        let fresh = || {
            self.computed += 1;
            format!("t{}", self.computed - 1)
        };
        self.names.entry(word.to_owned()).or_insert_with(fresh).clone()
    }
}

fn is_special(word: &str) -> bool {
    const ORDINARY: [&str; 10] =
        ["%p", "%r", "%rs", "%rh", "%rd", "%rq", "%tmp", "%clc_handle", "%e2m1x2_in", "%e2m1x2_out"];
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    word == "WARP_SZ" || word.starts_with('%') && !ORDINARY.contains(&stem)
}
