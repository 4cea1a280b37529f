// Reads of special registers. LLVM's first PTX backend called them `llvm.ptx.read.*`.

class ReadRegister<string name, Type t, list<IntrinsicProperty> properties, list<Predicate> needs>
    : NVVM<"read.ptx.sreg." # name, (outs t:$d), (ins),
           "mov" # t.Suffix # " $d, %" # !subst("lanemask.", "lanemask_", name), needs, properties>,
      GCCBuiltin<"__builtin_ptx_read_" # !subst(".", "_", name)> {
  let OtherNames = ["llvm.ptx.read." # name];
}

// One that is fixed for the life of a thread, and one that is not.
class Fixed<string name, list<Predicate> needs = []> : ReadRegister<name, U32, [IntrNoMem], needs> {
  let isReMaterializable = true;
}
class Changing<string name, Type t = U32, list<Predicate> needs = []>
    : ReadRegister<name, t, [IntrNoMem, IntrHasSideEffects], needs>;

foreach name = ["tid", "ntid", "ctaid", "nctaid"] in
  foreach axis = ["x", "y", "z", "w"] in
    def : Fixed<name # "." # axis>;
foreach test = ["eq", "le", "lt", "ge", "gt"] in
  def : Fixed<"lanemask." # test, [SM<20>]>;
def : Fixed<"laneid">;
def : Fixed<"gridid">;
def : Fixed<"nwarpid", [SM<20>]>;
def : Fixed<"nsmid", [SM<20>]>;
def : Pure<"read.ptx.sreg.warpsize", (outs U32:$d), (ins), "mov.u32 $d, WARP_SZ">;

foreach name = ["warpid", "smid", "clock", "pm0", "pm1", "pm2", "pm3"] in
  def : Changing<name>;
def : Changing<"clock64", U64, [SM<20>]>;
