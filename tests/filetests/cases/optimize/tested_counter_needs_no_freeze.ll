; A counter that its loop branches on is never poison. One that only runs beside it may be.
; RUN: -O1 -mcpu=sm_80 --print-after=align
; CHECK: = freeze
; CHECK-NOT: = freeze
; LAUNCH: count(i32 3, i32 [_ _] -> [2 10])
define ptx_kernel void @count(i32 %trips, ptr %out) {
entry:
  %second = getelementptr i32, ptr %out, i64 1
  br label %loop
loop:
  %tested = phi i32 [ 0, %entry ], [ %next, %loop ]
  %beside = phi i32 [ 0, %entry ], [ %further, %loop ]
  %first = freeze i32 %tested
  %other = freeze i32 %beside
  store i32 %first, ptr %out
  store i32 %other, ptr %second
  %next = add nuw i32 %tested, 1
  %further = add nsw i32 %beside, 5
  %goes_on = icmp ult i32 %next, %trips
  br i1 %goes_on, label %loop, label %done
done:
  ret void
}
