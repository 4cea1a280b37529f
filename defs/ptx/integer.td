// Integer arithmetic and logic.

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
  def MUL_#t : Binary<"mul.lo", t, mul>;
  def MAD_#t : Inst<"mad.lo" # t.Suffix # " $d, $a, $b, $c", (set t:$d, (add (mul Src<t>:$a, Src<t>:$b), Src<t>:$c))>;
}
// For 16 bits, and for `abs`, see workarounds.td.
foreach t = [S32, S64] in {
  def SUB_#t : Binary<"sub", t, sub>;
  def NEG_#t : Unary<"neg", t, ineg>;
}

foreach pair = [[S32, S64], [U32, U64]] in {
  defvar t = pair[0];
  defvar wide = pair[1];
  defvar node = !if(t.Signed, smul_wide, umul_wide);
  def MUL_WIDE_#t : Inst<"mul.wide" # t.Suffix # " $d, $a, $b", (set wide:$d, (node Src<t>:$a, Src<t>:$b))>;
}

// A chain is one record, so that nothing comes between a carry and its use.
multiclass Chain<string op, SDNode node> {
  foreach count = [2, 4, 8] in {
    defvar words = !range(count);
    defvar steps = !foreach(i, words, op # !if(!gt(i, 0), "c", "") # !if(!lt(i, !sub(count, 1)), ".cc", "")
                                         # ".u64 $d" # i # ", $a" # i # ", $b" # i);
    defvar results = !dag(set, !listsplat(U64, count), !foreach(i, words, "d" # i));
    defvar operands = !dag(node, !listsplat(Src<U64>, !mul(2, count)),
                           !foreach(i, words, "a" # i) # !foreach(i, words, "b" # i));
    let isEarlyClobber = true in
      def _#count : Inst<!interleave(steps, ";\n\t"), !con(results, (set operands)), [SM<20, 43>]>;
  }
}
defm ADD_WORDS : Chain<"add", add_words>;
defm SUB_WORDS : Chain<"sub", sub_words>;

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
def PERMUTE : Inst<"prmt.b32 $d, $a, $b, $c", (set I32:$d, (permute Src<I32>:$a, Src<I32>:$b, Src<I32>:$c)), [SM<20>]>;
def BSWAP_I32 : Inst<"prmt.b32 $d, $a, 0, 0x0123", (set I32:$d, (bswap Src<I32>:$a)), [SM<20>]>;

def : Legal<[add, sub, mul, mulhs, mulhu, sdiv, udiv, srem, urem, smin, smax, umin, umax, abs, shl, srl, sra],
            [i16, i32, i64]>;
def : Legal<[and, or, xor], [i1, i16, i32, i64]>;
def : Legal<[smul_wide, umul_wide], [i32]>;
def : Legal<[add_words, sub_words], [i64]>;
def : Legal<[ctpop, ctlz, bitreverse], [i32, i64]>;
def : Legal<[fshl, fshr, bswap, permute], [i32]>;
