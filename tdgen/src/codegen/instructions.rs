//! Generates the opcodes with their flags, and the spellings of modifiers.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::names;
use super::registers::runs;
use super::tokens::{number, origin, strings};
use crate::target::{FLAGS, Instruction, Interner, Target};

pub(super) fn generate(target: &Target) -> TokenStream {
    [opcodes(target), choices(target)].into_iter().collect()
}

/// What few instructions differ in, so that an opcode needs only an index.
fn traits(instruction: &Instruction) -> TokenStream {
    let [flags, requirement] = [instruction.flags.into(), instruction.requirement].map(number);
    let (defs, uses) = (runs(&instruction.implicit_defs), runs(&instruction.implicit_uses));
    quote!(Traits { flags: #flags, requirement: Requirement(#requirement), defs: #defs, uses: #uses })
}

fn opcodes(target: &Target) -> TokenStream {
    let instructions = &target.instructions;
    let constants = instructions.iter().enumerate().filter_map(|(index, instruction)| {
        let (name, index) = (names::opcode(instruction.record)?, number(index));
        Some(quote!(pub const #name: Self = Self(#index);))
    });
    let origins = strings(instructions.iter().map(|instruction| origin(instruction.record)));
    let (mut keys, mut distinct, mut indices) = (Interner::default(), Vec::new(), Vec::new());
    for it in instructions {
        let index = keys.intern((it.flags, it.requirement, &it.implicit_defs, &it.implicit_uses));
        distinct.extend((index == distinct.len()).then(|| traits(it)));
        indices.push(number(index));
    }
    let methods = FLAGS.iter().enumerate().map(|(bit, (_, method))| {
        let (method, mask) = (format_ident!("{method}"), number(1 << bit));
        quote!(#[inline] pub fn #method(self) -> bool { self.traits().flags & #mask != 0 })
    });
    quote! {
        /// An instruction record.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Opcode(pub u16);

        struct Traits {
            flags: u16,
            requirement: Requirement,
            defs: &'static [(u32, u32)],
            uses: &'static [(u32, u32)],
        }

        static OPCODE_ORIGINS: Strings = #origins;
        static OPCODE_TRAITS: &[u16] = &[#(#indices),*];
        static TRAITS: &[Traits] = &[#(#distinct),*];

        #[allow(non_upper_case_globals)]
        impl Opcode {
            #(#constants)*
        }

        impl Opcode {
            /// The name of its record.
            pub fn name(self) -> &'static str {
                self.origin().split(' ').next().unwrap_or_default()
            }

            /// The name of its record, with the file and the line.
            pub fn origin(self) -> &'static str {
                OPCODE_ORIGINS.get(self.0.into())
            }

            #[inline]
            fn traits(self) -> &'static Traits {
                &TRAITS[usize::from(OPCODE_TRAITS[usize::from(self.0)])]
            }

            #[inline]
            pub fn requirement(self) -> Requirement {
                self.traits().requirement
            }

            pub fn implicit_defs(self) -> impl Iterator<Item = Register> {
                registers_in(self.traits().defs)
            }

            pub fn implicit_uses(self) -> impl Iterator<Item = Register> {
                registers_in(self.traits().uses)
            }

            #(#methods)*
        }
    }
}

fn choices(target: &Target) -> TokenStream {
    let choices = &target.operands.choices;
    let spellings = strings(choices.iter().map(|choice| choice.spelling.unwrap_or_default()));
    let requirements =
        choices.iter().map(|choice| number(choice.spelling.map_or(u16::MAX.into(), |_| choice.requirement)));
    quote! {
        /// One spelling of a modifier.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Choice(pub u16);

        static CHOICE_SPELLINGS: Strings = #spellings;
        static CHOICE_REQUIREMENTS: &[u16] = &[#(#requirements),*];

        impl Choice {
            #[inline]
            pub fn spelling(self) -> &'static str {
                CHOICE_SPELLINGS.get(self.0.into())
            }

            /// Appends its spelling to `out`.
            #[inline]
            pub fn print(self, out: &mut Vec<u8>) {
                self.print_to(out);
            }

            /// As [`print`](Self::print), for any sink.
            #[inline]
            pub fn print_to(self, out: &mut impl Sink) {
                CHOICE_SPELLINGS.append_to(self.0.into(), out);
            }

            /// `None` for a value that the modifier leaves out.
            #[inline]
            pub fn requirement(self) -> Option<Requirement> {
                let requirement = CHOICE_REQUIREMENTS[usize::from(self.0)];
                (requirement != u16::MAX).then_some(Requirement(requirement))
            }
        }
    }
}
