; Aligned neighbours are joined, unless a store that may reach them comes between or one is volatile.
; CHECK: .entry joined(
; CHECK: ld.global.v2.b32
; CHECK: st.global.v2.b32
; CHECK: .entry held(
; CHECK-NOT: .v2
; LAUNCH: joined(i32 [1 2] -> [2 1])
define ptx_kernel void @joined(ptr %p) {
  %q = getelementptr i32, ptr %p, i64 1
  %a = load i32, ptr %p, align 8
  %b = load i32, ptr %q
  store i32 %b, ptr %p, align 8
  store i32 %a, ptr %q
  ret void
}
define ptx_kernel void @held(ptr %p, ptr %other, ptr %third) {
  %q = getelementptr i32, ptr %p, i64 1
  %a = load i32, ptr %p, align 8
  store i32 %a, ptr %other
  %b = load i32, ptr %q
  %second = getelementptr i32, ptr %third, i64 1
  store volatile i32 %a, ptr %third, align 8
  store volatile i32 %b, ptr %second
  ret void
}
