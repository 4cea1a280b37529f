; Before sm_20 arguments are in registers too. What does not fit, and what is byval, goes in a buffer.
; RUN: -mcpu=sm_13 --abi=registers --regalloc=file
; CHECK: .func (.reg .b32 %r0) choose(
; CHECK-NEXT: .reg .b16 %rh{{[1-9][0-9]*}},
; CHECK-NEXT: .reg .b32 %r{{[1-9][0-9]*}},
; CHECK: .func (.reg .b32 %r0) last(
; CHECK-NEXT: .reg .b64 %rd
; CHECK: .entry k(
; CHECK-NEXT: .param .u32
; LAUNCH: k(i32 4, i32 [_] -> [9])
define internal i32 @choose(i1 %c, i32 %a, i32 %b) noinline {
  %x = select i1 %c, i32 %a, i32 %b
  ret i32 %x
}
define internal i32 @last([130 x i32] %many) noinline {
  %x = extractvalue [130 x i32] %many, 129
  ret i32 %x
}
define ptx_kernel void @k(i32 %x, ptr addrspace(1) %out) {
  %large = icmp sgt i32 %x, 5
  %chosen = call i32 @choose(i1 %large, i32 %x, i32 9)
  %many = insertvalue [130 x i32] zeroinitializer, i32 %chosen, 129
  %result = call i32 @last([130 x i32] %many)
  store i32 %result, ptr addrspace(1) %out
  ret void
}
