; What is said of symbols survives a pass.
; RUN: --run-pass=dead
; CHECK: @"a b": internal addrspace(4) [2 x { i8, ptr }] align 8 constant = {0: 01ff, 8: 8 bytes of ptr @k+4}
; CHECK: @k: (ptr noalias readonly, ptr byval([4 x float]) align 16) -> void kernel ftz maxntid[32, 2]
; CHECK: store[align 2 release device] v0, i16 -1
@"a b": internal addrspace(4) [2 x { i8, ptr }] align 8 constant = {0: 01ff, 8: 8 bytes of ptr @k+4}
@k: (ptr noalias readonly, ptr byval([4 x float]) align 16) -> void kernel ftz maxntid[32, 2]
function @k(v0: ptr, v1: ptr) {
b0:
  store[align 2 release device] v0, i16 -1
  ret
}
