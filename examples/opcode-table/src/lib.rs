//! A decoder for a small stack machine, whose table `build.rs` makes from `opcodes.td`.

#[derive(Debug, PartialEq, Eq)]
pub struct Opcode {
    pub mnemonic: &'static str,
    pub byte: u8,
    pub pops: usize,
    pub latency: u32,
}

pub static OPCODES: &[Opcode] = include!(concat!(env!("OUT_DIR"), "/opcodes.rs"));

pub fn decode(byte: u8) -> Option<&'static Opcode> {
    OPCODES.iter().find(|opcode| opcode.byte == byte)
}

#[test]
fn decodes_what_the_description_defines() {
    assert_eq!(OPCODES.len(), 6);
    assert_eq!(decode(0x21), Some(&Opcode { mnemonic: "mulfloat", byte: 0x21, pops: 2, latency: 3 }));
    assert_eq!(decode(0x03), None);
}
