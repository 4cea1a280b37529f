; LLVM counts the trips of an unrolled loop twice, once with flags and once without. One counter is left.
; RUN: -mcpu=sm_80
; CHECK: add.s32 {{%r[0-9]+}}, {{%r[0-9]+}}, 4;
; CHECK-NOT: , 4;
; LAUNCH: k(i32 12, i32 [0] -> [80])
define ptx_kernel void @k(i32 %n, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %trips = phi i32 [ 0, %entry ], [ %counted, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %square = mul i32 %i, %i
  %total = add i32 %sum, %square
  %next = add nuw nsw i32 %i, 4
  %counted = add i32 %trips, 4
  %more = icmp ne i32 %counted, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %total, ptr %out
  ret void
}
