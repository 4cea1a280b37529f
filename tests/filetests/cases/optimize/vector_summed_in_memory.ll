; A vector that a loop adds to stays in registers, and what the loop has stored is not loaded again.
; CHECK: .entry k
; CHECK: ld.global.v2.b32
; CHECK-NOT: ld.global.v2.b32
; CHECK: exit
; LAUNCH: k(i32 [1 2] -> [8 16], i32 [0 0] -> [8 16], i32 3)
define ptx_kernel void @k(ptr noalias %sum, ptr noalias %copy, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = load <2 x i32>, ptr %sum
  %new = add <2 x i32> %old, %old
  store <2 x i32> %new, ptr %sum
  %next = add nsw i32 %i, 1
  %goes_on = icmp slt i32 %next, %n
  br i1 %goes_on, label %loop, label %done
done:
  %last = load <2 x i32>, ptr %sum
  store <2 x i32> %last, ptr %copy
  ret void
}
