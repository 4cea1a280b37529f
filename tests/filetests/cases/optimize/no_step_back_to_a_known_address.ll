; The second address is part of the first, so it is not worked out from it.
; CHECK-NOT: neg.s64
; LAUNCH: k(i8 [1 2 3 4 5 6 7 8], i64 2, i64 2, i64 3, i8 [_] -> [13])
define ptx_kernel void @k(ptr %in, i64 %row, i64 %pitch, i64 %column, ptr %out) {
  %offset = mul i64 %row, %pitch
  %start = getelementptr i8, ptr %in, i64 %offset
  %item = getelementptr i8, ptr %start, i64 %column
  %a = load i8, ptr %item
  %b = load i8, ptr %start
  %sum = add i8 %a, %b
  store i8 %sum, ptr %out
  ret void
}
