//! Which fields of a def a template can read.
//!
//! tera has no lazy maps, and one with all of a def's fields is ten times the size of the def. Most templates only
//! write `def.Field`, so a field that they never name can be left out. This follows defs through `for`, `set` and a
//! few filters, and at any other use of a def answers that every field is needed.

use regex_lite::Regex;
use rustc_hash::FxHashSet;

pub(super) struct Reach {
    /// Whether the template reads `defs`.
    pub lists_all_defs: bool,
    /// Every name that the template can look up in a def; `None` if it may look up any.
    pub fields: Option<FxHashSet<String>>,
}

impl Reach {
    pub const EVERYTHING: Reach = Reach { lists_all_defs: true, fields: None };
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holds {
    Def,
    List,
}

type Variables<'t> = FxHashSet<(&'t str, Holds)>;

pub(super) fn reach(template: &str) -> Reach {
    let tags = tags(template);
    let tokens = || tags.iter().flatten().copied();
    // These hide where a tag ends, or reach variables without naming them.
    if tokens().any(|token| matches!(token, "raw" | "{" | "include" | "__tera_context")) {
        return Reach::EVERYTHING;
    }
    let words = tokens().flat_map(|token| token.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let fields = only_names_fields(&tags).then(|| words.map(str::to_owned).collect());
    Reach { lists_all_defs: tokens().any(|token| token == "defs"), fields }
}

/// The tokens between each `{{` or `{%` and its end.
fn tags(template: &str) -> Vec<Vec<&str>> {
    const STRING: &str = r#""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`"#;
    let regex = |pattern: String| Regex::new(&pattern).expect("the pattern is valid");
    let tag = regex(format!(r"(?s)\{{#.*?#\}}|\{{[{{%]-?((?:{STRING}|.)*?)-?[%}}]\}}"));
    let token = regex(format!(r"(?s){STRING}|\w+|\S"));
    let insides = tag.captures_iter(template).filter_map(|tag| tag.get(1));
    insides.map(|inside| token.find_iter(inside.as_str()).map(|token| token.as_str()).collect()).collect()
}

fn only_names_fields(tags: &[Vec<&str>]) -> bool {
    let mut variables = Variables::from_iter([("defs", Holds::List)]);
    // In a loop, a variable may be read above the tag that sets it.
    loop {
        let known = variables.clone();
        if !tags.iter().all(|tag| check_tag(tag, &known, &mut variables)) {
            return false;
        }
        if variables.len() == known.len() {
            return true;
        }
    }
}

/// Whether each use of a def in the tag is harmless. Variables that the tag binds to defs are added to `bound`.
fn check_tag<'t>(tag: &[&'t str], known: &Variables, bound: &mut Variables<'t>) -> bool {
    let (binds, expression) = match tag {
        [keyword @ "for", name, "in", rest @ ..] | [keyword @ ("set" | "set_global"), name, "=", rest @ ..] => {
            (Some((*keyword, *name)), rest)
        }
        _ => (None, tag),
    };
    (0..expression.len()).all(|at| {
        let (token, rest) = (expression[at], &expression[at + 1..]);
        let is_field = matches!(expression[..at], [.., before, "."] if before != ".");
        let mut uses = [Holds::Def, Holds::List].into_iter().filter_map(|holds| match (token, holds, rest) {
            ("def", Holds::Def, ["(", ..]) | ("derived_from", Holds::List, ["(", ..]) => {
                Some((holds, after_call(rest)))
            }
            _ => (!is_field && known.contains(&(token, holds))).then_some((holds, rest)),
        });
        uses.all(|(holds, rest)| match (after_list_steps(holds, rest), binds.filter(|_| at == 0)) {
            ((Holds::Def, [".", ..] | ["?", ".", ..]) | (Holds::List, ["|", "length", ..]), _) => true,
            ((Holds::Def, ["[", key, "]", ..]), _) => is_plain_string(key),
            ((Holds::List, []), Some(("for", name))) => {
                bound.insert((name, Holds::Def));
                true
            }
            ((holds, []), Some(("set" | "set_global", name))) => {
                bound.insert((name, holds));
                true
            }
            _ => false,
        })
    })
}

/// Passes over what only reorders a list or picks from it.
fn after_list_steps<'a, 't>(mut holds: Holds, mut rest: &'a [&'t str]) -> (Holds, &'a [&'t str]) {
    while holds == Holds::List {
        (holds, rest) = match rest {
            ["|", "reverse", rest @ ..] => (Holds::List, rest),
            ["|", "sort", "(", "attribute", "=", key, ")", rest @ ..] if is_plain_string(key) => (Holds::List, rest),
            ["|", "first" | "last", rest @ ..] => (Holds::Def, rest),
            ["[", index, "]", rest @ ..] if *index != ":" => (Holds::Def, rest),
            _ => break,
        };
    }
    (holds, rest)
}

fn is_plain_string(token: &str) -> bool {
    token.starts_with(['"', '\'', '`']) && !token.contains('\\')
}

/// What follows the parenthesis that closes the first token.
fn after_call<'a, 't>(tokens: &'a [&'t str]) -> &'a [&'t str] {
    let mut depth = 0;
    let close = tokens.iter().position(|&token| {
        depth += i32::from(token == "(") - i32::from(token == ")");
        depth == 0
    });
    &tokens[close.map_or(tokens.len(), |at| at + 1)..]
}

#[cfg(test)]
mod tests {
    use super::reach;

    #[test]
    fn fields_are_left_out_only_if_nothing_can_read_them() {
        for template in [
            "d and defs {# {{ defs }} #}{{ defs | length }}",
            "{%- for d in defs | sort(attribute='A') -%}{{ d.A ~ '}}' ~ d['B'] }}{% endfor %}",
            "{% set all = derived_from(class='C') %}{% set d = all | first %}{{ def(name=d.A).B }}{{ all[0].A }}",
        ] {
            assert!(reach(template).fields.is_some_and(|fields| !fields.contains("Other")), "{template}");
        }
        for template in [
            "{{ defs }}",
            "{% for d in defs %}{{ '}}' ~ d }}{% endfor %}",
            "{% for d in defs %}{{ d[d.A] }}{% endfor %}",
            "{% for d in defs %}{{ d | length }}{% endfor %}",
            "{% for name, value in def(name='X') %}{% endfor %}",
            "{% for d in defs %}{{ last }}{% set_global last = d %}{% endfor %}",
            "{% for d in defs | sort(attribute=key) %}{% endfor %}",
            "{% set d = defs[0] %}{{ [...d] }}",
            "{{ __tera_context }}",
        ] {
            assert!(reach(template).fields.is_none(), "{template}");
        }
    }
}
