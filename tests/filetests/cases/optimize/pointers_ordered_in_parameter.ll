; Pointers into a parameter are ordered without a copy on the stack, also one step before its start.
; RUN: -mcpu=sm_80
; CHECK-NOT: .local
; LAUNCH: backwards(i32 {5 7 11}, i32 1, i32 [_] -> [12])
define ptx_kernel void @backwards(ptr byval([3 x i32]) align 4 %first, i32 %last, ptr %out) {
entry:
  %start = getelementptr i32, ptr %first, i32 %last
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %x = load i32, ptr %p
  %more = add i32 %sum, %x
  %next = getelementptr i32, ptr %p, i32 -1
  %again = icmp uge ptr %next, %first
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr %out
  ret void
}
