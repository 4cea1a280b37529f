//! The driver: reads the inputs, runs the passes, and gives faults their files and lines.

use std::fmt;

use ptx_ir::fault::{Cause, Fault, Pos, Result, bail};
use ptx_ir::verify;
use ptx_ir::{Function, Module};
use ptx_llvm::link::{self, Cache, Input, Unit};

use crate::driver::{self, Pass, Pipeline, Trace};
use crate::error::{Error, ErrorKind};
use crate::options::{Abi, Options};
use crate::output::Output;
use crate::symbols::{cuda_atomics, overrides};
use crate::target::Target;
use crate::{builder, rules, select, warnings};

/// An input: LLVM IR as text or as bitcode, and the name that errors call it by.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    name: &'a str,
    bytes: &'a [u8],
    cache: Option<&'a Cache>,
}

impl<'a> Source<'a> {
    /// The kind of input is told from its first bytes, not from its name.
    pub fn new(name: &'a str, contents: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { name, bytes: contents.as_ref(), cache: None }
    }

    pub(crate) fn cached(name: &'a str, bytes: &'a [u8], cache: &'a Cache) -> Self {
        Self { name, bytes, cache: Some(cache) }
    }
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

impl fmt::Debug for Compiler {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Compiler").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Compiler {
    /// Fails if the options name a GPU, a version, a triple, a level, a pass or a record that does not exist.
    pub fn new(options: Options) -> std::result::Result<Self, Error> {
        let target = Target::new(&options.gpu, options.ptx_version).map_err(Error::in_options)?;
        options.triple.as_deref().map_or(Ok(()), check_triple).map_err(Error::in_options)?;
        if options.opt_level > 3 {
            return Err(Error::in_options(format!(
                "the level of optimisation is from 0 to 3, not {}",
                options.opt_level
            )));
        }
        Trace::check_names(&options.print_after).map_err(Error::in_options)?;
        options.why_not.iter().try_for_each(|name| check_record_name(name)).map_err(Error::in_options)?;
        Ok(Self { options, target, pipeline: Pipeline::default() })
    }

    /// Compiles a module by itself.
    pub fn compile(&mut self, source: Source) -> std::result::Result<Output, Error> {
        self.compile_with_libraries(source, &[])
    }

    /// Compiles a module with whatever it needs from the libraries, such as NVIDIA's libdevice.
    ///
    /// A library that many compilations use is best given as a [`Library`](crate::Library), here and below.
    pub fn compile_with_libraries(
        &mut self,
        source: Source,
        libraries: &[Source],
    ) -> std::result::Result<Output, Error> {
        self.compile_linked(&[source], libraries)
    }

    /// Links the `modules` whole, as llvm-link does, and compiles them with whatever they need from the libraries.
    pub fn compile_linked(&mut self, modules: &[Source], libraries: &[Source]) -> std::result::Result<Output, Error> {
        let inputs = Inputs::of_modules(modules, libraries)?;
        let mut trace = Trace::new(&self.options);
        // A link, a dump of the module and the register convention each need every body.
        let is_alone = inputs.contents.len() == 1 && self.options.print_after.is_empty();
        let may_wait =
            if is_alone && self.options.abi != Abi::Registers { driver::Input::roots_may_wait } else { never };
        let input = self.read(&inputs, modules.len(), may_wait, &mut trace);
        let outcome =
            input.and_then(|input| run(&mut self.pipeline, input, &self.target, &self.options, &inputs, trace));
        outcome.map_err(|fault| inputs.locate(&fault))
    }

    /// Reads, links and checks as [`compile_linked`](Self::compile_linked) does, and stops there.
    pub fn verify(&self, modules: &[Source], libraries: &[Source]) -> std::result::Result<(), Error> {
        let inputs = Inputs::of_modules(modules, libraries)?;
        let module = self.read(&inputs, modules.len(), never, &mut Trace::new(&self.options));
        module.map(drop).map_err(|fault| inputs.locate(&fault))
    }

    /// Runs one pass on each function of IR as `--print-after` prints it, and prints the result. It is for tests of the
    /// compiler: that form and the passes may change in any release.
    #[doc(hidden)]
    pub fn run_pass(&mut self, name: &str, source: Source) -> std::result::Result<String, Error> {
        let pass = Pass::named(name).map_err(Error::in_options)?;
        let inputs = Inputs::of_modules(std::slice::from_ref(&source), &[])?;
        let module = ptx_ir::read::module(source.bytes);
        let printed = module.and_then(|module| self.pipeline.run_alone(pass, module, &self.target, &self.options));
        printed.map_err(|fault| inputs.locate(&fault))
    }

    /// Compiles what the [`builder`] has made, with whatever it needs from the libraries.
    pub fn compile_module(
        &mut self,
        module: builder::Module,
        libraries: &[Source],
    ) -> std::result::Result<Output, Error> {
        let (module, sites) = module.finish();
        let inputs = Inputs::new(&sites, libraries)?;
        module.and_then(|module| self.compile_built(module, &inputs)).map_err(|fault| inputs.locate(&fault))
    }

    fn compile_built(&mut self, mut module: Module, inputs: &Inputs) -> Result<Output> {
        let mut trace = Trace::new(&self.options);
        trace.time("link", || link::link(&mut module, &[], &inputs.contents))?;
        trace.time("verify", || builder::check_calls(&module, Pos(inputs.sites.len() as u32), &self.target))?;
        trace.time("verify", || verify::verify(&module))?;
        if !self.options.entries.is_empty() {
            module = trace.time("link", || link::entries(&self.options.entries, Unit::verified(module), &[], &[]))?;
        }
        let input = driver::Input { module, unread: None, relaxes_atomics: false };
        run(&mut self.pipeline, input, &self.target, &self.options, inputs, trace)
    }

    /// The first `module_count` inputs are modules, and the rest libraries.
    fn read<'a>(
        &self,
        inputs: &Inputs<'a>,
        module_count: usize,
        roots_may_wait: fn(&Module) -> bool,
        trace: &mut Trace,
    ) -> Result<driver::Input<'a>> {
        let target = ptx_llvm::Target {
            is_overridden: self.options.triple.is_some(),
            short_pointers: self.options.short_pointers,
            wants_variables: self.options.opt_level == 0 && !self.options.line_tables_only,
        };
        let (modules, libraries) = inputs.contents.split_at(module_count);
        let (first, others) = (modules[0], &modules[1..]);
        let (mut module, unread) = if self.options.entries.is_empty() {
            let (mut module, unread) = trace
                .time("read", || ptx_llvm::module_without_roots(target, first.bytes, first.base, roots_may_wait))?;
            self.check_module_triple(&module)?;
            trace.time("verify", || verify::verify(&module))?;
            trace.time("link", || link::link(&mut module, others, libraries))?;
            (module, unread)
        } else {
            let first = trace.time("read", || Unit::first(target, first))?;
            self.check_module_triple(first.module())?;
            (trace.time("link", || link::entries(&self.options.entries, first, others, libraries))?, None)
        };
        let relaxes_atomics = !self.options.exact_atomics && cuda_atomics::are_in(&module);
        if relaxes_atomics {
            // A library is not the work of the module's front end.
            let is_own =
                |func: &&mut Function| libraries.first().is_none_or(|it| module.symbols[func.symbol].pos < it.base);
            module.functions.iter_mut().filter(is_own).for_each(cuda_atomics::relax);
        }
        Ok(driver::Input { module, unread, relaxes_atomics })
    }

    fn check_module_triple(&self, module: &Module) -> Result<()> {
        if let (None, Some((triple, pos))) = (&self.options.triple, &module.triple)
            && let Err(message) = check_triple(triple)
        {
            bail!(Unsupported: *pos, "{message}");
        }
        Ok(())
    }
}

fn never(_: &Module) -> bool {
    false
}

/// The module has been verified, so a fault is ours unless it says otherwise.
fn run(
    pipeline: &mut Pipeline,
    mut input: driver::Input,
    target: &Target,
    options: &Options,
    inputs: &Inputs,
    trace: Trace,
) -> Result<Output> {
    overrides::apply(&mut input.module, options);
    let warnings = warnings::find(&input.module, target, options);
    let warnings = warnings.iter().map(|fault| inputs.locate(fault).into_warning()).collect();
    let outcome = pipeline.run(input, target, options, trace);
    Ok(Output { warnings, ..outcome.map_err(|fault| fault.caused(Cause::Unsupported))? })
}

fn check_record_name(name: &str) -> std::result::Result<(), String> {
    let is_rule = rules::Rule::all().any(|rule| rules::is_named(rule.origin(), name));
    if is_rule || !select::patterns_named(name).is_empty() {
        return Ok(());
    }
    Err(format!("no rule or pattern has the name or the place `{name}`; `--explain` shows how they are written"))
}

fn check_triple(triple: &str) -> std::result::Result<(), String> {
    match triple.split('-').next() {
        Some("nvptx64" | "") => Ok(()),
        Some("nvptx") => Err(format!("the triple `{triple}` has 32-bit addresses; only nvptx64 is supported")),
        _ => Err(format!("the triple `{triple}` is for another target; only nvptx64 is supported")),
    }
}

/// All that a [`Pos`] can stand for: the lines of Rust that built a module, then the bytes of each source.
struct Inputs<'a> {
    sites: &'a [builder::Site],
    names: Vec<&'a str>,
    contents: Vec<Input<'a>>,
}

impl<'a> Inputs<'a> {
    fn new(
        sites: &'a [builder::Site],
        sources: impl IntoIterator<Item = &'a Source<'a>>,
    ) -> std::result::Result<Self, Error> {
        let (mut inputs, mut end) = (Self { sites, names: Vec::new(), contents: Vec::new() }, sites.len());
        for source in sources {
            inputs.names.push(source.name);
            inputs.contents.push(Input { bytes: source.bytes, base: Pos(end as u32), cache: source.cache });
            end = end.saturating_add(source.bytes.len() + 1);
        }
        if end <= 1 << 31 {
            Ok(inputs)
        } else {
            Err(Error::new(ErrorKind::Unsupported, "the inputs are larger than 2 GiB"))
        }
    }

    fn of_modules(modules: &'a [Source<'a>], libraries: &'a [Source<'a>]) -> std::result::Result<Self, Error> {
        if modules.is_empty() {
            return Err(Error::new(ErrorKind::InvalidInput, "there is no module to compile"));
        }
        Self::new(&[], modules.iter().chain(libraries))
    }

    fn locate(&self, fault: &Fault) -> Error {
        match self.contents.iter().rposition(|input| input.base <= fault.pos()) {
            Some(index) => {
                let Input { bytes, base, .. } = self.contents[index];
                Error::at(fault, self.names[index], bytes, (fault.pos().0 - base.0) as usize)
            }
            None => Error::at_site(fault, self.sites.get(fault.pos().0 as usize).copied()),
        }
    }
}
