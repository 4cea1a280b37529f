; Rust compares tuples by merging three-way results. The test goes into each arm, and no result is made.
; RUN: -mcpu=sm_80 -O2
; CHECK-NOT: .b16
; LAUNCH: is_before(i32 1, i32 2, i32 [9 3 7] -> [9 3 1])
; LAUNCH: is_before(i32 2, i32 2, i32 [9 3 7] -> [9 3 0])
; LAUNCH: is_before(i32 2, i32 2, i32 [3 9 7] -> [3 9 1])
define ptx_kernel void @is_before(i32 %a, i32 %b, ptr %p) {
entry:
  %by_first = call i8 @llvm.ucmp.i8.i32(i32 %a, i32 %b)
  %is_tie = icmp eq i32 %a, %b
  br i1 %is_tie, label %second, label %done
second:
  %c = load i32, ptr %p
  %next = getelementptr i32, ptr %p, i64 1
  %d = load i32, ptr %next
  %by_second = call i8 @llvm.ucmp.i8.i32(i32 %c, i32 %d)
  br label %done
done:
  %order = phi i8 [ %by_first, %entry ], [ %by_second, %second ]
  %is_less = icmp slt i8 %order, 0
  %flag = zext i1 %is_less to i32
  %out = getelementptr i32, ptr %p, i64 2
  store i32 %flag, ptr %out
  ret void
}
