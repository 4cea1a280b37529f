//! Generates the nodes, the table of legal operations, and the intrinsics with their look-ups.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::tokens::{camel_case, number, strings};
use crate::target::Target;

/// The properties that the generated `Intrinsic` answers for, each with the name of its method.
const PROPERTIES: [(&str, &str); 5] = [
    ("IntrNoMem", "touches_no_memory"),
    ("IntrReadMem", "only_reads_memory"),
    ("IntrHasSideEffects", "has_side_effects"),
    ("IntrConvergent", "is_convergent"),
    ("IntrNoReturn", "never_returns"),
];

pub(super) fn generate(target: &Target) -> TokenStream {
    [nodes(target), intrinsics(target)].into_iter().collect()
}

fn nodes(target: &Target) -> TokenStream {
    let nodes = &target.operations.nodes;
    let variants = nodes.iter().map(|node| camel_case(node.name));
    let names = strings(nodes.iter().map(|node| node.name));
    let bounds = (0..=nodes.len()).map(|node| number(target.legal.partition_point(|legal| legal.node < node)));
    let legal = target.legal.iter().map(|legal| {
        let [operand, result, requirement] = [legal.operand, legal.result, legal.requirement].map(number);
        quote!((#operand, #result, #requirement))
    });
    quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Node { #(#variants),* }

        static NODE_NAMES: Strings = #names;
        /// By node: the type of the first operand, that of the result, and the requirement.
        static LEGAL: &[(u8, u8, u16)] = &[#(#legal),*];
        static LEGAL_BOUNDS: &[u32] = &[#(#bounds),*];

        impl Node {
            pub fn name(self) -> &'static str {
                NODE_NAMES.get(self as usize)
            }

            /// What it takes to select this node, if it is declared legal on these types.
            pub fn legal(self, first_operand: ValueType, result: ValueType) -> Option<Requirement> {
                let entries = &LEGAL[LEGAL_BOUNDS[self as usize] as usize..LEGAL_BOUNDS[self as usize + 1] as usize];
                let entry = entries.iter().find(|entry| (entry.0, entry.1) == (first_operand as u8, result as u8))?;
                Some(Requirement(entry.2))
            }
        }
    }
}

fn intrinsics(target: &Target) -> TokenStream {
    let operations = &target.operations;
    let mut spellings: Vec<(&str, usize)> =
        operations.intrinsic_names.iter().map(|(name, &index)| (name.as_str(), index)).collect();
    let mut builtins: Vec<(&str, usize)> =
        operations.builtin_names.iter().map(|(&name, &index)| (name, index)).collect();
    spellings.sort_unstable();
    builtins.sort_unstable();
    let own_names =
        operations.intrinsics.iter().map(|it| number(spellings.partition_point(|&(name, _)| name < it.name.as_str())));
    let lookup = |sorted: &[(&str, usize)]| {
        let (names, numbers) =
            (strings(sorted.iter().map(|&(name, _)| name)), sorted.iter().map(|&(_, index)| number(index)));
        quote!((#names, &[#(#numbers),*]))
    };
    let (spellings_table, builtins_table) = (lookup(&spellings), lookup(&builtins));
    let properties = operations.intrinsics.iter().map(|intrinsic| {
        let has = |name: &str| intrinsic.properties.iter().any(|property| property.name() == name);
        PROPERTIES.iter().enumerate().map(|(bit, (name, _))| u8::from(has(name)) << bit).sum::<u8>()
    });
    let properties = Literal::byte_string(&properties.collect::<Vec<u8>>());
    let methods = PROPERTIES.iter().enumerate().map(|(bit, (_, method))| {
        let (method, mask) = (quote::format_ident!("{method}"), number(1 << bit));
        quote!(pub fn #method(self) -> bool { INTRINSIC_PROPERTIES[usize::from(self.0)] & #mask != 0 })
    });
    let result_bits: Vec<u8> = operations.intrinsics.iter().map(|intrinsic| intrinsic.result_bits).collect();
    let result_bits = Literal::byte_string(&result_bits);
    let positive = operations.intrinsics.iter().enumerate().filter(|it| it.1.is_positive).map(|it| number(it.0));
    let indices = operations.intrinsics.iter().enumerate().filter(|it| it.1.is_index).map(|it| number(it.0));
    let cheap = operations.intrinsics.iter().enumerate().filter(|it| it.1.is_cheap).map(|it| number(it.0));
    let count = number(operations.intrinsics.len());
    quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Intrinsic(pub u16);

        /// Sorted names, and the intrinsic that each stands for.
        static INTRINSIC_SPELLINGS: (Strings, &[u16]) = #spellings_table;
        static BUILTIN_NAMES: (Strings, &[u16]) = #builtins_table;
        static INTRINSIC_NAMES: &[u16] = &[#(#own_names),*];
        static INTRINSIC_PROPERTIES: &[u8] = #properties;
        static INTRINSIC_RESULT_BITS: &[u8] = #result_bits;

        impl Intrinsic {
            pub fn all() -> impl Iterator<Item = Self> {
                (0..#count).map(Self)
            }

            pub fn from_name(name: &str) -> Option<Self> {
                INTRINSIC_SPELLINGS.0.search(name).map(|index| Self(INTRINSIC_SPELLINGS.1[index]))
            }

            pub fn from_builtin_name(name: &str) -> Option<Self> {
                BUILTIN_NAMES.0.search(name).map(|index| Self(BUILTIN_NAMES.1[index]))
            }

            pub fn name(self) -> &'static str {
                INTRINSIC_SPELLINGS.0.get(INTRINSIC_NAMES[usize::from(self.0)].into())
            }

            /// An integer result is below two to this power.
            pub fn result_bits(self) -> u8 {
                INTRINSIC_RESULT_BITS[usize::from(self.0)]
            }

            pub fn is_positive(self) -> bool {
                [#(#positive),*].contains(&self.0)
            }

            pub fn is_index(self) -> bool {
                [#(#indices),*].contains(&self.0)
            }

            pub fn is_cheap(self) -> bool {
                [#(#cheap),*].contains(&self.0)
            }

            #(#methods)*
        }
    }
}
