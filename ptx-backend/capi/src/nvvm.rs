//! libNVVM's interface. Each program has a lock, and programs share only their lazy modules.

use std::collections::TryReserveError;
use std::ffi::{CStr, c_char, c_int};
use std::sync::{Mutex, PoisonError};

use ptx_backend::{Compiler, ErrorKind, Options, Source};

use crate::guard::guarded;
use crate::libraries::LazyModule;
use crate::{LLVM_VERSION, Out, copy_of, module_bytes, set, string};

/// `nvvmResult`, as far as it is returned.
#[derive(Clone, Copy)]
#[repr(C)]
enum Status {
    Success = 0,
    OutOfMemory = 1,
    InvalidInput = 4,
    InvalidProgram = 5,
    InvalidIr = 6,
    InvalidOption = 7,
    NoModule = 8,
    Compilation = 9,
}

const STATUS_NAMES: [&CStr; 11] = [
    c"NVVM_SUCCESS",
    c"NVVM_ERROR_OUT_OF_MEMORY",
    c"NVVM_ERROR_PROGRAM_CREATION_FAILURE",
    c"NVVM_ERROR_IR_VERSION_MISMATCH",
    c"NVVM_ERROR_INVALID_INPUT",
    c"NVVM_ERROR_INVALID_PROGRAM",
    c"NVVM_ERROR_INVALID_IR",
    c"NVVM_ERROR_INVALID_OPTION",
    c"NVVM_ERROR_NO_MODULE_IN_PROGRAM",
    c"NVVM_ERROR_COMPILATION",
    c"NVVM_ERROR_CANCELLED",
];

/// A name, and a copy of the bytes.
type Input = (String, Vec<u8>);

#[derive(Default)]
struct Program {
    modules: Vec<Input>,
    libraries: Vec<LazyModule>,
    ptx: String,
    log: String,
}

type Handle<'a> = Option<&'a Mutex<Program>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Verify,
    Compile,
}

impl Program {
    fn run(&mut self, goal: Goal, flags: Option<Vec<String>>) -> Status {
        self.log.clear();
        if goal == Goal::Compile {
            self.ptx.clear();
        }
        let Some(flags) = flags else {
            return self.fail(Status::InvalidOption, "error: an option is null, or their number is negative".into());
        };
        match guarded(|| self.try_to(goal, &flags)) {
            Ok(Ok(())) => Status::Success,
            Ok(Err(error)) => {
                let status = match (error.kind(), goal) {
                    (ErrorKind::InvalidOptions, _) => Status::InvalidOption,
                    _ if self.modules.is_empty() => Status::NoModule,
                    (_, Goal::Verify) => Status::InvalidIr,
                    (_, Goal::Compile) => Status::Compilation,
                };
                self.fail(status, error.to_string())
            }
            Err(report) => self.fail(Status::Compilation, report),
        }
    }

    fn fail(&mut self, status: Status, log: String) -> Status {
        self.log = log;
        status
    }

    fn try_to(&mut self, goal: Goal, flags: &[String]) -> Result<(), ptx_backend::Error> {
        let mut compiler = Compiler::new(Options::from_nvvm(flags.iter().map(String::as_str))?)?;
        let modules: Vec<Source> = self.modules.iter().map(|(name, bytes)| Source::new(name, bytes)).collect();
        let libraries: Vec<Source> = self.libraries.iter().map(LazyModule::source).collect();
        if goal == Goal::Verify {
            return compiler.verify(&modules, &libraries);
        }
        let output = compiler.compile_linked(&modules, &libraries)?;
        self.log = output.warnings.iter().map(|warning| format!("{warning}\n")).collect();
        self.ptx = output.ptx;
        Ok(())
    }
}

fn with(handle: Handle, work: impl FnOnce(&mut Program) -> Status) -> Status {
    handle.map_or(Status::InvalidProgram, |program| work(&mut program.lock().unwrap_or_else(PoisonError::into_inner)))
}

/// # Safety
/// As for [`module_bytes`] and [`string`].
unsafe fn add<T>(
    inputs: &mut Vec<T>,
    keep: fn(String, &[u8]) -> Result<T, TryReserveError>,
    start: *const c_char,
    size: usize,
    name: *const c_char,
) -> Status {
    // SAFETY: the caller's promise.
    let (Some(bytes), name) = (unsafe { (module_bytes(start, size), string(name)) }) else {
        return Status::InvalidInput;
    };
    let name = name.filter(|name| !name.is_empty()).unwrap_or("<unnamed>".into());
    let Ok(input) = keep(name, bytes) else { return Status::OutOfMemory };
    inputs.push(input);
    Status::Success
}

/// # Safety
/// A `list` that is not null has `count` entries, each as [`string`] takes it.
unsafe fn strings(count: c_int, list: *const *const c_char) -> Option<Vec<String>> {
    let count = usize::try_from(count).ok().filter(|&count| count == 0 || !list.is_null())?;
    // SAFETY: the caller's promise.
    (0..count).map(|index| unsafe { string(*list.add(index)) }).collect()
}

fn give_size(text: &str, size: Out<usize>) -> Status {
    let Some(size) = size else { return Status::InvalidInput };
    size.write(text.len() + 1);
    Status::Success
}

/// # Safety
/// A `buffer` that is not null has room for the text and a NUL.
unsafe fn give_text(text: &str, buffer: *mut c_char) -> Status {
    if buffer.is_null() {
        return Status::InvalidInput;
    }
    // SAFETY: the caller's promise.
    unsafe {
        buffer.copy_from_nonoverlapping(text.as_ptr().cast(), text.len());
        buffer.add(text.len()).write(0);
    }
    Status::Success
}

#[unsafe(no_mangle)]
extern "C" fn nvvmGetErrorString(status: c_int) -> *const c_char {
    STATUS_NAMES.get(status as usize).unwrap_or(&c"not an nvvmResult").as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn nvvmVersion(major: Out<c_int>, minor: Out<c_int>) -> Status {
    set(major, 2);
    set(minor, 0);
    Status::Success
}

#[unsafe(no_mangle)]
extern "C" fn nvvmIRVersion(
    major: Out<c_int>,
    minor: Out<c_int>,
    debug_major: Out<c_int>,
    debug_minor: Out<c_int>,
) -> Status {
    set(debug_major, 3);
    set(debug_minor, 2);
    nvvmVersion(major, minor)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn nvvmLLVMVersion(architecture: *const c_char, major: Out<c_int>) -> Status {
    // SAFETY: the header asks this of the caller.
    let architecture = unsafe { string(architecture) };
    let is_known = architecture.is_some_and(|name| Options::from_nvvm([format!("-arch={name}").as_str()]).is_ok());
    let Some(major) = major.filter(|_| is_known) else { return Status::InvalidInput };
    major.write(LLVM_VERSION[0].into());
    Status::Success
}

#[unsafe(no_mangle)]
extern "C" fn nvvmCreateProgram(handle: Out<Box<Mutex<Program>>>) -> Status {
    let Some(handle) = handle else { return Status::InvalidProgram };
    handle.write(Box::default());
    Status::Success
}

#[unsafe(no_mangle)]
extern "C" fn nvvmDestroyProgram(handle: Option<&mut Option<Box<Mutex<Program>>>>) -> Status {
    handle.and_then(Option::take).map_or(Status::InvalidProgram, |_| Status::Success)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn nvvmAddModuleToProgram(
    handle: Handle,
    start: *const c_char,
    size: usize,
    name: *const c_char,
) -> Status {
    // SAFETY: the header asks this of the caller.
    with(handle, |program| unsafe {
        add(&mut program.modules, |name, bytes| Ok((name, copy_of(bytes)?)), start, size, name)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn nvvmLazyAddModuleToProgram(
    handle: Handle,
    start: *const c_char,
    size: usize,
    name: *const c_char,
) -> Status {
    // SAFETY: the header asks this of the caller.
    with(handle, |program| unsafe { add(&mut program.libraries, LazyModule::new, start, size, name) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn nvvmCompileProgram(handle: Handle, count: c_int, options: *const *const c_char) -> Status {
    // SAFETY: the header asks this of the caller.
    with(handle, |program| program.run(Goal::Compile, unsafe { strings(count, options) }))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn nvvmVerifyProgram(handle: Handle, count: c_int, options: *const *const c_char) -> Status {
    // SAFETY: the header asks this of the caller.
    with(handle, |program| program.run(Goal::Verify, unsafe { strings(count, options) }))
}

#[unsafe(no_mangle)]
extern "C" fn nvvmGetCompiledResultSize(handle: Handle, size: Out<usize>) -> Status {
    with(handle, |program| give_size(&program.ptx, size))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn nvvmGetCompiledResult(handle: Handle, buffer: *mut c_char) -> Status {
    // SAFETY: the header asks this of the caller.
    with(handle, |program| unsafe { give_text(&program.ptx, buffer) })
}

#[unsafe(no_mangle)]
extern "C" fn nvvmGetProgramLogSize(handle: Handle, size: Out<usize>) -> Status {
    with(handle, |program| give_size(&program.log, size))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn nvvmGetProgramLog(handle: Handle, buffer: *mut c_char) -> Status {
    // SAFETY: the header asks this of the caller.
    with(handle, |program| unsafe { give_text(&program.log, buffer) })
}
