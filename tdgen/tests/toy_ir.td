// The toy target with a small IR, to which the tests add rules.

include "toy.td"
include "Rules.td"

let Promises = [IRPromise<nuw, (bvuaddo $a, $b)>] in
  def : IROperation<"Add", add, (bvadd $a, $b)>;
def : IROperation<"Sub", sub, (bvsub $a, $b)>;
def : IROperation<"Xor", xor, (bvxor $a, $b)>;
def : IROperation<"UDiv", udiv, (bvudiv $a, $b)>;
def : IROperation<"ZExt", zext, (bvzext $a)>;
def : IROperation<"Trunc", trunc, (bvzext $a)>;
def : IROperation<"FNeg", fneg, (bvxor $a, (bvsign))>;

def : Legal<[add], [i32]>;
let Predicates = [IsNew] in
  defm XOR : Binary<"xor", xor>;
def : Legal<[xor], [i32]>;

def : IRHeldOtherwise<[i1, i8, i16, i64, i128]>;
def : IRExpandedInRust<[sub, fneg], [i32, f16, bf16, f32, f64]>;
def : IRRoutine<[udiv], [i32]>;
#ifndef NO_XOR
def : IRAbsent<[xor], [i32], [Old]>;
#endif
