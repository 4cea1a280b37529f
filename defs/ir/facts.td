// What rules may ask about the values that they match.

def possible_ones : RuleFact<(seteq (and $a, (not $r)), 0)>;
// The bits that may be set beside the lowest that is.
def extra_ones : RuleFact<(seteq (and (and $a, (add $a, -1)), (not $r)), 0)>;
// As signed numbers.
def least    : RuleFact<(setle $r, $a)>;
def greatest : RuleFact<(setle $a, $r)>;

def has_one_use : RuleHint<1>;
// Whether the optimiser is done. Forms that suit the GPU but hide arithmetic from it are made only then.
def is_last_pass : RuleHint<0>;
// Whether no option or attribute lets the division of floats be approximate. Keep it inside an `and`: a hint that is a
// condition by itself is asked of every instruction.
def divides_exactly : RuleHint<0>;

def smallest : PatFrag<(ops), (shl 1, (sub (width), 1))>;
def largest  : PatFrag<(ops), (not (smallest))>;
def log2     : PatFrag<(ops node:$a), (cttz node:$a)>;
def is_pow2  : PatFrag<(ops node:$a), (and (setne node:$a, 0), (seteq (and node:$a, (add node:$a, -1)), 0))>;

def is_natural : PatFrag<(ops node:$a), (setge (least node:$a), 0)>;
def share_no_bit : PatFrag<(ops node:$a, node:$b), (seteq (and (possible_ones node:$a), (possible_ones node:$b)), 0)>;
def fits_s32 : PatFrag<(ops node:$a),
                       (and (setge (least node:$a), -2147483648), (setle (greatest node:$a), 0x7fffffff))>;
def fits_u32 : PatFrag<(ops node:$a), (setule (possible_ones node:$a), 0xffffffff)>;
// Whether a constant is an amount to shift by.
def is_amount : PatFrag<(ops node:$a), (setult node:$a, (width))>;
// Whether a float is neither zero, subnormal, infinite nor a NaN.
def is_normal : PatFrag<(ops node:$a),
                        (setult (sub (and (i32 (bitconvert (f32 node:$a))), 0x7f800000), 1), 0x7f7fffff)>;
// Whether a double is a float too, and none that a function may flush.
def is_float : PatFrag<(ops node:$a), (and (setoeq (fpextend (f32 (fpround node:$a))), node:$a),
                                           (or (setoeq node:$a, (fp_number 0)),
                                               (setne (and (i32 (bitconvert (f32 (fpround node:$a)))), 0x7f800000),
                                                      0)))>;
