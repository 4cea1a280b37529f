; Rust's `for x in [a, b]` keeps its cursor in the slot of the array. Once that is forwarded, the loop unrolls.
; RUN: -mcpu=sm_80 -O2
; CHECK-NOT: .local
; LAUNCH: sum(i64 3, i64 4, i64 [0] -> [7])
define ptx_kernel void @sum(i64 %a, i64 %b, ptr %out) {
entry:
  %iterator = alloca [3 x i64]
  store i64 0, ptr %iterator
  %first = getelementptr i64, ptr %iterator, i64 1
  store i64 %a, ptr %first
  %second = getelementptr i64, ptr %iterator, i64 2
  store i64 %b, ptr %second
  br label %test
test:
  %sum = phi i64 [ 0, %entry ], [ %more, %add ]
  %cursor = load i64, ptr %iterator
  %is_end = icmp eq i64 %cursor, 2
  br i1 %is_end, label %done, label %add
add:
  %next = add i64 %cursor, 1
  store i64 %next, ptr %iterator
  %place = getelementptr i64, ptr %first, i64 %cursor
  %item = load i64, ptr %place
  %more = add i64 %sum, %item
  br label %test
done:
  store i64 %sum, ptr %out
  ret void
}
