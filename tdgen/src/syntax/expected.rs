//! Words a pest error as what was expected and what was found.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::parser::{Rule, too_deep};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(crate) const STATEMENTS: [&str; 13] = [
    "assert",
    "class",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "foreach",
    "if",
    "include",
    "let",
    "multiclass",
];

pub(super) fn offset(error: &Error<Rule>) -> usize {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    offset
}

/// Explains `error`, which pest raised for `text[base..]`.
pub(super) fn explain(error: &Error<Rule>, text: &str, base: usize) -> Diagnostic {
    let start = base + offset(error);
    let found = first_token(&text[start..]);
    let before = text[..start].trim_end_matches(' ').len();
    let previous = Span::new(before.saturating_sub(1)..before);
    let span = if found.is_empty() { previous } else { Span::new(start..start + found.len()) };
    let ErrorVariant::ParsingError { positives, .. } = &error.variant else {
        // pest's only other error is that it ran out of stack.
        return too_deep(span);
    };

    let wanted = describe_all(positives);
    let shown = if found.is_empty() { "the end of the input".to_owned() } else { format!("`{found}`") };
    let error = Diagnostic::at(span, format!("expected {}, found {shown}", join(&wanted)));
    match found {
        "" => error.inside(Span::new(start..start + 1), "file"),
        ";" if text[..before].ends_with('}') => error.help("no `;` follows a body in braces"),
        "#" => {
            error.help("the directives are `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`, each on its own line")
        }
        _ if wanted.contains(&"a statement") => error.suggest(found, STATEMENTS),
        _ if wanted.last() == Some(&"`;`") => error.secondary(previous, "after this"),
        _ => error,
    }
}

fn first_token(text: &str) -> &str {
    let word = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len());
    &text[..if word > 0 { word.min(60) } else { text.ceil_char_boundary(1) }]
}

fn describe_all(rules: &[Rule]) -> Vec<&'static str> {
    let mut wanted: Vec<_> = rules.iter().filter_map(|&rule| describe(rule)).collect();
    // A whole phrase stands for the tokens that can start it.
    if rules.contains(&Rule::assignment) {
        wanted = vec!["a field", "`let`", "`defvar`", "`assert`", "`dump`", "`}`"];
    } else if wanted.contains(&"a value") {
        wanted.retain(|&phrase| phrase != "a name");
    }
    let mut unique = Vec::new();
    for phrase in wanted {
        if !unique.contains(&phrase) {
            unique.push(phrase);
        }
    }
    unique
}

/// Rules that merely could have continued the value before are left out.
fn describe(rule: Rule) -> Option<&'static str> {
    use Rule::*;
    Some(match rule {
        next | def | defm | class | multiclass | let_in | defvar | foreach | conditional | defset | deftype
        | assert | dump => "a statement",
        value | named_value | range | paste | dag_item | arm => "a value",
        name | record_name | field | binding => "a name",
        parent => "a class",
        ty | declaration => "a type",
        integer => "an integer",
        label => "a `$name`",
        no_keyword_in => "`in`",
        no_keyword_then => "`then`",
        no_colon | parents => "`:`",
        no_comma | slice_comma => "`,`",
        no_equals => "`=`",
        no_semicolon => "`;`",
        no_open_angle => "`<`",
        no_open_brace | braced => "`{`",
        no_open_paren => "`(`",
        no_close_angle => "`>`",
        no_close_brace => "`}`",
        no_close_bracket => "`]`",
        no_close_paren => "`)`",
        _ => return None,
    })
}

fn join(phrases: &[&str]) -> String {
    match phrases {
        [] => "something else".to_owned(),
        [only] => (*only).to_owned(),
        [most @ .., last] => format!("{} or {last}", most.join(", ")),
    }
}
