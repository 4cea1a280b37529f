; In `sums[first + half]` the fixed part moves before the loop, though the sum may wrap.
; RUN: -mcpu=sm_80
; CHECK: $L{{[0-9]+}}:
; CHECK-NOT: add.s32
; CHECK: ld.shared
; LAUNCH: k(i32 1, i32 2, i32 [0] -> [3])
; LAUNCH: k(i32 -1, i32 4, i32 [0] -> [4])
@sums = internal addrspace(3) global [4 x i32] undef, align 16

define ptx_kernel void @k(i32 %first, i32 %size, ptr %out) {
entry:
  store volatile <4 x i32> <i32 1, i32 2, i32 4, i32 7>, ptr addrspace(3) @sums
  br label %loop
loop:
  %half = phi i32 [ %size, %entry ], [ %next, %loop ]
  %seen = phi i32 [ 0, %entry ], [ %all, %loop ]
  %index = add i32 %first, %half
  %wide = zext i32 %index to i64
  %at = getelementptr i32, ptr addrspace(3) @sums, i64 %wide
  %x = load i32, ptr addrspace(3) %at
  %all = xor i32 %seen, %x
  %next = lshr i32 %half, 1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  store i32 %all, ptr %out
  ret void
}
