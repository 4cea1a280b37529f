//! What all generators need: names, numbers and tables of strings as tokens.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use crate::Record;
use crate::target::{Target, TypeSet, label};

pub(super) fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// The name as it is, but for the characters that Rust does not allow.
pub(super) fn identifier(name: &str) -> Ident {
    let mut text: String = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    if !text.starts_with(|c: char| c.is_ascii_alphabetic()) {
        text.insert(0, 'N');
    }
    Ident::new(&text, Span::call_site())
}

/// `RET_FLAG` and `ret_flag` become `RetFlag`; a word of mixed case keeps its capitals.
pub(super) fn camel_case(name: &str) -> Ident {
    let mut text = String::new();
    for word in name.split('_').filter(|word| word.is_ascii() && !word.is_empty()) {
        text.push_str(&word[..1].to_ascii_uppercase());
        let is_mixed = word.contains(|c: char| c.is_ascii_lowercase());
        text.push_str(&if is_mixed { word[1..].to_owned() } else { word[1..].to_ascii_lowercase() });
    }
    identifier(&text)
}

/// `RetCC_Toy` becomes `ret_cc_toy`.
pub(super) fn snake_case(name: &str) -> Ident {
    let mut text = String::new();
    for c in name.chars() {
        if c.is_ascii_uppercase() && text.ends_with(|last: char| last.is_ascii_lowercase()) {
            text.push('_');
        }
        text.push(c);
    }
    identifier(&text.to_ascii_lowercase())
}

pub(super) fn value_type(target: &Target, index: usize) -> TokenStream {
    let name = camel_case(target.types.list[index].record.name());
    quote!(ValueType::#name)
}

pub(super) fn type_mask(types: TypeSet) -> Literal {
    Literal::u64_unsuffixed(types.0)
}

/// A record's name and where it is defined, as in `ADD_S32 integer.td:12`.
pub(super) fn origin(record: Record) -> String {
    let position = record.records().position(record.span());
    let file = std::path::Path::new(&position.file).file_name().unwrap_or_default().to_string_lossy();
    format!("{} {file}:{}", label(record), position.line)
}

/// A value of the generated type `Strings`.
pub(super) fn strings<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> TokenStream {
    let mut text = String::new();
    let mut ends = Vec::new();
    for item in items {
        text.push_str(item.as_ref());
        ends.push(number(text.len()));
    }
    quote!(Strings { text: #text, bounds: &[0, #(#ends),*] })
}

pub(super) fn strings_type() -> TokenStream {
    quote! {
        /// Strings end to end: unlike `[&str]`, they need no relocations when the program starts.
        pub struct Strings {
            pub text: &'static str,
            pub bounds: &'static [u32],
        }

        impl Strings {
            #[inline]
            pub fn get(&self, index: usize) -> &'static str {
                &self.text[self.bounds[index] as usize..self.bounds[index + 1] as usize]
            }

            /// Appends a string to `out`.
            #[inline]
            pub fn append(&self, index: usize, out: &mut Vec<u8>) {
                self.append_to(index, out);
            }

            /// A short string is copied with some excess, which needs no call.
            #[inline(always)]
            fn append_to(&self, index: usize, out: &mut impl Sink) {
                let (start, end) = (self.bounds[index] as usize, self.bounds[index + 1] as usize);
                let rest = &self.text.as_bytes()[start..];
                match rest.first_chunk::<16>() {
                    Some(padded) if end - start <= padded.len() => out.append_padded(padded, end - start),
                    _ => out.append_bytes(&rest[..end - start]),
                }
            }

            /// The index of a string, if the strings are sorted.
            pub fn search(&self, wanted: &str) -> Option<usize> {
                let (mut low, mut high) = (0, self.bounds.len() - 1);
                while low < high {
                    let middle = (low + high) / 2;
                    match self.get(middle).cmp(wanted) {
                        std::cmp::Ordering::Less => low = middle + 1,
                        std::cmp::Ordering::Greater => high = middle,
                        std::cmp::Ordering::Equal => return Some(middle),
                    }
                }
                None
            }
        }
    }
}
