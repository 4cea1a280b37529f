// Matrices that are spread over the registers of a warp, and their moves to and from shared memory.

// The type of a matrix's elements, of which `perRegister` are packed in one register.
class Element<string name, Type register, int perRegister> {
  string Suffix = "." # name;
  Type Register = register;
  int PerRegister = perRegister;
}
def ElementF16  : Element<"f16", F16x2, 2>;
def ElementBF16 : Element<"bf16", I32, 2>;
def ElementTF32 : Element<"tf32", I32, 1>;
def ElementF32  : Element<"f32", F32, 1>;
def ElementF64  : Element<"f64", F64, 1>;
def ElementS32  : Element<"s32", I32, 1>;
def ElementB1   : Element<"b1", I32, 32>;
class Integers<int width> {
  list<Element> List = !foreach(sign, ["s", "u"], Element<sign # width, I32, !div(32, width)>);
}

// One thread's share of so many elements.
class Fragment<Element e, int size> : Tuple<e.Register, !div(size, !mul(32, e.PerRegister))>;

// D = A * B + C, where A has m rows and k columns and B has n columns.
class Shape<int m, int n, int k> {
  string Name = ".m" # m # "n" # n # "k" # k;
  int A = !mul(m, k);
  int B = !mul(k, n);
  int C = !mul(m, n);
}

class LoadMatrix<string form, string type, int registers, list<Predicate> needs>
    : ReadsTogether<"ldmatrix.sync.aligned" # form # type, (outs Tuple<I32, registers>:$d), (ins Address:$address),
                    "ldmatrix.sync.aligned" # form # "${OnlyShared}" # type # " $d, [$address]", needs>;
class StoreMatrix<string form, string type, int registers, list<Predicate> needs>
    : Effect<"stmatrix.sync.aligned" # form # type, (outs), (ins Address:$address, Tuple<I32, registers>:$a),
             "stmatrix.sync.aligned" # form # "${OnlyShared}" # type # " [$address], $a", needs>;

// Sixteen elements of 6 or 4 bits, each widened to a byte.
defvar Unpackings = [".b6x16_p32", ".b4x16_p64"];

foreach count = [1, 2, 4] in {
  defvar x = ".x" # count;
  foreach trans = ["", ".trans"] in {
    def : LoadMatrix<".m8n8" # x # trans, ".b16", count, [SM<75, 65>]>;
    def : StoreMatrix<".m8n8" # x # trans, ".b16", count, [SM<90, 78>]>;
  }
  def : StoreMatrix<".m16n8" # x # ".trans", ".b8", count, Blackwell>;
  foreach packed = Unpackings in
    def : LoadMatrix<".m8n16" # x, ".b8x16" # packed, count, Blackwell>;
  if !le(count, 2) then
    foreach type = [".b8"] # !foreach(packed, Unpackings, ".b8x16" # packed) in
      def : LoadMatrix<".m16n16" # x # ".trans", type, !mul(2, count), Blackwell>;
}

// These order the products of a warpgroup, which wgmma.td has.
defvar HasWarpgroups = [Arch<[90], 80>];
foreach op = ["wgmma.fence.sync.aligned", "wgmma.commit_group.sync.aligned"] in
  def : Command<op, op, HasWarpgroups>;
def : Effect<"wgmma.wait_group.sync.aligned", (outs), (ins Count<i64>:$pending),
             "wgmma.wait_group.sync.aligned $pending", HasWarpgroups>;
