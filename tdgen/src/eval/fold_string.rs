//! What the string operators compute. Sizes and positions count bytes.

use std::rc::Rc;

use regex_lite::Regex;

use super::Evaluator;
use super::fold::{Folded, known};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::limits;
use crate::model::{Id, Node, Op, RecentLines, Ty, Values, push_int};

impl Evaluator {
    #[inline(never)]
    pub(super) fn fold_string(&mut self, op: Op, ty: Ty, operands: &[Id]) -> Folded {
        let values = &self.model.values;
        let text = |index: usize| values.text(operands[index]);

        let (result, is_code) = match op {
            Op::StrConcat => return self.concatenate(operands).map(Some),
            Op::ToLower => (known!(text(0)).to_ascii_lowercase(), false),
            Op::ToUpper => (known!(text(0)).to_ascii_uppercase(), false),
            Op::Repr => (known!(self.repr(operands[0])), false),
            Op::Substr => {
                let (start, length) = (known!(self.exact_int(operands[1])), known!(self.exact_int(operands[2])));
                (substring(known!(text(0)), start, length)?, values.is_code(operands[0]))
            }
            Op::Find => {
                let (source, wanted) = (known!(text(0)), known!(text(1)));
                let start = source.ceil_char_boundary(position(op, source, known!(self.exact_int(operands[2])))?);
                let (found, searched) = (source[start..].find(wanted), source.len());
                self.spend(searched / 8)?;
                return Ok(Some(self.int(found.map_or(-1, |offset| (start + offset) as i64))));
            }
            Op::Match => {
                let searched = known!(text(0)).len();
                let pattern = known!(self.pattern(operands[1])?);
                self.spend(searched * pattern.as_str().len())?;
                return Ok(Some(Id::bit(pattern.is_match(self.text(operands[0])))));
            }
            Op::Interleave => return self.fold_interleave(operands[0], operands[1]),
            _ => return self.fold_subst(ty, operands[0], operands[1], operands[2]),
        };
        Ok(Some(self.model.values.string_or_code(&result, is_code)))
    }

    /// Joins the known strings at the end of `pieces`, and nests `!strconcat`s of the others in front of them.
    pub(super) fn concatenate(&mut self, pieces: &[Id]) -> Fallible<Id> {
        let values = &mut self.model.values;
        let known = pieces.iter().rev().take_while(|&&piece| values.text(piece).is_some()).count();
        let (head, tail) = pieces.split_at(pieces.len() - known.max(1));
        let mut result = tail[0];
        if known > 1 {
            self.joined.clear();
            for &piece in tail {
                if self.joined.len() <= limits::STRING_BYTES {
                    self.joined.push_str(values.text(piece).unwrap_or_default());
                }
            }
            result = values.string_or_code(&self.joined, tail.iter().any(|&piece| values.is_code(piece)));
        }
        let result = head.iter().rfold(result, |rest, &piece| self.pending(Op::StrConcat, Ty::STRING, &[piece, rest]));
        self.spend(1).map(|()| result)
    }

    fn repr(&self, value: Id) -> Option<String> {
        if let Node::Def(def) = self.model.values.node(value) {
            let mut text = String::new();
            self.model.print_record(&mut text, def, &mut RecentLines::default());
            return Some(text);
        }
        self.model.values.is_concrete(value).then(|| self.model.show(value))
    }

    fn fold_interleave(&mut self, list: Id, separator: Id) -> Folded {
        let values = &self.model.values;
        let (elements, separator) = (values.items(known!(self.elements(list))), known!(values.text(separator)));
        let mut joined = String::new();
        for (index, &element) in elements.iter().enumerate() {
            if index > 0 {
                joined.push_str(separator);
            }
            match values.text(element) {
                Some(text) => joined.push_str(text),
                None => push_int(&mut joined, known!(values.as_int(element))),
            }
            if joined.len() > limits::STRING_BYTES {
                return Err(self.exceed(Values::string_too_long()));
            }
        }
        // As in llvm-tblgen, the first element has no say in whether the result is code.
        let is_code = elements.iter().skip(1).any(|&element| values.is_code(element));
        self.spend(elements.len())?;
        Ok(Some(self.model.values.string_or_code(&joined, is_code)))
    }

    fn fold_subst(&mut self, ty: Ty, old: Id, new: Id, within: Id) -> Folded {
        let values = &self.model.values;
        match [old, new, within].map(|value| values.node(value)) {
            [Node::Def(_), Node::Def(_), Node::Def(_)] => return Ok(Some(if old == within { new } else { within })),
            [Node::Variable(old), Node::Variable(new), Node::Variable(within)] => {
                return Ok(Some(self.variable(if old == within { new } else { within }, ty)));
            }
            _ => {}
        }
        let (old, new, within) = (known!(values.text(old)), known!(values.text(new)), known!(values.text(within)));
        if old.is_empty() {
            return Err(Diagnostic::new("`!subst` cannot replace the empty string"));
        }
        if within.matches(old).count() * new.len() > limits::STRING_BYTES {
            return Err(self.exceed(Values::string_too_long()));
        }
        let (replaced, searched) = (within.replace(old, new), within.len());
        self.spend(searched)?;
        Ok(Some(self.name(&replaced)))
    }

    /// Compiles a POSIX extended regular expression, once.
    pub(super) fn pattern(&mut self, source: Id) -> Fallible<Option<Rc<Regex>>> {
        if let Some(known) = self.patterns.get(&source) {
            return Ok(Some(known.clone()));
        }
        let text = known!(self.model.values.text(source));
        let compiled = from_posix(text).and_then(|pattern| Regex::new(&pattern).map_err(|error| error.to_string()));
        let invalid = |reason| Diagnostic::new(format!("`{text}` is not a valid regular expression")).note(reason);
        let regex = Rc::new(compiled.map_err(invalid)?);
        if self.patterns.len() == 64 {
            self.patterns.clear();
        }
        self.patterns.insert(source, regex.clone());
        self.spend(1_000)?;
        Ok(Some(regex))
    }
}

fn position(op: Op, text: &str, start: i64) -> Fallible<usize> {
    usize::try_from(start).ok().filter(|&start| start <= text.len()).ok_or_else(|| {
        Diagnostic::new(format!("`{}` starts at {start}, outside a string of {} bytes", op.spelling(), text.len()))
    })
}

fn substring(text: &str, start: i64, length: i64) -> Fallible<String> {
    let start = position(Op::Substr, text, start)?;
    let length = usize::try_from(length)
        .map_err(|_| Diagnostic::new(format!("the length of `!substr` is {length}, which is negative")))?;
    let part = text.get(start..start + length.min(text.len() - start));
    part.map(str::to_owned)
        .ok_or_else(|| Diagnostic::new("`!substr` cuts through a character; it counts bytes of UTF-8"))
}

/// Respells a POSIX pattern for `regex_lite`. In POSIX `\d` is a `d`, and a `\` in brackets is itself.
fn from_posix(pattern: &str) -> Result<String, String> {
    const EMPTY: &str = "it, or one of its alternatives, is empty";
    let literal = |c: char| regex_lite::escape(c.encode_utf8(&mut [0; 4]));
    let (mut out, mut chars) = (String::from("(?s)"), pattern.chars().peekable());
    if pattern.is_empty() || pattern.starts_with('|') {
        return Err(EMPTY.to_owned());
    }
    while let Some(c) = chars.next() {
        match (c, chars.peek().copied()) {
            ('\\', Some('1'..='9')) => return Err("back-references are not supported".to_owned()),
            ('\\', Some(_)) => out.extend(chars.next().map(literal)),
            ('|', None | Some('|' | ')')) | ('(', Some('|')) => return Err(EMPTY.to_owned()),
            ('(', Some('?')) => return Err("`?` has nothing to repeat".to_owned()),
            ('{', next) if !next.is_some_and(|next| next.is_ascii_digit()) => out.push_str("\\{"),
            ('[', _) => {
                out.push('[');
                out.extend(chars.next_if_eq(&'^'));
                out.extend(chars.next_if_eq(&']').map(literal));
                while let Some(member) = chars.next_if(|&member| member != ']') {
                    match member {
                        '[' if chars.peek() == Some(&':') => {
                            out.push('[');
                            out.extend(chars.by_ref().take_while(|&c| c != ']').chain([']']));
                        }
                        '-' => out.push('-'),
                        _ => out.push_str(&literal(member)),
                    }
                }
            }
            _ => out.push(c),
        }
    }
    Ok(out)
}
