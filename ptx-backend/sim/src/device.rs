//! The host's view of a simulated GPU: buffers, variables and launches.

use crate::error::{Result, error};
use crate::exec::{self, Runtime, Settings};
use crate::memory::{DYNAMIC_SHARED, DeviceMemory, Owner, Segment, garbage_bytes, read_word, write_word};
use crate::{Counts, Error, Kernel, Launch, Module, Races};

/// What `cudaMalloc` guarantees.
const BUFFER_ALIGN: usize = 256;
const MAX_BLOCK_THREADS: u64 = 1024;

/// A number that can be an argument or an element of a buffer: an integer of up to 64 bits, `f32` or `f64`.
pub trait Scalar: sealed::Word {}

mod sealed {
    pub trait Word: Copy {
        fn to_word(self) -> u64;
        fn from_word(word: u64) -> Self;
    }
}

macro_rules! scalars {
    ($($ty:ty),*) => {$(
        impl Scalar for $ty {}
        impl sealed::Word for $ty {
            fn to_word(self) -> u64 {
                read_word(&self.to_le_bytes())
            }
            fn from_word(word: u64) -> Self {
                Self::from_le_bytes(std::array::from_fn(|index| word.to_le_bytes()[index]))
            }
        }
    )*};
}
scalars!(u8, u16, u32, u64, i8, i16, i32, i64, f32, f64);

fn to_bytes<T: Scalar>(values: &[T]) -> Vec<u8> {
    let mut bytes = vec![0; size_of_val(values)];
    bytes.chunks_mut(size_of::<T>()).zip(values).for_each(|(bytes, value)| write_word(bytes, value.to_word()));
    bytes
}

/// An allocation in the global memory of the [`Device`] that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Buffer {
    address: u64,
    size: usize,
}

impl Buffer {
    /// Its global and generic address, which depends only on how many buffers the device made before it.
    pub fn address(self) -> u64 {
        self.address
    }

    /// Its size in bytes.
    pub fn size(self) -> usize {
        self.size
    }
}

/// The value of a kernel parameter. Converts from a [`Scalar`] or a [`Buffer`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument(Vec<u8>);

impl Argument {
    /// An argument given as its bytes, such as a struct.
    pub fn bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self(bytes.into())
    }

    /// The shared address of byte `offset` of dynamic shared memory, for a `.ptr .shared` parameter.
    pub fn shared(offset: u32) -> Self {
        (DYNAMIC_SHARED.start + u64::from(offset)).into()
    }
}

impl<T: Scalar> From<T> for Argument {
    fn from(value: T) -> Self {
        Self(to_bytes(&[value]))
    }
}

impl From<Buffer> for Argument {
    fn from(buffer: Buffer) -> Self {
        buffer.address.into()
    }
}

/// A simulated GPU with one module loaded. Its memory lasts from launch to launch.
#[derive(Clone)]
pub struct Device {
    module: Module,
    memory: DeviceMemory,
    runtime: Runtime,
    settings: Settings,
    counts: Counts,
}

impl Device {
    /// How many steps a launch may take unless [`Self::set_step_limit`] says otherwise.
    pub const DEFAULT_STEP_LIMIT: u64 = 2_000_000_000;

    /// A device whose variables have their initial values.
    pub fn new(module: &Module) -> Self {
        let memory = module.0.layout.memory.clone();
        let settings = Settings { step_limit: Self::DEFAULT_STEP_LIMIT, races: Races::Ignore };
        Self { module: module.clone(), memory, runtime: Runtime::default(), settings, counts: Counts::default() }
    }

    /// Limits each launch to `steps`, counted over all threads. A step is about one instruction.
    pub fn set_step_limit(&mut self, steps: u64) {
        self.settings.step_limit = steps;
    }

    /// Makes each launch look for races, or not. One that it finds is an error of the kind
    /// [`Race`](crate::ErrorKind::Race), which names both accesses.
    pub fn set_races(&mut self, races: Races) {
        self.settings.races = races;
    }

    /// What the last launch executed, up to its end or its error.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// A buffer of `size` bytes of garbage.
    ///
    /// # Panics
    /// If it is larger than 2 GiB.
    pub fn allocate(&mut self, size: usize) -> Buffer {
        self.buffer(garbage_bytes(size))
    }

    /// A buffer that holds `values`.
    ///
    /// # Panics
    /// If it is larger than 2 GiB.
    pub fn upload<T: Scalar>(&mut self, values: &[T]) -> Buffer {
        self.buffer(to_bytes(values))
    }

    /// Puts `values` in constant memory, and gives their address there, for a `.ptr .const` parameter.
    ///
    /// # Panics
    /// If constant memory would exceed 256 MiB.
    pub fn upload_constant<T: Scalar>(&mut self, values: &[T]) -> Argument {
        let address = self.memory.constants.insert(&to_bytes(values), BUFFER_ALIGN);
        address.expect("the values should fit in constant memory").into()
    }

    fn buffer(&mut self, bytes: Vec<u8>) -> Buffer {
        let size = bytes.len();
        let address = self.memory.global.allocate(Owner::Host, bytes, BUFFER_ALIGN);
        Buffer { address: address.expect("the buffer should fit in global memory"), size }
    }

    /// The whole elements in `buffer`.
    ///
    /// # Panics
    /// If this device has no such buffer.
    pub fn read<T: Scalar>(&self, buffer: Buffer) -> Vec<T> {
        let bytes = self.memory.global.get(buffer.address, buffer.size).expect("the buffer should be this device's");
        bytes.chunks_exact(size_of::<T>()).map(|bytes| T::from_word(read_word(bytes))).collect()
    }

    /// Overwrites the start of `buffer`.
    ///
    /// # Panics
    /// If this device has no such buffer, or `values` do not fit in it.
    pub fn write<T: Scalar>(&mut self, buffer: Buffer, values: &[T]) {
        let bytes = self.memory.global.get_mut(buffer.address, size_of_val(values));
        bytes.expect("the values should fit in a buffer of this device").copy_from_slice(&to_bytes(values));
    }

    /// The bytes of a `.global` or `.const` variable of the module.
    pub fn global(&self, name: &str) -> Option<&[u8]> {
        let symbol = self.module.0.layout.symbols.get(name)?;
        self.memory.get(symbol.space, symbol.address, symbol.size)
    }

    /// The bytes of a `.global` or `.const` variable of the module, to change.
    pub fn global_mut(&mut self, name: &str) -> Option<&mut [u8]> {
        let symbol = self.module.0.layout.symbols.get(name)?;
        self.memory.get_mut(symbol.space, symbol.address, symbol.size)
    }

    /// What kernels have printed since the last call, even if they then failed.
    pub fn take_output(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.runtime.output)).into_owned()
    }

    /// Runs `kernel` to its end, and tells how many steps that took.
    ///
    /// After an error, memory is as the kernel left it.
    pub fn launch(&mut self, kernel: &str, launch: Launch, arguments: &[Argument]) -> Result<u64, Error> {
        self.counts = Counts::default();
        let program = &*self.module.0;
        let Some(kernel) = self.module.kernel(kernel) else {
            let names: Vec<_> = program.kernels.iter().map(|kernel| kernel.name.as_str()).collect();
            return Err(error!(Launch, "there is no kernel `{kernel}`; the module has [{}]", names.join(", ")));
        };
        let parameters = check_shape(kernel, launch).and_then(|()| bind(kernel, arguments));
        let parameters = parameters.map_err(|error| error.at(program.functions[kernel.function].position))?;
        self.runtime.launches += 1;
        let mut grid = exec::Grid::new(program, launch, parameters, &mut self.memory, &mut self.runtime, self.settings);
        let outcome = grid.run(kernel.function);
        self.counts = grid.counts;
        outcome.map_err(|error| error.with_source_line(&program.sources))
    }
}

fn check_shape(kernel: &Kernel, Launch { grid, block, shared_bytes }: Launch) -> Result<()> {
    let max_threads = kernel.max_threads().unwrap_or(u64::MAX).min(MAX_BLOCK_THREADS);
    if grid.volume() == 0 || block.volume() == 0 {
        Err(error!(Launch, "grid {grid} and block {block} make no thread"))
    } else if block.volume() > max_threads {
        Err(error!(Launch, "block {block} has more than {max_threads} threads"))
    } else if let Some(required) = kernel.required_block().filter(|&required| required != block) {
        Err(error!(Launch, "`{}` requires block {required}, not {block}", kernel.name))
    } else if DYNAMIC_SHARED.start + u64::from(shared_bytes) > DYNAMIC_SHARED.end {
        Err(error!(Launch, "{shared_bytes} bytes of dynamic shared memory are too many"))
    } else if kernel.bounds.required_cluster.is_some_and(|cluster| cluster.volume() > 1) {
        Err(error!(Unsupported, "clusters of several blocks are not supported"))
    } else {
        Ok(())
    }
}

/// The kernel's parameter space, filled with `arguments`.
fn bind(kernel: &Kernel, arguments: &[Argument]) -> Result<Segment> {
    let (wanted, given) = (kernel.parameters.len(), arguments.len());
    if wanted != given {
        return Err(error!(Launch, "`{}` takes {wanted} arguments, not {given}", kernel.name));
    }
    let mut space = kernel.parameter_space.clone();
    for (parameter, Argument(value)) in kernel.parameters.iter().zip(arguments) {
        match space.get_mut(parameter.address, parameter.size) {
            Some(bytes) if bytes.len() == value.len() => bytes.copy_from_slice(value),
            _ => return Err(error!(Launch, "`{}` has {} bytes, not {}", parameter.name, parameter.size, value.len())),
        }
    }
    Ok(space)
}
