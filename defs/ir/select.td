// Selections.

let Late = true in {
  def SelectTrue  : Rewrite<(select 1, $x, $y), (same $x)>;
  def SelectFalse : Rewrite<(select 0, $x, $y), (same $y)>;
  def SelectSame  : Rewrite<(select $c, $x, $x), (same $x)>;
  def SelectNot   : Rewrite<(select (not $c), $x, $y), (select $c, $y, $x)>;

  def SelectOr     : Rewrite<(select $c, 1, i1:$x), (or $c, $x)>;
  def SelectAnd    : Rewrite<(select $c, i1:$x, 0), (and $c, $x)>;
  def SelectAndNot : Rewrite<(select $c, 0, i1:$x), (and (not $c), $x)>;
  def SelectOrNot  : Rewrite<(select $c, i1:$x, 1), (or (not $c), $x)>;
  def SelectItself : Rewrite<(i1 (select $c, 1, 0)), (same $c)>;
  def SelectOpposite : Rewrite<(i1 (select $c, 0, 1)), (not $c)>;
}
def SelectOwnYes : Rewrite<(select $c, $c, $x), (or $c, $x)>;
def SelectOwnNo  : Rewrite<(select $c, $x, $c), (and $c, $x)>;
def SelectInYes  : Rewrite<(select $c, (select $c, $x, $y), $z), (select $c, $x, $z)>;
def SelectInNo   : Rewrite<(select $c, $x, (select $c, $y, $z)), (select $c, $x, $z)>;
def SelectEither : Rewrite<(select $a, $x, (select:$s $b, $x, $y)), (select (or $a, $b), $x, $y), (has_one_use $s)>;
def SelectBit    : Rewrite<(select $c, 1, 0), (zext $c)>;
// A selection of 64 bits is two, so it is better made of the addend.
let Keeps = [nsw, nuw] in {
  def CountIf     : Rewrite<(select $c, (add:$s i64:$x, 1), $x), (add $x, (zext $c)), (has_one_use $s)>;
  def CountUnless : Rewrite<(select $c, $x, (add:$s i64:$x, 1)), (add $x, (zext (not $c))), (has_one_use $s)>;
}
// As Python's index from the end. The extension then becomes part of the addition.
def AddIfToNarrow : Rewrite<(select $c, (add:$s (sext:$x i32:$narrow), i64:$n), $x), (add $x, (select $c, $n, 0)),
                            (has_one_use $s)>;
// As in an edit distance, whose cells Python widens.
def SameAddend : Rewrite<(select $c, (add:$a (sext i32:$x), i64:$k), (add:$b (sext i32:$y), $k)),
                         (add (sext (select $c, $x, $y)), $k), (all_of (has_one_use $a), (has_one_use $b))>;
// Python's index from the end, of one that is clamped: it is negative only if the array is empty.
def AddIfClamped : Rewrite<(select (setlt (smin:$m i64:$x, $last), 0), (add:$s $m, $n), $m),
                           (add $m, (select (setlt $last, 0), $n, 0)), (all_of (is_natural $x), (has_one_use $s))>;
// Not for pointers: two that are equal may still belong to different objects.
foreach type = [i32, i64] in {
  def SelectEqual_#type   : Rewrite<(select (seteq type:$x, $y), $x, $y), (same $y)>;
  def SelectUnequal_#type : Rewrite<(select (setne type:$x, $y), $x, $y), (same $x)>;
}

// Comparisons match either way round, so four tests stand for eight.
foreach row = [[setlt, smin, smax], [setle, smin, smax], [setult, umin, umax], [setule, umin, umax]] in {
  defvar less = row[0];
  defvar lesser = row[1];
  defvar greater = row[2];
  def Min_#less : Rewrite<(select (less $x, $y), $x, $y), (lesser $x, $y)>;
  def Max_#less : Rewrite<(select (less $x, $y), $y, $x), (greater $x, $y)>;
  def MinOfSums_#less : Rewrite<(select (less i32:$x, $y), (add $x, $z), (add $y, $z)), (add (lesser $x, $y), $z)>;
  def MaxOfSums_#less : Rewrite<(select (less i32:$x, $y), (add $y, $z), (add $x, $z)), (add (greater $x, $y), $z)>;
}
// C compares `char` and `short` as `int`.
foreach row = [[zext, setult, umin, umax], [zext, setlt, umin, umax], [sext, setlt, smin, smax]] in {
  defvar ext = row[0];
  defvar less = row[1];
  defvar lesser = row[2];
  defvar greater = row[3];
  def NarrowMin_#ext#_#less : Rewrite<(select (less (i32 (ext $x)), (ext $y)), $x, $y), (lesser $x, $y),
                                      (setugt (width $x), 1)>;
  def NarrowMax_#ext#_#less : Rewrite<(select (less (i32 (ext $x)), (ext $y)), $y, $x), (greater $x, $y),
                                      (setugt (width $x), 1)>;
}
// The same where the constant of the comparison has moved by one to make it strict.
def MinOfBelow : Rewrite<(select (setlt $x, imm:$c), $x, imm:$d), (smin $x, $d),
                         (all_of (seteq $c, (add $d, 1)), (setlt $d, $c))>;
def MaxOfBelow : Rewrite<(select (setlt $x, imm:$c), imm:$d, $x), (smax $x, $d),
                         (all_of (seteq $c, (add $d, 1)), (setlt $d, $c))>;
def MaxOfAbove : Rewrite<(select (setgt $x, imm:$c), $x, imm:$d), (smax $x, $d),
                         (all_of (seteq $d, (add $c, 1)), (setlt $c, $d))>;
def MinOfAbove : Rewrite<(select (setgt $x, imm:$c), imm:$d, $x), (smin $x, $d),
                         (all_of (seteq $d, (add $c, 1)), (setlt $c, $d))>;

// A clamp whose outer test looks at the value before the inner one.
def ClampBelow : Rewrite<(select (setlt $x, imm:$c), $c, (smin:$m $x, imm:$d)), (smax $m, $c), (setle $c, $d)>;
def ClampAbove : Rewrite<(select (setgt $x, imm:$c), $c, (smax:$m $x, imm:$d)), (smin $m, $c), (setle $d, $c)>;

// One unsigned test for both ends, and then which end it was.
def ClampByOneTest : Rewrite<(select (setult $x, imm:$n), $x, (select (setgt $x, 0), imm:$c, 0)),
                             (smin (smax $x, 0), $c),
                             (all_of (seteq $n, (add $c, 1)), (setgt $n, 0))>;

let Keeps = [nsw] in {
  def AbsOfBelow : Rewrite<(select (setlt $x, imm:$c), (ineg $x), $x), (abs $x),
                           (all_of (setule $c, 1), (setge $c, 0))>;
  def AbsOfSub   : Rewrite<(select (setlt (sub:$d $x, $y), 0), (sub $y, $x), $d), (abs $d)>;
  def AbsOfAbove : Rewrite<(select (setgt $x, imm:$c), $x, (ineg $x)), (abs $x), (setule (add $c, 1), 1)>;
}

// OpenCL's `?:` of vectors.
def MaskedChoice : Rewrite<(or (and $x, (sext i1:$b)), (and $y, (not (sext $b)))), (select $b, $x, $y)>;
