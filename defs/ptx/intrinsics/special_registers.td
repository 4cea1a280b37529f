// Reads of special registers. LLVM's first PTX backend called them `llvm.ptx.read.*`.

class ReadRegister<string name, string axis, Type t, list<IntrinsicProperty> properties, list<Predicate> needs>
    : NVVM<"read.ptx.sreg." # name # axis, (outs t:$d), (ins),
           "mov" # t.Suffix # " $d, %" # !subst(".", "_", name) # axis, needs, properties>,
      GCCBuiltin<"__builtin_ptx_read_" # !subst(".", "_", name # axis)> {
  let OtherNames = ["llvm.ptx.read." # name # axis];
}

// One that is fixed for the life of a thread, and one that is not.
class Fixed<string name, list<Predicate> needs = [], string axis = "", Type t = U32>
    : ReadRegister<name, axis, t, [IntrNoMem], needs> {
  let isReMaterializable = true;
}
class Changing<string name, Type t = U32, list<Predicate> needs = []>
    : ReadRegister<name, "", t, [IntrNoMem, IntrHasSideEffects], needs>;

foreach axis = [".x", ".y", ".z", ".w"] in {
  // A block has at most 1024 threads, and a grid fewer than 2^31 blocks along x and 2^16 along the other axes.
  let ResultBits = 10 in def : Fixed<"tid", [], axis>;
  // Every size is at least one, but the fourth, which is always zero.
  defvar isUsed = !ne(axis, ".w");
  let ResultBits = 11, IsPositive = isUsed in def : Fixed<"ntid", [], axis>;
  let ResultBits = !if(!eq(axis, ".x"), 31, 16) in {
    let IsIndex = true in def : Fixed<"ctaid", [], axis>;
    let IsPositive = isUsed in def : Fixed<"nctaid", [], axis>;
  }
  foreach name = ["clusterid", "nclusterid", "cluster.ctaid", "cluster.nctaid"] in
    def : Fixed<name, [HasClusters], axis>;
}
foreach test = ["eq", "le", "lt", "ge", "gt"] in
  def : Fixed<"lanemask." # test, [SM<20>]>;
foreach number = 0...31 in
  def : Fixed<"envreg" # number, t = I32>;
let ResultBits = 5 in def : Fixed<"laneid">;
// Cooperative groups read these by assembly. Once two reads are merged, ptxas sees that their shuffles have one mask.
foreach name = ["laneid", "lanemask.eq", "lanemask.le", "lanemask.lt", "lanemask.ge", "lanemask.gt"] in
  def : InlineRead<"mov.u32 $0, %" # !subst(".", "_", name) # ";", "llvm.nvvm.read.ptx.sreg." # name>;
def : Fixed<"gridid">;
def : Fixed<"nwarpid", [SM<20>]>;
def : Fixed<"nsmid", [SM<20>]>;
def : Fixed<"cluster.ctarank", [HasClusters]>;
def : Fixed<"cluster.nctarank", [HasClusters]>;
def : Fixed<"total_smem_size", [SM<20, 41>]>;
def : Fixed<"dynamic_smem_size", [SM<20, 41>]>;
def : Fixed<"aggr_smem_size", [SM<90, 81>]>;
def : Pure<"read.ptx.sreg.warpsize", (outs U32:$d), (ins), "mov.u32 $d, WARP_SZ">;
def : Pure<"is_explicit_cluster", (outs Pred:$d), (ins), "mov.pred $d, %is_explicit_cluster", [HasClusters]>;

foreach name = ["warpid", "smid", "clock", "pm0", "pm1", "pm2", "pm3"] in
  def : Changing<name>;
def : Changing<"clock64", U64, [SM<20>]>;
def : Changing<"globaltimer", U64, [SM<30>]>;
def : Changing<"globaltimer.lo", U32, [SM<30>]>;
