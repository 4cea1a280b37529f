//! The function that is being built: its parameters and attributes, and the place of the next instruction.

use std::fmt;
use std::panic::Location;

use ptx_ir::fault::Pos;
use ptx_ir::{self as ir, Attributes, Cursor, Declaration, Function, LaunchBounds, Line, LineData, Linkage, Origin};
use ptx_ir::{SignatureData, SymbolKind, Table};

use super::{FastMath, Parameter, Signature, Stamp, Symbol, Type};
use crate::builder::Module;

const MAX_BLOCK_THREADS: u64 = 1024;

/// A parameter, a constant or the result of an instruction. Its definition must dominate its uses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value {
    id: ir::Value,
    ty: Type,
    owner: Stamp,
}

impl Value {
    /// Its type.
    pub fn ty(self) -> Type {
        self.ty
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}: {:?}", self.id, self.ty)
    }
}

/// Whether calls of a function are replaced by its body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Inlining {
    /// The optimiser decides.
    #[default]
    Automatic,
    /// Wherever that is possible.
    Always,
    /// It stays a call.
    Never,
}

/// A kernel or a function that is being built. Each instruction goes at the end of the current block.
pub struct Builder {
    pub(in crate::builder) module: Module,
    pub(super) func: Function,
    pub(super) stamp: Stamp,
    pub(in crate::builder) signature: SignatureData,
    pub(in crate::builder) attributes: Attributes,
    pub(super) block: ir::Block,
    /// Where each block was first switched to.
    pub(super) starts: Table<ir::Block, Option<Pos>>,
    pub(super) fast_math: FastMath,
    line: Option<Line>,
}

impl Builder {
    /// The builder holds the module until [`finish`](Self::finish).
    #[track_caller]
    pub(in crate::builder) fn new(mut module: Module, function: Symbol, kernel: bool) -> Self {
        let (symbol, signature) = match (module.symbol(function), function.signature) {
            (Some(symbol), Some(signature)) => (symbol, signature),
            _ => {
                module.fail_here("only a function can be given a body");
                let stand_in = module.declare_function("$mistake", &Signature::new([Type::I8; 0], Type::VOID));
                return Self::new(module, stand_in, kernel);
            }
        };
        let pos = module.here();
        let data = &mut module.ir.symbols[symbol];
        data.pos = pos;
        data.linkage = if kernel { Linkage::External } else { Linkage::Internal };
        if std::mem::replace(&mut data.defined, true) {
            let message = format!("`{}` is defined twice", data.display_name());
            module.fail(pos, message);
        }
        let signature = module.ir.signature(signature).clone();
        let mut func = Function::new(symbol);
        signature.params.iter().for_each(|param| _ = func.add_param(param.ty));
        let block = func.add_block();
        func.layout.push(block);
        Self {
            module,
            func,
            stamp: Stamp::fresh(),
            signature,
            attributes: Attributes { kernel, ..Attributes::default() },
            block,
            starts: Table::filled(1, Some(pos)),
            fast_math: FastMath::NONE,
            line: None,
        }
    }

    pub(in crate::builder) fn finish(mut self) -> Module {
        self.close_blocks();
        let Self { mut module, func, signature, attributes, .. } = self;
        let signature = module.ir.intern_signature(&signature);
        module.ir.symbols[func.symbol].kind = SymbolKind::Function(Declaration { signature, attributes });
        module.ir.functions.push(func);
        module
    }

    /// The module, to which types, variables and whole functions may be added meanwhile.
    pub fn module(&mut self) -> &mut Module {
        &mut self.module
    }

    /// The parameter with this index.
    #[track_caller]
    pub fn param(&mut self, index: usize) -> Value {
        match self.func.params.get(index) {
            Some(&id) => self.wrap(id),
            None => {
                let message = format!("there is no parameter {index} among {}", self.func.params.len());
                self.mistake(Type::I8, message)
            }
        }
    }

    /// Adds a parameter after those so far.
    #[track_caller]
    pub(in crate::builder) fn add_param(&mut self, ty: Type) -> Value {
        self.signature.params.push(self.module.param(ty.into()));
        let id = self.func.add_param(ty.ir);
        self.wrap(id)
    }

    /// Adds to what callers promise of a value, and tells whether that is a parameter.
    #[track_caller]
    pub(in crate::builder) fn promise(&mut self, value: Value, add: impl FnOnce(Parameter) -> Parameter) -> bool {
        let added = self.module.param(add(value.ty.into()));
        let id = self.id(value);
        let ir::Def::Param(number) = self.func.def(id) else { return false };
        let param = &mut self.signature.params[number as usize];
        param.no_alias |= added.no_alias;
        param.read_only |= added.read_only;
        param.align = param.align.max(added.align);
        true
    }

    /// Attributes the instructions that follow to a place in the front end's source, for profilers, debuggers and
    /// the simulator. Lines and columns count from 1.
    pub fn set_location(&mut self, file: &str, line: u32, column: u32) {
        self.line = Some(self.add_line(file, line, column));
    }

    fn add_line(&mut self, file: &str, line: u32, column: u32) -> Line {
        let files = &mut self.module.ir.files;
        let number = files.iter().position(|known| known == file).unwrap_or_else(|| {
            files.push(file.to_owned());
            files.len() - 1
        });
        self.module.ir.lines.push(Some(LineData { file: number as u32, line, column, ..LineData::default() }))
    }

    /// Where the caller's instruction goes.
    #[track_caller]
    pub(super) fn at(&mut self) -> Cursor<'_> {
        if self.is_terminated() {
            self.module.fail_here("the current block has ended; `switch_to_block` begins another");
        }
        let origin = self.origin();
        Cursor::at_end(&mut self.func, self.block, origin)
    }

    #[track_caller]
    pub(super) fn origin(&mut self) -> Origin {
        let caller = Location::caller();
        let mut line = self.line;
        if line.is_none() && self.module.records_lines {
            line = Some(self.add_line(caller.file(), caller.line(), caller.column()));
        }
        Origin { pos: self.module.here(), line }
    }

    /// Appends an instruction with one result.
    #[track_caller]
    pub(super) fn emit(&mut self, op: ir::Op, flags: ir::Flags, args: &[ir::Value], ty: ir::Type) -> Value {
        let id = self.at().flagged(op, flags, args, ty);
        self.wrap(id)
    }

    pub(super) fn wrap(&mut self, id: ir::Value) -> Value {
        Value { id, ty: self.module.type_handle(self.func.ty(id)), owner: self.stamp }
    }

    #[track_caller]
    pub(super) fn id(&mut self, value: Value) -> ir::Value {
        if value.owner == self.stamp {
            return value.id;
        }
        self.mistake(Type::I8, "this uses a value of another kernel or function").id
    }

    /// Records the caller's mistake, and gives a value with which building can go on.
    #[cold]
    #[track_caller]
    pub(in crate::builder) fn mistake(&mut self, ty: Type, message: impl Into<String>) -> Value {
        self.module.fail_here(message);
        self.undefined(ty)
    }

    /// Records that the caller passed `found` where something else is `wanted`.
    #[cold]
    #[track_caller]
    pub(super) fn wrong_type(&mut self, wanted: &str, found: Type) -> Value {
        let ty = self.module.sized(found);
        self.mistake(found, format!("this needs {wanted}, not `{}`", self.module.ir.types.name(ty)))
    }
}

/// Attributes.
impl Builder {
    /// Lets other modules call this function.
    pub fn export(&mut self) {
        self.module.ir.symbols[self.func.symbol].linkage = Linkage::External;
    }

    /// Says whether calls of this function are replaced by its body.
    pub fn set_inlining(&mut self, inlining: Inlining) {
        self.attributes.always_inline = inlining == Inlining::Always;
        self.attributes.no_inline = inlining == Inlining::Never;
    }

    /// In all of this function, subnormal `f32` operands and results may become zeros, as with CUDA's `--ftz`.
    pub fn flush_subnormals(&mut self) {
        self.attributes.flush_f32 = true;
    }

    /// The kernel is launched with blocks of exactly these dimensions.
    #[track_caller]
    pub fn require_block(&mut self, threads: [u32; 3]) {
        self.bound(&threads, MAX_BLOCK_THREADS, "threads", |bounds| bounds.required_threads = threads.into());
    }

    /// A block of the kernel has at most this many threads.
    #[track_caller]
    pub fn limit_threads(&mut self, threads: u32) {
        self.bound(&[threads], MAX_BLOCK_THREADS, "threads", |bounds| bounds.max_threads = vec![threads]);
    }

    /// A thread of the kernel may use at most this many registers.
    #[track_caller]
    pub fn limit_registers(&mut self, registers: u32) {
        self.bound(&[registers], 255, "registers", |bounds| bounds.max_registers = Some(registers));
    }

    /// Asks for few enough registers that a multiprocessor holds this many blocks of the kernel.
    #[track_caller]
    pub fn prefer_resident_blocks(&mut self, blocks: u32) {
        self.bound(&[blocks], 32, "blocks", |bounds| bounds.min_blocks = Some(blocks));
    }

    #[track_caller]
    fn bound(&mut self, factors: &[u32], most: u64, unit: &str, set: impl FnOnce(&mut LaunchBounds)) {
        let product = factors.iter().fold(1u64, |product, &factor| product.saturating_mul(factor.into()));
        if !self.attributes.kernel {
            self.module.fail_here("only a kernel has launch bounds");
        } else if (1..=most).contains(&product) {
            set(self.attributes.bounds.get_or_insert_default());
        } else {
            self.module.fail_here(format!("this bound is from 1 to {most} {unit}, not {product}"));
        }
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.module.ir.symbols[self.func.symbol].display_name();
        out.debug_struct("Builder").field("function", &name).finish_non_exhaustive()
    }
}
