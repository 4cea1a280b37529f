; A kernel reads a byval parameter where it is, and copies one that it writes.
; CHECK: .entry reads(
; CHECK-NOT: .local
; CHECK: .entry writes(
; CHECK: st.local
define ptx_kernel void @reads(ptr byval([8 x i32]) %table, i64 %i, ptr %out) {
  %p = getelementptr i32, ptr %table, i64 %i
  %x = load i32, ptr %p
  store i32 %x, ptr %out
  ret void
}
define ptx_kernel void @writes(ptr byval([8 x i32]) %table, i64 %i, ptr %out) {
  %p = getelementptr i32, ptr %table, i64 %i
  store i32 0, ptr %p
  %x = load i32, ptr %table
  store i32 %x, ptr %out
  ret void
}
