; A local word is also read by bytes. Its halves are not cut into bytes on their way in.
; CHECK-NOT: shr.u16
; LAUNCH: k(i16 [513 1027], i32 [_ _] -> [67305985 2])
define ptx_kernel void @k(ptr %in, ptr %out) {
  %word = alloca i32
  %low = load i16, ptr %in
  %next = getelementptr i8, ptr %in, i64 2
  %high = load i16, ptr %next
  store i16 %low, ptr %word
  %upper = getelementptr i8, ptr %word, i64 2
  store i16 %high, ptr %upper
  %whole = load i32, ptr %word
  store i32 %whole, ptr %out
  %zero = load volatile i32, ptr %out
  store i32 %zero, ptr %word
  %second = getelementptr i8, ptr %word, i64 1
  %byte = load i8, ptr %second
  %wide = sext i8 %byte to i32
  %last = getelementptr i8, ptr %out, i64 4
  store i32 %wide, ptr %last
  ret void
}
