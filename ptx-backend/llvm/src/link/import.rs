//! Copies what a definition refers to, other than symbols, from its own module into the one that is being linked.
//!
//! Ids are given in the order in which things are met here. So the result does not depend on how much of the source
//! had been read, nor in what order.

use ptx_ir::debug::{Entry, EntryData, Line, LineData};
use ptx_ir::fault::Pos;
use ptx_ir::*;
use rustc_hash::FxHashMap;

/// What has been copied from one module, and the id that each thing got.
#[derive(Default)]
pub(super) struct Imported {
    types: FxHashMap<Type, Type>,
    signatures: FxHashMap<Signature, Signature>,
    classes: FxHashMap<AliasClass, AliasClass>,
    accessed_types: FxHashMap<AccessedType, AccessedType>,
    lines: FxHashMap<Line, Line>,
    entries: FxHashMap<Entry, Entry>,
    files: FxHashMap<u32, u32>,
}

/// The two modules have the same layout.
pub(super) struct Importer<'i> {
    pub from: &'i Module,
    pub to: &'i mut Module,
    pub known: &'i mut Imported,
    /// What is added to each position.
    pub base: Pos,
}

impl Importer<'_> {
    /// The symbols that it names are left as they are.
    pub fn symbol(&mut self, symbol: Symbol) -> SymbolData {
        let mut data = self.from.symbols[symbol].clone();
        data.pos.0 += self.base.0;
        match &mut data.kind {
            SymbolKind::Function(declaration) => declaration.signature = self.signature(declaration.signature),
            SymbolKind::Variable(variable) => {
                variable.ty = self.ty(variable.ty);
                variable.described_by = variable.described_by.map(|entry| self.entry(entry));
            }
            SymbolKind::Alias(..) => {}
        }
        data
    }

    pub fn function(&mut self, func: &mut Function, symbols: impl Fn(Symbol) -> Symbol) {
        for value in func.value_ids() {
            func.set_type(value, self.ty(func.ty(value)));
        }
        // This comes second, as it makes the index of constants anew.
        func.map_symbols(symbols);
        for inst in func.insts.keys() {
            let origin = &mut func.insts[inst].origin;
            origin.pos.0 += self.base.0;
            origin.line = origin.line.map(|line| self.line(line));
            let mut op = func.op(inst);
            match &mut op {
                Op::Call(signature) => *signature = self.signature(*signature),
                Op::Asm(asm, _) => *asm = self.to.intern_asm(self.from.asms[*asm].clone()),
                Op::Load(access) | Op::Store(access) | Op::Rmw(_, access) | Op::CmpXchg(access) => {
                    access.class = self.class(access.class);
                }
                _ => continue,
            }
            func.set_op(inst, op);
        }
        for variable in &mut func.source_variables {
            variable.entry = self.entry(variable.entry);
            variable.inlined_at = variable.inlined_at.map(|line| self.line(line));
        }
    }

    #[inline]
    fn ty(&mut self, ty: Type) -> Type {
        self.from.types.shape(ty).map_or(ty, |shape| self.aggregate(ty, shape))
    }

    fn aggregate(&mut self, ty: Type, shape: &Shape) -> Type {
        if let Some(&known) = self.known.types.get(&ty) {
            return known;
        }
        let shape = match shape {
            &Shape::Array { element, len } => Shape::Array { element: self.ty(element), len },
            Shape::Struct { fields, packed } => {
                Shape::Struct { fields: fields.iter().map(|&field| self.ty(field)).collect(), packed: *packed }
            }
        };
        let copy = self.to.types.intern(shape).expect("it was within the limits in the same layout");
        *self.known.types.entry(ty).or_insert(copy)
    }

    pub fn signature(&mut self, signature: Signature) -> Signature {
        if let Some(&known) = self.known.signatures.get(&signature) {
            return known;
        }
        let mut data = self.from.signature(signature).clone();
        for param in std::iter::once(&mut data.result).chain(&mut data.params) {
            param.ty = self.ty(param.ty);
            param.by_value = param.by_value.map(|ty| self.ty(ty));
        }
        *self.known.signatures.entry(signature).or_insert(self.to.intern_signature(&data))
    }

    /// Scopes keep their numbers: only a kernel has any, and no kernel is inlined.
    fn class(&mut self, class: AliasClass) -> AliasClass {
        let Some(facts) = self.from.alias_classes.facts(class) else { return AliasClass::ANY };
        if let Some(&known) = self.known.classes.get(&class) {
            return known;
        }
        let facts = AliasFacts { ty: facts.ty.map(|ty| self.accessed_type(ty)), ..facts.clone() };
        *self.known.classes.entry(class).or_insert(self.to.alias_classes.add(facts))
    }

    fn accessed_type(&mut self, ty: AccessedType) -> AccessedType {
        let classes = &self.from.alias_classes;
        let is_new = |ty: &AccessedType| !self.known.accessed_types.contains_key(ty);
        let new: Vec<AccessedType> =
            std::iter::successors(Some(ty), |&it| classes.parent(it)).take_while(is_new).collect();
        for &ty in new.iter().rev() {
            let parent = classes.parent(ty).map(|parent| self.known.accessed_types[&parent]);
            self.known.accessed_types.insert(ty, self.to.alias_classes.add_type(parent));
        }
        self.known.accessed_types[&ty]
    }

    /// A chain of calls is no longer than [`LineData::MAX_DEPTH`].
    fn line(&mut self, line: Line) -> Line {
        if let Some(&known) = self.known.lines.get(&line) {
            return known;
        }
        let data = self.from.lines[line].map(|data| LineData {
            inlined_at: data.inlined_at.map(|call| self.line(call)),
            file: self.file(data.file),
            scope: data.scope.map(|scope| self.entry(scope)),
            ..data
        });
        *self.known.lines.entry(line).or_insert(self.to.lines.push(data))
    }

    fn file(&mut self, file: u32) -> u32 {
        *self.known.files.entry(file).or_insert_with(|| {
            self.to.files.push(self.from.files[file as usize].clone());
            self.to.files.len() as u32 - 1
        })
    }

    /// Entries refer to each other to any depth, so there is a list of work and no recursion.
    pub fn entry(&mut self, entry: Entry) -> Entry {
        let mut pending = Vec::new();
        let first = self.reserve_entry(entry, &mut pending);
        while let Some((entry, copy)) = pending.pop() {
            let mut data = self.from.debug.entries[entry].clone();
            data.file = data.file.map(|file| self.file(file));
            let fields = [&mut data.scope, &mut data.ty, &mut data.discriminant, &mut data.class];
            for link in fields.into_iter().chain(&mut data.members).flatten() {
                *link = self.reserve_entry(*link, &mut pending);
            }
            self.to.debug.entries[copy] = data;
        }
        first
    }

    fn reserve_entry(&mut self, entry: Entry, pending: &mut Vec<(Entry, Entry)>) -> Entry {
        *self.known.entries.entry(entry).or_insert_with(|| {
            let copy = self.to.debug.entries.push(EntryData::default());
            pending.push((entry, copy));
            copy
        })
    }
}
