; A callee that does not flush is inlined into one that does only if it has no floats.
; RUN: -mcpu=sm_80
; CHECK-LABEL: .entry k
; CHECK-NOT: next
; CHECK: twice
; LAUNCH: k(i32 [2] -> [6])
define internal i32 @next(i32 %x) {
  %more = add i32 %x, 1
  ret i32 %more
}

define internal i32 @twice(i32 %bits) {
  %x = bitcast i32 %bits to float
  %sum = fadd float %x, %x
  %result = bitcast float %sum to i32
  ret i32 %result
}

define ptx_kernel void @k(ptr %p) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %x = load i32, ptr %p
  %y = call i32 @next(i32 %x)
  %z = call i32 @twice(i32 %y)
  store i32 %z, ptr %p
  ret void
}
