// Integer arithmetic and logic.

defm "" : Nodes<["smul_wide", "umul_wide"], SDTypeProfile<1, 2, [SDTCisSameAs<1, 2>, SDTCisOpSmallerThanOp<1, 0>]>,
                [SDNPCommutative]>;
// On numbers of two words, the low one first.
defm "" : Nodes<["add_pair", "sub_pair"], SDTypeProfile<2, 4, []>>;

multiclass BySign<string op, SDNode signed, SDNode unsigned> {
  foreach t = [S16, U16, S32, U32, S64, U64] in
    def _#t : Binary<op, t, !if(t.Signed, signed, unsigned)>;
}
defm MUL_HI : BySign<"mul.hi", mulhs, mulhu>;
defm DIV    : BySign<"div", sdiv, udiv>;
defm REM    : BySign<"rem", srem, urem>;
defm MIN    : BySign<"min", smin, umin>;
defm MAX    : BySign<"max", smax, umax>;

foreach t = [S16, S32, S64] in {
  def ADD_#t : Binary<"add", t, add>;
  def SUB_#t : Binary<"sub", t, sub>;
  def MUL_#t : Binary<"mul.lo", t, mul>;
  def NEG_#t : Unary<"neg", t, ineg>;
  def ABS_#t : Unary<"abs", t, abs>;
  def MAD_#t : Inst<"mad.lo" # t.Suffix # " $d, $a, $b, $c", (set t:$d, (add (mul Src<t>:$a, Src<t>:$b), Src<t>:$c))>;
}

foreach pair = [[S16, S32], [U16, U32], [S32, S64], [U32, U64]] in {
  defvar t = pair[0];
  defvar wide = pair[1];
  defvar node = !if(t.Signed, smul_wide, umul_wide);
  def MUL_WIDE_#t : Inst<"mul.wide" # t.Suffix # " $d, $a, $b", (set wide:$d, (node Src<t>:$a, Src<t>:$b))>;
}

// Both halves are one record, so that nothing comes between the carry and its use.
class Pair<string op, SDNode node>
    : Inst<op # ".cc.u64 $lo, $a0, $b0;\n\t" # op # "c.u64 $hi, $a1, $b1",
           (set U64:$lo, U64:$hi, (node Src<U64>:$a0, Src<U64>:$a1, Src<U64>:$b0, Src<U64>:$b1)), [SM<20, 43>]> {
  let isEarlyClobber = true;
}
def ADD_PAIR : Pair<"add", add_pair>;
def SUB_PAIR : Pair<"sub", sub_pair>;

foreach t = [Pred, I16, I32, I64] in {
  def AND_#t : Binary<"and", t, and>;
  def OR_#t  : Binary<"or", t, or>;
  def XOR_#t : Binary<"xor", t, xor>;
  def NOT_#t : Inst<"not" # t.Suffix # " $d, $a", (set t:$d, (xor Src<t>:$a, !if(!eq(t, Pred), 1, -1)))>;
}

multiclass Shift<string op, list<Type> types, SDNode node> {
  foreach t = types in
    def _#t : Inst<op # t.Suffix # " $d, $a, $n", (set t:$d, (node Src<t>:$a, Src<U32>:$n))>;
}
defm SHL : Shift<"shl", [I16, I32, I64], shl>;
defm SHR : Shift<"shr", [U16, U32, U64], srl>;
defm SHR : Shift<"shr", [S16, S32, S64], sra>;

class Funnel<string direction, SDNode node>
    : Inst<"shf." # direction # ".wrap.b32 $d, $lo, $hi, $n",
           (set I32:$d, (node Src<I32>:$hi, Src<I32>:$lo, Src<U32>:$n)), [SM<32>]>;
def SHF_L : Funnel<"l", fshl>;
def SHF_R : Funnel<"r", fshr>;

foreach t = [I32, I64] in {
  def POPC_#t : Inst<"popc" # t.Suffix # " $d, $a", (set U32:$d, (ctpop Src<t>:$a)), [SM<20>]>;
  def CLZ_#t  : Inst<"clz" # t.Suffix # " $d, $a", (set U32:$d, (ctlz Src<t>:$a)), [SM<20>]>;
  def BREV_#t : Unary<"brev", t, bitreverse, [SM<20>]>;
}
def permute : SDNode<"PERMUTE", SDTIntFunnelOp>;
def PERMUTE : Inst<"prmt.b32 $d, $a, $b, $c", (set I32:$d, (permute Src<I32>:$a, Src<I32>:$b, Src<I32>:$c)), [SM<20>]>;
def BSWAP_I32 : Inst<"prmt.b32 $d, $a, 0, 0x0123", (set I32:$d, (bswap Src<I32>:$a)), [SM<20>]>;

def : Legal<[add, sub, mul, mulhs, mulhu, sdiv, udiv, srem, urem, smin, smax, umin, umax, abs, shl, srl, sra],
            [i16, i32, i64]>;
def : Legal<[and, or, xor], [i1, i16, i32, i64]>;
def : Legal<[smul_wide, umul_wide], [i16, i32]>;
def : Legal<[add_pair, sub_pair], [i64]>;
def : Legal<[ctpop, ctlz, bitreverse], [i32, i64]>;
def : Legal<[fshl, fshr, bswap, permute], [i32]>;
