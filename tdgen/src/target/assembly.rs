//! Assembly strings, split into text and operands.

/// A part of the string as it is written.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Part<'a> {
    Text(&'a str),
    Name(&'a str),
}

/// A part of what is printed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Piece<'a> {
    Text(&'a str),
    /// The machine instruction's operand of this number.
    Operand(usize),
}

pub(super) fn split(mut text: &str) -> Result<Vec<Part<'_>>, &'static str> {
    if !text.is_ascii() {
        return Err("an assembly string is ASCII");
    }
    let mut parts = Vec::new();
    while let Some((before, after)) = text.split_once('$') {
        parts.push(Part::Text(before));
        let (part, rest) = if let Some(rest) = after.strip_prefix('$') {
            (Part::Text("$"), rest)
        } else if let Some(braced) = after.strip_prefix('{') {
            let (name, rest) = braced.split_once('}').ok_or("a `${` in the assembly string is not closed")?;
            (Part::Name(name), rest)
        } else {
            let end = after.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(after.len());
            (Part::Name(&after[..end]), &after[end..])
        };
        if part == Part::Name("") {
            return Err("a `$` in the assembly string has no name after it; a dollar sign is written `$$`");
        }
        parts.push(part);
        text = rest;
    }
    parts.push(Part::Text(text));
    Ok(parts)
}
