//! The driver: reads the inputs, runs the passes, and gives faults their files and lines.

use std::time::Duration;

use crate::error::Error;
use crate::fault::{Fault, Pos, Result, bail};
use crate::ir::Module;
use crate::options::Options;
use crate::passes::{Pipeline, Trace, cuda_atomics};
use crate::target::Target;
use crate::{link, read, verify};

/// An input: LLVM IR as text or as bitcode, and the name that errors call it by.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    name: &'a str,
    bytes: &'a [u8],
}

impl<'a> Source<'a> {
    /// The kind of input is told from its first bytes, not from its name.
    pub fn new(name: &'a str, contents: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { name, bytes: contents.as_ref() }
    }
}

/// What a compilation gives.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Output {
    /// The module, in ASCII.
    pub ptx: String,
    /// Ten times the PTX version that it declares.
    pub ptx_version: u8,
    /// The IR that [`Options::print_after`] asked for. Its form may change between releases.
    pub dumps: String,
    /// With [`Options::time_passes`], each pass and its total time.
    pub timings: Vec<(&'static str, Duration)>,
}

/// Compiles one module of LLVM IR, as text or as bitcode.
pub fn compile(ir: impl AsRef<[u8]>, options: &Options) -> std::result::Result<Output, Error> {
    Compiler::new(options.clone())?.compile(Source::new("<input>", ir.as_ref()))
}

/// Compiles any number of modules with the same options, reusing its buffers.
pub struct Compiler {
    options: Options,
    target: Target,
    pipeline: Pipeline,
}

impl Compiler {
    /// Fails if the options name a GPU, a version, a triple or a pass that does not exist.
    pub fn new(options: Options) -> std::result::Result<Self, Error> {
        let target = Target::new(&options.gpu, options.ptx_version).map_err(Error::new)?;
        options.triple.as_deref().map_or(Ok(()), check_triple).map_err(Error::new)?;
        Trace::check_names(&options.print_after).map_err(Error::new)?;
        Ok(Self { options, target, pipeline: Pipeline::default() })
    }

    /// Compiles a module by itself.
    pub fn compile(&mut self, source: Source) -> std::result::Result<Output, Error> {
        self.compile_with_libraries(source, &[])
    }

    /// Compiles a module with whatever it needs from the libraries, such as NVIDIA's libdevice.
    pub fn compile_with_libraries(
        &mut self,
        source: Source,
        libraries: &[Source],
    ) -> std::result::Result<Output, Error> {
        let mut inputs: Vec<(Source, Pos)> = Vec::new();
        let mut end: u32 = 0;
        for &input in std::iter::once(&source).chain(libraries) {
            inputs.push((input, Pos(end)));
            let next = u32::try_from(input.bytes.len() + 1).ok().and_then(|len| end.checked_add(len));
            end = next.filter(|&end| end <= 1 << 31).ok_or_else(|| Error::new("the inputs are larger than 2 GiB"))?;
        }
        self.compile_inputs(&inputs).map_err(|fault| locate(&fault, &inputs))
    }

    fn compile_inputs(&mut self, inputs: &[(Source, Pos)]) -> Result<Output> {
        let mut trace = Trace::new(&self.options);
        let mut module = trace.time("read", || read::module(inputs[0].0.bytes, Pos(0)))?;
        self.check_module_triple(&module)?;
        if !self.options.exact_atomics {
            cuda_atomics::relax(&mut module);
        }
        let libraries: Vec<(&[u8], Pos)> = inputs[1..].iter().map(|&(source, start)| (source.bytes, start)).collect();
        trace.time("link", || link::link(&mut module, &libraries))?;
        trace.time("verify", || verify::verify(&module))?;
        self.pipeline.run(module, &self.target, &self.options, trace)
    }

    fn check_module_triple(&self, module: &Module) -> Result<()> {
        if let (None, Some((triple, pos))) = (&self.options.triple, &module.triple)
            && let Err(message) = check_triple(triple)
        {
            bail!(*pos, "{message}");
        }
        Ok(())
    }
}

fn check_triple(triple: &str) -> std::result::Result<(), String> {
    match triple.split('-').next() {
        Some("nvptx64" | "") => Ok(()),
        Some("nvptx") => Err(format!("the triple `{triple}` has 32-bit addresses; only nvptx64 is supported")),
        _ => Err(format!("the triple `{triple}` is for another target; only nvptx64 is supported")),
    }
}

fn locate(fault: &Fault, inputs: &[(Source, Pos)]) -> Error {
    let (source, start) = inputs[inputs.partition_point(|&(_, start)| start <= fault.pos()) - 1];
    Error::at(fault, source.name, source.bytes, (fault.pos().0 - start.0) as usize)
}
