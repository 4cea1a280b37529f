//! What a front end has said of which accesses can meet: by the types that they access, and by scopes.

use crate::{Entity, Table, entity};

entity!(
    /// A type of the source language, in a tree. Its accesses meet only those of its ancestors and its descendants.
    AccessedType
);

/// An [`AliasFacts`] of the module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AliasClass(u16);

impl AliasClass {
    /// Nothing is known.
    pub const ANY: Self = Self(0);
}

/// A scope, which its input has numbered, after the domain that it is in.
pub type AliasScope = (u64, u64);

/// A hash of the name of a struct, and an offset in it. Structs that share a hash only seem to meet more often.
pub type FieldPlace = (u64, u64);

#[derive(Clone, Debug, Default)]
pub struct AliasFacts {
    pub ty: Option<AccessedType>,
    /// Where it is known to lie in structs, outermost first.
    pub within: Vec<FieldPlace>,
    pub scopes: Vec<AliasScope>,
    /// It meets no access whose scopes in some domain are all among these.
    pub apart_from: Vec<AliasScope>,
}

#[derive(Clone, Debug, Default)]
pub struct AliasClasses {
    classes: Vec<AliasFacts>,
    parents: Table<AccessedType, Option<AccessedType>>,
}

impl AliasClasses {
    pub fn add_type(&mut self, parent: Option<AccessedType>) -> AccessedType {
        self.parents.push(parent)
    }

    pub fn parent(&self, ty: AccessedType) -> Option<AccessedType> {
        self.parents[ty]
    }

    /// Once there are too many, nothing is known of any more.
    pub fn add(&mut self, facts: AliasFacts) -> AliasClass {
        let Ok(number) = u16::try_from(self.classes.len() + 1) else { return AliasClass::ANY };
        self.classes.push(facts);
        AliasClass(number)
    }

    pub fn facts(&self, class: AliasClass) -> Option<&AliasFacts> {
        self.classes.get(usize::from(class.0).checked_sub(1)?)
    }

    pub fn may_meet(&self, a: AliasClass, b: AliasClass) -> bool {
        let (Some(a), Some(b)) = (self.facts(a), self.facts(b)) else { return true };
        let are_apart = |(own, its): (AccessedType, AccessedType)| {
            if own == its { are_other_fields(a, b) } else { self.are_unrelated(own, its) }
        };
        !(a.ty.zip(b.ty).is_some_and(are_apart) || excludes(a, b) || excludes(b, a))
    }

    /// Types of different trees, as of different languages, say nothing of each other.
    fn are_unrelated(&self, a: AccessedType, b: AccessedType) -> bool {
        let line = |ty: AccessedType| std::iter::successors(Some(ty), |&it| self.parents[it]);
        let (older, newer) = if a.index() < b.index() { (a, b) } else { (b, a) };
        !line(newer).any(|it| it == older) && line(a).last() == line(b).last()
    }
}

/// Two fields are the same only if the outermost struct of one is around the other too, with that at the same offset.
fn are_other_fields(a: &AliasFacts, b: &AliasFacts) -> bool {
    a.within.first().zip(b.within.first()).is_some_and(|(own, its)| !b.within.contains(own) && !a.within.contains(its))
}

fn excludes(a: &AliasFacts, b: &AliasFacts) -> bool {
    let covers = |domain: u64| b.scopes.iter().filter(|it| it.0 == domain).all(|it| a.apart_from.contains(it));
    b.scopes.iter().any(|&(domain, _)| covers(domain))
}
