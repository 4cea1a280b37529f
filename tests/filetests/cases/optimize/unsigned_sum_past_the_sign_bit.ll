; `i * 128 + threadIdx.x + 1` may pass 2^31 but not 2^32, so its neighbour shares its address.
; RUN: -mcpu=sm_80
; CHECK: +4]
; LAUNCH: pair(i32 0, i32 [3 9] -> [3 3])
define ptx_kernel void @pair(i32 %any, ptr %p) {
  %i = lshr i32 %any, 1
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %row = shl nsw i32 %i, 7
  %index = add i32 %row, %thread
  %next = add i32 %index, 1
  %a = zext i32 %index to i64
  %b = zext i32 %next to i64
  %from = getelementptr i32, ptr %p, i64 %a
  %to = getelementptr i32, ptr %p, i64 %b
  %x = load i32, ptr %from
  store i32 %x, ptr %to
  ret void
}
