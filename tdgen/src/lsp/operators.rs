//! What the editor says of each operator.

pub(super) struct Operator {
    /// With its `!`.
    pub name: &'static str,
    has_type: bool,
    /// The last may be `...`, which repeats the one before it.
    pub operands: Vec<&'static str>,
    pub meaning: &'static str,
}

const TABLE: &str = "\
!add(a, b, ...) The sum.
!sub(a, b) `a` minus `b`.
!mul(a, b, ...) The product.
!div(a, b) `a` divided by `b`, rounded towards zero.
!logtwo(a) The logarithm to base 2, rounded down.
!and(a, b, ...) The bits that are set in all.
!or(a, b, ...) The bits that are set in any.
!xor(a, b, ...) The bits that are set in an odd number of them.
!not(a) 1 if `a` is 0, else 0.
!shl(a, count) `a` shifted left.
!sra(a, count) `a` shifted right, keeping its sign.
!srl(a, count) `a` shifted right, filling with zeros.
!eq(a, b) Whether two numbers, strings or records are equal.
!ne(a, b) Whether two numbers, strings or records differ.
!lt(a, b) Whether `a` is less than `b`, as numbers or strings.
!le(a, b) Whether `a` is at most `b`, as numbers or strings.
!gt(a, b) Whether `a` is greater than `b`, as numbers or strings.
!ge(a, b) Whether `a` is at least `b`, as numbers or strings.
!if(test, then, else) `then` if `test` is not 0, and otherwise `else`.
!cond(test : value, ...) The value of the first test that holds.
!switch(key, case : value, ...) The value of the first case that equals `key`. A value with no case comes last, for the rest.
!foreach(variable, sequence, value) The list or dag with `value` in place of each element.
!filter(variable, list, test) The elements for which `test` holds.
!foldl(start, list, total, variable, value) Sets `total` to `start`, then to `value` for each element, and gives the last.
!sort(variable, list, key) The elements in ascending order of `key`. Those with equal keys keep their order.
!cast<type>(a) `a` as that type. A string becomes the def of that name, and a def its name.
!isa<type>(a) Whether `a` is of that type.
!exists<type>(name) Whether there is a def of this name and type.
!instances<type>(pattern) The defs of that type so far; with a regular expression, those whose names match it.
!initialized(a) Whether `a` is anything but `?`.
!repr(a) Any value as a string, for messages.
!strconcat(a, b, ...) The strings, joined.
!interleave(list, separator) The elements as one string, with `separator` between them.
!substr(string, start, length) Part of a string; with no `length`, up to its end.
!find(string, part, start) Where `part` first stands in `string`, or -1. `start` may be left out.
!subst(old, new, a) `a` with `new` in place of `old`, in a string or as a record.
!tolower(string) The string in small letters.
!toupper(string) The string in capitals.
!match(string, pattern) Whether the regular expression matches part of the string.
!size(a) The length of a list or a string, or the number of a dag's arguments.
!empty(a) Whether a list, a string or a dag's arguments are empty.
!head(list) The first element.
!tail(list) All elements but the first.
!range(start, end, step) The numbers from `start` to before `end`. One operand alone is the end, or a list to index.
!listconcat(a, b, ...) The lists, joined.
!listsplat(element, count) A list of so many copies.
!listremove(list, unwanted) The elements of `list` that are not in `unwanted`.
!listflatten(lists) The lists in a list, joined.
!dag(operator, arguments, names) A dag made from two lists, either of which may be `?`.
!con(a, b, ...) One dag with the arguments of all, which must have the same operator.
!getdagop(dag) Its operator. `!getdagop<type>` casts it too.
!setdagop(dag, operator) The dag with another operator.
!getdagopname(dag) The `$name` of its operator.
!setdagopname(dag, name) The dag with another `$name` for its operator.
!getdagarg<type>(dag, key) The argument at this index or of this name.
!setdagarg(dag, key, value) The dag with another argument at this index or of this name.
!getdagname(dag, index) The `$name` of an argument.
!setdagname(dag, key, name) The dag with another `$name` for an argument.";

impl Operator {
    /// All that comes before the first operand.
    pub fn opening(&self) -> String {
        format!("{}{}(", self.name, if self.has_type { "<type>" } else { "" })
    }

    pub fn signature(&self) -> String {
        format!("{}{})", self.opening(), self.operands.join(", "))
    }
}

pub(super) fn all() -> impl Iterator<Item = Operator> {
    TABLE.lines().filter_map(|line| {
        let (head, rest) = line.split_once('(')?;
        let (operands, meaning) = rest.split_once(") ")?;
        let name = head.trim_end_matches("<type>");
        Some(Operator { name, has_type: name != head, operands: operands.split(", ").collect(), meaning })
    })
}

pub(super) fn find(name: &str) -> Option<Operator> {
    all().find(|operator| operator.name == name)
}

#[test]
fn every_operator_is_described() {
    assert_eq!(all().map(|operator| operator.name).collect::<Vec<_>>(), crate::model::Op::SPELLINGS);
}
