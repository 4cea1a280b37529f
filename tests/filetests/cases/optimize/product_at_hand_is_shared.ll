; `q * a * b` reuses `a * b`, as where an index is taken apart.
; RUN: -mcpu=sm_80
; CHECK: mul.lo.s64
; CHECK: mul.lo.s64
; CHECK-NOT: mul.lo.s64
; LAUNCH: planes(i64 2, i64 3, i64 5, i64 [_ _] -> [15 30])
define ptx_kernel void @planes(i64 %q, i64 %a, i64 %b, ptr %out) {
  %plane = mul nsw i64 %a, %b
  store i64 %plane, ptr %out
  %rows = mul nsw i64 %q, %a
  %cells = mul nsw i64 %rows, %b
  %second = getelementptr i64, ptr %out, i64 1
  store i64 %cells, ptr %second
  ret void
}
