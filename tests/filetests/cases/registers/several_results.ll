; Results are assigned in order from the first registers of each size, and are not declared again.
; RUN: --abi=registers --regalloc=file
; CHECK: .func (.reg .b32 %r0, .reg .pred %p0, .reg .b16 %rh0, .reg .b64 %rd0) parts(
; CHECK-NEXT: .param .b32
; CHECK: {
; CHECK-NOT: .reg {{.*}}%{{(r|p|rh|rd)}}0
; CHECK: ret;
; LAUNCH: k(i32 7, i32 [_] -> [21])
define internal { i32, i1, i16, double } @parts(i32 %x) noinline {
  %positive = icmp sgt i32 %x, 0
  %short = trunc i32 %x to i16
  %real = sitofp i32 %x to double
  %a = insertvalue { i32, i1, i16, double } poison, i32 %x, 0
  %b = insertvalue { i32, i1, i16, double } %a, i1 %positive, 1
  %c = insertvalue { i32, i1, i16, double } %b, i16 %short, 2
  %d = insertvalue { i32, i1, i16, double } %c, double %real, 3
  ret { i32, i1, i16, double } %d
}
define ptx_kernel void @k(i32 %x, ptr %out) {
  %all = call { i32, i1, i16, double } @parts(i32 %x)
  %int = extractvalue { i32, i1, i16, double } %all, 0
  %positive = extractvalue { i32, i1, i16, double } %all, 1
  %short = extractvalue { i32, i1, i16, double } %all, 2
  %real = extractvalue { i32, i1, i16, double } %all, 3
  %second = zext i16 %short to i32
  %third = fptosi double %real to i32
  %two = add i32 %int, %second
  %three = add i32 %two, %third
  %sum = select i1 %positive, i32 %three, i32 0
  store i32 %sum, ptr %out
  ret void
}
