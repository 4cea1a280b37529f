; A GPU with no instruction for them gets the expansions.
; RUN: -mcpu=sm_13
; CHECK-NOT: {{popc|clz|brev|prmt}}
; CHECK: st.global
; LAUNCH: bits(i32 [240 0 0 0 0] -> [4 24 4 251658240 4026531840])
define ptx_kernel void @bits(ptr addrspace(1) %p) {
  %x = load i32, ptr addrspace(1) %p
  %ones = call i32 @llvm.ctpop.i32(i32 %x)
  %leading = call i32 @llvm.ctlz.i32(i32 %x, i1 false)
  %trailing = call i32 @llvm.cttz.i32(i32 %x, i1 false)
  %reversed = call i32 @llvm.bitreverse.i32(i32 %x)
  %swapped = call i32 @llvm.bswap.i32(i32 %x)
  %a = insertvalue [5 x i32] poison, i32 %ones, 0
  %b = insertvalue [5 x i32] %a, i32 %leading, 1
  %c = insertvalue [5 x i32] %b, i32 %trailing, 2
  %d = insertvalue [5 x i32] %c, i32 %reversed, 3
  %e = insertvalue [5 x i32] %d, i32 %swapped, 4
  store [5 x i32] %e, ptr addrspace(1) %p
  ret void
}
