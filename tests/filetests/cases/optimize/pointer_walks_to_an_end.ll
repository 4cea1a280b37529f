; A loop from a pointer to a fixed distance past it is unrolled, since it accesses the object that the two are in.
; RUN: -mcpu=sm_80
; CHECK: +8]
; CHECK-NOT: bra
; LAUNCH: sum(i32 [1 2 4], i32 [_] -> [7])
define ptx_kernel void @sum(ptr %in, ptr %out) {
entry:
  %end = getelementptr i32, ptr %in, i32 3
  br label %body
body:
  %p = phi ptr [ %in, %entry ], [ %next, %body ]
  %sum = phi i32 [ 0, %entry ], [ %more, %body ]
  %x = load i32, ptr %p
  %more = add i32 %sum, %x
  %next = getelementptr i32, ptr %p, i32 1
  %again = icmp ult ptr %next, %end
  br i1 %again, label %body, label %done
done:
  store i32 %more, ptr %out
  ret void
}
