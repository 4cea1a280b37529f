//! Compiles the product for the GPU that is present, and runs it: `cargo run -p matmul --features cuda`.

use std::error::Error;

use cudarc::driver::{CudaContext, LaunchConfig, PushKernelArg};
use cudarc::nvrtc::Ptx;
use ptx_backend::{Compiler, Options};

fn main() -> Result<(), Box<dyn Error>> {
    let context = CudaContext::new(0)?;
    let (major, minor) = context.compute_capability()?;
    let output = Compiler::new(Options::new(format!("sm_{major}{minor}")))?.compile_module(matmul::matmul(), &[])?;
    let kernel = output.kernel("matmul").ok_or("the module has no such kernel")?;
    let [x, y, z] = kernel.bounds.required_block.ok_or("the kernel does not state its block")?;
    let function = context.load_module(Ptx::from_src(&output.ptx))?.load_function(&kernel.name)?;

    let (m, n, k) = (300u32, 200u32, 100u32);
    let [a, b, expected] = matmul::sample(m, n, k);
    let stream = context.default_stream();
    let (a, b, mut c) = (stream.clone_htod(&a)?, stream.clone_htod(&b)?, stream.alloc_zeros::<f32>(expected.len())?);
    let config =
        LaunchConfig { grid_dim: (n.div_ceil(x), m.div_ceil(y), 1), block_dim: (x, y, z), shared_mem_bytes: 0 };
    #[expect(unsafe_code, reason = "the driver cannot check a kernel against its arguments")]
    // SAFETY: these are the kernel's parameters, and it stays within matrices of these dimensions.
    unsafe {
        stream.launch_builder(&function).arg(&a).arg(&b).arg(&mut c).arg(&m).arg(&n).arg(&k).launch(config)?;
    }

    if stream.clone_dtoh(&c)? != expected {
        return Err("the product is wrong".into());
    }
    println!("{} computed the product", output.gpu);
    Ok(())
}
