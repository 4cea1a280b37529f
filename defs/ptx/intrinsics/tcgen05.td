// The fifth generation of tensor cores, which work in tensor memory. An address there has 32 bits.

class TCGen<string name, dag inputs, string assembly, list<Predicate> needs = [], dag outputs = (outs)>
    : Effect<"tcgen05" # name, outputs, inputs, "tcgen05" # assembly, HasTensorMemory # needs>;

// What the "f" variants lack.
defvar IsSpecific = [Arch<[100, 101, 103, 107, 110]>];

foreach when = ["before", "after"] in
  def : TCGen<".fence." # when # ".thread.sync", (ins), ".fence::" # when # "_thread_sync">;
foreach what = ["ld", "st"] in
  def : TCGen<".wait." # what, (ins), ".wait::" # what # ".sync.aligned">;

// One block does the work, or a pair of them.
foreach blocks = [1, 2] in {
  defvar cg = ".cg" # blocks;
  defvar group = ".cta_group::" # blocks;
  foreach space = [Generic, Shared] in {
    def : TCGen<".alloc" # space.Suffix # cg, (ins AddressIn<space>:$result, U32:$columns),
                ".alloc" # group # ".sync.aligned" # !if(!eq(space, Shared), ".shared::cta", "")
                  # ".b32 [$result], $columns">;
    foreach cast = [NoExtra, Extra<".mc", (ins I16:$blocks), ", $blocks", ".multicast::cluster">] in
      def : TCGen<".commit" # cast.Name # space.Suffix # cg, !con((ins AddressIn<space>:$barrier), cast.List),
                  ".commit" # group # ".mbarrier::arrive::one.shared::cluster" # cast.Suffix # ".b64 [$barrier]"
                    # cast.Text>;
  }
  def : TCGen<".dealloc" # cg, (ins U32:$address, U32:$columns),
              ".dealloc" # group # ".sync.aligned.b32 $address, $columns">;
  def : TCGen<".relinq.alloc.permit" # cg, (ins), ".relinquish_alloc_permit" # group # ".sync.aligned">;
  def : TCGen<".shift.down" # cg, (ins U32:$address), ".shift" # group # ".down [$address]", IsSpecific>;

  foreach shape = [Variant<".128x256b">, Variant<".4x256b">, Variant<".128x128b">,
                   Variant<".64x128b_warpx2_02_13", ".64x128b.warpx2::02_13">,
                   Variant<".64x128b_warpx2_01_23", ".64x128b.warpx2::01_23">,
                   Variant<".32x128b_warpx4", ".32x128b.warpx4">] in
    foreach packed = [""] # Unpackings in
      def : TCGen<".cp" # shape.Name # packed # cg, (ins U32:$to, I64:$descriptor),
                  ".cp" # group # shape.Suffix # !if(!empty(packed), "", ".b8x16" # packed) # " [$to], $descriptor">;
}

//=== Between registers and tensor memory ===//

// A shape fills `registers` in each thread, and is repeated up to 128 of them.
multiclass Transfer<string shape, int registers, Extra split = NoExtra> {
  foreach times = !filter(times, [1, 2, 4, 8, 16, 32, 64, 128], !le(!mul(times, registers), 128)) in {
    defvar form = shape # ".x" # times;
    defvar data = Tuple<I32, !mul(times, registers)>;
    def : TCGen<".ld" # form, !con((ins U32:$address), split.List, (ins Flag<".pack::16b">:$pack)),
                ".ld.sync.aligned" # form # "${pack}.b32 $d, [$address]" # split.Text, outputs = (outs data:$d)>;
    def : TCGen<".st" # form, !con((ins U32:$address), split.List, (ins data:$a, Flag<".unpack::16b">:$unpack)),
                ".st.sync.aligned" # form # "${unpack}.b32 [$address]" # split.Text # ", $a">;
  }
}
defm : Transfer<".32x32b", 1>;
defm : Transfer<".16x64b", 1>;
defm : Transfer<".16x128b", 2>;
defm : Transfer<".16x256b", 4>;
defm : Transfer<".16x32bx2", 1, Extra<"", (ins Count<i64>:$offset), ", $offset">>;

//=== Products ===//

defvar Kinds = [".kind::f16", ".kind::tf32", ".kind::f8f6f4", ".kind::i8"];
defvar Reuses = ["::discard", "::lastuse", "::fill", "::use"];
def AnyKind : ImmediateModifier<i32, Kinds> {
  let Needs = [[], [], [], [Arch<[100, 101, 110]>]];
}
def ProductGroup : ImmediateModifier<i32, [?, "1", "2"]>;
def AnyReuse     : ImmediateModifier<i32, Reuses>;

// A is in shared memory, behind a descriptor as B is, or in tensor memory.
def SharedA : Extra<".shared", (ins I64:$a), "$a">;
def TensorA : Extra<".tensor", (ins U32:$a), "[$a]">;

// `inputs` follow those that all products have, and `operands` are printed after the descriptor of the instruction.
class TensorMMA<string op, Extra sparse, Extra a, string name, dag inputs, string modifiers, string operands,
                list<Predicate> needs = []>
    : TCGen<op # sparse.Name # a.Name # name,
            !con((ins U32:$d), a.List, (ins I64:$b, I32:$instruction, Pred:$accumulate), sparse.List, inputs),
            op # sparse.Name # modifiers # " [$d], " # a.Text # ", $b" # sparse.Text # ", $instruction" # operands,
            needs>;

// The group is an argument, or is in the name of a product that spares some lanes: four words of mask for each block.
defvar LaneMasks = [NoExtra] # !foreach(blocks, [1, 2],
  Extra<".disable_output_lane.cg" # blocks, (ins Tuple<I32, !mul(4, blocks)>:$spared), ", $spared",
        !cast<string>(blocks)>);
def ScaledD : Extra<".scale_d", (ins Immediate<i64, 0, 15>:$scale), ", $scale", needs = [Family<[100]>]>;

foreach sparse = [NoExtra, Extra<".sp", (ins U32:$metadata), ", [$metadata]">] in foreach a = [SharedA, TensorA] in {
  foreach scale = [NoExtra, ScaledD] in foreach lanes = LaneMasks in
    foreach shift = [""] # !if(!eq(a, TensorA), [".ashift"], []<string>) in {
      defvar kind = !if(!eq(scale, ScaledD), ImmediateModifier<i32, Kinds[0...1]>, AnyKind);
      defvar reuse = !if(!empty(shift), AnyReuse, ImmediateModifier<i32, Reuses[0...1]>);
      defvar hasGroup = !eq(lanes, NoExtra);
      def : TensorMMA<".mma", sparse, a, scale.Name # lanes.Name # shift,
                      !con(scale.List, lanes.List, (ins kind:$kind), !if(hasGroup, (ins ProductGroup:$group), (ins)),
                           (ins reuse:$reuse)),
                      ".cta_group::" # !if(hasGroup, "$group", lanes.Suffix) # "${kind}" # shift
                        # ".collector::a${reuse}",
                      lanes.Text # ", $accumulate" # scale.Text, scale.Needs>;
    }

  foreach row = [["mxf8f6f4", ""], ["mxf8f6f4", ".block32"], ["mxf4", ""], ["mxf4", ".block32"],
                 ["mxf4nvf4", ".block16"], ["mxf4nvf4", ".block32"]] in {
    defvar kind = row[0] # ".block_scale" # row[1];
    def : TensorMMA<".mma", sparse, a, "." # kind,
                    (ins U32:$aScales, U32:$bScales, ProductGroup:$group, AnyReuse:$reuse),
                    ".cta_group::${group}.kind::" # kind # ".collector::a${reuse}",
                    ", [$aScales], [$bScales], $accumulate",
                    !if(!empty(row[1]), []<Predicate>, [PTX<88>])
                      # !if(!or(!eq(sparse, NoExtra), !eq(row[0], "mxf8f6f4")), []<Predicate>, IsSpecific)>;
  }

  // The weights, B, stay in one of four buffers.
  foreach zeros = [NoExtra, Extra<".zero_col_mask", (ins I64:$zeros), ", $zeros">] in
    def : TensorMMA<".mma.ws", sparse, a, zeros.Name,
                    !con(zeros.List, (ins AnyKind:$kind, ImmediateModifier<i32, ["b0", "b1", "b2", "b3"]>:$buffer,
                                          AnyReuse:$reuse)),
                    ".cta_group::1${kind}.collector::${buffer}${reuse}", ", $accumulate" # zeros.Text>;
}
