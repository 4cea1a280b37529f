// Quotients and remainders. Division by other constants, which needs a search for a multiplier, is in Rust.

let Late = true in {
  def SDivByOne   : Rewrite<(sdiv $x, 1), (same $x)>;
  def SRemByOne   : Rewrite<(srem $x, 1), (same 0)>;
  def UDivByPower : Rewrite<(udiv $x, imm:$c), (srl $x, (log2 $c)), (is_pow2 $c)>;
  def URemByPower : Rewrite<(urem $x, imm:$c), (and $x, (add $c, -1)), (is_pow2 $c)>;
}
def SDivExactly    : Rewrite<(exact (sdiv $x, imm:$c)), (exact (sra $x, (log2 $c))),
                             (all_of (is_pow2 $c), (setgt $c, 0))>;
def SDivByMinusOne : Rewrite<(sdiv $x, -1), (ineg $x)>;
def SRemByMinusOne : Rewrite<(srem $x, -1), (same 0)>;
def UDivOfSmall    : Rewrite<(udiv $x, $y), (same 0), (all_of (is_natural $x), (setlt (greatest $x), (least $y)))>;
def URemOfSmall    : Rewrite<(urem $x, $y), (same $x), (all_of (is_natural $x), (setlt (greatest $x), (least $y)))>;
def URemByOneBit   : Rewrite<(urem $x, $y), (and $x, (add $y, -1)), (seteq (extra_ones $y), 0)>;
def UDivByOneBit   : Rewrite<(udiv $x, $y), (srl $x, (cttz $y)), (seteq (extra_ones $y), 0)>;
def SDivByOneBit   : Rewrite<(sdiv $x, $y), (srl $x, (cttz $y)), (all_of (is_natural $x), (seteq (extra_ones $y), 0))>;
def SRemByOneBit   : Rewrite<(srem $x, $y), (and $x, (add $y, -1)),
                             (all_of (is_natural $x), (seteq (extra_ones $y), 0))>;
def AnyByShiftedOne : Rewrite<(sdiv $x, (shl:$y 1, $n)),
                              (select (setlt (xor $x, $y), 0), (ineg (srl (abs $x), $n)), (srl (abs $x), $n)),
                              (all_of (is_last_pass), (setugt (width $x), 8))>;
def RestByShiftedOne : Rewrite<(srem $x, (shl:$y 1, $n)),
                               (select (setlt $x, 0), (ineg (and (ineg $x), (add $y, -1))), (and $x, (add $y, -1))),
                               (is_last_pass)>;
def SDivOfProduct  : Rewrite<(sdiv (nsw (mul $x, $y)), $y), (same $x)>;
def UDivOfProduct  : Rewrite<(udiv (nuw (mul $x, $y)), $y), (same $x)>;
def SRemIsZero     : Rewrite<(seteq (srem $x, imm:$c), 0), (seteq (and $x, (add $c, -1)), 0), (is_pow2 $c)>;
def SRemIsNotZero  : Rewrite<(setne (srem $x, imm:$c), 0), (setne (and $x, (add $c, -1)), 0), (is_pow2 $c)>;

// Python rounds a quotient down, by correcting the one that rounds to zero if the remainder is negative.
def NegativeRest : Rewrite<(and (setne (and $x, imm:$m), 0), (setlt:$t (srem $x, imm:$c), 0)), (same $t),
                           (all_of (is_pow2 $c), (setgt $c, 0), (seteq $m, (add $c, -1)))>;
def FloorRem     : Rewrite<(select (setlt (srem:$r $x, imm:$c), 0), (add $r, $c), $r), (and $x, (add $c, -1)),
                           (all_of (is_pow2 $c), (setgt $c, 0))>;
def FloorDiv     : Rewrite<(select (setlt (srem $x, imm:$c), 0), (add (sdiv:$q $x, $c), -1), $q), (sra $x, (log2 $c)),
                           (all_of (is_pow2 $c), (setgt $c, 0))>;

foreach op = [sdiv, udiv] in
  def Self_#op : Rewrite<(op $x, $x), (same 1)>;
foreach op = [srem, urem] in
  def Self_#op : Rewrite<(op $x, $x), (same 0)>;
foreach op = [sdiv, udiv, srem, urem] in
  def OfZero_#op : Rewrite<(op 0, $x), (same 0)>;

foreach pair = [[sdiv, udiv], [srem, urem]] in {
  defvar signed = pair[0];
  defvar unsigned = pair[1];
  def Natural_#signed : Rewrite<(signed $x, $y), (unsigned $x, $y), (all_of (is_natural $y), (is_natural $x))>;

  // A 64-bit division is a call of a hundred instructions, and a 32-bit one takes twenty.
  def Narrow_#unsigned : Rewrite<(unsigned i64:$x, $y), (zext (i32 (unsigned (trunc $x), (trunc $y)))),
                                 (all_of (fits_u32 $x), (fits_u32 $y))>;
  def Narrow_#signed : Rewrite<(signed i64:$x, $y), (sext (i32 (signed (trunc $x), (trunc $y)))),
                               (all_of (fits_s32 $x), (fits_s32 $y),
                                       (or (setgt (least $x), -2147483648), (is_natural $y)))>;
}
// The least number over -1 overflows 32 bits, but the sign of a divisor does not matter to a remainder.
def NarrowRest : Rewrite<(srem i64:$x, $y), (sext (i32 (srem (trunc $x), (abs (trunc $y))))),
                         (all_of (fits_s32 $x), (fits_s32 $y))>;

// A remainder of 1 needs a positive number.
foreach test = [seteq, setne] in
  def IsOdd_#test : Rewrite<(test (srem i32:$x, 2), 1), (test (and $x, -2147483647), 1)>;

// How C asks whether a product has overflowed.
foreach test = [seteq, setne] in
  foreach type = [i32, i64] in
    def ProductFits_#test#_#type : Rewrite<(test (udiv (mul type:$x, $y), $x), $y), (test (mulhu $x, $y), 0)>;
foreach type = [i32, i64] in
  def AboveGreatestFactor_#type : Rewrite<(setugt $y, (udiv -1, type:$x)), (setne (mulhu $x, $y), 0)>;

def SRemOfProduct : Rewrite<(srem (nsw (mul $x, $y)), $y), (same 0)>;
def URemOfProduct : Rewrite<(urem (nuw (mul $x, $y)), $y), (same 0)>;
def SRemOfMultiple : Rewrite<(srem $x, imm:$c), (same 0),
                             (all_of (is_pow2 $c), (seteq (and (possible_ones $x), (add $c, -1)), 0))>;
def SDivOfMultiple : Rewrite<(sdiv $x, imm:$c), (exact (sra $x, (log2 $c))),
                             (all_of (is_pow2 $c), (setgt $c, 0), (seteq (and (possible_ones $x), (add $c, -1)), 0))>;
def LowBitsOfRest : Rewrite<(and (srem $x, imm:$c), imm:$m), (and $x, $m), (all_of (is_pow2 $c), (setult $m, $c))>;
// The next place in a ring.
def RestOfOneLap : Rewrite<(urem $x, imm:$c), (umin $x, (sub $x, $c)),
                           (all_of (is_last_pass), (not (is_pow2 $c)), (setgt $c, 0), (is_natural $x),
                                   (setlt (srl (greatest $x), 1), $c))>;
foreach op = [sdiv, udiv] in
  def Twice_#op : Rewrite<(op (op:$q $x, imm:$c), imm:$d), (op $x, (mul $c, $d)),
                          (all_of (setgt $c, 0), (setgt $d, 0), (setle $d, (udiv (largest), $c)), (has_one_use $q))>;

// A test of a quotient is one of the dividend.
def NoQuotient : Rewrite<(seteq (udiv:$q $x, $y), 0), (setult $x, $y), (has_one_use $q)>;
def AnyQuotient : Rewrite<(setne (udiv:$q $x, $y), 0), (setuge $x, $y), (has_one_use $q)>;
foreach pair = [[sdiv, setlt], [udiv, setult]] in {
  defvar op = pair[0];
  defvar below = pair[1];
  defvar fits = (all_of (setgt $c, 0), (setgt $d, 0), (setlt $d, (udiv (largest), $c)), (has_one_use $q));
  def QuotientBelow_#op : Rewrite<(below (op:$q $x, imm:$c), imm:$d), (below $x, (mul $c, $d)), fits>;
  def QuotientIs_#op : Rewrite<(seteq (op:$q $x, imm:$c), imm:$d), (setult (sub $x, (mul $c, $d)), $c), fits>;
}
