//! Says which kernels a user may have meant.

use std::borrow::Cow;

const MAX_SHOWN: usize = 3;
/// Mangled names can be far longer, and are found by a part of them.
const MAX_COMPARED_BYTES: usize = 1 << 10;

/// The end of a sentence. It names the nearest kernels, or else the first.
pub(crate) fn kernels(wanted: &str, kernels: &[Cow<str>]) -> String {
    let mut near: Vec<(usize, &str)> = kernels.iter().filter_map(|it| Some((distance(wanted, it)?, &**it))).collect();
    near.sort_by_cached_key(|it| it.0);
    let near: Vec<&str> = near.into_iter().map(|it| it.1).collect();
    match (&near[..], kernels) {
        (_, []) => "the input has no kernels".into(),
        ([], _) => format!("the input has {}", list(&kernels.iter().map(|it| &**it).collect::<Vec<_>>(), "and")),
        _ => format!("did you mean {}?", list(&near, "or")),
    }
}

fn list(names: &[&str], conjunction: &str) -> String {
    let mut items: Vec<String> = names.iter().take(MAX_SHOWN).map(|name| format!("`{name}`")).collect();
    items.extend((names.len() > MAX_SHOWN).then(|| format!("{} more", names.len() - MAX_SHOWN)));
    match &items[..] {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} {conjunction} {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

/// `None` if it is not near. A name in the source is a part of its mangled name, where its length comes before it.
fn distance(wanted: &str, name: &str) -> Option<usize> {
    let allowed = wanted.len().div_ceil(3);
    if !wanted.is_empty() && name.contains(&format!("{}{wanted}", wanted.len())) {
        return Some(0);
    }
    let is_comparable = wanted.len() <= MAX_COMPARED_BYTES && wanted.len().abs_diff(name.len()) <= allowed;
    let edits = is_comparable.then(|| edits(wanted.as_bytes(), name.as_bytes())).filter(|&edits| edits <= allowed);
    edits.or((wanted.len() > 2 && name.contains(wanted)).then_some(allowed + 1))
}

/// Levenshtein's distance, but for case.
fn edits(a: &[u8], b: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for (index, x) in a.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], index + 1);
        for (column, y) in b.iter().enumerate() {
            let replaced = diagonal + usize::from(!x.eq_ignore_ascii_case(y));
            diagonal = row[column + 1];
            row[column + 1] = replaced.min(diagonal + 1).min(row[column] + 1);
        }
    }
    row[b.len()]
}
