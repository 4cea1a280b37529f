//! What a GPU has room for. ptxas or the linker would refuse more, with no word of where it came from.

use ptx_ir::fault::{Pos, Result, bail};
use ptx_ir::{Align, Space, Symbol};

use super::{ModuleWriter, is_defined_here, launch};

pub(super) const MAX_ALIGN: Align = Align::of(1 << 31);

pub(super) fn check_align(align: Align, pos: Pos) -> Result<()> {
    if align > MAX_ALIGN {
        bail!(pos, "PTX has no alignment above {} bytes", MAX_ALIGN.bytes());
    }
    Ok(())
}

impl ModuleWriter<'_> {
    pub(super) fn check_variables(&self, variables: &[Symbol]) -> Result<()> {
        let (module, mut constant_bytes) = (self.env.module, 0);
        let most = self.env.target.capacity(Space::CONST);
        for (data, variable) in variables.iter().filter_map(|&it| Some((&module.symbols[it], module.variable(it)?))) {
            check_align(variable.align, data.pos)?;
            if data.space == Space::CONST && is_defined_here(data) {
                constant_bytes = launch::append(constant_bytes, module.types.size(variable.ty), variable.align);
            }
            if constant_bytes > most {
                let name = data.display_name();
                bail!(data.pos, "constant memory holds {most} bytes, and with `@{name}` has {constant_bytes}");
            }
        }
        Ok(())
    }

    pub(super) fn check_shared(&self, kernel: Symbol, bytes: u64) -> Result<()> {
        let most = self.env.target.capacity(Space::SHARED);
        if bytes > most {
            bail!(
                self.env.module.symbols[kernel].pos,
                "this kernel has {bytes} bytes of static shared memory, and {} allows {most}; more must be dynamic",
                self.env.target.processor.name()
            );
        }
        Ok(())
    }
}
