//! libNVVM's options, for the hosts that were written against it.

use crate::error::Error;
use crate::options::{Contraction, Division, Options};

/// As libNVVM has it, which makes no jump tables unless asked.
const NO_JUMP_TABLES: u8 = 101;

impl Options {
    /// What these options of `nvvmCompileProgram` ask for, such as `-arch=compute_80`. The rest is as NVIDIA has it by
    /// default: multiplies and adds are fused, division and square roots are exact, and the PTX is the newest.
    pub fn from_nvvm<'a>(flags: impl IntoIterator<Item = &'a str>) -> Result<Self, Error> {
        let mut options = Self {
            ptx_version: Self::ptx_versions().last(),
            contraction: Contraction::Always,
            jump_table_density: Some(NO_JUMP_TABLES),
            line_tables_only: true,
            spells_as_nvvm: true,
            reflect: vec![("__CUDA_PREC_SQRT".into(), 1), ("__CUDA_PREC_DIV".into(), 1)],
            ..Self::default()
        };
        for flag in flags {
            options.set_nvvm(flag).map_err(|reason| Error::in_options(format!("the option `{flag}` {reason}")))?;
        }
        options.drop_unused_functions = options.opt_level > 0;
        Ok(options)
    }

    fn set_nvvm(&mut self, flag: &str) -> Result<(), &'static str> {
        const BAD_VALUE: &str = "has a value that is not allowed";
        let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        let up_to = |most: u8| value.and_then(|it| it.parse::<u8>().ok()).filter(|&it| it <= most).ok_or(BAD_VALUE);
        let is_on = || up_to(1).map(|number| number == 1);
        match (name, value) {
            ("-g", None) => self.line_tables_only = false,
            // Line tables follow the IR's metadata, and there is one compiler.
            ("-generate-line-info" | "-nvvm-latest", None) => {}
            ("-gen-lto", None) => return Err("is not supported: ptxc writes PTX, and no LTO-IR"),
            ("-arch", _) => {
                let gpu = format!("sm_{}", value.and_then(|it| it.strip_prefix("compute_")).ok_or(BAD_VALUE)?);
                self.gpu = Self::gpus().find(|known| *known == gpu).ok_or("names a GPU that is not known")?.into();
            }
            // Our level 3 makes an assumption that NVIDIA's does not document.
            ("-opt", _) => self.opt_level = up_to(3)?.min(2),
            ("-ftz", _) => {
                self.flush_f32 = is_on()?;
                self.reflect.push(("__CUDA_FTZ".into(), is_on()?.into()));
            }
            ("-fma", _) => self.contraction = if is_on()? { Contraction::Always } else { Contraction::Strict },
            ("-prec-div", _) => {
                self.division = (!is_on()?).then_some(Division::FullRange);
                self.reflect.push(("__CUDA_PREC_DIV".into(), is_on()?.into()));
            }
            ("-prec-sqrt", _) => {
                self.exact_sqrt = (!is_on()?).then_some(false);
                self.reflect.push(("__CUDA_PREC_SQRT".into(), is_on()?.into()));
            }
            ("-jump-table-density", _) => self.jump_table_density = Some(up_to(NO_JUMP_TABLES)?),
            // Whatever takes a version that is newer than all of ours takes ours too.
            ("-ptx-version-target", _) => {
                let most = up_to(99)?;
                self.ptx_version = Some(Self::ptx_versions().take_while(|&it| it <= most).last().ok_or(BAD_VALUE)?);
            }
            _ => return Err("is not known"),
        }
        Ok(())
    }
}
