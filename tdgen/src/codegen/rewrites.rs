//! Generates the code that applies `Rewrite` and `Expand` records: a function for each, and a `match` that calls it.
//!
//! A rule's function makes no instruction until all its tests have passed, and otherwise says which one failed.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::ir::{breaks, flag, function, pattern};
use super::sieves::{self, order_matters};
use super::tokens::{identifier, number, origin, strings};
use crate::Record;
use crate::rules::operation::Operation;
use crate::rules::sorts::{SORTS, Sorts};
use crate::rules::{Head, RelationKind, Rule, RuleSet, TermId};

pub(super) fn generate(set: &RuleSet) -> TokenStream {
    let writers: Vec<(TokenStream, Vec<String>)> = (0..set.rules.len()).map(|rule| Writer::write(set, rule)).collect();
    let functions = writers.iter().map(|(function, _)| function);
    let origins = strings(set.rules.iter().map(|rule| origin(rule.record)));
    let reasons = strings(writers.iter().map(|(_, reasons)| reasons.join("\n")));
    let sieves = sieves::generate(set);
    let sorts = SORTS.iter().map(|sort| identifier(&sort.name.to_uppercase()));
    let run_rewrite = runner(set, "run_rewrite", |rule| rule.early || rule.late);
    let run_expansion = runner(set, "run_expansion", |rule| rule.is_expansion);
    let count = number(set.rules.len());
    quote! {
        /// The types at which rules are proved. `I128` stands for all integers that are wider than 64 bits.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Sort { #(#sorts),* }

        /// A `Rewrite` or an `Expand`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Rule(u16);

        /// The number of the test that failed.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub struct Miss(u16);

        static ORIGINS: Strings = #origins;
        static REASONS: Strings = #reasons;

        impl Rule {
            pub fn all() -> impl Iterator<Item = Self> {
                (0..#count).map(Self)
            }

            /// Its name, file and line.
            pub fn origin(self) -> &'static str {
                ORIGINS.get(self.0.into())
            }

            pub fn reason(self, miss: Miss) -> &'static str {
                REASONS.get(self.0.into()).split('\n').nth(miss.0.into()).unwrap_or_default()
            }
        }

        fn either_order(
            [a, b]: [Value; 2],
            mut rest: impl FnMut([Value; 2]) -> Result<Value, Miss>,
        ) -> Result<Value, Miss> {
            rest([a, b]).or_else(|first| rest([b, a]).map_err(|second| first.max(second)))
        }

        #sieves #run_rewrite #run_expansion #(#functions)*
    }
}

fn function_name(rule: usize) -> Ident {
    format_ident!("rule_{rule}")
}

/// Each rule is called from one place, and so compiled once for the one pass that applies it.
fn runner(set: &RuleSet, name: &str, is_wanted: impl Fn(&Rule) -> bool) -> TokenStream {
    let arms = (0..set.rules.len()).filter(|&rule| is_wanted(&set.rules[rule])).map(|rule| {
        let (function, rule) = (function_name(rule), number(rule));
        quote!(#rule => #function(cx, root, a, b, c),)
    });
    let name = identifier(name);
    quote! {
        /// Tries a rule on an instruction of its operation; `None` for a rule of the other kind.
        pub fn #name<'f>(cx: &mut impl Rewriter<'f>, rule: Rule, root: Value, [a, b, c]: [Value; 3]) -> Option<Result<Value, Miss>> {
            Some(match rule.0 { #(#arms)* _ => return None })
        }
    }
}

/// In the code, term n is the value `vn` or the constant `cn`, and class n has the type `tn`.
struct Writer<'w, 'a> {
    operations: &'w [Operation<'a>],
    rule: &'w Rule<'a>,
    /// Why each test fails.
    reasons: Vec<String>,
    is_matched: Vec<bool>,
    is_computed: Vec<bool>,
    /// Constants in the pattern, each with the value that must equal it.
    comparisons: Vec<(TermId, Ident)>,
    values: usize,
}

fn value(term: TermId) -> Ident {
    format_ident!("v{term}")
}

fn constant(term: TermId) -> Ident {
    format_ident!("c{term}")
}

fn class_type(class: usize) -> Ident {
    format_ident!("t{class}")
}

impl<'w, 'a> Writer<'w, 'a> {
    fn write(set: &'w RuleSet<'a>, index: usize) -> (TokenStream, Vec<String>) {
        let rule = &set.rules[index];
        let none = vec![false; rule.terms.len()];
        let (reasons, comparisons) = Default::default();
        let (operations, values) = (&set.operations[..], rule.terms.len());
        let mut writer =
            Self { operations, rule, reasons, is_matched: none.clone(), is_computed: none, comparisons, values };
        let (root, flags) = (value(rule.root), writer.flag_tests(rule.root));
        let (names, pending) = writer.name_operands(rule.root);
        let body = writer.match_rest(pending);
        let (name, doc) = (function_name(index), format!(" {}", origin(rule.record)));
        let unused = std::iter::repeat_n(quote!(_), 3 - names.len());
        let function = quote! {
            #[doc = #doc]
            #[inline(never)]
            fn #name<'f>(cx: &mut impl Rewriter<'f>, #root: Value, #(#names: Value,)* #(#unused: Value),*) -> Result<Value, Miss> {
                #flags #body
            }
        };
        (function, writer.reasons)
    }

    fn test(&mut self, reason: String) -> Literal {
        self.reasons.push(reason);
        number(self.reasons.len() - 1)
    }

    /// Thousands of `?` would take rustc much longer.
    fn require(&mut self, holds: TokenStream, reason: String) -> TokenStream {
        let test = self.test(reason);
        quote!(if !(#holds) { return Err(Miss(#test)); })
    }

    fn spell(&self, id: TermId) -> String {
        let term = &self.rule.terms[id];
        let head = match term.head {
            Head::Variable | Head::Immediate => return format!("${}", term.name.unwrap_or("_")),
            Head::Integer(number) => return number.to_string(),
            Head::Float(number) => return format!("{number}.0"),
            Head::Width => "width",
            Head::AllOf => "all_of",
            Head::Fact(question) | Head::Hint(question) => question.name(),
            Head::Operation(operation) => self.operations[operation].node_name(),
        };
        let args: Vec<String> = term.args.iter().map(|&arg| format!(" {}", self.spell(arg))).collect();
        format!("({head}{})", args.join(","))
    }

    fn flag_tests(&mut self, term: TermId) -> TokenStream {
        let flags = &self.rule.terms[term].flags;
        let test = |&record: &Record| {
            let (name, flag) = (value(term), flag(record));
            self.require(
                quote!(cx.flags(#name).has(#flag)),
                format!("`{}` lacks `{}`", self.spell(term), record.name()),
            )
        };
        flags.iter().map(test).collect()
    }

    /// A name for each operand, and those that are still to be matched, the first last.
    fn name_operands(&mut self, term: TermId) -> (Vec<Ident>, Vec<(TermId, Ident)>) {
        let args = &self.rule.terms[term].args;
        let names: Vec<Ident> = (self.values..self.values + args.len()).map(value).collect();
        self.values += args.len();
        (names.clone(), args.iter().copied().zip(names).rev().collect())
    }

    fn match_rest(&mut self, mut pending: Vec<(TermId, Ident)>) -> TokenStream {
        let Some((id, found)) = pending.pop() else { return self.finish() };
        let (term, name) = (&self.rule.terms[id], value(id));
        let is_repeat = std::mem::replace(&mut self.is_matched[id], true);
        let step = match term.head {
            _ if term.is_constant => {
                let (test, bits) =
                    (self.test(format!("`{}` is not a constant", self.spell(id))), format_ident!("{found}_bits"));
                let binding = (!is_repeat).then(|| quote!(let #name = #found;));
                self.comparisons.push((id, bits.clone()));
                quote!(let Some(#bits) = cx.constant(#found) else { return Err(Miss(#test)); }; #binding)
            }
            _ if is_repeat => self.require(quote!(#found == #name), format!("the uses of `{}` differ", self.spell(id))),
            Head::Operation(operation) => return self.match_operation(id, operation, &found, pending),
            _ => quote!(let #name = #found;),
        };
        let rest = self.match_rest(pending);
        quote!(#step #rest)
    }

    fn match_operation(
        &mut self,
        id: TermId,
        operation: usize,
        found: &Ident,
        mut pending: Vec<(TermId, Ident)>,
    ) -> TokenStream {
        let (name, op) = (value(id), pattern(&self.operations[operation]));
        let test = self.test(format!("an operand is not `{}`", self.spell(id)));
        let flags = self.flag_tests(id);
        let (names, mut operands) = self.name_operands(id);
        pending.append(&mut operands);
        let rest = self.match_rest(pending);
        let start = quote!(let #name = #found; let Some(operands) = cx.operands(#name, #op) else { return Err(Miss(#test)); }; #flags);
        if self.operations[operation].mirror == Some(operation) && order_matters(self.rule, id) {
            quote!(#start either_order(operands, |[#(#names),*]| { #rest }))
        } else {
            quote!(#start let [#(#names),*] = operands; #rest)
        }
    }

    /// What follows once the shape has matched.
    fn finish(&mut self) -> TokenStream {
        let rule = self.rule;
        let mut code = self.type_tests();
        let (bound, compared): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.comparisons).into_iter().partition(|&(id, _)| {
                rule.terms[id].head == Head::Immediate && !std::mem::replace(&mut self.is_computed[id], true)
            });
        for (id, bits) in bound {
            let name = constant(id);
            code.extend(quote!(let #name = #bits;));
        }
        for (id, bits) in compared {
            let name = constant(id);
            code.extend(self.compute(id));
            code.extend(self.require(quote!(#bits == #name), format!("a constant is not `{}`", self.spell(id))));
        }
        for &condition in rule.conditions() {
            let name = constant(condition);
            code.extend(self.compute(condition));
            code.extend(self.require(quote!(#name.is_true()), format!("`{}` is false", self.spell(condition))));
        }
        for term in rule.made().filter(|_| rule.late || rule.only_if_legal) {
            let op = rule.operation(term).map(|operation| pattern(&self.operations[operation]));
            let [from, to] = [rule.terms[term].args[0], term].map(|it| class_type(rule.terms[it].class));
            code.extend(
                self.require(quote!(cx.may_make(#op, #from, #to)), format!("`{}` is not legal", self.spell(term))),
            );
        }
        code.extend(self.build());
        code
    }

    fn type_tests(&mut self) -> TokenStream {
        let (rule, mut code) = (self.rule, TokenStream::new());
        for (class, &sorts) in rule.classes.iter().enumerate() {
            let ty = class_type(class);
            let mut seen: Vec<TermId> =
                (0..=rule.root).filter(|&it| rule.terms[it].class == class && rule.is_seen(it)).collect();
            seen.sort_by_key(|&term| rule.terms[term].matched_class);
            seen.dedup_by_key(|&mut term| rule.terms[term].matched_class);
            let Some((&first, others)) = seen.split_first() else {
                let name = sorts.only().map(|sort| identifier(&sort.name.to_uppercase()));
                code.extend(quote!(let #ty = Type::#name;));
                continue;
            };
            let (name, mask, spelled) = (value(first), Literal::u16_suffixed(sorts.0), self.spell(first));
            code.extend(quote!(let #ty = cx.ty(#name);));
            if sorts != Sorts::ALL {
                let reason = format!("`{spelled}` is not {}", sorts.describe());
                code.extend(self.require(quote!(cx.is_among(#ty, #mask)), reason));
            }
            for &other in others {
                let (name, reason) = (value(other), format!("`{}` and `{spelled}` differ in type", self.spell(other)));
                code.extend(self.require(quote!(cx.ty(#name) == #ty), reason));
            }
        }
        for relation in rule.relations.iter().filter(|it| !it.is_implied) {
            let [a, b] = relation.classes.map(class_type);
            let holds = match relation.kind {
                RelationKind::Narrower => quote!(#a.bits() < #b.bits()),
                RelationKind::SameSize => quote!(#a.bits() == #b.bits()),
                RelationKind::Half => quote!(2 * #a.bits() == #b.bits()),
            };
            code.extend(self.require(holds, "the widths do not suit the result".into()));
        }
        code
    }

    /// Defines the constant `top`, and those that it needs.
    fn compute(&mut self, top: TermId) -> TokenStream {
        let (rule, mut code) = (self.rule, TokenStream::new());
        for id in rule.terms_under(top) {
            let term = &rule.terms[id];
            if std::mem::replace(&mut self.is_computed[id], true) {
                continue;
            }
            let (name, ty, args) = (constant(id), class_type(term.class), term.args.iter().map(|&arg| constant(arg)));
            let subject = term.args.first().copied().unwrap_or(id);
            let body = match term.head {
                Head::Variable | Head::Immediate => continue,
                Head::Integer(number) => quote!(Bits::number(#ty, #number)),
                Head::Float(number) => quote!(Bits::float(#ty, #number as f64)),
                Head::Width => {
                    let measured = class_type(rule.terms[subject].class);
                    quote!(Bits::number(#ty, #measured.bits().into()))
                }
                Head::Fact(question) | Head::Hint(question) => {
                    let (method, subject) = (identifier(question.name()), term.args.iter().map(|&it| value(it)));
                    quote!(Bits::from(cx.#method(#(#subject)*)))
                }
                Head::AllOf => quote!(Bits::from(#(#args.is_true())&&*)),
                Head::Operation(operation) => {
                    let function = function(&self.operations[operation]);
                    quote!(meaning::#function(#(#args,)* #ty))
                }
            };
            code.extend(quote!(let #name = #body;));
        }
        code
    }

    fn build(&mut self) -> TokenStream {
        let (rule, mut code) = (self.rule, TokenStream::new());
        let operands = rule.made().flat_map(|term| rule.terms[term].args.clone()).chain([rule.result]);
        let mut constants: Vec<TermId> =
            operands.filter(|&it| rule.terms[it].is_constant && !rule.is_seen(it)).collect();
        constants.sort_unstable();
        constants.dedup();
        for id in constants {
            let (name, bits, ty) = (value(id), constant(id), class_type(rule.terms[id].class));
            if let Head::Integer(number) = rule.terms[id].head {
                code.extend(quote!(let #name = cx.number(#ty, #number);));
            } else {
                code.extend(self.compute(id));
                code.extend(quote!(let #name = cx.value_of(#bits);));
            }
        }
        code.extend(rule.keeps.iter().map(|&record| self.kept_flag(record)));
        for id in rule.made() {
            let term = &rule.terms[id];
            let Some(operation) = rule.operation(id).map(|operation| &self.operations[operation]) else { continue };
            let kept =
                rule.keeps.iter().filter(|&&it| operation.may_carry(it)).map(|it| format_ident!("kept_{}", it.name()));
            let (flags, args) = (term.flags.iter().map(|&it| flag(it)), term.args.iter().map(|&arg| value(arg)));
            let (name, op, ty) = (value(id), pattern(operation), class_type(term.class));
            code.extend(quote!(let #name = cx.make(#op, Flags::NONE #(| #flags)* #(| #kept)*, &[#(#args),*], #ty);));
        }
        let result = value(rule.result);
        quote!(#code Ok(#result))
    }

    fn kept_flag(&self, record: Record) -> TokenStream {
        let rule = self.rule;
        let carries = |term: TermId| rule.operation(term).is_some_and(|it| self.operations[it].may_carry(record));
        let carriers = (0..=rule.root).filter(|&term| rule.is_matched_operation(term) && carries(term)).map(value);
        let constants = rule.kept_constants(self.operations, record).into_iter().map(|(id, _)| {
            let function = rule.operation(id).map(|operation| breaks(&self.operations[operation], record));
            let (args, ty) = (rule.terms[id].args.iter().map(|&arg| constant(arg)), class_type(rule.terms[id].class));
            quote!(!meaning::#function(#(#args,)* #ty))
        });
        let (name, flag) = (format_ident!("kept_{}", record.name()), flag(record));
        quote!(let #name = if #(cx.flags(#carriers).has(#flag))&&* #(&& #constants)* { #flag } else { Flags::NONE };)
    }
}
