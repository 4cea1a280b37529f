; A reduction that calls itself last becomes a loop, and all threads still meet at each barrier.
; RUN: -mcpu=sm_80 -O3
; CHECK-NOT: call
; CHECK: {{bar(rier)?.*sync}}
; CHECK-NOT: call
; LAUNCH: sum<<<1, 8>>>(i32 [1 2 3 4 5 6 7 8] -> [36 20 10 12 5 6 7 8])
define internal void @reduce(ptr %values, i32 %thread, i32 %half) convergent {
entry:
  %is_done = icmp eq i32 %half, 0
  br i1 %is_done, label %done, label %step
step:
  %is_active = icmp ult i32 %thread, %half
  br i1 %is_active, label %add, label %meet
add:
  %own = getelementptr i32, ptr %values, i32 %thread
  %other = getelementptr i32, ptr %own, i32 %half
  %a = load i32, ptr %own
  %b = load i32, ptr %other
  %sum = add i32 %a, %b
  store i32 %sum, ptr %own
  br label %meet
meet:
  call void @llvm.nvvm.barrier0()
  %quarter = lshr i32 %half, 1
  call void @reduce(ptr %values, i32 %thread, i32 %quarter)
  ret void
done:
  ret void
}

define ptx_kernel void @sum(ptr %values) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %threads = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %half = lshr i32 %threads, 1
  call void @reduce(ptr %values, i32 %thread, i32 %half)
  ret void
}
