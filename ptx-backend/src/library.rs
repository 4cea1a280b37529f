//! A library that is read once, however many compilations use it.

use std::fmt;
use std::sync::Arc;

use ptx_llvm::link::Cache;

use crate::compiler::Source;

/// LLVM IR that many modules link against, such as NVIDIA's libdevice. Clones share it, on any threads.
///
/// A plain [`Source`] is opened anew by each compilation. This is read whole by the first, and later ones only copy the
/// functions that they call. The PTX and the errors are the same either way.
///
/// ```
/// use ptx_backend::{Compiler, Library, Options, Source};
///
/// let library = Library::new("one.ll", "define i32 @one() { ret i32 1 }");
/// let ir = "declare i32 @one()
///     define ptx_kernel void @set(ptr %p) { %x = call i32 @one()  store i32 %x, ptr %p  ret void }";
/// let mut compiler = Compiler::new(Options::new("sm_80"))?;
/// let output = compiler.compile_with_libraries(Source::new("set.ll", ir), &[library.source()])?;
/// assert!(!output.ptx.contains("call"));
/// # Ok::<(), ptx_backend::Error>(())
/// ```
#[derive(Clone)]
pub struct Library(Arc<Shared>);

struct Shared {
    name: String,
    bytes: Vec<u8>,
    cache: Cache,
}

impl Library {
    /// From text or bitcode, and the name that errors call it by. A fault in it is reported by each compilation that
    /// meets it.
    pub fn new(name: impl Into<String>, contents: impl Into<Vec<u8>>) -> Self {
        Self(Arc::new(Shared { name: name.into(), bytes: contents.into(), cache: Cache::new() }))
    }

    /// What to list among the libraries of a [`Compiler`](crate::Compiler).
    pub fn source(&self) -> Source<'_> {
        Source::cached(&self.0.name, &self.0.bytes, &self.0.cache)
    }

    /// As it was given.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// As they were given.
    pub fn contents(&self) -> &[u8] {
        &self.0.bytes
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Library").field("name", &self.0.name).finish_non_exhaustive()
    }
}
