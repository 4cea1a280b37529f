; Each operation is rounded down, up, towards zero and to the nearest.
; RUN: -mcpu=sm_80
; CHECK: cvt.rz.f16.f32
; LAUNCH: third(f32 1, i32 [0*4] -> [0x3eaaaaaa 0x3eaaaaab 0x3eaaaaaa 0x3eaaaaab])
; LAUNCH: third(f32 -1, i32 [0*4] -> [0xbeaaaaab 0xbeaaaaaa 0xbeaaaaaa 0xbeaaaaab])
; LAUNCH: less_a_little(f64 1, i64 [0*4] -> [0x3fefffffffffffff 0x3ff0000000000000 0x3fefffffffffffff 0x3ff0000000000000])
; LAUNCH: half_root(i16 16384, i16 [0*4] -> [0x3da8 0x3da9 0x3da8 0x3da8])
; LAUNCH: to_half(f64 -1.0000000001, i16 [0*4] -> [0xbc01 0xbc00 0xbc00 0xbc00])
; LAUNCH: to_half(f64 1000000000.0, i16 [0*4] -> [0x7bff 0x7c00 0x7bff 0x7c00])
; LAUNCH: to_bfloat(f32 1.001, i16 [0*4] -> [0x3f80 0x3f81 0x3f80 0x3f80])
; LAUNCH: to_bfloat(f32 -1.001, i16 [0*4] -> [0xbf81 0xbf80 0xbf80 0xbf80])
; LAUNCH: to_bfloat(f32 2, i16 [0*4] -> [0x4000 0x4000 0x4000 0x4000])
; LAUNCH: from_unsigned(i64 -1, i32 [0*4] -> [0x5f7fffff 0x5f800000 0x5f7fffff 0x5f800000])
; LAUNCH: whole(f32 -2.5, i32 [0*4] -> [-3 -2 -2 -2])
; LAUNCH: compare(f32 1, i8 [0] -> [1])
define ptx_kernel void @third(float %x, ptr %p) strictfp {
  %r0 = call float @llvm.experimental.constrained.fdiv.f32(float %x, float 3.0, metadata !"round.downward", metadata !"fpexcept.strict")
  %p0 = getelementptr float, ptr %p, i64 0
  store float %r0, ptr %p0
  %r1 = call float @llvm.experimental.constrained.fdiv.f32(float %x, float 3.0, metadata !"round.upward", metadata !"fpexcept.strict")
  %p1 = getelementptr float, ptr %p, i64 1
  store float %r1, ptr %p1
  %r2 = call float @llvm.experimental.constrained.fdiv.f32(float %x, float 3.0, metadata !"round.towardzero", metadata !"fpexcept.strict")
  %p2 = getelementptr float, ptr %p, i64 2
  store float %r2, ptr %p2
  %r3 = call float @llvm.experimental.constrained.fdiv.f32(float %x, float 3.0, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %p3 = getelementptr float, ptr %p, i64 3
  store float %r3, ptr %p3
  ret void
}

define ptx_kernel void @less_a_little(double %x, ptr %p) strictfp {
  %r0 = call double @llvm.experimental.constrained.fsub.f64(double %x, double 0x3000000000000000, metadata !"round.downward", metadata !"fpexcept.strict")
  %p0 = getelementptr double, ptr %p, i64 0
  store double %r0, ptr %p0
  %r1 = call double @llvm.experimental.constrained.fsub.f64(double %x, double 0x3000000000000000, metadata !"round.upward", metadata !"fpexcept.strict")
  %p1 = getelementptr double, ptr %p, i64 1
  store double %r1, ptr %p1
  %r2 = call double @llvm.experimental.constrained.fsub.f64(double %x, double 0x3000000000000000, metadata !"round.towardzero", metadata !"fpexcept.strict")
  %p2 = getelementptr double, ptr %p, i64 2
  store double %r2, ptr %p2
  %r3 = call double @llvm.experimental.constrained.fsub.f64(double %x, double 0x3000000000000000, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %p3 = getelementptr double, ptr %p, i64 3
  store double %r3, ptr %p3
  ret void
}

define ptx_kernel void @half_root(half %x, ptr %p) strictfp {
  %r0 = call half @llvm.experimental.constrained.sqrt.f16(half %x, metadata !"round.downward", metadata !"fpexcept.strict")
  %p0 = getelementptr half, ptr %p, i64 0
  store half %r0, ptr %p0
  %r1 = call half @llvm.experimental.constrained.sqrt.f16(half %x, metadata !"round.upward", metadata !"fpexcept.strict")
  %p1 = getelementptr half, ptr %p, i64 1
  store half %r1, ptr %p1
  %r2 = call half @llvm.experimental.constrained.sqrt.f16(half %x, metadata !"round.towardzero", metadata !"fpexcept.strict")
  %p2 = getelementptr half, ptr %p, i64 2
  store half %r2, ptr %p2
  %r3 = call half @llvm.experimental.constrained.sqrt.f16(half %x, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %p3 = getelementptr half, ptr %p, i64 3
  store half %r3, ptr %p3
  ret void
}

define ptx_kernel void @to_half(double %x, ptr %p) strictfp {
  %r0 = call half @llvm.experimental.constrained.fptrunc.f16.f64(double %x, metadata !"round.downward", metadata !"fpexcept.strict")
  %p0 = getelementptr half, ptr %p, i64 0
  store half %r0, ptr %p0
  %r1 = call half @llvm.experimental.constrained.fptrunc.f16.f64(double %x, metadata !"round.upward", metadata !"fpexcept.strict")
  %p1 = getelementptr half, ptr %p, i64 1
  store half %r1, ptr %p1
  %r2 = call half @llvm.experimental.constrained.fptrunc.f16.f64(double %x, metadata !"round.towardzero", metadata !"fpexcept.strict")
  %p2 = getelementptr half, ptr %p, i64 2
  store half %r2, ptr %p2
  %r3 = call half @llvm.experimental.constrained.fptrunc.f16.f64(double %x, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %p3 = getelementptr half, ptr %p, i64 3
  store half %r3, ptr %p3
  ret void
}

define ptx_kernel void @to_bfloat(float %x, ptr %p) strictfp {
  %r0 = call bfloat @llvm.experimental.constrained.fptrunc.bf16.f32(float %x, metadata !"round.downward", metadata !"fpexcept.strict")
  %p0 = getelementptr bfloat, ptr %p, i64 0
  store bfloat %r0, ptr %p0
  %r1 = call bfloat @llvm.experimental.constrained.fptrunc.bf16.f32(float %x, metadata !"round.upward", metadata !"fpexcept.strict")
  %p1 = getelementptr bfloat, ptr %p, i64 1
  store bfloat %r1, ptr %p1
  %r2 = call bfloat @llvm.experimental.constrained.fptrunc.bf16.f32(float %x, metadata !"round.towardzero", metadata !"fpexcept.strict")
  %p2 = getelementptr bfloat, ptr %p, i64 2
  store bfloat %r2, ptr %p2
  %r3 = call bfloat @llvm.experimental.constrained.fptrunc.bf16.f32(float %x, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %p3 = getelementptr bfloat, ptr %p, i64 3
  store bfloat %r3, ptr %p3
  ret void
}

define ptx_kernel void @from_unsigned(i64 %x, ptr %p) strictfp {
  %r0 = call float @llvm.experimental.constrained.uitofp.f32.i64(i64 %x, metadata !"round.downward", metadata !"fpexcept.strict")
  %p0 = getelementptr float, ptr %p, i64 0
  store float %r0, ptr %p0
  %r1 = call float @llvm.experimental.constrained.uitofp.f32.i64(i64 %x, metadata !"round.upward", metadata !"fpexcept.strict")
  %p1 = getelementptr float, ptr %p, i64 1
  store float %r1, ptr %p1
  %r2 = call float @llvm.experimental.constrained.uitofp.f32.i64(i64 %x, metadata !"round.towardzero", metadata !"fpexcept.strict")
  %p2 = getelementptr float, ptr %p, i64 2
  store float %r2, ptr %p2
  %r3 = call float @llvm.experimental.constrained.uitofp.f32.i64(i64 %x, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %p3 = getelementptr float, ptr %p, i64 3
  store float %r3, ptr %p3
  ret void
}

define ptx_kernel void @whole(float %x, ptr %p) strictfp {
  %r0 = call i32 @llvm.experimental.constrained.lrint.i32.f32(float %x, metadata !"round.downward", metadata !"fpexcept.strict")
  %p0 = getelementptr i32, ptr %p, i64 0
  store i32 %r0, ptr %p0
  %r1 = call i32 @llvm.experimental.constrained.lrint.i32.f32(float %x, metadata !"round.upward", metadata !"fpexcept.strict")
  %p1 = getelementptr i32, ptr %p, i64 1
  store i32 %r1, ptr %p1
  %r2 = call i32 @llvm.experimental.constrained.lrint.i32.f32(float %x, metadata !"round.towardzero", metadata !"fpexcept.strict")
  %p2 = getelementptr i32, ptr %p, i64 2
  store i32 %r2, ptr %p2
  %r3 = call i32 @llvm.experimental.constrained.lrint.i32.f32(float %x, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %p3 = getelementptr i32, ptr %p, i64 3
  store i32 %r3, ptr %p3
  ret void
}

define ptx_kernel void @compare(float %x, ptr %p) strictfp {
  %less = call i1 @llvm.experimental.constrained.fcmps.f32(float %x, float 2.0, metadata !"olt", metadata !"fpexcept.strict")
  store i1 %less, ptr %p
  ret void
}
