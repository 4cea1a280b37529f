//! Generates the printer: every assembly string as a template, and the one loop that fills them in.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::tokens::number;
use crate::target::{Piece, Target};

/// A template is a series of runs: a length, the number of an operand or one of these, then that much text, which
/// comes before the operand.
const MORE_TEXT: u8 = 254;
const END: u8 = 255;
/// So much is copied at once, and the excess cut off again: a copy of fixed size needs no call and no branch.
const MAX_RUN: usize = 16;

fn encode(pieces: &[Piece], out: &mut Vec<u8>) {
    let mut text: Vec<u8> = Vec::new();
    let mut close_run = |text: &mut Vec<u8>, then: u8| {
        while text.len() > MAX_RUN {
            out.extend([MAX_RUN as u8, MORE_TEXT].into_iter().chain(text.drain(..MAX_RUN)));
        }
        out.extend([text.len() as u8, then].into_iter().chain(text.drain(..)));
    };
    for piece in pieces {
        match *piece {
            Piece::Operand(operand) => close_run(&mut text, operand as u8),
            Piece::Text(more) => text.extend(more.bytes()),
        }
    }
    close_run(&mut text, END);
}

pub(super) fn generate(target: &Target) -> TokenStream {
    let (mut templates, mut starts) = (Vec::new(), Vec::new());
    for instruction in &target.instructions {
        starts.push(number(templates.len()));
        encode(&instruction.assembly, &mut templates);
    }
    templates.extend([0; MAX_RUN]);
    let templates = Literal::byte_string(&templates);
    quote! {
        /// Runs of a length, the number of the operand that follows the text, and the text.
        static TEMPLATES: &[u8] = #templates;
        static TEMPLATE_STARTS: &[u32] = &[#(#starts),*];

        /// Where assembly text goes.
        pub trait Sink {
            fn append_bytes(&mut self, text: &[u8]);
            /// Appends the first `len` bytes. It is quickest to copy all of them and cut off the excess.
            fn append_padded<const N: usize>(&mut self, padded: &[u8; N], len: usize);
        }

        impl Sink for Vec<u8> {
            #[inline]
            fn append_bytes(&mut self, text: &[u8]) {
                self.extend_from_slice(text);
            }

            #[inline]
            fn append_padded<const N: usize>(&mut self, padded: &[u8; N], len: usize) {
                let end = self.len() + len;
                self.extend_from_slice(padded);
                self.truncate(end);
            }
        }

        impl Opcode {
            /// Appends its assembly string to `out`, and has `operand` append each operand, given its number.
            #[inline]
            pub fn print(self, out: &mut Vec<u8>, operand: impl FnMut(&mut Vec<u8>, usize)) {
                self.print_to(out, operand);
            }

            /// As [`print`](Self::print), for any sink.
            #[inline]
            pub fn print_to<S: Sink>(self, out: &mut S, mut operand: impl FnMut(&mut S, usize)) {
                let mut at = TEMPLATE_STARTS[usize::from(self.0)];
                loop {
                    let run = TEMPLATES[at as usize..at as usize + 2 + #MAX_RUN].first_chunk::<{ 2 + #MAX_RUN }>();
                    let Some([len, then, text @ ..]) = run else { return };
                    out.append_padded(text, usize::from(*len));
                    at += 2 + u32::from(*len);
                    if *then < #MORE_TEXT {
                        operand(out, usize::from(*then));
                    } else if *then == #END {
                        return;
                    }
                }
            }
        }
    }
}
