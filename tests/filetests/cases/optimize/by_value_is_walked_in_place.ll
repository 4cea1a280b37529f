; Pointers into a parameter may be compared for equality without a copy on the stack.
; RUN: -mcpu=sm_80
; CHECK-NOT: .local
; LAUNCH: sum(i32 7, i32 1, i32 [_] -> [7])
; LAUNCH: sum(i32 7, i32 0, i32 [_] -> [0])
define ptx_kernel void @sum(ptr byval([1 x i32]) align 4 %first, i32 %n, ptr %out) {
entry:
  %end = getelementptr i32, ptr %first, i32 %n
  br label %test
test:
  %p = phi ptr [ %first, %entry ], [ %next, %body ]
  %sum = phi i32 [ 0, %entry ], [ %more, %body ]
  %is_over = icmp eq ptr %p, %end
  br i1 %is_over, label %done, label %body
body:
  %x = load i32, ptr %p
  %more = add i32 %sum, %x
  %next = getelementptr i32, ptr %p, i32 1
  br label %test
done:
  store i32 %sum, ptr %out
  ret void
}
