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
foreach type = [".s16x2", ".u16x2", ".u32"] in
  def : Pure<"add.sat" # type, (outs I32:$d), (ins I32:$a, I32:$b), "add.sat" # type # " $d, $a, $b", HasByteLanes>;

// Of an angle in whole turns.
foreach op = ["sin", "cos"] in
  def : Unlisted<op # ".approx.2pi.ftz.f32", F32, [F32], [SM<20, 95>]>;

foreach name = ["locality_domain_id", "locality_domain_supplemental_sm"] in
  def : Pinned<"read.ptx.sreg." # name, (outs U32:$d), (ins), "mov.u32 $d, %" # name, [SM<100, 95>]>;

// Between pairs of bfloats and pairs of 8 or 6 bits.
foreach pair = [".e4m3x2", ".e5m2x2", ".e2m3x2", ".e3m2x2"] in foreach relu = ["", ".relu"] in {
  def : Unlisted<"cvt.rn.satfinite" # relu # pair # ".bf16x2", I16, [BF16x2], Blackwell # [PTX<91>]>;
  defvar widen = "cvt.rn" # relu # ".bf16x2" # pair;
  def : Pure<widen, (outs BF16x2:$d), (ins I16:$a), widen # " $d, $a", Blackwell # [PTX<92>]>;
}
foreach pair = [".e2m3x2", ".e3m2x2"] in foreach relu = ["", ".relu"] in
  def : Unlisted<"cvt.rn.satfinite" # relu # pair # ".f16x2", I16, [F16x2], Blackwell # [PTX<91>]>;

// Pairs of 4 bits, which PTX wants in a register of 8, and pairs of fixed-point bytes with a pair of scales.
foreach relu = ["", ".relu"] in {
  foreach t = [F16x2, BF16x2] in {
    defvar narrow = "cvt.rn.satfinite" # relu # ".e2m1x2" # t.Suffix;
    def : Pure<narrow, (outs I16:$d), (ins t:$a), Block<".b8", [narrow # " t, $a", "cvt.u16.u8 $d, t"]>.Text,
               Blackwell # [PTX<91>]>;
  }
  defvar widen = "cvt.rn" # relu # ".bf16x2.e2m1x2";
  def : Pure<widen, (outs BF16x2:$d), (ins I16:$a), Block<".b8", ["cvt.u8.u16 t, $a", widen # " $d, t"]>.Text,
             Blackwell # [PTX<92>]>;

  defvar scaled = "cvt.rn.satfinite" # relu # ".scaled";
  defvar needs = [Arch<[100, 101, 103, 107, 110, 120, 121], 91>];
  def : Pure<scaled # ".s2f6x2.f32", (outs I16:$d), (ins F32:$a, F32:$b, I16:$scales),
             scaled # "::n2::ue8m0.s2f6x2.f32 $d, $a, $b, $scales", needs>;
  def : Pure<scaled # ".s2f6x2.bf16x2", (outs I16:$d), (ins BF16x2:$a, I16:$scales),
             scaled # "::n2::ue8m0.s2f6x2.bf16x2 $d, $a, $scales", needs>;
  def : Pure<scaled # ".bf16x2.s2f6x2", (outs BF16x2:$d), (ins I16:$a, I16:$scales),
             scaled # "::n2::ue8m0.bf16x2.s2f6x2 $d, $a, $scales", needs>;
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
let Predicates = [SM<90, 92>] in
  def : AsyncStore<"st.async", "st.async.weak", "", OneOf<B128>>;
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

// In bulk the values are in shared memory, so these name only their type.
class BulkReductions<list<string> ops, list<string> types> {
  list<string> List = !listflatten(!foreach(op, ops, !foreach(type, types, op # type)));
}
defvar BulkLogic    = BulkReductions<[".and", ".or", ".xor"], [".b32", ".b64"]>.List;
defvar BulkExtremes = BulkReductions<[".min", ".max"], [".s32", ".u32", ".s64", ".u64", ".f16", ".bf16"]>.List;
foreach op = !listconcat(BulkLogic, BulkExtremes, BulkReductions<[".inc", ".dec"], [".u32"]>.List,
                         BulkReductions<[".add"], [".u32", ".u64", ".f64", ".noftz.f16", ".noftz.bf16"]>.List) in
  def : Effect<"multimem.cp.reduce.async.bulk" # op, (outs),
               (ins AddressIn<Global>:$to, AddressIn<Shared>:$from, U32:$size),
               "multimem.cp.reduce.async.bulk.global.shared::cta.bulk_group" # op # " [$to], [$from], $size",
               [SM<90, 91>]>;

// Releases to global memory that the thread does not wait for.
class AsyncRelease<string op, string scope, string last, Type t, int version>
    : Effect<op # ".release" # scope # last # t.Suffix, (outs), (ins AddressIn<Global>:$address, t:$a),
             op # ".release" # scope # ".global" # last # t.Suffix # " [$address], $a", [SM<100, version>]>;
foreach multimem = ["", "multimem."] in foreach scope = [".gpu", ".sys"] in {
  defvar version = !if(!empty(multimem), 87, 93);
  foreach t = [B32, B64] in
    def : AsyncRelease<multimem # "st.async", scope, "", t, version>;
  foreach t = [U32, U64] in
    def : AsyncRelease<multimem # "red.async", scope, ".add", t, version>;
}

// The second layout of a barrier counts fewer arrivals, and has room for the reports of fabric.td's copies.
foreach layout = ["v0", "v1"] in {
  def : MBarrier<".init.layout." # layout, ".init.layout::" # layout # ".shared.b64 ", (outs), AddressIn<Shared>,
                 WithCount, [SM<90, 93>]>;
  def : MBarrier<".check_layout." # layout, ".check_layout.layout::" # layout # ".shared::cta.b64 $d, ",
                 (outs Pred:$d), AddressIn<Shared>, NoExtra, [SM<90, 93>]>;
}
foreach op = [".test_wait", ".try_wait"] in foreach scope = [".cta", ".cluster"] in
  def : MBarrier<op # ".parity.primary" # scope,
                 op # ".parity.phase_type::primary.acquire" # scope # ".shared::cta.b64 $d|$hasReport, ",
                 (outs Pred:$d, Pred:$hasReport), AddressIn<Shared>, Extra<"", (ins U32:$parity), ", $parity">,
                 [SM<90, 93>]>;

class UnlistedCommand<string op, list<Predicate> needs> : Command<!subst("::", ".", op), op, needs>;
foreach order = [".acquire", ".release"] in
  def : UnlistedCommand<"fence.proxy.alias" # order # ".sys", [SM<90, 94>]>;
foreach scope = [".cta", ".cluster"] in
  def : UnlistedCommand<"fence.proxy.async::generic.release.sync_restrict::shared::cluster::read" # scope,
                        [SM<90, 94>]>;
def : UnlistedCommand<"fence.alias.sync_restrict::read.release.sys", [SM<90, 95>]>;
def : Effect<"cp.async.bulk.wait_group.sync_restrict.proxy.async", (outs), (ins Count<i32>:$pending),
             "cp.async.bulk.wait_group.sync_restrict::proxy::async $pending", [SM<90, 95>]>;

// The "a" and "f" variants of sm_107.
defvar Rubin = [Family<[107], 94>];
def : Effect<"applypriority.async.bulk", (outs), (ins AddressIn<Global>:$address, U32:$size),
             "applypriority.async.bulk.global.bulk_group.L2::evict_normal [$address], $size", Rubin>;
def : Prefetch<"prefetch.global.L1.32B.valid_addr", "prefetch.global.L1::32B.valid_addr", Global, [SM<90, 94>]>;
def : Effect<"tensormap.query.alloc.class.large", (outs Pred:$d), (ins Address:$map),
             "tensormap.query.alloc_class_large${MapSpace}.b1024 $d, [$map]", HasSpecificHopper # [PTX<95>]>;

// A copy that ignores so many bytes at each end of its source.
def : BulkCopy<".global.to.shared.cta.ignore_oob",
               (ins AddressIn<Shared>:$to, AddressIn<Shared>:$barrier, AddressIn<Global>:$from, U32:$size, U32:$before,
                    U32:$after),
               ".shared::cta.global.mbarrier::complete_tx::bytes.ignore_oob [$to], [$from], $size, $before, $after, "
                 # "[$barrier]", [PTX<92>]>;

// On sm_107 a mask of blocks has 32 bits, and a barrier can be signalled in several blocks at once.
def WideMulticast : Extra<".multicast.32b", (ins I32:$blocks), ", $blocks", ".multicast::cluster::32b", Rubin>;
def : BulkCopy<".global.to.shared.cluster.multicast.32b",
               (ins ClusterAddress:$to, AddressIn<Shared>:$barrier, AddressIn<Global>:$from, U32:$size, I32:$blocks),
               ".shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster::32b [$to], [$from], $size, "
                 # "[$barrier], $blocks", Rubin>;
def : BulkCopy<".prefetch.L2.evict_last", (ins AddressIn<Global>:$from, U32:$size),
               ".prefetch.L2.global.L2::evict_last [$from], $size", Rubin>;
foreach op = [".arrive", ".arrive.expect_tx", ".arrive_drop", ".arrive_drop.expect_tx", ".complete_tx"] in
  def : MBarrier<op # ".multicast.32b",
                 op # !if(!eq(op, ".complete_tx"), ".relaxed", ".release")
                   # ".cluster.shared::cluster.multicast::cluster::32b.b64 " # !if(!eq(op, ".complete_tx"), "", "_, "),
                 (outs), ClusterAddress, Extra<"", (ins U32:$count, I32:$blocks), ", $count, $blocks">, Rubin>;

foreach blocks = [1, 2] in {
  defvar cg = ".cg" # blocks;
  defvar group = ".cta_group::" # blocks;
  def : TCGen<".alloc.exclusive.shared" # cg, (ins AddressIn<Shared>:$result, U32:$columns),
              ".alloc.exclusive" # group # ".sync.aligned.shared::cta.b32 [$result], $columns", [PTX<94>]>;
  def : TCGen<".dealloc.exclusive" # cg, (ins U32:$address, U32:$columns),
              ".dealloc.exclusive" # group # ".sync.aligned.b32 $address, $columns", [PTX<94>]>;
  // `.read` signals as soon as A has been read.
  foreach read = [Plain, Variant<".read", ".sync_restrict::shared::read::mma::a">] in
    foreach cast = [WideMulticast] # !if(!eq(read, Plain), []<Extra>, [NoExtra]) in
      def : TCGen<".commit" # read.Name # cast.Name # ".shared" # cg, !con((ins AddressIn<Shared>:$barrier), cast.List),
                  ".commit" # group # ".mbarrier::arrive::one" # read.Suffix # ".shared::cluster" # cast.Suffix
                    # ".b64 [$barrier]" # cast.Text, Rubin>;
}
