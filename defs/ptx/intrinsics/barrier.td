// Barriers across a block.

def : Effect<"barrier.cta.sync.aligned.all", (outs), (ins Src<U32>:$id), "bar.sync $id">,
      GCCBuiltin<"__builtin_ptx_bar_sync"> {
  let OtherNames = ["llvm.ptx.bar.sync", "llvm.nvvm.bar.sync", "llvm.nvvm.barrier.n"];
}
def : Effect<"barrier0", (outs), (ins), "bar.sync 0">;

foreach space = ["cta", "gl", "sys"] in
  def : Effect<"membar." # space, (outs), (ins), "membar." # space, !if(!eq(space, "sys"), [SM<20>], [])>;
