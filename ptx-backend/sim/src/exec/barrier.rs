//! A block's barriers. As on a GPU they count whole warps, and threads that have exited are not waited for.

use super::Grid;
use super::thread::{State, Thread};
use crate::error::{Result, error};
use crate::program::{Barrier, WARP_SIZE};
use crate::races::{Detector, Gate};

const BARRIERS: usize = 16;

#[derive(Default)]
struct Tally {
    warps: usize,
    /// The thread count that the arrivals named, if any.
    expected: Option<usize>,
    threads: u32,
    true_predicates: u32,
    gate: Gate,
}

#[derive(Default)]
pub(super) struct Barriers([Tally; BARRIERS]);

fn number(thread: &Thread<'_>, barrier: &Barrier) -> usize {
    thread.get(barrier.number) as u32 as usize
}

impl Barriers {
    /// Counts the warps that have arrived, and releases the threads whose barrier is complete.
    pub fn update(&mut self, threads: &mut [Thread<'_>], races: &mut Option<Detector<'_>>) -> Result<()> {
        let live_warps = threads.chunks(WARP_SIZE).filter(|warp| !warp.iter().all(Thread::has_exited)).count();
        for start in (0..threads.len()).step_by(WARP_SIZE) {
            let end = threads.len().min(start + WARP_SIZE);
            if let Some(number) = self.arrive(&mut threads[start..end], races)? {
                self.release_if_complete(number, live_warps, threads, races);
            }
        }
        // An exit can complete a barrier too.
        (0..BARRIERS).for_each(|number| self.release_if_complete(number, live_warps, threads, races));
        Ok(())
    }

    /// Counts `warp` if all its live lanes are at one barrier, and gives the number of that barrier.
    fn arrive(&mut self, warp: &mut [Thread<'_>], races: &mut Option<Detector<'_>>) -> Result<Option<usize>> {
        let mut numbers = warp.iter().filter(|thread| !thread.has_exited()).map(|thread| match thread.state {
            State::Arriving(barrier) => Some(number(thread, barrier)),
            _ => None,
        });
        let Some(number) = numbers.next().flatten().filter(|&first| numbers.all(|other| other == Some(first))) else {
            return Ok(None);
        };
        for thread in &mut *warp {
            let State::Arriving(barrier) = thread.state else { continue };
            let count = barrier.count.map(|count| thread.get(count) as u32 as usize);
            let Some(tally) = self.0.get_mut(number) else {
                return Err(thread.blame(error!(Illegal, "there is no barrier {number}")));
            };
            if let Some(count) = count.filter(|count| !count.is_multiple_of(WARP_SIZE)) {
                return Err(thread.blame(error!(Illegal, "a barrier's thread count, {count}, must be whole warps")));
            }
            tally.expected = count.filter(|&count| count > 0);
            tally.threads += 1;
            tally.true_predicates += barrier.reduction.as_ref().map_or(0, |r| thread.get(r.predicate) as u32 & 1);
            thread.state = if barrier.waits { State::AtBarrier(barrier) } else { State::Ready };
        }
        self.0[number].warps += 1;
        if let Some(races) = races {
            races.arrive(&mut self.0[number].gate, warp.iter().map(|thread| thread.index));
        }
        Ok(Some(number))
    }

    fn release_if_complete(
        &mut self,
        wanted: usize,
        live_warps: usize,
        threads: &mut [Thread<'_>],
        races: &mut Option<Detector<'_>>,
    ) {
        let tally = &self.0[wanted];
        if tally.warps == 0 || tally.warps < tally.expected.map_or(live_warps, |count| count / WARP_SIZE) {
            return;
        }
        let mut tally = std::mem::take(&mut self.0[wanted]);
        // A barrier for the whole block has waited for every other thread to exit.
        if let (Some(races), None) = (&mut *races, tally.expected) {
            races.arrive(&mut tally.gate, threads.iter().filter(|it| it.has_exited()).map(|it| it.index));
        }
        for thread in threads {
            if let State::AtBarrier(barrier) = thread.state
                && number(thread, barrier) == wanted
            {
                if let Some(reduction) = &barrier.reduction {
                    thread.set(reduction.destination, (reduction.result)(tally.true_predicates, tally.threads));
                }
                if let Some(races) = races {
                    races.depart(&tally.gate, thread.index);
                }
                thread.state = State::Ready;
            }
        }
    }
}

impl Grid<'_> {
    /// A cluster is one block, so a wait is over once every live thread has arrived as often as the waiter.
    pub(super) fn release_cluster_barrier(&mut self, threads: &mut [Thread<'_>]) {
        let least = threads.iter().filter(|thread| !thread.has_exited()).map(|thread| thread.cluster_arrivals).min();
        for thread in threads {
            if matches!(thread.state, State::AtClusterBarrier) && Some(thread.cluster_arrivals) == least {
                if let Some(races) = &mut self.races {
                    races.depart_late(&self.cluster_gate, thread.index);
                }
                thread.state = State::Ready;
            }
        }
    }
}
