// Comparisons and selection.

class Setp<string test, Type t, SDNode node, list<Predicate> needs = []>
    : Inst<Flushing<"setp." # test, t>.Op # t.Suffix # " $p, $a, $b",
           (set Pred:$p, (node Src<t>:$a, Src<t>:$b)), t.Needs # needs>;

multiclass Equality<string test, SDNode node> {
  foreach t = [I16, I32, I64] in
    def _#t : Setp<test, t, node>;
  def : Legal<[node], [i16, i32, i64]>;
}
defm SETP_EQ : Equality<"eq", seteq>;
defm SETP_NE : Equality<"ne", setne>;

multiclass Order<string test, SDNode signed, SDNode unsigned> {
  foreach t = [S16, U16, S32, U32, S64, U64] in
    def _#t : Setp<test, t, !if(t.Signed, signed, unsigned)>;
  def : Legal<[signed, unsigned], [i16, i32, i64]>;
}
defm SETP_LT : Order<"lt", setlt, setult>;
defm SETP_LE : Order<"le", setle, setule>;
defm SETP_GT : Order<"gt", setgt, setugt>;
defm SETP_GE : Order<"ge", setge, setuge>;

multiclass FloatTest<string test, SDNode node> {
  foreach t = [F16, BF16, F32, F64] in
    def _#t : Setp<test, t, node, !if(!eq(t, BF16), [SM<90, 78>], [])>;
  def : Legal<[node], [f16, bf16, f32, f64]>;
}
defm SETP_EQ  : FloatTest<"eq", setoeq>;
defm SETP_NE  : FloatTest<"ne", setone>;
defm SETP_LT  : FloatTest<"lt", setolt>;
defm SETP_LE  : FloatTest<"le", setole>;
defm SETP_GT  : FloatTest<"gt", setogt>;
defm SETP_GE  : FloatTest<"ge", setoge>;
defm SETP_NUM : FloatTest<"num", seto>;
defm SETP_NAN : FloatTest<"nan", setuo>;
defm SETP_EQU : FloatTest<"equ", setueq>;
defm SETP_NEU : FloatTest<"neu", setune>;
defm SETP_LTU : FloatTest<"ltu", setfult>;
defm SETP_LEU : FloatTest<"leu", setfule>;
defm SETP_GTU : FloatTest<"gtu", setfugt>;
defm SETP_GEU : FloatTest<"geu", setfuge>;

foreach t = [B16, B32, B64] in {
  def SELP_#t : Inst<"selp" # t.Suffix # " $d, $a, $b, $p", (set t:$d, (select Pred:$p, Src<t>:$a, Src<t>:$b))>;
  def : Legal<[select], t.Types>;
}

// Only into this one does ptxas fold a negation, a magnitude or a comparison.
let AddedComplexity = 1 in
  def SELP_F32 : Inst<"selp.f32 $d, $a, $b, $p", (set F32:$d, (select Pred:$p, Src<F32>:$a, Src<F32>:$b))>;

// There is no selp of predicates.
def : Pat<(select i1:$p, i1:$a, i1:$b), (OR_Pred (AND_Pred $p, $a), (AND_Pred (NOT_Pred $p), $b))>;
def : Pat<(select i1:$p, i1:$a, 0), (AND_Pred $p, $a)>;
let AddedComplexity = 1 in
  def : Pat<(select i1:$p, 1, i1:$b), (OR_Pred $p, $b)>;
def : Legal<[select], [i1], [i1]>;
