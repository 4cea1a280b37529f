; An index into an array of one row is zero. A single load chooses among up to eight words.
; RUN: -mcpu=sm_80
; CHECK-NOT: .local
; LAUNCH: row(i64 0, i16 [5] -> [5])
; LAUNCH: words(i64 5, i32 [7] -> [12])
define ptx_kernel void @row(i64 %index, ptr %out) {
  %tile = alloca [1 x [100 x i16]]
  %x = load i16, ptr %out
  %fixed = getelementptr inbounds [1 x [100 x i16]], ptr %tile, i64 0, i64 0, i64 70
  store i16 %x, ptr %fixed
  %chosen = getelementptr inbounds [1 x [100 x i16]], ptr %tile, i64 0, i64 %index, i64 70
  %y = load i16, ptr %chosen
  store i16 %y, ptr %out
  ret void
}

define ptx_kernel void @words(i64 %index, ptr %out) {
  %all = alloca [6 x i32]
  %x = load i32, ptr %out
  store [6 x i32] [i32 0, i32 1, i32 2, i32 3, i32 4, i32 5], ptr %all
  %chosen = getelementptr inbounds [6 x i32], ptr %all, i64 0, i64 %index
  %y = load i32, ptr %chosen
  %sum = add i32 %x, %y
  store i32 %sum, ptr %out
  ret void
}
