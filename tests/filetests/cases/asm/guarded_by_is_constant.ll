; Assembly that needs a constant may stand where `llvm.is.constant` rules it out, even at -O0.
; LAUNCH: k(i32 5, i32 [_] -> [6])
define ptx_kernel void @k(i32 %x, ptr %out) {
  %is_known = call i1 @llvm.is.constant.i32(i32 %x)
  br i1 %is_known, label %known, label %unknown
known:
  %a = call i32 asm "add.s32 $0, $1, 2;", "=r,n"(i32 %x)
  store i32 %a, ptr %out
  ret void
unknown:
  %b = call i32 asm "add.s32 $0, $1, 1;", "=r,r"(i32 %x)
  store i32 %b, ptr %out
  ret void
}
