// What some releases of ptxas miscompile, in forms that all of them get right. A driver carries its own ptxas, so the
// PTX cannot know which it will meet.

// ptxas 11.7 to 13.0 negate in 32 bits and do not narrow the result again, so the least value comes out positive.
// That goes for `neg.s16`, and for `sub.s16` from anything that ptxas finds to be zero. They do narrow a product.
def SUB_S16 : Inst<"mad.lo.s16 $d, $b, -1, $a", (set S16:$d, (sub Src<S16>:$a, Src<S16>:$b))>;

// The same releases take `abs` never to be negative, so it serves only where the least value gives poison.
def abs_nsw : PatFrag<(ops node:$a), (abs node:$a), "cx.func.flags(node).has(Flags::NSW)">;
foreach t = [S16, S32, S64] in {
  defvar subtract = !cast<Instruction>("SUB_" # t);
  defvar flip = !cast<Instruction>("XOR_I" # t.Bits);
  defvar sign = (!cast<Instruction>("SHR_" # t) $a, !sub(t.Bits, 1));
  let AddedComplexity = 1 in
    def ABS_#t : Unary<"abs", t, abs_nsw>;
  def ABS_WRAPPING_#t : Pat<(abs t:$a), (subtract (flip $a, sign), sign)>;
}

// On the GPUs with a minimum and a maximum of three, ptxas 12.8 to 13.3 drop the negation from `max(max(x, -y), z)`
// and from the like with `min`. The three may meet only after ptxas has unrolled a loop, so no negation is left to see.
def negated : PatFrags<(ops node:$a), [(sub 0, node:$a), (mul node:$a, -1)]>;
let AddedComplexity = 1, Predicates = [SM<90>, Before<120>] in
  def NEG_HIDDEN_S32 : Pat<(i32 (negated i32:$a)), (ADD_S32 (NOT_I32 $a), 1)>;
