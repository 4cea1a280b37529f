// Conversions with a stated rounding, and the small floating-point formats.

foreach r = Roundings in {
  foreach n = WordTypes # LongTypes in {
    foreach ftz = ["", ".ftz"] in
      def : Computes<"f2" # n.Name # r # ftz, "cvt" # r # "i" # ftz # n.T.Suffix # ".f32", n.T, [F32]>;
    def : Computes<"d2" # n.Name # r, "cvt" # r # "i" # n.T.Suffix # ".f64", n.T, [F64], F64.Needs>;
    def : Computes<n.Name # "2f" # r, "cvt" # r # ".f32" # n.T.Suffix, F32, [n.T]>;
    def : Computes<n.Name # "2d" # r, "cvt" # r # ".f64" # n.T.Suffix, F64, [n.T], F64.Needs>;
  }
  foreach ftz = ["", ".ftz"] in
    def : Computes<"d2f" # r # ftz, "cvt" # r # ftz # ".f32.f64", F32, [F64], F64.Needs>;
}
// NVVM has only the first; the other roundings serve LLVM's constrained operations.
foreach r = [".rn", ".rn.ftz", ".rz", ".rm", ".rp"] in
  def : Computes<"f2h" # r, "cvt" # r # ".f16.f32", I16, [F32]>;

// The halves of a double.
let IsCheap = true in {
  def : Pure<"d2i.lo", (outs I32:$d), (ins F64:$a), "mov.b64 {$d, _}, $a">;
  def : Pure<"d2i.hi", (outs I32:$d), (ins F64:$a), "mov.b64 {_, $d}, $a">;
  def : Pure<"lohi.i2d", (outs F64:$d), (ins Tuple<I32, 2>:$halves), "mov.b64 $d, $halves">;
}

foreach relu = ["", ".relu"] in foreach finite = [Plain, Variant<".satfinite", needs = [SM<70, 81>]>] in {
  defvar clamp = relu # finite.Name;
  foreach r = [".rn", ".rz"] in {
    defvar needs = Ampere # finite.Needs;
    def : Computes<"f2f16" # r # clamp, "cvt" # r # clamp # ".f16.f32", F16, [F32],
                   !if(!empty(relu), finite.Needs, needs)>;
    def : Computes<"f2bf16" # r # clamp, "cvt" # r # clamp # ".bf16.f32", AnyBF16, [F32], needs>;
    def : Computes<"f2tf32" # r # clamp, "cvt" # r # clamp # ".tf32.f32", I32, [F32],
                   !if(!eq(finite, Plain), [SM<90, 78>], [SM<100, 86>])>;
    foreach t = [F16x2, AnyBF16x2] in
      def : Computes<"ff2" # !substr(t.Suffix, 1) # r # clamp, "cvt" # r # clamp # t.Suffix # ".f32", t, [F32, F32],
                     needs>;
  }
  if !empty(relu) then
    def : Computes<"f2tf32.rna" # clamp, "cvt.rna" # clamp # ".tf32.f32", I32, [F32], Ampere # finite.Needs>;
}

// Pairs of 8, 6 and 4 bits. PTX wants the last in a register of 8 bits.
defvar HasFP8 = [AnyOf<[[SM<89, 81>], [SM<90, 78>]]>];
foreach relu = ["", ".relu"] in {
  defvar narrow = "cvt.rn.satfinite" # relu # ".";
  defvar widen = "cvt.rn" # relu # ".f16x2.";
  foreach pair = ["e4m3x2", "e5m2x2"] in {
    def : Computes<"ff.to." # pair # ".rn" # relu, narrow # pair # ".f32", I16, [F32, F32], HasFP8>;
    def : Computes<"f16x2.to." # pair # ".rn" # relu, narrow # pair # ".f16x2", I16, [F16x2], HasFP8>;
    def : Pure<pair # ".to.f16x2.rn" # relu, (outs F16x2:$d), (ins I16:$a), widen # pair # " $d, $a", HasFP8>;
  }
  foreach pair = ["e2m3x2", "e3m2x2"] in {
    def : Computes<"ff.to." # pair # ".rn" # relu # ".satfinite", narrow # pair # ".f32", I16, [F32, F32], Blackwell>;
    def : Pure<pair # ".to.f16x2.rn" # relu, (outs F16x2:$d), (ins I16:$a), widen # pair # " $d, $a", Blackwell>;
  }
  def : Pure<"ff.to.e2m1x2.rn" # relu # ".satfinite", (outs I16:$d), (ins F32:$a, F32:$b),
             Block<".b8", [narrow # "e2m1x2.f32 t, $a, $b", "cvt.u16.u8 $d, t"]>.Text, Blackwell>;
  def : Pure<"e2m1x2.to.f16x2.rn" # relu, (outs F16x2:$d), (ins I16:$a),
             Block<".b8", ["cvt.u8.u16 t, $a", widen # "e2m1x2 $d, t"]>.Text, Blackwell>;
}

// Pairs of exponents, the scales of blocks.
foreach mode = [".rz", ".rp", ".rz.satfinite", ".rp.satfinite"] in {
  def : Computes<"ff.to.ue8m0x2" # mode, "cvt" # mode # ".ue8m0x2.f32", I16, [F32, F32], Blackwell>;
  def : Computes<"bf16x2.to.ue8m0x2" # mode, "cvt" # mode # ".ue8m0x2.bf16x2", I16, [BF16x2], Blackwell>;
}
def : Pure<"ue8m0x2.to.bf16x2", (outs BF16x2:$d), (ins I16:$a), "cvt.rn.bf16x2.ue8m0x2 $d, $a", Blackwell>;

// Stochastic rounding, by the random bits of the last argument.
defvar HasStochasticRounding = [Arch<[100, 103, 107], 87>];
foreach mode = [".rs", ".rs.relu"] in {
  foreach t = [F16x2, BF16x2] in foreach finite = ["", ".satfinite"] in
    def : Pure<"ff2" # !substr(t.Suffix, 1) # mode # finite, (outs t:$d), (ins F32:$a, F32:$b, I32:$random),
               "cvt" # mode # finite # t.Suffix # ".f32 $d, $a, $b, $random", HasStochasticRounding>;
  foreach four = [".e4m3x4", ".e5m2x4", ".e2m3x4", ".e3m2x4", ".e2m1x4"] in
    def : Pure<"f32x4.to" # four # mode # ".satfinite", (outs !if(!eq(four, ".e2m1x4"), I16, I32):$d),
               (ins Tuple<F32, 4>:$a, I32:$random),
               "cvt" # mode # ".satfinite" # four # ".f32 $d, $a, $random", HasStochasticRounding>;
}
