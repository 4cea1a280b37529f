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

foreach op = [and, or, xor] in
  def Narrow_#op : Rewrite<(op (zext:$a $x), (zext:$b $y)), (zext (op $x, $y)),
                           (all_of (or (seteq (width $x), 1), (seteq (width $x), 32)), (has_one_use $a),
                                   (has_one_use $b))>;
def NarrowMask : Rewrite<(i64 (and (zext i32:$x), imm:$c)), (zext (and $x, (trunc $c)))>;
def NarrowSrl  : Rewrite<(i64 (srl (zext i32:$x), imm:$c)), (zext (srl $x, (trunc $c))), (setult $c, 32)>;
def MaskOfBit  : Rewrite<(and (sext i1:$b), 1), (zext $b)>;
def FlippedBit : Rewrite<(xor (zext i1:$b), 1), (zext (not $b))>;

// A choice between constants is made in the type that is wanted.
foreach op = [trunc, zext, sext] in
  def OfChoice_#op : Rewrite<(op (select:$s $b, imm:$yes, imm:$no)), (select $b, (op $yes), (op $no)),
                             (has_one_use $s)>;
