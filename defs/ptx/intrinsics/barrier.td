// Barriers across a block or a cluster.

// ptxas refuses a literal `n` for which the condition fails, so such a constant goes in a register.
class LiteralIf<string condition> : ComplexPattern<i32, 1,
  "let is_literal = cx.constant(value).is_some_and(|n| " # condition # ");"
  # "Some([if is_literal { Operand::Source(value) } else { Operand::Register(value) }])">;
def BarrierId   : LiteralIf<"(0..16).contains(&n)">;
def ThreadCount : LiteralIf<"n > 0 && n % 32 == 0">;

// `bar` is short for `barrier.aligned`: every thread of the warp executes this very instruction.
def Aligned   : Variant<".aligned", "bar">;
def Unaligned : Variant<"", "barrier", HasWarpSync>;
def AllThreads  : Extra<".all", (ins BarrierId:$id), "$id">;
def SomeThreads : Extra<".count", (ins BarrierId:$id, ThreadCount:$count), "$id, $count", needs = [SM<20>]>;

class Barrier<string op, Variant form, Extra threads>
    : Effect<"barrier.cta" # op # form.Name # threads.Name, (outs), threads.List,
             form.Suffix # op # " " # threads.Text, form.Needs # threads.Needs>;

def : Barrier<".sync", Aligned, AllThreads>, GCCBuiltin<"__builtin_ptx_bar_sync"> {
  let OtherNames = ["llvm.ptx.bar.sync", "llvm.nvvm.bar.sync", "llvm.nvvm.barrier.n"];
}
def : Barrier<".sync", Aligned, SomeThreads>, Formerly<["barrier"]>;
def : Barrier<".sync", Unaligned, AllThreads>, Formerly<["barrier.sync"]>;
def : Barrier<".sync", Unaligned, SomeThreads>, Formerly<["barrier.sync.cnt"]>;
def : Command<"barrier0", "bar.sync 0"> {
  let OtherNames = ["llvm.cuda.syncthreads"];
}

foreach form = [Aligned, Unaligned] in {
  def : Barrier<".arrive", form, SomeThreads>;
  foreach threads = [AllThreads, SomeThreads] in foreach op = [".and", ".or", ".popc"] in {
    defvar t = !if(!eq(op, ".popc"), U32, Pred);
    def : Effect<"barrier.cta.red" # op # form.Name # threads.Name, (outs t:$d), !con(threads.List, (ins Pred:$p)),
                 form.Suffix # ".red" # op # t.Suffix # " $d, " # threads.Text # ", $p", form.Needs # [SM<20>]>;
  }
}

// The older reductions take and give integers.
class OldReduction<string op, list<string> instructions>
    : Effect<"barrier0" # op, (outs I32:$d), (ins I32:$a),
             Block<".pred", ["setp.ne.b32 t, $a, 0"] # instructions>.Text, [SM<20>]>;
foreach op = [".and", ".or"] in
  def : OldReduction<op, ["bar.red" # op # ".pred t, 0, t", "selp.b32 $d, 1, 0, t"]>;
def : OldReduction<".popc", ["bar.red.popc.u32 $d, 0, t"]>;

foreach v = [Variant<".arrive">, Variant<".arrive.relaxed", needs = Hopper>, Variant<".wait">] in
  foreach aligned = ["", ".aligned"] in {
    defvar op = "barrier.cluster" # v.Name # aligned;
    def : Command<op, op, [HasClusters] # v.Needs>;
  }
