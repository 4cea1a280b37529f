; A thread's own condition leaves the loop if the other loop has nothing to do.
; RUN: -mcpu=sm_80
; CHECK: %tid.x
; CHECK: st.global.b32 [{{%rd[0-9]+}}+8]
; CHECK-NEXT: st.global.b32 [{{%rd[0-9]+}}+12]
; LAUNCH: first_thread(i32 5, i32 [0 0 0 0 0 0] -> [1 1 1 1 1 0])
define ptx_kernel void @first_thread(i32 %n, ptr %p) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %is_first = icmp eq i32 %thread, 0
  br i1 %is_first, label %work, label %latch
work:
  %address = getelementptr i32, ptr %p, i32 %i
  store i32 1, ptr %address
  br label %latch
latch:
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
