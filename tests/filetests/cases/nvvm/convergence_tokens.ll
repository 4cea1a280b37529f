; Tokens are dropped, and the barrier has its name from NVVM IR too.
; RUN: -mcpu=sm_80
; CHECK: bar.sync 0;
; LAUNCH: k<<<1, 2>>>(i32 [0] -> [1])
define ptx_kernel void @k(ptr %p) convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  br label %body
body:
  %round = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %entry) ]
  call void @llvm.cuda.syncthreads() [ "convergencectrl"(token %round) ]
  store volatile i32 1, ptr %p
  ret void
}
