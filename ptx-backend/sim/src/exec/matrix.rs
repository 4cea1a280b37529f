//! Runs a matrix instruction once its whole warp has reached it.

use super::Grid;
use super::thread::{State, Thread};
use crate::error::{Result, error};
use crate::matrix::{Fragment, Matrix, Rows};
use crate::memory::{Access, Space};
use crate::program::WARP_SIZE;
use crate::types::low_bits;

/// Rows move in pieces of this many bytes, which must be aligned.
const PIECE: usize = 16;

impl<'a> Grid<'a> {
    pub(super) fn meet_at_matrix(&mut self, warp: &mut [Thread<'a>]) -> Result<()> {
        let Some(first) = warp.iter().find(|thread| !thread.has_exited()) else { return Ok(()) };
        let State::AtMatrix(matrix) = first.state else { return Ok(()) };
        let is_there = |thread: &&Thread<'_>| matches!(thread.state, State::AtMatrix(at) if std::ptr::eq(at, matrix));
        let live = warp.iter().filter(|thread| !thread.has_exited()).count();
        if live < WARP_SIZE {
            return Err(first.blame(error!(Illegal, "a matrix instruction needs 32 lanes, and the warp has {live}")));
        } else if warp.iter().filter(is_there).count() < WARP_SIZE {
            return Ok(());
        }
        let get = |lane: usize, slot| warp[lane].get(slot);
        let result = match matrix {
            Matrix::Product(product) => Some((&product.d, product.evaluate(get))),
            Matrix::Move { to, from } => Some((to, from.gather(get))),
            Matrix::Load(fragment, rows) => {
                let mut elements = vec![0; fragment.layout.rows * fragment.layout.columns];
                self.transfer(warp, Access::Load, fragment, *rows, &mut elements)?;
                Some((fragment, elements))
            }
            Matrix::Store(fragment, rows) => {
                let mut elements = fragment.gather(get);
                self.transfer(warp, Access::Store, fragment, *rows, &mut elements)?;
                None
            }
        };
        if let Some((fragment, elements)) = result {
            fragment.scatter(&elements, |lane, slot, value| warp[lane].set(slot, value));
        }
        warp.iter_mut().for_each(|thread| thread.state = State::Ready);
        Ok(())
    }

    /// Moves `elements` from or to memory. The warp does that as one, so it orders its lanes' accesses around it.
    fn transfer(
        &mut self,
        warp: &mut [Thread<'a>],
        access: Access,
        fragment: &Fragment,
        rows: Rows,
        elements: &mut [u64],
    ) -> Result<()> {
        let bits = fragment.element.bits as usize;
        let size = PIECE.min(fragment.layout.columns * bits / 8);
        self.synchronise_lanes(warp, u32::MAX);
        for (row, elements) in elements.chunks_mut(fragment.layout.columns).enumerate() {
            let (space, start) = row_address(warp, rows, row, bits).map_err(|error| warp[row].blame(error))?;
            let thread = &mut warp[row];
            for (offset, piece) in (0..).step_by(size).zip(elements.chunks_mut(8 * size / bits)) {
                let address = (space, start.wrapping_add(offset));
                self.move_piece(thread, access, address, bits, piece).map_err(|error| thread.blame(error))?;
            }
        }
        self.synchronise_lanes(warp, u32::MAX);
        Ok(())
    }

    fn move_piece(
        &mut self,
        thread: &mut Thread<'a>,
        access: Access,
        address: (Space, u64),
        bits: usize,
        elements: &mut [u64],
    ) -> Result<()> {
        let size = elements.len() * bits / 8;
        let bytes = self.memory.access(&mut thread.stack, access, address, size)?;
        if access == Access::Load {
            let packed = bytes.iter().rfold(0, |packed, &byte| packed << 8 | u128::from(byte));
            for (index, element) in elements.iter_mut().enumerate() {
                *element = (packed >> (index * bits)) as u64 & low_bits(bits as u32);
            }
        } else {
            let packed = elements.iter().rfold(0, |packed, &element| packed << bits | u128::from(element));
            bytes.copy_from_slice(&packed.to_le_bytes()[..size]);
        }
        let event = thread.accessor().count(self, access, address, size);
        self.check(event)
    }
}

fn row_address(warp: &[Thread<'_>], rows: Rows, row: usize, bits: usize) -> Result<(Space, u64)> {
    match rows {
        Rows::ByLane(address) => match warp[row].address(address) {
            (space, at) if space.locate(at).0 == Space::Shared => Ok((space, at)),
            (_, at) => Err(error!(Illegal, "the row at {at:#x} is not in shared memory")),
        },
        Rows::Strided(address, stride) => {
            let operands = |thread: &Thread<'_>| (thread.address(address), thread.get(stride) as i32);
            let first @ ((space, start), stride) = operands(&warp[0]);
            if row == 0 && warp.iter().any(|thread| operands(thread) != first) {
                return Err(error!(Illegal, "the lanes of a warp disagree on the address or the stride of a matrix"));
            } else if !matches!(space.locate(start).0, Space::Shared | Space::Global) {
                return Err(error!(Illegal, "the matrix at {start:#x} is neither in global nor in shared memory"));
            }
            Ok((space, start.wrapping_add_signed(i64::from(stride) * (row * bits) as i64 / 8)))
        }
    }
}
