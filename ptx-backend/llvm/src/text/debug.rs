//! Debug metadata as text: nodes with labelled fields, and the two spellings of a variable's binding.

use ptx_ir::debug::tag;
use ptx_ir::fault::Result;

use super::Parser;
use super::lexer::Token;
use super::types::starts_type;
use crate::debug::variables::{Binding, operation};
use crate::debug::{Field, Kind, Location, Record};
use crate::metadata::{Node, Operand};

fn kind(name: &[u8]) -> Kind {
    match name {
        b"!DICompileUnit" => Kind::Plain(tag::UNIT),
        b"!DISubprogram" => Kind::Plain(tag::FUNCTION),
        b"!DILexicalBlock" => Kind::Plain(tag::BLOCK),
        b"!DINamespace" => Kind::Plain(tag::NAMESPACE),
        b"!DILocalVariable" | b"!DIGlobalVariable" => Kind::Plain(tag::VARIABLE),
        b"!DIBasicType" => Kind::Plain(tag::BASE_TYPE),
        b"!DISubroutineType" => Kind::Plain(tag::FUNCTION_TYPE),
        b"!DISubrange" => Kind::Plain(tag::SUBRANGE),
        b"!DIEnumerator" => Kind::Plain(tag::ENUMERATOR),
        b"!DIDerivedType" | b"!DICompositeType" | b"!DIImportedEntity" => Kind::Tagged,
        b"!DIFile" => Kind::File,
        b"!DILexicalBlockFile" => Kind::BlockFile,
        b"!DIGlobalVariableExpression" => Kind::Global,
        b"!DIExpression" => Kind::Expression,
        _ => Kind::Other,
    }
}

fn field(label: &[u8]) -> Option<Field> {
    Some(match label {
        b"tag:" => Field::Tag,
        b"name:" | b"filename:" | b"producer:" => Field::Name,
        b"linkageName:" => Field::LinkageName,
        b"directory:" => Field::Directory,
        b"file:" => Field::File,
        b"line:" => Field::Line,
        b"column:" => Field::Column,
        b"scope:" => Field::Scope,
        b"inlinedAt:" => Field::InlinedAt,
        b"type:" | b"baseType:" | b"entity:" => Field::Type,
        b"size:" => Field::Size,
        b"offset:" => Field::Offset,
        b"flags:" => Field::Flags,
        b"spFlags:" => Field::FunctionFlags,
        b"isLocal:" => Field::IsLocal,
        b"isDefinition:" => Field::IsDefinition,
        b"language:" | b"encoding:" | b"arg:" | b"dwarfAddressSpace:" | b"count:" => Field::Number,
        b"value:" | b"extraData:" => Field::Value,
        b"discriminator:" => Field::Discriminant,
        b"elements:" | b"types:" | b"enums:" | b"retainedTypes:" | b"globals:" | b"imports:" | b"retainedNodes:" => {
            Field::Members
        }
        b"emissionKind:" => Field::Emission,
        b"var:" => Field::Variable,
        b"expr:" => Field::Expression,
        _ => return None,
    })
}

/// Numbers and names, joined by `|`. A type before a number is passed over.
fn number(text: &[u8]) -> Option<u64> {
    let text = str::from_utf8(text).ok()?;
    let words = text.lines().flat_map(|line| line.split(';').next()).flat_map(|it| it.split(['|', ' ', '\t']));
    words.filter_map(|word| word.parse::<i128>().ok().map(|it| it as u64).or_else(|| named(word))).reduce(|a, b| a | b)
}

fn named(word: &str) -> Option<u64> {
    /// In the order of their numbers, from 1.
    const ENCODINGS: &str = "address boolean complex_float float signed signed_char unsigned unsigned_char \
        imaginary_float packed_decimal numeric_string edited signed_fixed unsigned_fixed decimal_float UTF";
    const LANGUAGES: &str = "C89 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99 \
        Ada95 Fortran95 PLI ObjC ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell C_plus_plus_03 C_plus_plus_11 \
        OCaml Rust C11 Swift Julia Dylan C_plus_plus_14 Fortran03 Fortran08 RenderScript BLISS Kotlin Zig Crystal - \
        C_plus_plus_17 C_plus_plus_20 C17";
    let place = |list: &str, name: &str| list.split(' ').position(|it| it == name).map(|index| index as u64 + 1);
    Some(match word {
        "false" | "NoDebug" => 0,
        "true" | "FullDebug" => 1,
        "LineTablesOnly" => 2,
        "DebugDirectivesOnly" => 3,
        "DIFlagFwdDecl" | "DISPFlagLocalToUnit" => 1 << 2,
        "DISPFlagDefinition" => 1 << 3,
        "DIFlagVirtual" => 1 << 5,
        "DIFlagStaticMember" => 1 << 12,
        "DIFlagBitField" => 1 << 19,
        "DW_OP_deref" => operation::DEREF,
        "DW_OP_constu" => operation::CONSTU,
        "DW_OP_consts" => operation::CONSTS,
        "DW_OP_swap" => operation::SWAP,
        "DW_OP_xderef" => operation::XDEREF,
        "DW_OP_plus_uconst" => operation::PLUS_UCONST,
        "DW_OP_stack_value" => operation::STACK_VALUE,
        "DW_OP_LLVM_fragment" => operation::FRAGMENT,
        _ if word.starts_with("DISPFlag") => 0,
        _ if let Some(name) = word.strip_prefix("DW_ATE_") => place(ENCODINGS, name)?,
        _ if let Some(name) = word.strip_prefix("DW_LANG_") => place(LANGUAGES, name)?,
        _ => named_tag(word.strip_prefix("DW_TAG_")?)?.into(),
    })
}

fn named_tag(name: &str) -> Option<u16> {
    Some(match name {
        "array_type" => tag::ARRAY,
        "atomic_type" => tag::ATOMIC,
        "class_type" => tag::CLASS,
        "const_type" => tag::CONST,
        "enumeration_type" => tag::ENUMERATION,
        "imported_declaration" => tag::IMPORTED_DECLARATION,
        "imported_module" => tag::IMPORTED_MODULE,
        "inheritance" => tag::INHERITANCE,
        "member" => tag::MEMBER,
        "pointer_type" => tag::POINTER,
        "ptr_to_member_type" => tag::MEMBER_POINTER,
        "reference_type" => tag::REFERENCE,
        "restrict_type" => tag::RESTRICT,
        "rvalue_reference_type" => tag::RVALUE_REFERENCE,
        "structure_type" => tag::STRUCTURE,
        "typedef" => tag::TYPEDEF,
        "union_type" => tag::UNION,
        "unspecified_type" => tag::UNSPECIFIED_TYPE,
        "variable" => tag::VARIABLE,
        "variant_part" => tag::VARIANT_PART,
        "volatile_type" => tag::VOLATILE,
        _ => return None,
    })
}

impl<'a> Parser<'_, 'a> {
    /// Reads the node that starts here.
    pub(super) fn debug_record(&mut self) -> Result<Record<'a>> {
        self.lex.eat_word("distinct");
        let mut record = Record { kind: kind(self.lex.text()), fields: Vec::new() };
        let mut more =
            self.lex.eat(Token::Metadata) && self.lex.eat(Token::OpenParen) && !self.lex.eat(Token::CloseParen);
        while more {
            let label = if record.kind == Kind::Expression { b"" } else { self.lex.word() };
            self.lex.step(label.len());
            match if record.kind == Kind::Expression { Some(Field::Operation) } else { field(label) } {
                Some(field) => record.fields.push((field, self.field_value()?)),
                None => self.skip_to_next_in_list()?,
            }
            more = self.lex.more(Token::CloseParen)?;
        }
        Ok(record)
    }

    fn field_value(&mut self) -> Result<Operand<'a>> {
        match self.lex.token {
            Token::String => self.lex.string().map(Operand::String),
            Token::Metadata | Token::Bang => self.node().map(Operand::Node),
            _ if self.lex.is_word("distinct") => self.node().map(Operand::Node),
            _ => {
                let start = self.lex.start;
                self.skip_to_next_in_list()?;
                Ok(number(&self.lex.input()[start..self.lex.start]).map_or(Operand::Other, Operand::Int))
            }
        }
    }

    /// `#dbg_value(...)` or, from the callee on, `call void @llvm.dbg.value(...), !dbg !7`; and the others like them.
    pub(super) fn binding(&mut self) -> Result<()> {
        let name = self.lex.text();
        let (is_call, is_address) = (self.lex.token == Token::Global, name.ends_with(b"declare"));
        if !self.tables.lines.has_variables || !(is_address || name.ends_with(b"value") || name.ends_with(b"assign")) {
            self.lex.skip_with_arguments()?;
            return if is_call { self.call_attributes().map(drop) } else { Ok(()) };
        }
        self.builder.start_instruction(self.lex.pos());
        self.lex.advance();
        self.lex.expect(Token::OpenParen)?;
        self.lex.eat_word("metadata");
        let value = if starts_type(&self.lex) { Some(self.operand()?) } else { self.skip_metadata().map(|()| None)? };
        let mut nodes: Vec<Node> = Vec::new();
        while self.lex.more(Token::CloseParen)? {
            self.lex.eat_word("metadata");
            if starts_type(&self.lex) { self.skip_to_next_in_list()? } else { nodes.push(self.node()?) }
        }
        if is_call {
            self.call_attributes()?;
            if self.lex.token != Token::Comma || self.lex.peek().text() != b"!dbg" {
                return Ok(());
            }
            self.lex.advance();
            self.lex.advance();
            nodes.push(self.node()?);
        }
        let [variable, expression, .., location] = nodes[..] else { return Ok(()) };
        let location = Location::of(self, location)?;
        Binding { is_address, value, variable, expression }.apply(self, location)
    }
}
