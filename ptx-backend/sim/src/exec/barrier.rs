//! A block's barriers. As on a GPU they count whole warps, and threads that have exited are not waited for.

use super::thread::{State, Thread};
use crate::error::{Result, error};
use crate::program::{Barrier, WARP_SIZE};

const BARRIERS: usize = 16;

#[derive(Clone, Copy, Default)]
struct Tally {
    warps: usize,
    /// The thread count that the arrivals named, if any.
    expected: Option<usize>,
    threads: u32,
    true_predicates: u32,
}

#[derive(Default)]
pub(super) struct Barriers([Tally; BARRIERS]);

fn number(thread: &Thread<'_>, barrier: &Barrier) -> usize {
    thread.get(barrier.number) as u32 as usize
}

impl Barriers {
    /// Counts the warps that have arrived, and releases the threads whose barrier is complete.
    pub fn update(&mut self, threads: &mut [Thread<'_>]) -> Result<()> {
        let live_warps = threads.chunks(WARP_SIZE).filter(|warp| !warp.iter().all(Thread::has_exited)).count();
        for start in (0..threads.len()).step_by(WARP_SIZE) {
            let end = threads.len().min(start + WARP_SIZE);
            if let Some(number) = self.arrive(&mut threads[start..end])? {
                self.release_if_complete(number, live_warps, threads);
            }
        }
        // An exit can complete a barrier too.
        (0..BARRIERS).for_each(|number| self.release_if_complete(number, live_warps, threads));
        release_cluster_barrier(threads);
        Ok(())
    }

    /// Counts `warp` if all its live lanes are at one barrier, and gives the number of that barrier.
    fn arrive(&mut self, warp: &mut [Thread<'_>]) -> Result<Option<usize>> {
        let mut numbers = warp.iter().filter(|thread| !thread.has_exited()).map(|thread| match thread.state {
            State::Arriving(barrier) => Some(number(thread, barrier)),
            _ => None,
        });
        let Some(number) = numbers.next().flatten().filter(|&first| numbers.all(|other| other == Some(first))) else {
            return Ok(None);
        };
        for thread in warp {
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
        Ok(Some(number))
    }

    fn release_if_complete(&mut self, wanted: usize, live_warps: usize, threads: &mut [Thread<'_>]) {
        let tally = self.0[wanted];
        if tally.warps == 0 || tally.warps < tally.expected.map_or(live_warps, |count| count / WARP_SIZE) {
            return;
        }
        self.0[wanted] = Tally::default();
        for thread in threads {
            if let State::AtBarrier(barrier) = thread.state
                && number(thread, barrier) == wanted
            {
                if let Some(reduction) = &barrier.reduction {
                    thread.set(reduction.destination, (reduction.result)(tally.true_predicates, tally.threads));
                }
                thread.state = State::Ready;
            }
        }
    }
}

/// A cluster is one block, so a wait is over once every live thread has arrived as often as the waiter.
fn release_cluster_barrier(threads: &mut [Thread<'_>]) {
    let least = threads.iter().filter(|thread| !thread.has_exited()).map(|thread| thread.cluster_arrivals).min();
    for thread in threads {
        if matches!(thread.state, State::AtClusterBarrier) && Some(thread.cluster_arrivals) == least {
            thread.state = State::Ready;
        }
    }
}
