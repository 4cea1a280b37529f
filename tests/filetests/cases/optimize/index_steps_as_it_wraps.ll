; Under the assumption that an `int` does not wrap, the step of `x[(c * rows + y) * row]` has 32 bits whatever the signs.
; RUN: -mcpu=sm_80 -O3
; CHECK-NOT: {{shl.b64|mul.lo.s64}}
; CHECK: mul.wide.s32
; CHECK-NOT: {{shl.b64|mul.lo.s64}}
; CHECK: exit
; LAUNCH: k(i32 -1, i32 2, i32 2, i32 1, i32 2, i32 [1 0 2 0 4] -> [7 0 2 0 4])
; LAUNCH: k(i32 -1, i32 2, i32 -2, i32 1, i32 2, i32 [1 0 2 0 4] -> [7 0 2 0 4])
define ptx_kernel void @k(i32 %first, i32 %end, i32 %rows, i32 %row, i32 %y, ptr %x) {
entry:
  br label %loop
loop:
  %c = phi i32 [ %first, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %plane = mul nsw i32 %c, %rows
  %line = add nsw i32 %plane, %y
  %index = mul nsw i32 %line, %row
  %at = getelementptr inbounds i32, ptr %x, i32 %index
  %element = load i32, ptr %at
  %total = add i32 %sum, %element
  %next = add nsw i32 %c, 1
  %more = icmp slt i32 %next, %end
  br i1 %more, label %loop, label %done
done:
  store i32 %total, ptr %x
  ret void
}
