// What a machine has: types, processors, registers, calling conventions, operands and instructions.

//=== Types ===//

class ValueType<int size, bit isInteger = false, bit isFP = false> {
  int Size = size;
  bit IsInteger = isInteger;
  bit IsFP = isFP;
  // Says which type of the IR it is, as `v2f32` does. Records that agree in this are one type.
  string Spelling = NAME;
}

// Stands for every vector type of this size, wherever it is described.
class AnyVectorOf<int size> : ValueType<size>;

foreach size = [1, 8, 16, 32, 64, 128] in
  def i#size : ValueType<size, isInteger = true>;
foreach size = [16, 32, 64] in
  def f#size : ValueType<size, isFP = true>;
def bf16    : ValueType<16, isFP = true>;
def v2i16   : ValueType<32, isInteger = true>;
def v2f16   : ValueType<32, isFP = true>;
def v2bf16  : ValueType<32, isFP = true>;
def OtherVT : ValueType<0>;  // A block, or anything else that is not data.
def iPTR    : ValueType<0>;  // Stands for the target's PointerType.

class Target {
  ValueType PointerType = i64;
}

//=== Processors and requirements ===//

// `version` is the first version of the assembly language that knows the processor.
class Processor<string name, int version = 0> {
  string Name = name;
  int Version = version;
  // A predicate that was defined before this processor holds for it if it holds for the last of these.
  list<Processor> IncludedProcessors = [];
}

// A version of the assembly language. Where there are any, to require another is an error.
class KnownVersion<int version> {
  int Version = version;
}

// Holds when all of its fields do.
class Predicate {
  list<Processor> Processors = ?;           // One of these; unset for any.
  int Version = 0;                          // This version or a later one.
  list<list<Predicate>> Alternatives = [];  // All the predicates of one of these lists, if there are any.
}

class AnyOf<list<list<Predicate>> alternatives> : Predicate {
  let Alternatives = alternatives;
}

// Gives a Predicate a constant, for the backend's own questions: `HasFoo` is `Requirement::HAS_FOO`.
class NamedRequirement;

class Requires<list<Predicate> predicates> {
  list<Predicate> Predicates = predicates;
}

//=== Registers ===//

// Whatever may be an operand of an instruction.
class DAGOperand;

class Register<string name> {
  string Namespace = "";
  string AsmName = name;
}

// Members are registers, classes, `(add ...)` of those, and `(sequence "R%u", first, last)`.
def sequence;

class RegisterClass<string namespace, list<ValueType> types, int alignment, dag members> : DAGOperand {
  string Namespace = namespace;
  list<ValueType> RegTypes = types;
  int Alignment = alignment;
  dag MemberList = members;
}

//=== Calling conventions ===//

class CCAction;

// Gives a value to the first action that places it.
class CallingConv<list<CCAction> actions> {
  list<CCAction> Actions = actions;
}

class CCIfType<list<ValueType> types, CCAction action> : CCAction {
  list<ValueType> VTs = types;
  CCAction SubAction = action;
}

// The first of the registers that is still free.
class CCAssignToReg<list<Register> registers> : CCAction {
  list<Register> RegList = registers;
}

class CCDelegateTo<CallingConv convention> : CCAction {
  CallingConv CC = convention;
}

//=== Operands ===//

// A register class under another name, to which a target can add fields. It may keep to some of the class's types.
class RegisterOperand<RegisterClass registers, list<ValueType> types = registers.RegTypes> : DAGOperand {
  RegisterClass RegClass = registers;
  list<ValueType> Types = types;
  // Whether a constant is written in its place. Where only a register is allowed, the backend loads constants.
  bit AllowsImmediate = false;
}

// Something that the backend prints as it is: a constant, a label, a symbol.
class Operand<ValueType type> : DAGOperand {
  ValueType Type = type;
}

// A constant: any, or `least` plus a multiple of `step`, up to `greatest`.
class Immediate<ValueType type, int least = !shl(1, 63), int greatest = !srl(-1, 1), int step = 1> : Operand<type> {
  int Least = least;
  int Greatest = greatest;
  int Step = step;
}

foreach type = [i1, i8, i16, i32, i64, f32, f64] in
  def type#imm : Immediate<type>;

// So many operands in a row, written `{a, b}`; without braces, `a, b`.
class Tuple<DAGOperand element, int count, bit braces = true> : DAGOperand {
  DAGOperand Element = element;
  int Count = count;
  bit Braces = braces;
}

// One of several spellings. A spelling that is `?` is never chosen, and `Needs[n]` is what the nth requires.
class Choices<list<string> spellings> : DAGOperand {
  list<string> Spellings = spellings;
  list<list<Predicate>> Needs = [];
}

// A constant operand that chooses a spelling by its value.
class ImmediateModifier<ValueType type, list<string> spellings> : Choices<spellings> {
  ValueType Type = type;
}

// A spelling chosen by Rust, which sees `cx` and the matched `node` and gives a `usize`. It is in no operand list:
// an assembly string names the record, as in "add${Rounding}".
class Modifier<list<string> spellings, code choose> : Choices<spellings> {
  code Choose = choose;
}

// An operand that Rust takes apart, such as an address. The code sees `cx` and `value`, and gives
// `Option<[Operand<Value>; parts]>`. The parts are printed with nothing between them.
class ComplexPattern<ValueType type, int parts, code select> : DAGOperand {
  ValueType Ty = type;
  int NumOperands = parts;
  code SelectFunc = select;
}

//=== Instructions ===//

def outs;
def ins;
def variable_ops;  // Ends a list of inputs: any further operands are kept, and not printed.

class Instruction {
  string Namespace = "";
  // Left unset, the operands are the named leaves of the pattern.
  dag OutOperandList = ?;
  dag InOperandList = ?;
  // `$name` or `${name}` is an operand, and `$$` a dollar sign.
  string AsmString = "";
  list<dag> Pattern = [];
  list<Predicate> Predicates = [];
  // Larger patterns are tried first; this is added to the size.
  int AddedComplexity = 0;
  // Registers that it writes and reads without naming them.
  list<Register> Defs = [];
  list<Register> Uses = [];

  bit isReturn = false;
  bit isBranch = false;
  bit isTerminator = false;
  bit isBarrier = false;           // Control never falls through it.
  bit isCall = false;
  bit isPseudo = false;            // It encodes nothing.
  bit isMoveReg = false;           // It copies its one input to its one output.
  bit isReMaterializable = false;  // With constant inputs, repeating it is cheaper than keeping its result.
  bit isEarlyClobber = false;      // It may write an output before it has read every input.
  bit isConvergent = false;
  bit hasSideEffects = false;
  bit mayLoad = false;
  bit mayStore = false;
}
