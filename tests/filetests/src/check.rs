//! `CHECK` lines: the part of FileCheck's language that the cases need.
//!
//! A pattern is literal text in which any white space matches any other. `{{regex}}` is a regular expression,
//! `[[NAME:regex]]` also names what it matched, and `[[NAME]]` is that text again, on a later line.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Anywhere after the previous match.
    Later,
    SameLine,
    NextLine,
    /// Nowhere between the matches before and after it.
    Absent,
    /// Later, in any order with its neighbours of this kind.
    Unordered,
}

pub struct Check<'t> {
    pub prefix: &'t str,
    place: Place,
    pattern: &'t str,
    line: usize,
}

type Variables = HashMap<String, String>;

impl<'t> Check<'t> {
    pub fn parse(line: usize, directive: &'t str, pattern: &'t str) -> Result<Self> {
        let (prefix, suffix) = directive.split_once('-').unwrap_or((directive, ""));
        let place = match suffix {
            "" | "LABEL" => Place::Later,
            "SAME" => Place::SameLine,
            "NEXT" => Place::NextLine,
            "NOT" => Place::Absent,
            "DAG" => Place::Unordered,
            _ => bail!("`{directive}` is no directive"),
        };
        ensure!(!pattern.is_empty(), "the pattern is empty");
        Ok(Self { prefix, place, pattern, line })
    }

    fn regex(&self, variables: &Variables) -> Result<Regex> {
        let (mut regex, mut rest) = (String::from("(?m)"), self.pattern);
        while let Some(first) = rest.chars().next() {
            if let Some((inner, after)) = enclosed(rest, "{{", "}}") {
                regex += &format!("(?:{inner})");
                rest = after;
            } else if let Some((inner, after)) = enclosed(rest, "[[", "]]") {
                regex += &match inner.split_once(':') {
                    Some((name, inner)) => format!("(?P<{name}>{inner})"),
                    None => whole_word(variables.get(inner).with_context(|| format!("`{inner}` is not defined"))?),
                };
                rest = after;
            } else if first.is_whitespace() {
                regex += "[ \t]+";
                rest = rest.trim_start();
            } else {
                regex += &regex_lite::escape(&first.to_string());
                rest = &rest[first.len_utf8()..];
            }
        }
        Ok(Regex::new(&regex)?)
    }

    /// The first match within a part of the text. It defines the pattern's variables.
    fn find(&self, text: &str, within: Range<usize>, variables: &mut Variables) -> Result<Option<Range<usize>>> {
        let regex = self.regex(variables).with_context(|| format!("line {}", self.line))?;
        let Some(found) = regex.captures_at(&text[..within.end], within.start) else { return Ok(None) };
        variables.extend(regex.capture_names().flatten().map(|name| (name.to_owned(), found[name].to_owned())));
        Ok(found.get(0).map(|whole| whole.range()))
    }
}

/// What stands between the brackets that `text` starts with, and what follows them. In `[[[A]]]`, the outer
/// brackets are literal.
fn enclosed<'t>(text: &'t str, open: &str, close: &str) -> Option<(&'t str, &'t str)> {
    let body = text.strip_prefix(open).filter(|body| !body.starts_with(&open[..1]))?;
    let is_balanced = |inner: &str| inner.matches(&open[..1]).count() <= inner.matches(&close[..1]).count();
    let end = (0..body.len())
        .find(|&end| body.get(end..).is_some_and(|it| it.starts_with(close)) && is_balanced(&body[..end]))?;
    Some((&body[..end], &body[end + close.len()..]))
}

/// So that `%r1` does not match the start of `%r10`.
fn whole_word(text: &str) -> String {
    regex_lite::escape(text) + if text.ends_with(|c: char| c.is_ascii_alphanumeric()) { r"\b" } else { "" }
}

pub fn run<'c>(checks: impl Iterator<Item = &'c Check<'c>>, text: &str) -> Result<()> {
    let line_end = |from: usize| text[from..].find('\n').map_or(text.len(), |length| from + length);
    let (mut variables, mut forbidden) = (Variables::new(), Vec::new());
    // Where the last ordered match ends, and where the furthest of all does.
    let (mut ordered, mut furthest) = (0, 0);
    for check in checks {
        let next_line = (line_end(furthest) + 1).min(text.len());
        let within = match check.place {
            Place::Absent => {
                forbidden.push(check);
                ordered = furthest;
                continue;
            }
            Place::Later => furthest..text.len(),
            Place::Unordered => ordered..text.len(),
            Place::SameLine => furthest..line_end(furthest),
            Place::NextLine => next_line..line_end(next_line),
        };
        let Some(found) = check.find(text, within.clone(), &mut variables)? else {
            let from = text[within.start..].trim_start().lines().next().unwrap_or("the end");
            bail!("line {}: `{}` is not found, looking from `{from}`", check.line, check.pattern);
        };
        forbid(&std::mem::take(&mut forbidden), text, furthest..found.start.max(furthest), &mut variables)?;
        furthest = furthest.max(found.end);
        if check.place != Place::Unordered {
            ordered = furthest;
        }
    }
    forbid(&forbidden, text, furthest..text.len(), &mut variables)
}

fn forbid(checks: &[&Check], text: &str, within: Range<usize>, variables: &mut Variables) -> Result<()> {
    checks.iter().try_for_each(|check| match check.find(text, within.clone(), variables)? {
        Some(found) => bail!("line {}: `{}` must not be there", check.line, &text[found]),
        None => Ok(()),
    })
}

/// Every case relies on a wrong check failing.
pub fn self_test() -> Result<()> {
    const TEXT: &str = "mov\t%r1, 5;\nadd %r10, %r1;\nld [%r10], {a};\n";
    let cases = [
        ("C: mov [[A:%r[0-9]+]], | C-SAME: 5 | C-NEXT: , [[A]]; | C-NOT: mov", true),
        ("C: add [[A:%r1[0-9]]] | C: [[[A]]], {{{[a-z]}}}", true),
        ("C-DAG: add | C-DAG: mov | C: ld", true),
        ("C: add | C: mov", false),
        ("C: mov | C-NEXT: ld", false),
        ("C: mov | C-SAME: add", false),
        ("C: mov | C-NOT: add | C: ld", false),
        ("C: mov | C-NOT: ld", false),
        ("C: mov [[A:%r[0-9]+]], | C: add [[A]]", false),
        ("C-DAG: ld | C-DAG: mov | C: add", false),
    ];
    for (script, holds) in cases {
        let lines = script.split(" | ").filter_map(|line| line.split_once(": "));
        let checks = lines.map(|(name, pattern)| Check::parse(1, name, pattern)).collect::<Result<Vec<_>>>()?;
        ensure!(run(checks.iter(), TEXT).is_ok() == holds, "`{script}` should give {holds}");
    }
    Ok(())
}
