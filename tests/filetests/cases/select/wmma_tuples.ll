; Fragments are lists of registers, and each result is a register of its own.
; RUN: -mcpu=sm_80
; CHECK: wmma.mma.sync.aligned.row.col.m16n16k16.f32.f32 {[[FIRST:%r[0-9]+]], {{(%r[0-9]+, ){6}}}[[LAST:%r[0-9]+]]},
; CHECK-SAME: {{(\{(%r[0-9]+(, )?){8}\}[,;] ?){3}$}}
; CHECK: sub.rn.f32 {{%r[0-9]+}}, [[LAST]], [[FIRST]];
%fragment = type { float, float, float, float, float, float, float, float }

define float @multiply(<2 x half> %a, <2 x half> %b, float %c) {
  %d = call %fragment @llvm.nvvm.wmma.m16n16k16.mma.row.col.f32.f32(
      <2 x half> %a, <2 x half> %a, <2 x half> %a, <2 x half> %a, <2 x half> %a, <2 x half> %a, <2 x half> %a, <2 x half> %a,
      <2 x half> %b, <2 x half> %b, <2 x half> %b, <2 x half> %b, <2 x half> %b, <2 x half> %b, <2 x half> %b, <2 x half> %b,
      float %c, float %c, float %c, float %c, float %c, float %c, float %c, float 0.0)
  %first = extractvalue %fragment %d, 0
  %last = extractvalue %fragment %d, 7
  %difference = fsub float %last, %first
  ret float %difference
}
