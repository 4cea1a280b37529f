// The shared memory of other blocks, and taking over clusters that have not started.

foreach v = [Plain, Variant<".shared.cluster", ".shared::cluster">] in {
  def : Pure<"mapa" # v.Name, (outs U64:$d), (ins U64:$a, Src<U32>:$rank), "mapa" # v.Suffix # ".u64 $d, $a, $rank",
             [HasClusters]>;
  def : Pure<"getctarank" # v.Name, (outs U32:$d), (ins U64:$a), "getctarank" # v.Suffix # ".u64 $d, $a",
             [HasClusters]>;
}

defvar HasLaunchControl = [SM<100, 86>];

foreach v = [Plain, Variant<".multicast", ".multicast::cluster::all", Blackwell>] in
  def : Effect<"clusterlaunchcontrol.try_cancel.async" # v.Name # ".shared", (outs),
               (ins AddressIn<Shared>:$response, AddressIn<Shared>:$barrier),
               "clusterlaunchcontrol.try_cancel.async.shared::cta.mbarrier::complete_tx::bytes" # v.Suffix
                 # ".b128 [$response], [$barrier]", HasLaunchControl # v.Needs>;

class QueryCancel<string name, string query, Type t>
    : Computes<"clusterlaunchcontrol.query_cancel." # name,
               "clusterlaunchcontrol.query_cancel." # query # t.Suffix # ".b128", t, [B128], HasLaunchControl>;
def : QueryCancel<"is_canceled", "is_canceled", Pred>;
foreach axis = ["x", "y", "z"] in
  def : QueryCancel<"get_first_ctaid." # axis, "get_first_ctaid::" # axis, I32>;
