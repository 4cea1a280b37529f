//! LLVM's own table of NVVM intrinsics, and calls that are made from it alone.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use tdgen::codegen::view::{Argument, Rule};
use tdgen::{Loader, Record, Records};

/// With more combinations of immediates than this, each is varied on its own.
const MOST_COMBINATIONS: usize = 64;

pub fn load(include: &Path) -> Records {
    let text = std::fs::read_to_string(include.join("llvm/IR/Intrinsics.td")).expect("LLVM's headers are installed");
    // The other targets' tables take most of the time to read.
    let is_wanted = |line: &&str| !line.starts_with("include \"llvm/IR/Intrinsics") || line.contains("NVVM");
    let text = text.lines().filter(is_wanted).collect::<Vec<_>>().join("\n");
    Loader::new().include_dir(include).load_str("Intrinsics.td", &text).unwrap()
}

pub fn name(intrinsic: Record) -> String {
    match intrinsic.get("LLVMName").unwrap() {
        "" => intrinsic.name().replacen("int_", "llvm.", 1).replace('_', "."),
        name => name.to_owned(),
    }
}

pub fn properties(intrinsic: Record<'_>) -> Vec<Record<'_>> {
    intrinsic.get("IntrProperties").unwrap()
}

/// Types are written as in the suffix of an overloaded name: `i32`, `v2f16`, `p3`.
#[derive(Clone)]
pub struct Call {
    pub intrinsic: String,
    pub suffix: String,
    pub results: Vec<String>,
    pub arguments: Vec<(String, Option<i64>)>,
}

/// A call for each overload and each value of the immediates. `hint` gives values for an argument that has no range.
pub fn calls(intrinsic: Record, hint: impl Fn(usize, usize) -> Option<Vec<i64>>) -> Vec<Call> {
    let [results, parameters] = ["RetTypes", "ParamTypes"].map(|it| intrinsic.get::<Vec<Record>>(it).unwrap());
    let values = |(index, ty): (usize, &Record)| -> Vec<Option<i64>> {
        let property = |class: &str| {
            properties(intrinsic).into_iter().find(|it| it.is_a(class) && it.get("ArgNo").ok() == Some(index + 1))
        };
        let values = match (property("ImmArg"), property("Range"), hint(index, parameters.len())) {
            (Some(_), Some(range), _) => (range.get("Lower").unwrap()..range.get("Upper").unwrap()).collect(),
            (Some(_), ..) if value_type(*ty) == "i1" => vec![0, 1],
            (.., Some(values)) => values,
            (Some(_), ..) => vec![0, 1],
            _ => return vec![None],
        };
        values.into_iter().map(Some).collect()
    };
    let constants = combinations(&parameters.iter().enumerate().map(values).collect::<Vec<_>>());
    let overloaded = results.iter().chain(&parameters).filter(|ty| ty.is_a("LLVMAnyType"));
    let mut calls = Vec::new();
    for overload in combinations(&overloaded.map(|&ty| overloads(ty)).collect::<Vec<_>>()) {
        let mut unused = overload.iter();
        let mut types = results.iter().chain(&parameters).map(|&ty| match value_type(ty) {
            _ if ty.is_a("LLVMAnyType") => unused.next().unwrap().to_string(),
            _ if ty.is_a("LLVMMatchType") => overload[ty.get::<usize>("Number").unwrap()].to_owned(),
            "iPTR" => format!("p{}", ty.get::<Vec<i64>>("Sig").unwrap().get(1).unwrap_or(&0)),
            name => name.to_owned(),
        });
        let results: Vec<String> = types.by_ref().take(results.len()).collect();
        let types: Vec<String> = types.collect();
        calls.extend(constants.iter().map(|constants| Call {
            intrinsic: name(intrinsic),
            suffix: overload.iter().map(|ty| format!(".{ty}")).collect(),
            results: results.clone(),
            arguments: types.iter().cloned().zip(constants.iter().copied()).collect(),
        }));
    }
    calls
}

/// Calls that fit one of our own rules, with the ends of each constant's range.
pub fn calls_of_rule(name: &str, rule: &Rule) -> Vec<Call> {
    let choices = |argument: &Argument| -> Vec<(String, Option<i64>)> {
        let ty = argument.types[0].name().to_owned();
        match (&argument.constant, argument.conditions.first()) {
            (Some(range), _) => {
                let ends = BTreeSet::from([*range.start().max(&0), *range.end().min(&16).max(range.start())]);
                ends.into_iter().map(|end| (ty.clone(), Some(end))).collect()
            }
            (_, Some(pattern)) if ty == "i64" => {
                let space = pattern.get::<Record>("Space").map_or(0, |space| space.get::<i64>("Number").unwrap());
                vec![(format!("p{space}"), None)]
            }
            _ => vec![(ty, None)],
        }
    };
    let results: Vec<String> = rule.results.iter().map(|types| types[0].name().to_owned()).collect();
    let call =
        |arguments| Call { intrinsic: name.to_owned(), suffix: String::new(), results: results.clone(), arguments };
    combinations(&rule.arguments.iter().map(choices).collect::<Vec<_>>()).into_iter().map(call).collect()
}

fn value_type(ty: Record<'_>) -> &str {
    ty.get::<Record>("VT").unwrap().name()
}

fn overloads(ty: Record) -> Vec<&'static str> {
    match value_type(ty) {
        "pAny" => vec!["p0", "p1", "p3"],
        "fAny" => vec!["f16", "bf16", "f32", "f64", "v2f16", "v2bf16"],
        _ => vec!["i16", "i32", "i64"],
    }
}

fn combinations<T: Clone>(lists: &[Vec<T>]) -> Vec<Vec<T>> {
    let is_whole = lists.iter().map(Vec::len).product::<usize>() <= MOST_COMBINATIONS;
    let mut rows = vec![lists.iter().map(|list| list[0].clone()).collect::<Vec<T>>()];
    for (index, list) in lists.iter().enumerate() {
        for row in 0..if is_whole { rows.len() } else { 1 } {
            for item in &list[1..] {
                let mut varied = rows[row].clone();
                varied[index] = item.clone();
                rows.push(varied);
            }
        }
    }
    rows
}

fn ir_type(ty: &str) -> String {
    match (ty, ty.split_at(1)) {
        ("f16", _) => "half".into(),
        ("bf16", _) => "bfloat".into(),
        ("f32", _) => "float".into(),
        ("f64", _) => "double".into(),
        (_, ("p", space)) => format!("ptr addrspace({space})"),
        (_, ("v", rest)) => {
            let (lanes, lane) = rest.split_at(rest.find(char::is_alphabetic).unwrap());
            format!("<{lanes} x {}>", ir_type(lane))
        }
        _ => ty.into(),
    }
}

impl Call {
    /// The bytes between two arguments, or two results, in memory.
    pub const STRIDE: usize = 1000;

    /// A function that loads the arguments from its pointer, and stores the results there.
    pub fn function(&self, number: usize) -> String {
        let mut body = String::new();
        let mut arguments = Vec::new();
        let place = |index: usize| format!("getelementptr i8, ptr addrspace(1) %io, i64 {}", index * Self::STRIDE);
        for (index, (ty, constant)) in self.arguments.iter().enumerate() {
            let ty = ir_type(ty);
            arguments.push(constant.map_or(format!("{ty} %a{index}"), |value| format!("{ty} {value}")));
            let from = format!("ptr addrspace(1) %p{index}, align 8");
            _ = writeln!(body, "%p{index} = {}", place(index));
            _ = match ty.as_str() {
                _ if constant.is_some() => Ok(()),
                "i1" => writeln!(body, "%w{index} = load volatile i32, {from}\n%a{index} = icmp ne i32 %w{index}, 0"),
                _ => writeln!(body, "%a{index} = load volatile {ty}, {from}"),
            };
        }
        let results: Vec<String> = self.results.iter().map(|ty| ir_type(ty)).collect();
        let (assign, result) = match &results[..] {
            [] => ("", "void".to_owned()),
            [only] => ("%r0 = ", only.clone()),
            _ => ("%r = ", format!("{{{}}}", results.join(", "))),
        };
        _ = writeln!(body, "{assign}call {result} @{}{}({})", self.intrinsic, self.suffix, arguments.join(", "));
        for (index, ty) in results.iter().enumerate() {
            if results.len() > 1 {
                _ = writeln!(body, "%r{index} = extractvalue {result} %r, {index}");
            }
            let to = format!("ptr addrspace(1) %q{index}, align 8");
            _ = writeln!(body, "%q{index} = {}", place(index));
            _ = match ty.as_str() {
                "i1" => writeln!(body, "%z{index} = zext i1 %r{index} to i32\nstore volatile i32 %z{index}, {to}"),
                _ => writeln!(body, "store volatile {ty} %r{index}, {to}"),
            };
        }
        format!("define void @call{number}(ptr addrspace(1) %io) {{\n{body}ret void\n}}\n")
    }
}

impl std::fmt::Display for Call {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let argument = |(ty, constant): &(String, Option<i64>)| constant.map_or(ty.clone(), |it| format!("{ty} {it}"));
        let arguments: Vec<String> = self.arguments.iter().map(argument).collect();
        write!(out, "@{}{}({})", self.intrinsic, self.suffix, arguments.join(", "))
    }
}
