// Relaxed atomic operations at the scope of a block or of the system. They are overloaded on their type and space.

class ScopedAtomic<string op, string scope, Type t, list<Predicate> needs = [], list<Type> operands = [t]>
    : Effect<"atomic." # op # ".gen." # !if(t.VT.IsFP, "f", "i") # scope, (outs t:$d),
             !con((ins Address:$address), Sources<operands>.List),
             "atom" # scope # "${AtomicSpace}." # op # !if(t.HasLiterals, "", ".noftz") # t.Suffix
               # " $d, [$address]" # Sources<operands>.Text,
             [HasAtomicScopes] # needs>;

foreach scope = [".cta", ".sys"] in {
  foreach t = [S32, U64, F32, F64] in
    def : ScopedAtomic<"add", scope, t>;
  def : ScopedAtomic<"add", scope, F16, [SM<70, 63>]>;
  def : ScopedAtomic<"add", scope, BF16, [SM<90, 78>]>;
  foreach op = ["min", "max"] in foreach t = [S32, S64] in
    def : ScopedAtomic<op, scope, t>;
  foreach op = ["inc", "dec"] in
    def : ScopedAtomic<op, scope, U32>;
  foreach t = [I32, I64] in {
    foreach op = ["and", "or", "xor", "exch"] in
      def : ScopedAtomic<op, scope, t>;
    def : ScopedAtomic<"cas", scope, t, [], [t, t]>;
  }
  def : ScopedAtomic<"cas", scope, I16, [SM<70, 63>], [I16, I16]>;
}
