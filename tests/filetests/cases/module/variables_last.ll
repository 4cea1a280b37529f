; A variable keeps its value from one launch to the next, and dynamic shared memory is the block's own.
; LAUNCH: count<<<3, 2, 4>>>(i32 [_] -> [6])
; LAUNCH: count<<<1, 4, 4>>>(i32 [_] -> [10])
@total = addrspace(1) global i32 0
@scratch = external addrspace(3) global [0 x i32]

define ptx_kernel void @count(ptr %out) {
  store volatile i32 1, ptr addrspace(3) @scratch
  call void @llvm.nvvm.barrier0()
  %one = load i32, ptr addrspace(3) @scratch
  %old = atomicrmw add ptr addrspace(1) @total, i32 %one monotonic
  %new = add i32 %old, 1
  %ignored = atomicrmw max ptr %out, i32 %new monotonic
  ret void
}
