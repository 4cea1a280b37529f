; A difference of bytes cannot be the least value, so the GPU's own `abs` serves.
; RUN: -mcpu=sm_80
; CHECK: .entry distance
; CHECK: abs.s32
; LAUNCH: distance(i8 3, i8 200, i32 [0] -> [197])
define ptx_kernel void @distance(i8 %a, i8 %b, ptr %out) {
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %difference = sub i32 %x, %y
  %distance = call i32 @llvm.abs.i32(i32 %difference, i1 false)
  store i32 %distance, ptr %out
  ret void
}

; CHECK: .entry may_be_least
; CHECK-NOT: abs.s32
; LAUNCH: may_be_least(i32 0x80, i32 [0] -> [0x80000000])
define ptx_kernel void @may_be_least(i32 %x, ptr %out) {
  %top = shl i32 %x, 24
  %magnitude = call i32 @llvm.abs.i32(i32 %top, i1 false)
  store i32 %magnitude, ptr %out
  ret void
}
