//! Tensor-core instructions: `ldmatrix`, `stmatrix`, `movmatrix`, `mma` and `wmma`.

use rustc_apfloat::Round;

use super::Decoder;
use super::float::rounding;
use crate::error::Result;
use crate::float::Format;
use crate::matrix::{Fragment, Layout, Matrix, Product, Rows, Sum, per_register};
use crate::program::{Rare, Slot};
use crate::syntax::Operand;
use crate::types::{Kind, Type};

const HALFWORD: Type = Type::scalar(Kind::Bits, 16);
const F16: Type = Type::scalar(Kind::Float(Format::F16), 16);
const MMA_SHAPES: &str =
    "m8n8k4 m8n8k16 m8n8k32 m8n8k128 m16n8k4 m16n8k8 m16n8k16 m16n8k32 m16n8k64 m16n8k128 m16n8k256";
const WMMA_SHAPES: &str = "m16n16k16 m32n8k16 m8n32k16 m16n16k8 m8n8k4 m8n8k32 m8n8k128";
const FACTORS: &str = "f16 bf16 tf32 f64 e4m3 e5m2 s8 u8 s4 u4 b1";
const ACCUMULATORS: &str = "f16 f32 f64 s32";
/// A factor of `wmma` in halves has this many registers, whatever its shape.
const HALF_FACTOR_REGISTERS: usize = 8;

/// A has `m` rows and `k` columns, and B has `n` columns.
#[derive(Clone, Copy)]
struct Shape {
    m: usize,
    n: usize,
    k: usize,
}

type Resolve<'d, 'a> = fn(&mut Decoder<'d, 'a>, &'a Operand<'a>, Type) -> Result<Slot>;

impl<'d, 'a> Decoder<'d, 'a> {
    /// `ldmatrix` and `stmatrix`, whose 8 × 8 matrices stand one below the other.
    pub(super) fn transfer_matrices(&mut self) -> Result<()> {
        self.whole_warp()?;
        self.required("m8n8")?;
        self.ty("b16")?;
        let count: usize = self.required("x1 x2 x4")?[1..].parse().map_err(|_| self.unsupported())?;
        let layout = match self.flag("trans") {
            true => Layout::tiled(8, 8 * count, 2).transposed(),
            false => Layout::tiled(8 * count, 8, 2),
        };
        let space = self.space();
        let matrix = match (self.instruction.opcode, self.operands()?) {
            ("ldmatrix", [data, address]) => Matrix::Load(
                self.fragment(data, layout, HALFWORD, Self::destination)?,
                Rows::ByLane(self.address(address, space)?),
            ),
            (_, [address, data]) => Matrix::Store(
                self.fragment(data, layout, HALFWORD, Self::source)?,
                Rows::ByLane(self.address(address, space)?),
            ),
        };
        self.emit_rare(Rare::Matrix(matrix))
    }

    pub(super) fn movmatrix(&mut self) -> Result<()> {
        self.whole_warp()?;
        self.required("m8n8")?;
        self.required("trans")?;
        self.ty("b16")?;
        let [d, a] = self.operands()?;
        let to = self.fragment(d, Layout::tiled(8, 8, 2).transposed(), HALFWORD, Self::destination)?;
        let from = self.fragment(a, Layout::tiled(8, 8, 2), HALFWORD, Self::source)?;
        self.emit_rare(Rare::Matrix(Matrix::Move { to, from }))
    }

    pub(super) fn mma(&mut self) -> Result<()> {
        self.whole_warp()?;
        let shape = self.shape(MMA_SHAPES)?;
        let a_by_rows = self.required("row col")? == "row";
        let b_by_rows = self.required("row col")? == "row";
        let types @ [d, a, _, c] = self.product_types()?;
        let layouts = match (a, shape.k, a_by_rows, b_by_rows) {
            (F16, 4, ..) => [quad_sums(d), quad_factor(a_by_rows), quad_factor(!b_by_rows), quad_sums(c)],
            (_, _, true, false) => self.product_layouts(shape, types)?,
            _ => return Err(self.unsupported()),
        };
        self.product(shape, types, layouts)
    }

    /// The ISA leaves the layouts of `wmma` open. Here they are those of `mma`, whatever the order in memory.
    pub(super) fn wmma(&mut self) -> Result<()> {
        let operation = self.required("load store mma")?;
        self.whole_warp()?;
        let shape = self.shape(WMMA_SHAPES)?;
        let by_rows = self.required("row col")? == "row";
        if operation != "mma" {
            return self.transfer_fragment(shape, by_rows, operation == "load");
        }
        self.required("row col")?;
        let names_factors = self.modifiers.iter().filter(|name| element(name).is_some()).count() > 2;
        let types = match names_factors {
            true => self.product_types()?,
            false => [self.element("f16 f32")?, F16, F16, self.element("f16 f32")?],
        };
        let layouts = self.product_layouts(shape, types)?;
        self.product(shape, types, layouts)
    }

    fn transfer_fragment(&mut self, Shape { m, n, k }: Shape, by_rows: bool, loads: bool) -> Result<()> {
        let which = self.required(if loads { "a b c" } else { "d" })?;
        let element = self.element(if matches!(which, "a" | "b") { FACTORS } else { ACCUMULATORS })?;
        let layout = match which {
            "a" => self.factor_layout(m, k, element)?,
            "b" => self.factor_layout(n, k, element)?.transposed(),
            _ => Layout::tiled(m, n, 2),
        };
        let layout = if by_rows { layout } else { layout.transposed() };
        let (data, address, stride) = match &self.instruction.operands[..] {
            [data, address, stride @ ..] if loads => (data, address, stride),
            [address, data, stride @ ..] => (data, address, stride),
            _ => return Err(self.bad_operands()),
        };
        let stride = match stride {
            [] => self.builder.constant(layout.columns as u64),
            _ => self.sources(stride, [Type::B32])?[0],
        };
        let space = self.space();
        let rows = Rows::Strided(self.address(address, space)?, stride);
        let matrix = match loads {
            true => Matrix::Load(self.fragment(data, layout, element, Self::destination)?, rows),
            false => Matrix::Store(self.fragment(data, layout, element, Self::source)?, rows),
        };
        self.emit_rare(Rare::Matrix(matrix))
    }

    fn product(&mut self, shape: Shape, types: [Type; 4], layouts: [Layout; 4]) -> Result<()> {
        let [d_type, a_type, b_type, c_type] = types;
        let [d_layout, a_layout, b_layout, c_layout] = layouts;
        let sum = match a_type.kind {
            Kind::Float(Format::F64) => Sum::Doubles(self.take(rounding).unwrap_or(Round::NearestTiesToEven)),
            Kind::Float(_) => Sum::Floats,
            Kind::Bits => {
                self.required("popc")?;
                Sum::Bits(if self.required("xor and")? == "xor" { |a, b| a ^ b } else { |a, b| a & b })
            }
            _ => Sum::Integers { saturates: self.flag("satfinite") },
        };
        let [d, a, b, c] = self.operands()?;
        let product = Product {
            d: self.fragment(d, d_layout, d_type, Self::destination)?,
            a: self.fragment(a, a_layout, a_type, Self::source)?,
            b: self.fragment(b, b_layout, b_type, Self::source)?,
            c: self.fragment(c, c_layout, c_type, Self::source)?,
            m: shape.m,
            sum,
        };
        self.emit_rare(Rare::Matrix(Matrix::Product(Box::new(product))))
    }

    fn whole_warp(&mut self) -> Result<()> {
        self.flag("aligned");
        self.required("sync").map(drop)
    }

    fn shape(&mut self, names: &str) -> Result<Shape> {
        let name = self.required(names)?;
        let extents: Vec<usize> = name.split(['m', 'n', 'k']).filter_map(|digits| digits.parse().ok()).collect();
        Ok(Shape { m: extents[0], n: extents[1], k: extents[2] })
    }

    /// Like `ty`, for the types that only matrices have too.
    fn element(&mut self, names: &str) -> Result<Type> {
        match self.take(|name| Some((name, element(name)?))) {
            Some((name, ty)) if names.split(' ').any(|allowed| allowed == name) => Ok(ty),
            _ => Err(self.unsupported()),
        }
    }

    /// The elements of D, A, B and C, which must be all integers, all doubles or all narrower floats.
    fn product_types(&mut self) -> Result<[Type; 4]> {
        let d = self.element(ACCUMULATORS)?;
        let types = [d, self.element(FACTORS)?, self.element(FACTORS)?, self.element(ACCUMULATORS)?];
        let family = |ty: Type| ty.format().map(|format| format == Format::F64);
        let agree = types.iter().all(|&ty| family(ty) == family(d)) && types[1].bits == types[2].bits;
        if agree { Ok(types) } else { Err(self.unsupported()) }
    }

    fn product_layouts(&self, Shape { m, n, k }: Shape, [_, a, b, _]: [Type; 4]) -> Result<[Layout; 4]> {
        let sums = Layout::tiled(m, n, 2);
        Ok([sums.clone(), self.factor_layout(m, k, a)?, self.factor_layout(n, k, b)?, sums])
    }

    fn factor_layout(&self, rows: usize, k: usize, element: Type) -> Result<Layout> {
        let run = per_register(element);
        if k.is_multiple_of(4 * run) { Ok(Layout::tiled(rows, k, run)) } else { Err(self.unsupported()) }
    }

    fn fragment(
        &mut self,
        operand: &'a Operand<'a>,
        layout: Layout,
        element: Type,
        resolve: Resolve<'d, 'a>,
    ) -> Result<Fragment> {
        let operands = if let Operand::Vector(operands) = operand { operands } else { std::slice::from_ref(operand) };
        let needed = layout.share() / per_register(element);
        let may_repeat = self.instruction.opcode == "wmma" && element == F16;
        if operands.len() != needed && !(may_repeat && operands.len() == HALF_FACTOR_REGISTERS) {
            return Err(self.bad_operands());
        }
        let register = match element.format() {
            Some(Format::F32 | Format::F64) => element,
            _ => Type::B32,
        };
        let registers = operands.iter().map(|operand| resolve(self, operand, register)).collect::<Result<_>>()?;
        Ok(Fragment { layout, element, registers })
    }
}

fn element(name: &str) -> Option<Type> {
    match name {
        "s4" => Some(Type::scalar(Kind::Signed, 4)),
        "u4" => Some(Type::scalar(Kind::Unsigned, 4)),
        "b1" => Some(Type::scalar(Kind::Bits, 1)),
        _ => Type::parse(name),
    }
}

/// In `mma.m8n8k4` on halves, lanes 0 to 3 and 16 to 19 make the first of four products, and so on. This is the
/// first of the four rows that a lane's quad holds, with the products stacked.
fn quad_row(lane: usize) -> usize {
    lane % 16 / 4 * 8 + lane / 16 * 4
}

/// A, or B transposed. A lane holds either one row, or one column of its quad's rows.
fn quad_factor(holds_row: bool) -> Layout {
    Layout::new(32, 4, |lane, index| match holds_row {
        true => (quad_row(lane) + lane % 4, index),
        false => (quad_row(lane) + index, lane % 4),
    })
}

fn quad_sums(element: Type) -> Layout {
    Layout::new(32, 8, |lane, index| match element {
        F16 => (quad_row(lane) + lane % 4, index),
        _ => (quad_row(lane) + (lane & 1) + (index & 2), (index & 5) + (lane & 2)),
    })
}
