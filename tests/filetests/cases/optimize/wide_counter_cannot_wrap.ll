; No thread lives to see a counter of 64 bits wrap by ones, so `k + 1` needs no test for an index from the end.
; RUN: -mcpu=sm_80
; CHECK: .entry by_ones
; CHECK-NOT: 12345
; LAUNCH: by_ones(i64 2, i64 [0] -> [3])
define ptx_kernel void @by_ones(i64 %trips, ptr %out) {
  call void @count(i64 1, i64 %trips, ptr %out)
  ret void
}

; CHECK: .entry by_large_steps
; CHECK: 12345
; LAUNCH: by_large_steps(i64 2, i64 [0] -> [12345])
define ptx_kernel void @by_large_steps(i64 %trips, ptr %out) {
  call void @count(i64 u0x4000000000000000, i64 %trips, ptr %out)
  ret void
}

define internal void @count(i64 %step, i64 %trips, ptr %out) alwaysinline {
entry:
  br label %loop
loop:
  %k = phi i64 [ 1, %entry ], [ %next, %loop ]
  %left = phi i64 [ %trips, %entry ], [ %fewer, %loop ]
  %next = add i64 %k, %step
  %is_negative = icmp slt i64 %next, 0
  %index = select i1 %is_negative, i64 12345, i64 %next
  store volatile i64 %index, ptr %out
  %fewer = add i64 %left, -1
  %goes_on = icmp ne i64 %fewer, 0
  br i1 %goes_on, label %loop, label %done
done:
  ret void
}
