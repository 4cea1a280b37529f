// Integer arithmetic and bit fields.

// A type, by the letters that the names of intrinsics give it.
class Lettered<string letters, Type type> {
  string Name = letters;
  Type T = type;
}
defvar WordTypes = [Lettered<"i", S32>, Lettered<"ui", U32>];
defvar LongTypes = [Lettered<"ll", S64>, Lettered<"ull", U64>];

foreach n = [Lettered<"s", S16>, Lettered<"us", U16>] # WordTypes # LongTypes in
  def : Computes<"sad." # n.Name, "sad" # n.T.Suffix, n.T, [n.T, n.T, n.T]>;
foreach n = WordTypes in
  def : Computes<"mul24." # n.Name, "mul24.lo" # n.T.Suffix, n.T, [n.T, n.T]>;

// Dot products of bytes, and of half-words with bytes.
foreach a = ["s", "u"] in foreach b = ["s", "u"] in {
  defvar types = "." # a # "32." # b # "32";
  def : Computes<"idp4a." # a # "." # b, "dp4a" # types, I32, [I32, I32, I32], [SM<61, 50>]>;
  def : Pure<"idp2a." # a # "." # b, (outs I32:$d),
             (ins Src<I32>:$a, Src<I32>:$b, ImmediateModifier<i1, [".lo", ".hi"]>:$half, Src<I32>:$c),
             "dp2a${half}" # types # " $d, $a, $b, $c", [SM<61, 50>]>;
}

foreach t = [S32, U32, S64, U64] in
  def : Pure<"flo" # !substr(t.Suffix, 0, 2), (outs U32:$d), (ins Src<t>:$a, Flag<".shiftamt">:$asShift),
             "bfind${asShift}" # t.Suffix # " $d, $a", [SM<20>]>;
def : Pure<"fns", (outs I32:$d), (ins Src<I32>:$mask, I32:$base, Src<I32>:$offset),
           "fns.b32 $d, $mask, $base, $offset", [SM<30, 60>]>;

foreach mode = [".clamp", ".wrap"] in {
  def : Computes<"bmsk" # mode, "bmsk" # mode # ".b32", I32, [I32, I32], [SM<70, 76>]>;
  def : Computes<"sext" # mode, "szext" # mode # ".s32", I32, [I32, I32], [SM<70, 76>]>;
  def : Computes<"zext" # mode, "szext" # mode # ".u32", I32, [I32, I32], [SM<70, 76>]>;
}
foreach side = ["l", "r"] in
  def : Pure<"fsh" # side # ".clamp", (outs I32:$d), (ins Src<I32>:$hi, Src<I32>:$lo, Src<I32>:$count),
             "shf." # side # ".clamp.b32 $d, $lo, $hi, $count", [SM<32>]>;

// Permutations of bytes. The last four modes read only the first word.
foreach mode = ["", ".f4e", ".b4e"] in
  def : Computes<"prmt" # mode, "prmt.b32" # mode, I32, [I32, I32, I32], [SM<20>]>;
foreach mode = [".rc8", ".rc16", ".ecl", ".ecr"] in
  def : Pure<"prmt" # mode, (outs I32:$d), (ins Src<I32>:$a, Src<I32>:$selector),
             "prmt.b32" # mode # " $d, $a, 0, $selector", [SM<20>]>;

// Copies that no optimiser looks through.
foreach n = [Lettered<"i16", I16>, Lettered<"i32", I32>, Lettered<"i64", I64>, Lettered<"ptr", U64>,
             Lettered<"float", F32>, Lettered<"double", F64>] in
  def : Computes<"move." # n.Name, "mov" # n.T.Suffix, n.T, [n.T], n.T.Needs>;
