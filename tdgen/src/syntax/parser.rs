//! Runs the grammar and turns its pairs into the syntax tree.
//!
//! Top-level statements are parsed one at a time, so errors come in source order and pest's token queue stays small.

use std::borrow::Cow;

use pest::Parser as _;

use super::ast::*;
use super::expected::STATEMENTS;
use crate::diagnostic::{Diagnostic, Fallible};
use crate::limits;
use crate::source::Span;

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/grammar.pest"]
    pub(crate) struct Grammar;
}

pub(crate) use grammar::Rule;

type Pair<'s> = pest::iterators::Pair<'s, Rule>;
type Pairs<'s> = pest::iterators::Pairs<'s, Rule>;

/// The top-level statements of a preprocessed text.
pub(crate) struct Statements<'s> {
    text: &'s str,
    /// Where the statement being read starts; pest's offsets count from here.
    base: usize,
    depth: u32,
}

/// The children of a pair, read in order.
struct Parts<'s> {
    next: Option<Pair<'s>>,
    rest: Pairs<'s>,
}

impl<'s> Parts<'s> {
    fn of(pair: Pair<'s>) -> Parts<'s> {
        let mut rest = pair.into_inner();
        Parts { next: rest.next(), rest }
    }

    fn optional(&mut self, rule: Rule) -> Option<Pair<'s>> {
        if self.next.as_ref()?.as_rule() == rule { self.next() } else { None }
    }

    fn required(&mut self) -> Pair<'s> {
        self.next().expect("the grammar requires this part")
    }
}

impl<'s> Iterator for Parts<'s> {
    type Item = Pair<'s>;

    fn next(&mut self) -> Option<Pair<'s>> {
        std::mem::replace(&mut self.next, self.rest.next())
    }
}

impl<'s> Statements<'s> {
    pub fn new(text: &'s str) -> Statements<'s> {
        Statements { text, base: 0, depth: 0 }
    }

    pub fn read(&mut self) -> Fallible<Option<Statement<'s>>> {
        self.build(self.parse()?)
    }

    /// Reads a statement, and shows `visit` what each rule matched, the outer ones first.
    #[cfg(feature = "format")]
    pub fn read_nodes(
        &mut self,
        mut visit: impl FnMut(Rule, std::ops::Range<usize>),
    ) -> Fallible<Option<Statement<'s>>> {
        let pairs = self.parse()?;
        for pair in pairs.clone().flatten() {
            visit(pair.as_rule(), self.base + pair.as_span().start()..self.base + pair.as_span().end());
        }
        self.build(pairs)
    }

    /// Where the next statement starts.
    pub fn offset(&self) -> usize {
        self.base
    }

    /// Passes over a statement that cannot be read, up to the next keyword after the fault that no braces enclose.
    pub fn skip(&mut self) {
        let fault = self.first_misfit().unwrap_or(self.base).max(self.base + 1);
        let token = regex_lite::Regex::new(r#""(\\.|[^"\\])*"|\[\{(?s:.*?)\}\]|[{}]|[!$]?\w+"#).expect("it is valid");
        let (mut depth, mut previous) = (0usize, "");
        let next = token.find_iter(&self.text[self.base..]).find(|token| {
            let is_body = ["in", "then", "else"].contains(&std::mem::replace(&mut previous, token.as_str()));
            depth = (depth + usize::from(previous == "{")).saturating_sub(usize::from(previous == "}"));
            depth == 0 && !is_body && STATEMENTS.contains(&previous) && self.base + token.start() >= fault
        });
        self.base = next.map_or(self.text.len(), |token| self.base + token.start());
    }

    /// Where the next statement departs from the grammar, if it does.
    pub fn first_misfit(&self) -> Option<usize> {
        let error = grammar::Grammar::parse(Rule::next, &self.text[self.base..]).err()?;
        Some(self.base + super::expected::offset(&error))
    }

    fn parse(&self) -> Fallible<Pairs<'s>> {
        grammar::Grammar::parse(Rule::next, &self.text[self.base..])
            .map_err(|error| super::expected::explain(&error, self.text, self.base))
    }

    fn build(&mut self, mut pairs: Pairs<'s>) -> Fallible<Option<Statement<'s>>> {
        let Some(pair) = pairs.find(|pair| pair.as_rule() != Rule::EOI) else { return Ok(None) };
        let length = pair.as_span().end();
        let statement = self.statement(pair)?;
        self.base += length;
        Ok(Some(statement))
    }

    fn span(&self, pair: &Pair) -> Span {
        let span = pair.as_span();
        let end = self.base + span.end();
        Span::new(self.base + span.start()..end - usize::from(self.text.as_bytes()[end - 1] == b' '))
    }

    fn nested<T>(&mut self, span: Span, build: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        if self.depth == limits::SYNTAX_DEPTH {
            return Err(too_deep(span));
        }
        self.depth += 1;
        let built = build(self);
        self.depth -= 1;
        built
    }

    fn statement(&mut self, pair: Pair<'s>) -> Fallible<Statement<'s>> {
        let keyword = self.first_word(&pair);
        let span = self.span(&pair);
        let kind = self.nested(keyword.span, |this| this.statement_kind(pair.as_rule(), &mut Parts::of(pair)))?;
        Ok(Statement { keyword, kind, span })
    }

    fn statement_kind(&mut self, rule: Rule, parts: &mut Parts<'s>) -> Fallible<StatementKind<'s>> {
        Ok(match rule {
            Rule::def => StatementKind::Def {
                name: self.optional_value(parts, Rule::record_name)?,
                parents: self.parents(parts)?,
                body: self.members(parts)?,
            },
            Rule::defm => StatementKind::Defm {
                name: self.optional_value(parts, Rule::record_name)?,
                parents: self.parents(parts)?,
            },
            Rule::class => StatementKind::Class(self.template(parts)?, self.members(parts)?),
            Rule::multiclass => StatementKind::Multiclass(self.template(parts)?, self.optional_block(parts)?),
            Rule::let_in => {
                let bindings = std::iter::from_fn(|| parts.optional(Rule::binding));
                let bindings = bindings.map(|pair| self.assignment(Parts::of(pair))).collect::<Fallible<_>>()?;
                StatementKind::Let(bindings, self.block(parts.required())?)
            }
            Rule::defvar => StatementKind::Defvar(self.ident(&parts.required())?, self.value(parts.required())?),
            Rule::foreach => StatementKind::Foreach {
                variable: self.ident(&parts.required())?,
                domain: match parts.optional(Rule::bit_ranges) {
                    Some(ranges) => Domain::Braced(self.ranges(&mut Parts::of(ranges))?),
                    None => Domain::Bare(self.range(parts.required())?),
                },
                body: self.block(parts.required())?,
            },
            Rule::conditional => StatementKind::If {
                condition: self.value(parts.required())?,
                then: self.block(parts.required())?,
                otherwise: self.optional_block(parts)?,
            },
            Rule::defset => StatementKind::Defset {
                ty: self.ty(parts.required())?,
                name: self.ident(&parts.required())?,
                body: self.block(parts.required())?,
            },
            Rule::deftype => StatementKind::Deftype(self.ident(&parts.required())?, self.ty(parts.required())?),
            _ => StatementKind::Check(self.check(rule, parts)?),
        })
    }

    fn block(&mut self, pair: Pair<'s>) -> Fallible<Block<'s>> {
        if pair.as_rule() != Rule::braced {
            return Ok(Block { statements: vec![self.statement(pair)?], braces: None });
        }
        let braces = Some(self.span(&pair));
        let statements = Parts::of(pair).map(|pair| self.statement(pair)).collect::<Fallible<_>>()?;
        Ok(Block { statements, braces })
    }

    fn optional_block(&mut self, parts: &mut Parts<'s>) -> Fallible<Option<Block<'s>>> {
        parts.next().map(|pair| self.block(pair)).transpose()
    }

    fn template(&mut self, parts: &mut Parts<'s>) -> Fallible<Template<'s>> {
        let name = self.ident(&parts.required())?;
        let parameters = parts.optional(Rule::parameters).into_iter().flat_map(Parts::of);
        let parameters = parameters.map(|pair| self.declaration(Parts::of(pair))).collect::<Fallible<_>>()?;
        Ok(Template { name, parameters, parents: self.parents(parts)? })
    }

    fn parents(&mut self, parts: &mut Parts<'s>) -> Fallible<Vec<Reference<'s>>> {
        let parents = parts.optional(Rule::parents).into_iter().flat_map(Parts::of).map(Parts::of);
        parents.map(|mut parent| self.reference(&parent.required(), parent.next())).collect()
    }

    fn reference(&mut self, name: &Pair<'s>, list: Option<Pair<'s>>) -> Fallible<Reference<'s>> {
        let name = self.ident(name)?;
        let mut reference = Reference { name, arguments: Vec::new(), span: name.span };
        if let Some(list) = list {
            reference.span = name.span.to(self.span(&list));
            let mut parts = Parts::of(list);
            while parts.next.is_some() {
                reference.arguments.push(self.argument(&mut parts)?);
            }
        }
        Ok(reference)
    }

    fn argument(&mut self, parts: &mut Parts<'s>) -> Fallible<Argument<'s>> {
        let first = self.value(parts.required())?;
        let Some(named) = parts.optional(Rule::named_value) else { return Ok(Argument { name: None, value: first }) };
        let ExprKind::Ident(text) = first.kind else {
            return Err(Diagnostic::at(first.span, "expected the name of a template argument before `=`"));
        };
        Ok(Argument { name: Some(Ident { text, span: first.span }), value: self.value(Parts::of(named).required())? })
    }

    fn members(&mut self, parts: &mut Parts<'s>) -> Fallible<Vec<Member<'s>>> {
        parts.map(|pair| self.member(pair.as_rule(), Parts::of(pair))).collect()
    }

    fn member(&mut self, rule: Rule, mut parts: Parts<'s>) -> Fallible<Member<'s>> {
        Ok(match rule {
            Rule::declaration => Member::Field(self.declaration(parts)?),
            Rule::assignment => Member::Let(self.assignment(parts)?),
            Rule::defvar => Member::Defvar(self.ident(&parts.required())?, self.value(parts.required())?),
            _ => Member::Check(self.check(rule, &mut parts)?),
        })
    }

    fn declaration(&mut self, mut parts: Parts<'s>) -> Fallible<Declaration<'s>> {
        Ok(Declaration {
            has_field_keyword: parts.optional(Rule::keyword_field).is_some(),
            ty: self.ty(parts.required())?,
            name: self.ident(&parts.required())?,
            value: self.optional_value(&mut parts, Rule::value)?,
        })
    }

    fn assignment(&mut self, mut parts: Parts<'s>) -> Fallible<Assignment<'s>> {
        let mode = match parts.optional(Rule::let_mode) {
            None => LetMode::Replace,
            Some(mode) if mode.as_str() == "append " => LetMode::Append,
            Some(_) => LetMode::Prepend,
        };
        let name = self.ident(&parts.required())?;
        Ok(Assignment { mode, name, bits: self.ranges(&mut parts)?, value: self.value(parts.required())? })
    }

    fn check(&mut self, rule: Rule, parts: &mut Parts<'s>) -> Fallible<Check<'s>> {
        let condition = if rule == Rule::assert { Some(self.value(parts.required())?) } else { None };
        Ok(Check { condition, message: self.value(parts.required())? })
    }

    fn ty(&mut self, pair: Pair<'s>) -> Fallible<Type<'s>> {
        let span = self.span(&pair);
        let kind = match self.first_word(&pair).text {
            "list" => TypeKind::List(Box::new(self.nested(span, |this| this.ty(Parts::of(pair).required()))?)),
            "bits" => TypeKind::Bits(self.integer(&Parts::of(pair).required())?),
            name @ ("bit" | "code" | "dag" | "int" | "string") => TypeKind::Named(name),
            name if is_reserved(name) => return Err(Diagnostic::at(span, format!("expected a type, found `{name}`"))),
            name => TypeKind::Named(name),
        };
        Ok(Type { kind, span })
    }

    fn ranges(&mut self, parts: &mut Parts<'s>) -> Fallible<Vec<Range<'s>>> {
        std::iter::from_fn(|| parts.optional(Rule::range)).map(|pair| self.range(pair)).collect()
    }

    fn range(&mut self, pair: Pair<'s>) -> Fallible<Range<'s>> {
        let mut parts = Parts::of(pair);
        let start = self.value(parts.required())?;
        let end = match parts.optional(Rule::integer) {
            Some(end) => Some(Expr { kind: ExprKind::Int(self.integer(&end)?.wrapping_neg()), span: self.span(&end) }),
            None => self.optional_value(&mut parts, Rule::value)?,
        };
        Ok(Range { start, end })
    }

    fn optional_value(&mut self, parts: &mut Parts<'s>, rule: Rule) -> Fallible<Option<Expr<'s>>> {
        parts.optional(rule).map(|pair| self.value(pair)).transpose()
    }

    fn values(&mut self, parts: &mut Parts<'s>) -> Fallible<Vec<Expr<'s>>> {
        std::iter::from_fn(|| parts.optional(Rule::value)).map(|pair| self.value(pair)).collect()
    }

    fn value(&mut self, pair: Pair<'s>) -> Fallible<Expr<'s>> {
        let span = self.span(&pair);
        self.nested(span, |this| {
            let mut parts = Parts::of(pair);
            let first = this.term(&mut parts)?;
            if parts.next.is_none() {
                return Ok(first);
            }
            let (mut operands, mut trailing) = (vec![first], false);
            for mut paste in parts.map(Parts::of) {
                match paste.next {
                    Some(_) => operands.push(this.term(&mut paste)?),
                    None => trailing = true,
                }
            }
            Ok(Expr { kind: ExprKind::Paste { operands, trailing }, span })
        })
    }

    /// A simple value and whatever is selected from it.
    fn term(&mut self, parts: &mut Parts<'s>) -> Fallible<Expr<'s>> {
        let base = self.simple(parts)?;
        let (mut selections, mut whole) = (Vec::new(), base.span);
        while parts.next.as_ref().is_some_and(|pair| pair.as_rule() != Rule::paste) {
            let pair = parts.required();
            let span = self.span(&pair);
            whole = whole.to(span);
            selections.push(match pair.as_rule() {
                Rule::field => Selection::Field(self.ident(&pair)?),
                Rule::bit_ranges => Selection::Bits(self.ranges(&mut Parts::of(pair))?, span),
                _ => self.slice(Parts::of(pair), span)?,
            });
        }
        if selections.is_empty() {
            return Ok(base);
        }
        Ok(Expr { kind: ExprKind::Selected(Box::new(base), selections), span: whole })
    }

    fn slice(&mut self, mut parts: Parts<'s>, span: Span) -> Fallible<Selection<'s>> {
        let (mut ranges, mut has_comma) = (Vec::new(), false);
        while let Some(range) = parts.optional(Rule::range) {
            ranges.push(self.range(range)?);
            has_comma |= parts.optional(Rule::slice_comma).is_some();
        }
        match parts.next {
            Some(comma) => Err(Diagnostic::at(self.span(&comma), "expected an index, found `,`")),
            None => Ok(Selection::Slice { ranges, has_comma, span }),
        }
    }

    fn simple(&mut self, parts: &mut Parts<'s>) -> Fallible<Expr<'s>> {
        let pair = parts.required();
        let mut span = self.span(&pair);
        let text = self.text(span);
        let kind = match pair.as_rule() {
            Rule::name if let Some(arguments) = parts.optional(Rule::arguments) => {
                let reference = self.reference(&pair, Some(arguments))?;
                span = reference.span;
                ExprKind::Instance(Box::new(reference))
            }
            Rule::name if text == "true" || text == "false" => ExprKind::Int((text == "true").into()),
            Rule::name => ExprKind::Ident(unreserved(Ident { text, span })?.text),
            Rule::integer if text.starts_with("0b") => {
                ExprKind::Binary { value: self.integer(&pair)?, width: text.len() - 2 }
            }
            Rule::integer => ExprKind::Int(self.integer(&pair)?),
            Rule::string => {
                let mut joined = unescape(&text[1..text.len() - 1]);
                while let Some(more) = parts.optional(Rule::string) {
                    let text = more.as_str();
                    joined.to_mut().push_str(&unescape(&text[1..text.len() - 1]));
                    span = span.to(self.span(&more));
                }
                ExprKind::String(joined)
            }
            Rule::code => ExprKind::Code(&text[2..text.len() - 2]),
            Rule::unset => ExprKind::Unset,
            rule => self.compound(rule, span, &mut Parts::of(pair))?,
        };
        Ok(Expr { kind, span })
    }

    fn compound(&mut self, rule: Rule, span: Span, parts: &mut Parts<'s>) -> Fallible<ExprKind<'s>> {
        Ok(match rule {
            Rule::bits => ExprKind::Bits(self.values(parts)?),
            Rule::list => {
                ExprKind::List(self.values(parts)?, parts.next().map(|ty| self.ty(ty).map(Box::new)).transpose()?)
            }
            Rule::dag => {
                let mut items = vec![self.dag_item(parts, span)?];
                for item in parts {
                    let span = self.span(&item);
                    items.push(self.dag_item(&mut Parts::of(item), span)?);
                }
                ExprKind::Dag(items)
            }
            Rule::switch => ExprKind::Operator(Box::new(self.switch(span, parts)?)),
            _ => {
                let cond = Ident { text: "!cond", span: Span { start: span.start, end: span.start + 5 } };
                let name = parts.optional(Rule::bang).map_or(cond, |bang| self.token(&bang));
                let ty = parts.optional(Rule::ty).map(|ty| self.ty(ty)).transpose()?;
                ExprKind::Operator(Box::new(Operator { name, ty, operands: self.values(parts)? }))
            }
        })
    }

    fn switch(&mut self, span: Span, parts: &mut Parts<'s>) -> Fallible<Operator<'s>> {
        let mut operands = self.values(parts)?;
        while let Some(arm) = parts.next() {
            let arm_span = self.span(&arm);
            let values = self.values(&mut Parts::of(arm))?;
            match (values.len(), parts.next.is_none()) {
                (1, false) => return Err(Diagnostic::at(arm_span, "expected `CASE : VALUE`; the default comes last")),
                (2, true) => return Err(Diagnostic::at(arm_span, "expected a default value after this last case")),
                _ => operands.extend(values),
            }
        }
        let name = Ident { text: "!switch", span: Span { end: span.start + 7, ..span } };
        Ok(Operator { name, ty: None, operands })
    }

    fn dag_item(&mut self, parts: &mut Parts<'s>, span: Span) -> Fallible<DagItem<'s>> {
        let value = self.optional_value(parts, Rule::value)?.unwrap_or(Expr { kind: ExprKind::Unset, span });
        Ok(DagItem { value, name: parts.optional(Rule::label).map(|label| &self.token(&label).text[1..]) })
    }

    /// Literals above `i64::MAX` wrap, so that every 64-bit pattern can be written.
    fn integer(&self, pair: &Pair) -> Fallible<i64> {
        let text = self.token(pair).text;
        let unsigned = |digits, radix| u64::from_str_radix(digits, radix).map(u64::cast_signed);
        let value = match text.as_bytes() {
            [b'0', b'x', ..] => unsigned(&text[2..], 16),
            [b'0', b'b', ..] => unsigned(&text[2..], 2),
            [b'-', ..] => text.parse(),
            _ => unsigned(text, 10),
        };
        value.map_err(|_| Diagnostic::at(self.span(pair), "this number does not fit in 64 bits"))
    }

    fn text(&self, span: Span) -> &'s str {
        &self.text[span.start as usize..span.end as usize]
    }

    fn token(&self, pair: &Pair) -> Ident<'s> {
        let span = self.span(pair);
        Ident { text: self.text(span), span }
    }

    fn first_word(&self, pair: &Pair) -> Ident<'s> {
        let Ident { text, span } = self.token(pair);
        let length = text.bytes().position(|byte| byte == b' ').unwrap_or(text.len());
        Ident { text: &text[..length], span: Span { end: span.start + length as u32, ..span } }
    }

    fn ident(&self, pair: &Pair) -> Fallible<Ident<'s>> {
        unreserved(self.token(pair))
    }
}

fn unreserved(ident: Ident) -> Fallible<Ident> {
    if is_reserved(ident.text) {
        return Err(Diagnostic::at(ident.span, format!("expected a name, found the reserved word `{}`", ident.text)));
    }
    Ok(ident)
}

#[rustfmt::skip]
fn is_reserved(word: &str) -> bool {
    matches!(
        word,
        "assert" | "bit" | "bits" | "class" | "code" | "dag" | "def" | "defm" | "defset" | "deftype" | "defvar" | "dump"
            | "else" | "false" | "field" | "foreach" | "if" | "in" | "int" | "let" | "list" | "multiclass" | "string"
            | "then" | "true"
    )
}

pub(super) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::at(span, format!("the text is nested more than {} deep", limits::SYNTAX_DEPTH))
}

/// The value of a string literal, given without its quotes. The preprocessor has checked the escapes.
pub(super) fn unescape(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return Cow::Borrowed(text);
    }
    let mut chars = text.chars();
    let unescaped = std::iter::from_fn(|| match chars.next()? {
        '\\' => chars.next().map(|escaped| match escaped {
            'n' => '\n',
            't' => '\t',
            other => other,
        }),
        plain => Some(plain),
    });
    Cow::Owned(unescaped.collect())
}
