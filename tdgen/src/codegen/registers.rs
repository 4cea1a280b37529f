//! Generates the value types, the registers with their classes, and a function for each calling convention.

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::{camel_case, number, snake_case, strings, type_mask, value_type};
use crate::target::{Convention, Target};

pub(super) fn generate(target: &Target) -> TokenStream {
    let conventions = target.conventions.iter().map(|convention| calling_convention(target, convention));
    [value_types(target), registers(target), classes(target)].into_iter().chain(conventions).collect()
}

fn value_types(target: &Target) -> TokenStream {
    let names = || target.types.list.iter().map(|ty| ty.record.name());
    let (variants, all, names) = (names().map(camel_case), names().map(camel_case), strings(names()));
    quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum ValueType { #(#variants),* }

        static VALUE_TYPE_NAMES: Strings = #names;

        impl ValueType {
            pub const ALL: &[Self] = &[#(Self::#all),*];

            pub fn name(self) -> &'static str {
                VALUE_TYPE_NAMES.get(self as usize)
            }

            /// Its bit in a set of types.
            #[inline]
            pub fn mask(self) -> u64 {
                1 << self as u32
            }
        }
    }
}

fn registers(target: &Target) -> TokenStream {
    let names = strings(target.registers.list.iter().map(|&(_, name)| name));
    let count = number(target.registers.list.len());
    quote! {
        /// A register of the machine, numbered in the order of the description.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct Register(pub u32);

        static REGISTER_NAMES: Strings = #names;

        impl Register {
            pub const COUNT: usize = #count;

            /// Its name in assembly.
            pub fn name(self) -> &'static str {
                REGISTER_NAMES.get(self.0 as usize)
            }

            pub fn from_name(name: &str) -> Option<Self> {
                (0..#count).map(Self).find(|register| register.name() == name)
            }
        }

        /// Lists of registers are stored as runs of numbers, from the first to one past the last.
        fn registers_in(runs: &'static [(u32, u32)]) -> impl DoubleEndedIterator<Item = Register> + Clone {
            runs.iter().flat_map(|&(start, end)| start..end).map(Register)
        }
    }
}

/// The argument of the generated `registers_in`.
pub(super) fn runs(registers: &[usize]) -> TokenStream {
    let runs = registers.chunk_by(|a, b| a + 1 == *b).map(|run| {
        let (start, end) = (number(run[0]), number(run[0] + run.len()));
        quote!((#start, #end))
    });
    quote!(&[#(#runs),*])
}

fn classes(target: &Target) -> TokenStream {
    let classes = &target.registers.classes;
    let names: Vec<proc_macro2::Ident> = classes.iter().map(|class| camel_case(class.record.name())).collect();
    let members = classes.iter().map(|class| runs(&class.members));
    let types = classes.iter().map(|class| type_mask(class.types));
    quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum RegisterClass { #(#names),* }

        impl RegisterClass {
            pub const ALL: &[Self] = &[#(Self::#names),*];

            /// In the order of allocation.
            pub fn members(self) -> impl DoubleEndedIterator<Item = Register> + Clone {
                const RUNS: &[&[(u32, u32)]] = &[#(#members),*];
                registers_in(RUNS[self as usize])
            }

            pub fn holds(self, ty: ValueType) -> bool {
                const TYPES: &[u64] = &[#(#types),*];
                TYPES[self as usize] & ty.mask() != 0
            }
        }
    }
}

fn calling_convention(target: &Target, convention: &Convention) -> TokenStream {
    let name = snake_case(convention.record.name());
    let doc = format!(
        " `{}`: the register for the next value, which joins `taken`; `None` if it has no place.",
        convention.record.name()
    );
    let steps = convention.steps.iter().filter(|(types, _)| !types.is_empty()).map(|(types, registers)| {
        let (types, registers) = (types.iter().map(|ty| value_type(target, ty)), runs(registers));
        quote! {
            if matches!(ty, #(#types)|*) {
                let free = registers_in(#registers).find(|register| !taken.contains(register));
                if free.is_some() {
                    taken.extend(free);
                    return free;
                }
            }
        }
    });
    quote! {
        #[doc = #doc]
        pub fn #name(ty: ValueType, taken: &mut std::collections::BTreeSet<Register>) -> Option<Register> {
            #(#steps)*
            None
        }
    }
}
