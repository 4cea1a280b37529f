; A step of zero that has not been simplified counts no trips.
; RUN: --run-pass=unroll
; CHECK: phi
function @k(v0: ptr, v1: i32) {
b0:
  jump b1
b1:
  v2: i32 = phi b0: v1, b1: v4
  v3: i32 = atomicrmw[add align 4 relaxed system] v0, i32 1
  v4: i32 = add v2, i32 0
  v5: i1 = icmp[sgt] v4, v1
  br v5, b1, b2
b2:
  ret
}
