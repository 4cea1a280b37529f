; The variable arguments are passed in a buffer, each at its own alignment.
; RUN: --abi=standard
; LAUNCH: start(i32 1, f64 [_] -> [3.5])
define internal double @sum(i32 %unused, ...) {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %int = va_arg ptr %list, i32
  %double = va_arg ptr %list, double
  call void @llvm.va_end.p0(ptr %list)
  %converted = sitofp i32 %int to double
  %sum = fadd double %converted, %double
  ret double %sum
}

define ptx_kernel void @start(i32 %x, ptr %out) {
  %sum = call double (i32, ...) @sum(i32 0, i32 %x, double 2.5)
  store double %sum, ptr %out
  ret void
}
