//! Generates what follows from the descriptions of an IR's operations: their enum, type check and evaluation.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::tokens::{camel_case, identifier, number, value_type};
use crate::rules::meaning::{Like, Meaning};
use crate::rules::operation::{Constraint, Operation};
use crate::rules::sorts::Sorts;
use crate::rules::{RelationKind, RuleSet};
use crate::target::Target;
use crate::{Error, Record};

/// The operation as a Rust pattern, which is also its value unless it holds more than a case.
pub(super) fn pattern(operation: &Operation) -> TokenStream {
    let variant = identifier(operation.variant);
    match &operation.payload[..] {
        [] => quote!(Op::#variant),
        _ if operation.case.is_empty() => quote!(Op::#variant(..)),
        [first, rest @ ..] => {
            let (first, case, rest) = (identifier(first), identifier(operation.case), rest.iter().map(|_| quote!(_)));
            quote!(Op::#variant(#first::#case #(, #rest)*))
        }
    }
}

pub(super) fn flag(record: Record) -> TokenStream {
    let name = identifier(&record.name().to_uppercase());
    quote!(Flags::#name)
}

/// The function in the module `meaning` that computes an operation.
pub(super) fn function(operation: &Operation) -> Ident {
    identifier(operation.node_name())
}

/// The function there that says whether the promise of a flag is broken.
pub(super) fn breaks(operation: &Operation, flag: Record) -> Ident {
    format_ident!("{}_breaks_{}", function(operation), flag.name())
}

pub(super) fn operations(rules: &RuleSet) -> TokenStream {
    let all = &rules.operations;
    let is_first = |index: usize| !all[..index].iter().any(|other| other.variant == all[index].variant);
    let variants: Vec<&Operation> = (0..all.len()).filter(|&index| is_first(index)).map(|index| &all[index]).collect();
    [declaration(&variants, all), type_check(&variants), evaluation(all)].into_iter().collect()
}

fn any_case(operation: &Operation) -> TokenStream {
    let variant = identifier(operation.variant);
    if operation.payload.is_empty() { quote!(Op::#variant) } else { quote!(Op::#variant(..)) }
}

fn declaration(variants: &[&Operation], all: &[Operation]) -> TokenStream {
    let declared = variants.iter().map(|it| {
        let (variant, payload) = (identifier(it.variant), it.payload.iter().map(|ty| identifier(ty)));
        let doc = Some(format!(" {}", it.doc)).filter(|_| !it.doc.is_empty()).into_iter();
        let payload = (!it.payload.is_empty()).then(|| quote!((#(#payload),*)));
        quote!(#(#[doc = #doc])* #variant #payload)
    });
    let patterns: Vec<TokenStream> = variants.iter().map(|it| any_case(it)).collect();
    let (names, effects) = (variants.iter().map(|it| it.name), variants.iter().map(|it| identifier(it.effect)));
    let terminators = variants.iter().filter(|it| it.is_terminator).map(|it| any_case(it));
    let plain = variants.iter().filter(|it| it.payload.is_empty()).map(|it| any_case(it));
    let mirrors = all.iter().filter_map(|it| {
        let (from, to) = (pattern(it), pattern(&all[it.mirror?]));
        Some(quote!(#from => Some(#to),))
    });
    let kinds: Vec<Ident> = variants.iter().map(|it| identifier(it.variant)).collect();
    let count = number(variants.len());
    let equalities = variants.iter().filter(|it| !it.payload.is_empty()).map(|it| {
        let fields = |side: char| (0..it.payload.len()).map(move |index| format_ident!("{side}{index}"));
        let (variant, left, right) = (identifier(it.variant), fields('a'), fields('b'));
        let pairs = fields('a').zip(fields('b')).map(|(a, b)| quote!(#a == #b));
        quote!((Op::#variant(#(#left),*), Op::#variant(#(#right),*)) => #(#pairs)&&*,)
    });
    let are_plain = variants.iter().map(|it| it.payload.is_empty());
    quote! {
        /// What an instruction does.
        #[derive(Clone, Copy, Debug, Eq, Hash)]
        #[allow(clippy::derived_hash_with_manual_eq, reason = "it compares what a derived one would")]
        #[repr(u8)]
        pub enum Op { #(#declared),* }

        /// An operation without what it holds.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum OpKind { #(#kinds),* }

        impl OpKind {
            pub const COUNT: usize = #count;
        }

        /// A derived comparison is too large to be inlined, though most are of one byte with a constant.
        impl PartialEq for Op {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                const ARE_PLAIN: &[bool; OpKind::COUNT] = &[#(#are_plain),*];
                self.kind() == other.kind() && (ARE_PLAIN[other.kind() as usize] || self.holds_the_same(other))
            }
        }

        impl Op {
            #[inline]
            pub fn kind(self) -> OpKind {
                match self { #(#patterns => OpKind::#kinds,)* }
            }

            #[inline(never)]
            fn holds_the_same(&self, other: &Self) -> bool {
                match (self, other) { #(#equalities)* _ => true }
            }

            /// Those that hold nothing.
            pub const PLAIN: &[Op] = &[#(#plain),*];

            pub fn name(self) -> &'static str {
                match self { #(#patterns => #names,)* }
            }

            /// The most that it may do, whatever it holds.
            #[inline]
            pub fn described_effect(self) -> Effect {
                const EFFECTS: &[Effect; OpKind::COUNT] = &[#(Effect::#effects),*];
                EFFECTS[self.kind() as usize]
            }

            #[inline]
            pub fn is_terminator(self) -> bool {
                matches!(self, #(#terminators)|*)
            }

            /// The operation that gives the same with its two operands exchanged.
            #[inline]
            pub fn mirror(self) -> Option<Op> {
                match self { #(#mirrors)* _ => None }
            }
        }
    }
}

fn type_check(variants: &[&Operation]) -> TokenStream {
    let mut groups: Vec<Vec<&Operation>> = Vec::new();
    for &operation in variants.iter().filter(|it| it.has_profile) {
        let is_alike =
            |other: &Operation| other.operands == operation.operands && other.constraints == operation.constraints;
        match groups.iter_mut().find(|group| is_alike(group[0])) {
            Some(group) => group.push(operation),
            None => groups.push(vec![operation]),
        }
    }
    let arms = groups.iter().map(|group| {
        let (patterns, count) = (group.iter().map(|it| any_case(it)), number(group[0].operands));
        let names = (1..=group[0].operands).map(|index| format_ident!("t{index}"));
        // What kind of types they are is the plainest thing to be told of, so it goes first.
        let (kinds, relations): (Vec<Constraint>, Vec<Constraint>) = group[0]
            .constraints
            .iter()
            .partition(|it| matches!(it, Constraint::Within(_, sorts) if sorts.iter().count() > 1));
        let checks = kinds.into_iter().chain(relations).map(constraint);
        quote!(#(#patterns)|* => { let [#(#names),*] = typing::count::<#count>(operands)?; #(#checks?;)* })
    });
    quote! {
        impl Op {
            /// Checks what its description says of its types, where `t0` is that of the result.
            #[inline]
            pub fn check_types(self, t0: Type, operands: &[Type]) -> Result<(), typing::Mismatch> {
                match self { #(#arms)* _ => {} }
                Ok(())
            }
        }
    }
}

fn constraint(constraint: Constraint) -> TokenStream {
    let ty = |index: usize| format_ident!("t{index}");
    let (function, a, b) = match constraint {
        Constraint::Within(value, sorts) => {
            let value = ty(value);
            return match (sorts, sorts.only()) {
                (Sorts::INTEGERS, _) => quote!(typing::integers(#value)),
                (Sorts::FLOATS, _) => quote!(typing::floats(#value)),
                (Sorts::POINTER, _) => quote!(typing::pointers(#value)),
                (_, Some(sort)) => {
                    let name = identifier(&sort.name.to_uppercase());
                    quote!(typing::same(#value, Type::#name.vector(t1.lanes())))
                }
                _ => quote!(typing::integers_or_pointers(#value)),
            };
        }
        Constraint::Same(a, b) => ("same", a.max(b), a.min(b)),
        Constraint::Count(a, b) => ("same_or_count", a, b),
        Constraint::Related(RelationKind::Narrower, a, b) => ("narrower", a, b),
        Constraint::Related(RelationKind::SameSize, a, b) => ("same_size", b, a),
        Constraint::Related(RelationKind::Half, a, b) => ("half", a, b),
    };
    let (function, a, b) = (identifier(function), ty(a), ty(b));
    quote!(typing::#function(#a, #b))
}

fn operand_names(operation: &Operation) -> Vec<Ident> {
    ["a", "b", "c"].into_iter().take(operation.operands).map(identifier).collect()
}

fn evaluation(all: &[Operation]) -> TokenStream {
    let meant: Vec<&Operation> = all.iter().filter(|it| it.value.is_some()).collect();
    let functions = meant.iter().map(|it| {
        let (name, args, value) = (function(it), operand_names(it), it.value.as_ref().map(expression));
        let promises = it.promises.iter().filter_map(|(flag, broken)| {
            let (breaks, broken) = (breaks(it, *flag), expression(broken.as_ref()?));
            Some(quote!(#[inline] pub fn #breaks(#(#args: Bits,)* ty: Type) -> bool {
                let r = #name(#(#args,)* ty);
                #broken.is_true()
            }))
        });
        quote!(#[inline] pub fn #name(#(#args: Bits,)* ty: Type) -> Bits { #value } #(#promises)*)
    });
    let values = meant.iter().map(|it| {
        let (pattern, name, args) = (pattern(it), function(it), operand_names(it));
        // What has no profile only moves bits, of whatever type.
        let on_scalars = it.has_profile.then(|| quote!(if !ty.is_vector()));
        quote!((#pattern, &[#(#args),*]) #on_scalars => meaning::#name(#(#args,)* ty),)
    });
    let poisons = meant.iter().map(|it| {
        let (pattern, args, own) = (pattern(it), operand_names(it), it.poison.iter().map(expression));
        let promised = it.promises.iter().filter(|promise| promise.1.is_some()).map(|&(record, _)| {
            let (flag, breaks) = (flag(record), breaks(it, record));
            quote!(flags.has(#flag) && meaning::#breaks(#(#args,)* ty))
        });
        let causes: Vec<TokenStream> = own.map(|own| quote!(#own.is_true())).chain(promised).collect();
        (!causes.is_empty()).then(|| quote!((#pattern, &[#(#args),*]) => #(#causes)||*,))
    });
    let nodes = meant.iter().map(|it| {
        let (name, op) = (it.node_name(), pattern(it));
        quote!(#name => #op,)
    });
    quote! {
        /// What each operation gives for constants, as a constant of the type `ty`.
        #[allow(unused_variables)]
        pub mod meaning {
            use super::{Bits, Type};
            #(#functions)*
        }

        impl Op {
            /// `None` for an operation whose meaning is not described, and for one that works on lanes.
            pub fn evaluate(self, operands: &[Bits], ty: Type) -> Option<Bits> {
                Some(match (self, operands) { #(#values)* _ => return None })
            }

            /// Whether it gives poison for these operands, which are not poison.
            #[allow(unused_variables)]
            pub fn makes_poison(self, flags: Flags, operands: &[Bits], ty: Type) -> bool {
                match (self, operands) { #(#poisons)* _ => false }
            }

            /// The operation that rules know by this name.
            pub fn from_node_name(name: &str) -> Option<Op> {
                Some(match name { #(#nodes)* _ => return None })
            }
        }
    }
}

fn expression(meaning: &Meaning) -> TokenStream {
    let type_of = |like: Like| match like {
        Like::Result => quote!(ty),
        Like::Bit => quote!(Type::I1),
        Like::Operand(_) => {
            let operand = expression(&Meaning::Value(like));
            quote!(#operand.ty)
        }
    };
    match meaning {
        &Meaning::Value(like) => {
            let name = identifier(if let Like::Operand(index) = like { ["a", "b", "c"][index] } else { "r" });
            quote!(#name)
        }
        &Meaning::Number(value, like) => {
            let (value, ty) = (Literal::i64_unsuffixed(value), type_of(like));
            quote!(Bits::number(#ty, #value))
        }
        Meaning::Apply { function, args, like, converts } => {
            let ty = if *converts { Some(quote!(ty)) } else { args.is_empty().then(|| type_of(*like)) };
            let (function, args) = (identifier(function), args.iter().map(expression).chain(ty));
            quote!(Bits::#function(#(#args),*))
        }
    }
}

/// An expression of type `ty` that gives the value for `op`, or `otherwise`.
///
/// It looks in a table by the kind, or by the case for a variant that has cases. One `match` would be a jump that
/// cannot be predicted.
pub(super) fn look_up(values: &[(&Operation, TokenStream)], ty: TokenStream, otherwise: TokenStream) -> TokenStream {
    let (mut plain, mut by_case) = (Vec::new(), BTreeMap::<&str, Vec<TokenStream>>::new());
    for (operation, value) in values {
        let (variant, case) = (identifier(operation.variant), identifier(operation.case));
        match operation.payload.first().filter(|_| !operation.case.is_empty()).map(|cases| identifier(cases)) {
            Some(cases) => by_case.entry(operation.variant).or_default().push(quote!(#cases::#case => #value,)),
            None => plain.push(quote!(table[OpKind::#variant as usize] = #value;)),
        }
    }
    let arms = by_case.into_iter().map(|(variant, cases)| {
        let variant = identifier(variant);
        quote!(#[allow(unreachable_patterns)] Op::#variant(case, ..) => match case { #(#cases)* _ => #otherwise },)
    });
    quote! {
        static BY_KIND: [#ty; OpKind::COUNT] = { let mut table = [#otherwise; _]; #(#plain)* table };
        match op { #(#arms)* _ => BY_KIND[op.kind() as usize] }
    }
}

pub(super) fn nodes(rules: &RuleSet) -> Result<TokenStream, Error> {
    let mut nodes = Vec::new();
    for operation in &rules.operations {
        let Some(node) = operation.selected_as else { continue };
        let opcode: &str = node.get("Opcode")?;
        let node = camel_case(opcode.rsplit("::").next().unwrap_or(opcode));
        nodes.push((operation, quote!(Some(Node::#node))));
    }
    let body = look_up(&nodes, quote!(Option<Node>), quote!(None));
    Ok(quote! {
        /// The node by which patterns know an operation.
        #[inline]
        pub fn node(op: Op) -> Option<Node> { #body }
    })
}

pub(super) fn types(target: &Target) -> TokenStream {
    let (mut constants, mut to_target, mut to_ir) = (Vec::new(), Vec::new(), Vec::new());
    for (index, ty) in target.types.list.iter().enumerate() {
        let (name, variant) = (format_ident!("TYPE_{index}"), value_type(target, index));
        let Some((lane, lanes)) = ty.lanes() else {
            let bits = Literal::u32_unsuffixed(if ty.size == 0 { 64 } else { ty.size });
            to_ir.push(quote!(#variant => Type::int(#bits),));
            continue;
        };
        let lane = if lane.starts_with('i') {
            let bits = Literal::u32_unsuffixed(ty.size / lanes.max(1));
            quote!(int(#bits))
        } else {
            let name = identifier(&lane.to_uppercase());
            quote!(#name)
        };
        let lanes = Literal::u32_unsuffixed(lanes);
        constants.push(quote!(const #name: Type = Type::#lane.vector(#lanes);));
        to_target.push(quote!(#name => #variant,));
        to_ir.push(quote!(#variant => #name,));
    }
    quote! {
        #(#constants)*

        /// `None` for a type that is not described, as no pointer is.
        #[inline]
        pub fn value_type(ty: Type) -> Option<ValueType> {
            Some(match ty { #(#to_target)* _ => return None })
        }

        /// An integer of its size stands for a type that the IR does not have.
        pub fn ir_type(ty: ValueType) -> Type {
            match ty { #(#to_ir)* }
        }
    }
}
