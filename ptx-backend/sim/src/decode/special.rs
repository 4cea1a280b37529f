//! Special registers. The device has one multiprocessor, and a cluster is one block.

use super::operand::undeclared;
use super::{Decoder, ZERO};
use crate::error::{Result, error};
use crate::program::{Rare, Slot, Special};

impl Decoder<'_, '_> {
    /// A slot that holds the special register `name`, or its `component`.
    pub(super) fn special(&mut self, name: &str, component: Option<&str>) -> Result<Slot> {
        let axis = component.and_then(|component| ["x", "y", "z", "w"].iter().position(|&axis| axis == component));
        let unsupported = || {
            error!(Unsupported, "unsupported operand `{name}{}`", component.map_or(String::new(), |c| format!(".{c}")))
        };
        if component.is_some() && axis.is_none() {
            return Err(unsupported());
        }
        match (name, axis) {
            ("%tid", Some(axis)) => self.read(Special::Thread(axis)),
            ("%ntid", Some(axis)) => self.read(Special::BlockSize(axis)),
            ("%ctaid" | "%clusterid", Some(axis)) => self.read(Special::Block(axis)),
            ("%nctaid" | "%nclusterid", Some(axis)) => self.read(Special::GridSize(axis)),
            ("%cluster_ctaid", Some(_)) => Ok(ZERO),
            ("%cluster_nctaid", Some(axis)) => Ok(self.builder.constant((axis < 3).into())),
            (_, Some(_)) => Err(unsupported()),
            ("%laneid", _) => self.read(Special::Lane),
            ("%warpid", _) => self.read(Special::Warp),
            ("%gridid", _) => self.read(Special::GridId),
            ("%dynamic_smem_size", _) => self.read(Special::DynamicSharedSize),
            ("%clock" | "%clock64" | "%globaltimer" | "%globaltimer_lo", _) => self.read(Special::Clock),
            ("%clock_hi" | "%globaltimer_hi", _) => self.read_through(Special::Clock, |time| time >> 32),
            ("%lanemask_eq", _) => self.read_through(Special::Lane, |lane| 1 << lane),
            ("%lanemask_lt", _) => self.read_through(Special::Lane, |lane| (1 << lane) - 1),
            ("%lanemask_le", _) => self.read_through(Special::Lane, |lane| (2 << lane) - 1),
            ("%lanemask_ge", _) => self.read_through(Special::Lane, |lane| 0xffff_ffff << lane),
            ("%lanemask_gt", _) => self.read_through(Special::Lane, |lane| 0xffff_fffe << lane),
            ("%nwarpid", _) => Ok(self.builder.constant(64)),
            ("%nsmid" | "%cluster_nctarank", _) => Ok(self.builder.constant(1)),
            ("%smid" | "%cluster_ctarank" | "%is_explicit_cluster", _) => Ok(ZERO),
            _ if name.strip_prefix("%envreg").is_some_and(|n| matches!(n.parse(), Ok(0..32u8))) => Ok(ZERO),
            _ if ["_smem_", "%pm", "%locality_", "%current_graph_exec"].iter().any(|part| name.contains(part)) => {
                Err(unsupported())
            }
            _ => Err(undeclared(name)),
        }
    }

    fn read(&mut self, register: Special) -> Result<Slot> {
        let destination = self.builder.allocate(8);
        self.emit_rare(Rare::Special { destination, register }).map(|()| destination)
    }

    fn read_through(&mut self, register: Special, f: fn(u64) -> u64) -> Result<Slot> {
        let slot = self.read(register)?;
        self.derived(slot, f)
    }
}
