// Matrix products across a warp, on fragments whose layout is opaque.

// PTX 6.3 made ".aligned" a word that must be written.
def SpellsAligned : Capability<[PTX<63>]>;
def SyncAligned : Modifier<[".sync", ".sync.aligned"], [{ cx.meets(Requirement::SPELLS_ALIGNED).into() }]> {
  let Needs = [[Before<75>], [SpellsAligned]];
}

defvar Layouts = [".row", ".col"];
defvar Strides = [NoExtra, Extra<".stride", (ins Src<U32>:$stride), ", $stride">];

// A fragment of A or B in halves has eight registers, whatever its shape.
class Factor<Element e, int size> : Fragment<e, !if(!eq(e, ElementF16), 512, size)>;

multiclass LoadFragment<string matrix, Shape s, Element e, Tuple fragment, list<string> layouts,
                        list<Predicate> needs> {
  foreach layout = layouts in foreach stride = Strides in
    def : ReadsTogether<"wmma" # s.Name # ".load" # matrix # layout # stride.Name # e.Suffix, (outs fragment:$d),
                        !con((ins Address:$address), stride.List),
                        "wmma.load" # matrix # "${SyncAligned}" # layout # s.Name # "${GlobalOrShared}" # e.Suffix
                          # " $d, [$address]" # stride.Text, needs>;
}

// Elements of less than a byte lie along k.
multiclass Factors<Shape s, Element e, list<Predicate> needs> {
  defm : LoadFragment<".a", s, e, Factor<e, s.A>, !if(!gt(e.PerRegister, 4), [".row"], Layouts), needs>;
  defm : LoadFragment<".b", s, e, Factor<e, s.B>, !if(!gt(e.PerRegister, 4), [".col"], Layouts), needs>;
}

multiclass Accumulator<Shape s, Element e, list<Predicate> needs> {
  defm : LoadFragment<".c", s, e, Fragment<e, s.C>, Layouts, needs>;
  foreach layout = Layouts in foreach stride = Strides in
    def : Effect<"wmma" # s.Name # ".store.d" # layout # stride.Name # e.Suffix, (outs),
                 !con((ins Address:$address, Fragment<e, s.C>:$a), stride.List),
                 "wmma.store.d${SyncAligned}" # layout # s.Name # "${GlobalOrShared}" # e.Suffix
                   # " [$address], $a" # stride.Text, needs>;
}

// A product of halves is named for the types of D and C, and any other for that of its factors.
multiclass Products<Shape s, Element d, Element e, Element c, list<Predicate> needs,
                    string op = "", string rounding = "", string finite = ""> {
  defvar ofHalves = !eq(e, ElementF16);
  foreach layouts = !if(!gt(e.PerRegister, 4), [".row.col"], [".row.row", ".row.col", ".col.row", ".col.col"]) in
    def : Pinned<"wmma" # s.Name # ".mma" # op # layouts # rounding # !if(ofHalves, d.Suffix # c.Suffix, e.Suffix)
                   # finite,
                 (outs Fragment<d, s.C>:$d), (ins Factor<e, s.A>:$a, Factor<e, s.B>:$b, Fragment<c, s.C>:$c),
                 "wmma.mma" # op # "${SyncAligned}" # layouts # s.Name # rounding
                   # d.Suffix # !if(ofHalves, "", e.Suffix # e.Suffix) # c.Suffix # finite # " $d, $a, $b, $c", needs>;
}

multiclass IntegerProducts<Shape s, int width, list<Predicate> needs> {
  defm : Accumulator<s, ElementS32, needs>;
  foreach e = Integers<width>.List in {
    defm : Factors<s, e, needs>;
    foreach finite = ["", ".satfinite"] in
      defm : Products<s, ElementS32, e, ElementS32, needs, finite = finite>;
  }
}

foreach s = [Shape<16, 16, 16>, Shape<32, 8, 16>, Shape<8, 32, 16>] in {
  defvar needs = [SM<70, !if(!eq(s.A, s.B), 60, 61)>];
  defm : Factors<s, ElementF16, needs>;
  foreach d = [ElementF16, ElementF32] in {
    defm : Accumulator<s, d, needs>;
    foreach c = [ElementF16, ElementF32] in
      defm : Products<s, d, ElementF16, c, needs>;
  }
  defm : Factors<s, ElementBF16, Ampere>;
  defm : Products<s, ElementF32, ElementBF16, ElementF32, Ampere>;
  defm : IntegerProducts<s, 8, [SM<72, 63>]>;
}

defm : Factors<Shape<16, 16, 8>, ElementTF32, Ampere>;
defm : Accumulator<Shape<16, 16, 8>, ElementF32, Ampere>;
defm : Products<Shape<16, 16, 8>, ElementF32, ElementTF32, ElementF32, Ampere>;

defm : Factors<Shape<8, 8, 4>, ElementF64, Ampere>;
defm : Accumulator<Shape<8, 8, 4>, ElementF64, Ampere>;
foreach r = [""] # Roundings in
  defm : Products<Shape<8, 8, 4>, ElementF64, ElementF64, ElementF64, Ampere, rounding = r>;

defm : IntegerProducts<Shape<8, 8, 32>, 4, [SM<75, 63>]>;

defm : Factors<Shape<8, 8, 128>, ElementB1, [SM<75, 63>]>;
defm : Accumulator<Shape<8, 8, 128>, ElementS32, [SM<75, 63>]>;
defm : Products<Shape<8, 8, 128>, ElementS32, ElementB1, ElementS32, [SM<75, 63>], ".xor.popc">;
defm : Products<Shape<8, 8, 128>, ElementS32, ElementB1, ElementS32, [SM<80, 71>], ".and.popc">;
