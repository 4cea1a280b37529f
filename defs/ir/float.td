// Floats. A function that flushes subnormal numbers is allowed to, but need not, so an operation may vanish there too.

let Keeps = FastMathFlags in {
  def FSubOfNegated : Rewrite<(fsub $x, (fneg $y)), (fadd $x, $y)>;
  def FAddOfNegated : Rewrite<(fadd $x, (fneg $y)), (fsub $x, $y)>;
  def FSubFromZero  : Rewrite<(fsub (fneg (fp_number 0)), $x), (fneg $x)>;
  def FMulMinusOne  : Rewrite<(fmul $x, (fp_number -1)), (fneg $x)>;
  def FAbsOfNegated : Rewrite<(fabs (fneg $x)), (fabs $x)>;
}
def FNegTwice     : Rewrite<(fneg (fneg $x)), (same $x)> { let Late = true; }
def FAbsTwice     : Rewrite<(fabs (fabs:$a $x)), (same $a)>;
def FMulOne       : Rewrite<(fmul $x, (fp_number 1)), (same $x)>;
def FDivOne       : Rewrite<(fdiv $x, (fp_number 1)), (same $x)>;
def FSubZero      : Rewrite<(fsub $x, (fp_number 0)), (same $x)>;
def FAddMinusZero : Rewrite<(fadd $x, (fneg (fp_number 0))), (same $x)>;
def FAddZero      : Rewrite<(nsz (fadd $x, (fp_number 0))), (same $x)>;
def FMulZero      : Rewrite<(nnan (nsz (fmul $x, (fp_number 0)))), (fp_number 0)>;
def FSubSelf      : Rewrite<(nnan (fsub $x, $x)), (fp_number 0)>;

def WidenAndRound : Rewrite<(fpround (fpextend $x)), (same $x)>;
def WidenTwice    : Rewrite<(fpextend (fpextend f16:$x)), (fpextend $x)>;
def FloatOfSext   : Rewrite<(sint_to_fp (sext i32:$x)), (sint_to_fp $x)>;
def FloatOfZext   : Rewrite<(uint_to_fp (zext i32:$x)), (uint_to_fp $x)>;
def SignedFloatOfZext : Rewrite<(sint_to_fp (zext i32:$x)), (uint_to_fp $x)>;

def SignedFloatOfBit : Rewrite<(f32 (sint_to_fp (i32 (zext i1:$b)))), (select $b, (fp_number 1), (fp_number 0))>;
def FloatOfWideBit   : Rewrite<(f32 (uint_to_fp (i32 (zext i1:$b)))), (select $b, (fp_number 1), (fp_number 0))>;
def FloatOfMask      : Rewrite<(f32 (sint_to_fp (i32 (sext i1:$b)))), (select $b, (fp_number -1), (fp_number 0))>;
def FloatOfChoice : Rewrite<(f32 (sint_to_fp (select $b, (i32 imm:$yes), imm:$no))),
                            (select $b, (sint_to_fp $yes), (sint_to_fp $no))>;
def TimesSign : Rewrite<(fmul (select:$s $b, (fp_number 1), (fp_number -1)), f32:$x), (select $b, $x, (fneg $x)),
                        (has_one_use $s)>;
def TimesOppositeSign : Rewrite<(fmul (select:$s $b, (fp_number -1), (fp_number 1)), f32:$x),
                                (select $b, (fneg $x), $x), (has_one_use $s)>;
def OverChoice : Rewrite<(fdiv fpimm:$c, (select $b, (f32 fpimm:$yes), fpimm:$no)),
                         (select $b, (fdiv $c, $yes), (fdiv $c, $no)),
                         (all_of (and (is_normal $c), (divides_exactly)), (is_normal $yes), (is_normal $no),
                                 (is_normal (fdiv $c, $yes)), (is_normal (fdiv $c, $no)))>;
def Rectified : Rewrite<(select (setogt f32:$x, (fp_number 0)), $x, (fp_number 0)), (fmaxnum $x, (fp_number 0))>;
// A choice between a float and a literal without its `f`.
def RoundedChoice   : Rewrite<(f32 (fpround (select:$s $b, f64:$x, fpimm:$c))), (select $b, (fpround $x), (fpround $c)),
                              (all_of (is_float $c), (has_one_use $s))>;
def RoundedChoiceOf : Rewrite<(f32 (fpround (select:$s $b, fpimm:$c, f64:$x))), (select $b, (fpround $c), (fpround $x)),
                              (all_of (is_float $c), (has_one_use $s))>;

def NeverOrdered : Rewrite<(setfalse $x, $y), (same 0)>;
def AlwaysOrdered : Rewrite<(settrue $x, $y), (same 1)>;

foreach pair = [[setoeq, setune], [setone, setueq], [setolt, setfuge], [setole, setfugt], [seto, setuo]] in {
  defvar ordered = pair[0];
  defvar unordered = pair[1];
  let Keeps = FastMathFlags in {
    def Not_#ordered   : Rewrite<(not (ordered $x, $y)), (unordered $x, $y)>;
    def Not_#unordered : Rewrite<(not (unordered $x, $y)), (ordered $x, $y)>;
  }
  // A double is many times slower than a float on most GPUs.
  foreach test = pair in
    def Narrow_#test : Rewrite<(test (f64 (fpextend f32:$x)), (fpextend f32:$y)), (test $x, $y)>;
}
foreach test = [setoeq, setune, setolt, setole, setogt, setoge] in
  def ToConstant_#test : Rewrite<(test (f64 (fpextend f32:$x)), fpimm:$c), (test $x, (fpround $c)),
                                 (is_float $c)>;

// A double has more than twice the digits of a float, so rounding twice gives what rounding once does. Such code comes
// from a literal without its `f`.
let Keeps = [contract] in foreach op = [fadd, fsub, fmul, fdiv] in {
  defvar isWanted = !if(!eq(op, fdiv), (and (has_one_use $wide), (divides_exactly)), (has_one_use $wide));
  def InFloat_#op : Rewrite<(f32 (fpround (op:$wide (f64 (fpextend f32:$x)), (fpextend f32:$y)))), (op $x, $y),
                            isWanted>;
  def WithLiteral_#op : Rewrite<(f32 (fpround (op:$wide (f64 (fpextend f32:$x)), fpimm:$c))), (op $x, (fpround $c)),
                                (all_of (is_float $c), isWanted)>;
  if !or(!eq(op, fsub), !eq(op, fdiv)) then
    def FromLiteral_#op : Rewrite<(f32 (fpround (op:$wide fpimm:$c, (f64 (fpextend f32:$x))))), (op (fpround $c), $x),
                                  (all_of (is_float $c), isWanted)>;
}
