// Branches, calls and the ways out of a function. The backend names most of these records, since it lays out the
// blocks and the arguments.

def Label : Operand<OtherVT>;
def List  : Operand<OtherVT>;  // Any number of operands, with commas between them.

let isTerminator = true in {
  let isBranch = true in {
    def BRA_IF     : InstPTX<(outs), (ins Pred:$p, Label:$target), "@$p bra $target">;
    def BRA_UNLESS : InstPTX<(outs), (ins Pred:$p, Label:$target), "@!$p bra $target">;
  }
  let isBranch = true, isBarrier = true in {
    def BRA : InstPTX<(outs), (ins Label:$target), "bra.uni $target">;
    def BRX : InstPTX<(outs), (ins U32:$index, Label:$table, List:$targets),
                      "$table: .branchtargets $targets;\n\tbrx.idx $index, $table">, Requires<[HasJumpTables]>;
  }
  let isReturn = true, isBarrier = true in {
    def EXIT : Inst<"exit", (PTXexit)>;
    def RET  : Inst<"ret", (PTXret)>;
  }
}

let hasSideEffects = true in
  def TRAP : Inst<"trap", (trap)>;

def BRKPT : InstPTX<(outs), (ins), "brkpt">, IntrinsicInstruction<"llvm.debugtrap", []>, Requires<[SM<11>]>;

let isCall = true in {
  def CALL       : InstPTX<(outs), (ins Src<U64>:$f, List:$arguments), "call.uni $f, ($arguments)">;
  def CALL_VALUE : InstPTX<(outs), (ins List:$results, Src<U64>:$f, List:$arguments),
                           "call.uni ($results), $f, ($arguments)">;
  let Predicates = [SM<20>] in {
    def CALL_INDIRECT       : InstPTX<(outs), (ins U64:$f, List:$arguments, Label:$prototype),
                                      "call $f, ($arguments), $prototype">;
    def CALL_INDIRECT_VALUE : InstPTX<(outs), (ins List:$results, U64:$f, List:$arguments, Label:$prototype),
                                      "call ($results), $f, ($arguments), $prototype">;
  }
}

// Text that is no instruction of ours, and gets no semicolon.
let isPseudo = true, hasSideEffects = true in {
  def DIRECTIVE : InstPTX<(outs), (ins Operand<OtherVT>:$text), "$text">;
  let isEarlyClobber = true in
    def INLINE_ASM : InstPTX<(outs), (ins Operand<OtherVT>:$text, variable_ops), "$text">;
}
