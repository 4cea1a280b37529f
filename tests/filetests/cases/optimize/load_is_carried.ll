; What one trip stores, the next need not load, unless another store may come between.
; RUN: -mcpu=sm_80
; CHECK: .entry running_sum
; CHECK: ld.global
; CHECK: $L
; CHECK: ld.global
; CHECK-NOT: ld.global
; CHECK: .entry overlapping
; LAUNCH: running_sum(i64 4, i32 [1 2 3 4] -> [1 3 6 10])
; LAUNCH: overlapping(i64 4, i64 0, i32 [1 2 3 4 0 0 0 0] -> [1 9 9 9 0 0 0 0], i32 [_] -> [13])
; LAUNCH: overlapping(i64 4, i64 4, i32 [1 2 3 4 0 0 0 0] -> [1 3 6 10 0 9 9 9], i32 [_] -> [10])
define ptx_kernel void @running_sum(i64 %n, ptr %a) {
entry:
  br label %body
body:
  %i = phi i64 [ 1, %entry ], [ %next, %body ]
  %here = getelementptr i32, ptr %a, i64 %i
  %before = getelementptr i32, ptr %here, i64 -1
  %x = load i32, ptr %before
  %y = load i32, ptr %here
  %sum = add i32 %x, %y
  store i32 %sum, ptr %here
  %next = add i64 %i, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %body, label %done, !llvm.loop !0
done:
  ret void
}

define ptx_kernel void @overlapping(i64 %n, i64 %shift, ptr %a, ptr %out) {
entry:
  %b = getelementptr i32, ptr %a, i64 %shift
  br label %body
body:
  %i = phi i64 [ 1, %entry ], [ %next, %body ]
  %here = getelementptr i32, ptr %a, i64 %i
  %before = getelementptr i32, ptr %here, i64 -1
  %x = load i32, ptr %before
  %y = load i32, ptr %here
  %sum = add i32 %x, %y
  store i32 %sum, ptr %here
  %other = getelementptr i32, ptr %b, i64 %i
  store i32 9, ptr %other
  %next = add i64 %i, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %body, label %done
done:
  store i32 %sum, ptr %out
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
