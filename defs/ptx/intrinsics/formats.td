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

// Anything else.
class Effect<string name, dag outputs, dag inputs, string assembly, list<Predicate> needs = []>
    : NVVM<name, outputs, inputs, assembly, needs, []>;

// An address that points into a given space.
class AddressIn<StateSpace space>
    : ComplexPattern<iPTR, 2, "(cx.space(value) == " # space.Number # ").then(|| cx.address(value))">;
