; A callee's `noalias` ends when it is inlined, so its accesses are brought together before that.
; RUN: -mcpu=sm_80
; CHECK-LABEL: apart
; CHECK: ld.global.v2
; CHECK: st.global.v2
; CHECK-LABEL: overlapping
; CHECK-NOT: .v2
; LAUNCH: apart(i32 [_ _] -> [2 3], i32 [1 2])
; LAUNCH: overlapping(i32 [1 5 9 0] -> [1 2 3 0])
define internal void @promised(ptr noalias %to, ptr noalias %from) {
  %a = load i32, ptr %from, align 8
  %a1 = add i32 %a, 1
  store i32 %a1, ptr %to, align 8
  %from4 = getelementptr i8, ptr %from, i64 4
  %b = load i32, ptr %from4
  %b1 = add i32 %b, 1
  %to4 = getelementptr i8, ptr %to, i64 4
  store i32 %b1, ptr %to4
  ret void
}
define internal void @unpromised(ptr %to, ptr %from, ptr noalias %other) {
  %a = load i32, ptr %from, align 8
  %a1 = add i32 %a, 1
  store i32 %a1, ptr %to
  %from4 = getelementptr i8, ptr %from, i64 4
  %b = load i32, ptr %from4
  %b1 = add i32 %b, 1
  %to4 = getelementptr i8, ptr %to, i64 4
  store i32 %b1, ptr %to4
  ret void
}
define ptx_kernel void @apart(ptr %to, ptr %from) {
  call void @promised(ptr %to, ptr %from)
  ret void
}
define ptx_kernel void @overlapping(ptr %from) {
  %to = getelementptr i8, ptr %from, i64 4
  call void @unpromised(ptr %to, ptr %from, ptr null)
  ret void
}
