//! Does tasks on several threads, each with a clone of the draft, and joins their texts in order.
//!
//! A root that would add to the module what other functions see, a routine or a line, ends the round. The caller
//! then does that one by itself, so the text is the same as from one thread.

use std::collections::VecDeque;
use std::sync::Mutex;

use ptx_ir::fault::{Fault, Result};
use ptx_ir::{Attributes, Declaration, Function, Module, SignatureData, SymbolData, SymbolKind};

use super::draft::Draft;
use super::tasks::{Task, Tasks, Written};
use super::{Pipeline, Trace};

/// About what a thread compiles in the time that it takes to start one.
const INSTS_PER_THREAD: usize = 2000;

/// Why a round ends early.
enum Stop {
    Fault(Fault),
    RootLeft,
}

type Outcome = std::result::Result<Written, Stop>;

/// What the threads of a round share.
struct Board<'b> {
    tasks: &'b mut Tasks,
    written: &'b mut Written,
    joined: usize,
    /// A place for each task that has been started and not joined.
    waiting: VecDeque<Option<Outcome>>,
    is_stopping: bool,
}

pub(super) fn thread_count(tasks: &Tasks, draft: &Draft) -> usize {
    let options = draft.setting.options;
    if options.jobs == 1 || options.time_passes || !options.print_after.is_empty() {
        return 1;
    }
    let count = match tasks {
        Tasks::Unread(indices) => indices.len(),
        Tasks::Roots(functions) | Tasks::OptimizedCallees(functions) => functions.len(),
    };
    match count.min(tasks.expected_insts(draft) / INSTS_PER_THREAD) {
        ..=1 => 1,
        most if options.jobs == 0 => std::thread::available_parallelism().map_or(1, usize::from).min(most),
        most => options.jobs.min(most),
    }
}

/// Leaves the tasks that it has not done. Of several errors it gives the first.
pub(super) fn write_some(
    threads: usize,
    tasks: &mut Tasks,
    draft: &mut Draft,
    callees: &[Function],
    written: &mut Written,
) -> Result<()> {
    let may_add_lines = has_debug_info(&draft.input.module) && !matches!(tasks, Tasks::OptimizedCallees(_));
    if threads < 2 || may_add_lines {
        return Ok(());
    }
    let first_root = if let Tasks::Unread(indices) = tasks { indices.start } else { 0 };
    let board = Mutex::new(Board { tasks, written, joined: 0, waiting: VecDeque::new(), is_stopping: false });
    let work = || work(&board, draft.clone(), callees);
    let modules: Vec<Module> = std::thread::scope(|scope| {
        // Where no thread can be started, the caller's does all the work.
        let others: Vec<_> =
            (1..threads).filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
        let own = work();
        let joined = others.into_iter().map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.chain([own]).collect()
    });
    let Board { tasks, joined, mut waiting, .. } = board.into_inner().expect("no thread has panicked");
    if let Tasks::Unread(indices) = tasks {
        indices.start = first_root + joined;
    }
    absorb(&mut draft.input.module, modules);
    match waiting.pop_front() {
        Some(Some(Err(Stop::Fault(fault)))) => Err(fault),
        _ => Ok(()),
    }
}

fn has_debug_info(module: &Module) -> bool {
    !(module.lines.is_empty() && module.files.is_empty() && module.debug.entries.is_empty())
}

/// Gives back its module.
fn work(board: &Mutex<Board>, mut draft: Draft, callees: &[Function]) -> Module {
    let (mut pipeline, mut trace) = (Box::<Pipeline>::default(), Trace::new(draft.setting.options));
    let lock = || board.lock().expect("no thread has panicked");
    loop {
        let Some((number, task)) = lock().start() else { return draft.input.module };
        let mut written = Written::default();
        let is_root = !matches!(task, Task::Callee(_));
        let func = match task {
            Task::Root(func) | Task::Callee(func) => Some(func),
            // Even a fault is left, as it may be one of a limit that counts all roots.
            Task::Unread(index) => draft
                .read_root(index, pipeline.spare.take(), &mut pipeline.checks, &mut trace)
                .ok()
                .and_then(|mut func| {
                    written.note_input(&draft, &func);
                    draft.lower_root(&mut func, &mut trace).ok()?;
                    (!draft.lowering.awaits_routines() && !has_debug_info(&draft.input.module)).then_some(func)
                }),
        };
        let outcome = func.ok_or(Stop::RootLeft).and_then(|func| {
            pipeline.write(func, is_root, &mut draft, callees, &mut written, &mut trace).map_err(Stop::Fault)
        });
        lock().finish(number, outcome.map(|()| written));
    }
}

impl Board<'_> {
    fn start(&mut self) -> Option<(usize, Task)> {
        if self.is_stopping {
            return None;
        }
        let task = self.tasks.next()?;
        self.waiting.push_back(None);
        Some((self.joined + self.waiting.len() - 1, task))
    }

    fn finish(&mut self, number: usize, outcome: Outcome) {
        self.is_stopping |= outcome.is_err();
        self.waiting[number - self.joined] = Some(outcome);
        while let Some(Some(Ok(mut piece))) = self.waiting.pop_front_if(|it| matches!(it, Some(Ok(_)))) {
            self.written.text.append(piece.text);
            self.written.uses.append(piece.uses);
            self.written.named_in_input.append(&mut piece.named_in_input);
            self.joined += 1;
        }
    }
}

/// Takes from the clones what the head of the text depends on: their assembly, and the names of their intrinsics.
fn absorb(module: &mut Module, clones: Vec<Module>) {
    let (asm_count, symbol_count) = (module.asms.len(), module.symbols.len());
    let signature = module.intern_signature(&SignatureData::default());
    for mut clone in clones {
        module.leaks_stack_addresses |= clone.leaks_stack_addresses;
        module.asms.extend(clone.asms.drain(asm_count..));
        for data in clone.symbols.drain(symbol_count..).filter(SymbolData::is_intrinsic) {
            let kind = SymbolKind::Function(Declaration { signature, attributes: Attributes::default() });
            module.symbols.push(SymbolData { kind, ..data });
        }
    }
}
