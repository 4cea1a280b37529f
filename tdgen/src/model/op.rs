//! The operators that a value can wait on.

macro_rules! operators {
    ($($op:ident $spelling:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[expect(clippy::enum_variant_names, reason = "they are named as in the language")]
        pub(crate) enum Op {
            $($op,)*
            /// `list[index]`
            Element,
            /// `list[indices]`
            Slice,
            /// `first...last` in a slice
            Through,
        }

        impl Op {
            pub const SPELLINGS: &[&str] = &[$($spelling),*];

            pub fn from_spelling(spelling: &str) -> Option<Op> {
                match spelling {
                    $($spelling => Some(Op::$op),)*
                    _ => None,
                }
            }

            pub fn spelling(self) -> &'static str {
                Op::SPELLINGS.get(self as usize).unwrap_or(&"[]")
            }
        }
    };
}

operators! {
    Add "!add"  Sub "!sub"  Mul "!mul"  Div "!div"  LogTwo "!logtwo"
    And "!and"  Or "!or"  Xor "!xor"  Not "!not"  Shl "!shl"  Sra "!sra"  Srl "!srl"
    Eq "!eq"  Ne "!ne"  Lt "!lt"  Le "!le"  Gt "!gt"  Ge "!ge"
    If "!if"  Cond "!cond"  Switch "!switch"  Foreach "!foreach"  Filter "!filter"  Foldl "!foldl"  Sort "!sort"
    Cast "!cast"  IsA "!isa"  Exists "!exists"  Instances "!instances"  Initialized "!initialized"  Repr "!repr"
    StrConcat "!strconcat"  Interleave "!interleave"  Substr "!substr"  Find "!find"  Subst "!subst"
    ToLower "!tolower"  ToUpper "!toupper"  Match "!match"
    Size "!size"  Empty "!empty"  Head "!head"  Tail "!tail"  Range "!range"
    ListConcat "!listconcat"  ListSplat "!listsplat"  ListRemove "!listremove"  ListFlatten "!listflatten"
    Dag "!dag"  Con "!con"  GetDagOp "!getdagop"  SetDagOp "!setdagop"
    GetDagOpName "!getdagopname"  SetDagOpName "!setdagopname"
    GetDagArg "!getdagarg"  SetDagArg "!setdagarg"  GetDagName "!getdagname"  SetDagName "!setdagname"
}

impl Op {
    /// Which operands are the names of variables that the last operand may use.
    pub fn bound_variables(self) -> std::ops::Range<usize> {
        match self {
            Op::Foreach | Op::Filter | Op::Sort => 0..1,
            Op::Foldl => 2..4,
            _ => 0..0,
        }
    }
}
