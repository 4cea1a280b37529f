; The two conditions that the loop does not change are joined before it.
; RUN: -mcpu=sm_80
; CHECK: and.pred
; CHECK: $L{{[0-9]+}}:
; CHECK: and.pred
; CHECK-NOT: and.pred
; LAUNCH: k(i32 8, i32 [1 1 0] -> [1 1 6])
; LAUNCH: k(i32 8, i32 [1 0 0])
define ptx_kernel void @k(i32 %n, ptr %p) {
entry:
  %flags = load <2 x i32>, ptr %p, align 4
  %a = extractelement <2 x i32> %flags, i32 0
  %b = extractelement <2 x i32> %flags, i32 1
  %has_a = icmp sgt i32 %a, 0
  %has_b = icmp ne i32 %b, 0
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %is_late = icmp ne i32 %i, 1
  %with_a = and i1 %is_late, %has_a
  %with_both = and i1 %with_a, %has_b
  %term = select i1 %with_both, i32 %i, i32 0
  %total = add i32 %sum, %term
  %next = shl i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  %third = getelementptr i32, ptr %p, i32 2
  store i32 %total, ptr %third
  ret void
}
