; The first guess of a loop of compare-and-swap is an atomic load, which no other thread's swap races with.
; RUN: -mcpu=sm_80
; CHECK: ld.relaxed.gpu.global
; CHECK: atom.relaxed.gpu.global.cas
; LAUNCH: k<<<1, 2>>>(i32 [5] -> [-1])
define ptx_kernel void @k(ptr %p) {
  %old = atomicrmw nand ptr %p, i32 5 syncscope("device") monotonic
  ret void
}
