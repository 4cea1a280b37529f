//! The head of a function, a prototype, and the declarations at a call: all from one [`Layout`].

use ptx_ir::fault::{Pos, Result, bail};
use ptx_ir::{Base, Declaration, Handle, LaunchBounds, Param, Signature, Space, Symbol, Type};

use super::text::{Append, Text};
use super::{ModuleWriter, capacity, linkage, names};
use crate::abi::{Layout, Passing};
use crate::machine::Bank;
use crate::target::{Register, Requirement, capacities};

impl ModuleWriter<'_> {
    pub(super) fn signature(
        &self,
        symbol: Symbol,
        declaration: &Declaration,
        has_body: bool,
        text: &mut Text,
    ) -> Result<()> {
        let (data, attributes) = (&self.env.module.symbols[symbol], &declaration.attributes);
        let layout = Layout::of(self.env, declaration.signature, attributes.kernel);
        let params = &self.env.module.signature(declaration.signature).params;
        if attributes.kernel {
            self.check_kernel_params(&layout, data.pos, text)?;
        } else if layout.result.is_some() || layout.present().next().is_some() {
            text.require(self.env.target, Requirement::HAS_PARAM_ABI, data.pos, "the standard calling convention")?;
        }

        let out = text.bytes.put("\n").put(linkage(data)).put(if attributes.kernel { ".entry " } else { ".func " });
        self.head(out, &layout, attributes.kernel.then_some(params), Some(self.names.of(symbol)));
        if attributes.no_return
            && !attributes.kernel
            && self.env.module.signature(declaration.signature).result.ty == Type::VOID
            && self.env.target.meets_freely(Requirement::HAS_NO_RETURN)
        {
            out.put(" .noreturn");
        }
        match &attributes.bounds {
            Some(bounds) if has_body && attributes.kernel => self.launch_bounds(bounds, data.pos, text),
            _ => Ok(()),
        }
    }

    fn check_kernel_params(&self, layout: &Layout, pos: Pos, text: &mut Text) -> Result<()> {
        let bytes = self.param_places(layout).last().map_or(0, |(offset, passing)| offset + passing.size());
        let Some((_, needs)) = capacities(Space::PARAM).filter(|it| it.0 >= bytes).min_by_key(|it| it.0) else {
            let most = capacities(Space::PARAM).map(|it| it.0).max().unwrap_or(0);
            bail!(pos, "a kernel has at most {most} bytes of parameters, and this has {bytes}");
        };
        if !self.env.target.meets_freely(needs) {
            text.require(self.env.target, needs, pos, &format!("a kernel with {bytes} bytes of parameters"))?;
        }
        Ok(())
    }

    /// The results, the name and the parameters. Without a name it is a prototype, in which nothing has one.
    fn head(&self, out: &mut Vec<u8>, layout: &Layout, of_kernel: Option<&[Param]>, name: Option<&[u8]>) {
        let put_register = |out: &mut Vec<u8>, (register, ty): (Register, Type)| {
            out.put(".reg ").put(Bank::of(ty).suffix());
            if name.is_some() {
                out.put(" %").put(register.name())
            } else {
                out.put(" _")
            };
        };
        if let Some(result) = layout.result {
            self.param(out.put("("), result, None, name.map(|_| Base::Result)).put(") ");
        }
        for (index, register) in layout.registers.result_registers().enumerate() {
            put_register(out.put(if index == 0 { "(" } else { ", " }), register);
        }
        out.put(if layout.registers.result_registers().next().is_some() { ") " } else { "" });

        let (start, between, end) = if name.is_some() { ("\n\t", ",\n\t", "\n)") } else { ("", ", ", ")") };
        let mut separator = start;
        out.put(name.unwrap_or(b"_ ")).put("(");
        for register in layout.registers.argument_registers() {
            put_register(out.put(std::mem::replace(&mut separator, between)), register);
        }
        for (number, passing) in layout.present() {
            let declared = of_kernel.and_then(|params| params.get(number as usize));
            self.param(
                out.put(std::mem::replace(&mut separator, between)),
                passing,
                declared,
                name.map(|_| Base::Param(number)),
            );
        }
        out.put(if separator == start { ")" } else { end });
    }

    /// A kernel's parameter says more of its type. Without a name it is part of a prototype.
    fn param<'o>(
        &self,
        out: &'o mut Vec<u8>,
        passing: Passing,
        of_kernel: Option<&Param>,
        name: Option<Base>,
    ) -> &'o mut Vec<u8> {
        out.put(".param ");
        match (passing, of_kernel) {
            (Passing::Bytes { align, .. }, _) => out.put(".align ").number(align.bytes()).put(" .b8"),
            (Passing::Scalar(ty), None) => out.put(".b").number(ty.bits().into()),
            (Passing::Scalar(ty), Some(param)) => {
                out.put(if ty.is_float() { ".f" } else { ".u" }).number(ty.bits().into());
                pointer_attributes(out, param, self.env.is_opencl())
            }
        };
        match name {
            Some(name) => self.names.put(out.put(" "), name),
            None => out.put(" _"),
        };
        if let Passing::Bytes { size, .. } = passing { out.put("[").number(size).put("]") } else { out }
    }

    fn launch_bounds(&self, bounds: &LaunchBounds, pos: Pos, text: &mut Text) -> Result<()> {
        let has_clusters = self.env.target.meets(Requirement::HAS_CLUSTERS);
        if bounds.blocks_are_clusters {
            if bounds.required_threads.is_empty() || bounds.cluster.is_empty() {
                bail!(Invalid: pos, "`nvvm.blocksareclusters` needs `nvvm.reqntid` and `nvvm.cluster_dim` too");
            }
            text.require(self.env.target, Requirement::HAS_BLOCKS_AS_CLUSTERS, pos, "`nvvm.blocksareclusters`")?;
        }
        let mut directive = |name: &str, values: &[u32]| {
            // Zero stands for no bound.
            for (index, &value) in values.iter().enumerate().filter(|_| !values.contains(&0)) {
                if index == 0 { text.bytes.put("\n").put(name).put(" ") } else { text.bytes.put(", ") }
                    .number(value.into());
            }
        };
        // ptxas refuses a bound beside an exact size.
        let (name, mut block) = match bounds.required_threads.is_empty() {
            true => (".maxntid", bounds.max_threads.clone()),
            false => (".reqntid", bounds.required_threads.clone()),
        };
        if self.env.options.spells_as_nvvm && !block.is_empty() {
            block.resize(3, 1);
        }
        directive(name, &block);
        directive(".minnctapersm", bounds.min_blocks.as_slice());
        directive(".maxnreg", bounds.max_registers.as_slice());
        if has_clusters {
            directive(".reqnctapercluster", &bounds.cluster);
            let is_sized = !bounds.cluster.is_empty() && !bounds.cluster.contains(&0);
            directive(".maxclusterrank", bounds.max_cluster_rank.filter(|_| !is_sized).as_slice());
            if !bounds.cluster.is_empty() {
                text.bytes.put(if bounds.blocks_are_clusters { "\n.blocksareclusters" } else { "\n.explicitcluster" });
            }
        }
        Ok(())
    }

    pub(super) fn open_call(&self, out: &mut Vec<u8>, signature: Signature) {
        let layout = Layout::of(self.env, signature, false);
        out.put("{");
        let arguments = layout.present().map(|(number, passing)| (Base::Argument(number), passing));
        for (name, passing) in arguments.chain(layout.result.map(|passing| (Base::Returned, passing))) {
            self.param(out.put("\n\t"), passing, None, Some(name)).put(";");
        }
    }

    pub(super) fn prototype(&self, out: &mut Vec<u8>, signature: Signature) {
        let layout = Layout::of(self.env, signature, false);
        self.head(out.put(names::PROTOTYPE).put(": .callprototype "), &layout, None, None);
        out.put(";");
    }
}

fn pointer_attributes<'o>(out: &'o mut Vec<u8>, param: &Param, is_opencl: bool) -> &'o mut Vec<u8> {
    let space = match (param.handle, param.ty.space()) {
        (Some(Handle::Texture), _) => return out.put(" .ptr .texref"),
        (Some(Handle::Surface), _) => return out.put(" .ptr .surfref"),
        (Some(Handle::Sampler), _) => return out.put(" .ptr .samplerref"),
        _ if !param.ty.is_ptr() => return out,
        (_, Space::GENERIC) => "",
        (_, Space::GLOBAL) => " .global",
        // Only OpenCL's driver takes these. With `.const`, ptxas allows no `cvta.const` in the module.
        (_, Space::SHARED | Space::CONST | Space::LOCAL) if !is_opencl => "",
        (_, Space::SHARED) => " .shared",
        (_, Space::CONST) => " .const",
        (_, Space::LOCAL) => " .local",
        _ => return out,
    };
    out.put(" .ptr").put(space).put(" .align ").number(param.align.unwrap_or_default().min(capacity::MAX_ALIGN).bytes())
}
