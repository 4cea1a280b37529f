//! Atomic operations, fences and traps, as one thread sees them.

use super::operation::Operation;
use crate::reference::float::{self, Float};
use crate::reference::integer::{self, Int, power, wrap};
use crate::reference::{Bits, Scalar};

/// What the 16 bytes around the operand hold, and must go on holding.
const SURROUNDINGS: u128 = 0x0f1e_2d3c_4b5a_6978_8796_a5b4_c3d2_e1f0;

/// The kinds of pointer: how to make one, and its type. A generic one is hidden, lest its space be inferred.
const PLACES: [(&str, &str); 5] = [
    ("getelementptr i8, ptr addrspace(1) $global, i64 0", "ptr addrspace(1)"),
    ("getelementptr i8, ptr addrspace(3) $shared, i64 0", "ptr addrspace(3)"),
    (r#"call ptr asm "cvta.shared.u64 $0, $1;", "=l,l"(ptr addrspace(3) $shared)"#, "ptr"),
    (r#"call ptr asm "mov.b64 $0, $1;", "=l,l"(ptr $local)"#, "ptr"),
    ("getelementptr i8, ptr $local, i64 0", "ptr"),
];
const ORDERINGS: [&str; 7] = [
    "monotonic",
    r#"syncscope("block") acquire"#,
    r#"syncscope("device") release"#,
    "acq_rel",
    r#"syncscope("device") seq_cst"#,
    r#"syncscope("singlethread") monotonic"#,
    "seq_cst",
];

const UPDATES: &[integer::Binary] = &[
    ("xchg", |_, new| Some(new.unsigned.clone())),
    ("nand", |old, b| Some(!(&old.unsigned & &b.unsigned))),
    ("uinc_wrap", |old, b| Some(if old.unsigned >= b.unsigned { Bits::ZERO } else { &old.unsigned + 1 })),
    ("udec_wrap", |old, b| {
        Some(if old.unsigned == Bits::ZERO || old.unsigned > b.unsigned {
            b.unsigned.clone()
        } else {
            &old.unsigned - 1
        })
    }),
    ("usub_cond", |old, b| Some(&old.unsigned - if old.unsigned >= b.unsigned { &b.unsigned } else { &Bits::ZERO })),
];

/// `atomicrmw`'s names, and those of the same operations on registers.
const NAMESAKES: &[(&str, &str)] = &[
    ("add", "add"),
    ("sub", "sub"),
    ("and", "and"),
    ("or", "or"),
    ("xor", "xor"),
    ("min", "@smin"),
    ("max", "@smax"),
    ("umin", "@umin"),
    ("umax", "@umax"),
    ("usub_sat", "@usub.sat"),
    ("fadd", "fadd"),
    ("fsub", "fsub"),
    ("fmin", "@minnum"),
    ("fmax", "@maxnum"),
    ("fminimum", "@minimum"),
    ("fmaximum", "@maximum"),
];

fn updates<F: Copy>(table: &[(&str, F)]) -> impl Iterator<Item = (&'static str, F)> {
    NAMESAKES.iter().filter_map(|&(name, namesake)| Some((name, table.iter().find(|it| it.0 == namesake)?.1)))
}

/// 128 bits are atomic, and have registers of their own, only on the newer GPUs.
pub fn operations(widths: &[u32]) -> Vec<Operation> {
    let mut all = Atomics(Vec::new());
    for &width in widths {
        let ty = Scalar::Int(width);
        for (name, update) in updates(integer::BINARY).chain(UPDATES.iter().copied()) {
            let update = move |x: &[Bits]| update(&Int::new(x[0].clone(), width), &Int::new(x[1].clone(), width));
            all.add(&format!("%old = atomicrmw {name} $pointer, $A $b $ordering"), &[ty; 2], update);
        }
        let exchange = "%pair = cmpxchg $pointer, $A $b, $A $c $ordering monotonic
                        %found = extractvalue { $A, i1 } %pair, 0
                        %won = extractvalue { $A, i1 } %pair, 1
                        %same = icmp eq $A $a, $b
                        %lied = xor i1 %won, %same
                        %spoiler = sext i1 %lied to $A
                        %old = xor $A %found, %spoiler";
        all.add(exchange, &[ty; 3], |x| Some(x[if x[0] == x[1] { 2 } else { 0 }].clone()));
    }
    for float in Float::ALL.into_iter().filter(|&float| float != Float::Quad && widths.contains(&float.width())) {
        for (name, update) in updates(float::BINARY) {
            let update = move |x: &[Bits]| update_float(float, update, &x[0], &x[1]);
            all.add(&format!("%old = atomicrmw {name} $pointer, $A $b $ordering"), &[Scalar::Float(float); 2], update);
        }
        if float.width() == 16 {
            all.add_pair(float);
        }
    }
    all.0.extend(ORDERINGS.iter().filter(|it| !it.ends_with("monotonic")).map(|ordering| {
        Operation::new(format!("fence {ordering}\n%r = freeze $A $a"), &[Scalar::Int(32)], Scalar::Int(32), |x| {
            Some(x[0].clone())
        })
    }));
    all.0.push(trap_not_taken());
    if widths.contains(&128) {
        let (copy, ty) = (r#"call i128 asm "", "=q,0"(i128 $a)"#, Scalar::Int(128));
        all.0.push(Operation::new(copy, &[ty], ty, |x| Some(x[0].clone())));
    }
    all.0
}

/// A NaN has no one pattern of bits, and the hardware's atomic addition flushes an `f32` subnormal.
fn update_float(float: Float, update: fn(f64, f64) -> Option<f64>, old: &Bits, operand: &Bits) -> Option<Bits> {
    let new = float.encode(update(float.decode(old), float.decode(operand))?);
    let is_flushed = float == Float::Single && [old, operand, &new].iter().any(|it| float.is_subnormal(it));
    (!float.is_nan(&new) && !is_flushed).then_some(new)
}

fn trap_not_taken() -> Operation {
    let text = "%bad = icmp eq i32 $a, 12345\nbr i1 %bad, label %trap, label %fine
                %trap:\ncall void @llvm.trap()\nunreachable\n%fine:\n%r = freeze i32 $a";
    Operation::new(text, &[Scalar::Int(32)], Scalar::Int(32), |x| Some(x[0].clone()))
}

struct Atomics(Vec<Operation>);

impl Atomics {
    /// Memory holds `$a`, and `text` defines `%old`. The result is that beside all 16 bytes afterwards. The operation
    /// is tried in global memory and in one other place; places, orderings and offsets take turns.
    fn add(&mut self, text: &str, operands: &[Scalar], update: impl Fn(&[Bits]) -> Option<Bits> + Copy + 'static) {
        let width = operands[0].width();
        for (make, pointer) in [PLACES[0], PLACES[1 + self.0.len() / 2 % 4]] {
            let turn = self.0.len();
            let (offset, ordering) = (turn as u32 / 3 * width % 128, ORDERINGS[turn % ORDERINGS.len()]);
            let atomic = text.replace("$pointer", &format!("{pointer} %p")).replace("$ordering", ordering);
            let text = format!(
                "%base = {make}
                 store i128 {SURROUNDINGS}, {pointer} %base
                 %p = getelementptr i8, {pointer} %base, i64 {}
                 store $A $a, {pointer} %p
                 {atomic}
                 %bits = bitcast $A %old to i{width}
                 %low = zext i{width} %bits to i256
                 %memory = load i128, {pointer} %base
                 %extended = zext i128 %memory to i256
                 %high = shl i256 %extended, 128
                 %r = or i256 %high, %low",
                offset / 8
            );
            let reference = move |x: &[Bits]| {
                let others = Bits::from(SURROUNDINGS) & !(power(width + offset) - power(offset));
                Some((others | wrap(update(x)?, width) << offset) << 128 | &x[0])
            };
            self.0.push(Operation::new(text, operands, Scalar::Int(256), reference).with_constants(1));
        }
    }

    /// An addition of two halves at once.
    fn add_pair(&mut self, float: Float) {
        let pair = format!("<2 x {}>", float.name());
        let text = format!(
            "%operand = bitcast i32 $b to {pair}
             %pair = atomicrmw fadd $pointer, {pair} %operand $ordering
             %old = bitcast {pair} %pair to i32"
        );
        self.add(&text, &[Scalar::Int(32); 2], move |x| {
            let lane =
                |at: u32| update_float(float, |a, b| Some(a + b), &wrap(&x[0] >> at, 16), &wrap(&x[1] >> at, 16));
            Some(lane(16)? << 16 | lane(0)?)
        });
    }
}
