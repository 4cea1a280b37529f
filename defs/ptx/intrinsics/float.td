// Floating-point arithmetic with a stated rounding, flushing or approximation.

// A type, and whether its subnormals are flushed to zero.
class Precision<string name, Type type, string ftz = ""> : Lettered<name, type> {
  string Ftz = ftz;
  list<Predicate> Needs = !if(!eq(type, F32), [SM<20>], type.Needs);
}
defvar Singles = [Precision<".f", F32>, Precision<".f", F32, ".ftz">];
defvar Doubles = [Precision<".d", F64>];
defvar Halves  = [Precision<".f16", F16>, Precision<".f16", F16, ".ftz">,
                  Precision<".f16x2", F16x2>, Precision<".f16x2", F16x2, ".ftz">];
defvar BFloats = [Precision<".bf16", AnyBF16>, Precision<".bf16x2", AnyBF16x2>];

// `name` and `op` come before any ".ftz", and `last` after it.
class Float<string name, string op, Precision p, int arity, Variant last = Plain, list<Predicate> needs = []>
    : Computes<name # p.Ftz # last.Name # p.Name, op # p.Ftz # last.Suffix # p.T.Suffix, p.T, !listsplat(p.T, arity),
               p.Needs # last.Needs # needs>;

def Saturating : Variant<".sat">;

foreach r = Roundings in {
  foreach p = Singles # Doubles in {
    let IsCheap = !eq(p.T, F32) in {
      def : Float<"add" # r, "add" # r, p, 2>;
      def : Float<"mul" # r, "mul" # r, p, 2>;
      def : Float<"fma" # r, "fma" # r, p, 3>;
    }
    def : Float<"div" # r, "div" # r, p, 2, needs = [SM<20>]>;
    def : Float<"rcp" # r, "rcp" # r, p, 1, needs = [SM<20>]>;
    def : Float<"sqrt" # r, "sqrt" # r, p, 1, needs = [SM<20>]>;
  }
  foreach p = Singles in {
    def : Float<"add" # r, "add" # r, p, 2, Saturating>;
    def : Float<"fma" # r, "fma" # r, p, 3, Saturating>;
  }
}
foreach p = Halves # BFloats in
  foreach last = [Plain, Variant<".relu", needs = Ampere>] in
    def : Float<"fma.rn", "fma.rn", p, 3, last>;
foreach p = Halves in
  def : Float<"fma.rn", "fma.rn", p, 3, Saturating>;

foreach op = ["min", "max"] in {
  def : Float<"f" # op, op, Doubles[0], 2>;
  foreach p = Singles # Halves # BFloats in
    foreach last = [Plain, Variant<".nan", ".NaN", Ampere>, Variant<".xorsign.abs", needs = [SM<86, 72>]>,
                    Variant<".nan.xorsign.abs", ".NaN.xorsign.abs", [SM<86, 72>]>] in
      def : Float<"f" # op, op, p, 2, last, !if(!eq(p.T, F32), [], Ampere)>;
}

// To a whole number, or into [0, 1].
foreach p = Singles # Doubles in {
  foreach v = [Variant<"floor", ".rmi">, Variant<"ceil", ".rpi">, Variant<"trunc", ".rzi">, Variant<"round", ".rni">] in
    def : Float<v.Name, "cvt" # v.Suffix, p, 1, Variant<"", p.T.Suffix>>;
  def : Float<"saturate", "cvt", p, 1, Variant<"", ".sat" # p.T.Suffix>>;
}

// Approximations.
foreach p = Singles in {
  foreach op = ["sin.approx", "cos.approx", "lg2.approx", "sqrt.approx", "rsqrt.approx", "rcp.approx"] in
    def : Float<op, op, p, 1>;
  def : Float<"div.approx", "div.approx", p, 2>;
  def : Computes<"div.full" # p.Ftz, "div.full" # p.Ftz # ".f32", F32, [F32, F32]>;
}
def : Float<"rsqrt.approx", "rsqrt.approx", Doubles[0], 1>;
def : Float<"rsqrt.approx", "rsqrt.approx", Precision<".d", F64, ".ftz">, 1, needs = [SM<20, 40>]>;
def : Float<"rcp.approx", "rcp.approx", Precision<".d", F64, ".ftz">, 1, needs = [SM<20>]>;
def : Computes<"tanh.approx.f32", "tanh.approx.f32", F32, [F32], [SM<75, 70>]>;

// These are overloaded on their type, which older names spell as above.
class Overloaded<string name, string op, Precision p, list<Predicate> needs = []>
    : Computes<name # p.Ftz, op # p.Ftz # p.T.Suffix, p.T, [p.T], p.Needs # needs>, Formerly<[name # p.Ftz # p.Name]>;

foreach p = Singles in
  def : Overloaded<"ex2.approx", "ex2.approx", p>;
foreach p = !filter(p, Halves, !empty(p.Ftz)) in
  def : Overloaded<"ex2.approx", "ex2.approx", p, [SM<75, 70>]>;
let IsCheap = true in foreach p = Singles # Doubles in
  def : Overloaded<"fabs", "abs", p>;
foreach p = Halves in
  def : Overloaded<"fabs", "abs", p, [PTX<65>]>;
foreach p = BFloats in {
  def : Overloaded<"ex2.approx", "ex2.approx", Precision<p.Name, p.T, ".ftz">, [SM<90, 78>]>;
  let OtherNames = ["llvm.nvvm.abs" # p.Name] in
    def : Overloaded<"fabs", "abs", p>;
  def : Float<"neg", "neg", p, 1>;
}
