// The newer GPUs' arithmetic on pairs of shorts and of floats, and on floats of two sizes.
//
// All of it gives way to a description of the same instructions in a user's file, and leaves that the usual names.

def v2float : ValueType<64, isFP = true> { let Spelling = "v2f32"; }

let HasLiterals = false in {
  def PairS16 : Type<".s16x2", RegB32, [v2i16], [SM<90, 80>]>;
  def PairU16 : Type<".u16x2", RegB32, [v2i16], [SM<90, 80>]>;
  def PairF32 : Type<".f32x2", RegB64, [v2float], [SM<100, 86>]>;
}

def ADD_PairS16 : Binary<"add", PairS16, add>, Overridable;
foreach t = [PairS16, PairU16] in {
  def MIN_#t : Binary<"min", t, !if(t.Signed, smin, umin)>, Overridable;
  def MAX_#t : Binary<"max", t, !if(t.Signed, smax, umax)>, Overridable;
}
def : Legal<[add, smin, smax, umin, umax], [v2i16]>;

def ADD_PairF32 : Binary<"add${Rounding}${Ftz}", PairF32, fadd>, Overridable;
def SUB_PairF32 : Binary<"sub${Rounding}${Ftz}", PairF32, fsub>, Overridable;
def FMA_PairF32 : Inst<"fma.rn${Ftz}.f32x2 $d, $a, $b, $c",
                       (set PairF32:$d, (fma PairF32:$a, PairF32:$b, PairF32:$c)), PairF32.Needs>, Overridable;

// ptxas 12.9 fuses a product of pairs with a sum even if both have a rounding mode. It leaves two products alone.
def harmless_product : PatFrag<(ops node:$a, node:$b), (fmul node:$a, node:$b),
                               [{ cx.may_always_fuse(node) || cx.precedes_no_sum(node) }]>;
def MUL_PairF32 : Binary<"mul${Rounding}${Ftz}", PairF32, harmless_product>, Overridable;
def MUL_LANES_PairF32 : Inst<"{ .reg .b32 a0, a1, b0, b1; mov.b64 {a0, a1}, $a; mov.b64 {b0, b1}, $b; "
                             # "mul.rn${Ftz}.f32 a0, a0, b0; mul.rn${Ftz}.f32 a1, a1, b1; mov.b64 $d, {a0, a1}; }",
                             (set PairF32:$d, (fmul PairF32:$a, PairF32:$b)), PairF32.Needs>, Overridable, Cautious;
def : Legal<[fadd, fsub, fmul, fma], [v2float]>;

// These cannot flush a subnormal float.
def exact_fpextend : PatFrag<(ops node:$a), (fpextend node:$a), [{ !cx.flushes_f32() }]>;
foreach t = [F16, BF16] in {
  defvar types = ".f32" # t.Suffix;
  foreach node = [fadd, fsub] in
    def MIXED_#node#_#t : Inst<!substr(!cast<string>(node), 1) # "${Rounding}" # types # " $d, $a, $b",
                               (set F32:$d, (node (exact_fpextend t:$a), F32:$b)), [SM<100, 86>]>, Overridable;
  def MIXED_fma_#t : Inst<"fma.rn" # types # " $d, $a, $b, $c",
                          (set F32:$d, (fma (exact_fpextend t:$a), (fpextend t:$b), F32:$c)), [SM<100, 86>]>,
                     Overridable;
}
