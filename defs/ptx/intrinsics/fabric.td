// Copies and reductions between shared memory and a logical endpoint, which stands for memory elsewhere on the fabric.
// Each may fail, and reports at its barrier. LLVM has no intrinsic for them.

defvar HasFabric = [SM<100, 93>];

// How a barrier counts what is done: what is fetched by the byte, and what is sent in units of sixteen.
class Reported<string unit> {
  string Text = ".mbarrier::complete_tx::" # unit # ".mbarrier::report::fabric";
}
defvar Fetched = Reported<"bytes">.Text;
defvar Sent    = Reported<"16B">.Text;

// Whether the endpoint stands for several memories, and the offset of a counter there to which the bytes are added.
def Multimem : Flag<".multimem">;
def Counted  : Extra<".counted", (ins U64:$counter), ", $counter", ".counted::bytes">;
defvar Remote = (ins U32:$endpoint, U64:$offset);
defvar FabricHints = [NoExtra, Extra<"", (ins I64:$policy), ", $policy", ".L2::cache_hint", [PTX<94>]>];

// For example: fabric.try_get.async.shared::cta.mbarrier::complete_tx::bytes.mbarrier::report::fabric.relaxed.sys.b128
class Fabric<string op, string name, dag inputs, string modifiers, string last, list<Predicate> needs = []>
    : Effect<"fabric." # op # name, (outs), inputs, "fabric." # op # ".async" # modifiers # ".relaxed.sys" # last,
             HasFabric # needs>;

class FabricSend<string op, string reduction, Extra counter, Extra last>
    : Fabric<op, counter.Name # last.Name # !if(!eq(op, "try_put"), "", reduction),
             !con(Remote, counter.List, (ins AddressIn<Shared>:$from, U32:$size, AddressIn<Shared>:$barrier,
                                             Multimem:$multimem), last.List),
             "${multimem}.shared::cta" # !strconcat(Sent, counter.Suffix, last.Suffix),
             reduction # " [$endpoint, $offset" # counter.Text # "], [$from], $size, [$barrier]" # last.Text,
             last.Needs>;

defvar FabricGet = !con((ins AddressIn<Shared>:$to), Remote, (ins U32:$size, AddressIn<Shared>:$barrier));
// The manual has the hint from PTX 9.4, and ptxas takes it earlier.
foreach hint = FabricHints in {
  def : Fabric<"try_get", "", !con(FabricGet, hint.List), !strconcat(".shared::cta", Fetched, hint.Suffix),
               ".b128 [$to], [$endpoint, $offset], $size, [$barrier]" # hint.Text, hint.Needs>, Cautious;
  foreach counter = [NoExtra, Counted] in
    def : FabricSend<"try_put", ".b128", counter, hint>, Cautious;
}
def : FabricSend<"try_put", ".b128", NoExtra, Extra<".cp_mask", (ins I16:$mask), ", $mask", ".cp_mask">>;

defvar FabricSums = BulkReductions<[".add"], [".u32", ".u64", ".f16", ".bf16", ".f32"]>.List;
foreach op = !listconcat(BulkLogic, BulkExtremes, FabricSums, [".add.f64"]) in foreach counter = [NoExtra, Counted] in
  def : FabricSend<"try_red", op, counter, NoExtra>;

// Fetches the reduction over all the memories of an endpoint. Every thread of the warp takes part.
foreach op = !listconcat(BulkLogic, BulkExtremes, FabricSums, [".add.acc::f32.f16", ".add.acc::f32.bf16"]) in
  def : Fabric<"try_pullred", !subst("::", ".", op), FabricGet, !strconcat(".multimem.shared::cta", Fetched),
               op # ".sync [$to], [$endpoint, $offset], $size, [$barrier], 0xffffffff",
               !if(!eq(!find(op, "acc"), -1), [], Blackwell)>;

// The operand comes from shared memory, and the old value goes there.
foreach op = !listconcat(BulkLogic, BulkReductions<[".exch", ".cas"], [".b32", ".b64", ".b128"]>.List,
                         BulkReductions<[".min", ".max", ".add"], [".u32", ".u64", ".f16x2", ".bf16x2"]>.List,
                         [".add.f32", ".add.f64"]) in
  def : Fabric<"try_atom", op,
               !con(Remote, (ins AddressIn<Shared>:$to, AddressIn<Shared>:$from, AddressIn<Shared>:$barrier)),
               !strconcat(".shared::cta", Sent), op # " [$endpoint, $offset], [$to], [$from], [$barrier]", [PTX<94>]>;

// Tiles of a tensor that lies at an endpoint.
foreach rank = [1, 2, 3, 4, 5] in {
  defvar name = ".tensor." # rank # "d";
  defvar tile = !con((ins U64:$map), Remote, (ins Tuple<S32, rank>:$at));
  def : Fabric<"try_get", name, !con((ins AddressIn<Shared>:$to), tile, (ins AddressIn<Shared>:$barrier)),
               !strconcat(name, ".shared::cta.tile", Fetched, ".override::global_address"),
               ".b128 [$to], [$map, $endpoint, $offset, $at], [$barrier]", Rubin>;
  def : Fabric<"try_put", name, !con(tile, (ins AddressIn<Shared>:$from, U32:$size, AddressIn<Shared>:$barrier)),
               !strconcat(name, ".shared::cta.tile", Sent, ".override::global_address"),
               ".b128 [$map, $endpoint, $offset, $at], [$from], $size, [$barrier]", Rubin>;
}

// A cache policy for the first `primary` bytes at an offset, and for the rest of `total`.
def : Pure<"createpolicy.range.fabric", (outs I64:$d),
           !con(Remote, (ins U32:$primary, U32:$total,
                             ImmediateModifier<i32, [".L2::evict_normal", ".L2::evict_first", ".L2::evict_last",
                                                     ".L2::evict_unchanged"]>:$priority,
                             ImmediateModifier<i1, [".L2::evict_unchanged", ".L2::evict_first"]>:$evictsRest)),
           "createpolicy.range.fabric${priority}${evictsRest}.b64 $d, [$endpoint, $offset], $primary, $total",
           [SM<100, 94>]>;

foreach op = ["submit", "submit.op_restrict::fetching", "wait.sync_restrict::reads"] in
  def : UnlistedCommand<"fabric." # op, HasFabric>;
def : UnlistedCommand<"fabric.submit.commit_group", [SM<100, 95>]>;
def : Effect<"fabric.wait.sync_restrict.read", (outs), (ins Count<i32>:$pending),
             "fabric.wait.sync_restrict::read $pending", [SM<100, 95>]>;
foreach proxies = ["fabric::fabric", "fabric::generic", "generic::fabric"] in
  foreach order = [".acquire", ".release"] in
    def : UnlistedCommand<"fence.proxy." # proxies # ".alias" # order # ".sys", HasFabric>;
