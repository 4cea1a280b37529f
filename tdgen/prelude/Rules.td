// Rules that turn IR into other IR, and the descriptions of operations against which they are proved.
// Target.td leaves them out, so that a target without rules is free to use such names as `width` and `exact`.

#ifndef TDGEN_RULES
#define TDGEN_RULES

include "Target.td"

//=== Operations ===//

def unspecified : SDPatternOperator;  // In place of a node, and as `(unspecified)` in place of a meaning.

// Meanings are written in the functions of SMT-LIB. A test gives an i1, and a conversion the type of the result.
class MeaningFunction<string shape, int operands> : SDPatternOperator {
  string Shape = shape;
  int NumOperands = operands;
}
multiclass MeaningFunctions<string shape, int operands, list<string> names> {
  foreach name = names in
    def NAME#name : MeaningFunction<shape, operands>;
}
defm "" : MeaningFunctions<"uniform", 0, ["bvwidth", "bvsign"]>;  // The number of bits, and the top bit alone.
defm "" : MeaningFunctions<"uniform", 1, ["bvnot", "bvneg", "bvpopcount", "bvclz", "bvreverse", "bvswap"]>;
defm "" : MeaningFunctions<"uniform", 2, ["bvadd", "bvsub", "bvmul", "bvudiv", "bvsdiv", "bvurem", "bvsrem", "bvumulh",
                                          "bvsmulh", "bvand", "bvor", "bvxor", "bvshl", "bvlshr", "bvashr"]>;
defm "" : MeaningFunctions<"test", 2,
                           ["bveq", "bvult", "bvslt", "bvuaddo", "bvsaddo", "bvssubo", "bvumulo", "bvsmulo"]>;
defm "" : MeaningFunctions<"choice", 3, ["bvite"]>;
defm "" : MeaningFunctions<"conversion", 1, ["bvzext", "bvsext"]>;  // Either cuts a value that is too wide.
defm "" : MeaningFunctions<"uniform", 1, ["fp_sqrt", "fp_round_down", "fp_round_up", "fp_round_in", "fp_round_even"]>;
defm "" : MeaningFunctions<"uniform", 2, ["fp_add", "fp_sub", "fp_mul", "fp_div"]>;
defm "" : MeaningFunctions<"uniform", 3, ["fp_fma"]>;
defm "" : MeaningFunctions<"test", 1, ["fp_is_nan", "fp_is_infinite"]>;
defm "" : MeaningFunctions<"test", 2, ["fp_eq", "fp_lt"]>;
defm "" : MeaningFunctions<"conversion", 1, ["fp_to_fp", "fp_to_sbv", "fp_to_ubv", "fp_from_sbv", "fp_from_ubv"]>;
// Whether a float, without its fraction, is beyond the type of the result.
defm "" : MeaningFunctions<"test", 1, ["fp_exceeds_sbv", "fp_exceeds_ubv"]>;
defm "" : MeaningFunctions<"test", 1, ["is_poison", "is_bit"]>;  // Of an operand, in `PassesPoison`.

// In a pattern `(nsw (add ...))` asks for the flag, and in a result it sets it. `Flags::NSW` is its name in Rust.
class IRFlag {
  bit IgnoresZeroSign = false;  // A result that is zero may have either sign.
}
def nsw : IRFlag;
def nuw : IRFlag;
def exact : IRFlag;
def disjoint : IRFlag;
def nneg : IRFlag;
def nnan : IRFlag;
def ninf : IRFlag;
def nsz : IRFlag { let IgnoresZeroSign = true; }

// An operation may carry `flag`, and is then poison if `broken` holds. That sees the result as `$r`.
class IRPromise<IRFlag flag, dag broken = (unspecified)> {
  IRFlag Flag = flag;
  dag Broken = broken;
}

// Constraints on types, beside those of nodes.
class IRIsIntOrPointer<int value> : SDTypeConstraint<value>;                  // In place of the node's `SDTCisInt`.
class IRIsPointer<int value> : SDTypeConstraint<value>;
class IRIsCount<int value, int other> : SDTRelation<value, other>;            // The same, or an i32 once legal.
class IRIsDouble<int value, int other> : SDTRelation<value, other>;           // Twice as wide.

// One operation of the IR, which is `Op::<variant>` in Rust. Records share a variant if they fix different cases.
class IROperation<string variant, SDPatternOperator node = unspecified, dag value = (unspecified)> {
  string Variant = variant;
  string Name = !tolower(variant);  // In printed IR and in messages.
  string Doc = "";
  list<string> Payload = [];        // The Rust types of what the variant holds.
  string Case = "";                 // The value of the first of those.
  string Effect = "None";           // A variant of the IR's `Effect`.
  bit IsTerminator = false;

  SDPatternOperator Node = node;        // What rules and patterns call it.
  SDPatternOperator SelectedAs = node;  // What patterns call it, if that differs.
  SDNode Mirror = ?;                    // Gives the same with the two operands exchanged.
  // Whether its node's profile and `Constraints` say all about its types.
  bit HasProfile = !ne(!getdagop<SDPatternOperator>(value), unspecified);
  list<SDTypeConstraint> Constraints = [];

  dag Value = value;                // From its operands `$a`, `$b` and `$c`.
  dag Poison = ?;                   // When it makes poison of operands that are not.
  dag PassesPoison = ?;             // When poison in an operand reaches the result; always, if unset.
  list<IRPromise> Promises = [];
}

//=== Rules ===//

def same;       // `(same $x)` is `$x`, where a dag is needed.
def all_of;     // Whether each of any number of conditions holds.
def width;      // The number of bits of its own type, or with `(width $x)` of that of `$x`.
def fp_number;  // `(fp_number 2)` is 2.0.

// What an analysis knows of a value, as a constant of its type. The backend has a method of the record's name. Proofs
// assume only `holds`, a condition on the value `$a` and the answer `$r`.
class RuleFact<dag holds> { dag Holds = holds; }
// A yes or no, of one value or of none, that says whether a rule pays. No proof depends on it.
class RuleHint<int operands> { int NumOperands = operands; }

class IRRule<dag pattern, dag result, dag guard> {
  dag From = pattern;
  dag To = result;
  dag Guard = guard;
  // The result has each of these flags if all of the pattern that could does, and its constants keep the promise too.
  list<IRFlag> Keeps = [];
}

// Replaces `pattern` with `result`, at every type that suits both, if `guard` holds. Larger patterns go first.
class Rewrite<dag pattern, dag result, dag guard = (all_of)> : IRRule<pattern, result, guard> {
  bit Early = true;  // Before legalisation.
  bit Late = false;  // After it, if the result is legal. Nothing is poison by then, and no flag is trusted.
}

// The same, only for an operation that is not legal. What it makes is expanded in turn.
class Expand<dag pattern, dag result, dag guard = (all_of)> : IRRule<pattern, result, guard> {
  bit OnlyIfLegal = false;  // Whether all that it makes must be legal as it is.
}

//=== What is neither legal nor expanded by a rule ===//

// A type is that of the first operand or of the result; with `results`, of the operand. No nodes stand for all.
class IRFallback<list<SDNode> nodes, list<ValueType> types, list<ValueType> results = []> {
  list<SDNode> Nodes = nodes;
  list<ValueType> Types = types;
  list<ValueType> Results = results;
}

// The backend's own code expands these, after any `Expand`.
class IRExpandedInRust<list<SDNode> nodes, list<ValueType> types, list<ValueType> results = []>
    : IRFallback<nodes, types, results>;
// The same for all operations on types that the backend holds in other registers. None may be declared legal.
class IRHeldOtherwise<list<ValueType> types> : IRFallback<[], types>;
// These become calls before any `Expand` applies, so none may make them.
class IRRoutine<list<SDNode> nodes, list<ValueType> types, list<ValueType> results = []>
    : IRFallback<nodes, types, results>;
// No input has these, and the backend makes them only where they are legal.
class IROptional<list<SDNode> nodes, list<ValueType> types> : IRFallback<nodes, types>;
// For these processors, a program that has one gets an error.
class IRAbsent<list<SDNode> nodes, list<ValueType> types, list<Processor> processors> : IRFallback<nodes, types> {
  list<Processor> Processors = processors;
}

#endif
