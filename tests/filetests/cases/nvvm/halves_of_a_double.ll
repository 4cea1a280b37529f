; LAUNCH: swap(i64 [8589934593] -> [4294967298])
define ptx_kernel void @swap(ptr %p) {
  %x = load double, ptr %p
  %lo = call i32 @llvm.nvvm.d2i.lo(double %x)
  %hi = call i32 @llvm.nvvm.d2i.hi(double %x)
  %y = call double @llvm.nvvm.lohi.i2d(i32 %hi, i32 %lo)
  store double %y, ptr %p
  ret void
}
