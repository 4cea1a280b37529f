// Names, parents, lets and loops in multiclasses; foreach, if and defset.

class Inst<int size> { int Size = size; bit Slow = 0; }
class Tagged<string tag> { string Tag = tag # NAME; }

multiclass Forms<int size, bit wide = 0> {
  def _r : Inst<size>;
  def pre_ # NAME : Inst<size> { let Slow = 0; }
  if wide then def _w : Inst<!mul(size, 2)>;
  else { defvar half = !div(size, 2); def _h : Inst<half>; }
  assert !gt(size, 0), "size of " # NAME;
}
multiclass Sized<list<int> sizes> : Forms<2> {
  foreach size = sizes in defm _ # size : Forms<size, 1>;
}
multiclass Alias : Forms<6>;

defset list<Inst> All = {
  let Slow = 1 in defm A : Forms<4>;
  defset list<Inst> Inner = { defm B : Sized<[8]>, Tagged<"t">; }
}
defm C : Alias;
def Sets { list<Inst> Outer = All; int InnerSize = !size(Inner); }

defvar text = "unused";
foreach i = {1, 4-3, 6...7} in if !ne(i, 6) then def text # i;
foreach row = ["a", "b"] in foreach column = 0-1 in def row # column { string Place = row # ":" # column; }
dump "the sets have " # !size(All) # " members";
