//! Generates the selector: a program for each operation, the rules, and a function for each code block.
//!
//! The matcher that runs the programs is the same for every target, and stands in `runtime/matcher.rs`.

use std::hash::Hash;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use rustc_hash::FxHashMap;

use super::program::{Step, factor};
use super::tokens::{identifier, number, origin, strings, type_mask, value_type};
use crate::target::{Action, Check, Hook, HookKind, Interner, Operation, Place, Range, Rule, Target};

const MATCHER: &str = include_str!("runtime/matcher.rs");

pub(super) fn generate(target: &Target) -> TokenStream {
    let matcher = matcher();
    let mut constants = Constants::default();
    let tables = [programs(target, &mut constants), rules(target, &mut constants), hooks(target)];
    let ranges = constants.ranges.items.iter().map(|range| {
        let [least, greatest, step] = [range.least, range.greatest, range.step].map(Literal::i64_unsuffixed);
        quote!(Range { least: #least, greatest: #greatest, step: #step })
    });
    let type_sets = &constants.type_sets.items;
    let nodes = number(target.folds.items.len() + 1);
    let type_sets = type_sets.iter().copied().map(type_mask);
    quote! {
        #matcher
        #(#tables)*
        const MAX_NODES: usize = #nodes;
        static RANGES: &[Range] = &[#(#ranges),*];
        static TYPE_SETS: &[u64] = &[#(#type_sets),*];
    }
}

/// The items of the module, which stand beside their tables here and so need neither its import nor its visibility.
fn matcher() -> TokenStream {
    let (_, items) = MATCHER.split_once("use super::*;").expect("the matcher imports its tables");
    items.replace("pub(super) ", "").parse().expect("the matcher is made of Rust's tokens")
}

/// What is too wide to stand in a step or an action.
#[derive(Default)]
struct Constants {
    ranges: Interner<Range>,
    type_sets: Interner<crate::target::TypeSet>,
}

/// Lists laid end to end, each distinct one once: a family of intrinsics shares one program and one recipe.
struct Pool<T> {
    starts: FxHashMap<Vec<T>, usize>,
    entries: Vec<TokenStream>,
}

impl<T: Eq + Hash> Pool<T> {
    fn new() -> Self {
        Self { starts: FxHashMap::default(), entries: Vec::new() }
    }

    fn add(&mut self, list: Vec<T>, end: TokenStream, spell: impl FnMut(&T) -> TokenStream) -> Literal {
        number(*self.starts.entry(list).or_insert_with_key(|list| {
            let start = self.entries.len();
            self.entries.extend(list.iter().map(spell).chain([end]));
            start
        }))
    }
}

fn place(place: Place) -> TokenStream {
    let [node, operand] = [place.node, place.operand].map(number);
    quote!(At(#node, #operand))
}

fn operation_number(target: &Target, operation: Operation) -> Literal {
    number(match operation {
        Operation::Node(index) => index,
        Operation::Intrinsic(index) => target.operations.nodes.len() + index,
    })
}

fn programs(target: &Target, constants: &mut Constants) -> TokenStream {
    let (nodes, intrinsics) = (target.operations.nodes.len(), target.operations.intrinsics.len());
    let (mut pool, mut starts, mut first_rules, mut rules_so_far) = (Pool::new(), Vec::new(), Vec::new(), 0);
    for operation in (0..nodes).map(Operation::Node).chain((0..intrinsics).map(Operation::Intrinsic)) {
        let rules = target.rules_of(operation);
        starts.push(pool.add(factor(rules), quote!((Test::End, 0)), |&it| step(target, it, constants)));
        first_rules.push(number(rules_so_far));
        rules_so_far += rules.len();
    }
    let (steps, nodes) = (pool.entries, number(nodes));
    quote! {
        const NODE_COUNT: usize = #nodes;
        /// Each test, and how many steps to skip if it fails.
        static STEPS: &[(Test, u16)] = &[#(#steps),*];
        /// By operation: the nodes, then the intrinsics.
        static PROGRAM_STARTS: &[u32] = &[#(#starts),*];
        static FIRST_RULES: &[u32] = &[#(#first_rules),*];
    }
}

fn step(target: &Target, step: Step, constants: &mut Constants) -> TokenStream {
    let (check, skip) = match step {
        Step::Test(check, skip) => (check, number(skip)),
        Step::Accept(rule) => {
            let rule = number(rule);
            return quote!((Test::Accept(#rule), 0));
        }
    };
    let n = |value: usize| TokenStream::from(proc_macro2::TokenTree::from(number(value)));
    let (name, fields) = match check {
        Check::Arity { node, results, operands, variadic } => {
            ("Arity", vec![n(node), n(results), n(operands), quote!(#variadic)])
        }
        Check::ResultTypes { first, count, types } => {
            ("Results", vec![n(first), n(count), n(constants.type_sets.intern(types))])
        }
        Check::OperandTypes { first, count, types } => {
            ("Operands", vec![place(first), n(count), n(constants.type_sets.intern(types))])
        }
        Check::Fold { place: at, operation, into } => {
            let operation = operation_number(target, operation);
            ("Fold", vec![place(at), n(into), quote!(#operation)])
        }
        Check::Constant { place: at, range } => ("Constant", vec![place(at), n(constants.ranges.intern(range))]),
        Check::Same(a, b) => ("Same", vec![place(a), place(b)]),
        Check::NodeHook { node, hook } => ("Node", vec![n(node), n(hook)]),
        Check::ValueHook { place: at, hook } => match target.hooks.list[hook].kind {
            HookKind::Complex { parts: 1.. } => ("Complex", vec![place(at), n(hook)]),
            _ => ("Value", vec![place(at), n(hook)]),
        },
    };
    let name = format_ident!("{name}");
    quote!((Test::#name(#(#fields),*), #skip))
}

fn rules(target: &Target, constants: &mut Constants) -> TokenStream {
    let (mut choosers, mut recipes) = (Pool::new(), Pool::new());
    choosers.add(Vec::new(), quote!(Chooser::End), |_| unreachable!());
    let mut row = |rule: &Rule| {
        let chosen = rule.actions.iter().copied().filter(chooses).collect();
        let chosen = choosers.add(chosen, quote!(Chooser::End), |&it| action(target, it, constants));
        let deeds = recipe(&rule.actions);
        let recipe = plain_recipe(&deeds).unwrap_or_else(|| {
            let start = recipes.add(deeds, quote!(Action::End), |&it| deed(target, it, constants));
            quote!(Recipe::Actions(#start))
        });
        let [opcode, requirement] = [rule.instruction, rule.requirement].map(number);
        quote!(RuleData(#opcode, #requirement, #chosen, #recipe))
    };
    let rows: Vec<TokenStream> = target.rules.iter().map(&mut row).collect();
    // Most rules are an instruction's own pattern.
    let pats = target.rules.iter().map(|rule| Some(rule.record).filter(|record| record.is_a("Pat")));
    let origins = strings(pats.map(|pat| pat.map_or(String::new(), |pat| origin(pat))));
    let emits = |actions: &[Action]| actions.iter().filter(|action| matches!(action, Action::Emit(_))).count();
    let nested = number(target.rules.iter().map(|rule| emits(&rule.actions)).max().unwrap_or(0).max(1));
    let (choosers, actions) = (choosers.entries, recipes.entries);
    quote! {
        const MAX_NESTED: usize = #nested;
        static CHOOSERS: &[Chooser] = &[#(#choosers),*];
        static ACTIONS: &[Action] = &[#(#actions),*];
        static RULES: &[RuleData] = &[#(#rows),*];
        static RULE_ORIGINS: Strings = #origins;
    }
}

/// Whether an action picks a spelling, which may refuse the rule. Those are done ahead of the rest.
fn chooses(action: &Action) -> bool {
    matches!(action, Action::Choice(_) | Action::Chosen(..) | Action::Computed { .. })
}

/// An entry of a recipe.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Deed {
    Action(Action),
    /// The first, and the count, of the spellings that were picked.
    Choices(usize, usize),
}

/// Makes one entry of the actions that take neighbouring operands in the same way.
fn recipe(actions: &[Action]) -> Vec<Deed> {
    let mut chosen = 0;
    let deed = |action: &Action| {
        chosen += usize::from(chooses(action));
        if chooses(action) { Deed::Choices(chosen - 1, 1) } else { Deed::Action(*action) }
    };
    let mut deeds: Vec<Deed> = actions.iter().map(deed).collect();
    deeds.dedup_by(|next, last| {
        let (count, more) = match (last, *next) {
            (Deed::Choices(_, count), Deed::Choices(_, more)) => (count, more),
            (Deed::Action(Action::Sources(at, count)), Deed::Action(Action::Sources(then, more)))
            | (Deed::Action(Action::Registers(at, count)), Deed::Action(Action::Registers(then, more)))
                if (then.node, then.operand) == (at.node, at.operand + *count) =>
            {
                (count, more)
            }
            _ => return false,
        };
        let fits = *count + more <= u8::MAX.into();
        *count += if fits { more } else { 0 };
        fits
    });
    deeds
}

fn plain_recipe(deeds: &[Deed]) -> Option<TokenStream> {
    let mut rest = deeds.strip_prefix(&[Deed::Action(Action::Results)])?;
    let (mut registers, mut sources) = (0, 0);
    if let [Deed::Action(Action::Registers(Place { node: 0, operand: 0 }, count)), more @ ..] = rest {
        (registers, rest) = (*count, more);
    }
    if let [Deed::Action(Action::Sources(Place { node: 0, operand }, count)), more @ ..] = rest
        && *operand == registers
    {
        (sources, rest) = (*count, more);
    }
    let [registers, sources] = [registers, sources].map(number);
    matches!(rest, [] | [Deed::Choices(..)]).then(|| quote!(Recipe::Plain(#registers, #sources)))
}

fn deed(target: &Target, deed: Deed, constants: &mut Constants) -> TokenStream {
    match deed {
        Deed::Action(it) => action(target, it, constants),
        Deed::Choices(first, count) => {
            let [first, count] = [first, count].map(number);
            quote!(Action::Choices(#first, #count))
        }
    }
}

fn action(target: &Target, action: Action, constants: &mut Constants) -> TokenStream {
    let kind = if chooses(&action) { quote!(Chooser) } else { quote!(Action) };
    let (name, at, numbers) = match action {
        Action::Results => return quote!(Action::Results),
        Action::DefineTemporary(ty) => {
            let ty = value_type(target, ty);
            return quote!(Action::DefineTemporary(#ty));
        }
        Action::UseTemporary(index) => ("UseTemporary", None, vec![index]),
        Action::Registers(at, count) => ("Registers", Some(at), vec![count]),
        Action::Sources(at, count) => ("Sources", Some(at), vec![count]),
        Action::Rest(at) => ("Rest", Some(at), vec![]),
        Action::Literal(value) => ("Literal", None, vec![constants.ranges.intern(Range::only(value))]),
        Action::Transform(at, hook) => ("Transform", Some(at), vec![hook]),
        Action::Complex(at, hook) => ("Complex", Some(at), vec![hook]),
        Action::Choice(choice) => ("Choice", None, vec![choice]),
        Action::Chosen(at, first) => ("Chosen", Some(at), vec![first]),
        Action::Computed { first, count, hook } => ("Computed", None, vec![first, count, hook]),
        Action::Emit(instruction) => ("Emit", None, vec![instruction]),
    };
    let (name, at, numbers) = (format_ident!("{name}"), at.map(place).into_iter(), numbers.into_iter().map(number));
    quote!(#kind::#name(#(#at,)* #(#numbers),*))
}

/// Named for its record and line, since a type error in a code block is reported by rustc in this function.
fn hook_function(index: usize, hook: &Hook) -> (Ident, TokenStream) {
    let origin = origin(hook.record);
    let (name, doc, body) =
        (identifier(&format!("code_{index}_{}", origin.to_lowercase())), format!(" {origin}"), &hook.body);
    let (node, value) = (quote!(<Context<'c> as Selector>::Inst), quote!(<Context<'c> as Selector>::Value));
    let (parameters, result) = match hook.kind {
        HookKind::NodePredicate => (quote!(node: #node), quote!(bool)),
        HookKind::Modifier => (quote!(node: #node), quote!(usize)),
        HookKind::ValuePredicate => (quote!(value: #value), quote!(bool)),
        HookKind::ImmediatePredicate => (quote!(imm: i64), quote!(bool)),
        HookKind::Transform => (quote!(imm: i64), quote!(i64)),
        HookKind::Complex { parts } => (quote!(value: #value), quote!(Option<[Operand<#value>; #parts]>)),
    };
    let function = quote! {
        #[doc = #doc]
        #[allow(unused_variables)]
        fn #name<'c>(cx: &Context<'c>, #parameters) -> #result { #(#body)* }
    };
    (name, function)
}

fn hooks(target: &Target) -> TokenStream {
    let (mut functions, mut on_node, mut on_value, mut transforms, mut complex) =
        (vec![], vec![], vec![], vec![], vec![]);
    for (index, hook) in target.hooks.list.iter().enumerate() {
        let ((name, function), index) = (hook_function(index, hook), number(index));
        functions.push(function);
        match hook.kind {
            HookKind::NodePredicate => on_node.push(quote!(#index => #name(self, node).into(),)),
            HookKind::Modifier => on_node.push(quote!(#index => #name(self, node),)),
            HookKind::ValuePredicate => on_value.push(quote!(#index => #name(self, value),)),
            HookKind::ImmediatePredicate => {
                on_value.push(quote!(#index => self.constant(value).is_some_and(|imm| #name(self, imm)),))
            }
            HookKind::Transform => transforms.push(quote!(#index => #name(self, imm),)),
            HookKind::Complex { .. } => {
                on_value.push(quote!(#index => #name(self, value).is_some(),));
                complex.push(quote!(#index => #name(self, value).into_iter().for_each(|parts| out.extend(parts)),));
            }
        }
    }
    quote! {
        #(#functions)*

        #[allow(unused_variables, unreachable_code, clippy::match_single_binding)]
        impl Hooks for Context<'_> {
            fn on_node(&self, hook: u16, node: Self::Inst) -> usize {
                match hook { #(#on_node)* _ => unreachable!() }
            }

            fn on_value(&self, hook: u16, value: Self::Value) -> bool {
                match hook { #(#on_value)* _ => unreachable!() }
            }

            fn transform(&self, hook: u16, imm: i64) -> i64 {
                match hook { #(#transforms)* _ => unreachable!() }
            }

            fn complex(&self, hook: u16, value: Self::Value, out: &mut Vec<Operand<Self::Value>>) {
                match hook { #(#complex)* _ => unreachable!() }
            }
        }
    }
}
