// Loads, stores and addresses.

// `number` is the address space in LLVM IR. Volatile and atomic accesses mean something only where `isShared`.
class StateSpace<string suffix, int number, bit isShared, list<Predicate> needs = []> {
  string Suffix = suffix;
  int Number = number;
  bit IsShared = isShared;
  list<Predicate> Needs = needs;
  bit HoldsVariables = false;  // Whether a module may declare variables there.
}
def Generic : StateSpace<"", IRGeneric.Number, true, [HasGenericAddresses]>;
let HoldsVariables = true in {
  def Global : StateSpace<".global", IRGlobal.Number, true>;
  def Shared : StateSpace<".shared", IRShared.Number, true>;
  def Const  : StateSpace<".const", IRConst.Number, false>;
}
def Local   : StateSpace<".local", IRLocal.Number, false>;
def Cluster : StateSpace<".shared::cluster", IRCluster.Number, true, [HasClusters]>;
def Param   : StateSpace<".param", IRParam.Number, false>;

// The bytes that a kernel or a module may declare in a space. The greatest whose needs are met counts.
class MemoryCapacity<StateSpace space, int bytes, list<Predicate> needs = []> : Capability<needs> {
  StateSpace Space = space;
  int Bytes = bytes;
}
def : MemoryCapacity<Const, !shl(64, 10)>;
def : MemoryCapacity<Shared, !shl(48, 10)>;
def : MemoryCapacity<Shared, !shl(99, 10), [HasMediumShared]>;
def : MemoryCapacity<Shared, !shl(227, 10), [HasLargeShared]>;
def : MemoryCapacity<Param, 4352>;
def : MemoryCapacity<Param, 32764, [HasLargeParams]>;

// A node whose first operand points into a space.
class In<StateSpace space, dag tree>
    : PatFrag<!setdagop(tree, ops), tree, "cx.space(cx.operands(node)[0]) == " # space.Number>;
class LoadFrom<StateSpace space> : In<space, (load node:$address)>;
class StoreTo<StateSpace space> : In<space, (store node:$address, node:$value)>;

// PTX has no [register+register]: there the sum is selected first, as any other.
def SymbolImm   : Symbolic;
def RegisterImm : ComplexPattern<iPTR, 2, [{ (!cx.is_symbol(value)).then(|| cx.address(value)) }]>;

// A GPU with no memory model has volatile accesses in place of atomic ones, between the backend's fences. So has any
// GPU for an access that is both: ptxas merges and deletes atomic ones, and `.volatile` is relaxed across the system.
class AccessOrder<string ordered> : Modifier<["", ".volatile", ".relaxed", ordered], [{
  match cx.access(node) {
    access if access.is_plain() => 0,
    _ if !cx.meets(Requirement::HAS_MEMORY_MODEL) => 1,
    Access { kind: AccessKind::Volatile, .. } => 1,
    Access { ordering: Ordering::Relaxed, .. } => 2,
    _ => 3,
  }
}]> {
  let Needs = [[], [], [HasMemoryModel], [HasMemoryModel]];
}
def LoadOrder  : AccessOrder<".acquire">;
def StoreOrder : AccessOrder<".release">;

// The backend numbers scopes from 1, and gives 0 for an access that has none.
class AccessScopes<list<Predicate> system> : Modifier<["", ".cta", ".cluster", ".gpu", ".sys"], [{
  let is_volatile = cx.access(node).kind == AccessKind::Volatile;
  if cx.meets(Requirement::HAS_MEMORY_MODEL) && !is_volatile { cx.scope(node) } else { 0 }
}]> {
  let Needs = [[], [], [HasClusters], [], system];
}
def AccessScope     : AccessScopes<[]>;
def WideAccessScope : AccessScopes<[PTX<84>]>;

def NonCoherent : Modifier<["", ".nc"], [{
  let access = cx.access(node);
  (access.kind == AccessKind::Invariant && access.is_plain() && cx.meets(Requirement::HAS_NON_COHERENT_LOADS)).into()
}]> {
  let Needs = [[], [HasNonCoherentLoads]];
}

// The type in memory, which for an integer may be narrower than its register.
class Width<list<string> types> : Modifier<types, [{
  match cx.access(node) {
    Access { narrow_bits: 0, .. } => 0,
    Access { narrow_bits, signed, .. } => 2 * narrow_bits.ilog2() as usize - 5 + usize::from(signed),
  }
}]>;
def WidthB16  : Width<[".b16", ".u8", ".s8", ".u16", ".s16"]>;
def WidthB128 : Width<[".b128"]>;
foreach t = [B32, B64] in {
  def Width#t : Width<[t.Suffix, ".u8", ".s8", ".u16", ".s16", ".u32", ".s32"]>;
  def Whole#t : Width<[t.Suffix]>;
}

// What is moved at once: `count` values of a type.
class Unit<Type type, int count> {
  Type Element = type;
  int Count = count;
  string Scope = !if(!eq(type, B128), "${WideAccessScope}", "${AccessScope}");
  bit IsWide = !gt(!mul(type.Bits, count), 128);
  string Suffix = !if(!gt(count, 1), ".v" # count, "") # !if(IsWide, "${Whole", "${Width") # type # "}";
  list<Predicate> Needs = type.Needs # !if(IsWide, [HasWideAccesses], []);
}
defvar Units = [Unit<B16, 1>, Unit<B16, 2>, Unit<B16, 4>, Unit<B32, 1>, Unit<B32, 2>, Unit<B32, 4>, Unit<B32, 8>,
                Unit<B64, 1>, Unit<B64, 2>, Unit<B64, 4>, Unit<B128, 1>];

// Only global memory takes 256 bits at once, and 128 in one register are only for atomic accesses.
class UnitsIn<StateSpace space> {
  list<Unit> List = !filter(unit, Units, !cond(unit.IsWide: !eq(space, Global),
                                               !eq(unit.Element, B128): space.IsShared,
                                               true: true));
}

// A name is never a generic address, and no variable is declared in a cluster's memory.
class ModesIn<StateSpace space> {
  list<ComplexPattern> List = !if(!or(!eq(space, Generic), !eq(space, Cluster)), [RegisterImm],
                                  [SymbolImm, RegisterImm]);
}

multiclass Load<list<StateSpace> spaces> {
  foreach space = spaces in foreach unit = UnitsIn<space>.List in
    foreach mode = ModesIn<space>.List in {
      defvar op = "ld" # !if(space.IsShared, "${LoadOrder}" # unit.Scope, "") # space.Suffix
                       # !if(!eq(space, Global), "${NonCoherent}", "");
      def _#space#_#unit.Element#x#unit.Count#_#mode
          : Inst<op # unit.Suffix # " $d, [$address]",
                 (set Tuple<unit.Element, unit.Count, !gt(unit.Count, 1)>:$d, (LoadFrom<space> mode:$address)),
                 space.Needs # unit.Needs>;
    }
}

// Only arguments and results can be written in parameter space: by name, and a word or two at a time.
multiclass Store<list<StateSpace> spaces> {
  foreach space = spaces in foreach unit = UnitsIn<space>.List in foreach mode = ModesIn<space>.List in
    if !or(!ne(space, Param), !and(!eq(mode, SymbolImm), !or(!eq(unit.Count, 1), !eq(unit.Element, B64)))) then {
      defvar op = "st" # !if(space.IsShared, "${StoreOrder}" # unit.Scope, "") # space.Suffix;
      def _#space#_#unit.Element#x#unit.Count#_#mode
          : Inst<op # unit.Suffix # " [$address], $a",
                 (StoreTo<space> mode:$address, Tuple<Src<unit.Element>, unit.Count, !gt(unit.Count, 1)>:$a),
                 space.Needs # unit.Needs # !if(!eq(space, Param), [HasParamABI], [])>;
    }
}

// The selector tries the spaces in turn, so the commonest come first.
let mayLoad = true in
  defm LD : Load<[Param, Global, Shared, Generic, Const, Local, Cluster]>;
let mayStore = true in
  defm ST : Store<[Param, Global, Shared, Generic, Local, Cluster]>;

class Cast<StateSpace from, StateSpace to>
    : PatFrag<(ops node:$a), (addrspacecast node:$a), "cx.cast(node) == (" # from.Number # ", " # to.Number # ")">;

let isReMaterializable = true in
  foreach space = [Global, Shared, Const, Local, Cluster, Param] in {
    defvar needs = !if(!eq(space, Param), [HasParamAddresses], Generic.Needs # space.Needs);
    def CVTA_#space    : Inst<"cvta" # space.Suffix # ".u64 $d, $a", (set U64:$d, (Cast<space, Generic> U64:$a)),
                              needs>;
    def CVTA_TO_#space : Inst<"cvta.to" # space.Suffix # ".u64 $d, $a", (set U64:$d, (Cast<Generic, space> U64:$a)),
                              needs>;
  }

def IS_LOCAL : Inst<"isspacep.local $p, $a", (set Pred:$p, (is_local U64:$a)), Generic.Needs>;

// The stack is in local memory.
let hasSideEffects = true, Predicates = [SM<52, 73>] in {
  def ALLOCA       : InstPTX<(outs U64:$d), (ins Src<U64>:$size, i32imm:$align), "alloca.u64 $d, $size, $align">;
  def STACKSAVE    : InstPTX<(outs U64:$d), (ins), "stacksave.u64 $d">;
  def STACKRESTORE : InstPTX<(outs), (ins U64:$a), "stackrestore.u64 $a">;
}

// Between registers and the slots that the register allocator makes. A predicate is kept as 16 bits.
foreach t = [B16, B32, B64] in {
  let mayStore = true in
    def SPILL_#t : InstPTX<(outs), (ins Operand<iPTR>:$slot, t:$a), "st.local" # t.Suffix # " [$slot], $a">;
  let mayLoad = true in
    def RELOAD_#t : InstPTX<(outs t:$d), (ins Operand<iPTR>:$slot), "ld.local" # t.Suffix # " $d, [$slot]">;
}
