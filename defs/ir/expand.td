// What stands for an operation that the GPU lacks.
// What is no tree is listed in fallbacks.td.

def AddBits     : Expand<(add i1:$x, $y), (xor $x, $y)>;
def SubBits     : Expand<(sub i1:$x, $y), (xor $x, $y)>;
def MulBits     : Expand<(mul i1:$x, $y), (and $x, $y)>;
def BitsDiffer  : Expand<(setne i1:$x, $y), (xor $x, $y)>;
def BitsAgree   : Expand<(seteq i1:$x, $y), (not (xor $x, $y))>;

def WideSigned   : Expand<(smul_wide $x, $y), (mul (sext $x), (sext $y))>;
def WideUnsigned : Expand<(umul_wide $x, $y), (mul (zext $x), (zext $y))>;

foreach pair = [[smin, setlt], [smax, setgt], [umin, setult], [umax, setugt]] in {
  defvar extreme = pair[0];
  defvar precedes = pair[1];
  def Wide_#extreme : Expand<(extreme i128:$x, $y), (select (precedes $x, $y), $x, $y)>;
}
def Wide_abs : Expand<(abs i128:$x), (select (setlt $x, 0), (ineg $x), $x)>;

class IRLowBits<ValueType type, int pattern> {
  int Value = !if(!eq(type.Size, 64), pattern, !and(pattern, 0xffffffff));
}
foreach type = [i32, i64] in {
  defvar odd = IRLowBits<type, 0x5555555555555555>.Value;
  defvar pairs = IRLowBits<type, 0x3333333333333333>.Value;
  defvar nibbles = IRLowBits<type, 0x0f0f0f0f0f0f0f0f>.Value;
  defvar bytes = IRLowBits<type, 0x0101010101010101>.Value;

  def Cttz_#type : Expand<(cttz type:$x), (ctpop (and (add $x, -1), (not $x)))>;
  def Ctpop_#type : Expand<(ctpop type:$x),
                           (srl (mul (and (add (add:$fours (and (sub:$twos $x, (and (srl $x, 1), odd)), pairs),
                                                           (and (srl $twos, 2), pairs)),
                                               (srl $fours, 4)), nibbles), bytes), !sub(type.Size, 8))>;
  def Bitreverse_#type : Expand<(bitreverse type:$x),
                                (or (shl (and (or:$twos (shl (and (or:$fours (shl (and (bswap:$eights $x), nibbles), 4),
                                                                             (and (srl $eights, 4), nibbles)),
                                                                  pairs), 2),
                                                        (and (srl $fours, 2), pairs)), odd), 1),
                                    (and (srl $twos, 1), odd))>;
}
// Every bit below the highest is set, and then the rest are counted.
def Ctlz_i32 : Expand<(ctlz i32:$x),
                      (ctpop (not (or (or:$d (or:$c (or:$b (or:$a $x, (srl $x, 1)), (srl $a, 2)), (srl $b, 4)),
                                             (srl $c, 8)),
                                      (srl $d, 16))))>;
def Ctlz_i64 : Expand<(ctlz i64:$x), (zext (select (seteq (i32 (trunc:$high (srl $x, 32))), 0),
                                                   (add (ctlz (i32 (trunc $x))), 32), (ctlz $high)))>;
def Bswap_i32 : Expand<(bswap i32:$x), (or (or (shl $x, 24), (shl (and $x, 0xff00), 8)),
                                           (or (and (srl $x, 8), 0xff00), (srl $x, 24)))>;

def FloatNever  : Expand<(setfalse $x, $y), (same 0)>;
def FloatAlways : Expand<(settrue $x, $y), (same 1)>;

foreach pair = [[f16, i16], [bf16, i16], [f32, i32], [f64, i64]] in {
  defvar float = pair[0];
  defvar integer = pair[1];
  def Fneg_#float : Expand<(fneg float:$x), (bitconvert (integer (xor (bitconvert $x), (smallest))))>;
  def Fabs_#float : Expand<(fabs float:$x), (bitconvert (integer (and (bitconvert $x), (largest))))>;
  def Copysign_#float : Expand<(fcopysign float:$x, $y),
                               (bitconvert (integer (or (and (bitconvert $x), (largest)),
                                                        (and (bitconvert $y), (smallest)))))>;

  // The largest integer has the bits of a NaN.
  foreach extremes = [[fminimum, fminnum], [fmaximum, fmaxnum]] in {
    defvar extreme = extremes[0];
    defvar number = extremes[1];
    def OfNumbers_#extreme#_#float : Expand<(nnan (extreme float:$x, $y)), (number $x, $y)>;
    def OrNaN_#extreme#_#float : Expand<(extreme float:$x, $y),
                                        (select (setuo $x, $y), (bitconvert (integer (largest))), (number $x, $y))>;
  }
}

def FloatOfBit   : Expand<(uint_to_fp i1:$b), (select $b, (fp_number 1), (fp_number 0))>;
def BitOfFloat   : Expand<(i1 (fp_to_uint $x)), (trunc (i32 (fp_to_uint $x)))>;
def SignOfFloat  : Expand<(i1 (fp_to_sint $x)), (trunc (i32 (fp_to_sint $x)))>;

// A bfloat is the upper half of a float.
def WidenBfloat : Expand<(f32 (fpextend bf16:$x)), (bitconvert (shl (i32 (zext (i16 (bitconvert $x)))), 16))>;
def RoundToBfloat : Expand<(bf16 (fpround f32:$x)),
                           (bitconvert (i16 (trunc (select (setuo $x, $x),
                                                           (or (srl:$kept (i32 (bitconvert:$bits $x)), 16), 0x40),
                                                           (srl (add $bits, (add (and $kept, 1), 0x7fff)), 16)))))>;
