// The shapes that instructions share: types, operands, and two ways to write an instruction.

// A register has a size and no type, so these classes serve whatever only moves bits.
def RegB16 : RegisterClass<"PTX", [i16, f16, bf16, AnyVectorOf<16>], 16, (add RegI16)>;
def RegB32 : RegisterClass<"PTX", [i32, f32, AnyVectorOf<32>], 32, (add RegI32)>;
def RegB64 : RegisterClass<"PTX", [i64, f64, AnyVectorOf<64>], 64, (add RegI64)>;
// For atomics and inline assembly. They are always virtual.
def RegB128 : RegisterClass<"PTX", [i128], 128, (add)>;

// A register operand with the suffix that instructions give its type.
class Type<string suffix, RegisterClass registers, list<ValueType> types = registers.RegTypes,
           list<Predicate> needs = []> : RegisterOperand<registers, types> {
  string Suffix = suffix;
  ValueType VT = types[0];
  int Bits = types[0].Size;
  bit Signed = !eq(!substr(suffix, 0, 2), ".s");
  bit HasLiterals = true;
  list<Predicate> Needs = needs;  // What any arithmetic on it requires.
}

def Pred : Type<".pred", RegPred>;
foreach width = [16, 32, 64] in {
  defvar integers = !cast<RegisterClass>("RegI" # width);
  def S#width : Type<".s" # width, integers>;
  def U#width : Type<".u" # width, integers>;
  def I#width : Type<".b" # width, integers>;                           // An integer of either sign.
  def B#width : Type<".b" # width, !cast<RegisterClass>("RegB" # width)>;  // Anything of this size.
}
def F32 : Type<".f32", RegF32>;
def F64 : Type<".f64", RegF64, needs = [HasDoubles]>;
let HasLiterals = false in {
  def B128   : Type<".b128", RegB128, needs = [SM<70, 83>]>;
  def F16    : Type<".f16", RegB16, [f16], [SM<53, 42>]>;
  def F16x2  : Type<".f16x2", RegB32, [v2f16], [SM<53, 42>]>;
  def BF16   : Type<".bf16", RegB16, [bf16], [SM<80, 70>]>;
  def BF16x2 : Type<".bf16x2", RegB32, [v2bf16], [SM<80, 70>]>;
}

// A register or a literal, so that one record covers every form of its operands.
class Src<Type type> : RegisterOperand<type.RegClass, type.Types> {
  let AllowsImmediate = type.HasLiterals;
}

// `[register]`, `[register+offset]` or `[symbol+offset]`, without the brackets.
def Address : ComplexPattern<iPTR, 2, [{ Some(cx.address(value)) }]>;

// A complex pattern that gives the name of a variable, and an offset.
class Symbolic : ComplexPattern<iPTR, 2, [{ cx.is_symbol(value).then(|| cx.address(value)) }]>;

// Marks an instruction that requires more than ptxas checks, which `cargo xtask verify-defs` otherwise refuses.
class Cautious;

// LLVM's form, with lists of operands. The printer adds the semicolon.
class InstPTX<dag outputs, dag inputs, string assembly, list<dag> pattern = []> : Instruction {
  let Namespace = "PTX";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
}

// The short form, whose operands are the named leaves of its pattern.
class Inst<string assembly, dag pattern, list<Predicate> needs = []> : InstPTX<?, ?, assembly, [pattern]> {
  let Predicates = needs;
}

// An operation whose operands and result are all of one type.
class Unary<string op, Type t, SDPatternOperator node, list<Predicate> needs = []>
    : Inst<op # t.Suffix # " $d, $a", (set t:$d, (node Src<t>:$a)), t.Needs # needs>;
class Binary<string op, Type t, SDPatternOperator node, list<Predicate> needs = []>
    : Inst<op # t.Suffix # " $d, $a, $b", (set t:$d, (node Src<t>:$a, Src<t>:$b)), t.Needs # needs>;

// What inline assembly needs for opcodes whose first word is the first of `words`, and that have the others in this
// order. `*` is any first word, and a word after `!` must be absent. A first word may be a special register.
class InlineOpcode<string words, list<Predicate> needs> : Capability<needs> {
  string Words = words;
}

// Inline assembly of just this text, with one 32-bit result and not `volatile`, is the intrinsic of this name.
class InlineRead<string text, string intrinsic> {
  string Text = text;
  string Intrinsic = intrinsic;
}
