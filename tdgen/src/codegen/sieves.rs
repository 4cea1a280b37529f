//! Generates the tables that pick the few rules worth trying on an instruction.
//!
//! Each attempt at an operation is a bit of a word. The type, what defines each operand, which operands are equal and
//! the hints each give a word of the attempts that they allow, and the candidates are what all allow.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::ir::look_up;
use super::tokens::{identifier, number};
use crate::rules::operation::Operation;
use crate::rules::sorts::SORTS;
use crate::rules::{Head, Rule, RuleSet, Term, TermId};

/// The shapes that are no operation: `OTHER`, `UNDEFINED`, `ZERO`, `ONE` and `CONSTANT`.
const PLAIN_SHAPES: usize = 5;
const OPERAND_PAIRS: [(usize, usize); 3] = [(0, 1), (0, 2), (1, 2)];

/// A rule as it is tried on an instruction, which may have the first two operands in the other order.
#[derive(Clone, Copy)]
struct Attempt {
    rule: usize,
    is_swapped: bool,
}

struct Tables<'t, 'a> {
    set: &'t RuleSet<'a>,
    /// The operations that patterns have below their roots.
    inner: Vec<usize>,
    /// The names of those that take no operand.
    hints: BTreeSet<&'a str>,
    attempts: Vec<Attempt>,
    words: Vec<u64>,
    places: BTreeMap<u64, usize>,
}

pub(super) fn generate(set: &RuleSet) -> TokenStream {
    let attempts_at =
        |operation: usize| (0..set.rules.len()).flat_map(move |rule| attempts(set, operation, rule)).collect();
    let by_operation: Vec<Vec<Attempt>> = (0..set.operations.len()).map(attempts_at).collect();
    let mut tables = Tables::new(set);
    let is_only_root = |it: &usize| !by_operation[*it].is_empty() && !tables.inner.contains(it);
    let numbered: Vec<usize> =
        tables.inner.iter().copied().chain((0..set.operations.len()).filter(is_only_root)).collect();

    let (mut sieves, mut starts) = (Vec::new(), vec![0; PLAIN_SHAPES + 1]);
    for &operation in &numbered {
        sieves.extend(by_operation[operation].chunks(64).map(|chunk| tables.sieve(chunk)));
        starts.push(sieves.len());
    }
    let (starts, numbering) = (starts.into_iter().map(number), numbering(set, &numbered));
    let (shapes, sorts) = (number(PLAIN_SHAPES + tables.inner.len()), number(SORTS.len()));
    let attempts = tables.attempts.iter().map(|&Attempt { rule, is_swapped }| {
        let rule = number(rule);
        quote!(Attempt(Rule(#rule), #is_swapped))
    });
    let words = tables.words.iter().map(|&word| Literal::u64_unsuffixed(word));
    let equalities = OPERAND_PAIRS.map(|(a, b)| quote!(args[#a] == args[#b])).into_iter();
    let conditions: Vec<TokenStream> =
        equalities.chain(tables.hints.iter().map(|&hint| identifier(hint)).map(|hint| quote!(cx.#hint()))).collect();
    let (condition_count, condition_places) = (number(conditions.len()), (0..conditions.len()).map(number));
    quote! {
        /// What defines an operand.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct Shape(u16);

        impl Shape {
            pub const OTHER: Self = Self(0);
            pub const UNDEFINED: Self = Self(1);
            pub const ZERO: Self = Self(2);
            pub const ONE: Self = Self(3);
            pub const CONSTANT: Self = Self(4);

            #[inline]
            pub fn of(op: Op) -> Self {
                Self(Some(operation_number(op)).filter(|&number| number < #shapes).unwrap_or(0))
            }

            #[inline]
            pub fn is_constant(self) -> bool {
                (Self::UNDEFINED.0..=Self::CONSTANT.0).contains(&self.0)
            }
        }

        /// Which rules are sought.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Search {
            Early,
            /// Those of the early rules that wait for a hint without operands.
            Hinted,
            Late,
            /// The late rules that are not early too.
            OnlyLate,
            Expansion,
        }

        /// A rule, and whether it takes the instruction's first two operands in the other order.
        #[derive(Clone, Copy)]
        pub struct Attempt(pub Rule, pub bool);

        /// For up to 64 attempts at one operation. A `u16` is the place of a word.
        pub struct Sieve {
            by_search: [u64; 5],
            unless: [u64; #condition_count],
            attempts: [u32; 2],
            by_sort: [u16; #sorts],
            by_shape: [[u16; 3]; #shapes],
        }

        impl Sieve {
            /// In the order in which their attempts are made.
            #[inline]
            pub fn all_for(op: Op) -> &'static [Self] {
                let number = usize::from(operation_number(op));
                &SIEVES[usize::from(STARTS[number])..usize::from(STARTS[number + 1])]
            }

            #[inline]
            pub fn attempts(&self) -> &'static [Attempt] {
                &ATTEMPTS[self.attempts[0] as usize..self.attempts[1] as usize]
            }

            /// A bit for each attempt that may succeed.
            #[inline(always)]
            pub fn candidates<'f>(&self, cx: &impl Rewriter<'f>, search: Search, args: [Value; 3], shapes: [Shape; 3]) -> u64 {
                let by_shape = |index: usize| WORDS[usize::from(self.by_shape[usize::from(shapes[index].0)][index])];
                let by_sort = WORDS[usize::from(self.by_sort[cx.sort(cx.ty(args[0])) as usize])];
                self.by_search[search as usize] & by_sort & by_shape(0) & by_shape(1) & by_shape(2)
                    #(& (self.unless[#condition_places] | u64::from(#conditions).wrapping_neg()))*
            }
        }

        #numbering
        const STARTS: &[u16] = &[#(#starts),*];
        const SIEVES: &[Sieve] = &[#(#sieves),*];
        const ATTEMPTS: &[Attempt] = &[#(#attempts),*];
        const WORDS: &[u64] = &[#(#words),*];
    }
}

fn numbering(set: &RuleSet, numbered: &[usize]) -> TokenStream {
    let numbers = (PLAIN_SHAPES..).map(|place| number(place).into_token_stream());
    let values: Vec<(&Operation, TokenStream)> = numbered.iter().map(|&it| &set.operations[it]).zip(numbers).collect();
    let body = look_up(&values, quote!(u16), quote!(0));
    quote! {
        /// 0 for one that no rule names.
        #[inline]
        fn operation_number(op: Op) -> u16 { #body }
    }
}

/// Whether it can matter in which order an instruction has the operands of this part of a pattern. A constant is
/// always second, and two names that appear nowhere else are as good one way as the other.
pub(super) fn order_matters(rule: &Rule, term: TermId) -> bool {
    let is_free = |arg: TermId| {
        let uses = rule.terms[..=rule.root].iter().flat_map(|it| &it.args).filter(|&&it| it == arg).count();
        let is_asked_about = rule.terms.iter().any(|it| it.is_constant && it.args.contains(&arg));
        rule.terms[arg].head == Head::Variable && uses == 1 && !is_asked_about
    };
    match rule.terms[term].args[..] {
        [a, b] => a != b && !rule.terms[b].is_constant && !(is_free(a) && is_free(b)),
        _ => false,
    }
}

fn attempts(set: &RuleSet, operation: usize, rule: usize) -> impl Iterator<Item = Attempt> {
    let data = &set.rules[rule];
    let own = data.operation(data.root).expect("a pattern is an operation");
    let is_mirror = set.operations[own].mirror == Some(operation);
    let ends_in_constant = data.terms[data.root].args.last().is_some_and(|&arg| data.terms[arg].is_constant);
    let swaps = is_mirror
        && !data.is_expansion
        && if own == operation { order_matters(data, data.root) } else { !ends_in_constant };
    let orders = [(own == operation, false), (swaps, true)];
    orders.into_iter().filter(|order| order.0).map(move |(_, is_swapped)| Attempt { rule, is_swapped })
}

/// The hints without operands that must be true for the rule to apply.
fn required_hints<'a>(rule: &Rule<'a>) -> impl Iterator<Item = &'a str> {
    rule.conditions().iter().filter_map(|&id| match rule.terms[id].head {
        Head::Hint(hint) if rule.terms[id].args.is_empty() => Some(hint.name()),
        _ => None,
    })
}

impl<'t, 'a> Tables<'t, 'a> {
    fn new(set: &'t RuleSet<'a>) -> Self {
        let mut inner = BTreeSet::new();
        for rule in &set.rules {
            let operands = rule.terms[rule.root].args.iter().filter(|&&arg| rule.is_matched_operation(arg));
            inner.extend(operands.filter_map(|&arg| rule.operation(arg)));
        }
        inner.extend(inner.clone().into_iter().filter_map(|it| set.operations[it].mirror));
        let (hints, (attempts, words, places)) =
            (set.rules.iter().flat_map(required_hints).collect(), Default::default());
        Self { set, inner: inner.into_iter().collect(), hints, attempts, words, places }
    }

    fn place(&mut self, word: u64) -> Literal {
        number(*self.places.entry(word).or_insert_with(|| {
            self.words.push(word);
            self.words.len() - 1
        }))
    }

    fn sieve(&mut self, attempts: &[Attempt]) -> TokenStream {
        let set = self.set;
        // Each rule, with the terms for the instruction's operands.
        let patterns: Vec<(&Rule, [Option<TermId>; 3])> = (attempts.iter())
            .map(|it| (&set.rules[it.rule], if it.is_swapped { [1, 0, 2] } else { [0, 1, 2] }))
            .map(|(rule, order)| (rule, order.map(|index| rule.terms[rule.root].args.get(index).copied())))
            .collect();
        let word = |allows: &dyn Fn(&Rule, [Option<TermId>; 3]) -> bool| -> u64 {
            (0..).zip(&patterns).filter(|(_, it)| allows(it.0, it.1)).map(|(bit, _)| 1 << bit).sum()
        };
        let of_operand = |index: usize, allows: &dyn Fn(&Rule, &Term) -> bool| {
            word(&|rule, args| args[index].is_none_or(|arg| allows(rule, &rule.terms[arg])))
        };

        let searches: [fn(&Rule) -> bool; 5] = [
            |it| it.early,
            |it| it.early && required_hints(it).next().is_some(),
            |it| it.late,
            |it| it.late && !it.early,
            |it| it.is_expansion,
        ];
        let by_search = searches.map(|is_sought| word(&|rule, _| is_sought(rule))).map(Literal::u64_unsuffixed);
        // A constant that is named twice is compared by its bits.
        let unless_equal = OPERAND_PAIRS.map(|(a, b)| {
            word(&|rule, args| args[a] != args[b] || args[a].is_none_or(|arg| rule.terms[arg].is_constant))
        });
        let unless_hinted = self.hints.iter().map(|&hint| word(&|rule, _| required_hints(rule).all(|it| it != hint)));
        let unless: Vec<Literal> = unless_equal.into_iter().chain(unless_hinted).map(Literal::u64_unsuffixed).collect();
        let by_sort: Vec<Literal> = (0..SORTS.len())
            .map(|sort| self.place(of_operand(0, &|rule, term| rule.classes[term.class].0 >> sort & 1 == 1)))
            .collect();

        let by_shape = [0, 1, 2].map(|index| {
            let any = of_operand(index, &|_, term| term.head == Head::Variable);
            let constant_but = |literals: &[i64]| {
                let is_other = |term: &Term| matches!(term.head, Head::Integer(it) if literals.contains(&it));
                any | of_operand(index, &|_, term| term.is_constant && !is_other(term))
            };
            // As an `i1`, -1 is 1.
            let mut words = vec![any, any, constant_but(&[1, -1]), constant_but(&[0]), constant_but(&[0, 1])];
            let mut by_operation: BTreeMap<usize, u64> = BTreeMap::new();
            for (bit, (rule, args)) in patterns.iter().enumerate() {
                let own = args[index].filter(|&arg| rule.is_matched_operation(arg)).and_then(|arg| rule.operation(arg));
                let forms = own.into_iter().chain(own.and_then(|it| set.operations[it].mirror));
                forms.for_each(|form| *by_operation.entry(form).or_insert(any) |= 1 << bit);
            }
            words.extend(self.inner.iter().map(|it| by_operation.get(it).copied().unwrap_or(any)));
            words
        });
        let rows: Vec<TokenStream> = (0..by_shape[0].len())
            .map(|shape| by_shape.each_ref().map(|words| self.place(words[shape])))
            .map(|row| quote!([#(#row),*]))
            .collect();

        let [start, end] = [0, attempts.len()].map(|it| number(self.attempts.len() + it));
        self.attempts.extend(attempts);
        quote!(Sieve {
            by_search: [#(#by_search),*],
            unless: [#(#unless),*],
            attempts: [#start, #end],
            by_sort: [#(#by_sort),*],
            by_shape: [#(#rows),*],
        })
    }
}
