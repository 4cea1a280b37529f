// Operations that choose among values, or take them apart and join them, and those on pointers.

// The first piece is the least significant.
def pack   : SDNode<"PACK", SDTypeProfile<1, -1, []>>;
def unpack : SDNode<"UNPACK", SDTypeProfile<-1, 1, []>>;
def addrspacecast : SDNode<"ADDRSPACECAST", SDTypeProfile<1, 1, [SDTCisPtrTy<0>, SDTCisPtrTy<1>]>>;
def is_local : SDNode<"IS_LOCAL", SDTypeProfile<1, 1, [SDTCisVT<0, i1>, SDTCisPtrTy<1>]>>;
def ptradd : SDNode<"PTRADD", SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisInt<2>, SDTCisSameSizeAs<0, 2>]>>;

let HasProfile = false, PassesPoison = (bvor (is_poison $a), (bvite $a, (is_poison $b), (is_poison $c))) in
  def : IROperation<"Select", select, (bvite $a, $b, $c)>;
let Doc = "Its operand, or if that is poison or undefined, any one value.", SelectedAs = bitconvert in
  def : IROperation<"Freeze">;
let Doc = "Between any two types of one width, pointers and integers included.", HasProfile = false in
  def : IROperation<"Bitcast", bitconvert, (bvzext $a)>;

// `exact` is what is kept of LLVM's `inbounds`: the result is null just if the pointer is.
let Doc = "A pointer plus an integer of its width.", SelectedAs = add, Constraints = [IRIsPointer<0>],
    Promises = [IRPromise<exact, (bvxor (bveq $a, 0), (bveq $r, 0))>] in
  def : IROperation<"PtrAdd", ptradd, (bvadd $a, $b)>;
let Name = "addrspacecast" in
  def : IROperation<"SpaceCast", addrspacecast>;
let Doc = "Whether a generic pointer is into local memory." in
  def : IROperation<"IsLocal", is_local>;

let Doc = "Joins operands of one type, the first in the least significant bits. Poison stays in its piece." in
  def : IROperation<"Pack", pack>;
let Doc = "The inverse of `Pack`, with a result for each piece." in
  def : IROperation<"Unpack", unpack>;

let Doc = "On one level of an aggregate.", Payload = ["u32"] in {
  def : IROperation<"ExtractValue">;
  def : IROperation<"InsertValue">;
}
def : IROperation<"ExtractElement">;
def : IROperation<"InsertElement">;
let Doc = "The mask is the third operand, a constant.", Name = "shufflevector" in
  def : IROperation<"Shuffle">;
let Doc = "One operand for each distinct predecessor; its targets name the predecessors." in
  def : IROperation<"Phi">;
