//! A tiny SSA IR whose operations are the generated nodes. It has no phis.

use crate::tables::{Node, ValueType};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Kernel,
    Shader,
    Callable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(pub(crate) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block(pub(crate) usize);

#[derive(Clone, Copy)]
pub(crate) enum Source {
    Argument,
    Constant(i64),
    Label(Block),
    Inst(usize),
}

pub(crate) struct ValueData {
    pub ty: ValueType,
    /// The same in every lane. Floats count as divergent, since only vector instructions compute with them.
    pub is_uniform: bool,
    pub source: Source,
}

pub(crate) struct Inst {
    pub node: Node,
    pub operands: Vec<Value>,
    pub result: Option<Value>,
    pub block: Block,
}

/// Instructions are added to the block that was entered last.
pub struct Function {
    pub(crate) name: String,
    kind: Kind,
    pub(crate) values: Vec<ValueData>,
    pub(crate) insts: Vec<Inst>,
    pub(crate) block_count: usize,
    current: Block,
}

impl Function {
    pub fn new(name: &str, kind: Kind) -> Self {
        Self { name: name.into(), kind, values: Vec::new(), insts: Vec::new(), block_count: 1, current: Block(0) }
    }

    pub fn uniform_argument(&mut self, ty: ValueType) -> Value {
        self.value(ty, true, Source::Argument)
    }

    pub fn divergent_argument(&mut self, ty: ValueType) -> Value {
        self.value(ty, false, Source::Argument)
    }

    pub fn int(&mut self, value: i32) -> Value {
        self.value(ValueType::I32, true, Source::Constant(value.into()))
    }

    pub fn float(&mut self, value: f32) -> Value {
        self.value(ValueType::F32, false, Source::Constant(value.to_bits().into()))
    }

    /// Arithmetic, or a comparison for [`branch_if`](Self::branch_if).
    pub fn binary(&mut self, node: Node, a: Value, b: Value) -> Value {
        let ty = if matches!(node, Node::Seteq | Node::Setlt) { ValueType::I1 } else { self.values[a.0].ty };
        let result =
            self.value(ty, self.values[a.0].is_uniform && self.values[b.0].is_uniform, Source::Inst(self.insts.len()));
        self.insts.push(Inst { node, operands: vec![a, b], result: Some(result), block: self.current });
        result
    }

    /// Stores a uniform value at a byte offset from a uniform address.
    pub fn store(&mut self, base: Value, offset: Value, value: Value) {
        if let Source::Constant(0..0x10_0000) = self.values[offset.0].source {
            return self.effect(Node::Store, &[base, value, offset]);
        }
        self.effect(Node::InitM0, &[offset]);
        self.effect(Node::StoreM0, &[base, value]);
    }

    pub fn block(&mut self) -> Block {
        self.block_count += 1;
        Block(self.block_count - 1)
    }

    pub fn enter(&mut self, block: Block) {
        self.current = block;
    }

    pub fn jump(&mut self, target: Block) {
        let label = self.label(target);
        self.effect(Node::Br, &[label]);
    }

    pub fn branch_if(&mut self, condition: Value, yes: Block, no: Block) {
        let label = self.label(yes);
        self.effect(Node::Brcond, &[condition, label]);
        self.jump(no);
    }

    pub fn ret(&mut self, results: &[Value]) {
        let node = match self.kind {
            Kind::Callable => Node::RetFlag,
            Kind::Shader if !results.is_empty() => Node::ReturnToEpilog,
            Kind::Shader | Kind::Kernel => Node::Endpgm,
        };
        self.effect(node, results);
    }

    fn label(&mut self, target: Block) -> Value {
        self.value(ValueType::OtherVT, true, Source::Label(target))
    }

    fn value(&mut self, ty: ValueType, is_uniform: bool, source: Source) -> Value {
        self.values.push(ValueData { ty, is_uniform, source });
        Value(self.values.len() - 1)
    }

    fn effect(&mut self, node: Node, operands: &[Value]) {
        self.insts.push(Inst { node, operands: operands.into(), result: None, block: self.current });
    }
}
