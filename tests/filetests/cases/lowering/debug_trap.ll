; A debug trap is a breakpoint, after which the thread goes on.
; CHECK: brkpt;
; CHECK-NEXT: ret;
define void @stop() {
  call void @llvm.debugtrap()
  ret void
}
