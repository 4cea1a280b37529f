// Instructions that LLVM has no intrinsic for. Each is named `llvm.nvvm.` and its opcode, less what never varies.

class Unlisted<string op, Type result, list<Type> arguments, list<Predicate> needs>
    : Computes<op, op, result, arguments, needs>;

// A half of the carry-less product of the first two, xor the third.
foreach half = [".lo", ".hi"] in
  def : Unlisted<"clmad" # half # ".u64", U64, [U64, U64, U64], [SM<80, 93>]>;

// Arithmetic on four bytes at once.
defvar HasByteLanes = [Family<[107, 120], 92>];
foreach lanes = [".s8x4", ".u8x4"] in
  foreach op = ["add", "add.sat", "sub", "sub.sat", "min", "max"] in
    def : Pure<op # lanes, (outs I32:$d), (ins I32:$a, I32:$b), op # lanes # " $d, $a, $b", HasByteLanes>;
def : Pure<"neg.s8x4", (outs I32:$d), (ins I32:$a), "neg.s8x4 $d, $a", HasByteLanes>;

// Between pairs of bfloats and pairs of 8 or 6 bits.
foreach pair = [".e4m3x2", ".e5m2x2", ".e2m3x2", ".e3m2x2"] in foreach relu = ["", ".relu"] in {
  def : Unlisted<"cvt.rn.satfinite" # relu # pair # ".bf16x2", I16, [BF16x2], Blackwell # [PTX<91>]>;
  defvar widen = "cvt.rn" # relu # ".bf16x2" # pair;
  def : Pure<widen, (outs BF16x2:$d), (ins I16:$a), widen # " $d, $a", Blackwell # [PTX<92>]>;
}

// A value in memory: a number, or a vector of them.
class Datum<string suffix, DAGOperand operand> {
  string Suffix = suffix;
  DAGOperand Operand = operand;
}
class OneOf<Type t> : Datum<t.Suffix, t>;
class VectorOf<Type t, int count> : Datum<".v" # count # t.Suffix, Tuple<t, count>>;

// The operations that combine such a value with memory.
class Reductions<list<string> ops, list<Datum> data> {
  list<string> Ops = ops;
  list<Datum> Data = data;
}

// Stores and reductions in the shared memory of another block, which count their bytes at a barrier there.
defvar HasAsyncStores = [SM<90, 81>];
class AsyncStore<string name, string op, string last, Datum d>
    : Effect<name # last # d.Suffix, (outs), (ins ClusterAddress:$address, d.Operand:$a, ClusterAddress:$barrier),
             op # ".shared::cluster.mbarrier::complete_tx::bytes" # last # d.Suffix # " [$address], $a, [$barrier]",
             HasAsyncStores>;
foreach d = [OneOf<B32>, OneOf<B64>, VectorOf<B32, 2>, VectorOf<B32, 4>, VectorOf<B64, 2>] in
  def : AsyncStore<"st.async", "st.async.weak", "", d>;
foreach r = [Reductions<[".inc", ".dec"], [OneOf<U32>]>, Reductions<[".min", ".max"], [OneOf<S32>, OneOf<U32>]>,
             Reductions<[".and", ".or", ".xor"], [OneOf<I32>]>, Reductions<[".add"], [OneOf<U32>, OneOf<U64>]>] in
  foreach op = r.Ops in foreach d = r.Data in
    def : AsyncStore<"red.async", "red.async.relaxed.cluster", op, d>;

// Accesses to an address that stands for memory on several GPUs. They are relaxed across the system.
defvar HasMultimem = [SM<90, 81>];
class MultimemWrite<string op, string last, Datum d>
    : Effect<op # last # d.Suffix, (outs), (ins AddressIn<Global>:$address, d.Operand:$a),
             op # ".relaxed.sys.global" # last # d.Suffix # " [$address], $a", HasMultimem>;
class MultimemLoad<string last, Datum d, list<Predicate> needs = []>
    : Effect<"multimem.ld_reduce" # !subst("::", ".", last) # d.Suffix, (outs d.Operand:$d),
             (ins AddressIn<Global>:$address),
             "multimem.ld_reduce.relaxed.sys.global" # last # d.Suffix # " $d, [$address]", HasMultimem # needs>;

defvar MultimemFloats = [OneOf<F32>, OneOf<F64>, VectorOf<F32, 2>, VectorOf<F32, 4>];
defvar MultimemHalves = [OneOf<F16x2>, OneOf<BF16x2>, VectorOf<F16x2, 2>, VectorOf<BF16x2, 2>, VectorOf<F16x2, 4>,
                         VectorOf<BF16x2, 4>];
foreach d = [OneOf<I32>, OneOf<I64>] # MultimemFloats # MultimemHalves in
  def : MultimemWrite<"multimem.st", "", d>;
foreach r = [Reductions<[".min", ".max"], [OneOf<S32>, OneOf<U32>, OneOf<S64>, OneOf<U64>]>,
             Reductions<[".and", ".or", ".xor"], [OneOf<I32>, OneOf<I64>]>,
             Reductions<[".add"], [OneOf<U32>, OneOf<U64>] # MultimemFloats # MultimemHalves>] in
  foreach op = r.Ops in foreach d = r.Data in {
    def : MultimemWrite<"multimem.red", op, d>;
    def : MultimemLoad<op, d>;
  }
foreach d = MultimemHalves in {
  def : MultimemLoad<".min", d>;
  def : MultimemLoad<".max", d>;
  def : MultimemLoad<".add.acc::f32", d, [PTX<82>]>;
}
def : Effect<"multimem.cp.async.bulk", (outs), (ins AddressIn<Global>:$to, AddressIn<Shared>:$from, U32:$size),
             "multimem.cp.async.bulk.global.shared::cta.bulk_group [$to], [$from], $size", [SM<90, 91>]>;
