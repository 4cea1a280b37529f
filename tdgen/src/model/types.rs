//! Interned types, the class hierarchy, and the rules that relate two types.

use rustc_hash::FxHashMap;

use super::{Model, RecordId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ty(u32);

impl Ty {
    /// The type of `?`.
    pub const NONE: Ty = Ty(0);
    pub const BIT: Ty = Ty(1);
    pub const INT: Ty = Ty(2);
    pub const STRING: Ty = Ty(3);
    pub const DAG: Ty = Ty(4);
    /// A record of any class.
    pub const RECORD: Ty = Ty(5);
    pub const INT_LIST: Ty = Ty(6);
    pub const STRING_LIST: Ty = Ty(7);
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    None,
    Bit,
    Int,
    String,
    Dag,
    Bits(u32),
    List(Ty),
    /// A record that derives from all of these classes, which are sorted by name.
    Record(Box<[RecordId]>),
}

/// A sequence of direct superclasses. Records that have the same one share all that follows from it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Lineage(u32);

#[derive(Clone)]
struct Ancestry {
    parents: Vec<RecordId>,
    superclasses: Vec<RecordId>,
    ty: Ty,
}

pub(crate) struct Types {
    types: Vec<Type>,
    ids: FxHashMap<Type, Ty>,
    lineages: Vec<Ancestry>,
    /// The lineage that results from adding a parent, which has a lineage of its own, to another.
    extensions: FxHashMap<(Lineage, RecordId, Lineage), Lineage>,
    memory: usize,
}

impl Default for Types {
    fn default() -> Types {
        let lineages = vec![Ancestry { parents: Vec::new(), superclasses: Vec::new(), ty: Ty::RECORD }];
        let (types, ids, extensions, memory) = Default::default();
        let mut types = Types { types, ids, lineages, extensions, memory };
        let lists = [Type::List(Ty::INT), Type::List(Ty::STRING)];
        let others = [Type::None, Type::Bit, Type::Int, Type::String, Type::Dag, Type::Record(Box::default())];
        for constant in others.into_iter().chain(lists) {
            types.intern(constant);
        }
        types
    }
}

impl std::ops::Index<Ty> for Types {
    type Output = Type;

    fn index(&self, ty: Ty) -> &Type {
        &self.types[ty.0 as usize]
    }
}

impl Types {
    pub fn intern(&mut self, ty: Type) -> Ty {
        *self.ids.entry(ty).or_insert_with_key(|ty| {
            self.types.push(ty.clone());
            Ty(self.types.len() as u32 - 1)
        })
    }

    pub fn list_of(&mut self, element: Ty) -> Ty {
        self.intern(Type::List(element))
    }

    pub fn bits(&mut self, width: usize) -> Ty {
        self.intern(Type::Bits(width as u32))
    }

    pub fn class(&mut self, class: RecordId) -> Ty {
        self.intern(Type::Record(Box::new([class])))
    }

    pub fn element(&self, ty: Ty) -> Option<Ty> {
        if let Type::List(element) = self[ty] { Some(element) } else { None }
    }

    pub fn width(&self, ty: Ty) -> Option<usize> {
        if let Type::Bits(width) = self[ty] { Some(width as usize) } else { None }
    }

    pub fn classes(&self, ty: Ty) -> Option<&[RecordId]> {
        if let Type::Record(classes) = &self[ty] { Some(classes) } else { None }
    }

    /// What is left of `ty` without its `list<...>`s, and how many they are.
    pub fn innermost(&self, mut ty: Ty) -> (Ty, usize) {
        let mut lists = 0;
        while let Some(element) = self.element(ty) {
            (ty, lists) = (element, lists + 1);
        }
        (ty, lists)
    }

    pub fn parents(&self, lineage: Lineage) -> &[RecordId] {
        &self.lineages[lineage.0 as usize].parents
    }

    pub fn superclasses(&self, lineage: Lineage) -> &[RecordId] {
        &self.lineages[lineage.0 as usize].superclasses
    }

    /// The type of the records that have `lineage`.
    pub fn of_lineage(&self, lineage: Lineage) -> Ty {
        self.lineages[lineage.0 as usize].ty
    }

    pub fn memory(&self) -> usize {
        self.memory
    }
}

impl Model {
    /// `lineage` with one more direct superclass.
    pub fn extend_lineage(&mut self, lineage: Lineage, parent: RecordId) -> Lineage {
        let key = (lineage, parent, self[parent].lineage);
        if let Some(&known) = self.types.extensions.get(&key) {
            return known;
        }
        let mut ancestry = self.types.lineages[lineage.0 as usize].clone();
        ancestry.parents.push(parent);
        ancestry.superclasses.extend(self.superclasses(parent).iter().chain([&parent]));
        ancestry.ty = self.record_type(ancestry.parents.clone());
        let extended = Lineage(self.types.lineages.len() as u32);
        self.types.memory += size_of::<RecordId>() * (ancestry.superclasses.capacity() + 3 * ancestry.parents.len());
        self.types.lineages.push(ancestry);
        self.types.extensions.insert(key, extended);
        extended
    }

    /// Gives the ancestors of `class` to those that inherited from it while it was only declared.
    pub fn update_heirs(&mut self, class: RecordId) {
        let mut with_ancestors = self.superclasses(class).to_vec();
        with_ancestors.push(class);
        for Ancestry { superclasses, .. } in &mut self.types.lineages {
            if let Some(at) = superclasses.iter().position(|&other| other == class) {
                superclasses.splice(at..=at, with_ancestors.iter().copied());
                self.types.memory += size_of_val(&with_ancestors[..]);
            }
        }
    }

    fn record_type(&mut self, mut classes: Vec<RecordId>) -> Ty {
        classes.sort_by_key(|&class| self.name(class));
        self.types.intern(Type::Record(classes.into()))
    }

    /// Whether a record with all of `classes` is a `class`.
    fn derives(&self, classes: &[RecordId], class: RecordId) -> bool {
        classes.iter().any(|&own| own == class || self.superclasses(own).contains(&class))
    }

    /// Whether every value of type `from` is one of type `to` as it stands.
    pub fn is_subtype(&self, from: Ty, to: Ty) -> bool {
        from == to
            || match (&self.types[from], &self.types[to]) {
                (Type::List(from), Type::List(to)) => self.is_subtype(*from, *to),
                (Type::Record(from), Type::Record(to)) => to.iter().all(|&class| self.derives(from, class)),
                _ => false,
            }
    }

    /// Whether some values of type `from` can be converted to type `to`.
    pub fn is_convertible(&self, from: Ty, to: Ty) -> bool {
        match (&self.types[from], &self.types[to]) {
            (Type::Bit, Type::Int | Type::Bits(1)) | (Type::Bits(1), Type::Bit) => true,
            (Type::Bits(_), Type::Int) | (Type::Int, Type::Bit | Type::Bits(_)) => true,
            (Type::List(from), Type::List(to)) => self.is_convertible(*from, *to),
            _ => self.is_subtype(from, to),
        }
    }

    /// A type to which values of both types convert; the second, where either would do. `?` fits any type.
    pub fn common_type(&mut self, a: Ty, b: Ty) -> Option<Ty> {
        match (&self.types[a], &self.types[b]) {
            _ if a == b => Some(a),
            (Type::None, _) => Some(b),
            (_, Type::None) => Some(a),
            (Type::Record(a), Type::Record(b)) => {
                let (mut pending, mut common) = (a.to_vec(), Vec::new());
                while let Some(class) = pending.pop() {
                    if !self.derives(b, class) {
                        pending.extend(self.types.parents(self[class].lineage));
                    } else if !common.contains(&class) {
                        common.push(class);
                    }
                }
                Some(self.record_type(common))
            }
            _ if self.is_convertible(a, b) => Some(b),
            _ if self.is_convertible(b, a) => Some(a),
            (&Type::List(a), &Type::List(b)) => self.common_type(a, b).map(|element| self.types.list_of(element)),
            _ => None,
        }
    }
}
