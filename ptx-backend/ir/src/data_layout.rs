//! What `target datalayout` says: the alignments of scalars and vectors, and which pointers have 32 bits.

use crate::{Align, Kind, Space, Type};

/// The address spaces whose pointers have 32 bits, among those that may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShortSpaces(u8);

impl ShortSpaces {
    /// Each is a window of less than 4 GiB.
    const POSSIBLE: [Space; 5] = [Space::SHARED, Space::CONST, Space::LOCAL, Space::CLUSTER, Space::PARAM];
    /// As with llc's `-nvptx-short-ptr`.
    pub const USUAL: Self = Self(0b1111);

    fn bit(space: Space) -> u8 {
        Self::POSSIBLE.iter().position(|&it| it == space).map_or(0, |index| 1 << index)
    }

    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub fn pointer(self, space: Space) -> Type {
        if self.any() && self.0 & Self::bit(space) != 0 { Type::short_ptr(space) } else { Type::ptr(space) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Alignments {
    required: Align,
    /// For a variable or a stack slot that states none.
    preferred: Align,
}

impl Alignments {
    const fn both(bytes: u64) -> Self {
        Self { required: Align::of(bytes), preferred: Align::of(bytes) }
    }
}

/// The default is that of nvptx64 in LLVM 22.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataLayout {
    pub short_spaces: ShortSpaces,
    /// What `addrspace("A")`, `"G"` and `"P"` stand for.
    pub stack_space: Space,
    pub variable_space: Space,
    pub function_space: Space,
    /// The least preferred alignment of a struct.
    pub struct_align: Align,
    /// Widths in rising order. An integer takes the first that is as wide, or else the last.
    integers: Vec<(u32, Alignments)>,
    /// Floats and vectors by their letter and width; the others are aligned to their size.
    others: Vec<(char, u32, Alignments)>,
    /// Up to this width, every type is aligned to its size.
    natural_bits: u32,
}

impl Default for DataLayout {
    fn default() -> Self {
        Self {
            short_spaces: ShortSpaces::default(),
            stack_space: Space::GENERIC,
            variable_space: Space::GENERIC,
            function_space: Space::GENERIC,
            struct_align: Align::of(8),
            integers: [1u32, 8, 16, 32, 64, 128, 256]
                .map(|bits| (bits, Alignments::both(bits.div_ceil(8).into())))
                .into(),
            others: Vec::new(),
            natural_bits: u32::MAX,
        }
    }
}

impl DataLayout {
    /// Fails with the first item of the text that PTX cannot follow, or that is malformed.
    pub fn parse(text: &str) -> Result<Self, &str> {
        let mut layout = Self::default();
        // What LLVM assumes where a layout is silent.
        layout.integers.truncate(4);
        layout.integers.push((64, Alignments { required: Align::of(4), preferred: Align::of(8) }));
        text.split('-').try_for_each(|item| layout.apply(item).ok_or(item))?;
        let is_natural = |&(bits, it): &(u32, Alignments)| it.required == Type::int(bits).align();
        let is_usual = layout.others.is_empty() && layout.integers.iter().all(is_natural);
        layout.natural_bits = if is_usual { 64 } else { 0 };
        Ok(layout)
    }

    fn apply(&mut self, item: &str) -> Option<()> {
        let letter = item.chars().next()?;
        let mut fields =
            item[letter.len_utf8()..].split(':').map(|it| if it.is_empty() { Some(0) } else { it.parse().ok() });
        if matches!(letter, 'e' | 'm' | 'n' | 'S' | 'F' | 's') {
            // Little-endian; and names, native widths and the alignment of the stack and of code, which PTX hides.
            return Some(());
        }
        let first: u32 = fields.next()??;
        let rest: Vec<u32> = fields.collect::<Option<_>>()?;
        let space = || u16::try_from(first).ok().filter(|&number| number <= Space::MAX.0).map(Space);
        match letter {
            'A' => self.stack_space = space()?,
            'G' => self.variable_space = space()?,
            'P' => self.function_space = space()?,
            'p' => self.set_pointer(space()?, &rest)?,
            'a' => {
                self.struct_align =
                    alignments(&rest).filter(|it| it.required == Align::ONE)?.preferred.max(self.struct_align)
            }
            'i' if (1..=Type::MAX_BITS).contains(&first) => {
                self.integers.retain(|&(bits, _)| bits != first);
                self.integers
                    .insert(self.integers.partition_point(|&(bits, _)| bits < first), (first, alignments(&rest)?));
            }
            'f' | 'v' => {
                let natural = Alignments::both(u64::from(first.div_ceil(8)).next_power_of_two());
                self.others.extend(Some(alignments(&rest)?).filter(|&it| it != natural).map(|it| (letter, first, it)));
            }
            _ => return None,
        }
        Some(())
    }

    /// The width, the two alignments and the width of an index must all agree.
    fn set_pointer(&mut self, space: Space, widths: &[u32]) -> Option<()> {
        let bits = *widths.first().filter(|&first| widths.iter().all(|width| width == first))?;
        self.short_spaces.0 |= if bits == 32 { ShortSpaces::bit(space) } else { 0 };
        (self.pointer(space).bits() == bits).then_some(())
    }

    #[inline]
    pub fn pointer(&self, space: Space) -> Type {
        self.short_spaces.pointer(space)
    }

    /// Of a scalar or a vector; likewise the next.
    #[inline]
    pub fn align(&self, ty: Type) -> Align {
        if ty.bits() <= self.natural_bits { ty.align() } else { self.look_up(ty).required }
    }

    pub fn preferred_align(&self, ty: Type) -> Align {
        self.look_up(ty).preferred
    }

    fn look_up(&self, ty: Type) -> Alignments {
        let other = |letter| self.others.iter().rfind(|it| (it.0, it.1) == (letter, ty.bits())).map(|it| it.2);
        let stated = match ty.kind() {
            _ if ty.is_vector() => other('v'),
            Kind::Float | Kind::BFloat => other('f'),
            Kind::Int => self.integers.iter().find(|it| it.0 >= ty.bits()).or(self.integers.last()).map(|it| it.1),
            _ => None,
        };
        stated.unwrap_or(Alignments::both(ty.align().bytes()))
    }
}

/// From numbers of bits: the required one, and perhaps the preferred.
fn alignments(bits: &[u32]) -> Option<Alignments> {
    let align =
        |&bits: &u32| (bits == 0 || bits >= 8 && bits.is_power_of_two()).then(|| Align::of((bits / 8).max(1).into()));
    let required = align(bits.first()?)?;
    Some(Alignments { required, preferred: align(bits.last()?)?.max(required) })
}
