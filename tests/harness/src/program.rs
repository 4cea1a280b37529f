//! Runs kernels. Arguments are plain bytes, so that a test need not know what runs it.

use anyhow::Result;
use ptx_sim::{Device, Launch, Module, Races};

/// Far more than any test needs, and few enough that an endless loop fails in seconds.
const STEP_LIMIT: u64 = 200_000_000;

/// What is passed for one parameter of a kernel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// A number or an aggregate.
    Value(Vec<u8>),
    /// The address of a copy of these bytes in global memory. They are read back when the kernel ends.
    Buffer(Vec<u8>),
}

impl Argument {
    /// The value, or the contents of the buffer.
    pub fn bytes(&self) -> &[u8] {
        let (Self::Value(bytes) | Self::Buffer(bytes)) = self;
        bytes
    }
}

/// A loaded module. Its variables last from one launch to the next.
pub struct Program {
    simulator: Device,
    #[cfg(feature = "gpu")]
    gpu: Option<crate::gpu::Module>,
}

impl Program {
    /// Loads PTX text.
    pub fn load(ptx: &str) -> Result<Self> {
        let mut simulator = Device::new(&Module::parse(ptx)?);
        simulator.set_step_limit(STEP_LIMIT);
        Ok(Self {
            simulator,
            #[cfg(feature = "gpu")]
            gpu: if std::env::var_os("PTX_TEST_GPU").is_some() { crate::gpu::Module::load(ptx)? } else { None },
        })
    }

    /// Runs a kernel to its end. If it has several threads, a race between them is an error.
    pub fn launch(&mut self, kernel: &str, launch: Launch, arguments: &mut [Argument]) -> Result<()> {
        #[cfg(feature = "gpu")]
        if let Some(gpu) = &self.gpu {
            // A fault would spoil the GPU for the tests that follow, and the simulator tells more of it.
            simulate(&mut self.simulator, kernel, launch, &mut arguments.to_vec())?;
            return gpu.launch(kernel, launch, arguments);
        }
        simulate(&mut self.simulator, kernel, launch, arguments)
    }
}

fn simulate(device: &mut Device, kernel: &str, launch: Launch, arguments: &mut [Argument]) -> Result<()> {
    let (mut values, mut buffers) = (Vec::new(), Vec::new());
    for argument in arguments {
        match argument {
            Argument::Value(bytes) => values.push(ptx_sim::Argument::bytes(bytes.clone())),
            Argument::Buffer(bytes) => {
                let buffer = device.upload(bytes);
                values.push(buffer.into());
                buffers.push((buffer, bytes));
            }
        }
    }
    let is_alone = launch.grid == 1.into() && launch.block == 1.into();
    device.set_races(if is_alone { Races::Ignore } else { Races::Report });
    device.launch(kernel, launch, &values)?;
    buffers.into_iter().for_each(|(buffer, bytes)| *bytes = device.read(buffer));
    Ok(())
}
