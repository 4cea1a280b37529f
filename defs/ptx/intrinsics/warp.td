// Exchanges within a warp.

defvar HasWarpSync = [SM<30, 60>];

foreach mode = ["up", "down", "bfly", "idx"] in
  foreach t = [I32, F32] in {
    defvar name = "shfl.sync." # mode # "." # t.VT;
    defvar inputs = (ins Src<U32>:$mask, Src<t>:$a, Src<U32>:$lane, Src<U32>:$clamp);
    def : Pinned<name, (outs t:$d), inputs, "shfl.sync." # mode # ".b32 $d, $a, $lane, $clamp, $mask", HasWarpSync>;
    def : Pinned<name # "p", (outs t:$d, Pred:$p), inputs,
                 "shfl.sync." # mode # ".b32 $d|$p, $a, $lane, $clamp, $mask", HasWarpSync>;
  }

foreach mode = ["all", "any", "uni"] in
  def : Pinned<"vote." # mode # ".sync", (outs Pred:$d), (ins Src<U32>:$mask, Pred:$p),
               "vote.sync." # mode # ".pred $d, $p, $mask", HasWarpSync>;
def : Pinned<"vote.ballot.sync", (outs U32:$d), (ins Src<U32>:$mask, Pred:$p),
             "vote.sync.ballot.b32 $d, $p, $mask", HasWarpSync>;
def : Pinned<"activemask", (outs U32:$d), (ins), "activemask.b32 $d", [SM<30, 62>]>;
def : Effect<"bar.warp.sync", (outs), (ins Src<U32>:$mask), "bar.warp.sync $mask", HasWarpSync>;
