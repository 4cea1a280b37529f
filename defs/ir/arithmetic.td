// Sums and products. A constant is the second operand of whatever commutes, and moves to the outside of a sum.

let Late = true in {
  def AddZero : Rewrite<(add $x, 0), (same $x)>;
  def SubSelf : Rewrite<(sub $x, $x), (same 0)>;
  def MulZero : Rewrite<(mul $x, 0), (same 0)>;
  def MulOne  : Rewrite<(mul $x, 1), (same $x)>;
  def MulNeg  : Rewrite<(mul $x, -1), (ineg $x)>;
  foreach op = [mulhs, mulhu, smul_wide, umul_wide] in
    def ByZero_#op : Rewrite<(op $x, 0), (same 0)>;

  def SubOfSum       : Rewrite<(sub (add $x, $y), $y), (same $x)>;
  def SumOfSub       : Rewrite<(add (sub $x, $y), $y), (same $x)>;
  def SubOfSub       : Rewrite<(sub $x, (sub $x, $y)), (same $y)>;
  def SubSumFromPart : Rewrite<(sub $x, (add $x, $y)), (ineg $y)>;
  def SubPartFromSub : Rewrite<(sub (sub $x, $y), $x), (ineg $y)>;
  def SubSums        : Rewrite<(sub (add $x, $y), (add $x, $z)), (sub $y, $z)>;
  def AddNegated     : Rewrite<(add $x, (ineg $y)), (sub $x, $y)>;
  def SubNegated     : Rewrite<(sub $x, (ineg $y)), (add $x, $y)>;

  let Keeps = [nsw] in {
    def SubConstant : Rewrite<(sub $x, imm:$c), (add $x, (ineg $c))>;
    def AddToSub    : Rewrite<(add (sub imm:$c, $x), imm:$d), (sub (add $c, $d), $x)>;
    def SubSumFrom  : Rewrite<(sub imm:$c, (add $x, imm:$d)), (sub (sub $c, $d), $x)>;
  }
  let Keeps = [nsw, nuw] in {
    def AddConstants : Rewrite<(add (add $x, imm:$c), imm:$d), (add $x, (add $c, $d))>;
    def MulConstants : Rewrite<(mul (mul $x, imm:$c), imm:$d), (mul $x, (mul $c, $d))>;
    def MulByPower   : Rewrite<(mul $x, imm:$c), (shl $x, (log2 $c)), (all_of (is_pow2 $c), (setgt $c, 0))>;
  }
}

def NegatedSub   : Rewrite<(ineg (sub $x, $y)), (sub $y, $x)>;
def SubSubs      : Rewrite<(sub (sub $x, $y), (sub $x, $z)), (sub $z, $y)>;
def AddSubs      : Rewrite<(add (sub $x, $y), (sub $y, $z)), (sub $x, $z)>;
def SubSubFrom   : Rewrite<(sub imm:$c, (sub imm:$d, $x)), (add $x, (sub $c, $d))>;
def AddToNot     : Rewrite<(add (not $x), imm:$c), (sub (add $c, -1), $x)>;
def AddOwnNot    : Rewrite<(add $x, (not $x)), (same -1)>;
def SubNots      : Rewrite<(sub (not $x), (not $y)), (sub $y, $x)>;
def MulNegations : Rewrite<(mul (ineg $x), (ineg $y)), (mul $x, $y)>;
def MulNegated   : Rewrite<(mul (ineg $x), imm:$c), (mul $x, (ineg $c))>;
def AddAndToOr   : Rewrite<(add (and $x, $y), (or $x, $y)), (add $x, $y)>;
def AddAndToXor  : Rewrite<(add (and $x, $y), (xor $x, $y)), (or $x, $y)>;
def SubAndFromOr : Rewrite<(sub (or $x, $y), (and $x, $y)), (xor $x, $y)>;
def SubOwnBits   : Rewrite<(sub $x, (and $x, imm:$c)), (and $x, (not $c))>;
def NegatedBit   : Rewrite<(ineg (zext i1:$b)), (sext $b)>;

let Keeps = [nsw, nuw] in {
  def AddSelf    : Rewrite<(add $x, $x), (shl $x, 1), (setugt (width $x), 1)>;
  def MulShifted : Rewrite<(mul (shl $x, imm:$c), imm:$d), (mul $x, (shl $d, $c))>;
  def ShiftedMul : Rewrite<(shl (mul $x, imm:$c), imm:$d), (mul $x, (shl $c, $d))>;
  def AddToDisjoint : Rewrite<(add (disjoint (or $x, imm:$c)), imm:$d), (add $x, (add $c, $d)), (setugt (width $x), 1)>;
}
// As when an index that was taken apart into a quotient and a remainder is put together again.
def PartThenRest : Rewrite<(add (add $a, $m), (sub $x, $m)), (add $a, $x)>;
def RestThenPart : Rewrite<(add (add $a, (sub $x, $m)), $m), (add $a, $x)>;
def AddProducts : Rewrite<(add (mul $x, imm:$c), (mul $x, imm:$d)), (mul $x, (add $c, $d))>;
def CommonFactor : Rewrite<(add (mul:$p $x, $a), (mul:$q $x, $b)), (mul $x, (add $a, $b)),
                           (all_of (is_last_pass), (has_one_use $p), (has_one_use $q))>;
// An index into three dimensions, by Horner's scheme.
def Horner : Rewrite<(add (mul:$p i64:$i, (mul:$plane $rows, $row)), (mul:$q $j, $row)),
                     (mul (add (mul $i, $rows), $j), $row),
                     (all_of (is_last_pass), (has_one_use $p), (has_one_use $q), (has_one_use $plane))>;
// One instruction multiplies and adds, so the two constants may as well be one.
def OffsetOfScaled : Rewrite<(add (mul:$p (add i32:$x, imm:$c), imm:$d), imm:$e),
                             (add (mul $x, $d), (add (mul $c, $d), $e)),
                             (all_of (is_last_pass), (has_one_use $p))>;
def MulOfNext : Rewrite<(mul (add:$s i32:$x, 1), $y), (add (mul $x, $y), $y),
                        (all_of (is_last_pass), (has_one_use $s))>;
def AddToDistance : Rewrite<(add (sub:$s $x, (add $y, imm:$c)), $c), (sub $x, $y)>;
def AddFactor : Rewrite<(add (mul:$p $x, imm:$c), $x), (mul $x, (add $c, 1)), (has_one_use $p)>;

// The upper half of a product tells whether it overflows.
def MulHuByPow2   : Rewrite<(mulhu $x, imm:$c), (srl $x, (sub (width), (log2 $c))),
                            (all_of (is_pow2 $c), (setne $c, 1))>;
def MulHuOfNarrow : Rewrite<(mulhu i64:$x, $y), (same 0), (all_of (fits_u32 $x), (fits_u32 $y))>;

def PtrAddZero      : Rewrite<(ptradd $p, 0), (same $p)> { let Late = true; }
def PtrAddConstants : Rewrite<(ptradd (ptradd $p, imm:$c), imm:$d), (ptradd $p, (add $c, $d))> {
  let Late = true;
  let Keeps = [exact];
}
def PtrDistance     : Rewrite<(sub (bitconvert (ptradd $p, $n)), (bitconvert $p)), (same $n)>;
def PtrDistances    : Rewrite<(sub (bitconvert (ptradd $p, $n)), (bitconvert (ptradd $p, $m))), (sub $n, $m)>;

// A 64-bit product of 32-bit numbers is one instruction, into which ptxas also folds the addition of an address.
let Late = true in {
  def MulSigned32   : Rewrite<(mul i64:$x, $y), (smul_wide (trunc $x), (trunc $y)),
                              (all_of (is_last_pass), (fits_s32 $x), (fits_s32 $y))>;
  def MulUnsigned32 : Rewrite<(mul i64:$x, $y), (umul_wide (trunc $x), (trunc $y)),
                              (all_of (is_last_pass), (fits_u32 $x), (fits_u32 $y))>;
  def ShlSigned32   : Rewrite<(i64 (shl (sext i32:$x), imm:$c)), (smul_wide $x, (trunc (shl 1, $c))),
                              (all_of (is_last_pass), (setult $c, 31))>;
  def ShlUnsigned32 : Rewrite<(i64 (shl (zext i32:$x), imm:$c)), (umul_wide $x, (trunc (shl 1, $c))),
                              (all_of (is_last_pass), (setult $c, 31))>;
}
def ShlSigned16 : Rewrite<(i64 (shl (sext i16:$x), imm:$c)), (smul_wide (i32 (sext $x)), (trunc (shl 1, $c))),
                          (all_of (is_last_pass), (setult $c, 31))>;
// The step of a pointer that walks up a column.
def ShlNegated32 : Rewrite<(i64 (shl (ineg (sext i32:$x)), imm:$c)), (smul_wide $x, (trunc (shl -1, $c))),
                           (all_of (is_last_pass), (setult $c, 31))>;
// The rows on either side of one share its product, which in 64 bits takes four instructions.
foreach op = [add, sub] in
  def MulOfNeighbour_#op : Rewrite<(mul (add:$s i64:$x, !if(!eq(op, add), 1, -1)), $y), (op (mul $x, $y), $y),
                                   (all_of (is_last_pass), (has_one_use $s), (setgt (greatest $y), 0xffffffff))>;
def ShlNarrowSum : Rewrite<(i64 (shl (add:$s $x, $y), imm:$c)), (smul_wide (trunc $s), (trunc (shl 1, $c))),
                           (all_of (is_last_pass), (setult $c, 31), (fits_s32 $s))>;

foreach op = [smin, smax, umin, umax] in {
  def Self_#op      : Rewrite<(op $x, $x), (same $x)> { let Late = true; }
  def Again_#op     : Rewrite<(op (op:$m $x, $y), $x), (same $m)>;
  def Constants_#op : Rewrite<(op (op $x, imm:$c), imm:$d), (op $x, (op $c, $d))>;
}
foreach pair = [[smin, smax], [smax, smin], [umin, umax], [umax, umin]] in {
  defvar outer = pair[0];
  defvar inner = pair[1];
  def Absorbs_#outer : Rewrite<(outer (inner $x, $y), $x), (same $x)>;
}
def MinIsFirst  : Rewrite<(smin $x, $y), (same $x), (setle (greatest $x), (least $y))>;
def MaxIsFirst  : Rewrite<(smax $x, $y), (same $x), (setge (least $x), (greatest $y))>;
def UMinIsFirst : Rewrite<(umin $x, imm:$c), (same $x), (setule (possible_ones $x), $c)>;
def UMinIsLast  : Rewrite<(umin $x, 0), (same 0)>;
def UMaxIsFirst : Rewrite<(umax $x, 0), (same $x)>;
def UMaxIsLast  : Rewrite<(umax $x, imm:$c), (same $c), (setule (possible_ones $x), $c)>;

def AbsOfNatural : Rewrite<(abs $x), (same $x), (is_natural $x)>;
def AbsOfMask    : Rewrite<(abs (sext i1:$b)), (zext $b)>;
def AbsOfAbs     : Rewrite<(abs (abs:$a $x)), (same $a)>;
def AbsOfNegated : Rewrite<(abs (ineg $x)), (abs $x)>;
def MaxOfNegated : Rewrite<(smax $x, (ineg $x)), (abs $x)> { let Keeps = [nsw]; }

// The length of `a[i * n..(i + 1) * n]` and of `a[n..2 * n]`.
def RowLength    : Rewrite<(sub (mul (add $i, imm:$c), $n), (mul $i, $n)), (mul $n, $c)>;
def SecondLength : Rewrite<(sub (shl $n, 1), $n), (same $n)>;
