// Atomic operations and fences. The backend makes loops of `cas` for what is not here.

// Sequential consistency is a fence, which the backend has written, and then acquire, as in NVIDIA's ABI for atomics.
def AtomicOrder : Modifier<["", ".relaxed", ".acquire", ".release", ".acq_rel"], [{
  match cx.access(node).ordering {
    _ if !cx.meets(Requirement::HAS_MEMORY_MODEL) => 0,
    Ordering::NotAtomic | Ordering::Relaxed => 1,
    Ordering::Acquire | Ordering::SeqCst => 2,
    Ordering::Release => 3,
    Ordering::AcqRel => 4,
  }
}]> {
  let Needs = [[], [HasMemoryModel], [HasMemoryModel], [HasMemoryModel], [HasMemoryModel]];
}

class AtomicScopes<list<Predicate> system> : Modifier<AccessScope.Spellings, [{
  if cx.meets(Requirement::HAS_ATOMIC_SCOPES) { cx.scope(node) } else { 0 }
}]> {
  let Needs = [[], [HasAtomicScopes], [HasClusters], [HasAtomicScopes], [HasAtomicScopes] # system];
}
def AtomicScope     : AtomicScopes<[]>;
def WideAtomicScope : AtomicScopes<[PTX<84>]>;

// By the number of the address space.
def AtomicSpace : Modifier<["", ".global", ?, ".shared", ?, ?, ?, ".shared::cluster"],
                           [{ cx.space(cx.operands(node)[0]).into() }]> {
  let Needs = [Generic.Needs, [SM<11>], [], [SM<12>], [], [], [], Cluster.Needs];
}

class AtomicInst<string op, Type t, string operands, dag pattern, list<Predicate> needs>
    : Inst<"atom${AtomicOrder}" # !if(!eq(t, B128), "${WideAtomicScope}", "${AtomicScope}") # "${AtomicSpace}."
             # op # t.Suffix # " $d, [$address], " # operands, (set t:$d, pattern), needs> {
  let mayLoad = true;
  let mayStore = true;
}

multiclass Atomic<string op, SDNode node, list<Type> types, list<Predicate> needs = []> {
  foreach t = types in {
    def _#t : AtomicInst<op, t, "$a", (node Address:$address, Src<t>:$a), needs>;
    def : Legal<[node], [iPTR], t.Types>;
  }
}

// Only the oldest GPUs lack these on 64 bits.
multiclass AtomicPair<string op, SDNode node, Type narrow, Type wide, int wideFrom = 32> {
  defm "" : Atomic<op, node, [narrow]>;
  defm "" : Atomic<op, node, [wide], [SM<wideFrom>]>;
}
defm ATOM_ADD  : AtomicPair<"add", atomic_load_add, U32, U64, 20>;
defm ATOM_EXCH : AtomicPair<"exch", atomic_swap, B32, B64, 20>;
defm ATOM_AND  : AtomicPair<"and", atomic_load_and, I32, I64>;
defm ATOM_OR   : AtomicPair<"or", atomic_load_or, I32, I64>;
defm ATOM_XOR  : AtomicPair<"xor", atomic_load_xor, I32, I64>;
defm ATOM_MIN  : AtomicPair<"min", atomic_load_min, S32, S64>;
defm ATOM_MAX  : AtomicPair<"max", atomic_load_max, S32, S64>;
defm ATOM_MIN  : AtomicPair<"min", atomic_load_umin, U32, U64>;
defm ATOM_MAX  : AtomicPair<"max", atomic_load_umax, U32, U64>;
defm ATOM_INC  : Atomic<"inc", atomic_load_uinc_wrap, [U32]>;
defm ATOM_DEC  : Atomic<"dec", atomic_load_udec_wrap, [U32]>;
defm ATOM_EXCH : Atomic<"exch", atomic_swap, [B128], [SM<90, 83>]>;
defm ATOM_ADD  : Atomic<"add", atomic_load_fadd, [F32], [SM<20>]>;
defm ATOM_ADD  : Atomic<"add", atomic_load_fadd, [F64], [SM<60>]>;
defm ATOM_ADD  : Atomic<"add.noftz", atomic_load_fadd, [F16x2], [SM<60, 62>]>;
defm ATOM_ADD  : Atomic<"add.noftz", atomic_load_fadd, [F16], [SM<70, 63>]>;
defm ATOM_ADD  : Atomic<"add.noftz", atomic_load_fadd, [BF16, BF16x2], [SM<90, 78>]>;

multiclass CompareAndSwap<Type t, list<Predicate> needs = []> {
  def _#t : AtomicInst<"cas", t, "$old, $new", (atomic_cmp_swap Address:$address, Src<t>:$old, Src<t>:$new), needs>;
  def : Legal<[atomic_cmp_swap], [iPTR], t.Types>;
}
defm ATOM_CAS : CompareAndSwap<I16, [SM<70, 63>]>;
defm ATOM_CAS : CompareAndSwap<I32>;
defm ATOM_CAS : CompareAndSwap<I64, [SM<20>]>;
defm ATOM_CAS : CompareAndSwap<B128, [SM<90, 83>]>;

def FenceOrder  : Modifier<[".acq_rel", ".sc"], [{ (cx.access(node).ordering == Ordering::SeqCst).into() }]>;
def MembarLevel : Modifier<[?, ".cta", ".gl", ".gl", ".sys"], [{ cx.scope(node) }]> {
  let Needs = [[], [], [], [], [SM<20>]];
}
let hasSideEffects = true in {
  def FENCE  : Inst<"fence${FenceOrder}${AccessScope}", (atomic_fence), [HasMemoryModel]>;
  def MEMBAR : Inst<"membar${MembarLevel}", (atomic_fence)>;
}
