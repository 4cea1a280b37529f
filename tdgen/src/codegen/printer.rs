//! Generates the printer: every assembly string as a template, and the one loop that fills them in.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::tokens::number;
use crate::target::{Piece, Target};

/// A template is a series of runs: a length, that much text, then the number of an operand or one of these.
const MORE_TEXT: u8 = 254;
const END: u8 = 255;
/// So much is copied at once, and the excess cut off again: a copy of fixed size needs no call and no branch.
const SHORT_RUN: usize = 16;

fn encode(pieces: &[Piece], out: &mut Vec<u8>) {
    let mut length_at = out.len();
    out.push(0);
    for piece in pieces {
        let close_run = |out: &mut Vec<u8>, with: u8| {
            out.extend([with, 0]);
            out.len() - 1
        };
        match *piece {
            Piece::Operand(operand) => length_at = close_run(out, operand as u8),
            Piece::Text(text) => {
                for byte in text.bytes() {
                    if out[length_at] == u8::MAX {
                        length_at = close_run(out, MORE_TEXT);
                    }
                    out[length_at] += 1;
                    out.push(byte);
                }
            }
        }
    }
    out.push(END);
}

pub(super) fn generate(target: &Target) -> TokenStream {
    let (mut templates, mut starts) = (Vec::new(), Vec::new());
    for instruction in &target.instructions {
        starts.push(number(templates.len()));
        encode(&instruction.assembly, &mut templates);
    }
    templates.extend([0; SHORT_RUN]);
    let templates = Literal::byte_string(&templates);
    quote! {
        /// Runs of a length, that much text, and the number of the operand that follows it.
        static TEMPLATES: &[u8] = #templates;
        static TEMPLATE_STARTS: &[u32] = &[#(#starts),*];

        impl Opcode {
            /// Appends its assembly string to `out`, and has `operand` append each operand, given its number.
            #[inline]
            pub fn print(self, out: &mut Vec<u8>, mut operand: impl FnMut(&mut Vec<u8>, usize)) {
                let mut rest = &TEMPLATES[TEMPLATE_STARTS[usize::from(self.0)] as usize..];
                loop {
                    let (text, after) = rest[1..].split_at(rest[0].into());
                    let end = out.len() + text.len();
                    match rest[1..].first_chunk::<#SHORT_RUN>() {
                        Some(padded) if text.len() <= #SHORT_RUN => out.extend_from_slice(padded),
                        _ => out.extend_from_slice(text),
                    }
                    out.truncate(end);
                    match after[0] {
                        #END => return,
                        #MORE_TEXT => {}
                        number => operand(out, number.into()),
                    }
                    rest = &after[1..];
                }
            }
        }
    }
}
