; A callee's promoted slots are not copied with it: in a tree of calls their number would double at each level.
; CHECK: .entry k(
; CHECK: .local {{.*}} $slot0[4];
define internal i32 @callee(i32 %x) {
  %promoted = alloca i32
  %kept = alloca i32
  store i32 %x, ptr %promoted
  %y = load i32, ptr %promoted
  store volatile i32 %y, ptr %kept
  ret i32 %y
}
define ptx_kernel void @k(i32 %x) {
  call i32 @callee(i32 %x)
  ret void
}
