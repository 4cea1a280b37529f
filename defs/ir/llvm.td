// LLVM's generic intrinsics, and the NVVM spellings that LLVM upgrades to them, with what lowering makes of each.
//
// A name lacks `llvm.` and the types that it is overloaded on. The families whose types have too many shapes for a list,
// on whole vectors and with rounding modes, are in ptx-backend/src/expand/lower.

// A `Want`, in Rust. An intrinsic has one main type, for which the first four stand; it may be a vector.
class IRWant<code want> { code Want = want; }
def ir_int     : IRWant<"Int">;
def ir_float   : IRWant<"Float">;
def ir_ptr     : IRWant<"Ptr">;
def ir_any     : IRWant<"Any">;
def ir_ints    : IRWant<"OtherInt">;  // Of any width, in as many lanes as the main type has.
def ir_flags   : IRWant<"Flag">;      // Likewise of `i1`.
def ir_lane    : IRWant<"Lane">;
def ir_number  : IRWant<"Number">;    // A scalar of any width.
def ir_address : IRWant<"Address">;
def ir_rest    : IRWant<"Rest">;      // Any further parameters.
foreach type = ["void", "opaque", "i1", "i8", "i16", "i32", "i64", "f32", "f64"] in
  def ir_#type : IRWant<"Is(Type::" # !toupper(type) # ")">;
class IRBoth<IRWant first, IRWant second> : IRWant<"Both(&" # first.Want # ", &" # second.Want # ")">;

// `types` has the result first, and `lowering` is a variant of `Lowering`.
class IRIntrinsic<list<string> names, list<IRWant> types, code lowering> {
  list<string> Names = names;
  list<IRWant> Types = types;
  code Lowering = lowering;
}
// The variant `op` of `Op`, on so many of the arguments; the rest are hints.
class IRSpelling<list<string> names, list<IRWant> types, string op, int operands = !sub(!size(types), 1)>
    : IRIntrinsic<names, types, "Operation(Op::" # op # ", " # operands # ")">;
class IROnInts<list<string> names, list<IRWant> types, code expansion>
    : IRIntrinsic<names, types, "Int(IntExpansion::" # expansion # ")">;
class IROnFloats<list<string> names, list<IRWant> types, code expansion>
    : IRIntrinsic<names, types, "Float(FloatExpansion::" # expansion # ")">;

class IRNames<string stem, list<string> endings> { list<string> List = !foreach(ending, endings, stem # ending); }
defvar IRInt1 = [ir_int, ir_int];
defvar IRInt2 = [ir_int, ir_int, ir_int];
defvar IRFloat1 = [ir_float, ir_float];
defvar IRFloat2 = [ir_float, ir_float, ir_float];
defvar IRFloat3 = [ir_float, ir_float, ir_float, ir_float];

//=== Integers ===//

def : IRIntrinsic<["abs"], [ir_int, ir_int, ir_i1], "Abs">;
def : IRSpelling<["ctlz"], [ir_int, ir_int, ir_i1], "Ctlz", 1>;
def : IRSpelling<["cttz"], [ir_int, ir_int, ir_i1], "Cttz", 1>;
def : IRSpelling<["ctpop"], IRInt1, "CtPop">;
def : IRSpelling<["bswap"], IRInt1, "BSwap">;
def : IRSpelling<["bitreverse", "nvvm.brev32", "nvvm.brev64"], IRInt1, "BitReverse">;
def : IRSpelling<["fshl"], [ir_int, ir_int, ir_int, ir_int], "Fshl">;
def : IRSpelling<["fshr"], [ir_int, ir_int, ir_int, ir_int], "Fshr">;
def : IROnInts<["clmul"], IRInt2, "CarrylessProduct">;
def : IROnInts<["ptrmask"], [ir_ptr, ir_ptr, ir_ints], "MaskPointer">;

foreach sign = ["s", "u"] in {
  defvar letter = !toupper(sign);
  defvar signed = "signed: " # !if(!eq(sign, "s"), "true", "false");
  defvar oldTypes = !if(!eq(sign, "s"), ["s", "i", "ll"], ["us", "ui", "ull"]);
  foreach op = ["Min", "Max"] in
    def : IRSpelling<[sign # !tolower(op)] # IRNames<"nvvm." # !tolower(op) # ".", oldTypes>.List, IRInt2, letter # op>;
  def : IRSpelling<IRNames<"nvvm.mulhi.", oldTypes>.List, IRInt2, "MulHi" # letter>;
  def : IROnInts<[sign # "cmp"], [ir_ints, ir_int, ir_int], "ThreeWay { " # signed # " }">;
  foreach op = ["Add", "Sub", "Mul"] in
    def : IROnInts<[sign # !tolower(op) # ".with.overflow"], [IRBoth<ir_int, ir_flags>, ir_int, ir_int],
                   "Overflow { op: Op::" # op # ", " # signed # " }">;
  foreach op = ["Add", "Sub", "Shl"] in
    def : IROnInts<[sign # !tolower(op) # ".sat"], IRInt2, "Saturate { op: Op::" # op # ", " # signed # " }">;
  foreach op = [["mul", "Mul"], ["div", letter # "Div"]] in foreach saturation = [["", "false"], [".sat", "true"]] in
    def : IROnInts<[sign # op[0] # ".fix" # saturation[0]], [ir_int, ir_int, ir_int, ir_i32],
                   "FixedPoint { op: Op::" # op[1] # ", " # signed # ", saturates: " # saturation[1] # " }">;
  def : IROnFloats<["fpto" # sign # "i.sat"], [ir_ints, ir_float], "Saturate { " # signed # " }">;
}

//=== Floats ===//

def : IRSpelling<["fabs"], IRFloat1, "FAbs">;
def : IRSpelling<["sqrt", "nvvm.sqrt.f"], IRFloat1, "Sqrt">;
def : IRSpelling<["floor"], IRFloat1, "Floor">;
def : IRSpelling<["ceil"], IRFloat1, "Ceil">;
def : IRSpelling<["trunc"], IRFloat1, "FTrunc">;
def : IRSpelling<["rint", "nearbyint", "roundeven"], IRFloat1, "RoundEven">;
def : IRSpelling<["copysign"], IRFloat2, "CopySign">;
// The GPU's minimum drops any NaN and puts -0 below +0, which suits both flavours.
def : IRSpelling<["minnum", "minimumnum"], IRFloat2, "MinNum">;
def : IRSpelling<["maxnum", "maximumnum"], IRFloat2, "MaxNum">;
def : IRSpelling<["minimum"], IRFloat2, "Minimum">;
def : IRSpelling<["maximum"], IRFloat2, "Maximum">;
def : IRSpelling<["fma"], IRFloat3, "Fma">;
def : IRIntrinsic<["fmuladd"], IRFloat3, "MulAdd">;

def : IROnFloats<["round"], IRFloat1, "Round">;
def : IROnFloats<["lround", "llround"], [ir_ints, ir_float], "RoundToInt { ties_to_even: false }">;
def : IROnFloats<["lrint", "llrint"], [ir_ints, ir_float], "RoundToInt { ties_to_even: true }">;
def : IROnFloats<["is.fpclass"], [ir_flags, ir_float, ir_i32], "IsClass">;
def : IROnFloats<["canonicalize"], IRFloat1, "Canonicalize">;
def : IROnFloats<["ldexp"], [ir_float, ir_float, ir_ints], "Scale">;
def : IROnFloats<["frexp"], [IRBoth<ir_float, ir_ints>, ir_float], "SplitExponent">;
def : IROnFloats<["modf"], [IRBoth<ir_float, ir_float>, ir_float], "SplitFraction">;
def : IROnFloats<["powi"], [ir_float, ir_float, ir_number], "IntPower">;
def : IROnFloats<["sincos"], [IRBoth<ir_float, ir_float>, ir_float], "SinCos">;
def : IROnFloats<["convert.from.fp16", "nvvm.h2f"], [ir_float, ir_i16], "FromHalfBits">;
def : IROnFloats<["convert.to.fp16"], [ir_i16, ir_float], "ToHalfBits">;
foreach function = ["Sin", "Cos", "Tan", "Asin", "Acos", "Atan", "Sinh", "Cosh", "Tanh",
                    "Exp", "Exp2", "Exp10", "Log", "Log2", "Log10"] in
  def : IROnFloats<[!tolower(function)], IRFloat1, "Elementary(Math::" # function # ")">;
foreach function = ["Pow", "Atan2"] in
  def : IROnFloats<[!tolower(function)], IRFloat2, "Elementary(Math::" # function # ")">;

//=== Reductions ===//

class IRReduction<string name, list<IRWant> types, string op>
    : IRIntrinsic<!foreach(stem, ["vector.reduce.", "experimental.vector.reduce.", "experimental.vector.reduce.v2."],
                           stem # name), types, "Reduce(Op::" # op # ")">;
foreach op = ["Add", "Mul", "And", "Or", "Xor", "SMin", "SMax", "UMin", "UMax"] in
  def : IRReduction<!tolower(op), [ir_lane, ir_int], op>;
foreach op = ["FAdd", "FMul"] in
  def : IRReduction<!tolower(op), [ir_lane, ir_lane, ir_float], op>;
foreach pair = [["fmin", "MinNum"], ["fmax", "MaxNum"], ["fminimum", "Minimum"], ["fmaximum", "Maximum"]] in
  def : IRReduction<pair[0], [ir_lane, ir_float], pair[1]>;

//=== Memory and control ===//

defvar IRCopy = [ir_void, ir_address, ir_address, ir_number, ir_number, ir_rest];
def : IRIntrinsic<["memcpy", "memcpy.inline"], IRCopy, "Bulk(Op::MemCopy(Align::ONE, Align::ONE))">;
def : IRIntrinsic<["memmove"], IRCopy, "Bulk(Op::MemMove(Align::ONE, Align::ONE))">;
def : IRIntrinsic<["memset", "memset.inline"], [ir_void, ir_address, ir_i8, ir_number, ir_number, ir_rest],
                  "Bulk(Op::MemSet(Align::ONE))">;
// What these take has changed between versions, so they check it themselves.
foreach pair = [["load", "Load"], ["store", "Store"], ["gather", "Gather"], ["scatter", "Scatter"],
                ["expandload", "Expand"], ["compressstore", "Compress"]] in
  def : IRIntrinsic<["masked." # pair[0]], [ir_rest], "Masked(Masked::" # pair[1] # ")">;
def : IRIntrinsic<["lifetime.start"], [ir_void, ir_rest], "Lifetime(Op::LifeStart)">;
def : IRIntrinsic<["lifetime.end"], [ir_void, ir_rest], "Lifetime(Op::LifeEnd)">;
def : IRSpelling<["va_start"], [ir_void, ir_address], "VaStart">;
def : IRIntrinsic<["va_copy"], [ir_void, ir_address, ir_address], "VaCopy">;
def : IRSpelling<["stacksave"], [ir_address], "StackSave">;
def : IRSpelling<["stackrestore"], [ir_void, ir_address], "StackRestore">;
def : IRSpelling<["trap", "ubsantrap"], [ir_void, ir_rest], "Trap", 0>;
foreach pair = [["readcyclecounter", "clock64"], ["readsteadycounter", "globaltimer"]] in
  def : IRIntrinsic<[pair[0]], [ir_i64], "Described(intrinsic(\"llvm.nvvm.read.ptx.sreg." # pair[1] # "\")?)">;

//=== Hints ===//

// No rule regroups arithmetic across a `freeze`.
def : IRSpelling<["arithmetic.fence"], IRFloat1, "Freeze">;
def : IRSpelling<["assume"], [ir_void, ir_i1], "Assume">;
def : IRIntrinsic<["expect", "expect.with.probability", "annotation", "ptr.annotation", "ssa.copy",
                   "launder.invariant.group", "strip.invariant.group", "invariant.group.barrier",
                   "threadlocal.address"], [ir_any, ir_any, ir_rest], "Identity">;
def : IRIntrinsic<["invariant.end", "var.annotation", "codeview.annotation", "sideeffect", "donothing", "prefetch",
                   "experimental.noalias.scope.decl", "fake.use", "va_end", "pseudoprobe",
                   "dbg.declare", "dbg.value", "dbg.label", "dbg.assign"], [ir_void, ir_rest], "Nothing">;
// No pass makes a convergent operation depend on other conditions, so the tokens say nothing new.
def : IRIntrinsic<IRNames<"experimental.convergence.", ["entry", "anchor", "loop"]>.List, [ir_opaque], "Nothing">;
def : IRIntrinsic<["invariant.start"], [ir_address, ir_rest], "Nothing">;
def : IRIntrinsic<["allow.runtime.check", "allow.ubsan.check"], [ir_i1, ir_rest], "Constant(1)">;
// Front ends only assume it, for an optimiser that sees the whole program.
def : IRIntrinsic<["public.type.test"], [ir_i1, ir_address, ir_rest], "Constant(1)">;
// Null says that the address cannot be found.
def : IRIntrinsic<["returnaddress", "frameaddress"], [ir_address, ir_i32], "Constant(0)">;
def : IRIntrinsic<["is.constant"], [ir_i1, ir_any], "IsConstant">;
def : IRIntrinsic<["objectsize"], [ir_number, ir_address, ir_i1, ir_rest], "ObjectSize">;

//=== NVVM's own ===//

def : IRIntrinsic<["nvvm.reflect"], [ir_rest], "Reflect">;
def : IRSpelling<["nvvm.abs.i", "nvvm.abs.ll"], IRInt1, "Abs">;
def : IROnInts<["nvvm.clz.i", "nvvm.clz.ll"], [ir_i32, ir_number], "Count(Op::Ctlz)">;
def : IROnInts<["nvvm.popc.i", "nvvm.popc.ll"], [ir_i32, ir_number], "Count(Op::CtPop)">;
def : IROnInts<["nvvm.rotate.b32", "nvvm.rotate.b64"], [ir_int, ir_int, ir_i32], "Rotate(Op::Fshl)">;
def : IROnInts<["nvvm.rotate.right.b64"], [ir_int, ir_int, ir_i32], "Rotate(Op::Fshr)">;
def : IROnInts<["nvvm.swap.lo.hi.b64"], [ir_i64, ir_i64], "SwapHalves">;
def : IRSpelling<["nvvm.bitcast.f2i"], [ir_i32, ir_f32], "Bitcast">;
def : IRSpelling<["nvvm.bitcast.i2f"], [ir_f32, ir_i32], "Bitcast">;
def : IRSpelling<["nvvm.bitcast.d2ll"], [ir_i64, ir_f64], "Bitcast">;
def : IRSpelling<["nvvm.bitcast.ll2d"], [ir_f64, ir_i64], "Bitcast">;
foreach space = ["global", "shared", "constant", "local", "param"] in
  def : IROnInts<["nvvm.ptr.gen.to." # space, "nvvm.ptr." # space # ".to.gen"], [ir_address, ir_address], "CastSpace">;
def : IROnInts<["nvvm.internal.addrspace.wrap"], [ir_address, ir_address], "CastSpace">;
def : IRIntrinsic<IRNames<"nvvm.ldg.global.", ["i", "f", "p"]>.List, [ir_any, ir_address, ir_rest], "LoadInvariant">;
def : IRIntrinsic<["nvvm.atomic.load.add"], [ir_float, ir_address, ir_float], "Atomic(RmwOp::FAdd)">;
def : IRIntrinsic<["nvvm.atomic.load.inc.32"], [ir_int, ir_address, ir_int], "Atomic(RmwOp::UIncWrap)">;
def : IRIntrinsic<["nvvm.atomic.load.dec.32"], [ir_int, ir_address, ir_int], "Atomic(RmwOp::UDecWrap)">;
def : IRIntrinsic<["nvvm.texsurf.handle"], [ir_i64, ir_opaque, ir_address],
                  "Annotated(intrinsic(\"llvm.nvvm.texsurf.handle.internal\")?)">;
def : IRIntrinsic<["nvvm.compiler.warn", "nvvm.compiler.error"], [ir_void, ir_address], "Nothing">;
