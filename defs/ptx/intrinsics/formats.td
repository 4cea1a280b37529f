// An intrinsic and its instruction as one record. Its results are the outputs and its arguments the inputs, with
// structs and vectors taken apart; `name` lacks "llvm.nvvm." and any suffix for an overloaded type.

class NVVM<string name, dag outputs, dag inputs, string assembly, list<Predicate> needs,
           list<IntrinsicProperty> properties>
    : InstPTX<outputs, inputs, assembly>, IntrinsicInstruction<"llvm.nvvm." # name, properties>, Requires<needs>;

// Its results depend on its arguments alone.
class Pure<string name, dag outputs, dag inputs, string assembly, list<Predicate> needs = []>
    : NVVM<name, outputs, inputs, assembly, needs, [IntrNoMem]>;

// It touches no memory, but depends on other threads or on the time, so it stays where it is.
class Pinned<string name, dag outputs, dag inputs, string assembly, list<Predicate> needs = []>
    : NVVM<name, outputs, inputs, assembly, needs, [IntrNoMem, IntrConvergent]>;

// It reads memory, and may go if nothing uses its results.
class Reads<string name, dag outputs, dag inputs, string assembly, list<Predicate> needs = []>
    : NVVM<name, outputs, inputs, assembly, needs, [IntrReadMem]>;

// It reads memory, and every thread of the warp must take part.
class ReadsTogether<string name, dag outputs, dag inputs, string assembly, list<Predicate> needs = []>
    : NVVM<name, outputs, inputs, assembly, needs, [IntrReadMem, IntrConvergent]>;

// Anything else.
class Effect<string name, dag outputs, dag inputs, string assembly, list<Predicate> needs = []>
    : NVVM<name, outputs, inputs, assembly, needs, []>;

// Registers of one type, in any of several numbers. Each holds `step` of a size that is one of `sizes`.
class RegisterRun<Type type, int step, list<int> sizes> {
  Type Element = type;
  int Step = step;
  list<int> Sizes = sizes;
}

// An effect that changes a run of registers in place: they are its first arguments and its results. One record serves
// every length, since a call becomes inline assembly, in which `$d` is the run and `${n}` its size.
class Accumulates<string name, RegisterRun run, dag inputs, string assembly, list<Predicate> needs>
    : InlineOpcode<name, needs> {
  string LLVMName = "llvm.nvvm." # name;
  RegisterRun Run = run;
  dag InOperandList = inputs;
  string AsmString = assembly;
}

//=== Shorter forms ===//

// Inputs of these types, each a register or a literal, and the text that prints them.
class Sources<list<Type> types> {
  defvar names = !foreach(index, !range(types), "a" # index);
  dag List = !dag(ins, !foreach(t, types, Src<t>), names);
  string Text = !interleave(!foreach(name, names, ", $" # name), "");
}

// A pure instruction that takes the arguments in their order.
class Computes<string name, string op, Type result, list<Type> arguments, list<Predicate> needs = []>
    : Pure<name, (outs result:$d), Sources<arguments>.List, op # " $d" # Sources<arguments>.Text, needs>;

// An effect with no operands.
class Command<string name, string op, list<Predicate> needs = []> : Effect<name, (outs), (ins), op, needs>;

// Further names of an intrinsic, which older front ends write.
class Formerly<list<string> names> {
  list<string> OtherNames = !foreach(name, names, "llvm.nvvm." # name);
}

// Several instructions with a register `t` of their own.
class Block<string type, list<string> instructions> {
  string Text = "{ .reg " # type # " t; " # !interleave(instructions, "; ") # "; }";
}

//=== Operands ===//

// A modifier as the name of an intrinsic spells it, and as the instruction does.
class Variant<string name, string suffix = name, list<Predicate> needs = []> {
  string Name = name;
  string Suffix = suffix;
  list<Predicate> Needs = needs;
}
def Plain : Variant<"">;

// Inputs that only some intrinsics of a family have, and the text that prints them.
class Extra<string name, dag inputs, string text, string suffix = "", list<Predicate> needs = []>
    : Variant<name, suffix, needs> {
  dag List = inputs;
  string Text = text;
}
def NoExtra : Extra<"", (ins), "">;

// An address that points into a given space.
class AddressIn<StateSpace space>
    : ComplexPattern<iPTR, 2, "(cx.space(value) == " # space.Number # ").then(|| cx.address(value))"> {
  StateSpace Space = space;
}

// One that may also point into a space which is part of that one, at the same addresses.
class AddressInOrBelow<StateSpace space, StateSpace part>
    : ComplexPattern<iPTR, 2, "matches!(cx.space(value), " # part.Number # " | " # space.Number
                                # ").then(|| cx.address(value))"> {
  StateSpace Space = space;
  StateSpace Part = part;
}
def ClusterAddress : AddressInOrBelow<Cluster, Shared>;

// For intrinsics that are overloaded on the space of their first argument.
class SpaceOfFirst<list<string> spellings> : Modifier<spellings, [{ cx.space(cx.operands(node)[0]).into() }]>;
def GlobalOrShared : SpaceOfFirst<["", ".global", ?, ".shared"]>;
def OnlyShared     : SpaceOfFirst<["", ?, ?, ".shared"]>;

// A constant that switches a modifier on.
class Flag<string spelling> : ImmediateModifier<i1, ["", spelling]>;

// A count that must be a constant.
class Count<ValueType type> : Immediate<type, 0, 0x7FFFFFFF>;

// Until LLVM 17 a bfloat was an i16, and a pair of them an i32.
let HasLiterals = false in {
  def AnyBF16   : Type<".bf16", RegB16, [bf16, i16], BF16.Needs>;
  def AnyBF16x2 : Type<".bf16x2", RegB32, [v2bf16, i32], BF16.Needs>;
}

defvar Roundings = [".rn", ".rz", ".rm", ".rp"];

//=== Requirements ===//

defvar Ampere = [SM<80, 70>];
defvar Hopper = [SM<90, 80>];
// The "a" and "f" variants of every Blackwell GPU, and of those that have tensor memory.
defvar Blackwell = [Family<[100, 101, 120], 86>];
defvar HasTensorMemory = [Family<[100, 101], 86>];
