// A small part of AMD's gfx803, to show that tdgen serves any target. docs/backends.md walks through it.
// A value that is the same in every lane lives in a scalar register, and any other in a vector register.

include "Target.td"

def gfx803 : Processor<"gfx803">;

//=== Registers ===//

foreach n = 0...101 in def SGPR#n : Register<"s" # n>;
foreach n = 0...255 in def VGPR#n : Register<"v" # n>;
foreach n = !range(16, 32, 2) in def PAIR#n : Register<"s[" # n # ":" # !add(n, 1) # "]">;
def M0  : Register<"m0">;
def SCC : Register<"scc">;
def VCC : Register<"vcc">;

def SReg32 : RegisterClass<"AMDGPU", [i32], 32, (sequence "SGPR%u", 0, 101)>;
def VReg32 : RegisterClass<"AMDGPU", [i32, f32], 32, (sequence "VGPR%u", 0, 255)>;
def SReg64 : RegisterClass<"AMDGPU", [i64], 64, (add PAIR16, PAIR18, PAIR20, PAIR22, PAIR24, PAIR26, PAIR28, PAIR30)>;

// What the conventions leave for the values of a function.
def ScalarTemporaries : RegisterClass<"AMDGPU", [i32], 32, (sequence "SGPR%u", 32, 101)>;
def VectorTemporaries : RegisterClass<"AMDGPU", [i32, f32], 32, (sequence "VGPR%u", 16, 255)>;

class AssignTo<string prefix, list<int> numbers> : CCAssignToReg<!foreach(n, numbers, !cast<Register>(prefix # n))>;

// s[30:31] holds the return address.
def CC_Uniform : CallingConv<[
  CCIfType<[i32], AssignTo<"SGPR", !range(16)>>,
  CCIfType<[i64], AssignTo<"PAIR", !range(16, 30, 2)>>,
]>;
def CC_Divergent : CallingConv<[CCIfType<[i32, f32], AssignTo<"VGPR", !range(16)>>]>;

//=== Instructions ===//

class InstGCN<dag outputs, dag inputs, string assembly, list<dag> pattern = []> : Instruction {
  let Namespace = "AMDGPU";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
}

// An instruction has room for one literal, and a vector instruction for one scalar register.
let AllowsImmediate = true in {
  def SSrc : RegisterOperand<SReg32>;
  def VSrc : RegisterOperand<VReg32>;
}
def Label : Operand<OtherVT>;

let isMoveReg = true in {
  def S_MOV_B32 : InstGCN<(outs SReg32:$d), (ins SSrc:$a), "s_mov_b32 $d, $a">;
  def V_MOV_B32 : InstGCN<(outs VReg32:$d), (ins VSrc:$a), "v_mov_b32 $d, $a">;
}

class Uniform<SDNode op> : PatFrag<(ops node:$a, node:$b), (op node:$a, node:$b), [{ cx.is_uniform(node) }]>;

class Scalar<string name, SDNode op>
    : InstGCN<(outs SReg32:$d), (ins SReg32:$a, SSrc:$b), name # " $d, $a, $b",
              [(set SReg32:$d, (Uniform<op> SReg32:$a, SSrc:$b))]>;
let Defs = [SCC] in {
  def S_ADD_I32 : Scalar<"s_add_i32", add>;
  def S_SUB_I32 : Scalar<"s_sub_i32", sub>;
  def S_AND_B32 : Scalar<"s_and_b32", and>;
}
def S_MUL_I32 : Scalar<"s_mul_i32", mul>;

class Vector<string name, SDNode op, string carry = "", DAGOperand first = VSrc>
    : InstGCN<(outs VReg32:$d), (ins first:$a, VReg32:$b), name # " $d, " # carry # "$a, $b",
              [(set VReg32:$d, (op first:$a, VReg32:$b))]>;
let Defs = [VCC] in {
  def V_ADD_U32 : Vector<"v_add_u32", add, "vcc, ">;
  def V_SUB_U32 : Vector<"v_sub_u32", sub, "vcc, ">;
}
def V_AND_B32    : Vector<"v_and_b32", and>;
def V_MUL_LO_U32 : Vector<"v_mul_lo_u32", mul, first = VReg32>;
def V_ADD_F32    : Vector<"v_add_f32", fadd>;
def V_SUB_F32    : Vector<"v_sub_f32", fsub>;
def V_MUL_F32    : Vector<"v_mul_f32", fmul>;

def : Legal<[add, sub, mul, and], [i32]>;
def : Legal<[fadd, fsub, fmul], [f32]>;

// A scalar store takes its offset as a literal, or else from M0.
def init_m0  : SDNode<"INIT_M0", SDTypeProfile<0, 1, [SDTCisVT<0, i32>]>, [SDNPHasChain]>;
def store_m0 : SDNode<"STORE_M0", SDTypeProfile<0, 2, [SDTCisPtrTy<0>]>, [SDNPHasChain, SDNPMayStore]>;
def StoreOffset : Immediate<i32, 0, 0xFFFFF>;

let Defs = [M0] in
  def S_MOV_M0 : InstGCN<(outs), (ins SSrc:$a), "s_mov_b32 m0, $a", [(init_m0 SSrc:$a)]>;
let mayStore = true, hasSideEffects = true in {
  def S_STORE_DWORD : InstGCN<(outs), (ins SReg64:$base, SReg32:$a, StoreOffset:$offset),
                              "s_store_dword $a, $base, $offset",
                              [(store SReg64:$base, SReg32:$a, StoreOffset:$offset)]>;
  let Uses = [M0] in
    def S_STORE_DWORD_M0 : InstGCN<(outs), (ins SReg64:$base, SReg32:$a), "s_store_dword $a, $base, m0",
                                   [(store_m0 SReg64:$base, SReg32:$a)]>;
}
let hasSideEffects = true in
  def S_DCACHE_WB : InstGCN<(outs), (ins), "s_dcache_wb">;

class BranchIf<string test, SDNode op>
    : InstGCN<(outs), (ins SReg32:$a, SSrc:$b, Label:$target), "s_cmp_" # test # " $a, $b\n\ts_cbranch_scc1 $target",
              [(brcond (Uniform<op> SReg32:$a, SSrc:$b), bb:$target)]>;
let isBranch = true, isTerminator = true in {
  let Defs = [SCC] in {
    def S_CBRANCH_EQ : BranchIf<"eq_i32", seteq>;
    def S_CBRANCH_LT : BranchIf<"lt_i32", setlt>;
  }
  let isBarrier = true in
    def S_BRANCH : InstGCN<(outs), (ins Label:$target), "s_branch $target", [(br bb:$target)]>;
}

// The three ways out: a kernel or a shader ends the program, a function returns to its caller, and a shader part
// with results runs on into the epilog that is appended to it.
def endpgm           : SDNode<"ENDPGM", SDTNone, [SDNPHasChain, SDNPOptInGlue]>;
def ret_flag         : SDNode<"RET_FLAG", SDTNone, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
def return_to_epilog : SDNode<"RETURN_TO_EPILOG", SDTNone, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;

let isReturn = true, isTerminator = true, isBarrier = true in {
  def S_ENDPGM : InstGCN<(outs), (ins), "s_endpgm", [(endpgm)]>;
  let Uses = [PAIR30] in
    def S_SETPC_B64 : InstGCN<(outs), (ins variable_ops), "s_setpc_b64 s[30:31]", [(ret_flag)]>;
  let isPseudo = true in
    def SI_RETURN_TO_EPILOG : InstGCN<(outs), (ins variable_ops), "; return to shader part epilog",
                                      [(return_to_epilog)]>;
}
