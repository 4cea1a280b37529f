; A poison index makes the lane poison, which the select does not choose.
; LAUNCH: k(i32 [1*32] -> [7 1*31], i32 -2147483648)
define ptx_kernel void @k(ptr %out, i32 %x) {
  %v = load <32 x i32>, ptr %out, align 4
  %low = call i32 @llvm.smin.i32(i32 %x, i32 32)
  %before = add nsw i32 %low, -1
  %i = call i32 @llvm.smax.i32(i32 %before, i32 0)
  %e = extractelement <32 x i32> %v, i32 %i
  %ok = icmp sgt i32 %x, -100
  %r = select i1 %ok, i32 %e, i32 7
  store i32 %r, ptr %out
  ret void
}
