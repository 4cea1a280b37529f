// Textures and surfaces. A handle is a 64-bit value: an argument of a kernel, or made from a variable.

def : Pure<"texsurf.handle.internal", (outs U64:$d), (ins SymbolImm:$variable), "mov.u64 $d, $variable", [SM<30>]>;

// Values in braces, after the index of a layer if there is one. PTX has no vector of three, so the last is repeated.
class Vector<string prefix, Type t, int count, bit isLayered = false> {
  defvar axes = !foreach(axis, !range(count), prefix # axis);
  defvar names = !if(isLayered, ["layer"], []<string>) # axes;
  dag List = !con(!if(isLayered, (ins U32:$layer), (ins)), !dag(ins, !listsplat(t, count), axes));
  string Text = "{$" # !interleave(names # !if(!eq(!size(names), 3), [names[2]], []<string>), ", $") # "}";
}

class Geometry<string name, int rank, bit isLayered>
    : Variant<"." # name # !if(isLayered, ".array", ""), !if(isLayered, ".a", ".") # name> {
  int Rank = rank;
  bit IsLayered = isLayered;
}
defvar Grids = [Geometry<"1d", 1, false>, Geometry<"1d", 1, true>, Geometry<"2d", 2, false>, Geometry<"2d", 2, true>,
                Geometry<"3d", 3, false>];
defvar Cubes = [Geometry<"cube", 3, false>, Geometry<"cube", 3, true>];

//=== Textures ===//

// In the unified mode a texture brings its own sampler.
def Unified     : Extra<".unified", (ins U64:$texture), "$texture">;
def Independent : Extra<"", (ins U64:$texture, U64:$sampler), "$texture, $sampler", needs = [PTX<43>]>;

class Fetch<string op, Extra handles, string name, string suffix, Geometry g, Type texel, Type coordinate,
            Extra detail = NoExtra>
    : Reads<op # handles.Name # name # g.Name # detail.Name # ".v4" # !substr(texel.Suffix, 1) # coordinate.Suffix,
            (outs Tuple<texel, 4>:$d),
            !con(handles.List, Vector<"x", coordinate, g.Rank, g.IsLayered>.List, detail.List),
            op # suffix # g.Suffix # ".v4" # texel.Suffix # coordinate.Suffix # " $d, [" # handles.Text # ", "
              # Vector<"x", coordinate, g.Rank, g.IsLayered>.Text # "]" # detail.Text,
            [SM<30>] # handles.Needs # detail.Needs>;

def Level : Extra<".level", (ins F32:$level), ", $level">;
class Gradients<int rank, list<Predicate> needs = []>
    : Extra<".grad", !con(Vector<"dx", F32, rank>.List, Vector<"dy", F32, rank>.List),
            ", " # Vector<"dx", F32, rank>.Text # ", " # Vector<"dy", F32, rank>.Text, needs = needs>;

foreach handles = [Unified, Independent] in foreach texel = [F32, S32, U32] in {
  foreach g = Grids in {
    def : Fetch<"tex", handles, "", "", g, texel, S32>;
    foreach detail = [NoExtra, Level, Gradients<g.Rank>] in
      def : Fetch<"tex", handles, "", detail.Name, g, texel, F32, detail>;
  }
  foreach g = Cubes in
    foreach detail = [NoExtra, Level] # !if(!eq(handles, Unified), [Gradients<3, [PTX<43>]>], []<Extra>) in
      def : Fetch<"tex", handles, "", detail.Name, g, texel, F32, detail>;
  foreach channel = [".r", ".g", ".b", ".a"] in
    def : Fetch<"tld4", handles, channel, channel, Grids[2], texel, F32>;
}

//=== Surfaces ===//

// A byte travels in a register of 16 bits.
class Texel<int width, int count> : Tuple<!cast<Type>("I" # !if(!eq(width, 8), 16, width)), count> {
  string Name = "." # !if(!gt(count, 1), "v" # count, "") # "i" # width;
  string Suffix = !if(!gt(count, 1), ".v" # count, "") # ".b" # width;
}

foreach g = Grids in foreach width = [8, 16, 32, 64] in foreach count = !if(!eq(width, 64), [1, 2], [1, 2, 4]) in {
  defvar texel = Texel<width, count>;
  defvar at = Vector<"x", S32, g.Rank, g.IsLayered>;
  defvar inputs = !con((ins U64:$surface), at.List);
  defvar place = "[$surface, " # at.Text # "]";
  foreach outside = [".trap", ".clamp", ".zero"] in {
    defvar name = g.Name # texel.Name # outside;
    defvar suffix = g.Suffix # texel.Suffix # outside;
    def : Reads<"suld" # name, (outs texel:$d), inputs, "suld.b" # suffix # " $d, " # place, [SM<30>]>;
    // A formatted store converts from words.
    foreach op = ["sust.b"] # !if(!and(!eq(width, 32), !eq(outside, ".trap")), ["sust.p"], []<string>) in
      def : Effect<op # name, (outs), !con(inputs, (ins texel:$a)), op # suffix # " " # place # ", $a",
                   [SM<30, !if(!and(!eq(op, "sust.p"), g.IsLayered), 41, 0)>]>;
  }
}

//=== Queries ===//

class Query<string op, string property, list<Predicate> needs = []>
    : Reads<op # property, (outs I32:$d), (ins U64:$handle), op # !subst(".", "_", property) # ".b32 $d, [$handle]",
            [SM<30>] # needs>;
foreach op = ["txq.", "suq."] in {
  foreach property = ["width", "height", "depth", "channel.order", "channel.data.type"] in
    def : Query<op, property>;
  def : Query<op, "array.size", [PTX<41>]>;
}
foreach property = ["num.samples", "num.mipmap.levels"] in
  def : Query<"txq.", property, [PTX<41>]>;

foreach v = [Variant<".texture", ".texref">, Variant<".surface", ".surfref">, Variant<".sampler", ".samplerref">] in
  def : Pure<"istypep" # v.Name, (outs Pred:$d), (ins U64:$handle), "istypep" # v.Suffix # " $d, $handle",
             [SM<30, 40>]>;
