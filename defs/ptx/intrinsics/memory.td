// Address spaces, uniform loads, and hints to the caches.

foreach space = [Global, Shared, Const, Local, Cluster] in
  def : Pure<"isspacep" # !subst("::", ".", space.Suffix), (outs Pred:$d), (ins U64:$a),
             "isspacep" # space.Suffix # " $d, $a", Generic.Needs # space.Needs>;

// Every thread of the warp loads the same address, which nothing writes. The last argument is the alignment.
class LoadUniform<string type, string suffix, DAGOperand result>
    : Reads<"ldu.global." # type, (outs result:$d), (ins Address:$address, i32),
            "ldu.global" # suffix # " $d, [$address]", [SM<20>]>;
def : LoadUniform<"i.i8", ".u8", I16>;
def : LoadUniform<"p", ".b64", I64>;
foreach n = [Lettered<"i.i16", B16>, Lettered<"f.f16", B16>, Lettered<"f.bf16", B16>, Lettered<"i.i32", B32>,
             Lettered<"f.f32", B32>, Lettered<"i.v2i16", B32>, Lettered<"i.v4i8", B32>, Lettered<"f.v2f16", B32>,
             Lettered<"f.v2bf16", B32>, Lettered<"i.i64", B64>, Lettered<"f.f64", B64>] in
  def : LoadUniform<n.Name, n.T.Suffix, n.T>;
foreach kind = ["i", "f"] in foreach unit = [Unit<B32, 2>, Unit<B32, 4>, Unit<B64, 2>] in
  def : LoadUniform<kind # ".v" # unit.Count # kind # unit.Element.Bits, ".v" # unit.Count # unit.Element.Suffix,
                    Tuple<unit.Element, unit.Count>>;

class Prefetch<string name, string op, StateSpace space, list<Predicate> needs = [SM<20>]>
    : Effect<name, (outs), (ins AddressIn<space>:$address), op # " [$address]", needs>;
foreach space = [Generic, Global, Local] in foreach level = [".L1", ".L2"] in
  def : Prefetch<"prefetch" # space.Suffix # level, "prefetch" # space.Suffix # level, space>;
foreach priority = ["last", "normal"] in
  def : Prefetch<"prefetch.global.L2.evict." # priority, "prefetch.global.L2::evict_" # priority, Global, [SM<80, 74>]>;
def : Prefetch<"prefetchu.L1", "prefetchu.L1", Generic>;
foreach space = [Generic, Const, Param] in
  def : Prefetch<"prefetch.tensormap", "prefetch" # space.Suffix # ".tensormap", space, Hopper>;

foreach space = [Generic, Global] in
  foreach v = [Variant<"applypriority" # space.Suffix # ".L2.evict.normal",
                       "applypriority" # space.Suffix # ".L2::evict_normal">,
               Variant<"discard" # space.Suffix # ".L2">] in
    def : Effect<v.Name, (outs), (ins AddressIn<space>:$address, Immediate<i64, 128, 128>:$size),
                 v.Suffix # " [$address], $size", [SM<80, 74>]>;

// Zeroes shared memory.
foreach space = [Generic, Shared] in
  def : Effect<"st.bulk" # !if(!eq(space, Shared), ".shared.cta", ""), (outs),
               (ins AddressIn<space>:$address, U64:$size, Immediate<i64, 0, 0>:$fill),
               "st.bulk" # !if(!eq(space, Shared), ".shared::cta", "") # " [$address], $size, $fill", [SM<100, 86>]>;
