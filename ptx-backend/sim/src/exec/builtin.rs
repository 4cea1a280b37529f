//! The functions that the driver supplies: `vprintf`, `malloc`, `free` and `__assertfail`.

use super::call::check_sizes;
use super::thread::Thread;
use super::{Grid, printf};
use crate::error::{Result, error};
use crate::memory::{Access, Owner, Space, garbage_bytes, read_word};
use crate::program::Call;

/// The driver's default heap size; beyond it `malloc` returns null.
const HEAP_SIZE: usize = 8 << 20;
const HEAP_ALIGN: usize = 16;

impl<'a> Thread<'a> {
    pub fn call_builtin(&mut self, grid: &mut Grid<'a>, name: &str, call: &Call) -> Result<()> {
        let result = match name {
            "vprintf" => {
                let [format, values] = self.arguments(name, call, [8, 8])?;
                let mut read = |address, size| self.read_generic(grid, address, size);
                let (text, count) = printf::format(&mut read, format, values)?;
                grid.runtime.output.extend(text);
                count
            }
            "malloc" => self.arguments(name, call, [8]).map(|[size]| grid.malloc(size).unwrap_or(0))?,
            "free" => self.arguments(name, call, [8]).and_then(|[address]| grid.free(address)).map(|()| 0)?,
            "__assertfail" => {
                let [message, file, line, function, _] = self.arguments(name, call, [8, 8, 4, 8, 8])?;
                let mut read = |address, size| self.read_generic(grid, address, size);
                let mut text = |address| {
                    printf::string(&mut read, address, usize::MAX)
                        .map(|text| String::from_utf8_lossy(&text).into_owned())
                };
                let (message, file, function) = (text(message)?, text(file)?, text(function)?);
                return Err(error!(Trap, "assertion `{message}` failed in {function} at {file}:{}", line as u32));
            }
            _ => return Err(error!(Undefined, "call to `{name}`, which the module does not define")),
        };
        call.results.iter().for_each(|value| self.set(value.slot, result));
        Ok(())
    }

    fn arguments<const N: usize>(&self, name: &str, call: &Call, sizes: [usize; N]) -> Result<[u64; N]> {
        check_sizes(name, "arguments", &call.arguments, sizes.into_iter())?;
        Ok(std::array::from_fn(|index| self.get(call.arguments[index].slot)))
    }

    fn read_generic(&mut self, grid: &mut Grid<'a>, address: u64, size: usize) -> Result<u64> {
        grid.memory.access(&mut self.stack, Access::Load, (Space::Generic, address), size).map(|bytes| read_word(bytes))
    }
}

impl Grid<'_> {
    fn malloc(&mut self, size: u64) -> Option<u64> {
        let size = usize::try_from(size).ok().filter(|&size| size <= HEAP_SIZE - self.runtime.heap_used)?;
        let address = self.memory.device.global.allocate(Owner::Heap, garbage_bytes(size), HEAP_ALIGN)?;
        self.runtime.heap_used += size;
        Some(address)
    }

    fn free(&mut self, address: u64) -> Result<()> {
        if address != 0 {
            let foreign = || error!(Illegal, "free of {address:#x}, which is not a live result of malloc");
            self.runtime.heap_used -= self.memory.device.global.free(address).ok_or_else(foreign)?;
        }
        Ok(())
    }
}
