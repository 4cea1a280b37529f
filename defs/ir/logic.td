// Operations on bits.

let Late = true in {
  def AndSelf : Rewrite<(and $x, $x), (same $x)>;
  def OrSelf  : Rewrite<(or $x, $x), (same $x)>;
  def XorSelf : Rewrite<(xor $x, $x), (same 0)>;
  def OrZero  : Rewrite<(or $x, 0), (same $x)>;
  def XorZero : Rewrite<(xor $x, 0), (same $x)>;
  def OrAll   : Rewrite<(or $x, -1), (same -1)>;
  def AndKeepsAll  : Rewrite<(and $x, imm:$c), (same $x),
                             (all_of (setne $c, 0), (seteq (and (possible_ones $x), (not $c)), 0))>;
  def AndKeepsNone : Rewrite<(and $x, imm:$c), (same 0), (seteq (and (possible_ones $x), $c), 0)>;
  def AndDropsPart : Rewrite<(and (or $x, $y), imm:$c), (and $x, $c), (seteq (and (possible_ones $y), $c), 0)>;

  foreach op = [and, or, xor] in
    def Constants_#op : Rewrite<(op (op $x, imm:$c), imm:$d), (op $x, (op $c, $d))>;
}
def OrDisjoints : Rewrite<(disjoint (or (disjoint (or $x, imm:$c)), imm:$d)), (disjoint (or $x, (or $c, $d)))>;

def XorTwice  : Rewrite<(xor (xor $x, $y), $y), (same $x)>;
def AndOwnNot : Rewrite<(and $x, (not $x)), (same 0)>;
def OrOwnNot  : Rewrite<(or $x, (not $x)), (same -1)>;
def XorOwnNot : Rewrite<(xor $x, (not $x)), (same -1)>;
def XorNots   : Rewrite<(xor (not $x), (not $y)), (xor $x, $y)>;
def XorOrAnd  : Rewrite<(xor (or $x, $y), (and $x, $y)), (xor $x, $y)>;
def OrAndXor  : Rewrite<(or (and $x, $y), (xor $x, $y)), (or $x, $y)>;
def OrBothWays : Rewrite<(or (and $x, $y), (and $x, (not $y))), (same $x)>;
def OrMasks   : Rewrite<(or (and $x, imm:$c), (and $x, imm:$d)), (and $x, (or $c, $d))>;
def NotOfSum  : Rewrite<(not (add $x, imm:$c)), (sub (not $c), $x)>;
def NotOfSub  : Rewrite<(not (sub imm:$c, $x)), (add $x, (not $c))>;

// Each write of a bit field masks the word. The masks meet if they pass the fields that they keep.
def MaskPassesField : Rewrite<(and (or:$o (and $x, imm:$m), $y), imm:$c), (or (and $x, (and $m, $c)), $y),
                              (all_of (setugt (width $x), 1), (seteq (and (possible_ones $y), (not $c)), 0),
                                      (has_one_use $o))>;
def MaskPassesFields : Rewrite<(and (or:$o (or:$rest $w, $x), $y), imm:$c), (or (and $rest, $c), $y),
                               (all_of (setugt (width $x), 1), (seteq (and (possible_ones $y), (not $c)), 0),
                                       (has_one_use $o), (has_one_use $rest))>;
def OrNextMask : Rewrite<(or (or:$o $w, (and $x, imm:$c)), (and $x, imm:$d)), (or $w, (and $x, (or $c, $d))),
                         (has_one_use $o)>;
// A field is read back from a word that was just put together.
def FieldDropsPart : Rewrite<(and (srl:$s (or $x, $y), imm:$n), imm:$c), (and (srl $x, $n), $c),
                             (all_of (is_amount $n), (seteq (and (srl (possible_ones $y), $n), $c), 0),
                                     (has_one_use $s))>;
def MaskOfSetBits : Rewrite<(and (or:$o (and $x, imm:$m), imm:$d), imm:$c), (or (and $x, (and $m, $c)), (and $d, $c)),
                            (has_one_use $o)>;

// What is added above a mask does not reach it.
def MaskedSum : Rewrite<(and (add $x, $y), imm:$c), (and $x, $c),
                        (all_of (is_pow2 (add $c, 1)), (seteq (and (possible_ones $y), $c), 0))>;
def MaskedTerm : Rewrite<(and (add:$s (and $x, imm:$m), $y), imm:$c), (and (add $x, $y), $c),
                         (all_of (is_pow2 (add $c, 1)), (seteq (and $m, $c), $c), (has_one_use $s))>;

foreach pair = [[and, or], [or, and]] in {
  defvar op = pair[0];
  defvar dual = pair[1];
  // Made anew, since a flag of the inner one may give poison that the outer one hides.
  def Again_#op    : Rewrite<(op (op $x, $y), $x), (op $x, $y)>;
  def Absorbs_#op  : Rewrite<(op (dual $x, $y), $x), (same $x)>;
  def DeMorgan_#op : Rewrite<(op (not:$a $x), (not:$b $y)), (not (dual $x, $y)),
                             (all_of (has_one_use $a), (has_one_use $b))>;
}

foreach op = [bswap, bitreverse] in
  def Twice_#op : Rewrite<(op (op $x)), (same $x)>;

// Portable code counts bits in pairs, nibbles and bytes, and adds up the bytes with a product.
foreach type = [i32, i64] in {
  defvar ones = !if(!eq(type, i32), 0x01010101, 0x0101010101010101);
  defvar inPairs = (sub:$pairs type:$x, (and (srl $x, 1), !mul(ones, 0x55)));
  defvar inNibbles = (add:$nibbles (and inPairs, !mul(ones, 0x33)), (and (srl $pairs, 2), !mul(ones, 0x33)));
  defvar inBytes = (and (add inNibbles, (srl $nibbles, 4)), !mul(ones, 0x0f));
  def CountOfOnes_#type : Rewrite<(srl (mul inBytes, ones), !sub(type.Size, 8)), (ctpop $x)>;
}
