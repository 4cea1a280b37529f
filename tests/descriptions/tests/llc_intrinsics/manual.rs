//! Reads `manual.txt`, which says what a call must become where llc cannot.

use std::collections::BTreeMap;
use std::fmt::Write;

use ptx_description_tests::canonical;

use crate::table::Call;

pub struct Entry {
    pub gpu: &'static str,
    pub call: Call,
    /// In the words of `freedom`.
    pub freedom: &'static str,
    pub steps: String,
}

pub fn entries() -> Vec<Entry> {
    let text = include_str!("manual.txt").to_owned() + &sparsity();
    let mut entries = Vec::new();
    let (mut gpu, mut lines) = ("", text.leak().lines().filter(|it| !it.is_empty() && !it.starts_with('#')).peekable());
    while let Some(line) = lines.next() {
        if let Some(name) = line.strip_prefix("gpu ") {
            gpu = name;
            continue;
        }
        let steps: String = std::iter::from_fn(|| lines.next_if(|it| it.starts_with(' ')).map(str::trim)).collect();
        entries.extend(alternatives(&format!("{line}\n{steps}")).iter().map(|text| entry(gpu, text)));
    }
    entries
}

/// The lengths of these vectors follow from every modifier, by the manual's formulas.
fn sparsity() -> String {
    let mut text = "gpu sm_107a\n".to_owned();
    for (element, index) in [(8, 2), (8, 4), (16, 2), (16, 4)] {
        for times in (0..7).map(|power| 1usize << power) {
            let (name, opcode) =
                (format!("b{element}.b{index}.x{times}"), format!("b{element}.b{index}.sp::2:4.x{times}"));
            let (indices, dense) = ((times * index).div_ceil(element), 2 * times);
            _ = writeln!(text, "pure spcompress.{name}(i32*{}) i32*{}", dense + 1, indices + times);
            let results = format!("{{r0..r{}}}, {{r{indices}..r{}}}", indices - 1, indices + times - 1);
            _ = writeln!(text, " spcompress.{opcode} {results}, {{a0..a{}}}, a{dense}", dense - 1);

            let [indices, kept, dense] = [2 * index, 2 * element, 4 * element].map(|bits| (bits * times).div_ceil(32));
            _ = writeln!(text, "pure spdecompress.{name}(i32*{}) i32*{dense}", indices + kept);
            let arguments = format!("{{a0..a{}}}, {{a{indices}..a{}}}", indices - 1, indices + kept - 1);
            _ = writeln!(text, " spdecompress.{opcode} {{r0..r{}}}, {arguments}", dense - 1);
        }
    }
    text
}

/// The text with each choice of its `<X:a|b>` groups.
fn alternatives(text: &str) -> Vec<String> {
    let Some((_, first)) = text.split_once('<') else { return vec![text.to_owned()] };
    let (letter, choices) = (&first[..1], &first[2..first.find('>').unwrap()]);
    let chosen = |(nth, default): (usize, &str)| {
        let opening = format!("<{letter}");
        let mut pieces = text.split(&opening);
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |text, piece| {
            let (group, rest) = piece.split_once('>').unwrap();
            text + group.strip_prefix(':').map_or(default, |own| own.split('|').nth(nth).unwrap()) + rest
        })
    };
    choices.split('|').enumerate().map(chosen).flat_map(|text| alternatives(&text)).collect()
}

fn entry(gpu: &'static str, text: &str) -> Entry {
    let (call, steps) = text.split_once('\n').unwrap();
    let (freedom, call) = match call.split_once(' ') {
        Some(("pure", call)) => ("is pure", call),
        Some(("pinned", call)) => ("stays in place but touches no memory", call),
        Some(("reads", call)) => ("only reads", call),
        _ => ("has effects", call),
    };
    let (name, (arguments, results)) = call.split_once('(').map(|it| (it.0, it.1.split_once(')').unwrap())).unwrap();
    let argument = |ty: String| match ty.split_once('=') {
        Some((ty, constant)) => (ty.to_owned(), Some(constant.parse().unwrap())),
        None => (ty, None),
    };
    let intrinsic = if name.starts_with("llvm.") { name.to_owned() } else { format!("llvm.nvvm.{name}") };
    let (results, arguments) = (types(results), types(arguments).into_iter().map(argument).collect());
    let in_place: BTreeMap<String, usize> = (0..results.len()).map(|nth| (format!("r{nth} "), nth)).collect();
    let in_place: Vec<String> = in_place.iter().map(|(result, nth)| format!("{result}= a{nth}")).collect();
    let step = |step: &str| match step.split_once(' ').unwrap_or((step, "")) {
        ("in", "place") => in_place.join("; "),
        (opcode, operands) => format!("{} {}", canonical(opcode), with_ranges_spelled(operands)),
    };
    let steps = steps.split("; ").map(step).collect::<Vec<String>>().join("; ");
    Entry { gpu, call: Call { intrinsic, suffix: String::new(), results, arguments }, freedom, steps }
}

fn types(list: &str) -> Vec<String> {
    let repeated = |item: &str| {
        let (ty, count) = item.split_once('*').unwrap_or((item, "1"));
        vec![ty.to_owned(); count.parse().unwrap()]
    };
    list.split(',').map(str::trim).filter(|item| !item.is_empty()).flat_map(repeated).collect()
}

fn with_ranges_spelled(operands: &str) -> String {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '.';
    let spell = |piece: &str| {
        let word = piece.trim_end_matches(|c| !is_in_word(c));
        let Some((first, last)) = word.split_once("..") else { return piece.to_owned() };
        let numbers = first[1..].parse::<usize>().unwrap()..=last[1..].parse().unwrap();
        numbers.map(|number| format!("{}{number}", &first[..1])).collect::<Vec<String>>().join(", ")
            + &piece[word.len()..]
    };
    operands.split_inclusive(|c| !is_in_word(c)).map(spell).collect()
}
