; What a loop does not change of an index goes into the base, also a length that only negative indices get.
; RUN: -mcpu=sm_80
; CHECK: nounroll
; CHECK: mul.wide.s32 {{%rd[0-9]+}}, [[INDEX:%r[0-9]+]], 12;
; CHECK: selp.b64
; CHECK: mul.wide.s32 {{%rd[0-9]+}}, [[INDEX]], 4;
; LAUNCH: k(i32 2, i64 1, i64 3, i32 [1 -1], i32 [1 2 3 4 5 6 7 8 9] -> [13 2 3 4 5 6 7 8 9])
define ptx_kernel void @k(i32 %n, i64 %row, i64 %length, ptr %indices, ptr %all) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %at = getelementptr i32, ptr %indices, i32 %i
  %narrow = load i32, ptr %at
  %index = sext i32 %narrow to i64
  %in_row = add i64 %row, %index
  %record = getelementptr [3 x i32], ptr %all, i64 %in_row
  %first = load i32, ptr %record
  %is_negative = icmp slt i64 %index, 0
  %lap = select i1 %is_negative, i64 %length, i64 0
  %wrapped = add i64 %index, %lap
  %element = getelementptr i32, ptr %all, i64 %wrapped
  %second = load i32, ptr %element
  %both = add i32 %first, %second
  %more = add i32 %sum, %both
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  store i32 %more, ptr %all
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
