; Only a kernel's noalias, readonly parameter goes through the read-only cache, and never a volatile load.
; CHECK: ld.global.nc.b32
; CHECK-NOT: .nc
define ptx_kernel void @k(ptr noalias readonly %safe, ptr readonly %aliased, ptr noalias %written) {
  %a = load i32, ptr %safe
  %b = load i32, ptr %aliased
  %c = load i32, ptr %written
  %d = load volatile i32, ptr %safe
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %sum = add i32 %ab, %cd
  store i32 %sum, ptr %written
  ret void
}
