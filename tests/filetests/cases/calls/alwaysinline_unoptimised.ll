; At -O0 only `alwaysinline` is inlined, which here makes the mode of the shuffle a constant.
; RUN: -mcpu=sm_80 -O0
; CHECK: .entry k
; CHECK: shfl.sync.bfly
; CHECK: call.uni {{.*}}twice
; LAUNCH: k(i32 [21] -> [42])
define internal i32 @exchange(i32 %mode, i32 %x) alwaysinline {
  %pair = call { i32, i1 } @llvm.nvvm.shfl.sync.i32(i32 1, i32 %mode, i32 %x, i32 0, i32 31)
  %y = extractvalue { i32, i1 } %pair, 0
  ret i32 %y
}

define internal i32 @twice(i32 %x) {
  %y = add i32 %x, %x
  ret i32 %y
}

define ptx_kernel void @k(ptr %p) {
  %x = load i32, ptr %p
  %y = call i32 @exchange(i32 3, i32 %x)
  %z = call i32 @twice(i32 %y)
  store i32 %z, ptr %p
  ret void
}
