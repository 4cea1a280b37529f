// The operations that most machines have, with the meanings of LLVM IR.

def SDTNone        : SDTypeProfile<0, 0, []>;
def SDTIntUnaryOp  : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisSameAs<0, 1>]>;
def SDTIntBinOp    : SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>]>;
def SDTIntShiftOp  : SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisSameAs<0, 1>, SDTCisInt<2>]>;
def SDTIntFunnelOp : SDTypeProfile<1, 3, [SDTCisInt<0>, SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisInt<3>]>;
def SDTIntCountOp  : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>]>;
def SDTIntExtendOp : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<1, 0>]>;
def SDTIntTruncOp  : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<0, 1>]>;
def SDTIntCompare  : SDTypeProfile<1, 2, [SDTCisVT<0, i1>, SDTCisInt<1>, SDTCisSameAs<1, 2>]>;
def SDTFPUnaryOp   : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisSameAs<0, 1>]>;
def SDTFPBinOp     : SDTypeProfile<1, 2, [SDTCisFP<0>, SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>]>;
def SDTFPTernaryOp : SDTypeProfile<1, 3, [SDTCisFP<0>, SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>;
def SDTFPExtendOp  : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<1, 0>]>;
def SDTFPRoundOp   : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<0, 1>]>;
def SDTFPCompare   : SDTypeProfile<1, 2, [SDTCisVT<0, i1>, SDTCisFP<1>, SDTCisSameAs<1, 2>]>;
def SDTIntToFPOp   : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisInt<1>]>;
def SDTFPToIntOp   : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisFP<1>]>;
def SDTSelect      : SDTypeProfile<1, 3, [SDTCisVT<1, i1>, SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>;
def SDTAtomic      : SDTypeProfile<1, 2, [SDTCisPtrTy<1>, SDTCisSameAs<0, 2>]>;

// Defines a node for each name, as `def add : SDNode<"ADD", ...>`.
multiclass Nodes<list<string> names, SDTypeProfile profile, list<SDNodeProperty> properties = []> {
  foreach name = names in
    def NAME#name : SDNode<!toupper(name), profile, properties>;
}

defm "" : Nodes<["add", "mul", "mulhs", "mulhu", "and", "or", "xor", "smin", "smax", "umin", "umax"], SDTIntBinOp,
                [SDNPCommutative]>;
defm "" : Nodes<["sub", "sdiv", "udiv", "srem", "urem"], SDTIntBinOp>;
defm "" : Nodes<["shl", "srl", "sra"], SDTIntShiftOp>;
defm "" : Nodes<["fshl", "fshr"], SDTIntFunnelOp>;
defm "" : Nodes<["abs", "bswap", "bitreverse"], SDTIntUnaryOp>;
defm "" : Nodes<["ctpop", "ctlz", "cttz"], SDTIntCountOp>;

defm "" : Nodes<["fadd", "fmul", "fminnum", "fmaxnum", "fminimum", "fmaximum"], SDTFPBinOp, [SDNPCommutative]>;
defm "" : Nodes<["fsub", "fdiv", "frem", "fcopysign"], SDTFPBinOp>;
defm "" : Nodes<["fneg", "fabs", "fsqrt", "ffloor", "fceil", "ftrunc", "froundeven"], SDTFPUnaryOp>;
defm "" : Nodes<["fma"], SDTFPTernaryOp>;

defm "" : Nodes<["zext", "sext"], SDTIntExtendOp>;
defm "" : Nodes<["trunc"], SDTIntTruncOp>;
defm "" : Nodes<["fpextend"], SDTFPExtendOp>;
defm "" : Nodes<["fpround"], SDTFPRoundOp>;
defm "" : Nodes<["sint_to_fp", "uint_to_fp"], SDTIntToFPOp>;
defm "" : Nodes<["fp_to_sint", "fp_to_uint"], SDTFPToIntOp>;
def bitconvert : SDNode<"BITCAST", SDTypeProfile<1, 1, [SDTCisSameSizeAs<0, 1>]>>;

// Integers are signed unless the name has a `u`. For floats `o` is ordered and `u` unordered; those that would
// share a name with an integer comparison begin with `setf`.
defm "" : Nodes<["seteq", "setne"], SDTIntCompare, [SDNPCommutative]>;
defm "" : Nodes<["setlt", "setle", "setgt", "setge", "setult", "setule", "setugt", "setuge"], SDTIntCompare>;
defm "" : Nodes<["setoeq", "setone", "setolt", "setole", "setogt", "setoge", "seto", "setuo",
                 "setueq", "setune", "setfult", "setfule", "setfugt", "setfuge"], SDTFPCompare>;
defm "" : Nodes<["select"], SDTSelect>;

// The address comes first. A load may have several results and a store several values, neighbours in memory.
def load  : SDNode<"LOAD", SDTypeProfile<-1, 1, []>, [SDNPHasChain, SDNPMayLoad]>;
def store : SDNode<"STORE", SDTypeProfile<0, -1, [SDTCisPtrTy<0>]>, [SDNPHasChain, SDNPMayStore]>;

defvar AtomicProperties = [SDNPHasChain, SDNPMayLoad, SDNPMayStore];
defm "" : Nodes<!foreach(op, ["add", "and", "or", "xor", "min", "max", "umin", "umax", "fadd",
                              "uinc_wrap", "udec_wrap"],
                         "atomic_load_" # op) # ["atomic_swap"], SDTAtomic, AtomicProperties>;
def atomic_cmp_swap : SDNode<"ATOMIC_CMP_SWAP",
                             SDTypeProfile<1, 3, [SDTCisPtrTy<1>, SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>,
                             AtomicProperties>;
defm "" : Nodes<["atomic_fence", "trap"], SDTNone, [SDNPHasChain]>;

def br     : SDNode<"BR", SDTypeProfile<0, 1, [SDTCisVT<0, OtherVT>]>, [SDNPHasChain]>;
def brcond : SDNode<"BRCOND", SDTypeProfile<0, 2, [SDTCisInt<0>, SDTCisVT<1, OtherVT>]>, [SDNPHasChain]>;

def not  : PatFrag<(ops node:$a), (xor node:$a, -1)>;
def ineg : PatFrag<(ops node:$a), (sub 0, node:$a)>;
