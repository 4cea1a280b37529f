// Exchanges within a warp.

defvar HasWarpSync = [SM<30, 60>];

// The forms with no mask act on whichever threads are there. Where PTX has dropped them, we ask which those are.
multiclass Unmasked<string name, dag outputs, dag inputs, string op, string rest, list<Predicate> needs> {
  def : Pinned<name, outputs, inputs, op # rest, needs # [Before<80>]>;
  let AddedComplexity = 1 in
    def : Pinned<name, outputs, inputs, Block<".b32", ["activemask.b32 t", op # ".sync" # rest # ", t"]>.Text,
                 [SM<70, 64>]>, Cautious;
}

defvar ShuffleModes = [".idx", ".up", ".down", ".bfly"];
foreach mode = ShuffleModes in foreach t = [I32, F32] in foreach p = ["", "p"] in {
  defvar name = mode # "." # t.VT # p;
  defvar outputs = !if(!empty(p), (outs t:$d), (outs t:$d, Pred:$inRange));
  defvar inputs = (ins Src<t>:$a, Src<U32>:$lane, Src<U32>:$clamp);
  defvar rest = mode # ".b32 $d" # !if(!empty(p), "", "|$inRange") # ", $a, $lane, $clamp";
  def : Pinned<"shfl.sync" # name, outputs, !con((ins Src<U32>:$mask), inputs), "shfl.sync" # rest # ", $mask",
               HasWarpSync>;
  defm : Unmasked<"shfl" # name, outputs, inputs, "shfl", rest, [SM<30>]>;
}

defvar VoteModes = [".all", ".any", ".uni", ".ballot"];
foreach mode = VoteModes in {
  defvar t = !if(!eq(mode, ".ballot"), I32, Pred);
  defvar rest = mode # t.Suffix # " $d, $p";
  def : Pinned<"vote" # mode # ".sync", (outs t:$d), (ins Src<U32>:$mask, Pred:$p), "vote.sync" # rest # ", $mask",
               HasWarpSync>;
  defm : Unmasked<"vote" # mode, (outs t:$d), (ins Pred:$p), "vote", rest, [SM<20>]>;
}

// NVIDIA's own dialect, which Numba writes, numbers the modes. A vote means only one of its two results.
def : Pinned<"shfl.sync.i32", (outs I32:$d, Pred:$inRange),
             (ins Src<U32>:$mask, ImmediateModifier<i32, ShuffleModes>:$mode, Src<I32>:$a, Src<U32>:$lane,
                  Src<U32>:$clamp),
             "shfl.sync${mode}.b32 $d|$inRange, $a, $lane, $clamp, $mask", HasWarpSync>;
def : Pinned<"vote.sync", (outs I32:$ballot, Pred:$d),
             (ins Src<U32>:$mask, ImmediateModifier<i32, VoteModes[0...2]>:$mode, Pred:$p),
             "vote.sync${mode}.pred $d, $p, $mask; mov.b32 $ballot, 0", HasWarpSync>;
def : Pinned<"vote.sync", (outs I32:$ballot, Pred:$d), (ins Src<U32>:$mask, (i32 3), Pred:$p),
             "vote.sync.ballot.b32 $ballot, $p, $mask; mov.pred $d, 0", HasWarpSync>;

foreach t = [I32, I64] in {
  defvar inputs = (ins Src<U32>:$mask, Src<t>:$a);
  def : Pinned<"match.any.sync." # t.VT, (outs I32:$d), inputs, "match.any.sync" # t.Suffix # " $d, $a, $mask",
               [SM<70, 60>]>;
  def : Pinned<"match.all.sync." # t.VT # "p", (outs I32:$d, Pred:$p), inputs,
               "match.all.sync" # t.Suffix # " $d|$p, $a, $mask", [SM<70, 60>]>, Formerly<["match.all.sync." # t.VT]>;
}

class Reduce<string name, string op, Type t, list<Predicate> needs = Ampere>
    : Pinned<"redux.sync." # name, (outs t:$d), (ins t:$a, Src<U32>:$mask),
             "redux.sync." # op # t.Suffix # " $d, $a, $mask", needs>;
def : Reduce<"add", "add", S32>;
foreach op = ["and", "or", "xor"] in
  def : Reduce<op, op, I32>;
foreach op = ["min", "max"] in {
  def : Reduce<op, op, S32>;
  def : Reduce<"u" # op, op, U32>;
  foreach mode = ["", ".abs", ".NaN", ".abs.NaN"] in
    def : Reduce<"f" # op # mode, op # mode, F32, [Family<[100], 86>]>;
}

def : Pinned<"activemask", (outs U32:$d), (ins), "activemask.b32 $d", [SM<30, 62>]>;
def : Pinned<"elect.sync", (outs U32:$d, Pred:$p), (ins Src<U32>:$mask), "elect.sync $d|$p, $mask", Hopper>;
def : Effect<"bar.warp.sync", (outs), (ins Src<U32>:$mask), "bar.warp.sync $mask", HasWarpSync>;
