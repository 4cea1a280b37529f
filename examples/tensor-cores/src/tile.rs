//! Tiles of halves in shared memory, and the warp's product of their fragments.

use ptx_backend::builder::space::{Global, Shared};
use ptx_backend::builder::{Axis, Body, F16, Ptr, Value, Vector, intrinsics};

/// The threads of a block: four warps.
pub const THREADS: u32 = 128;
/// A tile has so many rows and columns.
pub const SIDE: u32 = 64;
/// The halves in one 16-byte copy.
const CHUNK: u32 = 8;
/// Rows are padded by a chunk, so that the eight rows of an `ldmatrix` lie in different banks.
const STRIDE: u32 = SIDE + CHUNK;

/// Two halves in one register.
pub type Pair<'f> = Value<'f, Vector<F16, 2>>;

#[derive(Clone, Copy)]
pub struct Tile<'f> {
    f: &'f Body,
    start: Value<'f, Ptr<F16, Shared>>,
}

impl<'f> Tile<'f> {
    /// The first of `count` new tiles that follow each other.
    pub fn new(f: &'f Body, count: u32) -> Self {
        Self { f, start: f.shared(count * SIDE * STRIDE) }
    }

    /// The part that begins at this row and column. The rows after the last are those of the next tile.
    pub fn from(self, row: Value<'f, u32>, column: Value<'f, u32>) -> Self {
        Self { start: self.start.at(row * STRIDE + column), ..self }
    }

    /// The whole block starts to copy the corner of a matrix, whose rows are `stride` apart, into the tile.
    pub fn fetch(self, corner: Value<'f, Ptr<F16, Global>>, stride: Value<'f, u32>) {
        const ROWS_AT_ONCE: u32 = THREADS * CHUNK / SIDE;
        let offset = self.f.thread_index(Axis::X) * CHUNK;
        let (row, column) = (offset / SIDE, offset % SIDE);
        let to = self.from(row, column).start;
        let mut from = corner.at(row * stride + column);
        for first in (0..SIDE).step_by(ROWS_AT_ONCE as usize) {
            self.f.intrinsic::<()>(intrinsics::NVVM_CP_ASYNC_CG_SHARED_GLOBAL_16, &[&to.at(first * STRIDE), &from]);
            from = from.at(stride * ROWS_AT_ONCE);
        }
    }

    /// The warp loads 16 by 16 halves, as four quarters: upper left, lower left, upper right and lower right. Each
    /// quarter is transposed on request.
    pub fn load(self, row: u32, column: u32, transposes: bool) -> [Pair<'f>; 4] {
        let load = match transposes {
            true => intrinsics::NVVM_LDMATRIX_SYNC_ALIGNED_M8N8_X4_TRANS_B16,
            false => intrinsics::NVVM_LDMATRIX_SYNC_ALIGNED_M8N8_X4_B16,
        };
        let lane = self.f.thread_index(Axis::X) % 32;
        let address = self.from(lane % 16, lane / 16 * CHUNK).start.at(row * STRIDE + column);
        self.f.intrinsic::<[u32; 4]>(load, &[&address]).map(Value::bitcast)
    }
}

/// Makes one group of the copies that the thread has started since the last.
pub fn commit(f: &Body) {
    f.intrinsic::<()>(intrinsics::NVVM_CP_ASYNC_COMMIT_GROUP, &[]);
}

/// Waits until all of the block's groups but the latest `pending` have arrived.
pub fn wait(f: &Body, pending: u32) {
    f.intrinsic::<()>(intrinsics::NVVM_CP_ASYNC_WAIT_GROUP, &[&pending]);
    f.barrier();
}

/// A warp's 16 by 8 sums. Lane `l` has two neighbours from column `l % 4 * 2` of row `l / 4`, and the two that are
/// eight rows below.
pub type Sums<'f> = [Value<'f, f32>; 4];

/// `sums` plus the product of 16 by 16 halves and 16 by 8.
pub fn multiply_add<'f>(f: &'f Body, a: [Pair<'f>; 4], b: [Pair<'f>; 2], sums: Sums<'f>) -> Sums<'f> {
    f.intrinsic::<[f32; 4]>(intrinsics::NVVM_MMA_M16N8K16_ROW_COL_F32_F32, &[&a, &b, &sums])
}

/// Stores a row of [`Sums`], side by side, at the corner of a matrix whose rows are `stride` apart.
pub fn store<'f>(f: &'f Body, corner: Value<'f, Ptr<f32>>, stride: Value<'f, u32>, row: &[Sums<'f>]) {
    let lane = f.thread_index(Axis::X) % 32;
    let upper = corner.at(lane / 4 * stride + lane % 4 * 2);
    let lower = upper.at(stride * 8);
    for (column, &[a, b, c, d]) in (0u32..).step_by(8).zip(row) {
        upper.at(column).cast().store(f.vector([a, b]));
        lower.at(column).cast().store(f.vector([c, d]));
    }
}
