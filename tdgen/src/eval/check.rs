//! `assert` and `dump`, which run once their variables are known.

use annotate_snippets::Level;

use super::Evaluator;
use super::resolve::Resolver;
use crate::diagnostic::{Diagnostic, Fallible};
use crate::model::{Check, Node, Op, RecordId, Ty};
use crate::syntax::ast;

impl Evaluator {
    pub(super) fn check(&mut self, check: &ast::Check) -> Fallible<Check> {
        let span = check.condition.as_ref().unwrap_or(&check.message).span;
        let condition = check.condition.as_ref().map(|condition| self.expression(condition, None)).transpose()?;
        let mut message = self.speculate_if(condition.is_some(), |this| this.expression(&check.message, None))?;
        if condition.is_none() && matches!(self.model.values.node(message), Node::Def(_)) {
            message = self.apply(Op::Repr, Ty::STRING, &[message])?;
        }
        Ok(Check { span, condition, message })
    }

    /// An assertion's message is like an arm that may not be taken: it need only make sense if the assertion fails.
    pub(super) fn resolve_check(&mut self, check: &mut Check, resolver: &Resolver) -> Fallible<()> {
        let locate = |error: Diagnostic| error.or_at(check.span);
        check.condition =
            check.condition.map(|condition| self.resolve(condition, resolver)).transpose().map_err(locate)?;
        let message = self.speculate_if(check.condition.is_some(), |this| this.resolve(check.message, resolver));
        check.message = message.map_err(locate)?;
        Ok(())
    }

    pub(super) fn run_checks(&mut self, def: RecordId) -> Fallible<()> {
        std::mem::take(&mut self.model[def].checks).into_iter().try_for_each(|check| self.run_check(check))
    }

    pub(super) fn run_check(&mut self, Check { span, condition, message }: Check) -> Fallible<()> {
        let locate = |error: Diagnostic| error.or_at(span);
        if let Some(condition) = condition {
            let condition = self.settle(condition).map_err(locate)?;
            match self.model.values.as_int(condition) {
                Some(0) => {}
                Some(_) => return Ok(()),
                None => return Err(self.unexpected(span, "a known bit, bits or int as the condition", condition)),
            }
        }
        let message = self.settle(message).map_err(locate)?;
        if condition.is_some() {
            return Err(Diagnostic::at(span, format!("assertion failed: {}", self.model.show_name(message))));
        }
        let text = self.model.values.text(message).ok_or_else(|| self.unexpected(span, "a string to dump", message))?;
        self.field_memory += text.len() + 256;
        self.messages.push(Diagnostic::at(span, text).with_level(Level::NOTE));
        self.spend(1_000).and_then(|()| self.check_memory()).map_err(locate)
    }
}
