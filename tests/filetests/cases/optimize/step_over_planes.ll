; The step of `x[c * rows * row]` is a product of 32 bits, which one instruction scales and adds.
; RUN: -mcpu=sm_80
; CHECK: .entry planes
; CHECK-NOT: shl.b64
; CHECK: exit
; LAUNCH: planes(i32 3, i32 2, i32 1, i32 [1 2 4 8 16] -> [21 2 4 8 16])
; LAUNCH: planes(i32 1, i32 65536, i32 65537, i32 [7])
define ptx_kernel void @planes(i32 %count, i32 %rows, i32 %row, ptr %x) {
entry:
  br label %loop
loop:
  %c = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %line = mul nsw i32 %c, %rows
  %index = mul nsw i32 %line, %row
  %at = getelementptr inbounds i32, ptr %x, i32 %index
  %element = load i32, ptr %at
  %total = add i32 %sum, %element
  %next = add nsw i32 %c, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  store i32 %total, ptr %x
  ret void
}

; From -1 to 0 both indices fit 32 bits, and their distance of 2^31 does not.
; LAUNCH: from_below(i32 1, i32 65536, i32 32768, i32 [7] -> [8])
define ptx_kernel void @from_below(i32 %count, i32 %rows, i32 %row, ptr %x) {
entry:
  br label %loop
loop:
  %c = phi i32 [ -1, %entry ], [ %next, %latch ]
  %line = mul nsw i32 %c, %rows
  %index = mul nsw i32 %line, %row
  %is_inside = icmp sge i32 %c, 0
  br i1 %is_inside, label %add, label %latch
add:
  %at = getelementptr i32, ptr %x, i32 %index
  %old = atomicrmw add ptr %at, i32 1 monotonic
  br label %latch
latch:
  %next = add nsw i32 %c, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}
