// Copies, and values packed into wider ones.

// The backend also uses these to load constants and addresses, and for phis.
let isMoveReg = true, isReMaterializable = true in
  foreach t = [Pred, B16, B32, B64, B128] in
    def MOV_#t : Inst<"mov" # t.Suffix # " $d, $a", (set t:$d, (bitconvert Src<t>:$a)), t.Needs>;

foreach pair = [[B32, B16], [B64, B32], [B64, B16], [B128, B64]] in {
  defvar whole = pair[0];
  defvar piece = pair[1];
  defvar count = !div(whole.Bits, piece.Bits);
  def PACK_#whole#_#piece   : Inst<"mov" # whole.Suffix # " $d, $pieces",
                                   (set whole:$d, (pack Tuple<piece, count>:$pieces)), whole.Needs>;
  def UNPACK_#whole#_#piece : Inst<"mov" # whole.Suffix # " $pieces, $a",
                                   (set Tuple<piece, count>:$pieces, (unpack whole:$a)), whole.Needs>;
  def : Legal<[pack], piece.Types, whole.Types>;
  def : Legal<[unpack], whole.Types, piece.Types>;
}

// Two floats rounded into one pair.
foreach pair = [[F16x2, F16], [BF16x2, BF16]] in {
  defvar t = pair[0];
  defvar lane = pair[1].VT;
  def CVT_#t#_F32 : Inst<"cvt.rn" # t.Suffix # ".f32 $d, $hi, $lo",
                         (set t:$d, (pack (lane (fpround Src<F32>:$lo)), (lane (fpround Src<F32>:$hi)))), [SM<80, 70>]>;
}
