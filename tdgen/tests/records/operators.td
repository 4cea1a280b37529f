// Every operator: as it waits in a class, and as a def computes it.

class Base;
class Derived : Base;
def op : Base;
def d10 : Derived;
def d9 : Derived;

class Numbers<int a, int b> {
  list<int> Arithmetic = [!add(a, b, 1), !sub(a, b), !mul(a, b, 2), !div(a, b), !logtwo(b)];
  list<int> Logic = [!and(a, b), !or(a, b), !xor(a, b, 1), !not(a), !shl(a, b), !sra(a, b), !srl(a, b)];
  list<bit> Order = [!eq(a, b), !ne(a, b), !lt(a, b), !le(a, b), !gt(a, b), !ge(a, b)];
  string Choice = !if(a, !cond(!lt(a, 0) : "negative", true : "positive"), "zero");
}
def OfNumbers : Numbers<-7, 2>;

class Strings<string s> {
  list<string> Made = [!strconcat(s, "-", s), !substr(s, 1), !substr(s, 1, 2), !subst("l", "L", s), !tolower(s),
                       !toupper(s), !repr(s), !interleave([s, s], ", "), !interleave([1, 0b10], s)];
  list<int> Found = [!find(s, "l"), !find(s, "l", 3), !find(s, "x"), !size(s), !empty(s), !initialized(s)];
  list<bit> Tests = [!match(s, "^H[[:lower:]]+$"), !match(s, "\\d"), !lt(s, "Z")];
  string StaysCode = s # [{!}];
}
def OfStrings : Strings<"Hello">;

class Lists<list<int> l> {
  list<int> Numbers = [!head(l), !size(l), !empty(l), !foldl(0, l, sum, x, !add(sum, x))];
  list<list<int>> Made = [!tail(l), !listconcat(l, [9], l), !listsplat(!head(l), 2), !listremove(l, [1]),
                          !listflatten([l, l]), !foreach(x, l, !mul(x, x)), !filter(x, l, !gt(x, 1)),
                          !range(l), !range(!head(l)), !range(1, !head(l)), !range(!head(l), 0, -2)];
}
def OfLists : Lists<[3, 1, 2]>;

class Dags<dag d> {
  list<dag> Made = [!con(d, (op 3)), !dag(op, [d], ["inner"]), !dag(op, ?, ["x"]), !setdagop(d, d9),
                    !setdagopname(d, "n"), !setdagarg(d, "a", "s"), !setdagname(d, 1, "b"),
                    !foreach(x, d, !subst(d10, d9, x))];
  Base Operator = !getdagop<Base>(d);
  list<string> Names = [!getdagopname(d), !getdagname(d, 0), !getdagname(d, 1)];
  Derived First = !getdagarg<Derived>(d, 0);
  int OfAnotherType = !getdagarg<int>(d, "a");
  int Size = !size(d);
}
def OfDags : Dags<(op:$top d10:$a, (op:$nested d10))>;

class Lookups<string name, Base base> {
  Base Cast = !cast<Base>(name);
  string Name = !cast<string>(base);
  list<int> Tests = [!isa<Derived>(base), !isa<int>(name), !exists<Derived>(name), !exists<Base>(name # "x")];
  list<Base> All = !instances<Base>();
  list<Derived> InNumericOrder = !instances<Derived>("d[0-9]+");
  string Printed = !repr(base);
}
def OfLookups : Lookups<"d9", op>;
