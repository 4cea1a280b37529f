//! The TableGen descriptions of PTX, as a crate so that a build script can find them wherever cargo unpacks it.

use std::path::{Path, PathBuf};

/// The folder that holds the descriptions and the templates.
pub fn folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The include directory of the PTX description.
pub fn ptx_folder() -> PathBuf {
    folder().join("ptx")
}

/// The root of the PTX description, which includes all the rest.
pub fn ptx_root() -> PathBuf {
    ptx_folder().join("PTX.td")
}

/// The description of a small part of AMD's gfx803, which is the worked example of a second target.
pub fn amdgpu_root() -> PathBuf {
    folder().join("amdgpu").join("AMDGPU.td")
}
