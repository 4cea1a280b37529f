// Barriers that are objects in shared memory, and count arrivals and bytes.

class MBarrier<string name, string op, dag outputs, DAGOperand address, Extra extra, list<Predicate> needs>
    : Effect<"mbarrier" # name, outputs, !con((ins address:$barrier), extra.List),
             "mbarrier" # op # "[$barrier]" # extra.Text, needs>;

def WithCount : Extra<"", (ins U32:$count), ", $count">;
def WithState : Extra<"", (ins I64:$state), ", $state">;
defvar Arrivals = [Variant<".arrive">, Variant<".arrive.drop", ".arrive_drop">];

// Ampere's forms.
foreach space = [Generic, Shared] in {
  defvar s = space.Suffix;
  defvar address = AddressIn<space>;
  def : MBarrier<".init" # s, ".init" # s # ".b64 ", (outs), address, WithCount, Ampere>;
  def : MBarrier<".inval" # s, ".inval" # s # ".b64 ", (outs), address, NoExtra, Ampere>;
  def : MBarrier<".test.wait" # s, ".test_wait" # s # ".b64 $d, ", (outs Pred:$d), address, WithState, Ampere>;
  foreach v = Arrivals in {
    def : MBarrier<v.Name # s, v.Suffix # s # ".b64 $d, ", (outs I64:$d), address, NoExtra, Ampere>;
    def : MBarrier<v.Name # ".noComplete" # s, v.Suffix # ".noComplete" # s # ".b64 $d, ", (outs I64:$d), address,
                   WithCount, Ampere>;
  }
}
def : Pure<"mbarrier.pending.count", (outs U32:$d), (ins I64:$state), "mbarrier.pending_count.b64 $d, $state", Ampere>;

// Orderings with their scopes. The default, `ordered` within the block, is left out, since older PTX cannot spell it.
class Scopes<string ordered> {
  list<Variant> List = [Variant<".scope.cta", "">,
                        Variant<".scope.cluster", ordered # ".cluster", Hopper>,
                        Variant<".relaxed.scope.cta", ".relaxed.cta", [SM<90, 86>]>,
                        Variant<".relaxed.scope.cluster", ".relaxed.cluster", [SM<90, 86>]>];
}

// An arrival at another block's barrier gives no state.
foreach v = Arrivals in foreach tx = [Plain, Variant<".expect.tx", ".expect_tx", Hopper>] in
  foreach scope = Scopes<".release">.List in {
    defvar name = v.Name # tx.Name # scope.Name;
    defvar op = v.Suffix # tx.Suffix # scope.Suffix;
    def : MBarrier<name # ".space.cta", op # ".shared.b64 $d, ", (outs I64:$d), AddressIn<Shared>, WithCount,
                   [SM<90, 78>] # tx.Needs # scope.Needs>;
    def : MBarrier<name # ".space.cluster", op # ".shared::cluster.b64 _, ", (outs), ClusterAddress, WithCount,
                   Hopper # scope.Needs>;
  }

foreach op = [".expect", ".complete"] in foreach scope = [".cta", ".cluster"] in {
  defvar name = op # ".tx.scope" # scope;
  defvar relaxed = op # "_tx.relaxed" # scope;
  def : MBarrier<name # ".space.cta", relaxed # ".shared.b64 ", (outs), AddressIn<Shared>, WithCount, Hopper>;
  def : MBarrier<name # ".space.cluster", relaxed # ".shared::cluster.b64 ", (outs), ClusterAddress, WithCount, Hopper>;
}

// Waiting for a phase, which is named by a state or by its parity. ".tl" adds a time limit.
class Wait<string op, Extra phase, Variant scope, list<Predicate> needs>
    : MBarrier<op # ".wait" # phase.Name # scope.Name # ".space.cta",
               op # "_wait" # phase.Suffix # scope.Suffix # ".shared.b64 $d, ", (outs Pred:$d), AddressIn<Shared>,
               phase, needs # phase.Needs # scope.Needs>;

foreach phase = [WithState, Extra<".parity", (ins U32:$parity), ", $parity", ".parity", [PTX<71>]>] in
  foreach scope = Scopes<".acquire">.List in {
    def : Wait<".test", phase, scope, Ampere>;
    def : Wait<".try", phase, scope, [SM<90, 78>]>;
    def : Wait<".try", Extra<phase.Name # ".tl", !con(phase.List, (ins Src<U32>:$time)), phase.Text # ", $time",
                             phase.Suffix>, scope, [SM<90, 78>]>;
  }
