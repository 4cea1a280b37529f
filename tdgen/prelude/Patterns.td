// How operations are matched: nodes, intrinsics, fragments and patterns.

//=== Nodes ===//

// Values are numbered through the results and then the operands.
class SDTypeConstraint<int value> { int OperandNum = value; }
class SDTCisVT<int value, ValueType type> : SDTypeConstraint<value> { ValueType VT = type; }
class SDTCisPtrTy<int value> : SDTCisVT<value, iPTR>;
class SDTCisInt<int value> : SDTypeConstraint<value>;
class SDTCisFP<int value> : SDTypeConstraint<value>;
class SDTRelation<int value, int other> : SDTypeConstraint<value> { int OtherOperandNum = other; }
class SDTCisSameAs<int value, int other> : SDTRelation<value, other>;
class SDTCisSameSizeAs<int value, int other> : SDTRelation<value, other>;
class SDTCisOpSmallerThanOp<int value, int other> : SDTRelation<value, other>;

// A count of -1 leaves it to each pattern.
class SDTypeProfile<int results, int operands, list<SDTypeConstraint> constraints> {
  int NumResults = results;
  int NumOperands = operands;
  list<SDTypeConstraint> Constraints = constraints;
}

class SDNodeProperty;
def SDNPCommutative : SDNodeProperty;  // Patterns also match with the first two operands exchanged.
def SDNPAssociative : SDNodeProperty;
def SDNPVariadic    : SDNodeProperty;  // Operands beyond the pattern's go to the instruction's variable_ops.
// A node with one of the next four is an effect: only the root of a pattern may be one.
def SDNPHasChain    : SDNodeProperty;
def SDNPMayLoad     : SDNodeProperty;
def SDNPMayStore    : SDNodeProperty;
def SDNPSideEffect  : SDNodeProperty;
// Nothing is scheduled, so these hold by themselves.
def SDNPOutGlue     : SDNodeProperty;
def SDNPInGlue      : SDNodeProperty;
def SDNPOptInGlue   : SDNodeProperty;
def SDNPMemOperand  : SDNodeProperty;

class SDPatternOperator;

// `opcode` names the variant of the generated enum: "RET_FLAG" is `Node::RetFlag`.
class SDNode<string opcode, SDTypeProfile profile, list<SDNodeProperty> properties = []> : SDPatternOperator {
  string Opcode = opcode;
  SDTypeProfile TypeProfile = profile;
  list<SDNodeProperty> Properties = properties;
}

// Promises that any such operation can be selected, wherever the requirements of its pattern hold. A type is that
// of the first operand or of the result; with `results`, of the operand, for each of those.
class Legal<list<SDNode> nodes, list<ValueType> types, list<ValueType> results = []> {
  list<SDNode> Nodes = nodes;
  list<ValueType> Types = types;
  list<ValueType> Results = results;
}

//=== Intrinsics ===//

// With none of these, an intrinsic may read and write anything.
class IntrinsicProperty;
def IntrNoMem          : IntrinsicProperty;
def IntrReadMem        : IntrinsicProperty;
def IntrWriteMem       : IntrinsicProperty;
def IntrArgMemOnly     : IntrinsicProperty;
def IntrHasSideEffects : IntrinsicProperty;
def IntrConvergent     : IntrinsicProperty;
def IntrNoReturn       : IntrinsicProperty;
def IntrSpeculatable   : IntrinsicProperty;
def Commutative        : IntrinsicProperty;

class LLVMType<list<ValueType> types> { list<ValueType> VTs = types; }
foreach type = [i1, i8, i16, i32, i64, i128, v2i16, v2f16, v2bf16] in
  def llvm_#type#_ty : LLVMType<[type]>;
def llvm_half_ty     : LLVMType<[f16]>;
def llvm_bfloat_ty   : LLVMType<[bf16]>;
def llvm_float_ty    : LLVMType<[f32]>;
def llvm_double_ty   : LLVMType<[f64]>;
def llvm_ptr_ty      : LLVMType<[iPTR]>;
def llvm_anyptr_ty   : LLVMType<[iPTR]>;
def llvm_anyint_ty   : LLVMType<[i1, i8, i16, i32, i64, i128]>;
def llvm_anyfloat_ty : LLVMType<[f16, bf16, f32, f64, v2f16, v2bf16]>;

class NamedIntrinsic<string name, list<IntrinsicProperty> properties> : SDPatternOperator {
  string LLVMName = name;
  list<string> OtherNames = [];  // Older spellings with the same operands.
  int ResultBits = 64;           // An integer result is below two to this power.
  bit IsPositive = false;        // It is above zero, too.
  bit IsIndex = false;           // It is below a count that has no more bits, too.
  bit IsCheap = false;           // It costs no more than an addition, so a branch around it is not worth keeping.
  list<IntrinsicProperty> IntrProperties = properties;
}

// Without a name, `int_a_b` is "llvm.a.b".
class Intrinsic<list<LLVMType> results, list<LLVMType> parameters = [], list<IntrinsicProperty> properties = [],
                string name = ""> : NamedIntrinsic<name, properties> {
  list<LLVMType> RetTypes = results;
  list<LLVMType> ParamTypes = parameters;
}

// Makes an Instruction an intrinsic too, whose results are the outputs and whose arguments are the inputs. Inputs
// are leaves of a pattern, so they may be literals or `srcvalue`. Records that share a name are its overloads.
class IntrinsicInstruction<string name, list<IntrinsicProperty> properties> : NamedIntrinsic<name, properties>;

class GCCBuiltin<string name> { string GCCBuiltinName = name; }
class ClangBuiltin<string name> : GCCBuiltin<name>;

//=== Patterns ===//

def set;
def ops;
def node;      // Any value.
def srcvalue;  // Any value, which the instruction does not use.
def imm;       // An integer constant.
def timm;      // The same.
def fpimm;     // A floating-point constant.
def bb;        // A block.

// A name for any of several trees. The predicate is Rust that sees `cx` and the tree's root `node`, and gives a
// `bool`; if the tree is a leaf, it sees `value` instead.
class PatFrags<dag operands, list<dag> fragments, code predicate = [{}]> : SDPatternOperator {
  dag Operands = operands;
  list<dag> Fragments = fragments;
  code PredicateCode = predicate;
}
class PatFrag<dag operands, dag fragment, code predicate = [{}]> : PatFrags<operands, [fragment], predicate>;
class PatLeaf<dag fragment, code predicate = [{}]> : PatFrag<(ops), fragment, predicate>;

// A constant for which the predicate, which sees `imm: i64` too, holds.
class ImmLeaf<ValueType type, code predicate> : PatLeaf<(type imm), predicate>;

// In the result of a Pat, computes an `i64` from the constant `imm`.
class SDNodeXForm<code transform> { code XFormFunction = transform; }

// Selects a tree of instructions.
class Pat<dag pattern, dag result> {
  dag PatternToMatch = pattern;
  dag ResultInstr = result;
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
}

// Marks an instruction or a `Pat` that gives way to any other pattern of its size, and may then be left unused.
class Overridable;
