//! Runs kernels on the machine's first GPU, through the CUDA driver, which is loaded when it is first needed.

#![allow(unsafe_code, reason = "the driver's interface is C")]

use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, anyhow, ensure};
use cudarc::driver::{CudaContext, CudaModule, DevicePtr, result, sys};
use cudarc::nvrtc::Ptx;
use ptx_sim::Launch;

use crate::Argument;

static CONTEXT: LazyLock<Result<Arc<CudaContext>>> = LazyLock::new(|| {
    // SAFETY: this loads the driver's library, whose initialisers are as sound as the driver is.
    ensure!(unsafe { sys::is_culib_present() }, "the CUDA driver is not installed");
    Ok(CudaContext::new(0)?)
});

fn context() -> Result<&'static Arc<CudaContext>> {
    CONTEXT.as_ref().map_err(|error| anyhow!("there is no GPU: {error}"))
}

/// The GPU's name and its number, as in `sm_80`.
pub fn describe() -> Result<(String, u32)> {
    let (major, minor) = context()?.compute_capability()?;
    Ok((context()?.name()?, (10 * major + minor).try_into()?))
}

pub(crate) struct Module(Arc<CudaModule>);

impl Module {
    /// `None` if the PTX is for a GPU that this one cannot stand in for.
    pub fn load(ptx: &str) -> Result<Option<Self>> {
        let ((name, wanted), (_, present)) = (crate::target_of(ptx)?, describe()?);
        let is_specific = name.ends_with(['a', 'f']);
        if wanted > present || (is_specific && wanted != present) {
            return Ok(None);
        }
        Ok(Some(Self(context()?.load_module(Ptx::from_src(ptx)).context("the driver refuses the PTX")?)))
    }

    pub fn launch(&self, kernel: &str, launch: Launch, arguments: &mut [Argument]) -> Result<()> {
        let (stream, function) = (context()?.new_stream()?, self.0.load_function(kernel)?);
        let (mut values, mut buffers) = (Vec::new(), Vec::new());
        for argument in arguments {
            match argument {
                Argument::Value(bytes) => values.push(bytes.clone()),
                Argument::Buffer(bytes) => {
                    let buffer = stream.clone_htod(&bytes[..])?;
                    values.push(buffer.device_ptr(&stream).0.to_le_bytes().into());
                    buffers.push((buffer, bytes));
                }
            }
        }
        let mut pointers: Vec<_> = values.iter_mut().map(|value| value.as_mut_ptr().cast()).collect();
        let [grid, block] = [launch.grid, launch.block].map(|size| (size.x, size.y, size.z));
        // SAFETY: the caller has run this launch in the simulator, which checks the number and the sizes of the
        // arguments and every access. The values and the buffers outlive the wait for the kernel.
        unsafe {
            result::launch_kernel(
                function.cu_function(),
                grid,
                block,
                launch.shared_bytes,
                stream.cu_stream(),
                &mut pointers,
            )?;
        }
        stream.synchronize()?;
        buffers.into_iter().try_for_each(|(buffer, bytes)| stream.memcpy_dtoh(&buffer, &mut bytes[..]))?;
        Ok(stream.synchronize()?)
    }
}
