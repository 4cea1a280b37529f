// Bits, ranges of bits, and slices of lists.

class Encoding<bits<3> op, int shift> {
  bits<2> reg;
  bit flag;
  bits<8> Inst;
  let Inst{7-5} = op;
  let Inst{0...1} = reg;
  let Inst{4} = flag;
  let Inst{3, 2} = shift;
}
def Open : Encoding<0b101, 2>;
let reg = 1, Inst<4> = 0 in def Closed : Encoding<-1, 0>;

def Numbers {
  bits<4> Source = 0b1100;
  bits<4> Reversed = Source{0-3};
  bits<6> Joined = { Source, ?, true };
  bits<2> OfInt = 6{2...1};
  int AsInt = Source;
  int OfRange = !range(3)[1];
  bit One = Source{3};
  bits<66> Wide = -2;
}

class Slices<list<string> l, int i> {
  string Element = l[i];
  list<string> Single = l[i,];
  list<string> Mixed = l[2...0, i, [0, 0]];
  list<string> Dashed = l[1-2];
  list<string> DashedToName = l[0-i];
  field string Outside = l[9];
}
def Sliced : Slices<["a", "b", "c"], 1>;
