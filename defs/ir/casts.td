// Changes of width and type. Each rule applies where the widths suit its result.

let Late = true in {
  def BitcastToSame : Rewrite<(bitconvert $x), (same $x)>;
  def TruncTwice    : Rewrite<(trunc (trunc $x)), (trunc $x)>;
  def ZextTwice     : Rewrite<(zext (zext $x)), (zext $x)>;
  def SextTwice     : Rewrite<(sext (sext $x)), (sext $x)>;
  def SextOfZext    : Rewrite<(sext (zext $x)), (zext $x)>;
  foreach ext = [zext, sext] in {
    def Undo_#ext    : Rewrite<(trunc (ext $x)), (same $x)>;
    def Shorter_#ext : Rewrite<(trunc (ext $x)), (ext $x)>;
    def Useless_#ext : Rewrite<(trunc (ext $x)), (trunc $x)>;
  }
  def ZextRestores : Rewrite<(zext (trunc:$t $x)), (same $x), (seteq (srl (possible_ones $x), (width $t)), 0)>;
  def SextRestores : Rewrite<(sext (trunc:$t $x)), (same $x),
                             (all_of (setge (least $x), (shl -1, (sub (width $t), 1))),
                                     (setlt (greatest $x), (shl 1, (sub (width $t), 1))))>;
  // The upper half of an i64 is a register of its own, so there the two casts cost less than a mask.
  def ZextMasks : Rewrite<(zext (trunc:$t $x)), (and $x, (not (shl -1, (width $t)))), (setule (width $x), 32)>;
}
def SextOfNatural  : Rewrite<(sext $x), (nneg (zext $x)), (is_natural $x)>;
def MaskLowerHalf  : Rewrite<(and i64:$x, 0xffffffff), (zext (i32 (trunc $x)))>;

// Arithmetic in 64 bits takes two or more instructions, and its lower half only one.
foreach op = [add, sub, mul, and, or, xor] in {
  def LowerHalf_#op : Rewrite<(i32 (trunc (op:$wide i64:$x, $y))), (op (trunc $x), (trunc $y)), (has_one_use $wide)>;
  foreach ext = [zext, sext] in
    def Lower_#op#_#ext : Rewrite<(i32 (trunc (op (ext i32:$x), i64:$y))), (op $x, (trunc $y))>;
}
def LowerHalfOfAddress : Rewrite<(i32 (trunc (i64 (bitconvert (ptradd (bitconvert (i64 (sext i32:$x))), $n))))),
                                 (add $x, (trunc $n))>;
def LowerHalf_shl : Rewrite<(i32 (trunc (shl i64:$x, imm:$c))), (shl (trunc $x), (trunc $c)), (setult $c, 32)>;
def LowerHalfOfSelect : Rewrite<(i32 (trunc (select:$wide $c, i64:$x, $y))), (select $c, (trunc $x), (trunc $y)),
                                (has_one_use $wide)>;

// Numba computes in 64 bits even with bytes. Where the operands fit, the upper half does not matter to these either.
defvar BothFit = (all_of (has_one_use $wide), (fits_s32 $x), (fits_s32 $y));
foreach op = [smin, smax, sra, srl] in {
  defvar fits = !cond(!eq(op, sra) : (all_of (has_one_use $wide), (setult (possible_ones $y), 32), (fits_s32 $x)),
                      !eq(op, srl) : (all_of (has_one_use $wide), (setult (possible_ones $y), 32), (fits_u32 $x)),
                      true : BothFit);
  def LowerHalf_#op : Rewrite<(i32 (trunc (op:$wide i64:$x, $y))), (op (trunc $x), (trunc $y)), fits>;
  def LowerPart_#op : Rewrite<(trunc (op:$wide i64:$x, $y)), (trunc (i32 (op (trunc $x), (trunc $y)))), fits>;
}
foreach op = [add, sub, mul] in
  def LowerPart_#op : Rewrite<(trunc (op:$wide i64:$x, $y)), (trunc (i32 (op (trunc $x), (trunc $y)))),
                              (has_one_use $wide)>;
// Julia counts blocks and threads from one.
def StepBackOutside : Rewrite<(add (zext:$wide (add i32:$x, 1)), -1), (zext $x),
                              (all_of (has_one_use $wide), (is_natural $x))>;
// The number of a thread in its grid, along y or z.
def NarrowIndex : Rewrite<(i64 (add (mul:$p $a, $b), (zext:$z i32:$c))),
                          (nneg (zext (i32 (add (mul (trunc $a), (trunc $b)), $c)))),
                          (all_of (setult (or (possible_ones $p), (possible_ones $z)), 0x40000000), (has_one_use $p))>;
// A sum of pixels.
def NarrowSum : Rewrite<(i64 (add (zext:$a $x), (zext:$b $y))), (nneg (zext (i32 (add (trunc $a), (trunc $b))))),
                        (all_of (setult (or (possible_ones $a), (possible_ones $b)), 0x100000), (has_one_use $a))>;

foreach op = [and, or, xor] in
  def Narrow_#op : Rewrite<(op (zext:$a $x), (zext:$b $y)), (zext (op $x, $y)),
                           (all_of (or (seteq (width $x), 1), (seteq (width $x), 32)), (has_one_use $a),
                                   (has_one_use $b))>;
def NarrowMask : Rewrite<(i64 (and (zext i32:$x), imm:$c)), (zext (and $x, (trunc $c)))>;
def NarrowSrl  : Rewrite<(i64 (srl (zext i32:$x), imm:$c)), (zext (srl $x, (trunc $c))), (setult $c, 32)>;
def MaskOfBit  : Rewrite<(and (sext i1:$b), 1), (zext $b)>;
def BothBits   : Rewrite<(mul (zext i1:$a), (zext i1:$b)), (zext (and $a, $b))>;
def FlippedBit : Rewrite<(xor (zext i1:$b), 1), (zext (not $b))>;

// A choice between constants is made in the type that is wanted.
foreach op = [trunc, zext, sext] in
  def OfChoice_#op : Rewrite<(op (select:$s $b, imm:$yes, imm:$no)), (select $b, (op $yes), (op $no)),
                             (has_one_use $s)>;

// LLVM narrows arithmetic on bytes to 16 bits. The GPU does that in 32, and spends an instruction on each extension.
let Early = false, Late = true in {
  foreach op = [add, sub, mul, and, or, xor] in {
    def InWords_#op : Rewrite<(i16 (op (trunc i32:$x), (trunc i32:$y))), (trunc (op $x, $y))>;
    if !ne(op, sub) then
      def InWord_#op : Rewrite<(i16 (op (trunc i32:$x), imm:$c)), (trunc (op $x, (sext $c)))>;
  }
  def InWord_shl : Rewrite<(i16 (shl (trunc i32:$x), imm:$c)), (trunc (shl $x, (zext $c))), (is_amount $c)>;
  def InWord_srl : Rewrite<(i16 (srl (trunc i32:$x), imm:$c)), (trunc (srl (and $x, 0xffff), (zext $c))),
                           (is_amount $c)>;
}
