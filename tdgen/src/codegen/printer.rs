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

        impl Opcode {
            /// Appends its assembly string to `out`, and has `operand` append each operand, given its number.
            #[inline]
            pub fn print(self, out: &mut Vec<u8>, mut operand: impl FnMut(&mut Vec<u8>, usize)) {
                let mut at = TEMPLATE_STARTS[usize::from(self.0)];
                loop {
                    let run = &TEMPLATES[at as usize..at as usize + 2 + #MAX_RUN];
                    let (len, then) = (run[0], run[1]);
                    if len > 0 {
                        let end = out.len() + usize::from(len);
                        out.extend_from_slice(&run[2..]);
                        out.truncate(end);
                    }
                    match then {
                        #END => return,
                        #MORE_TEXT => {}
                        number => operand(out, number.into()),
                    }
                    at += 2 + u32::from(len);
                }
            }
        }
    }
}
