//! Matrices that are spread over the registers of a warp, and the instructions on them.

use rustc_apfloat::Round;

use crate::float::{Arithmetic, Format};
use crate::program::{Address, Slot, WARP_SIZE};
use crate::types::{Kind, Type};

/// An instruction that all 32 lanes execute together.
pub(crate) enum Matrix {
    Product(Box<Product>),
    /// `movmatrix`: the same matrix in another layout.
    Move {
        to: Fragment,
        from: Fragment,
    },
    Load(Fragment, Rows),
    Store(Fragment, Rows),
}

/// Where the rows of a fragment's matrix are in memory.
#[derive(Clone, Copy)]
pub(crate) enum Rows {
    /// Each lane gives the address of the row with its number.
    ByLane(Address),
    /// Every lane gives the first row's address, and the distance between rows in elements.
    Strided(Address, Slot),
}

/// The row and column of each element that a warp holds.
#[derive(Clone)]
pub(crate) struct Layout {
    pub rows: usize,
    pub columns: usize,
    /// Lane 0's elements in order, then lane 1's, and so on.
    places: Vec<(usize, usize)>,
}

impl Layout {
    /// `place` gives the row and column of a lane's element by its index.
    pub fn new(rows: usize, columns: usize, place: impl Fn(usize, usize) -> (usize, usize)) -> Self {
        let share = rows * columns / WARP_SIZE;
        Self { rows, columns, places: (0..rows * columns).map(|at| place(at / share, at % share)).collect() }
    }

    /// The layout of nearly every fragment. The matrix is cut into tiles of eight rows, taken downwards and then
    /// across. Four lanes share each row of a tile, with `run` neighbouring elements each.
    pub fn tiled(rows: usize, columns: usize, run: usize) -> Self {
        Self::new(rows, columns, |lane, index| {
            let tile = index / run;
            let (down, across) = (tile % (rows / 8), tile / (rows / 8));
            (8 * down + lane / 4, (4 * across + lane % 4) * run + index % run)
        })
    }

    /// The same registers, seen as the transposed matrix.
    pub fn transposed(self) -> Self {
        let places = self.places.into_iter().map(|(row, column)| (column, row)).collect();
        Self { rows: self.columns, columns: self.rows, places }
    }

    /// How many elements a lane holds.
    pub fn share(&self) -> usize {
        self.places.len() / WARP_SIZE
    }
}

/// A matrix as an operand. Registers beyond those that its elements need repeat them, as in `wmma`'s halves.
pub(crate) struct Fragment {
    pub layout: Layout,
    pub element: Type,
    pub registers: Vec<Slot>,
}

/// How many elements one register holds.
pub(crate) fn per_register(element: Type) -> usize {
    (32 / element.bits as usize).max(1)
}

impl Fragment {
    fn offset(&self, lane: usize, index: usize) -> usize {
        let share = self.layout.share();
        let (row, column) = self.layout.places[lane * share + index % share];
        row * self.layout.columns + column
    }

    /// The elements row by row, given the register of a lane.
    pub fn gather(&self, get: impl Fn(usize, Slot) -> u64) -> Vec<u64> {
        let packed = per_register(self.element);
        let mut elements = vec![0; self.layout.places.len()];
        for lane in 0..WARP_SIZE {
            for index in 0..self.layout.share() {
                let word = get(lane, self.registers[index / packed]);
                let shift = (index % packed) as u32 * self.element.bits;
                elements[self.offset(lane, index)] = self.element.truncate(word >> shift);
            }
        }
        elements
    }

    /// The inverse of `gather`.
    pub fn scatter(&self, elements: &[u64], mut set: impl FnMut(usize, Slot, u64)) {
        let packed = per_register(self.element);
        for lane in 0..WARP_SIZE {
            for (number, &register) in self.registers.iter().enumerate() {
                let parts = (0..packed).map(|part| elements[self.offset(lane, number * packed + part)]);
                let pack = |word: u64, part| word.unbounded_shl(self.element.bits) | self.element.truncate(part);
                set(lane, register, parts.rfold(0, pack));
            }
        }
    }
}

/// D = A × B + C. The fragment `b` is that of B transposed, so that a sum runs along a row of each factor.
pub(crate) struct Product {
    pub d: Fragment,
    pub a: Fragment,
    pub b: Fragment,
    pub c: Fragment,
    /// The rows of one product. A warp makes four at once of the smallest halves, stacked in each fragment.
    pub m: usize,
    pub sum: Sum,
}

#[derive(Clone, Copy)]
pub(crate) enum Sum {
    /// Made in `f64` and rounded once. The ISA leaves the order and the rounding open.
    Floats,
    /// A chain of fused multiply-adds.
    Doubles(Round),
    Integers {
        saturates: bool,
    },
    /// The count of the bits that `xor` or `and` gives.
    Bits(fn(u64, u64) -> u64),
}

impl Product {
    /// The elements of D.
    pub fn evaluate(&self, get: impl Fn(usize, Slot) -> u64) -> Vec<u64> {
        let [a, b, c] = [&self.a, &self.b, &self.c].map(|fragment| {
            let elements = fragment.gather(&get).into_iter();
            elements.map(|bits| widen(fragment.element, bits)).collect::<Vec<u64>>()
        });
        let (n, k) = (self.d.layout.columns, self.a.layout.columns);
        let element = |(at, &start): (usize, &u64)| {
            let (row, column) = (at / n, at % n);
            let pairs = a[row * k..][..k].iter().zip(&b[(row / self.m * n + column) * k..]);
            self.add_up(start, pairs.map(|(&a, &b)| (a, b)))
        };
        c.iter().enumerate().map(element).collect()
    }

    fn add_up(&self, start: u64, pairs: impl Iterator<Item = (u64, u64)>) -> u64 {
        match self.sum {
            Sum::Floats => {
                let sum = pairs.map(|(a, b)| f64::from_bits(a) * f64::from_bits(b)).sum::<f64>();
                let format = if self.d.element.bits == 16 { Format::F16 } else { Format::F32 };
                format.encode(sum + f64::from_bits(start), Round::NearestTiesToEven)
            }
            Sum::Doubles(round) => {
                pairs.fold(start, |sum, (a, b)| Format::F64.arithmetic(Arithmetic::MultiplyAdd, [a, b, sum], round))
            }
            Sum::Integers { saturates } => {
                let sum = start as i64 + pairs.map(|(a, b)| a as i64 * b as i64).sum::<i64>();
                if saturates { self.d.element.saturate(sum.into()) } else { sum as u64 }
            }
            Sum::Bits(combine) => pairs.fold(start, |sum, (a, b)| sum.wrapping_add(combine(a, b))),
        }
    }
}

/// An element as the bits of an `f64` or an `i64`.
fn widen(element: Type, bits: u64) -> u64 {
    match element.kind {
        // The low 13 bits of its register are ignored.
        Kind::Float(Format::TF32) => Format::TF32.decode(bits >> 13).to_bits(),
        Kind::Float(format) => format.decode(bits).to_bits(),
        _ => element.integer(bits) as u64,
    }
}
