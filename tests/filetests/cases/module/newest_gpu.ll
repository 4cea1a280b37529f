; An instruction of PTX 9.3 raises the version, unless the GPU needs a later one.
; RUN(OLD): -mcpu=sm_80
; RUN(NEW): -mcpu=sm_107a
; RUN(FIXED): -mcpu=sm_107f -mattr=+ptx95
; OLD: .version 9.3
; NEW: .version 9.4
; FIXED: .version 9.5
; CHECK: clmad.lo.u64
define i64 @carryless(i64 %a, i64 %b) {
  %r = call i64 @llvm.nvvm.clmad.lo.u64(i64 %a, i64 %b, i64 0)
  ret i64 %r
}
