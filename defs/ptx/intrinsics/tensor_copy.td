// Bulk copies of a tensor's tiles, which a tensor map describes.

// How a tile is found: by so many coordinates and, for im2col, offsets.
class Tiling<string name, string suffix, int rank, int offsets = 0, list<Predicate> needs = [], int coordinates = rank>
    : Variant<name # "." # rank # "d", suffix, needs> {
  string Rank = ".tensor." # rank # "d";
  dag List = !con((ins U64:$map, Tuple<S32, coordinates>:$at), !if(offsets, (ins Tuple<I16, offsets>:$offsets), (ins)));
  string Offsets = !if(offsets, ", $offsets", "");
}

defvar Tiles   = !foreach(rank, [1, 2, 3, 4, 5], Tiling<".tile", ".tile", rank>);
defvar Columns = !foreach(rank, [3, 4, 5], Tiling<".im2col", ".im2col", rank, !sub(rank, 2)>);
defvar Stored  = Tiles # !foreach(rank, [3, 4, 5], Tiling<".im2col", ".im2col_no_offs", rank>);

// Blackwell's modes. Two of them need no "a" or "f" variant to load a block's own memory.
class NewTilings<list<Predicate> needs> {
  list<Tiling> List = [Tiling<".tile.gather4", ".tile::gather4", 2, 0, needs, 5>]
                    # !foreach(rank, [3, 4, 5], Tiling<".im2col.w", ".im2col::w", rank, 2, needs>)
                    # !foreach(rank, [3, 4, 5], Tiling<".im2col.w.128", ".im2col::w::128", rank, 2, HasTensorMemory>);
}

def CopyGroup : ImmediateModifier<i32, ["", ".cta_group::1", ".cta_group::2"]> {
  let Needs = [[], HasTensorMemory, HasTensorMemory];
}

class LoadTile<string name, string space, DAGOperand to, Tiling t, dag inputs, string modifiers, string operands,
               list<Predicate> needs = []>
    : BulkCopy<".tensor.g2s" # name # t.Name, !con((ins to:$to, AddressIn<Shared>:$barrier), t.List, inputs),
               t.Rank # space # ".global" # t.Suffix # ".mbarrier::complete_tx::bytes" # modifiers
                 # " [$to], [$map, $at], [$barrier]" # t.Offsets # operands, t.Needs # needs>;

class StoreTile<string name, string op, string reduction, Tiling t, Switched hint>
    : Effect<"cp.async.bulk.tensor" # name # reduction # t.Name, (outs),
             !con((ins AddressIn<Shared>:$from), t.List, hint.List, hint.Switch),
             op # t.Rank # ".global.shared::cta" # reduction # t.Suffix # ".bulk_group" # hint.Suffix
               # " [$map, $at], [$from]" # hint.Text, Hopper # t.Needs>;

foreach hint = CacheHints in {
  foreach t = Tiles # Columns # NewTilings<HasTensorMemory>.List in {
    // Until LLVM 21 there was no argument for the group.
    foreach group = [Extra<"", (ins CopyGroup:$group), "", "${group}">] # !if(!empty(t.Needs), [NoExtra], []<Extra>) in
      foreach cast = Multicasts in
        def : LoadTile<"", ".shared::cluster", ClusterAddress, t,
                       !con(cast.List, hint.List, cast.Switch, hint.Switch, group.List),
                       cast.Suffix # hint.Suffix # group.Suffix, cast.Text # hint.Text>;
    def : BulkCopy<".tensor.prefetch" # t.Name, !con(t.List, hint.List, hint.Switch),
                   ".prefetch" # t.Rank # ".L2.global" # t.Suffix # hint.Suffix # " [$map, $at]" # t.Offsets
                     # hint.Text, t.Needs>;
  }
  foreach t = Tiles # Columns # NewTilings<[SM<100>]>.List in
    def : LoadTile<".cta", ".shared::cta", AddressIn<Shared>, t, !con(hint.List, hint.Switch), hint.Suffix, hint.Text,
                   [PTX<86>]>;

  foreach t = Stored # [Tiling<".tile.scatter4", ".tile::scatter4", 2, 0, HasTensorMemory, 5>] in
    def : StoreTile<".s2g", "cp.async.bulk", "", t, hint>;
  foreach t = Stored in foreach reduction = [".add", ".min", ".max", ".inc", ".dec", ".and", ".or", ".xor"] in
    def : StoreTile<".reduce", "cp.reduce.async.bulk", reduction, t, hint>;
}

// Changes one field of a tensor map. A field that each dimension has takes the dimension first.
def MapSpace : SpaceOfFirst<["", ".global", ?, ".shared::cta"]>;
class Replace<string name, string type, dag inputs, list<Predicate> needs = []>
    : Effect<"tensormap.replace." # name, (outs), !con((ins Address:$map), inputs),
             "tensormap.replace.tile." # !subst(".", "_", name) # "${MapSpace}.b1024" # type
               # " [$map], " # !if(!eq(!size(inputs), 2), "$dimension, $value", "$value"),
             HasSpecificHopper # [PTX<83>] # needs>;

def : Replace<"global.address", ".b64", (ins I64:$value)>;
def : Replace<"rank", ".b32", (ins I32:$value)>;
foreach n = [Lettered<"box.dim", I32>, Lettered<"global.dim", I32>, Lettered<"element.stride", I32>,
             Lettered<"global.stride", I64>] in
  def : Replace<n.Name, n.T.Suffix, (ins Immediate<i32, 0, 4>:$dimension, n.T:$value)>;
def : Replace<"interleave.layout", ".b32", (ins Immediate<i32, 0, 2>:$value)>;
def : Replace<"fill.mode", ".b32", (ins Immediate<i32, 0, 1>:$value)>;
def : Replace<"elemtype", ".b32", (ins Immediate<i32, 0, 12>:$value)>;
def : Replace<"elemtype", ".b32", (ins Immediate<i32, 13, 15>:$value), Blackwell # [PTX<87>]>;
def : Replace<"swizzle.mode", ".b32", (ins Immediate<i32, 0, 3>:$value)>;
def : Replace<"swizzle.mode", ".b32", (ins Immediate<i32, 4, 4>:$value), [Arch<[103, 107], 88>]>;
def : Replace<"swizzle.atomicity", ".b32", (ins Immediate<i32, 0, 3>:$value), Blackwell>;
