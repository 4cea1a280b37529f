; The older reductions across a block take any integer as a truth value.
; LAUNCH: reduce<<<1, 3>>>(i32 [_*3] -> [201*3])
define ptx_kernel void @reduce(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %count = call i32 @llvm.nvvm.barrier0.popc(i32 %id)
  %all = call i32 @llvm.nvvm.barrier0.and(i32 %id)
  %any = call i32 @llvm.nvvm.barrier0.or(i32 %id)
  %hundreds = mul i32 %count, 100
  %tens = mul i32 %all, 10
  %sum = add i32 %hundreds, %tens
  %digits = add i32 %sum, %any
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %digits, ptr %slot
  ret void
}
