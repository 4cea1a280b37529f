// Matrix products across a warpgroup. A has 64 rows, and B as many columns as the accumulators that are passed hold.

class Accumulators<Element d>
    : RegisterRun<d.Register, !mul(2, d.PerRegister),
                  !if(!eq(d, ElementS32), [8, 16, 24] # !range(32, 257, 16), !range(8, 257, 8))>;

// A is in shared memory, as B always is, or in registers.
def ADescribed   : Extra<"", (ins U64:$a), "">;
def AInRegisters : Extra<"", (ins Tuple<I32, 4>:$a), "">;

// Floats may be negated, and those of 16 bits in shared memory transposed.
def Sign       : Immediate<i32, -1, 1, 2>;
def Transposed : Immediate<i32, 0, 1>;
def Signs      : Extra<"", (ins Sign:$aSign, Sign:$bSign), ", $aSign, $bSign">;
def TransposeA : Extra<"", (ins Transposed:$aTransposed), ", $aTransposed">;
def TransposeB : Extra<"", (ins Transposed:$bTransposed), ", $bTransposed">;

// For example: wgmma.mma_async.sync.aligned.m64n128k16.f32.bf16.bf16. It gives A * B, plus D if `adds` is true.
multiclass WarpgroupMMA<Element d, Element a, Element b, string first = "", string last = "",
                        list<Predicate> needs = [],
                        list<bit> sparsities = [false, true]> {
  foreach isSparse = sparsities in foreach place = [ADescribed, AInRegisters] in {
    defvar op = "wgmma.mma_async" # !if(isSparse, ".sp", "");
    defvar types = first # d.Suffix # a.Suffix # b.Suffix # last;
    defvar sparse = !if(isSparse, Metadata<0, a, !if(!gt(a.PerRegister, 2), 1, 2)>, NoExtra);
    defvar signs = !if(!eq(d, ElementS32), NoExtra, Signs);
    defvar transposeB = !if(!eq(a.PerRegister, 2), TransposeB, NoExtra);
    defvar transposeA = !if(!and(!eq(a.PerRegister, 2), !eq(place, ADescribed)), TransposeA, NoExtra);
    def : Accumulates<op # types, Accumulators<d>,
                      !con(place.List, (ins U64:$b), sparse.List, (ins Pred:$adds), signs.List, transposeA.List,
                           transposeB.List),
                      op # ".sync.aligned.m64n${n}k" # !mul(a.PerRegister, !if(isSparse, 16, 8)) # types
                        # " $d, $a, $b" # sparse.Text # ", $adds" # signs.Text # transposeA.Text # transposeB.Text,
                      HasWarpgroups # needs # !if(isSparse, [PTX<82>], [])>;
  }
}

foreach d = [ElementF16, ElementF32] in {
  defm : WarpgroupMMA<d, ElementF16, ElementF16>;
  foreach a = Float8s in foreach b = Float8s in
    defm : WarpgroupMMA<d, a, b>;
}
foreach a = [ElementBF16, ElementTF32] in
  defm : WarpgroupMMA<ElementF32, a, a>;
foreach a = Integers<8>.List in foreach b = Integers<8>.List in foreach finite = ["", ".satfinite"] in
  defm : WarpgroupMMA<ElementS32, a, b, finite, needs = !if(!eq(a, b), [], [PTX<84>])>;
defm : WarpgroupMMA<ElementS32, ElementB1, ElementB1, last = ".and.popc", sparsities = [false]>;

// A wait that passes the accumulators on, so that no use of them can be moved before it.
foreach d = [ElementF16, ElementF32, ElementS32] in
  def : Accumulates<"wgmma.wait_group.accumulator", Accumulators<d>, (ins Count<i32>:$pending),
                    "wgmma.wait_group.sync.aligned $pending", HasWarpgroups>;
