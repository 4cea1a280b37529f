//! Runs a grid: one block after another, and within a block the threads in turns.
//!
//! A thread runs until it must wait or its turn is over, so a spin lock within a block makes progress, and
//! code that counts on lanes moving in step without saying so goes wrong. The order is always the same.

mod access;
mod barrier;
mod builtin;
mod call;
mod matrix;
mod printf;
mod thread;
mod warp;

use self::barrier::Barriers;
use self::thread::Thread;
use crate::error::{Result, error};
use crate::memory::{DYNAMIC_SHARED, DeviceMemory, Memory, Segment};
use crate::program::{Program, WARP_SIZE};
use crate::races::{Detector, Gate};
use crate::{Counts, Dim3, Launch, Races, ThreadId};

/// The steps in one turn of a thread.
const TURN: u64 = 4096;
/// The turns that each lane of a warp gets before the next warp runs.
const TURNS_PER_WARP: usize = 16;

/// What the built-in functions and special registers remember from launch to launch.
#[derive(Clone, Default)]
pub(crate) struct Runtime {
    pub output: Vec<u8>,
    pub launches: u64,
    heap_used: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub step_limit: u64,
    pub races: Races,
}

/// A launch in progress.
pub(crate) struct Grid<'a> {
    program: &'a Program,
    launch: Launch,
    memory: Memory<'a>,
    runtime: &'a mut Runtime,
    steps: u64,
    step_limit: u64,
    pub counts: Counts,
    races: Option<Detector<'a>>,
    /// What the block's threads knew when they arrived at its cluster barrier.
    cluster_gate: Gate,
}

impl<'a> Grid<'a> {
    pub fn new(
        program: &'a Program,
        launch: Launch,
        parameters: Segment,
        device: &'a mut DeviceMemory,
        runtime: &'a mut Runtime,
        Settings { step_limit, races }: Settings,
    ) -> Self {
        let [static_shared, dynamic_shared] = [(); 2].map(|()| Segment::new(DYNAMIC_SHARED));
        let memory = Memory { device, parameters, static_shared, dynamic_shared };
        let races = Detector::new(races, launch, &program.sources);
        Self {
            program,
            launch,
            memory,
            runtime,
            steps: 0,
            step_limit,
            counts: Counts::default(),
            races,
            cluster_gate: Gate::default(),
        }
    }

    /// Runs the kernel with index `function`, and gives the number of steps.
    pub fn run(&mut self, function: usize) -> Result<u64> {
        for (number, block) in self.launch.grid.indices().enumerate() {
            if let Some(races) = &mut self.races {
                races.begin_block(number as u32);
            }
            let outcome = self.run_block(function, block);
            match &mut self.races {
                Some(races) => races.end_block(outcome)?,
                None => outcome?,
            }
        }
        Ok(self.steps)
    }

    fn run_block(&mut self, function: usize, block: Dim3) -> Result<()> {
        self.memory.static_shared = self.program.layout.shared.clone();
        self.memory.dynamic_shared = Segment::filled(DYNAMIC_SHARED, self.launch.shared_bytes as usize);
        let body = self.program.functions[function].body.as_ref().expect("only a defined kernel is listed");
        let start = |(index, thread)| Thread::new(ThreadId { block, thread }, index, body);
        let mut threads = self.launch.block.indices().enumerate().map(start).collect::<Result<Vec<_>>>()?;
        self.cluster_gate = Gate::default();
        let mut barriers = Barriers::default();
        while threads.iter().any(Thread::is_ready) {
            threads.chunks_mut(WARP_SIZE).try_for_each(|warp| self.run_warp(warp))?;
            barriers.update(&mut threads, &mut self.races)?;
            self.release_cluster_barrier(&mut threads);
        }
        match threads.iter().find(|thread| !thread.has_exited()) {
            Some(thread) => Err(thread.blame(error!(Deadlock, "deadlock: {}", thread.describe_wait()))),
            None => Ok(()),
        }
    }

    fn run_warp(&mut self, warp: &mut [Thread<'a>]) -> Result<()> {
        for turn in 1..=TURNS_PER_WARP {
            for thread in warp.iter_mut().filter(|thread| thread.is_ready()) {
                let steps = TURN.min(self.step_limit - self.steps);
                thread.run(self, steps).map_err(|error| thread.blame(error))?;
                if self.steps == self.step_limit && thread.is_ready() {
                    let next = thread.frame.body.positions[thread.frame.next];
                    return Err(error!(StepLimit, "still running after {} steps", self.steps)
                        .at(next)
                        .in_thread(thread.id));
                }
            }
            self.meet_by_mask(warp);
            self.meet_at_matrix(warp)?;
            // Lanes that still run may be spinning, so converged lanes do not wait for them for ever.
            if turn == TURNS_PER_WARP || !warp.iter().any(Thread::is_ready) {
                warp::meet_converged(warp);
            }
            if !warp.iter().any(Thread::is_ready) {
                break;
            }
        }
        Ok(())
    }
}
