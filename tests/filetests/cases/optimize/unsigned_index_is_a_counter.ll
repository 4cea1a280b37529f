; An index that may wrap is stepped, not worked out in each trip. It still wraps, and its last value is right.
; RUN: -mcpu=sm_80
; CHECK: $L{{[0-9]+}}:
; CHECK-NOT: {{mad.lo|mul.lo}}
; CHECK: exit
; LAUNCH: k(i32 6, i32 -1, i32 5, i32 [1 2 4 8 16 32] -> [63 0 4 8 16 32])
; LAUNCH: k(i32 2, i32 2, i32 1, i32 [1 2 4 8 16 32] -> [10 3 4 8 16 32])
define ptx_kernel void @k(i32 %n, i32 %stride, i32 %first, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %row = mul i32 %i, %stride
  %index = add i32 %row, %first
  %wide = zext i32 %index to i64
  %at = getelementptr i32, ptr %p, i64 %wide
  %x = load i32, ptr %at
  %total = add i32 %sum, %x
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %total, ptr %p
  %second = getelementptr i32, ptr %p, i32 1
  store i32 %index, ptr %second
  ret void
}
