//! The frames and the shared variables that each kernel reaches.
//!
//! Kernels often share most of what they call. So the graph is first shrunk, and only then walked from each of them.

use ptx_ir::{Entity, Module, Space, Symbol, Table};

/// A node with no frame is left out of the graph if it names no more than this.
const MAX_BYPASSED_NAMES: usize = 16;

/// What the written body of a function takes and names.
pub(crate) struct Footprint {
    pub symbol: Symbol,
    pub text_len: usize,
    pub frame_bytes: u64,
    /// Perhaps with repeats.
    pub names: Vec<Symbol>,
}

#[derive(Default)]
pub(super) struct Reach {
    pub frame_bytes: u64,
    /// In order.
    pub shared: Vec<Symbol>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    New,
    Open,
    Shrunk,
}

#[derive(Clone, Default)]
struct Node {
    /// With those of the nodes that it has absorbed.
    frame_bytes: u64,
    names: Vec<Symbol>,
    /// How many nodes name it.
    users: u32,
    is_shared: bool,
    state: State,
    /// The last kernel that reached it, so that no mark needs clearing.
    mark: Option<Symbol>,
}

pub(super) struct Graph {
    nodes: Table<Symbol, Node>,
}

impl Graph {
    pub fn new(module: &Module, footprints: &[Footprint]) -> Self {
        let mut nodes: Table<Symbol, Node> = Table::filled(module.symbols.len(), Node::default());
        for body in footprints {
            nodes[body.symbol] = Node { frame_bytes: body.frame_bytes, names: body.names.clone(), ..Node::default() };
        }
        for (symbol, data) in module.symbols.entries() {
            let initializer = module.variable(symbol).and_then(|it| it.initializer.as_ref());
            let mut names = std::mem::take(&mut nodes[symbol].names);
            names.extend(initializer.iter().flat_map(|it| &it.relocations).map(|it| it.symbol));
            // Another kernel is a launch of its own.
            names.retain(|&name| !module.declaration(name).is_some_and(|it| it.attributes.kernel));
            names.sort_by_cached_key(|it| it.index());
            names.dedup();
            names.iter().for_each(|&name| nodes[name].users += 1);
            (nodes[symbol].names, nodes[symbol].is_shared) = (names, data.space == Space::SHARED);
        }
        Self { nodes }
    }

    pub fn reach(&mut self, kernel: Symbol) -> Reach {
        self.shrink_below(kernel);
        let mut reach = Reach::default();
        let mut pending = vec![kernel];
        while let Some(symbol) = pending.pop() {
            let node = &mut self.nodes[symbol];
            if node.mark.replace(kernel) != Some(kernel) {
                reach.frame_bytes = reach.frame_bytes.saturating_add(node.frame_bytes);
                reach.shared.extend(node.is_shared.then_some(symbol));
                pending.extend(&node.names);
            }
        }
        reach.shared.sort_by_cached_key(|it| it.index());
        reach
    }

    /// Shrinks each node after those that it names, but for the ones that a cycle leads back to.
    fn shrink_below(&mut self, kernel: Symbol) {
        let mut path = vec![(kernel, 0)];
        while let Some((symbol, done)) = path.pop() {
            self.nodes[symbol].state = State::Open;
            match self.nodes[symbol].names.get(done) {
                Some(&name) => {
                    path.push((symbol, done + 1));
                    path.extend((self.nodes[name].state == State::New).then_some((name, 0)));
                }
                None => self.shrink(symbol),
            }
        }
    }

    /// Absorbs the nodes that only this one names, and looks past those that add nothing of their own.
    fn shrink(&mut self, symbol: Symbol) {
        let mut frame_bytes = self.nodes[symbol].frame_bytes;
        let mut names = Vec::new();
        for name in std::mem::take(&mut self.nodes[symbol].names) {
            let node = &mut self.nodes[name];
            if node.is_shared || node.state != State::Shrunk {
                names.push(name);
            } else if node.users == 1 {
                frame_bytes = frame_bytes.saturating_add(node.frame_bytes);
                // Moving the shorter list keeps a long chain linear.
                if node.names.len() > names.len() {
                    std::mem::swap(&mut names, &mut node.names);
                }
                names.append(&mut node.names);
            } else if node.frame_bytes == 0 && node.names.len() <= MAX_BYPASSED_NAMES {
                names.extend(&node.names);
            } else {
                names.push(name);
            }
        }
        let node = &mut self.nodes[symbol];
        if node.users > 1 {
            names.sort_by_cached_key(|it| it.index());
            names.dedup();
        }
        (node.frame_bytes, node.names, node.state) = (frame_bytes, names, State::Shrunk);
    }
}
