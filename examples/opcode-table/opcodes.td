// The instructions of a small stack machine. build.rs makes Rust of them, and opcodes.h.tera makes C.

class Unit<int latency> {
  int Latency = latency;
}
def Stack : Unit<1>;
def Arithmetic : Unit<3>;

class Opcode<bits<4> group, bits<4> member, Unit unit, int pops> {
  string Mnemonic = !tolower(NAME);
  bits<8> Byte = { group, member };
  Unit RunsOn = unit;
  int Pops = pops;
}

def Drop : Opcode<0, 1, Stack, 1>;
def Swap : Opcode<0, 2, Stack, 2>;

multiclass Binary<bits<4> member> {
  def Int : Opcode<1, member, Arithmetic, 2>;
  def Float : Opcode<2, member, Arithmetic, 2>;
}
defm Add : Binary<0>;
defm Mul : Binary<1>;
