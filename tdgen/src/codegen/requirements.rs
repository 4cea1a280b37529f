//! Generates the processors and the requirement tables.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::tokens::{number, strings};
use crate::target::Target;

pub(super) fn generate(target: &Target) -> TokenStream {
    let (processors, tables) = (&target.requirements.processors, &target.requirements.tables.items);
    let (count, row) = (number(processors.len()), number(tables.len()));
    let names = strings(processors.iter().map(|processor| processor.name));
    let versions = processors.iter().map(|processor| number(processor.version.into()));
    let rows = (0..processors.len().max(1)).flat_map(|processor| tables.iter().map(move |table| table[processor]));
    let tables = Literal::byte_string(&rows.collect::<Vec<u8>>());
    let named = target.requirements.named.iter().map(|&(record, requirement)| {
        let (name, requirement) = (super::names::requirement(record), number(requirement));
        quote!(pub const #name: Self = Self(#requirement);)
    });
    quote! {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct Processor(u16);

        static PROCESSOR_NAMES: Strings = #names;
        static PROCESSOR_VERSIONS: &[u8] = &[#(#versions),*];

        impl Processor {
            pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
                (0..#count).map(Self)
            }

            pub fn from_name(name: &str) -> Option<Self> {
                Self::all().find(|processor| processor.name() == name)
            }

            pub fn name(self) -> &'static str {
                PROCESSOR_NAMES.get(self.0.into())
            }

            /// The first version of the assembly language that knows it.
            pub fn version(self) -> u8 {
                PROCESSOR_VERSIONS[usize::from(self.0)]
            }

            /// By requirement, the least version that meets it; 255 is never.
            #[inline]
            pub fn least_versions(self) -> &'static [u8] {
                &REQUIREMENTS[usize::from(self.0) * REQUIREMENT_COUNT..][..REQUIREMENT_COUNT]
            }
        }

        /// What an instruction, a pattern or a modifier needs.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Requirement(pub u16);

        /// A row for each processor.
        static REQUIREMENTS: &[u8] = #tables;
        const REQUIREMENT_COUNT: usize = #row;

        impl Requirement {
            #(#named)*

            /// `None` if no version meets it on this processor.
            #[inline]
            pub fn least_version(self, processor: Processor) -> Option<u8> {
                let version = processor.least_versions()[usize::from(self.0)];
                (version != u8::MAX).then_some(version)
            }
        }
    }
}
