; Ordered accesses use the memory model where there is one, and fences around volatile accesses before it.
; RUN(OLD): -mcpu=sm_60
; RUN(NEW): -mcpu=sm_80
; OLD: ld.volatile.global.b32
; OLD-NEXT: membar.sys;
; OLD: membar.cta;
; OLD-NEXT: st.volatile.global.b32
; NEW-NOT: membar
; NEW: ld.acquire.sys.global.b32
; NEW: st.release.cta.global.b32
; NEW: atom.acq_rel.gpu.global.add.u32
; NEW: fence.sc.sys;
define void @ordered(ptr addrspace(1) %p) {
  %v = load atomic i32, ptr addrspace(1) %p acquire, align 4
  store atomic i32 %v, ptr addrspace(1) %p syncscope("block") release, align 4
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("device") acq_rel
  fence seq_cst
  ret void
}
