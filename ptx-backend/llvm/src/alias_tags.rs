//! Reads `!tbaa`, `!alias.scope` and `!noalias` into the class of a load or a store. Any that is not understood is left
//! out, which only loses a promise.

use std::hash::BuildHasher;

use ptx_ir::fault::Result;
use ptx_ir::{Access, AccessedType, AliasClass, AliasScope, FieldPlace, Function, Inst, Module, Op};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::metadata::{Node, Nodes, Operand};

/// These keep each question to the classes short.
const MAX_TYPE_DEPTH: usize = 16;
const MAX_SCOPES: usize = 32;

const SCOPE_DECLARATION: &[u8] = b"llvm.experimental.noalias.scope.decl";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Tag {
    Type,
    Scopes,
    ApartFrom,
}

/// A hash of its name, and the type and offset of each field, by their offsets.
#[derive(Clone)]
struct Struct {
    name: u64,
    fields: Vec<(Node, u64)>,
}

impl Struct {
    fn of(operands: &[Operand]) -> Option<Self> {
        let [Operand::String(name), fields @ ..] = operands else { return None };
        let field = |pair: &[Operand]| match *pair {
            [Operand::Node(ty), Operand::Int(start)] => Some((ty, start)),
            _ => None,
        };
        let fields: Vec<(Node, u64)> = fields.chunks(2).map(field).collect::<Option<_>>()?;
        fields.is_sorted_by_key(|it| it.1).then(|| Self { name: FxBuildHasher.hash_one(name), fields })
    }
}

/// What has been read of one input.
#[derive(Clone, Default)]
pub(super) struct Tags {
    /// The class that a tag makes of another.
    classes: FxHashMap<(AliasClass, Tag, Node), AliasClass>,
    types: FxHashMap<Node, Option<AccessedType>>,
    /// Each is in `types` too, and is forgotten with that.
    structs: FxHashMap<Node, Option<Struct>>,
    /// Text may spell one type in several nodes, which LLVM takes to be the same.
    children: FxHashMap<(AccessedType, Vec<u8>), AccessedType>,
    declares_scopes: Option<bool>,
    /// The keys that `classes` and `types` have gained since the last [`forget_from`](Self::forget_from).
    recent_classes: Vec<(AliasClass, Tag, Node)>,
    recent_types: Vec<Node>,
}

impl Tags {
    /// In bitcode, each body gives the numbers from `first` on to nodes of its own.
    pub fn forget_from(&mut self, first: Node) {
        self.recent_classes.drain(..).filter(|key| key.2 >= first).for_each(|key| _ = self.classes.remove(&key));
        for node in self.recent_types.drain(..).filter(|&node| node >= first) {
            self.types.remove(&node);
            self.structs.remove(&node);
        }
    }

    /// Whether the tag has been read before, or means nothing here.
    pub fn attach_known(&mut self, module: &Module, func: &mut Function, inst: Inst, tag: Tag, node: Node) -> bool {
        let is_ignored = tag != Tag::Type && !self.scopes_hold(module, func);
        let (Op::Load(access) | Op::Store(access)) = func.op(inst) else { return true };
        let known = if is_ignored { Some(&access.class) } else { self.classes.get(&(access.class, tag, node)) };
        known.map(|&class| func.set_op(inst, func.op(inst).with_access(Access { class, ..access }))).is_some()
    }

    /// A scope holds for one call of its function, or from one of its declarations to the next. Only in a kernel that
    /// declares none does it hold for every copy that the optimiser may make of an access.
    fn scopes_hold(&mut self, module: &Module, func: &Function) -> bool {
        !self.declares_scopes(module) && module.declaration(func.symbol).is_some_and(|it| it.attributes.kernel)
    }

    /// The first answer stands, so it must be asked for before any body has added an intrinsic to the module.
    pub fn declares_scopes(&mut self, module: &Module) -> bool {
        *self.declares_scopes.get_or_insert_with(|| module.symbols.iter().any(|it| *it.name == *SCOPE_DECLARATION))
    }
}

/// Text may call an intrinsic that it does not declare, so only a whole body shows that its scopes do not hold.
pub(super) fn drop_declared_scopes(module: &Module, func: &mut Function) {
    if !func.symbols().any(|symbol| *module.symbols[symbol].name == *SCOPE_DECLARATION) {
        return;
    }
    let has_scopes = |access: &Access| module.alias_classes.facts(access.class).is_some_and(|it| !it.scopes.is_empty());
    for inst in func.insts.keys() {
        if let Some(access) = func.op(inst).access().filter(has_scopes) {
            func.set_op(inst, func.op(inst).with_access(Access { class: AliasClass::ANY, ..access }));
        }
    }
}

pub(super) fn attach<'a>(reader: &mut impl Nodes<'a>, inst: Inst, tag: Tag, node: Node) -> Result<()> {
    let (module, func, tags) = reader.tags();
    if tags.attach_known(module, func, inst, tag, node) {
        return Ok(());
    }
    let old = func.op(inst).access().map_or(AliasClass::ANY, |access| access.class);
    let mut facts = module.alias_classes.facts(old).cloned().unwrap_or_default();
    match tag {
        // A tag is the type of the whole, that of the part that is accessed, and the offset.
        Tag::Type => {
            if let [Operand::Node(whole), Operand::Node(part), Operand::Int(offset), ..] = reader.operands(node)?[..] {
                facts.ty = accessed_type(reader, part, MAX_TYPE_DEPTH)?;
                facts.within = if whole == part { Vec::new() } else { path(reader, whole, offset, part)? };
            }
        }
        Tag::Scopes => facts.scopes = scopes(reader, node)?,
        Tag::ApartFrom => facts.apart_from = scopes(reader, node)?,
    }
    let (module, func, tags) = reader.tags();
    tags.classes.insert((old, tag, node), module.alias_classes.add(facts));
    tags.recent_classes.push((old, tag, node));
    tags.attach_known(module, func, inst, tag, node);
    Ok(())
}

/// A scalar type is a name, its parent and perhaps a zero. A root has no parent.
fn accessed_type<'a>(reader: &mut impl Nodes<'a>, node: Node, depth: usize) -> Result<Option<AccessedType>> {
    if let Some(&known) = reader.tags().2.types.get(&node) {
        return Ok(known);
    }
    let found = match &reader.operands(node)?[..] {
        [Operand::String(_)] => Some(reader.tags().0.alias_classes.add_type(None)),
        [Operand::String(name), Operand::Node(parent)]
        | [Operand::String(name), Operand::Node(parent), Operand::Int(0)]
            if depth > 0 =>
        {
            accessed_type(reader, *parent, depth - 1)?.map(|parent| {
                let (module, _, tags) = reader.tags();
                let child = tags.children.entry((parent, name.to_vec()));
                *child.or_insert_with(|| module.alias_classes.add_type(Some(parent)))
            })
        }
        _ => None,
    };
    let tags = reader.tags().2;
    tags.recent_types.push(node);
    Ok(*tags.types.entry(node).or_insert(found))
}

/// The structs that lead down to a scalar, or none if they do not.
fn path<'a>(reader: &mut impl Nodes<'a>, mut node: Node, mut offset: u64, scalar: Node) -> Result<Vec<FieldPlace>> {
    let (end, mut places) = (accessed_type(reader, scalar, MAX_TYPE_DEPTH)?, Vec::new());
    while end.is_some() && places.len() < MAX_TYPE_DEPTH {
        if accessed_type(reader, node, MAX_TYPE_DEPTH)? == end {
            return Ok(places);
        }
        if !reader.tags().2.structs.contains_key(&node) {
            let read = Struct::of(&reader.operands(node)?);
            reader.tags().2.structs.insert(node, read);
        }
        let Some(Struct { name, fields }) = &reader.tags().2.structs[&node] else { break };
        let Some(&(ty, start)) = fields[..fields.partition_point(|it| it.1 <= offset)].last() else { break };
        places.push((*name, offset));
        (node, offset) = (ty, offset - start);
    }
    Ok(Vec::new())
}

/// All of them or none, since an access that seemed to be in fewer scopes would meet less.
fn scopes<'a>(reader: &mut impl Nodes<'a>, list: Node) -> Result<Vec<AliasScope>> {
    let mut found = Vec::new();
    for operand in reader.operands(list)? {
        let Operand::Node(scope) = operand else { return Ok(Vec::new()) };
        match reader.operands(scope)?[..] {
            [_, Operand::Node(domain), ..] if found.len() < MAX_SCOPES => found.push((domain.into(), scope.into())),
            _ => return Ok(Vec::new()),
        }
    }
    Ok(found)
}
