; The value that most ways bring does not exist yet on the first, so there is nothing to undo.
; CHECK-NOT: bra.uni
; LAUNCH: k(i32 [5 6], i32 9, i32 1, i32 1, i32 [_ _] -> [5 6])
; LAUNCH: k(i32 [5 6], i32 9, i32 0, i32 1, i32 [_ _] -> [9 9])
define ptx_kernel void @k(ptr %in, i32 %default, i32 %a, i32 %b, ptr %out) {
entry:
  %has_first = icmp ne i32 %a, 0
  br i1 %has_first, label %first, label %join
first:
  %x = load i32, ptr %in
  %has_second = icmp ne i32 %b, 0
  br i1 %has_second, label %second, label %join
second:
  %next = getelementptr i32, ptr %in, i64 1
  %y = load i32, ptr %next
  br label %join
join:
  %low = phi i32 [ %default, %entry ], [ %x, %first ], [ %x, %second ]
  %high = phi i32 [ %default, %entry ], [ %default, %first ], [ %y, %second ]
  store i32 %low, ptr %out
  %after = getelementptr i32, ptr %out, i64 1
  store i32 %high, ptr %after
  ret void
}
