// Shifts and rotations.

let Late = true in {
  foreach op = [shl, srl, sra] in {
    def ByZero_#op : Rewrite<(op $x, 0), (same $x)>;
    def OfZero_#op : Rewrite<(op 0, $n), (same 0)>;
    let Keeps = !if(!eq(op, shl), [nsw, nuw], [exact]) in
      def Constants_#op : Rewrite<(op (op $x, imm:$c), imm:$d), (op $x, (add $c, $d)),
                                  (all_of (is_amount $c), (is_amount $d), (is_amount (add $c, $d)))>;
  }
  // The first test spares most indices the search for their bits.
  def ShlLosesAll : Rewrite<(shl $x, imm:$c), (same 0),
                            (all_of (setuge $c, (srl (width), 2)), (seteq (shl (possible_ones $x), $c), 0))>;
  def SrlLosesAll : Rewrite<(srl $x, imm:$c), (same 0), (seteq (srl (possible_ones $x), $c), 0)>;
  def UpAndDown   : Rewrite<(srl (shl $x, imm:$c), $c), (and $x, (srl -1, $c))>;
  def DownAndUp   : Rewrite<(shl (srl $x, imm:$c), $c), (and $x, (shl -1, $c))>;
  def SignFits    : Rewrite<(sra (shl $x, imm:$c), $c), (same $x),
                            (all_of (is_amount $c), (setge (least $x), (sra (smallest), $c)),
                                    (setle (greatest $x), (sra (largest), $c)))>;
  def SrlDropsPart : Rewrite<(srl (or $x, $y), imm:$c), (srl $x, $c), (seteq (srl (possible_ones $y), $c), 0)>;
}

let Keeps = [exact] in
  def SraOfNatural : Rewrite<(sra $x, $n), (srl $x, $n), (is_natural $x)>;
def SignedDownAndUp : Rewrite<(shl (sra $x, imm:$c), $c), (and $x, (shl -1, $c))>;
def UndoShlNuw : Rewrite<(srl (nuw (shl $x, $n)), $n), (same $x)>;
def UndoShlNsw : Rewrite<(sra (nsw (shl $x, $n)), $n), (same $x)>;
def UndoSrl    : Rewrite<(shl (exact (srl $x, $n)), $n), (same $x)>;
def UndoSra    : Rewrite<(shl (exact (sra $x, $n)), $n), (same $x)>;
def SignOfSra  : Rewrite<(srl (sra $x, $n), (sub (width), 1)), (srl $x, (sub (width), 1))>;

// An addend that carries nothing, as in a copy of an unrolled loop.
def SrlOfLowSum : Rewrite<(srl (add $x, imm:$c), imm:$n), (disjoint (or (srl $x, $n), (srl $c, $n))),
                          (all_of (setult $c, 4), (seteq (and (possible_ones $x), $c), 0))>;

// A mask that clears only what the shift loses.
def ShlDropsMask : Rewrite<(shl (and $x, imm:$m), imm:$c), (shl $x, $c), (seteq (shl (not $m), $c), 0)>;
def SrlDropsMask : Rewrite<(srl (and $x, imm:$m), imm:$c), (srl $x, $c), (seteq (srl (not $m), $c), 0)>;

// A field moves in one shift.
def FieldUp : Rewrite<(shl (and:$f (srl:$s $x, imm:$c), imm:$m), imm:$d), (and (shl $x, (sub $d, $c)), (shl $m, $d)),
                      (all_of (setule $c, $d), (is_amount $d), (has_one_use $f), (has_one_use $s))>;
def FieldInLowerHalf : Rewrite<(or $y, (shl:$s (zext i32:$x), imm:$c)), (or $y, (zext (shl $x, (trunc $c)))),
                               (all_of (setult $c, 32), (seteq (width), 64), (has_one_use $s),
                                       (setule (shl (zext (possible_ones $x)), $c), 0xffffffff))>;

// LLVM writes an extension of the lower half, perhaps scaled, as two shifts.
def ExtendHalf : Rewrite<(sra (shl i64:$x, 32), imm:$c), (nsw (shl (sext (i32 (trunc $x))), (sub 32, $c))),
                         (setule $c, 32)>;

// One funnel shift does for two shifts and an `or`.
foreach op = [or, xor, add] in
  def Funnel_#op : Rewrite<(op (shl i32:$x, imm:$c), (srl $y, imm:$d)), (fshl $x, $y, $c), (seteq (add $c, $d), 32)>;
def Rotate64          : Rewrite<(or (shl i64:$x, imm:$c), (srl $x, imm:$d)), (fshl $x, $x, $c),
                                (seteq (add $c, $d), 64)>;
def RotateLeft        : Rewrite<(or (shl i32:$x, $n), (srl $x, (sub 32, $n))), (fshl $x, $x, $n)>;
def RotateRight       : Rewrite<(or (srl i32:$x, $n), (shl $x, (sub 32, $n))), (fshr $x, $x, $n)>;
def RotateLeftMasked  : Rewrite<(or (shl i32:$x, (and $n, 31)), (srl $x, (and (ineg $n), 31))), (fshl $x, $x, $n)>;
def RotateRightMasked : Rewrite<(or (srl i32:$x, (and $n, 31)), (shl $x, (and (ineg $n), 31))), (fshr $x, $x, $n)>;
def ZerosBelowBit : Rewrite<(srl $x, (cttz (shl 1, $n))), (srl $x, $n)>;

def FshlByZero : Rewrite<(fshl $x, $y, 0), (same $x)>;
def FshrByZero : Rewrite<(fshr $x, $y, 0), (same $y)>;

// A byte from the middle of a word, with or without its sign, is one permute.
let Early = false, Late = true in {
  foreach byte = [1, 2] in {
    defvar below = !mul(byte, 8);
    defvar signed = !add(!mul(byte, 0x1111), 0x8880);
    foreach shift = [srl, sra] in
      def SignedByte#byte#_#shift : Rewrite<(sra (shl (shift i32:$x, below), 24), 24), (permute $x, 0, signed)>;
    def RaisedByte#byte : Rewrite<(sra (shl i32:$x, !sub(24, below)), 24), (permute $x, 0, signed)>;
    def UnsignedByte#byte : Rewrite<(and (srl:$low i32:$x, below), 0xff), (permute $x, 0, !add(byte, 0x7770))>;
  }
  def TopByte : Rewrite<(sra (and $x, imm:$m), imm:$c), (sra $x, $c), (seteq (sra $m, $c), -1)>;
}

// `1 << (i % 32)`. A negative remainder is poison as a count.
def ShlByRemainder : Rewrite<(shl i32:$x, (srem $n, 32)), (shl $x, (and $n, 31))>;

// An index into rows that are padded, as `i / 32 * 33 + i % 32`.
let Keeps = [nsw] in
  def PaddedIndex : Rewrite<(add (mul:$p (srl:$row $x, imm:$c), imm:$pitch), (and:$column $x, imm:$m)),
                            (add (mul $row, (sub $pitch, (add $m, 1))), $x),
                            (all_of (is_amount $c), (seteq (add $m, 1), (shl 1, $c)), (setgt $pitch, $m), (setgt $m, 0),
                                    (is_natural $x), (has_one_use $p), (has_one_use $column))>;
