; RUN: -mcpu=sm_90a
define void @f() {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 100)
  ret void
}
; ERROR:
; immediate_out_of_range.ll:3:3: error: operand 1 of `@llvm.nvvm.setmaxnreg.inc.sync.aligned.u32` must be a constant from 24 to 256, in steps of 8
;     call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 100)
;     ^
