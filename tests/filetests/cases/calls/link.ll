; A library gives what is called, and nothing else.
; RUN: -O0 --link link.lib.ll
; CHECK-NOT: {{unused|\.extern}}
; CHECK: triple(
; CHECK-NOT: {{unused|\.extern}}
; LAUNCH: start(i32 [14] -> [42])
declare i32 @triple(i32)

define ptx_kernel void @start(ptr %p) {
  %x = load i32, ptr %p
  %y = call i32 @triple(i32 %x)
  store i32 %y, ptr %p
  ret void
}
