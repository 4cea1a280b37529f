// Asynchronous copies: a few bytes for each thread, or in bulk.

foreach row = [["ca", "4"], ["ca", "8"], ["ca", "16"], ["cg", "16"]] in
  foreach read = [NoExtra, Extra<".s", (ins U32:$read), ", $read">] in {  // Bytes beyond those read are zeroed.
    defvar op = "cp.async." # row[0] # ".shared.global";
    def : Effect<op # "." # row[1] # read.Name, (outs),
                 !con((ins AddressIn<Shared>:$to, AddressIn<Global>:$from), read.List),
                 op # " [$to], [$from], " # row[1] # read.Text, Ampere>;
  }

foreach noinc = ["", ".noinc"] in foreach space = [Generic, Shared] in {
  defvar op = "cp.async.mbarrier.arrive" # noinc # space.Suffix;
  def : Effect<op, (outs), (ins AddressIn<space>:$barrier), op # ".b64 [$barrier]", Ampere>;
}

class WaitForGroups<string op, string mode, list<Predicate> needs>
    : Effect<op # ".wait.group" # mode, (outs), (ins Count<i32>:$pending), op # ".wait_group" # mode # " $pending",
             needs>;
def : Command<"cp.async.commit.group", "cp.async.commit_group", Ampere>;
def : Command<"cp.async.wait.all", "cp.async.wait_all", Ampere>;
def : WaitForGroups<"cp.async", "", Ampere>;
def : Command<"cp.async.bulk.commit.group", "cp.async.bulk.commit_group", Hopper>;
def : WaitForGroups<"cp.async.bulk", "", Hopper>;
def : WaitForGroups<"cp.async.bulk", ".read", Hopper>;

// An argument that is always passed, and counts only if a later one is true. Each setting is an overload.
class Switched<bit isOn, Type t, string name, string suffix>
    : Extra<"", !if(isOn, !dag(ins, [t], [name]), (ins t.VT)), !if(isOn, ", $" # name, ""), !if(isOn, suffix, "")> {
  dag Switch = (ins (i1 isOn));
}
defvar CacheHints = !foreach(isOn, [false, true], Switched<isOn, I64, "policy", ".L2::cache_hint">);
defvar Multicasts = !foreach(isOn, [false, true], Switched<isOn, I16, "blocks", ".multicast::cluster">);

class BulkCopy<string name, dag inputs, string assembly, list<Predicate> needs = []>
    : Effect<"cp.async.bulk" # name, (outs), inputs, "cp.async.bulk" # assembly, Hopper # needs>;

def : BulkCopy<".shared.cta.to.cluster",
               (ins ClusterAddress:$to, AddressIn<Shared>:$barrier, AddressIn<Shared>:$from, U32:$size),
               ".shared::cluster.shared::cta.mbarrier::complete_tx::bytes [$to], [$from], $size, [$barrier]">;

foreach hint = CacheHints in {
  defvar load = (ins AddressIn<Shared>:$barrier, AddressIn<Global>:$from, U32:$size);
  defvar loaded = " [$to], [$from], $size, [$barrier]";
  foreach cast = Multicasts in
    def : BulkCopy<".global.to.shared.cluster",
                   !con((ins ClusterAddress:$to), load, cast.List, hint.List, cast.Switch, hint.Switch),
                   ".shared::cluster.global.mbarrier::complete_tx::bytes" # cast.Suffix # hint.Suffix # loaded
                     # cast.Text # hint.Text>;
  def : BulkCopy<".global.to.shared.cta", !con((ins AddressIn<Shared>:$to), load, hint.List, hint.Switch),
                 ".shared::cta.global.mbarrier::complete_tx::bytes" # hint.Suffix # loaded # hint.Text, [PTX<86>]>;

  foreach mask = [NoExtra, Extra<".bytemask", (ins I16:$mask), ", $mask", ".cp_mask", [SM<100, 86>]>] in
    def : BulkCopy<".shared.cta.to.global" # mask.Name,
                   !con((ins AddressIn<Global>:$to, AddressIn<Shared>:$from, U32:$size), hint.List, hint.Switch,
                        mask.List),
                   ".global.shared::cta.bulk_group" # hint.Suffix # mask.Suffix # " [$to], [$from], $size" # hint.Text
                     # mask.Text, mask.Needs>;

  def : BulkCopy<".prefetch.L2", !con((ins AddressIn<Global>:$from, U32:$size), hint.List, hint.Switch),
                 ".prefetch.L2.global" # hint.Suffix # " [$from], $size" # hint.Text>;
}
