//! The interface through which Julia's GPUCompiler.jl calls a back end outside its own LLVM.

use std::ffi::{CString, c_char, c_int, c_uint, c_void};
use std::io::Write;
use std::sync::LazyLock;

use ptx_backend::{Compiler, Contraction, Options, Output, Source};

use crate::guard::guarded;
use crate::{LLVM_VERSION, Out, module_bytes, set, string};

#[repr(C)]
struct CompileOptions {
    gpu: *const c_char,
    ptx_major: c_uint,
    ptx_minor: c_uint,
    is_64_bit: c_int,
    opt_level: c_int,
    contracts: c_int,
    _is_verbose: c_int,
}

#[repr(C)]
enum Severity {
    Error = 0,
    Warning = 1,
}

type Handler = Option<unsafe extern "C" fn(Severity, *const c_char, *mut c_void)>;

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

impl CompileOptions {
    /// # Safety
    /// `gpu` is as [`string`] takes it.
    unsafe fn translate(&self) -> Result<Options, String> {
        // SAFETY: the caller's promise.
        let mut options = Options::new(unsafe { string(self.gpu) }.ok_or("error: the options name no GPU")?);
        options.triple = Some(if self.is_64_bit != 0 { "nvptx64-nvidia-cuda" } else { "nvptx-nvidia-cuda" }.into());
        options.ptx_version = match (self.ptx_major, self.ptx_minor) {
            (0, 0) => None,
            (major @ ..=9, minor @ ..=9) => Some((10 * major + minor) as u8),
            (major, minor) => return Err(format!("error: {major}.{minor} is not a known version of PTX")),
        };
        options.opt_level = self.opt_level.try_into().map_err(|_| "error: the level of optimisation is from 0 to 3")?;
        if self.contracts != 0 {
            options.contraction = Contraction::Always;
        }
        Ok(options)
    }
}

fn compile(ir: &[u8], options: Options) -> Result<Output, String> {
    let compile = || Compiler::new(options)?.compile(Source::new("<input>", ir));
    guarded(compile)?.map_err(|error| error.to_string())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn NVPTXCompile(
    start: *const c_char,
    size: usize,
    options: Option<&CompileOptions>,
    handler: Handler,
    context: *mut c_void,
    ptx: Out<Option<Box<CString>>>,
    message: Out<*mut c_char>,
) -> c_int {
    let report = |severity: Severity, text: &str| match handler {
        // SAFETY: the caller has given the handler and its context for this.
        Some(handler) => unsafe { handler(severity, c_string(text).as_ptr(), context) },
        None => _ = writeln!(std::io::stderr(), "{text}"),
    };
    // SAFETY: the header asks this of the caller.
    let outcome = match unsafe { (module_bytes(start, size), options.map(|it| it.translate()), &ptx) } {
        (Some(ir), Some(options), Some(_)) => options.and_then(|options| compile(ir, options)),
        _ => Err("error: the module, the options or the place for the PTX is null, or the size is wrong".into()),
    };
    match outcome {
        Ok(output) => {
            output.warnings.iter().for_each(|warning| report(Severity::Warning, &warning.to_string()));
            set(ptx, Some(Box::new(c_string(&output.ptx))));
            set(message, std::ptr::null_mut());
            0
        }
        Err(error) => {
            report(Severity::Error, &error);
            set(ptx, None);
            if let Some(message) = message {
                message.write(c_string(&error).into_raw());
            }
            1
        }
    }
}

/// Strings that last as long as the library, and an array of pointers to them.
struct List {
    _strings: Vec<CString>,
    pointers: Vec<*const c_char>,
}

// SAFETY: the pointers are to its own strings, which never change.
unsafe impl Send for List {}
// SAFETY: as above.
unsafe impl Sync for List {}

impl List {
    fn new(strings: Vec<CString>) -> Self {
        Self { pointers: strings.iter().map(|it| it.as_ptr()).collect(), _strings: strings }
    }

    fn give(&self, count: Out<usize>) -> *const *const c_char {
        set(count, self.pointers.len());
        self.pointers.as_ptr()
    }
}

#[unsafe(no_mangle)]
extern "C" fn NVPTXGetProcessors(count: Out<usize>) -> *const *const c_char {
    static GPUS: LazyLock<List> = LazyLock::new(|| List::new(Options::gpus().map(c_string).collect()));
    GPUS.give(count)
}

#[unsafe(no_mangle)]
extern "C" fn NVPTXGetPTXVersions(count: Out<usize>) -> *const *const c_char {
    static VERSIONS: LazyLock<List> =
        LazyLock::new(|| List::new(Options::ptx_versions().map(|it| c_string(&format!("ptx{it}"))).collect()));
    VERSIONS.give(count)
}

#[unsafe(no_mangle)]
extern "C" fn NVPTXGetDataLayout(is_64_bit: c_int) -> *const c_char {
    match is_64_bit {
        0 => c"e-p:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64".as_ptr(),
        _ => c"e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64".as_ptr(),
    }
}

#[unsafe(no_mangle)]
extern "C" fn NVPTXGetLLVMVersion(major: Out<c_uint>, minor: Out<c_uint>, patch: Out<c_uint>) {
    [major, minor, patch].into_iter().zip(LLVM_VERSION).for_each(|(out, part)| set(out, part.into()));
}

#[unsafe(no_mangle)]
extern "C" fn NVPTXGetBufferStart(buffer: Option<&CString>) -> *const c_char {
    buffer.map_or(std::ptr::null(), |text| text.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn NVPTXGetBufferSize(buffer: Option<&CString>) -> usize {
    buffer.map_or(0, |text| text.count_bytes())
}

#[unsafe(no_mangle)]
extern "C" fn NVPTXDisposeMemoryBuffer(_buffer: Option<Box<CString>>) {}

#[unsafe(no_mangle)]
unsafe extern "C" fn NVPTXDisposeMessage(message: *mut c_char) {
    if !message.is_null() {
        // SAFETY: `NVPTXCompile` made it with `into_raw`.
        drop(unsafe { CString::from_raw(message) });
    }
}
