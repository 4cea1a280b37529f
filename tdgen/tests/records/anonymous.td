// One counter names all anonymous records, so their numbers show the order of evaluation.

class Box<int n> { int N = n; }
class Pack<int n, Box spare = Box<!add(n, 50)>> {
  int Flag = 1;
  dag ArgumentsComeFirst = (Box<n> Box<!add(n, 1)>);
  Box BothArmsAreMade = !if(Flag, Box<!add(n, 10)>, Box<!add(n, 20)>);
  Box EveryCaseIsMade = !cond(!gt(n, 0) : Box<!add(n, 30)>, true : Box<!add(n, 40)>);
  Box OnlyTheChosenArm = !if(n, Box<!add(n, 60)>, Box<!add(n, 70)>);
  Box Spare = spare;
}
def Packed : Pack<2>;
def Shared { list<Box> Same = [Box<2>, Box<2>]; Box ByName = Box<n = 2>; }

class Named { string Name = NAME; }
foreach i = 0...1 in def : Named;
multiclass Pair { def : Named; def _second : Named; }
defm : Pair;
defm Given : Pair;

class Factorial<int n> { int Value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.Value)); }
def Five { int Value = Factorial<5>.Value; }
