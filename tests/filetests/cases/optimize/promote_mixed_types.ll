; A slot that is written whole and read in pieces, and copied in between, needs no memory.
; CHECK-NOT: .local
; LAUNCH: k(i64 1085102592571150095, i32 [_ _] -> [252645135 3855])
define ptx_kernel void @k(i64 %x, ptr %out) {
  %a = alloca i64
  %b = alloca { i32, i16, i16 }, align 8
  store i64 %x, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
  %low = load i32, ptr %b
  %p = getelementptr i8, ptr %b, i64 6
  %top = load i16, ptr %p
  %wide = zext i16 %top to i32
  store i32 %low, ptr %out
  %second = getelementptr i32, ptr %out, i64 1
  store i32 %wide, ptr %second
  ret void
}
