//! Functions that between them use every instruction of the description.

use crate::{Function, Kind, Node, ValueType};

pub fn all() -> [Function; 3] {
    [kernel(), callable(), shader_part()]
}

/// Scalar arithmetic and stores.
fn kernel() -> Function {
    let mut f = Function::new("kernel", Kind::Kernel);
    let (out, n) = (f.uniform_argument(ValueType::I64), f.uniform_argument(ValueType::I32));
    let (four, large) = (f.int(4), f.int(1000));
    let offset = f.binary(Node::Mul, n, four);
    let sum = f.binary(Node::Add, n, large);
    let difference = f.binary(Node::Sub, large, n);
    let common = f.binary(Node::And, sum, difference);
    f.store(out, four, sum);
    f.store(out, offset, difference);
    f.store(out, offset, common);
    f.ret(&[]);
    f
}

/// Vector arithmetic.
fn callable() -> Function {
    let mut f = Function::new("callable", Kind::Callable);
    let (n, i, x) = (
        f.uniform_argument(ValueType::I32),
        f.divergent_argument(ValueType::I32),
        f.divergent_argument(ValueType::F32),
    );
    let half = f.float(0.5);
    let int = [Node::Add, Node::Sub, Node::Mul, Node::And].into_iter().fold(i, |value, node| f.binary(node, n, value));
    let float = [Node::Fadd, Node::Fsub, Node::Fmul].into_iter().fold(x, |value, node| f.binary(node, half, value));
    f.ret(&[int, float]);
    f
}

/// Branches, and returns to the epilog from the middle and from the end.
fn shader_part() -> Function {
    let mut f = Function::new("shader_part", Kind::Shader);
    let (out, n, x) =
        (f.uniform_argument(ValueType::I64), f.uniform_argument(ValueType::I32), f.divergent_argument(ValueType::F32));
    let (zero, [second_test, early, late]) = (f.int(0), [f.block(), f.block(), f.block()]);
    let is_zero = f.binary(Node::Seteq, n, zero);
    f.branch_if(is_zero, late, second_test);
    f.enter(second_test);
    let is_negative = f.binary(Node::Setlt, n, zero);
    f.branch_if(is_negative, late, early);
    f.enter(early);
    f.store(out, zero, n);
    f.ret(&[n, x]);
    f.enter(late);
    let square = f.binary(Node::Fmul, x, x);
    f.ret(&[zero, square]);
    f
}
