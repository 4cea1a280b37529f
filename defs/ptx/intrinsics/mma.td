// Matrix products across a warp, on fragments whose layout is known.

// A sparse A leaves out half of its elements, so the same registers cover twice the k.
def Dense   : Variant<"">;
def Sparse  : Variant<".sp", needs = [SM<80, 71>]>;
def Ordered : Variant<".sp.ordered.metadata", ".sp::ordered_metadata", [SM<80, 85>]>;

// `k` counts the elements that a row of A really holds.
class Product<Variant density, int m, int k, string layouts = ".row.col"> {
  Variant Density = density;
  defvar s = Shape<m, 8, !if(!eq(density, Dense), k, !mul(2, k))>;
  string Name = s.Name # layouts;
  int K = k;
  int A = !mul(m, k);
  int B = s.B;
  int C = s.C;
}

// Which elements of A are there, and which of the threads that could say so does.
class Metadata<int k, Element a, int choices = !div(!mul(a.PerRegister, !if(!gt(a.PerRegister, 2), 8, 16)), k)>
    : Extra<"", (ins I32:$metadata, Immediate<i32, 0, !sub(choices, 1)>:$selector), ", $metadata, $selector">;

// `e` holds the elements of D, A, B and C, and `name` is how the intrinsic spells them. `kind` comes before them, and
// `last` after them, though in the name it comes before the shape. The warp makes `copies` products at once.
class MMA<Product p, list<Element> e, string name, list<Predicate> needs, Variant kind = Plain, Extra last = NoExtra,
          int copies = 1, Extra sparse = !if(!eq(p.Density, Dense), NoExtra, Metadata<p.K, e[1]>)>
    : Pinned<"mma" # p.Density.Name # last.Name # p.Name # kind.Name # name,
             (outs Fragment<e[0], !mul(copies, p.C)>:$d),
             !con((ins Fragment<e[1], !mul(copies, p.A)>:$a, Fragment<e[2], !mul(copies, p.B)>:$b,
                       Fragment<e[3], !mul(copies, p.C)>:$c), sparse.List, last.List),
             "mma" # p.Density.Suffix # ".sync.aligned" # p.Name # kind.Suffix
               # !interleave(!foreach(it, e, it.Suffix), "") # last.Suffix
               # " $d, $a, $b, $c" # sparse.Text # last.Text,
             needs # p.Density.Needs # last.Needs>;

//=== Floats of 16 bits and more ===//

foreach layouts = [".row.row", ".row.col", ".col.row", ".col.col"] in
  foreach row = [[ElementF16, ElementF16], [ElementF32, ElementF16], [ElementF32, ElementF32]] in
    def : MMA<Product<Dense, 8, 4, layouts>, [row[0], ElementF16, ElementF16, row[1]], row[0].Suffix # row[1].Suffix,
              [SM<70, 64>], copies = 4>;

foreach density = [Dense, Sparse, Ordered] in foreach k = [8, 16] in {
  foreach c = [ElementF16, ElementF32] in
    def : MMA<Product<density, 16, k>, [c, ElementF16, ElementF16, c], c.Suffix # c.Suffix,
              !if(!eq(k, 8), [SM<75, 65>], Ampere)>;
  def : MMA<Product<density, 16, k>, [ElementF32, ElementBF16, ElementBF16, ElementF32], ".bf16", Ampere>;
  def : MMA<Product<density, 16, !div(k, 2)>, [ElementF32, ElementTF32, ElementTF32, ElementF32], ".tf32", Ampere>;
}

def : MMA<Product<Dense, 8, 4>, !listsplat(ElementF64, 4), ".f64", Ampere>;
foreach k = [4, 8, 16] in
  def : MMA<Product<Dense, 16, k>, !listsplat(ElementF64, 4), ".f64", [SM<90, 78>]>;

//=== Integers and bits ===//

foreach width = [8, 4] in {
  defvar k = !div(128, width);
  defvar small = Product<Dense, 8, k>;
  foreach p = [small] # !listflatten(!foreach(density, [Dense, Sparse, Ordered],
                                              [Product<density, 16, k>, Product<density, 16, !mul(2, k)>])) in
    foreach a = Integers<width>.List in foreach b = Integers<width>.List in
      foreach finite = [Plain, Variant<".satfinite">] in
        def : MMA<p, [ElementS32, a, b, ElementS32], a.Suffix # !if(!eq(a, b), "", b.Suffix),
                  !if(!eq(p, small), [SM<75, 65>], Ampere), finite>;
}

foreach p = [Product<Dense, 8, 128>, Product<Dense, 16, 128>, Product<Dense, 16, 256>] in
  foreach op = [Extra<".xor.popc", (ins), "", ".xor.popc">, Extra<".and.popc", (ins), "", ".and.popc", [SM<80, 71>]>] in
    def : MMA<p, [ElementS32, ElementB1, ElementB1, ElementS32], ".b1", [SM<!if(!eq(p.C, 64), 75, 80), 70>], last = op>;

//=== Floats of 8 bits and fewer ===//

// Each takes a byte, unless the kind is one of four bits.
defvar Float8s = !foreach(name, ["e4m3", "e5m2"], Element<name, I32, 4>);
defvar SmallFloats = Float8s # !foreach(name, ["e3m2", "e2m3", "e2m1"], Element<name, I32, 4>);
def ElementFP4 : Element<"e2m1", I32, 8>;

class SmallMMA<Product p, Element c, Element a, Element b, list<Predicate> needs, Variant kind = Plain,
               Extra scales = NoExtra>
    : MMA<p, [c, a, b, c], c.Suffix # a.Suffix # b.Suffix # c.Suffix # scales.Suffix, needs, kind, scales>;

foreach a = Float8s in foreach b = Float8s in {
  foreach k = [16, 32] in foreach c = [ElementF16, ElementF32] in
    def : SmallMMA<Product<Dense, 16, k>, c, a, b, [SM<89, !if(!and(!eq(k, 32), !eq(c, ElementF32)), 84, 87)>]>;
  foreach density = [Sparse, Ordered] in
    def : SmallMMA<Product<density, 16, 32>, ElementF32, a, b, [SM<89, 84>]>;
}

// The scales of A's and of B's blocks, each with the byte and the thread that hold it.
class Scales<string type> : Extra<".block.scale",
  (ins I32:$aScales, Tuple<U16, 2>:$aPlace, I32:$bScales, Tuple<U16, 2>:$bPlace),
  ", $aScales, $aPlace, $bScales, $bPlace", type>;
class ScaledKind<string kind, int count = 0>
    : Variant<"." # kind # !if(count, ".scale." # count # "x", ""),
              ".kind::" # kind # ".block_scale" # !if(count, ".scale_vec::" # count # "X", "")>;

defvar HasSmallFloats = [Family<[120], 87>];
foreach density = [Dense, Ordered] in {
  defvar p = Product<density, 16, 32>;
  foreach a = SmallFloats in foreach b = SmallFloats in {
    foreach c = [ElementF16, ElementF32] in
      def : SmallMMA<p, c, a, b, HasSmallFloats, Variant<".kind.f8f6f4", ".kind::f8f6f4">>, Cautious;
    foreach kind = [ScaledKind<"mxf8f6f4">, ScaledKind<"mxf8f6f4", 1>] in
      def : SmallMMA<p, ElementF32, a, b, HasSmallFloats, kind, Scales<".ue8m0">>;
  }
  foreach kind = [ScaledKind<"mxf4">, ScaledKind<"mxf4", 2>, ScaledKind<"mxf4nvf4", 2>, ScaledKind<"mxf4nvf4", 4>] in
    def : SmallMMA<Product<density, 16, 64>, ElementF32, ElementFP4, ElementFP4,
                   !if(!eq(density, Dense), HasSmallFloats, [Arch<[120, 121], 87>]), kind,
                   Scales<!if(!eq(kind, ScaledKind<"mxf4nvf4", 4>), ".ue4m3", ".ue8m0")>>;
}
