; This layout aligns wide integers to 8 bytes, so lanes of 24 bytes in a slot are aligned to no more.
; expect: 0x7 0x0 0x0
target datalayout = "e-i64:64-v16:16-v32:32-n16:32:64"
@index = global i32 3
@lanes = global <17 x i192> splat (i192 7)

define ptx_kernel void @check(ptr %out) {
  %i = load volatile i32, ptr @index
  %v = load volatile <17 x i192>, ptr @lanes
  %e = extractelement <17 x i192> %v, i32 %i
  store i192 %e, ptr %out, align 8
  ret void
}
