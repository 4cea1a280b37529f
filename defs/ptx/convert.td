// Conversions between types.

class Convert<string modifiers, Type to, Type from, SDNode node, list<Predicate> needs = []>
    : Inst<"cvt" # modifiers # !if(!or(!eq(to, F32), !eq(from, F32)), "${Ftz}", "") # to.Suffix # from.Suffix
             # " $d, $a",
           (set to:$d, (node Src<from>:$a)), needs # !if(!or(!eq(to, F64), !eq(from, F64)), F64.Needs, [])>;

foreach pair = [[U32, U16], [U64, U16], [U64, U32], [S32, S16], [S64, S16], [S64, S32]] in {
  defvar wide = pair[0];
  defvar narrow = pair[1];
  def CVT_#wide#_#narrow : Convert<"", wide, narrow, !if(wide.Signed, sext, zext)>;
  if !not(wide.Signed) then {
    def CVT_#narrow#_#wide : Convert<"", narrow, wide, trunc>;
    def : Legal<[sext, zext], [narrow.VT], [wide.VT]>;
    def : Legal<[trunc], [wide.VT], [narrow.VT]>;
  }
}

// ptxas sees through this where the half is packed again, but not through a shift.
def UPPER_HALF : Inst<"{ .reg .b16 t; mov.b32 {t, $d}, $a; }", (set I16:$d, (trunc (srl I32:$a, 16)))>;

foreach t = [I16, I32, I64] in {
  defvar selp = !cast<Instruction>("SELP_B" # t.Bits);
  defvar mask = !cast<Instruction>("AND_" # t);
  defvar test = !cast<Instruction>("SETP_NE_" # t);
  def ZEXT_#t#_Pred : Pat<(t.VT (zext i1:$p)), (selp $p, 1, 0)>;
  def SEXT_#t#_Pred : Pat<(t.VT (sext i1:$p)), (selp $p, -1, 0)>;
  def TRUNC_Pred_#t : Pat<(i1 (trunc t:$a)), (test (mask $a, 1), 0)>;
  def : Legal<[sext, zext], [i1], [t.VT]>;
  def : Legal<[trunc], [t.VT], [i1]>;

  // The source of a cvt may be in a wider register, which makes it a sign extension in place.
  foreach width = !filter(width, [8, 16, 32], !lt(width, t.Bits)) in {
    defvar spare = !sub(t.Bits, width);
    def EXTEND_#t#_S#width : Inst<"cvt.s" # t.Bits # ".s" # width # " $d, $a",
                                  (set t:$d, (sra (shl t:$a, spare), spare))>;
  }
}

// OpenCL's `mul24`, and a signed nibble.
foreach width = [4, 24] in {
  defvar spare = !sub(32, width);
  def EXTEND_I32_S#width : Inst<"bfe.s32 $d, $a, 0, " # width, (set I32:$d, (sra (shl I32:$a, spare), spare)),
                                [SM<20>]>;
}

// The conversion picks the byte by itself. Later GPUs have a faster one that does not.
class FloatOfByte<Type t, int byte, SDNode convert, dag source>
    : Inst<"{ .reg .b32 t; bfe" # t.Suffix # " t, $a, " # !mul(byte, 8) # ", 8; cvt.rn.f32" # t.Suffix # " $d, t; }",
           (set F32:$d, !dag(convert, [source], ?)), [SM<50>, Before<86>]>, Cautious;
foreach byte = [1, 2] in {
  def CVT_F32_S8_#byte : FloatOfByte<S32, byte, sint_to_fp, (permute I32:$a, 0, !add(!mul(byte, 0x1111), 0x8880))>;
  foreach convert = [sint_to_fp, uint_to_fp] in
    def CVT_F32_U8_#byte#_#convert : FloatOfByte<U32, byte, convert, (permute I32:$a, 0, !add(byte, 0x7770))>;
}
def CVT_F32_S8_0 : FloatOfByte<S32, 0, sint_to_fp, (sra (shl I32:$a, 24), 24)>;
def CVT_F32_S8_3 : FloatOfByte<S32, 3, sint_to_fp, (sra I32:$a, 24)>;

foreach float = [F16, BF16, F32, F64] in {
  defvar needs = !if(!eq(float, BF16), [SM<90, 78>], []<Predicate>);
  foreach t = [S16, U16, S32, U32, S64, U64] in {
    def CVT_#float#_#t : Convert<".rn", float, t, !if(t.Signed, sint_to_fp, uint_to_fp), needs>;
    def CVT_#t#_#float : Convert<".rzi", t, float, !if(t.Signed, fp_to_sint, fp_to_uint), needs>;
  }
}
def : Legal<[sint_to_fp, uint_to_fp], [i16, i32, i64], [f16, bf16, f32, f64]>;
def : Legal<[fp_to_sint, fp_to_uint], [f16, bf16, f32, f64], [i16, i32, i64]>;

multiclass Resize<Type wide, Type narrow, list<Predicate> widening = [], list<Predicate> narrowing = widening> {
  def _#wide#_#narrow : Convert<"", wide, narrow, fpextend, widening>;
  def _#narrow#_#wide : Convert<".rn", narrow, wide, fpround, narrowing>;
  def : Legal<[fpextend], [narrow.VT], [wide.VT]>;
  def : Legal<[fpround], [wide.VT], [narrow.VT]>;
}
defm CVT : Resize<F32, F16>;
defm CVT : Resize<F64, F16>;
defm CVT : Resize<F64, F32>;
defm CVT : Resize<F64, BF16, [SM<90, 78>]>;

// These have no .ftz before sm_90.
def CVT_F32_BF16 : Inst<"cvt.f32.bf16 $d, $a", (set F32:$d, (fpextend BF16:$a)), [SM<90, 78>]>, Cautious;
def CVT_BF16_F32 : Inst<"cvt.rn.bf16.f32 $d, $a", (set BF16:$d, (fpround Src<F32>:$a)), BF16.Needs>;
def : Legal<[fpextend], [bf16], [f32]>;
def : Legal<[fpround], [f32], [bf16]>;
