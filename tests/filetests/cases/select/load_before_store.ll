; A load stays above a store to the same address, though its only user is below.
; RUN: -mcpu=sm_90
; CHECK: ld.shared.b32 [[OLD:%r[0-9]+]],
; CHECK: st.shared.b32
; CHECK: min.s32 {{%r[0-9]+}}, [[OLD]],
define i32 @load_before_store(ptr addrspace(3) %p, i32 %x) {
  %old = load i32, ptr addrspace(3) %p
  store i32 0, ptr addrspace(3) %p
  %min = call i32 @llvm.smin.i32(i32 %old, i32 %x)
  ret i32 %min
}
