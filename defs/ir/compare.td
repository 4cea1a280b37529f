// Comparisons of integers. One with a constant is strict.

defvar IntTests = [seteq, setne, setlt, setle, setgt, setge, setult, setule, setugt, setuge];

let Late = true in {
  foreach test = [seteq, setle, setule] in
    def Self_#test : Rewrite<(test $x, $x), (same 1)>;
  foreach test = [setne, setlt, setult] in
    def Self_#test : Rewrite<(test $x, $x), (same 0)>;

  // The ranges of the operands may settle it. Front ends that check the sign of an index give many such.
  def AlwaysLess    : Rewrite<(setlt $x, $y), (same 1), (setlt (greatest $x), (least $y))>;
  def NeverLess     : Rewrite<(setlt $x, $y), (same 0), (setge (least $x), (greatest $y))>;
  def AlwaysAtMost  : Rewrite<(setle $x, $y), (same 1), (setle (greatest $x), (least $y))>;
  def NeverAtMost   : Rewrite<(setle $x, $y), (same 0), (setgt (least $x), (greatest $y))>;
  def AlwaysBelow   : Rewrite<(setult $x, $y), (same 1), (all_of (is_natural $x), (setlt (greatest $x), (least $y)))>;
  def NeverBelow    : Rewrite<(setult $x, $y), (same 0), (all_of (is_natural $y), (setge (least $x), (greatest $y)))>;
  def NeverBelowZero : Rewrite<(setult $x, 0), (same 0)>;
  def NeverAboveAll  : Rewrite<(setugt $x, -1), (same 0)>;
  def AlwaysNatural  : Rewrite<(setuge $x, 0), (same 1)>;
  def AlwaysUpToAll  : Rewrite<(setule $x, -1), (same 1)>;
  foreach test = [seteq, setne] in {
    defvar outcome = !if(!eq(test, setne), 1, 0);
    def Apart_#test : Rewrite<(test $x, imm:$c), (same outcome),
                              (or (setne (and $c, (not (possible_ones $x))), 0),
                                  (or (setlt $c, (least $x)), (setgt $c, (greatest $x))))>;
  }

  def BitIsSet   : Rewrite<(setne i1:$b, 0), (same $b)>;
  def BitIsOne   : Rewrite<(seteq i1:$b, 1), (same $b)>;
  def BitIsClear : Rewrite<(seteq i1:$b, 0), (not $b)>;
  def BitIsNotOne : Rewrite<(setne i1:$b, 1), (not $b)>;

  // A value that is one of two constants is as good as the condition that chooses.
  foreach test = IntTests in {
    def OfChoice_#test : Rewrite<(test (select $b, imm:$yes, imm:$no), imm:$c),
                                 (select $b, (test $yes, $c), (test $no, $c))>;
    def OfBit_#test    : Rewrite<(test (zext i1:$b), imm:$c), (select $b, (test 1, $c), (test 0, $c))>;
    def OfMask_#test   : Rewrite<(test (sext i1:$b), imm:$c), (select $b, (test -1, $c), (test 0, $c))>;
  }
}

// So is one of three, as a three-way comparison gives.
foreach test = [seteq, setne, setlt, setgt] in {
  foreach ext = [zext, sext] in
    def OfThreeWays_#test#_#ext : Rewrite<(test (select $b, imm:$yes, (ext:$no i1:$a)), imm:$c),
                                          (select $b, (test $yes, $c), (test $no, $c))>;
  def OfLaterChoice_#test : Rewrite<(test (select $b, imm:$yes, (select:$no $a, imm:$p, imm:$q)), imm:$c),
                                    (select $b, (test $yes, $c), (test $no, $c))>;
  def OfEarlierChoice_#test : Rewrite<(test (select $b, (select:$yes $a, imm:$p, imm:$q), imm:$no), imm:$c),
                                      (select $b, (test $yes, $c), (test $no, $c))>;
}

// Two comparisons of the same values are one.
foreach pair = [[setlt, setle], [setult, setule]] in {
  defvar less = pair[0];
  defvar atMost = pair[1];
  def AndWeaker_#less  : Rewrite<(and (less:$t $x, $y), (atMost $x, $y)), (same $t)>;
  def OrStronger_#less : Rewrite<(or (less $x, $y), (atMost:$t $x, $y)), (same $t)>;
  def BothWays_#less   : Rewrite<(and (atMost $x, $y), (atMost $y, $x)), (seteq $x, $y)>;
  def EitherWay_#less  : Rewrite<(or (less $x, $y), (less $y, $x)), (setne $x, $y)>;
  def OrEqual_#less    : Rewrite<(or (less $x, $y), (seteq $x, $y)), (atMost $x, $y)>;
}

def StrictAtMost  : Rewrite<(setle $x, imm:$c), (setlt $x, (add $c, 1)), (setne $c, (largest))>;
def StrictAtLeast : Rewrite<(setge $x, imm:$c), (setgt $x, (sub $c, 1)), (setne $c, (smallest))>;
def StrictUpTo    : Rewrite<(setule $x, imm:$c), (setult $x, (add $c, 1)), (setne $c, -1)>;
def StrictFrom    : Rewrite<(setuge $x, imm:$c), (setugt $x, (sub $c, 1)), (setne $c, 0)>;
def BelowOne      : Rewrite<(setult $x, 1), (seteq $x, 0)>;
def AboveZero     : Rewrite<(setugt $x, 0), (setne $x, 0)>;

foreach pair = [[seteq, setne], [setne, seteq], [setlt, setge], [setle, setgt], [setult, setuge], [setule, setugt]] in {
  defvar test = pair[0];
  defvar opposite = pair[1];
  def Not_#test : Rewrite<(not (test $x, $y)), (opposite $x, $y)>;
}

foreach test = [seteq, setne] in {
  def OfBits_#test     : Rewrite<(test (zext i1:$a), (zext i1:$b)), (test $a, $b)>;
  def OfSum_#test      : Rewrite<(test (add:$s $x, imm:$c), imm:$d), (test $x, (sub $d, $c)), (has_one_use $s)>;
  def OfXor_#test      : Rewrite<(test (xor $x, imm:$c), imm:$d), (test $x, (xor $d, $c))>;
  def OfSub_#test      : Rewrite<(test (sub $x, $y), 0), (test $x, $y)>;
  def OfChanges_#test  : Rewrite<(test (xor $x, $y), 0), (test $x, $y)>;
  def SumToPart_#test  : Rewrite<(test (add $x, $y), $x), (test $y, 0)>;
  def OfSums_#test     : Rewrite<(test (add $x, $y), (add $x, $z)), (test $y, $z)>;
  def OfPointers_#test : Rewrite<(test (ptradd $p, $n), (ptradd $p, $m)), (test $n, $m)>;
  def OfAddress_#test  : Rewrite<(test (i64 (bitconvert iPTR:$p)), 0), (test $p, 0)>;
  def OfShl_#test      : Rewrite<(test (nuw (shl $x, $c)), 0), (test $x, 0)>;
  def OfMul_#test      : Rewrite<(test (nuw (mul $x, imm:$c)), 0), (test $x, 0), (setne $c, 0)>;
  def FromBase_#test   : Rewrite<(test (ptradd $p, $n), $p), (test $n, 0)>;
  defvar ofNull = !if(!eq(test, seteq), 1, 0);
  def NullOrNot_#test : Rewrite<(test (select $b, 0, iPTR:$p), 0), (select $b, ofNull, (test $p, 0))>;
  def NotOrNull_#test : Rewrite<(test (select $b, iPTR:$p, 0), 0), (select $b, (test $p, 0), ofNull)>;
}
foreach test = [setlt, setle] in {
  def OfSums_#test    : Rewrite<(test (nsw (add $x, $y)), (nsw (add $x, $z))), (test $y, $z)>;
  def SumToPart_#test : Rewrite<(test (nsw (add $x, $y)), $x), (test $y, 0)>;
  def PartToSum_#test : Rewrite<(test $x, (nsw (add $x, $y))), (test 0, $y)>;
}
foreach test = [setlt, setgt] in
  def OfSub_#test : Rewrite<(test (nsw (sub $x, $y)), 0), (test $x, $y)>;

// A narrower comparison spares the extensions, and in 64 bits half of the work.
foreach pair = [[seteq, seteq], [setne, setne], [setlt, setult], [setle, setule],
                [setult, setult], [setule, setule]] in {
  defvar test = pair[0];
  defvar unsigned = pair[1];
  def OfZexts_#test : Rewrite<(test (zext i32:$x), (zext $y)), (unsigned $x, $y)>;
  def OfSexts_#test : Rewrite<(test (sext i32:$x), (sext $y)), (test $x, $y)>;
  def Narrow_#test  : Rewrite<(test i64:$x, $y), (test (i32 (trunc $x)), (trunc $y)),
                              (all_of (is_last_pass), (fits_s32 $y), (fits_s32 $x))>;
}
foreach test = [seteq, setne, setult, setugt] in
  def OfZext_#test : Rewrite<(test (zext i32:$x), imm:$c), (test $x, (trunc $c)), (setule $c, 0xffffffff)>;

foreach pair = [[setgt, smax], [setugt, umax]] in {
  defvar above = pair[0];
  defvar greater = pair[1];
  def AboveBoth_#above : Rewrite<(and (above $x, imm:$c), (above $x, imm:$d)), (above $x, (greater $c, $d))>;
}

// The first test of a loop over a window.
foreach test = [setlt, setle, setult, setule] in
  def BelowOwnSum_#test : Rewrite<(test $x, (add $x, imm:$c)), (same 1),
                                  (all_of (setgt $c, 0), (is_natural $x), (setle (greatest $x), (sub (largest), $c)))>;

// The length of a range that may be empty.
def MaxIsAbove : Rewrite<(setgt (smax $x, imm:$c), $c), (setgt $x, $c)>;

// Checks for overflow.
def NeverCarries : Rewrite<(setult (nuw (add $x, $y)), $x), (same 0)>;
def CarryOfOne   : Rewrite<(setult (add $x, 1), $x), (seteq $x, -1)>;

// What a loop's phis are may show only after the test was last seen, so the last pass asks once more.
def NeverNegative : Rewrite<(setlt i64:$x, 0), (same 0), (all_of (is_last_pass), (is_natural $x))>;

def SignOfXor : Rewrite<(setlt (xor $x, $y), 0), (setlt $x, 0), (is_natural $y)>;
def NegativeIsNotZero : Rewrite<(and (setne $x, 0), (setlt:$t $x, 0)), (same $t)>;

def BitOfMask : Rewrite<(setne (and $x, 1), 0), (trunc $x), (setule (width $x), 8)>;

// Two bounds on one value are one comparison.
def BothBounds : Rewrite<(and (setgt:$a $x, imm:$c), (setlt:$b $x, imm:$d)),
                         (setult (sub $x, (add $c, 1)), (sub $d, (add $c, 1))),
                         (all_of (seteq $c, -1), (setlt $c, $d), (has_one_use $a), (has_one_use $b))>;
def BothBoundsInChain : Rewrite<(and (setgt:$a $x, -1), (and:$rest (setlt:$b $x, imm:$d), $other)),
                                (and (setult $x, $d), $other),
                                (all_of (setge $d, 0), (has_one_use $a), (has_one_use $b), (has_one_use $rest))>;

// Classes of characters. A comparison takes in one other condition for free, so a range among alternatives is best one.
foreach pair = [[setgt, setlt], [setugt, setult]] in {
  defvar above = pair[0];
  defvar below = pair[1];
  def InRangeOr_#above : Rewrite<(or (and:$r (above:$a $x, imm:$c), (below:$b $x, imm:$d)), $other),
                                 (or (setult (sub $x, (add $c, 1)), (sub $d, (add $c, 1))), $other),
                                 (all_of (below $c, $d), (has_one_use $r), (has_one_use $a), (has_one_use $b))>;
}
def TwoInARow : Rewrite<(or (seteq:$a $x, imm:$c), (seteq:$b $x, imm:$d)), (setult (sub $x, $c), 2),
                        (all_of (seteq $d, (add $c, 1)), (setugt (width $x), 1), (has_one_use $a), (has_one_use $b))>;
def NextInARow : Rewrite<(or (setult:$a (add $x, imm:$c), imm:$n), (seteq $x, imm:$d)), (setule (add $x, $c), $n),
                         (all_of (seteq (add $d, $c), $n), (has_one_use $a))>;
// The second range is the first with one more bit, as small letters are to capitals.
def EitherCase : Rewrite<(or (setult:$a (add $x, imm:$c), imm:$n), (setult:$b (add $x, imm:$d), $n)),
                         (setult (add (and $x, (not (sub $c, $d))), $c), $n),
                         (all_of (is_pow2 (sub $c, $d)), (setule $n, (sub $c, $d)),
                                 (seteq (and (or (ineg $c), (sub (sub $n, 1), $c)), (sub $c, $d)), 0), (has_one_use $a),
                                 (has_one_use $b))>;
