; ptxas deletes an atomic load that is unused, so one that is volatile too stays `.volatile`, with fences for its order.
; RUN: -mcpu=sm_80
; CHECK: st.volatile.global.b32
; CHECK-NEXT: ld.volatile.global.b32
; CHECK-NEXT: ld.volatile.global.b32
; CHECK-NEXT: fence.acq_rel.gpu;
; CHECK-NEXT: fence.acq_rel.cta;
; CHECK-NEXT: st.volatile.global.b32
; CHECK-NEXT: fence.sc.sys;
; CHECK-NEXT: st.volatile.global.b32
; LAUNCH: k(i32 [0] -> [3])
define ptx_kernel void @k(ptr addrspace(1) %p) {
  store atomic volatile i32 1, ptr addrspace(1) %p monotonic, align 4
  %a = load atomic volatile i32, ptr addrspace(1) %p monotonic, align 4
  %b = load atomic volatile i32, ptr addrspace(1) %p syncscope("device") acquire, align 4
  store atomic volatile i32 2, ptr addrspace(1) %p syncscope("block") release, align 4
  store atomic volatile i32 3, ptr addrspace(1) %p seq_cst, align 4
  ret void
}
