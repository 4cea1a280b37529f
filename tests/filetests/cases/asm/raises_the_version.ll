; An automatic version is high enough for inline assembly, and a comment needs nothing.
; RUN: -mcpu=sm_90a
; CHECK: .version 8.3
define ptx_kernel void @acquire(ptr %map) {
  call void asm sideeffect "fence.proxy.tensormap::generic.acquire.gpu [$0], 128; // not clmad.lo.u64", "l"(ptr %map)
  ret void
}
