// Operations on integers.

defm "" : Nodes<["smul_wide", "umul_wide"], SDTypeProfile<1, 2, [SDTCisSameAs<1, 2>, SDTCisOpSmallerThanOp<1, 0>]>,
                [SDNPCommutative]>;
defm "" : Nodes<["add_words", "sub_words"], SDTypeProfile<-1, -1, []>>;
def permute : SDNode<"PERMUTE", SDTIntFunnelOp>;

class IRWraps<dag signed, dag unsigned> {
  list<IRPromise> List = [IRPromise<nsw, signed>, IRPromise<nuw, unsigned>];
}

let Promises = IRWraps<(bvsaddo $a, $b), (bvuaddo $a, $b)>.List in
  def : IROperation<"Add", add, (bvadd $a, $b)>;
let Promises = IRWraps<(bvssubo $a, $b), (bvult $a, $b)>.List in
  def : IROperation<"Sub", sub, (bvsub $a, $b)>;
let Promises = IRWraps<(bvsmulo $a, $b), (bvumulo $a, $b)>.List in
  def : IROperation<"Mul", mul, (bvmul $a, $b)>;

let Doc = "The upper half of the double-width product." in {
  def : IROperation<"MulHiS", mulhs, (bvsmulh $a, $b)>;
  def : IROperation<"MulHiU", mulhu, (bvumulh $a, $b)>;
}
let Doc = "The double-width product.", Constraints = [SDTCisInt<0>, SDTCisInt<1>, IRIsDouble<0, 1>] in {
  def : IROperation<"MulWideS", smul_wide, (bvmul (bvsext $a), (bvsext $b))>;
  def : IROperation<"MulWideU", umul_wide, (bvmul (bvzext $a), (bvzext $b))>;
}
let Doc = "On two numbers of 2, 4 or 8 words each, the low word first." in {
  def : IROperation<"AddWords", add_words>;
  def : IROperation<"SubWords", sub_words>;
}

// A GPU does not trap, so what LLVM leaves undefined is only poison here.
let Poison = (bveq $b, 0) in {
  let Promises = [IRPromise<exact, (bvult 0, (bvurem $a, $b))>] in
    def : IROperation<"UDiv", udiv, (bvudiv $a, $b)>;
  def : IROperation<"URem", urem, (bvurem $a, $b)>;
}
let Poison = (bvor (bveq $b, 0), (bvand (bveq $a, (bvsign)), (bveq $b, -1))) in {
  let Promises = [IRPromise<exact, (bvult 0, (bvsrem $a, $b))>] in
    def : IROperation<"SDiv", sdiv, (bvsdiv $a, $b)>;
  def : IROperation<"SRem", srem, (bvsrem $a, $b)>;
}

let Constraints = [IRIsCount<2, 0>], Poison = (bvnot (bvult $b, (bvwidth))) in {
  let Promises = IRWraps<(bvnot (bveq (bvashr $r, $b), $a)), (bvnot (bveq (bvlshr $r, $b), $a))>.List in
    def : IROperation<"Shl", shl, (bvshl $a, $b)>;
  let Promises = [IRPromise<exact, (bvnot (bveq (bvshl $r, $b), $a))>] in {
    def : IROperation<"LShr", srl, (bvlshr $a, $b)>;
    def : IROperation<"AShr", sra, (bvashr $a, $b)>;
  }
}
let Constraints = [IRIsCount<3, 0>] in {
  defvar amount = (bvurem $c, (bvwidth));
  def : IROperation<"Fshl", fshl, (bvor (bvshl $a, amount), (bvlshr $b, (bvsub (bvwidth), amount)))>;
  def : IROperation<"Fshr", fshr, (bvor (bvlshr $b, amount), (bvshl $a, (bvsub (bvwidth), amount)))>;
}

// Of two conditions, one that settles the outcome hides poison in the other. So `a && b` needs no `select`.
class IRHidesPoison<int settles> {
  defvar first = (bvand (bvnot (is_poison $a)), (bveq $a, settles));
  defvar second = (bvand (bvnot (is_poison $b)), (bveq $b, settles));
  dag Passes = (bvand (bvor (is_poison $a), (is_poison $b)), (bvnot (bvand (is_bit $a), (bvor first, second))));
}
let PassesPoison = IRHidesPoison<0>.Passes in
  def : IROperation<"And", and, (bvand $a, $b)>;
let PassesPoison = IRHidesPoison<1>.Passes, Promises = [IRPromise<disjoint, (bvult 0, (bvand $a, $b))>] in
  def : IROperation<"Or", or, (bvor $a, $b)>;
def : IROperation<"Xor", xor, (bvxor $a, $b)>;

def : IROperation<"SMin", smin, (bvite (bvslt $a, $b), $a, $b)>;
def : IROperation<"SMax", smax, (bvite (bvslt $a, $b), $b, $a)>;
def : IROperation<"UMin", umin, (bvite (bvult $a, $b), $a, $b)>;
def : IROperation<"UMax", umax, (bvite (bvult $a, $b), $b, $a)>;
let Doc = "The least value is its own absolute value.", Promises = [IRPromise<nsw, (bveq $a, (bvsign))>] in
  def : IROperation<"Abs", abs, (bvite (bvslt $a, 0), (bvneg $a), $a)>;

let Constraints = [IRIsCount<0, 1>] in {
  def : IROperation<"CtPop", ctpop, (bvzext (bvpopcount $a))>;
  let Doc = "Of zero, the width." in {
    def : IROperation<"Ctlz", ctlz, (bvzext (bvclz $a))>;
    def : IROperation<"Cttz", cttz, (bvzext (bvclz (bvreverse $a)))>;
  }
}
def : IROperation<"BSwap", bswap, (bvswap $a)>;
def : IROperation<"BitReverse", bitreverse, (bvreverse $a)>;

// Three bits of a nibble choose one of eight bytes, and the fourth asks for copies of that byte's sign instead.
class IRPermutedByte<int index> {
  defvar nibble = (bvlshr $c, !mul(index, 4));
  defvar word = (bvite (bveq (bvand nibble, 4), 0), $a, $b);
  defvar onTop = (bvshl word, (bvsub 24, (bvshl (bvand nibble, 3), 3)));
  defvar filled = (bvite (bveq (bvand nibble, 8), 0), onTop, (bvashr onTop, 31));
  dag Placed = (bvshl (bvlshr filled, 24), !mul(index, 8));
}
let Doc = "Four bytes of two `i32`s, each chosen by a nibble of the third operand.",
    Constraints = [SDTCisVT<0, i32>, SDTCisSameAs<0, 3>] in
  def : IROperation<"Permute", permute, (bvor (bvor IRPermutedByte<0>.Placed, IRPermutedByte<1>.Placed),
                                              (bvor IRPermutedByte<2>.Placed, IRPermutedByte<3>.Placed))>;

class IRIntTest<string condition, SDNode node, SDNode mirror, dag value> : IROperation<"ICmp", node, value> {
  let Payload = ["IntCond"];
  let Case = condition;
  let Mirror = mirror;
  let Constraints = [IRIsIntOrPointer<1>];
}
def : IRIntTest<"Eq",  seteq,  seteq,  (bveq $a, $b)>;
def : IRIntTest<"Ne",  setne,  setne,  (bvnot (bveq $a, $b))>;
def : IRIntTest<"Ult", setult, setugt, (bvult $a, $b)>;
def : IRIntTest<"Ugt", setugt, setult, (bvult $b, $a)>;
def : IRIntTest<"Ule", setule, setuge, (bvnot (bvult $b, $a))>;
def : IRIntTest<"Uge", setuge, setule, (bvnot (bvult $a, $b))>;
def : IRIntTest<"Slt", setlt,  setgt,  (bvslt $a, $b)>;
def : IRIntTest<"Sgt", setgt,  setlt,  (bvslt $b, $a)>;
def : IRIntTest<"Sle", setle,  setge,  (bvnot (bvslt $b, $a))>;
def : IRIntTest<"Sge", setge,  setle,  (bvnot (bvslt $a, $b))>;

def : IROperation<"Trunc", trunc, (bvzext $a)>;
let Promises = [IRPromise<nneg, (bvslt $a, 0)>] in
  def : IROperation<"ZExt", zext, (bvzext $a)>;
def : IROperation<"SExt", sext, (bvsext $a)>;
