// Operations on memory, calls and control.

def PTXexit : SDNode<"EXIT", SDTNone, [SDNPHasChain]>;
def PTXret  : SDNode<"RET", SDTNone, [SDNPHasChain]>;

class IREffect<string variant, list<string> payload = [], string doc = "", SDPatternOperator node = unspecified>
    : IROperation<variant, node> {
  let Payload = payload;
  let Doc = doc;
  let Effect = "Writes";
}

def : IREffect<"Load", ["Access"], "From an address. Several results are neighbours in memory, of one type.", load>;
def : IREffect<"Store", ["Access"], "An address, then the values.", store>;
def : IREffect<"CmpXchg", ["Access"], "An address, the expected and the new value. It yields the old value alone, and "
                                      # "never fails spuriously.", atomic_cmp_swap>;
def : IREffect<"Fence", ["Ordering", "Scope"], "", atomic_fence>;

class IRAtomic<string operation, SDNode node>
    : IREffect<"Rmw", ["RmwOp", "Access"], "An address and a value, or the parts of a vector.", node> {
  let Name = "atomicrmw";
  let Case = operation;
}
def : IRAtomic<"Xchg", atomic_swap>;
foreach operation = ["Add", "And", "Or", "Xor", "Max", "Min", "UMax", "UMin", "FAdd"] in
  def : IRAtomic<operation, !cast<SDNode>("atomic_load_" # !tolower(operation))>;
def : IRAtomic<"UIncWrap", atomic_load_uinc_wrap>;
def : IRAtomic<"UDecWrap", atomic_load_udec_wrap>;

def : IREffect<"MemCopy", ["Align", "Align"], "Destination, source and an `i64` length.">;
def : IREffect<"MemMove", ["Align", "Align"]>;
def : IREffect<"MemSet", ["Align"], "Destination, `i8` value and `i64` length.">;

def : IREffect<"Alloca", ["Align"], "Takes as many bytes of stack as its `i64` operand says; fixed ones are slots.">;
def : IREffect<"StackSave">;
def : IREffect<"StackRestore">;
let Effect = "Pinned" in {
  def : IREffect<"Assume", [], "Takes a condition that is true whenever this is reached.">;
  def : IREffect<"LifeStart", [], "Takes the address of a slot, whose contents are undefined from here.">;
  def : IREffect<"LifeEnd", [], "Takes the address of a slot, which nothing accesses until its next `LifeStart`.">;
}
def : IREffect<"VaStart", [], "Takes the address of a `va_list`, which is one generic pointer.">;
let Name = "va_arg" in
  def : IREffect<"VaArg", [], "Takes the address of a `va_list`.">;

def : IREffect<"Call", ["Signature"], "The callee, then the arguments. The readers write intrinsics this way too.">;
def : IREffect<"CallStart", ["Signature"], "Opens the scope in which the arguments of a call are stored.">;
def : IREffect<"CallEnd", [], "Closes that scope, after the result is loaded.">;
def : IREffect<"Asm", ["Asm", "Effect"], "Inline assembly. Its effect is `Writes`, but in libdevice's arithmetic.">;
def : IREffect<"Intrinsic", ["u16", "Effect"], "A described intrinsic, by its number, with its own effect.">;
def : IREffect<"Trap", [], "", trap>;

let Effect = "Pinned", IsTerminator = true in {
  def : IREffect<"Jump">;
  let Name = "br" in
    def : IREffect<"Branch", [], "To the first target if the operand is true, else to the second.">;
  def : IREffect<"Switch", [], "The value, then each case's constant; the default target, then each case's.">;
  def : IREffect<"JumpTable", ["u32"], "Has so many targets, and goes to the one that its `i32` operand numbers.">;
  let Name = "ret" in
    def : IREffect<"Return", [], "", PTXret>;
  def : IREffect<"Unreachable", [], "", PTXexit>;
}
