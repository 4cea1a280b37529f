; RUN: -mcpu=sm_80 -O2
; CHECK: .entry first_of_two
; CHECK: st.global
; CHECK-NOT: st.global
; LAUNCH: first_of_two(i32 [1 2] -> [8 2])
define ptx_kernel void @first_of_two(ptr %pair) {
  %second = getelementptr i32, ptr %pair, i64 1
  %a = load i32, ptr %pair
  %b = load i32, ptr %second
  %sum = add i32 %a, 7
  store i32 %sum, ptr %pair
  store i32 %b, ptr %second
  ret void
}

; The store restores what another may have changed.
; CHECK: .entry restore
; LAUNCH: restore(i64 0, i32 [5])
define ptx_kernel void @restore(i64 %index, ptr %p) {
  %old = load i32, ptr %p
  %other = getelementptr i32, ptr %p, i64 %index
  store i32 9, ptr %other
  store i32 %old, ptr %p
  ret void
}
