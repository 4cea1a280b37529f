//! Lets the lanes of a warp meet at a shuffle, vote or other collective instruction.

use super::Grid;
use super::thread::{State, Thread};
use crate::program::{Collective, Lanes, WARP_SIZE, lanes_of};

fn waiting_at<'a>(thread: &Thread<'a>) -> Option<&'a Collective> {
    match thread.state {
        State::AtCollective(collective) => Some(collective),
        _ => None,
    }
}

fn lanes_where<'a>(warp: &[Thread<'a>], test: impl Fn(&Thread<'a>) -> bool) -> u32 {
    warp.iter().enumerate().fold(0, |mask, (lane, thread)| mask | u32::from(test(thread)) << lane)
}

/// The member mask and the spelling of the instruction at which `thread` waits.
fn meeting<'a>(thread: &Thread<'a>) -> Option<(u32, &'a str)> {
    let collective = waiting_at(thread)?;
    Some((thread.get(collective.mask?) as u32, &collective.mnemonic))
}

impl Grid<'_> {
    /// Completes each instruction whose member mask has only lanes that are there, or have exited.
    pub(super) fn meet_by_mask(&mut self, warp: &mut [Thread<'_>]) {
        let live = lanes_where(warp, |thread| !thread.has_exited());
        for lane in 0..warp.len() {
            if let Some(wanted @ (mask, _)) = meeting(&warp[lane])
                && lanes_of(mask & live).all(|member| meeting(&warp[member]) == Some(wanted))
            {
                if waiting_at(&warp[lane]).is_some_and(|collective| collective.orders_memory) {
                    self.synchronise_lanes(warp, mask);
                }
                complete(warp, mask & live);
            }
        }
    }

    pub(super) fn synchronise_lanes(&mut self, warp: &[Thread<'_>], mask: u32) {
        if let Some(races) = &mut self.races {
            races.synchronise(lanes_of(mask).filter_map(|lane| warp.get(lane)).map(|thread| thread.index));
        }
    }
}

/// Completes one instruction that has no member mask, with the lanes that are at it.
///
/// The lanes that are furthest behind go first, so that they catch up as they would on a GPU.
pub(super) fn meet_converged(warp: &mut [Thread<'_>]) {
    let place = |thread: &Thread<'_>| {
        let frames = thread.callers.iter().chain([&thread.frame]).map(|frame| frame.next);
        waiting_at(thread).filter(|collective| collective.mask.is_none()).map(|_| frames.collect::<Vec<_>>())
    };
    if let Some(earliest) = warp.iter().filter_map(place).min() {
        complete(warp, lanes_where(warp, |thread| place(thread).as_ref() == Some(&earliest)));
    }
}

fn complete(warp: &mut [Thread<'_>], members: u32) {
    let collective = |thread: &Thread<'_>| waiting_at(thread).map(|c| c.inputs.map(|slot| thread.get(slot)));
    let mut lanes = Lanes { members, inputs: [[0; 3]; WARP_SIZE] };
    lanes_of(members).for_each(|lane| lanes.inputs[lane] = collective(&warp[lane]).unwrap_or_default());
    for lane in lanes_of(members) {
        let thread = &mut warp[lane];
        if let State::AtCollective(collective) = std::mem::replace(&mut thread.state, State::Ready) {
            let results = (collective.results)(&lanes, lane);
            collective.outputs.into_iter().zip(results).for_each(|(slot, value)| thread.set(slot, value));
        }
    }
}
