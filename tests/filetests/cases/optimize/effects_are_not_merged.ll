; Equal shuffles, clock reads, atomics and volatile loads all stay, used or not, and a barrier separates two loads.
; RUN: -mcpu=sm_80
; CHECK: shfl.sync
; CHECK: shfl.sync
; CHECK: %clock
; CHECK: %clock
; CHECK: atom.
; CHECK: atom.
; CHECK: ld.volatile
; CHECK: ld.volatile
; CHECK: ld.shared
; CHECK: bar.sync
; CHECK: ld.shared
define i32 @f(ptr addrspace(3) %p, i32 %x) {
  %s1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %x, i32 1, i32 31)
  %s2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %x, i32 1, i32 31)
  %t1 = call i32 @llvm.nvvm.read.ptx.sreg.clock()
  %t2 = call i32 @llvm.nvvm.read.ptx.sreg.clock()
  %a1 = atomicrmw add ptr addrspace(3) %p, i32 1 monotonic
  %a2 = atomicrmw add ptr addrspace(3) %p, i32 1 monotonic
  %v1 = load volatile i32, ptr addrspace(3) %p
  %v2 = load volatile i32, ptr addrspace(3) %p
  %before = load i32, ptr addrspace(3) %p
  call void @llvm.nvvm.barrier0()
  %after = load i32, ptr addrspace(3) %p
  %change = sub i32 %after, %before
  ret i32 %change
}
