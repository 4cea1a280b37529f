; Unused arithmetic goes, and is not simplified on the way; a volatile load stays.
; RUN: --run-pass=dead
; CHECK: b0:
; CHECK-NEXT: load[align 4 volatile] v0
; CHECK-NEXT: add v1, i32 0
; CHECK-NEXT: ret
function @f(v0: ptr, v1: i32) {
b0:
  v2: i32 = mul v1, v1
  v3: i32 = load[align 4] v0
  v4: i32 = load[align 4 volatile] v0
  v5: i32 = add v1, i32 0
  ret v5
}
