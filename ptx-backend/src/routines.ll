; Made from ptx-backend/routines by `cargo xtask codegen`, with rustc 1.95.0 (59807616e 2026-04-14) for x86_64.
@__ptxc_two_over_pi = local_unnamed_addr constant [160 x i8] c"\00\00\00\00\00\00\00\00)\15DNn\83\F9\A2\C0\DD4\F5\D1W'\FCA\90C<\99\95b\DBa\C5\BB\DE\ABcQ\FE\E0\D2MB:n$\B7\1C\92\D1\09\EA.I\06>\A7)\B1\1C\EB\1D\FE\84D\BB.\F55\82\E8A~_\B4&p\9C\E9\F49S\839\D6\919;(\F9\BD\8B_\84\9C\0F\98\05\DE\FF\97\F8\1F\1Fm\0AZ\8B\11/\EF\B7\09\CB'\CF~6m-\EA_\9Ef?FO{\F1\E5\EB\C7\BA'u\EA\92R\8A\F79\07=\08]\8D\1F\B1_\FBk\ABk{\FCF0\03V", align 8

define noundef float @__ptxc_acos_f32(float noundef %x) unnamed_addr {
start:
  %0 = tail call noundef float @llvm.fma.f32(float %x, float %x, float 0.000000e+00)
  %_0.i.i6.i = fneg float %0
  %1 = tail call noundef float @llvm.fma.f32(float %x, float %x, float %_0.i.i6.i)
  %_0.i.i.i.i = fsub float 1.000000e+00, %0
  %_0.i1.i.i.i = fadd float %_0.i.i.i.i, -1.000000e+00
  %2 = fsub float %_0.i1.i.i.i, %_0.i.i.i.i
  %_0.i3.i.i.i = fadd float %2, 1.000000e+00
  %_0.i4.i.i.i = fsub float %_0.i.i6.i, %_0.i1.i.i.i
  %_0.i5.i.i.i = fadd float %_0.i4.i.i.i, %_0.i3.i.i.i
  %3 = fsub float 0.000000e+00, %1
  %_0.i1.i.i = fadd float %3, %_0.i5.i.i.i
  %_0.i.i2.i.i = fadd float %_0.i.i.i.i, %_0.i1.i.i
  %_0.i1.i3.i.i = fsub float %_0.i.i2.i.i, %_0.i.i.i.i
  %4 = fsub float %_0.i1.i3.i.i, %_0.i.i2.i.i
  %_0.i3.i5.i.i = fadd float %_0.i.i.i.i, %4
  %_0.i4.i6.i.i = fsub float %_0.i1.i.i, %_0.i1.i3.i.i
  %_0.i5.i7.i.i = fadd float %_0.i4.i6.i.i, %_0.i3.i5.i.i
  %5 = tail call noundef float @llvm.sqrt.f32(float %_0.i.i2.i.i)
  %_0.i8.i = fneg float %5
  %6 = tail call noundef float @llvm.fma.f32(float %_0.i8.i, float %5, float %_0.i.i2.i.i)
  %_0.i9.i = fadd float %6, %_0.i5.i7.i.i
  %_0.i10.i = fcmp oeq float %_0.i.i2.i.i, 0.000000e+00
  %_0.i11.i = fadd float %5, %5
  %_0.i12.i = fdiv float %_0.i9.i, %_0.i11.i
  %_18.sroa.0.0.i.i = select i1 %_0.i10.i, float 0.000000e+00, float %_0.i12.i
  %7 = tail call noundef float @llvm.fabs.f32(float %x)
  %_0.i13.i.i = fcmp ogt float %5, %7
  %..i.i = select i1 %_0.i13.i.i, float %_18.sroa.0.0.i.i, float 0.000000e+00
  %.8.i.i = select i1 %_0.i13.i.i, float %5, float %7
  %.9.i.i = select i1 %_0.i13.i.i, float 0.000000e+00, float %_18.sroa.0.0.i.i
  %.10.i.i = select i1 %_0.i13.i.i, float %7, float %5
  %_0.i13.i = fmul float %.8.i.i, 0x3FDA8279A0000000
  %_0.i.i.i = fcmp ogt float %.10.i.i, %_0.i13.i
  br i1 %_0.i.i.i, label %bb9.i.i, label %_ZN8routines3arc4acos17hc26ec93b73f65fd5E.exit
bb9.i.i:
  %_0.i.i14.i = fneg float %.8.i.i
  %_0.i.i.i15.i = fsub float %.10.i.i, %.8.i.i
  %_0.i1.i.i16.i = fsub float %_0.i.i.i15.i, %.10.i.i
  %8 = fsub float %_0.i1.i.i16.i, %_0.i.i.i15.i
  %_0.i3.i.i18.i = fadd float %.10.i.i, %8
  %_0.i4.i.i19.i = fsub float %_0.i.i14.i, %_0.i1.i.i16.i
  %_0.i5.i.i20.i = fadd float %_0.i4.i.i19.i, %_0.i3.i.i18.i
  %9 = fsub float %.9.i.i, %..i.i
  %_0.i1.i21.i = fadd float %_0.i5.i.i20.i, %9
  %_0.i.i2.i22.i = fadd float %_0.i.i.i15.i, %_0.i1.i21.i
  %_0.i1.i3.i23.i = fsub float %_0.i.i2.i22.i, %_0.i.i.i15.i
  %10 = fsub float %_0.i1.i3.i23.i, %_0.i.i2.i22.i
  %_0.i3.i5.i25.i = fadd float %_0.i.i.i15.i, %10
  %_0.i4.i6.i26.i = fsub float %_0.i1.i21.i, %_0.i1.i3.i23.i
  %_0.i5.i7.i27.i = fadd float %_0.i4.i6.i26.i, %_0.i3.i5.i25.i
  %_0.i.i.i29.i = fadd float %7, %5
  %_0.i1.i.i30.i = fsub float %_0.i.i.i29.i, %.10.i.i
  %11 = fsub float %_0.i1.i.i30.i, %_0.i.i.i29.i
  %_0.i3.i.i32.i = fadd float %.10.i.i, %11
  %_0.i4.i.i33.i = fsub float %.8.i.i, %_0.i1.i.i30.i
  %_0.i5.i.i34.i = fadd float %_0.i4.i.i33.i, %_0.i3.i.i32.i
  %12 = fadd float %_18.sroa.0.0.i.i, 0.000000e+00
  %_0.i1.i35.i = fadd float %_0.i5.i.i34.i, %12
  %_0.i.i2.i36.i = fadd float %_0.i.i.i29.i, %_0.i1.i35.i
  %_0.i1.i3.i37.i = fsub float %_0.i.i2.i36.i, %_0.i.i.i29.i
  %13 = fsub float %_0.i1.i3.i37.i, %_0.i.i2.i36.i
  %_0.i3.i5.i39.i = fadd float %_0.i.i.i29.i, %13
  %_0.i4.i6.i40.i = fsub float %_0.i1.i35.i, %_0.i1.i3.i37.i
  %_0.i5.i7.i41.i = fadd float %_0.i4.i6.i40.i, %_0.i3.i5.i39.i
  br label %_ZN8routines3arc4acos17hc26ec93b73f65fd5E.exit
_ZN8routines3arc4acos17hc26ec93b73f65fd5E.exit:
  %14 = phi i32 [ 1, %bb9.i.i ], [ 2, %start ]
  %above.sroa.3.0.i.i = phi float [ %_0.i5.i7.i27.i, %bb9.i.i ], [ %.9.i.i, %start ]
  %above.sroa.0.0.i.i = phi float [ %_0.i.i2.i22.i, %bb9.i.i ], [ %.10.i.i, %start ]
  %below.sroa.3.0.i.i = phi float [ %_0.i5.i7.i41.i, %bb9.i.i ], [ %..i.i, %start ]
  %below.sroa.0.0.i.i = phi float [ %_0.i.i2.i36.i, %bb9.i.i ], [ %.8.i.i, %start ]
  %_0.i.i46.i = fdiv float 1.000000e+00, %below.sroa.0.0.i.i
  %15 = tail call noundef float @llvm.fma.f32(float %above.sroa.0.0.i.i, float %_0.i.i46.i, float 0.000000e+00)
  %_0.i1.i47.i = fneg float %15
  %_0.i50.i = fmul float %15, %_0.i1.i47.i
  %16 = tail call noundef float @llvm.fma.f32(float %_0.i50.i, float 0x3FAAF286C0000000, float 0x3FAE1E1E20000000)
  %17 = tail call noundef float @llvm.fma.f32(float %16, float %_0.i50.i, float 0x3FB1111120000000)
  %18 = tail call noundef float @llvm.fma.f32(float %17, float %_0.i50.i, float 0x3FB3B13B20000000)
  %19 = tail call noundef float @llvm.fma.f32(float %18, float %_0.i50.i, float 0x3FB745D180000000)
  %20 = tail call noundef float @llvm.fma.f32(float %19, float %_0.i50.i, float 0x3FBC71C720000000)
  %21 = tail call noundef float @llvm.fma.f32(float %20, float %_0.i50.i, float 0x3FC24924A0000000)
  %22 = tail call noundef float @llvm.fma.f32(float %21, float %_0.i50.i, float 0x3FC99999A0000000)
  %23 = tail call noundef float @llvm.fma.f32(float %22, float %_0.i50.i, float 0x3FD5555560000000)
  %24 = tail call noundef float @llvm.fma.f32(float %_0.i1.i47.i, float %below.sroa.0.0.i.i, float %above.sroa.0.0.i.i)
  %_0.i3.i48.i = fadd float %above.sroa.3.0.i.i, %24
  %25 = tail call noundef float @llvm.fma.f32(float %_0.i1.i47.i, float %below.sroa.3.0.i.i, float %_0.i3.i48.i)
  %_0.i4.i.i = fmul float %_0.i.i46.i, %25
  %_0.i.i = fcmp olt float %x, 0.000000e+00
  %26 = xor i1 %_0.i.i, %_0.i13.i.i
  %direction.sroa.0.0.i.i = select i1 %26, float -1.000000e+00, float 1.000000e+00
  %eighths2.i.i = zext i1 %_0.i.i.i to i32
  %eighths.sroa.0.0.i.i = select i1 %_0.i13.i.i, i32 %14, i32 %eighths2.i.i
  %27 = sub nuw nsw i32 4, %eighths.sroa.0.0.i.i
  %eighths1.sroa.0.0.i.i = select i1 %_0.i.i, i32 %27, i32 %eighths.sroa.0.0.i.i
  %_0.i44.i = uitofp nneg i32 %eighths1.sroa.0.0.i.i to float
  %28 = tail call noundef float @llvm.fma.f32(float %_0.i44.i, float 0x3FE921FB60000000, float 0.000000e+00)
  %_0.i.i.i45.i = fneg float %28
  %29 = tail call noundef float @llvm.fma.f32(float %_0.i44.i, float 0x3FE921FB60000000, float %_0.i.i.i45.i)
  %30 = tail call noundef float @llvm.fma.f32(float %_0.i44.i, float 0xBE5777A5C0000000, float %29)
  %31 = tail call noundef float @llvm.fma.f32(float %23, float %15, float %_0.i4.i.i)
  %32 = tail call noundef float @llvm.fma.f32(float %_0.i50.i, float %31, float %_0.i4.i.i)
  %_0.i.i59.i = fmul float %direction.sroa.0.0.i.i, %15
  %_0.i.i.i60.i = fadd float %28, %_0.i.i59.i
  %_0.i1.i.i61.i = fsub float %_0.i.i.i60.i, %28
  %_0.i2.i.i62.i = fsub float %_0.i.i.i60.i, %_0.i1.i.i61.i
  %_0.i3.i.i63.i = fsub float %28, %_0.i2.i.i62.i
  %_0.i4.i.i64.i = fsub float %_0.i.i59.i, %_0.i1.i.i61.i
  %_0.i5.i.i65.i = fadd float %_0.i4.i.i64.i, %_0.i3.i.i63.i
  %33 = tail call noundef float @llvm.fma.f32(float %direction.sroa.0.0.i.i, float %32, float %30)
  %_0.i1.i66.i = fadd float %_0.i5.i.i65.i, %33
  %_0.i.i2.i67.i = fadd float %_0.i.i.i60.i, %_0.i1.i66.i
  ret float %_0.i.i2.i67.i
}

define noundef double @__ptxc_acos_f64(double noundef %x) unnamed_addr {
start:
  %0 = tail call noundef double @llvm.fma.f64(double %x, double %x, double 0.000000e+00)
  %_0.i.i6.i = fneg double %0
  %1 = tail call noundef double @llvm.fma.f64(double %x, double %x, double %_0.i.i6.i)
  %_0.i.i.i.i = fsub double 1.000000e+00, %0
  %_0.i1.i.i.i = fadd double %_0.i.i.i.i, -1.000000e+00
  %2 = fsub double %_0.i1.i.i.i, %_0.i.i.i.i
  %_0.i3.i.i.i = fadd double %2, 1.000000e+00
  %_0.i4.i.i.i = fsub double %_0.i.i6.i, %_0.i1.i.i.i
  %_0.i5.i.i.i = fadd double %_0.i4.i.i.i, %_0.i3.i.i.i
  %3 = fsub double 0.000000e+00, %1
  %_0.i1.i.i = fadd double %3, %_0.i5.i.i.i
  %_0.i.i2.i.i = fadd double %_0.i.i.i.i, %_0.i1.i.i
  %_0.i1.i3.i.i = fsub double %_0.i.i2.i.i, %_0.i.i.i.i
  %4 = fsub double %_0.i1.i3.i.i, %_0.i.i2.i.i
  %_0.i3.i5.i.i = fadd double %_0.i.i.i.i, %4
  %_0.i4.i6.i.i = fsub double %_0.i1.i.i, %_0.i1.i3.i.i
  %_0.i5.i7.i.i = fadd double %_0.i4.i6.i.i, %_0.i3.i5.i.i
  %5 = tail call noundef double @llvm.sqrt.f64(double %_0.i.i2.i.i)
  %_0.i8.i = fneg double %5
  %6 = tail call noundef double @llvm.fma.f64(double %_0.i8.i, double %5, double %_0.i.i2.i.i)
  %_0.i9.i = fadd double %6, %_0.i5.i7.i.i
  %_0.i10.i = fcmp oeq double %_0.i.i2.i.i, 0.000000e+00
  %_0.i11.i = fadd double %5, %5
  %_0.i12.i = fdiv double %_0.i9.i, %_0.i11.i
  %_18.sroa.0.0.i.i = select i1 %_0.i10.i, double 0.000000e+00, double %_0.i12.i
  %7 = tail call noundef double @llvm.fabs.f64(double %x)
  %_0.i13.i.i = fcmp ogt double %5, %7
  %..i.i = select i1 %_0.i13.i.i, double %_18.sroa.0.0.i.i, double 0.000000e+00
  %.8.i.i = select i1 %_0.i13.i.i, double %5, double %7
  %.9.i.i = select i1 %_0.i13.i.i, double 0.000000e+00, double %_18.sroa.0.0.i.i
  %.10.i.i = select i1 %_0.i13.i.i, double %7, double %5
  %_0.i13.i = fmul double %.8.i.i, 0x3FDA827999FCEF34
  %_0.i.i.i = fcmp ogt double %.10.i.i, %_0.i13.i
  br i1 %_0.i.i.i, label %bb9.i.i, label %_ZN8routines3arc4acos17hcf0b8d7a61701ed0E.exit
bb9.i.i:
  %_0.i.i14.i = fneg double %.8.i.i
  %_0.i.i.i15.i = fsub double %.10.i.i, %.8.i.i
  %_0.i1.i.i16.i = fsub double %_0.i.i.i15.i, %.10.i.i
  %8 = fsub double %_0.i1.i.i16.i, %_0.i.i.i15.i
  %_0.i3.i.i18.i = fadd double %.10.i.i, %8
  %_0.i4.i.i19.i = fsub double %_0.i.i14.i, %_0.i1.i.i16.i
  %_0.i5.i.i20.i = fadd double %_0.i4.i.i19.i, %_0.i3.i.i18.i
  %9 = fsub double %.9.i.i, %..i.i
  %_0.i1.i21.i = fadd double %_0.i5.i.i20.i, %9
  %_0.i.i2.i22.i = fadd double %_0.i.i.i15.i, %_0.i1.i21.i
  %_0.i1.i3.i23.i = fsub double %_0.i.i2.i22.i, %_0.i.i.i15.i
  %10 = fsub double %_0.i1.i3.i23.i, %_0.i.i2.i22.i
  %_0.i3.i5.i25.i = fadd double %_0.i.i.i15.i, %10
  %_0.i4.i6.i26.i = fsub double %_0.i1.i21.i, %_0.i1.i3.i23.i
  %_0.i5.i7.i27.i = fadd double %_0.i4.i6.i26.i, %_0.i3.i5.i25.i
  %_0.i.i.i29.i = fadd double %7, %5
  %_0.i1.i.i30.i = fsub double %_0.i.i.i29.i, %.10.i.i
  %11 = fsub double %_0.i1.i.i30.i, %_0.i.i.i29.i
  %_0.i3.i.i32.i = fadd double %.10.i.i, %11
  %_0.i4.i.i33.i = fsub double %.8.i.i, %_0.i1.i.i30.i
  %_0.i5.i.i34.i = fadd double %_0.i4.i.i33.i, %_0.i3.i.i32.i
  %12 = fadd double %_18.sroa.0.0.i.i, 0.000000e+00
  %_0.i1.i35.i = fadd double %_0.i5.i.i34.i, %12
  %_0.i.i2.i36.i = fadd double %_0.i.i.i29.i, %_0.i1.i35.i
  %_0.i1.i3.i37.i = fsub double %_0.i.i2.i36.i, %_0.i.i.i29.i
  %13 = fsub double %_0.i1.i3.i37.i, %_0.i.i2.i36.i
  %_0.i3.i5.i39.i = fadd double %_0.i.i.i29.i, %13
  %_0.i4.i6.i40.i = fsub double %_0.i1.i35.i, %_0.i1.i3.i37.i
  %_0.i5.i7.i41.i = fadd double %_0.i4.i6.i40.i, %_0.i3.i5.i39.i
  br label %_ZN8routines3arc4acos17hcf0b8d7a61701ed0E.exit
_ZN8routines3arc4acos17hcf0b8d7a61701ed0E.exit:
  %14 = phi i32 [ 1, %bb9.i.i ], [ 2, %start ]
  %above.sroa.3.0.i.i = phi double [ %_0.i5.i7.i27.i, %bb9.i.i ], [ %.9.i.i, %start ]
  %above.sroa.0.0.i.i = phi double [ %_0.i.i2.i22.i, %bb9.i.i ], [ %.10.i.i, %start ]
  %below.sroa.3.0.i.i = phi double [ %_0.i5.i7.i41.i, %bb9.i.i ], [ %..i.i, %start ]
  %below.sroa.0.0.i.i = phi double [ %_0.i.i2.i36.i, %bb9.i.i ], [ %.8.i.i, %start ]
  %_0.i.i45.i = fdiv double 1.000000e+00, %below.sroa.0.0.i.i
  %15 = tail call noundef double @llvm.fma.f64(double %above.sroa.0.0.i.i, double %_0.i.i45.i, double 0.000000e+00)
  %_0.i1.i46.i = fneg double %15
  %_0.i48.i = fmul double %15, %_0.i1.i46.i
  %16 = tail call noundef double @llvm.fma.f64(double %_0.i48.i, double 0x3F98F9C18F9C18FA, double 0x3F9A41A41A41A41A)
  %17 = tail call noundef double @llvm.fma.f64(double %16, double %_0.i48.i, double 0x3F9BACF914C1BAD0)
  %18 = tail call noundef double @llvm.fma.f64(double %17, double %_0.i48.i, double 0x3F9D41D41D41D41D)
  %19 = tail call noundef double @llvm.fma.f64(double %18, double %_0.i48.i, double 0x3F9F07C1F07C1F08)
  %20 = tail call noundef double @llvm.fma.f64(double %19, double %_0.i48.i, double 0x3FA0842108421084)
  %21 = tail call noundef double @llvm.fma.f64(double %20, double %_0.i48.i, double 0x3FA1A7B9611A7B96)
  %22 = tail call noundef double @llvm.fma.f64(double %21, double %_0.i48.i, double 0x3FA2F684BDA12F68)
  %23 = tail call noundef double @llvm.fma.f64(double %22, double %_0.i48.i, double 4.000000e-02)
  %24 = tail call noundef double @llvm.fma.f64(double %23, double %_0.i48.i, double 0x3FA642C8590B2164)
  %25 = tail call noundef double @llvm.fma.f64(double %24, double %_0.i48.i, double 0x3FA8618618618618)
  %26 = tail call noundef double @llvm.fma.f64(double %25, double %_0.i48.i, double 0x3FAAF286BCA1AF28)
  %27 = tail call noundef double @llvm.fma.f64(double %26, double %_0.i48.i, double 0x3FAE1E1E1E1E1E1E)
  %28 = tail call noundef double @llvm.fma.f64(double %27, double %_0.i48.i, double 0x3FB1111111111111)
  %29 = tail call noundef double @llvm.fma.f64(double %28, double %_0.i48.i, double 0x3FB3B13B13B13B14)
  %30 = tail call noundef double @llvm.fma.f64(double %29, double %_0.i48.i, double 0x3FB745D1745D1746)
  %31 = tail call noundef double @llvm.fma.f64(double %30, double %_0.i48.i, double 0x3FBC71C71C71C71C)
  %32 = tail call noundef double @llvm.fma.f64(double %31, double %_0.i48.i, double 0x3FC2492492492492)
  %33 = tail call noundef double @llvm.fma.f64(double %32, double %_0.i48.i, double 2.000000e-01)
  %34 = tail call noundef double @llvm.fma.f64(double %33, double %_0.i48.i, double 0x3FD5555555555555)
  %35 = tail call noundef double @llvm.fma.f64(double %_0.i1.i46.i, double %below.sroa.0.0.i.i, double %above.sroa.0.0.i.i)
  %_0.i3.i.i = fadd double %above.sroa.3.0.i.i, %35
  %36 = tail call noundef double @llvm.fma.f64(double %_0.i1.i46.i, double %below.sroa.3.0.i.i, double %_0.i3.i.i)
  %_0.i4.i.i = fmul double %_0.i.i45.i, %36
  %_0.i.i = fcmp olt double %x, 0.000000e+00
  %37 = xor i1 %_0.i.i, %_0.i13.i.i
  %direction.sroa.0.0.i.i = select i1 %37, double -1.000000e+00, double 1.000000e+00
  %eighths2.i.i = zext i1 %_0.i.i.i to i32
  %eighths.sroa.0.0.i.i = select i1 %_0.i13.i.i, i32 %14, i32 %eighths2.i.i
  %38 = sub nuw nsw i32 4, %eighths.sroa.0.0.i.i
  %eighths1.sroa.0.0.i.i = select i1 %_0.i.i, i32 %38, i32 %eighths.sroa.0.0.i.i
  %_0.i43.i = uitofp nneg i32 %eighths1.sroa.0.0.i.i to double
  %39 = tail call noundef double @llvm.fma.f64(double %_0.i43.i, double 0x3FE921FB54442D18, double 0.000000e+00)
  %_0.i.i.i44.i = fneg double %39
  %40 = tail call noundef double @llvm.fma.f64(double %_0.i43.i, double 0x3FE921FB54442D18, double %_0.i.i.i44.i)
  %41 = tail call noundef double @llvm.fma.f64(double %_0.i43.i, double 0x3C81A62633145C07, double %40)
  %42 = tail call noundef double @llvm.fma.f64(double %34, double %15, double %_0.i4.i.i)
  %43 = tail call noundef double @llvm.fma.f64(double %_0.i48.i, double %42, double %_0.i4.i.i)
  %_0.i.i55.i = fmul double %direction.sroa.0.0.i.i, %15
  %_0.i.i.i56.i = fadd double %39, %_0.i.i55.i
  %_0.i1.i.i57.i = fsub double %_0.i.i.i56.i, %39
  %_0.i2.i.i58.i = fsub double %_0.i.i.i56.i, %_0.i1.i.i57.i
  %_0.i3.i.i59.i = fsub double %39, %_0.i2.i.i58.i
  %_0.i4.i.i60.i = fsub double %_0.i.i55.i, %_0.i1.i.i57.i
  %_0.i5.i.i61.i = fadd double %_0.i4.i.i60.i, %_0.i3.i.i59.i
  %44 = tail call noundef double @llvm.fma.f64(double %direction.sroa.0.0.i.i, double %43, double %41)
  %_0.i1.i62.i = fadd double %_0.i5.i.i61.i, %44
  %_0.i.i2.i63.i = fadd double %_0.i.i.i56.i, %_0.i1.i62.i
  ret double %_0.i.i2.i63.i
}

define noundef i128 @__ptxc_add_f128(i128 noundef %a, i128 noundef %b) unnamed_addr {
start:
  %_4.i = and i128 %a, 170141183460469231731687303715884105727
  %_5.i = and i128 %b, 170141183460469231731687303715884105727
  %_3.not.i = icmp samesign ult i128 %_4.i, %_5.i
  %.a1.i = select i1 %_3.not.i, i128 %b, i128 %a
  %a1..i = select i1 %_3.not.i, i128 %a, i128 %b
  %_6.i = and i128 %.a1.i, 170141183460469231731687303715884105727
  %_7.i = icmp samesign ugt i128 %_6.i, 170135991163610696904058773219554885631
  br i1 %_7.i, label %bb7.i, label %bb5.i
bb7.i:
  %_8.not.i = icmp ne i128 %_6.i, 170135991163610696904058773219554885632
  %_9.i = xor i128 %b, %a
  %0 = icmp eq i128 %_9.i, -170141183460469231731687303715884105728
  %or.cond.i = or i1 %0, %_8.not.i
  %spec.select.i = select i1 %or.cond.i, i128 170138587312039964317873038467719495680, i128 %.a1.i
  br label %_ZN8routines4quad3add17h422bc81d30106c13E.exit
bb5.i:
  %_10.i = xor i128 %b, %a
  %1 = icmp eq i128 %_10.i, -170141183460469231731687303715884105728
  br i1 %1, label %_ZN8routines4quad3add17h422bc81d30106c13E.exit, label %bb14.i
bb14.i:
  %_21.i = lshr i128 %_6.i, 112
  %_20.i = trunc nuw nsw i128 %_21.i to i32
  %2 = tail call i32 @llvm.usub.sat.i32(i32 %_20.i, i32 1)
  %_27.i = zext nneg i32 %2 to i128
  %_33.i = lshr i128 %a1..i, 112
  %3 = trunc nuw nsw i128 %_33.i to i32
  %_31.i = and i32 %3, 32767
  %4 = tail call i32 @llvm.usub.sat.i32(i32 %_31.i, i32 1)
  %_38.i = zext nneg i32 %4 to i128
  %5 = shl i128 %_27.i, 120
  %6 = shl i128 %.a1.i, 8
  %large.i = sub i128 %6, %5
  %7 = shl i128 %_38.i, 120
  %8 = shl i128 %a1..i, 8
  %_13.i = sub i128 %8, %7
  %_15.i = sub nsw i32 %2, %4
  %_46.i = icmp ult i32 %_15.i, 128
  %9 = zext nneg i32 %_15.i to i128
  %10 = lshr i128 %_13.i, %9
  %11 = shl i128 %10, %9
  %_45.sroa.0.0.i = select i1 %_46.i, i128 %11, i128 0
  %_42.sroa.0.0.i = select i1 %_46.i, i128 %10, i128 0
  %_44.i = icmp ne i128 %_45.sroa.0.0.i, %_13.i
  %_43.i = zext i1 %_44.i to i128
  %small.i = or i128 %_42.sroa.0.0.i, %_43.i
  %12 = icmp slt i128 %_10.i, 0
  %13 = sub i128 0, %small.i
  %_16.sroa.0.0.p.i = select i1 %12, i128 %13, i128 %small.i
  %_16.sroa.0.0.i = add i128 %_16.sroa.0.0.p.i, %large.i
  %sign.sroa.0.0.i.i = and i128 %.a1.i, -170141183460469231731687303715884105728
  %14 = icmp eq i128 %_16.sroa.0.0.i, 0
  br i1 %14, label %_ZN8routines4quad3add17h422bc81d30106c13E.exit, label %bb5.i.i
bb5.i.i:
  %_18.i = add nsw i32 %2, -16502
  %15 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_16.sroa.0.0.i, i1 true)
  %16 = trunc nuw nsw i128 %15 to i32
  %exponent.i.i = sub nsw i32 %_18.i, %16
  %_13.not.i.i = icmp slt i32 %exponent.i.i, 16257
  br i1 %_13.not.i.i, label %bb8.i.i, label %bb7.i.i
bb8.i.i:
  %17 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i, i32 -16509)
  %steps.i.i = add nsw i32 %17, 16509
  %significand.i.i = shl i128 %_16.sroa.0.0.i, %15
  %reass.sub.i = sub nsw i32 %17, %exponent.i.i
  %_19.i.i = add nsw i32 %reass.sub.i, 13
  %_52.i.i = icmp ult i32 %_19.i.i, 128
  %18 = zext nneg i32 %_19.i.i to i128
  %19 = lshr i128 %significand.i.i, %18
  %20 = shl i128 %19, %18
  %_51.sroa.0.0.i.i = select i1 %_52.i.i, i128 %20, i128 0
  %_48.sroa.0.0.i.i = select i1 %_52.i.i, i128 %19, i128 0
  %_50.i.i = icmp ne i128 %_51.sroa.0.0.i.i, %significand.i.i
  %_49.i.i = zext i1 %_50.i.i to i128
  %kept.i.i = lshr i128 %_48.sroa.0.0.i.i, 2
  %_48.sroa.0.0.masked.i.i = and i128 %_48.sroa.0.0.i.i, 3
  %guards.i.i = or i128 %_48.sroa.0.0.masked.i.i, %_49.i.i
  %_29.i.i = and i128 %kept.i.i, 1
  %_28.i.i = add nuw nsw i128 %guards.i.i, %_29.i.i
  %_27.i.i = icmp samesign ugt i128 %_28.i.i, 2
  %_26.i.i = zext i1 %_27.i.i to i128
  %_33.i.i = zext nneg i32 %steps.i.i to i128
  %_32.i.i = shl nuw nsw i128 %_33.i.i, 112
  %21 = add nuw i128 %kept.i.i, %_32.i.i
  %_31.i.i = add nuw i128 %21, %_26.i.i
  %22 = or i128 %_31.i.i, %sign.sroa.0.0.i.i
  br label %_ZN8routines4quad3add17h422bc81d30106c13E.exit
bb7.i.i:
  %23 = or disjoint i128 %sign.sroa.0.0.i.i, 170135991163610696904058773219554885632
  br label %_ZN8routines4quad3add17h422bc81d30106c13E.exit
_ZN8routines4quad3add17h422bc81d30106c13E.exit:
  %a.sroa.0.1.i = phi i128 [ 0, %bb5.i ], [ %22, %bb8.i.i ], [ %spec.select.i, %bb7.i ], [ %sign.sroa.0.0.i.i, %bb14.i ], [ %23, %bb7.i.i ]
  ret i128 %a.sroa.0.1.i
}

define noundef float @__ptxc_asin_f32(float noundef %x) unnamed_addr {
start:
  %0 = tail call noundef float @llvm.fabs.f32(float %x)
  %1 = tail call noundef float @llvm.fma.f32(float %x, float %x, float 0.000000e+00)
  %_0.i.i4.i = fneg float %1
  %2 = tail call noundef float @llvm.fma.f32(float %x, float %x, float %_0.i.i4.i)
  %_0.i.i.i.i = fsub float 1.000000e+00, %1
  %_0.i1.i.i.i = fadd float %_0.i.i.i.i, -1.000000e+00
  %3 = fsub float %_0.i1.i.i.i, %_0.i.i.i.i
  %_0.i3.i.i.i = fadd float %3, 1.000000e+00
  %_0.i4.i.i.i = fsub float %_0.i.i4.i, %_0.i1.i.i.i
  %_0.i5.i.i.i = fadd float %_0.i4.i.i.i, %_0.i3.i.i.i
  %4 = fsub float 0.000000e+00, %2
  %_0.i1.i.i = fadd float %4, %_0.i5.i.i.i
  %_0.i.i2.i.i = fadd float %_0.i.i.i.i, %_0.i1.i.i
  %_0.i1.i3.i.i = fsub float %_0.i.i2.i.i, %_0.i.i.i.i
  %5 = fsub float %_0.i1.i3.i.i, %_0.i.i2.i.i
  %_0.i3.i5.i.i = fadd float %_0.i.i.i.i, %5
  %_0.i4.i6.i.i = fsub float %_0.i1.i.i, %_0.i1.i3.i.i
  %_0.i5.i7.i.i = fadd float %_0.i4.i6.i.i, %_0.i3.i5.i.i
  %6 = tail call noundef float @llvm.sqrt.f32(float %_0.i.i2.i.i)
  %_0.i6.i = fneg float %6
  %7 = tail call noundef float @llvm.fma.f32(float %_0.i6.i, float %6, float %_0.i.i2.i.i)
  %_0.i7.i = fadd float %7, %_0.i5.i7.i.i
  %_0.i8.i = fcmp oeq float %_0.i.i2.i.i, 0.000000e+00
  %_0.i9.i = fadd float %6, %6
  %_0.i10.i = fdiv float %_0.i7.i, %_0.i9.i
  %_18.sroa.0.0.i.i = select i1 %_0.i8.i, float 0.000000e+00, float %_0.i10.i
  %_0.i13.i.i = fcmp ogt float %0, %6
  %..i.i = select i1 %_0.i13.i.i, float 0.000000e+00, float %_18.sroa.0.0.i.i
  %.8.i.i = select i1 %_0.i13.i.i, float %0, float %6
  %.9.i.i = select i1 %_0.i13.i.i, float %_18.sroa.0.0.i.i, float 0.000000e+00
  %.10.i.i = select i1 %_0.i13.i.i, float %6, float %0
  %_0.i11.i = fmul float %.8.i.i, 0x3FDA8279A0000000
  %_0.i.i.i = fcmp ogt float %.10.i.i, %_0.i11.i
  br i1 %_0.i.i.i, label %bb9.i.i, label %_ZN8routines3arc4asin17hdde8a96bf4a36c67E.exit
bb9.i.i:
  %_0.i.i12.i = fneg float %.8.i.i
  %_0.i.i.i13.i = fsub float %.10.i.i, %.8.i.i
  %_0.i1.i.i14.i = fsub float %_0.i.i.i13.i, %.10.i.i
  %8 = fsub float %_0.i1.i.i14.i, %_0.i.i.i13.i
  %_0.i3.i.i16.i = fadd float %.10.i.i, %8
  %_0.i4.i.i17.i = fsub float %_0.i.i12.i, %_0.i1.i.i14.i
  %_0.i5.i.i18.i = fadd float %_0.i4.i.i17.i, %_0.i3.i.i16.i
  %9 = fsub float %.9.i.i, %..i.i
  %_0.i1.i19.i = fadd float %_0.i5.i.i18.i, %9
  %_0.i.i2.i20.i = fadd float %_0.i.i.i13.i, %_0.i1.i19.i
  %_0.i1.i3.i21.i = fsub float %_0.i.i2.i20.i, %_0.i.i.i13.i
  %10 = fsub float %_0.i1.i3.i21.i, %_0.i.i2.i20.i
  %_0.i3.i5.i23.i = fadd float %_0.i.i.i13.i, %10
  %_0.i4.i6.i24.i = fsub float %_0.i1.i19.i, %_0.i1.i3.i21.i
  %_0.i5.i7.i25.i = fadd float %_0.i4.i6.i24.i, %_0.i3.i5.i23.i
  %_0.i.i.i27.i = fadd float %0, %6
  %_0.i1.i.i28.i = fsub float %_0.i.i.i27.i, %.10.i.i
  %11 = fsub float %_0.i1.i.i28.i, %_0.i.i.i27.i
  %_0.i3.i.i30.i = fadd float %.10.i.i, %11
  %_0.i4.i.i31.i = fsub float %.8.i.i, %_0.i1.i.i28.i
  %_0.i5.i.i32.i = fadd float %_0.i4.i.i31.i, %_0.i3.i.i30.i
  %12 = fadd float %_18.sroa.0.0.i.i, 0.000000e+00
  %_0.i1.i33.i = fadd float %_0.i5.i.i32.i, %12
  %_0.i.i2.i34.i = fadd float %_0.i.i.i27.i, %_0.i1.i33.i
  %_0.i1.i3.i35.i = fsub float %_0.i.i2.i34.i, %_0.i.i.i27.i
  %13 = fsub float %_0.i1.i3.i35.i, %_0.i.i2.i34.i
  %_0.i3.i5.i37.i = fadd float %_0.i.i.i27.i, %13
  %_0.i4.i6.i38.i = fsub float %_0.i1.i33.i, %_0.i1.i3.i35.i
  %_0.i5.i7.i39.i = fadd float %_0.i4.i6.i38.i, %_0.i3.i5.i37.i
  br label %_ZN8routines3arc4asin17hdde8a96bf4a36c67E.exit
_ZN8routines3arc4asin17hdde8a96bf4a36c67E.exit:
  %14 = phi i32 [ 1, %bb9.i.i ], [ 2, %start ]
  %above.sroa.3.0.i.i = phi float [ %_0.i5.i7.i25.i, %bb9.i.i ], [ %.9.i.i, %start ]
  %above.sroa.0.0.i.i = phi float [ %_0.i.i2.i20.i, %bb9.i.i ], [ %.10.i.i, %start ]
  %below.sroa.3.0.i.i = phi float [ %_0.i5.i7.i39.i, %bb9.i.i ], [ %..i.i, %start ]
  %below.sroa.0.0.i.i = phi float [ %_0.i.i2.i34.i, %bb9.i.i ], [ %.8.i.i, %start ]
  %_0.i.i44.i = fdiv float 1.000000e+00, %below.sroa.0.0.i.i
  %15 = tail call noundef float @llvm.fma.f32(float %above.sroa.0.0.i.i, float %_0.i.i44.i, float 0.000000e+00)
  %_0.i1.i45.i = fneg float %15
  %_0.i48.i = fmul float %15, %_0.i1.i45.i
  %16 = tail call noundef float @llvm.fma.f32(float %_0.i48.i, float 0x3FAAF286C0000000, float 0x3FAE1E1E20000000)
  %17 = tail call noundef float @llvm.fma.f32(float %16, float %_0.i48.i, float 0x3FB1111120000000)
  %18 = tail call noundef float @llvm.fma.f32(float %17, float %_0.i48.i, float 0x3FB3B13B20000000)
  %19 = tail call noundef float @llvm.fma.f32(float %18, float %_0.i48.i, float 0x3FB745D180000000)
  %20 = tail call noundef float @llvm.fma.f32(float %19, float %_0.i48.i, float 0x3FBC71C720000000)
  %21 = tail call noundef float @llvm.fma.f32(float %20, float %_0.i48.i, float 0x3FC24924A0000000)
  %22 = tail call noundef float @llvm.fma.f32(float %21, float %_0.i48.i, float 0x3FC99999A0000000)
  %23 = tail call noundef float @llvm.fma.f32(float %22, float %_0.i48.i, float 0x3FD5555560000000)
  %24 = tail call noundef float @llvm.fma.f32(float %_0.i1.i45.i, float %below.sroa.0.0.i.i, float %above.sroa.0.0.i.i)
  %_0.i3.i46.i = fadd float %above.sroa.3.0.i.i, %24
  %25 = tail call noundef float @llvm.fma.f32(float %_0.i1.i45.i, float %below.sroa.3.0.i.i, float %_0.i3.i46.i)
  %_0.i4.i.i = fmul float %_0.i.i44.i, %25
  %direction.sroa.0.0.i.i = select i1 %_0.i13.i.i, float -1.000000e+00, float 1.000000e+00
  %eighths2.i.i = zext i1 %_0.i.i.i to i32
  %eighths.sroa.0.0.i.i = select i1 %_0.i13.i.i, i32 %14, i32 %eighths2.i.i
  %_0.i42.i = uitofp nneg i32 %eighths.sroa.0.0.i.i to float
  %26 = tail call noundef float @llvm.fma.f32(float %_0.i42.i, float 0x3FE921FB60000000, float 0.000000e+00)
  %_0.i.i.i43.i = fneg float %26
  %27 = tail call noundef float @llvm.fma.f32(float %_0.i42.i, float 0x3FE921FB60000000, float %_0.i.i.i43.i)
  %28 = tail call noundef float @llvm.fma.f32(float %_0.i42.i, float 0xBE5777A5C0000000, float %27)
  %29 = tail call noundef float @llvm.fma.f32(float %23, float %15, float %_0.i4.i.i)
  %30 = tail call noundef float @llvm.fma.f32(float %_0.i48.i, float %29, float %_0.i4.i.i)
  %_0.i.i55.i = fmul float %direction.sroa.0.0.i.i, %15
  %_0.i.i.i56.i = fadd float %26, %_0.i.i55.i
  %_0.i1.i.i57.i = fsub float %_0.i.i.i56.i, %26
  %_0.i2.i.i58.i = fsub float %_0.i.i.i56.i, %_0.i1.i.i57.i
  %_0.i3.i.i59.i = fsub float %26, %_0.i2.i.i58.i
  %_0.i4.i.i60.i = fsub float %_0.i.i55.i, %_0.i1.i.i57.i
  %_0.i5.i.i61.i = fadd float %_0.i4.i.i60.i, %_0.i3.i.i59.i
  %31 = tail call noundef float @llvm.fma.f32(float %direction.sroa.0.0.i.i, float %30, float %28)
  %_0.i1.i62.i = fadd float %_0.i5.i.i61.i, %31
  %_0.i.i2.i63.i = fadd float %_0.i.i.i56.i, %_0.i1.i62.i
  %32 = tail call noundef float @llvm.copysign.f32(float %_0.i.i2.i63.i, float %x)
  ret float %32
}

define noundef double @__ptxc_asin_f64(double noundef %x) unnamed_addr {
start:
  %0 = tail call noundef double @llvm.fabs.f64(double %x)
  %1 = tail call noundef double @llvm.fma.f64(double %x, double %x, double 0.000000e+00)
  %_0.i.i4.i = fneg double %1
  %2 = tail call noundef double @llvm.fma.f64(double %x, double %x, double %_0.i.i4.i)
  %_0.i.i.i.i = fsub double 1.000000e+00, %1
  %_0.i1.i.i.i = fadd double %_0.i.i.i.i, -1.000000e+00
  %3 = fsub double %_0.i1.i.i.i, %_0.i.i.i.i
  %_0.i3.i.i.i = fadd double %3, 1.000000e+00
  %_0.i4.i.i.i = fsub double %_0.i.i4.i, %_0.i1.i.i.i
  %_0.i5.i.i.i = fadd double %_0.i4.i.i.i, %_0.i3.i.i.i
  %4 = fsub double 0.000000e+00, %2
  %_0.i1.i.i = fadd double %4, %_0.i5.i.i.i
  %_0.i.i2.i.i = fadd double %_0.i.i.i.i, %_0.i1.i.i
  %_0.i1.i3.i.i = fsub double %_0.i.i2.i.i, %_0.i.i.i.i
  %5 = fsub double %_0.i1.i3.i.i, %_0.i.i2.i.i
  %_0.i3.i5.i.i = fadd double %_0.i.i.i.i, %5
  %_0.i4.i6.i.i = fsub double %_0.i1.i.i, %_0.i1.i3.i.i
  %_0.i5.i7.i.i = fadd double %_0.i4.i6.i.i, %_0.i3.i5.i.i
  %6 = tail call noundef double @llvm.sqrt.f64(double %_0.i.i2.i.i)
  %_0.i6.i = fneg double %6
  %7 = tail call noundef double @llvm.fma.f64(double %_0.i6.i, double %6, double %_0.i.i2.i.i)
  %_0.i7.i = fadd double %7, %_0.i5.i7.i.i
  %_0.i8.i = fcmp oeq double %_0.i.i2.i.i, 0.000000e+00
  %_0.i9.i = fadd double %6, %6
  %_0.i10.i = fdiv double %_0.i7.i, %_0.i9.i
  %_18.sroa.0.0.i.i = select i1 %_0.i8.i, double 0.000000e+00, double %_0.i10.i
  %_0.i13.i.i = fcmp ogt double %0, %6
  %..i.i = select i1 %_0.i13.i.i, double 0.000000e+00, double %_18.sroa.0.0.i.i
  %.8.i.i = select i1 %_0.i13.i.i, double %0, double %6
  %.9.i.i = select i1 %_0.i13.i.i, double %_18.sroa.0.0.i.i, double 0.000000e+00
  %.10.i.i = select i1 %_0.i13.i.i, double %6, double %0
  %_0.i11.i = fmul double %.8.i.i, 0x3FDA827999FCEF34
  %_0.i.i.i = fcmp ogt double %.10.i.i, %_0.i11.i
  br i1 %_0.i.i.i, label %bb9.i.i, label %_ZN8routines3arc4asin17hceacfbe95d7cf090E.exit
bb9.i.i:
  %_0.i.i12.i = fneg double %.8.i.i
  %_0.i.i.i13.i = fsub double %.10.i.i, %.8.i.i
  %_0.i1.i.i14.i = fsub double %_0.i.i.i13.i, %.10.i.i
  %8 = fsub double %_0.i1.i.i14.i, %_0.i.i.i13.i
  %_0.i3.i.i16.i = fadd double %.10.i.i, %8
  %_0.i4.i.i17.i = fsub double %_0.i.i12.i, %_0.i1.i.i14.i
  %_0.i5.i.i18.i = fadd double %_0.i4.i.i17.i, %_0.i3.i.i16.i
  %9 = fsub double %.9.i.i, %..i.i
  %_0.i1.i19.i = fadd double %_0.i5.i.i18.i, %9
  %_0.i.i2.i20.i = fadd double %_0.i.i.i13.i, %_0.i1.i19.i
  %_0.i1.i3.i21.i = fsub double %_0.i.i2.i20.i, %_0.i.i.i13.i
  %10 = fsub double %_0.i1.i3.i21.i, %_0.i.i2.i20.i
  %_0.i3.i5.i23.i = fadd double %_0.i.i.i13.i, %10
  %_0.i4.i6.i24.i = fsub double %_0.i1.i19.i, %_0.i1.i3.i21.i
  %_0.i5.i7.i25.i = fadd double %_0.i4.i6.i24.i, %_0.i3.i5.i23.i
  %_0.i.i.i27.i = fadd double %0, %6
  %_0.i1.i.i28.i = fsub double %_0.i.i.i27.i, %.10.i.i
  %11 = fsub double %_0.i1.i.i28.i, %_0.i.i.i27.i
  %_0.i3.i.i30.i = fadd double %.10.i.i, %11
  %_0.i4.i.i31.i = fsub double %.8.i.i, %_0.i1.i.i28.i
  %_0.i5.i.i32.i = fadd double %_0.i4.i.i31.i, %_0.i3.i.i30.i
  %12 = fadd double %_18.sroa.0.0.i.i, 0.000000e+00
  %_0.i1.i33.i = fadd double %_0.i5.i.i32.i, %12
  %_0.i.i2.i34.i = fadd double %_0.i.i.i27.i, %_0.i1.i33.i
  %_0.i1.i3.i35.i = fsub double %_0.i.i2.i34.i, %_0.i.i.i27.i
  %13 = fsub double %_0.i1.i3.i35.i, %_0.i.i2.i34.i
  %_0.i3.i5.i37.i = fadd double %_0.i.i.i27.i, %13
  %_0.i4.i6.i38.i = fsub double %_0.i1.i33.i, %_0.i1.i3.i35.i
  %_0.i5.i7.i39.i = fadd double %_0.i4.i6.i38.i, %_0.i3.i5.i37.i
  br label %_ZN8routines3arc4asin17hceacfbe95d7cf090E.exit
_ZN8routines3arc4asin17hceacfbe95d7cf090E.exit:
  %14 = phi i32 [ 1, %bb9.i.i ], [ 2, %start ]
  %above.sroa.3.0.i.i = phi double [ %_0.i5.i7.i25.i, %bb9.i.i ], [ %.9.i.i, %start ]
  %above.sroa.0.0.i.i = phi double [ %_0.i.i2.i20.i, %bb9.i.i ], [ %.10.i.i, %start ]
  %below.sroa.3.0.i.i = phi double [ %_0.i5.i7.i39.i, %bb9.i.i ], [ %..i.i, %start ]
  %below.sroa.0.0.i.i = phi double [ %_0.i.i2.i34.i, %bb9.i.i ], [ %.8.i.i, %start ]
  %_0.i.i43.i = fdiv double 1.000000e+00, %below.sroa.0.0.i.i
  %15 = tail call noundef double @llvm.fma.f64(double %above.sroa.0.0.i.i, double %_0.i.i43.i, double 0.000000e+00)
  %_0.i1.i44.i = fneg double %15
  %_0.i46.i = fmul double %15, %_0.i1.i44.i
  %16 = tail call noundef double @llvm.fma.f64(double %_0.i46.i, double 0x3F98F9C18F9C18FA, double 0x3F9A41A41A41A41A)
  %17 = tail call noundef double @llvm.fma.f64(double %16, double %_0.i46.i, double 0x3F9BACF914C1BAD0)
  %18 = tail call noundef double @llvm.fma.f64(double %17, double %_0.i46.i, double 0x3F9D41D41D41D41D)
  %19 = tail call noundef double @llvm.fma.f64(double %18, double %_0.i46.i, double 0x3F9F07C1F07C1F08)
  %20 = tail call noundef double @llvm.fma.f64(double %19, double %_0.i46.i, double 0x3FA0842108421084)
  %21 = tail call noundef double @llvm.fma.f64(double %20, double %_0.i46.i, double 0x3FA1A7B9611A7B96)
  %22 = tail call noundef double @llvm.fma.f64(double %21, double %_0.i46.i, double 0x3FA2F684BDA12F68)
  %23 = tail call noundef double @llvm.fma.f64(double %22, double %_0.i46.i, double 4.000000e-02)
  %24 = tail call noundef double @llvm.fma.f64(double %23, double %_0.i46.i, double 0x3FA642C8590B2164)
  %25 = tail call noundef double @llvm.fma.f64(double %24, double %_0.i46.i, double 0x3FA8618618618618)
  %26 = tail call noundef double @llvm.fma.f64(double %25, double %_0.i46.i, double 0x3FAAF286BCA1AF28)
  %27 = tail call noundef double @llvm.fma.f64(double %26, double %_0.i46.i, double 0x3FAE1E1E1E1E1E1E)
  %28 = tail call noundef double @llvm.fma.f64(double %27, double %_0.i46.i, double 0x3FB1111111111111)
  %29 = tail call noundef double @llvm.fma.f64(double %28, double %_0.i46.i, double 0x3FB3B13B13B13B14)
  %30 = tail call noundef double @llvm.fma.f64(double %29, double %_0.i46.i, double 0x3FB745D1745D1746)
  %31 = tail call noundef double @llvm.fma.f64(double %30, double %_0.i46.i, double 0x3FBC71C71C71C71C)
  %32 = tail call noundef double @llvm.fma.f64(double %31, double %_0.i46.i, double 0x3FC2492492492492)
  %33 = tail call noundef double @llvm.fma.f64(double %32, double %_0.i46.i, double 2.000000e-01)
  %34 = tail call noundef double @llvm.fma.f64(double %33, double %_0.i46.i, double 0x3FD5555555555555)
  %35 = tail call noundef double @llvm.fma.f64(double %_0.i1.i44.i, double %below.sroa.0.0.i.i, double %above.sroa.0.0.i.i)
  %_0.i3.i.i = fadd double %above.sroa.3.0.i.i, %35
  %36 = tail call noundef double @llvm.fma.f64(double %_0.i1.i44.i, double %below.sroa.3.0.i.i, double %_0.i3.i.i)
  %_0.i4.i.i = fmul double %_0.i.i43.i, %36
  %direction.sroa.0.0.i.i = select i1 %_0.i13.i.i, double -1.000000e+00, double 1.000000e+00
  %eighths2.i.i = zext i1 %_0.i.i.i to i32
  %eighths.sroa.0.0.i.i = select i1 %_0.i13.i.i, i32 %14, i32 %eighths2.i.i
  %_0.i41.i = uitofp nneg i32 %eighths.sroa.0.0.i.i to double
  %37 = tail call noundef double @llvm.fma.f64(double %_0.i41.i, double 0x3FE921FB54442D18, double 0.000000e+00)
  %_0.i.i.i42.i = fneg double %37
  %38 = tail call noundef double @llvm.fma.f64(double %_0.i41.i, double 0x3FE921FB54442D18, double %_0.i.i.i42.i)
  %39 = tail call noundef double @llvm.fma.f64(double %_0.i41.i, double 0x3C81A62633145C07, double %38)
  %40 = tail call noundef double @llvm.fma.f64(double %34, double %15, double %_0.i4.i.i)
  %41 = tail call noundef double @llvm.fma.f64(double %_0.i46.i, double %40, double %_0.i4.i.i)
  %_0.i.i51.i = fmul double %direction.sroa.0.0.i.i, %15
  %_0.i.i.i52.i = fadd double %37, %_0.i.i51.i
  %_0.i1.i.i53.i = fsub double %_0.i.i.i52.i, %37
  %_0.i2.i.i54.i = fsub double %_0.i.i.i52.i, %_0.i1.i.i53.i
  %_0.i3.i.i55.i = fsub double %37, %_0.i2.i.i54.i
  %_0.i4.i.i56.i = fsub double %_0.i.i51.i, %_0.i1.i.i53.i
  %_0.i5.i.i57.i = fadd double %_0.i4.i.i56.i, %_0.i3.i.i55.i
  %42 = tail call noundef double @llvm.fma.f64(double %direction.sroa.0.0.i.i, double %41, double %39)
  %_0.i1.i58.i = fadd double %_0.i5.i.i57.i, %42
  %_0.i.i2.i59.i = fadd double %_0.i.i.i52.i, %_0.i1.i58.i
  %43 = tail call noundef double @llvm.copysign.f64(double %_0.i.i2.i59.i, double %x)
  ret double %43
}

define noundef float @__ptxc_atan2_f32(float noundef %y, float noundef %x) unnamed_addr {
start:
  %.not.i = fcmp uno float %y, %x
  br i1 %.not.i, label %bb5.i, label %bb7.i
bb7.i:
  %0 = tail call noundef float @llvm.fabs.f32(float %y)
  %1 = tail call noundef float @llvm.fabs.f32(float %x)
  %_0.i19.i = fcmp ogt float %0, %1
  %storemerge.i = select i1 %_0.i19.i, float %0, float %1
  %_0.i32.i = fcmp oeq float %storemerge.i, 0.000000e+00
  br i1 %_0.i32.i, label %bb27.i, label %bb16.i
bb5.i:
  %_0.i33.i = fadd float %y, %x
  br label %_ZN8routines3arc5atan217h088025ccb46d6881E.exit
bb16.i:
  %_0.i34.i = fcmp oeq float %storemerge.i, 0x7FF0000000000000
  br i1 %_0.i34.i, label %bb18.i, label %bb19.i
bb19.i:
  %_0.i25.i = fcmp olt float %storemerge.i, 1.000000e+00
  br i1 %_0.i25.i, label %bb21.i, label %bb22.i
bb18.i:
  %_0.i.i.i.i.i.i.i.i = fcmp oeq float %0, 0x7FF0000000000000
  %_0.i.i.i.i.1.i.i.i.i = fcmp oeq float %1, 0x7FF0000000000000
  %2 = select i1 %_0.i.i.i.i.i.i.i.i, float 1.000000e+00, float 0.000000e+00
  %3 = select i1 %_0.i.i.i.i.1.i.i.i.i, float 1.000000e+00, float 0.000000e+00
  br label %bb27.i
bb22.i:
  %_0.i.i = fcmp ogt float %storemerge.i, 0x43E0000000000000
  br i1 %_0.i.i, label %bb25.i, label %bb27.i
bb21.i:
  %_0.i.i.i.i.i.i.i38.i = fmul float %0, 0x43E0000000000000
  %_0.i.i.i.i.1.i.i.i39.i = fmul float %1, 0x43E0000000000000
  br label %bb27.i
bb25.i:
  %_0.i.i.i.i.i.i.i47.i = fmul float %0, 0x3C00000000000000
  %_0.i.i.i.i.1.i.i.i48.i = fmul float %1, 0x3C00000000000000
  br label %bb27.i
bb27.i:
  %_26.sroa.8.0.i = phi float [ 1.000000e+00, %bb7.i ], [ %3, %bb18.i ], [ %_0.i.i.i.i.1.i.i.i39.i, %bb21.i ], [ %_0.i.i.i.i.1.i.i.i48.i, %bb25.i ], [ %1, %bb22.i ]
  %_26.sroa.0.0.i = phi float [ 0.000000e+00, %bb7.i ], [ %2, %bb18.i ], [ %_0.i.i.i.i.i.i.i38.i, %bb21.i ], [ %_0.i.i.i.i.i.i.i47.i, %bb25.i ], [ %0, %bb22.i ]
  %4 = bitcast float %x to i32
  %_0.i22.i = icmp slt i32 %4, 0
  %_0.i13.i.i = fcmp ogt float %_26.sroa.0.0.i, %_26.sroa.8.0.i
  %.8.i.i = select i1 %_0.i13.i.i, float %_26.sroa.0.0.i, float %_26.sroa.8.0.i
  %.10.i.i = select i1 %_0.i13.i.i, float %_26.sroa.8.0.i, float %_26.sroa.0.0.i
  %_0.i53.i = fmul float %.8.i.i, 0x3FDA8279A0000000
  %_0.i.i.i = fcmp ogt float %.10.i.i, %_0.i53.i
  br i1 %_0.i.i.i, label %bb9.i.i, label %bb14.i.i
bb9.i.i:
  %_0.i.i54.i = fneg float %.8.i.i
  %_0.i.i.i.i = fsub float %.10.i.i, %.8.i.i
  %_0.i1.i.i.i = fsub float %_0.i.i.i.i, %.10.i.i
  %5 = fsub float %_0.i1.i.i.i, %_0.i.i.i.i
  %_0.i3.i.i.i = fadd float %.10.i.i, %5
  %_0.i4.i.i.i = fsub float %_0.i.i54.i, %_0.i1.i.i.i
  %_0.i5.i.i.i = fadd float %_0.i4.i.i.i, %_0.i3.i.i.i
  %_0.i.i2.i.i = fadd float %_0.i.i.i.i, %_0.i5.i.i.i
  %_0.i1.i3.i.i = fsub float %_0.i.i2.i.i, %_0.i.i.i.i
  %6 = fsub float %_0.i1.i3.i.i, %_0.i.i2.i.i
  %_0.i3.i5.i.i = fadd float %_0.i.i.i.i, %6
  %_0.i4.i6.i.i = fsub float %_0.i5.i.i.i, %_0.i1.i3.i.i
  %_0.i5.i7.i.i = fadd float %_0.i4.i6.i.i, %_0.i3.i5.i.i
  %_0.i.i.i56.i = fadd float %_26.sroa.8.0.i, %_26.sroa.0.0.i
  %_0.i1.i.i57.i = fsub float %_0.i.i.i56.i, %.10.i.i
  %7 = fsub float %_0.i1.i.i57.i, %_0.i.i.i56.i
  %_0.i3.i.i59.i = fadd float %.10.i.i, %7
  %_0.i4.i.i60.i = fsub float %.8.i.i, %_0.i1.i.i57.i
  %_0.i5.i.i61.i = fadd float %_0.i4.i.i60.i, %_0.i3.i.i59.i
  %_0.i.i2.i63.i = fadd float %_0.i.i.i56.i, %_0.i5.i.i61.i
  %_0.i1.i3.i64.i = fsub float %_0.i.i2.i63.i, %_0.i.i.i56.i
  %8 = fsub float %_0.i1.i3.i64.i, %_0.i.i2.i63.i
  %_0.i3.i5.i66.i = fadd float %_0.i.i.i56.i, %8
  %_0.i4.i6.i67.i = fsub float %_0.i5.i.i61.i, %_0.i1.i3.i64.i
  %_0.i5.i7.i68.i = fadd float %_0.i4.i6.i67.i, %_0.i3.i5.i66.i
  br label %bb14.i.i
bb14.i.i:
  %9 = phi i32 [ 1, %bb9.i.i ], [ 2, %bb27.i ]
  %above.sroa.3.0.i.i = phi float [ %_0.i5.i7.i.i, %bb9.i.i ], [ 0.000000e+00, %bb27.i ]
  %above.sroa.0.0.i.i = phi float [ %_0.i.i2.i.i, %bb9.i.i ], [ %.10.i.i, %bb27.i ]
  %below.sroa.3.0.i.i = phi float [ %_0.i5.i7.i68.i, %bb9.i.i ], [ 0.000000e+00, %bb27.i ]
  %below.sroa.0.0.i.i = phi float [ %_0.i.i2.i63.i, %bb9.i.i ], [ %.8.i.i, %bb27.i ]
  %_0.i.i74.i = fdiv float 1.000000e+00, %below.sroa.0.0.i.i
  %10 = tail call noundef float @llvm.fma.f32(float %above.sroa.0.0.i.i, float %_0.i.i74.i, float 0.000000e+00)
  %_0.i1.i75.i = fneg float %10
  %_0.i78.i = fmul float %10, %_0.i1.i75.i
  %11 = tail call noundef float @llvm.fma.f32(float %_0.i78.i, float 0x3FAAF286C0000000, float 0x3FAE1E1E20000000)
  %12 = tail call noundef float @llvm.fma.f32(float %11, float %_0.i78.i, float 0x3FB1111120000000)
  %13 = tail call noundef float @llvm.fma.f32(float %12, float %_0.i78.i, float 0x3FB3B13B20000000)
  %14 = tail call noundef float @llvm.fma.f32(float %13, float %_0.i78.i, float 0x3FB745D180000000)
  %15 = tail call noundef float @llvm.fma.f32(float %14, float %_0.i78.i, float 0x3FBC71C720000000)
  %16 = tail call noundef float @llvm.fma.f32(float %15, float %_0.i78.i, float 0x3FC24924A0000000)
  %17 = tail call noundef float @llvm.fma.f32(float %16, float %_0.i78.i, float 0x3FC99999A0000000)
  %18 = tail call noundef float @llvm.fma.f32(float %17, float %_0.i78.i, float 0x3FD5555560000000)
  %eighths2.i.i = zext i1 %_0.i.i.i to i32
  %eighths.sroa.0.0.i.i = select i1 %_0.i13.i.i, i32 %9, i32 %eighths2.i.i
  %19 = sub nuw nsw i32 4, %eighths.sroa.0.0.i.i
  %eighths1.sroa.0.0.i.i = select i1 %_0.i22.i, i32 %19, i32 %eighths.sroa.0.0.i.i
  %_0.i72.i = uitofp nneg i32 %eighths1.sroa.0.0.i.i to float
  %20 = tail call noundef float @llvm.fma.f32(float %_0.i72.i, float 0x3FE921FB60000000, float 0.000000e+00)
  %_0.i.i.i73.i = fneg float %20
  %21 = tail call noundef float @llvm.fma.f32(float %_0.i72.i, float 0x3FE921FB60000000, float %_0.i.i.i73.i)
  %22 = tail call noundef float @llvm.fma.f32(float %_0.i72.i, float 0xBE5777A5C0000000, float %21)
  %23 = xor i1 %_0.i22.i, %_0.i13.i.i
  %direction.sroa.0.0.i.i = select i1 %23, float -1.000000e+00, float 1.000000e+00
  %24 = tail call noundef float @llvm.fma.f32(float %_0.i1.i75.i, float %below.sroa.0.0.i.i, float %above.sroa.0.0.i.i)
  %_0.i3.i76.i = fadd float %above.sroa.3.0.i.i, %24
  %25 = tail call noundef float @llvm.fma.f32(float %_0.i1.i75.i, float %below.sroa.3.0.i.i, float %_0.i3.i76.i)
  %_0.i4.i.i = fmul float %_0.i.i74.i, %25
  %26 = tail call noundef float @llvm.fma.f32(float %18, float %10, float %_0.i4.i.i)
  %27 = tail call noundef float @llvm.fma.f32(float %_0.i78.i, float %26, float %_0.i4.i.i)
  %_0.i.i87.i = fmul float %direction.sroa.0.0.i.i, %10
  %_0.i.i.i88.i = fadd float %20, %_0.i.i87.i
  %_0.i1.i.i89.i = fsub float %_0.i.i.i88.i, %20
  %_0.i2.i.i90.i = fsub float %_0.i.i.i88.i, %_0.i1.i.i89.i
  %_0.i3.i.i91.i = fsub float %20, %_0.i2.i.i90.i
  %_0.i4.i.i92.i = fsub float %_0.i.i87.i, %_0.i1.i.i89.i
  %_0.i5.i.i93.i = fadd float %_0.i4.i.i92.i, %_0.i3.i.i91.i
  %28 = tail call noundef float @llvm.fma.f32(float %direction.sroa.0.0.i.i, float %27, float %22)
  %_0.i1.i94.i = fadd float %_0.i5.i.i93.i, %28
  %_0.i.i2.i95.i = fadd float %_0.i.i.i88.i, %_0.i1.i94.i
  %29 = tail call noundef float @llvm.copysign.f32(float %_0.i.i2.i95.i, float %y)
  br label %_ZN8routines3arc5atan217h088025ccb46d6881E.exit
_ZN8routines3arc5atan217h088025ccb46d6881E.exit:
  %_0.sroa.0.0.i = phi float [ %_0.i33.i, %bb5.i ], [ %29, %bb14.i.i ]
  ret float %_0.sroa.0.0.i
}

define noundef double @__ptxc_atan2_f64(double noundef %y, double noundef %x) unnamed_addr {
start:
  %.not.i = fcmp uno double %y, %x
  br i1 %.not.i, label %bb5.i, label %bb7.i
bb7.i:
  %0 = tail call noundef double @llvm.fabs.f64(double %y)
  %1 = tail call noundef double @llvm.fabs.f64(double %x)
  %_0.i9.i = fcmp ogt double %0, %1
  %storemerge.i = select i1 %_0.i9.i, double %0, double %1
  %_0.i22.i = fcmp oeq double %storemerge.i, 0.000000e+00
  br i1 %_0.i22.i, label %bb27.i, label %bb16.i
bb5.i:
  %_0.i23.i = fadd double %y, %x
  br label %_ZN8routines3arc5atan217h2d1e830e7f5ce529E.exit
bb16.i:
  %_0.i24.i = fcmp oeq double %storemerge.i, 0x7FF0000000000000
  br i1 %_0.i24.i, label %bb18.i, label %bb19.i
bb19.i:
  %_0.i15.i = fcmp olt double %storemerge.i, 1.000000e+00
  br i1 %_0.i15.i, label %bb21.i, label %bb22.i
bb18.i:
  %_0.i.i.i.i.i.i.i.i = fcmp oeq double %0, 0x7FF0000000000000
  %_0.sroa.0.0.i.i.i.i.i.i.i = select i1 %_0.i.i.i.i.i.i.i.i, double 1.000000e+00, double 0.000000e+00
  %_0.i.i.i.i.1.i.i.i.i = fcmp oeq double %1, 0x7FF0000000000000
  %_0.sroa.0.0.i.i.i.1.i.i.i.i = select i1 %_0.i.i.i.i.1.i.i.i.i, double 1.000000e+00, double 0.000000e+00
  br label %bb27.i
bb22.i:
  %_0.i.i = fcmp ogt double %storemerge.i, 0x5FE0000000000000
  br i1 %_0.i.i, label %bb25.i, label %bb27.i
bb21.i:
  %_0.i.i.i.i.i.i.i28.i = fmul double %0, 0x5FE0000000000000
  %_0.i.i.i.i.1.i.i.i29.i = fmul double %1, 0x5FE0000000000000
  br label %bb27.i
bb25.i:
  %_0.i.i.i.i.i.i.i34.i = fmul double %0, 0x2000000000000000
  %_0.i.i.i.i.1.i.i.i35.i = fmul double %1, 0x2000000000000000
  br label %bb27.i
bb27.i:
  %_26.sroa.8.0.i = phi double [ 1.000000e+00, %bb7.i ], [ %_0.sroa.0.0.i.i.i.1.i.i.i.i, %bb18.i ], [ %_0.i.i.i.i.1.i.i.i29.i, %bb21.i ], [ %_0.i.i.i.i.1.i.i.i35.i, %bb25.i ], [ %1, %bb22.i ]
  %_26.sroa.0.0.i = phi double [ 0.000000e+00, %bb7.i ], [ %_0.sroa.0.0.i.i.i.i.i.i.i, %bb18.i ], [ %_0.i.i.i.i.i.i.i28.i, %bb21.i ], [ %_0.i.i.i.i.i.i.i34.i, %bb25.i ], [ %0, %bb22.i ]
  %2 = bitcast double %x to i64
  %_0.i12.i = icmp slt i64 %2, 0
  %_0.i13.i.i = fcmp ogt double %_26.sroa.0.0.i, %_26.sroa.8.0.i
  %.8.i.i = select i1 %_0.i13.i.i, double %_26.sroa.0.0.i, double %_26.sroa.8.0.i
  %.10.i.i = select i1 %_0.i13.i.i, double %_26.sroa.8.0.i, double %_26.sroa.0.0.i
  %_0.i37.i = fmul double %.8.i.i, 0x3FDA827999FCEF34
  %_0.i.i.i = fcmp ogt double %.10.i.i, %_0.i37.i
  br i1 %_0.i.i.i, label %bb9.i.i, label %bb14.i.i
bb9.i.i:
  %_0.i.i38.i = fneg double %.8.i.i
  %_0.i.i.i.i = fsub double %.10.i.i, %.8.i.i
  %_0.i1.i.i.i = fsub double %_0.i.i.i.i, %.10.i.i
  %3 = fsub double %_0.i1.i.i.i, %_0.i.i.i.i
  %_0.i3.i.i.i = fadd double %.10.i.i, %3
  %_0.i4.i.i.i = fsub double %_0.i.i38.i, %_0.i1.i.i.i
  %_0.i5.i.i.i = fadd double %_0.i4.i.i.i, %_0.i3.i.i.i
  %_0.i.i2.i.i = fadd double %_0.i.i.i.i, %_0.i5.i.i.i
  %_0.i1.i3.i.i = fsub double %_0.i.i2.i.i, %_0.i.i.i.i
  %4 = fsub double %_0.i1.i3.i.i, %_0.i.i2.i.i
  %_0.i3.i5.i.i = fadd double %_0.i.i.i.i, %4
  %_0.i4.i6.i.i = fsub double %_0.i5.i.i.i, %_0.i1.i3.i.i
  %_0.i5.i7.i.i = fadd double %_0.i4.i6.i.i, %_0.i3.i5.i.i
  %_0.i.i.i40.i = fadd double %_26.sroa.8.0.i, %_26.sroa.0.0.i
  %_0.i1.i.i41.i = fsub double %_0.i.i.i40.i, %.10.i.i
  %5 = fsub double %_0.i1.i.i41.i, %_0.i.i.i40.i
  %_0.i3.i.i43.i = fadd double %.10.i.i, %5
  %_0.i4.i.i44.i = fsub double %.8.i.i, %_0.i1.i.i41.i
  %_0.i5.i.i45.i = fadd double %_0.i4.i.i44.i, %_0.i3.i.i43.i
  %_0.i.i2.i47.i = fadd double %_0.i.i.i40.i, %_0.i5.i.i45.i
  %_0.i1.i3.i48.i = fsub double %_0.i.i2.i47.i, %_0.i.i.i40.i
  %6 = fsub double %_0.i1.i3.i48.i, %_0.i.i2.i47.i
  %_0.i3.i5.i50.i = fadd double %_0.i.i.i40.i, %6
  %_0.i4.i6.i51.i = fsub double %_0.i5.i.i45.i, %_0.i1.i3.i48.i
  %_0.i5.i7.i52.i = fadd double %_0.i4.i6.i51.i, %_0.i3.i5.i50.i
  br label %bb14.i.i
bb14.i.i:
  %7 = phi i32 [ 1, %bb9.i.i ], [ 2, %bb27.i ]
  %above.sroa.3.0.i.i = phi double [ %_0.i5.i7.i.i, %bb9.i.i ], [ 0.000000e+00, %bb27.i ]
  %above.sroa.0.0.i.i = phi double [ %_0.i.i2.i.i, %bb9.i.i ], [ %.10.i.i, %bb27.i ]
  %below.sroa.3.0.i.i = phi double [ %_0.i5.i7.i52.i, %bb9.i.i ], [ 0.000000e+00, %bb27.i ]
  %below.sroa.0.0.i.i = phi double [ %_0.i.i2.i47.i, %bb9.i.i ], [ %.8.i.i, %bb27.i ]
  %_0.i.i57.i = fdiv double 1.000000e+00, %below.sroa.0.0.i.i
  %8 = tail call noundef double @llvm.fma.f64(double %above.sroa.0.0.i.i, double %_0.i.i57.i, double 0.000000e+00)
  %_0.i1.i58.i = fneg double %8
  %_0.i60.i = fmul double %8, %_0.i1.i58.i
  %9 = tail call noundef double @llvm.fma.f64(double %_0.i60.i, double 0x3F98F9C18F9C18FA, double 0x3F9A41A41A41A41A)
  %10 = tail call noundef double @llvm.fma.f64(double %9, double %_0.i60.i, double 0x3F9BACF914C1BAD0)
  %11 = tail call noundef double @llvm.fma.f64(double %10, double %_0.i60.i, double 0x3F9D41D41D41D41D)
  %12 = tail call noundef double @llvm.fma.f64(double %11, double %_0.i60.i, double 0x3F9F07C1F07C1F08)
  %13 = tail call noundef double @llvm.fma.f64(double %12, double %_0.i60.i, double 0x3FA0842108421084)
  %14 = tail call noundef double @llvm.fma.f64(double %13, double %_0.i60.i, double 0x3FA1A7B9611A7B96)
  %15 = tail call noundef double @llvm.fma.f64(double %14, double %_0.i60.i, double 0x3FA2F684BDA12F68)
  %16 = tail call noundef double @llvm.fma.f64(double %15, double %_0.i60.i, double 4.000000e-02)
  %17 = tail call noundef double @llvm.fma.f64(double %16, double %_0.i60.i, double 0x3FA642C8590B2164)
  %18 = tail call noundef double @llvm.fma.f64(double %17, double %_0.i60.i, double 0x3FA8618618618618)
  %19 = tail call noundef double @llvm.fma.f64(double %18, double %_0.i60.i, double 0x3FAAF286BCA1AF28)
  %20 = tail call noundef double @llvm.fma.f64(double %19, double %_0.i60.i, double 0x3FAE1E1E1E1E1E1E)
  %21 = tail call noundef double @llvm.fma.f64(double %20, double %_0.i60.i, double 0x3FB1111111111111)
  %22 = tail call noundef double @llvm.fma.f64(double %21, double %_0.i60.i, double 0x3FB3B13B13B13B14)
  %23 = tail call noundef double @llvm.fma.f64(double %22, double %_0.i60.i, double 0x3FB745D1745D1746)
  %24 = tail call noundef double @llvm.fma.f64(double %23, double %_0.i60.i, double 0x3FBC71C71C71C71C)
  %25 = tail call noundef double @llvm.fma.f64(double %24, double %_0.i60.i, double 0x3FC2492492492492)
  %26 = tail call noundef double @llvm.fma.f64(double %25, double %_0.i60.i, double 2.000000e-01)
  %27 = tail call noundef double @llvm.fma.f64(double %26, double %_0.i60.i, double 0x3FD5555555555555)
  %eighths2.i.i = zext i1 %_0.i.i.i to i32
  %eighths.sroa.0.0.i.i = select i1 %_0.i13.i.i, i32 %7, i32 %eighths2.i.i
  %28 = sub nuw nsw i32 4, %eighths.sroa.0.0.i.i
  %eighths1.sroa.0.0.i.i = select i1 %_0.i12.i, i32 %28, i32 %eighths.sroa.0.0.i.i
  %_0.i55.i = uitofp nneg i32 %eighths1.sroa.0.0.i.i to double
  %29 = tail call noundef double @llvm.fma.f64(double %_0.i55.i, double 0x3FE921FB54442D18, double 0.000000e+00)
  %_0.i.i.i56.i = fneg double %29
  %30 = tail call noundef double @llvm.fma.f64(double %_0.i55.i, double 0x3FE921FB54442D18, double %_0.i.i.i56.i)
  %31 = tail call noundef double @llvm.fma.f64(double %_0.i55.i, double 0x3C81A62633145C07, double %30)
  %32 = xor i1 %_0.i12.i, %_0.i13.i.i
  %direction.sroa.0.0.i.i = select i1 %32, double -1.000000e+00, double 1.000000e+00
  %33 = tail call noundef double @llvm.fma.f64(double %_0.i1.i58.i, double %below.sroa.0.0.i.i, double %above.sroa.0.0.i.i)
  %_0.i3.i.i = fadd double %above.sroa.3.0.i.i, %33
  %34 = tail call noundef double @llvm.fma.f64(double %_0.i1.i58.i, double %below.sroa.3.0.i.i, double %_0.i3.i.i)
  %_0.i4.i.i = fmul double %_0.i.i57.i, %34
  %35 = tail call noundef double @llvm.fma.f64(double %27, double %8, double %_0.i4.i.i)
  %36 = tail call noundef double @llvm.fma.f64(double %_0.i60.i, double %35, double %_0.i4.i.i)
  %_0.i.i67.i = fmul double %direction.sroa.0.0.i.i, %8
  %_0.i.i.i68.i = fadd double %29, %_0.i.i67.i
  %_0.i1.i.i69.i = fsub double %_0.i.i.i68.i, %29
  %_0.i2.i.i70.i = fsub double %_0.i.i.i68.i, %_0.i1.i.i69.i
  %_0.i3.i.i71.i = fsub double %29, %_0.i2.i.i70.i
  %_0.i4.i.i72.i = fsub double %_0.i.i67.i, %_0.i1.i.i69.i
  %_0.i5.i.i73.i = fadd double %_0.i4.i.i72.i, %_0.i3.i.i71.i
  %37 = tail call noundef double @llvm.fma.f64(double %direction.sroa.0.0.i.i, double %36, double %31)
  %_0.i1.i74.i = fadd double %_0.i5.i.i73.i, %37
  %_0.i.i2.i75.i = fadd double %_0.i.i.i68.i, %_0.i1.i74.i
  %38 = tail call noundef double @llvm.copysign.f64(double %_0.i.i2.i75.i, double %y)
  br label %_ZN8routines3arc5atan217h2d1e830e7f5ce529E.exit
_ZN8routines3arc5atan217h2d1e830e7f5ce529E.exit:
  %_0.sroa.0.0.i = phi double [ %_0.i23.i, %bb5.i ], [ %38, %bb14.i.i ]
  ret double %_0.sroa.0.0.i
}

define noundef float @__ptxc_atan_f32(float noundef %x) unnamed_addr {
start:
  %0 = tail call noundef float @llvm.fabs.f32(float %x)
  %_0.i.i = fcmp ogt float %0, 0x43E0000000000000
  %height.sroa.0.0.i = select i1 %_0.i.i, float 0x43E0000000000000, float %0
  %_0.i13.i.i = fcmp ogt float %height.sroa.0.0.i, 1.000000e+00
  %.8.i.i = select i1 %_0.i13.i.i, float %height.sroa.0.0.i, float 1.000000e+00
  %.10.i.i = select i1 %_0.i13.i.i, float 1.000000e+00, float %height.sroa.0.0.i
  %_0.i3.i = fmul float %.8.i.i, 0x3FDA8279A0000000
  %_0.i.i.i = fcmp ogt float %.10.i.i, %_0.i3.i
  br i1 %_0.i.i.i, label %bb9.i.i, label %_ZN8routines3arc4atan17h8b27ea0cc52c58eaE.exit
bb9.i.i:
  %_0.i.i4.i = fneg float %.8.i.i
  %_0.i.i.i.i = fsub float %.10.i.i, %.8.i.i
  %_0.i1.i.i.i = fsub float %_0.i.i.i.i, %.10.i.i
  %1 = fsub float %_0.i1.i.i.i, %_0.i.i.i.i
  %_0.i3.i.i.i = fadd float %.10.i.i, %1
  %_0.i4.i.i.i = fsub float %_0.i.i4.i, %_0.i1.i.i.i
  %_0.i5.i.i.i = fadd float %_0.i4.i.i.i, %_0.i3.i.i.i
  %_0.i.i2.i.i = fadd float %_0.i.i.i.i, %_0.i5.i.i.i
  %_0.i1.i3.i.i = fsub float %_0.i.i2.i.i, %_0.i.i.i.i
  %2 = fsub float %_0.i1.i3.i.i, %_0.i.i2.i.i
  %_0.i3.i5.i.i = fadd float %_0.i.i.i.i, %2
  %_0.i4.i6.i.i = fsub float %_0.i5.i.i.i, %_0.i1.i3.i.i
  %_0.i5.i7.i.i = fadd float %_0.i4.i6.i.i, %_0.i3.i5.i.i
  %_0.i.i.i6.i = fadd float %height.sroa.0.0.i, 1.000000e+00
  %_0.i1.i.i7.i = fsub float %_0.i.i.i6.i, %.10.i.i
  %3 = fsub float %_0.i1.i.i7.i, %_0.i.i.i6.i
  %_0.i3.i.i9.i = fadd float %.10.i.i, %3
  %_0.i4.i.i10.i = fsub float %.8.i.i, %_0.i1.i.i7.i
  %_0.i5.i.i11.i = fadd float %_0.i4.i.i10.i, %_0.i3.i.i9.i
  %_0.i.i2.i13.i = fadd float %_0.i.i.i6.i, %_0.i5.i.i11.i
  %_0.i1.i3.i14.i = fsub float %_0.i.i2.i13.i, %_0.i.i.i6.i
  %4 = fsub float %_0.i1.i3.i14.i, %_0.i.i2.i13.i
  %_0.i3.i5.i16.i = fadd float %_0.i.i.i6.i, %4
  %_0.i4.i6.i17.i = fsub float %_0.i5.i.i11.i, %_0.i1.i3.i14.i
  %_0.i5.i7.i18.i = fadd float %_0.i4.i6.i17.i, %_0.i3.i5.i16.i
  br label %_ZN8routines3arc4atan17h8b27ea0cc52c58eaE.exit
_ZN8routines3arc4atan17h8b27ea0cc52c58eaE.exit:
  %5 = phi i32 [ 1, %bb9.i.i ], [ 2, %start ]
  %above.sroa.3.0.i.i = phi float [ %_0.i5.i7.i.i, %bb9.i.i ], [ 0.000000e+00, %start ]
  %above.sroa.0.0.i.i = phi float [ %_0.i.i2.i.i, %bb9.i.i ], [ %.10.i.i, %start ]
  %below.sroa.3.0.i.i = phi float [ %_0.i5.i7.i18.i, %bb9.i.i ], [ 0.000000e+00, %start ]
  %below.sroa.0.0.i.i = phi float [ %_0.i.i2.i13.i, %bb9.i.i ], [ %.8.i.i, %start ]
  %_0.i.i24.i = fdiv float 1.000000e+00, %below.sroa.0.0.i.i
  %6 = tail call noundef float @llvm.fma.f32(float %above.sroa.0.0.i.i, float %_0.i.i24.i, float 0.000000e+00)
  %_0.i1.i25.i = fneg float %6
  %_0.i28.i = fmul float %6, %_0.i1.i25.i
  %7 = tail call noundef float @llvm.fma.f32(float %_0.i28.i, float 0x3FAAF286C0000000, float 0x3FAE1E1E20000000)
  %8 = tail call noundef float @llvm.fma.f32(float %7, float %_0.i28.i, float 0x3FB1111120000000)
  %9 = tail call noundef float @llvm.fma.f32(float %8, float %_0.i28.i, float 0x3FB3B13B20000000)
  %10 = tail call noundef float @llvm.fma.f32(float %9, float %_0.i28.i, float 0x3FB745D180000000)
  %11 = tail call noundef float @llvm.fma.f32(float %10, float %_0.i28.i, float 0x3FBC71C720000000)
  %12 = tail call noundef float @llvm.fma.f32(float %11, float %_0.i28.i, float 0x3FC24924A0000000)
  %13 = tail call noundef float @llvm.fma.f32(float %12, float %_0.i28.i, float 0x3FC99999A0000000)
  %14 = tail call noundef float @llvm.fma.f32(float %13, float %_0.i28.i, float 0x3FD5555560000000)
  %15 = tail call noundef float @llvm.fma.f32(float %_0.i1.i25.i, float %below.sroa.0.0.i.i, float %above.sroa.0.0.i.i)
  %_0.i3.i26.i = fadd float %above.sroa.3.0.i.i, %15
  %16 = tail call noundef float @llvm.fma.f32(float %_0.i1.i25.i, float %below.sroa.3.0.i.i, float %_0.i3.i26.i)
  %_0.i4.i.i = fmul float %_0.i.i24.i, %16
  %direction.sroa.0.0.i.i = select i1 %_0.i13.i.i, float -1.000000e+00, float 1.000000e+00
  %eighths2.i.i = zext i1 %_0.i.i.i to i32
  %eighths.sroa.0.0.i.i = select i1 %_0.i13.i.i, i32 %5, i32 %eighths2.i.i
  %_0.i22.i = uitofp nneg i32 %eighths.sroa.0.0.i.i to float
  %17 = tail call noundef float @llvm.fma.f32(float %_0.i22.i, float 0x3FE921FB60000000, float 0.000000e+00)
  %_0.i.i.i23.i = fneg float %17
  %18 = tail call noundef float @llvm.fma.f32(float %_0.i22.i, float 0x3FE921FB60000000, float %_0.i.i.i23.i)
  %19 = tail call noundef float @llvm.fma.f32(float %_0.i22.i, float 0xBE5777A5C0000000, float %18)
  %20 = tail call noundef float @llvm.fma.f32(float %14, float %6, float %_0.i4.i.i)
  %21 = tail call noundef float @llvm.fma.f32(float %_0.i28.i, float %20, float %_0.i4.i.i)
  %_0.i.i37.i = fmul float %direction.sroa.0.0.i.i, %6
  %_0.i.i.i38.i = fadd float %17, %_0.i.i37.i
  %_0.i1.i.i39.i = fsub float %_0.i.i.i38.i, %17
  %_0.i2.i.i40.i = fsub float %_0.i.i.i38.i, %_0.i1.i.i39.i
  %_0.i3.i.i41.i = fsub float %17, %_0.i2.i.i40.i
  %_0.i4.i.i42.i = fsub float %_0.i.i37.i, %_0.i1.i.i39.i
  %_0.i5.i.i43.i = fadd float %_0.i4.i.i42.i, %_0.i3.i.i41.i
  %22 = tail call noundef float @llvm.fma.f32(float %direction.sroa.0.0.i.i, float %21, float %19)
  %_0.i1.i44.i = fadd float %_0.i5.i.i43.i, %22
  %_0.i.i2.i45.i = fadd float %_0.i.i.i38.i, %_0.i1.i44.i
  %23 = tail call noundef float @llvm.copysign.f32(float %_0.i.i2.i45.i, float %x)
  ret float %23
}

define noundef double @__ptxc_atan_f64(double noundef %x) unnamed_addr {
start:
  %0 = tail call noundef double @llvm.fabs.f64(double %x)
  %_0.i.i = fcmp ogt double %0, 0x5FE0000000000000
  %height.sroa.0.0.i = select i1 %_0.i.i, double 0x5FE0000000000000, double %0
  %_0.i13.i.i = fcmp ogt double %height.sroa.0.0.i, 1.000000e+00
  %.8.i.i = select i1 %_0.i13.i.i, double %height.sroa.0.0.i, double 1.000000e+00
  %.10.i.i = select i1 %_0.i13.i.i, double 1.000000e+00, double %height.sroa.0.0.i
  %_0.i3.i = fmul double %.8.i.i, 0x3FDA827999FCEF34
  %_0.i.i.i = fcmp ogt double %.10.i.i, %_0.i3.i
  br i1 %_0.i.i.i, label %bb9.i.i, label %_ZN8routines3arc4atan17h62c2a67b31244802E.exit
bb9.i.i:
  %_0.i.i4.i = fneg double %.8.i.i
  %_0.i.i.i.i = fsub double %.10.i.i, %.8.i.i
  %_0.i1.i.i.i = fsub double %_0.i.i.i.i, %.10.i.i
  %1 = fsub double %_0.i1.i.i.i, %_0.i.i.i.i
  %_0.i3.i.i.i = fadd double %.10.i.i, %1
  %_0.i4.i.i.i = fsub double %_0.i.i4.i, %_0.i1.i.i.i
  %_0.i5.i.i.i = fadd double %_0.i4.i.i.i, %_0.i3.i.i.i
  %_0.i.i2.i.i = fadd double %_0.i.i.i.i, %_0.i5.i.i.i
  %_0.i1.i3.i.i = fsub double %_0.i.i2.i.i, %_0.i.i.i.i
  %2 = fsub double %_0.i1.i3.i.i, %_0.i.i2.i.i
  %_0.i3.i5.i.i = fadd double %_0.i.i.i.i, %2
  %_0.i4.i6.i.i = fsub double %_0.i5.i.i.i, %_0.i1.i3.i.i
  %_0.i5.i7.i.i = fadd double %_0.i4.i6.i.i, %_0.i3.i5.i.i
  %_0.i.i.i6.i = fadd double %height.sroa.0.0.i, 1.000000e+00
  %_0.i1.i.i7.i = fsub double %_0.i.i.i6.i, %.10.i.i
  %3 = fsub double %_0.i1.i.i7.i, %_0.i.i.i6.i
  %_0.i3.i.i9.i = fadd double %.10.i.i, %3
  %_0.i4.i.i10.i = fsub double %.8.i.i, %_0.i1.i.i7.i
  %_0.i5.i.i11.i = fadd double %_0.i4.i.i10.i, %_0.i3.i.i9.i
  %_0.i.i2.i13.i = fadd double %_0.i.i.i6.i, %_0.i5.i.i11.i
  %_0.i1.i3.i14.i = fsub double %_0.i.i2.i13.i, %_0.i.i.i6.i
  %4 = fsub double %_0.i1.i3.i14.i, %_0.i.i2.i13.i
  %_0.i3.i5.i16.i = fadd double %_0.i.i.i6.i, %4
  %_0.i4.i6.i17.i = fsub double %_0.i5.i.i11.i, %_0.i1.i3.i14.i
  %_0.i5.i7.i18.i = fadd double %_0.i4.i6.i17.i, %_0.i3.i5.i16.i
  br label %_ZN8routines3arc4atan17h62c2a67b31244802E.exit
_ZN8routines3arc4atan17h62c2a67b31244802E.exit:
  %5 = phi i32 [ 1, %bb9.i.i ], [ 2, %start ]
  %above.sroa.3.0.i.i = phi double [ %_0.i5.i7.i.i, %bb9.i.i ], [ 0.000000e+00, %start ]
  %above.sroa.0.0.i.i = phi double [ %_0.i.i2.i.i, %bb9.i.i ], [ %.10.i.i, %start ]
  %below.sroa.3.0.i.i = phi double [ %_0.i5.i7.i18.i, %bb9.i.i ], [ 0.000000e+00, %start ]
  %below.sroa.0.0.i.i = phi double [ %_0.i.i2.i13.i, %bb9.i.i ], [ %.8.i.i, %start ]
  %_0.i.i23.i = fdiv double 1.000000e+00, %below.sroa.0.0.i.i
  %6 = tail call noundef double @llvm.fma.f64(double %above.sroa.0.0.i.i, double %_0.i.i23.i, double 0.000000e+00)
  %_0.i1.i24.i = fneg double %6
  %_0.i26.i = fmul double %6, %_0.i1.i24.i
  %7 = tail call noundef double @llvm.fma.f64(double %_0.i26.i, double 0x3F98F9C18F9C18FA, double 0x3F9A41A41A41A41A)
  %8 = tail call noundef double @llvm.fma.f64(double %7, double %_0.i26.i, double 0x3F9BACF914C1BAD0)
  %9 = tail call noundef double @llvm.fma.f64(double %8, double %_0.i26.i, double 0x3F9D41D41D41D41D)
  %10 = tail call noundef double @llvm.fma.f64(double %9, double %_0.i26.i, double 0x3F9F07C1F07C1F08)
  %11 = tail call noundef double @llvm.fma.f64(double %10, double %_0.i26.i, double 0x3FA0842108421084)
  %12 = tail call noundef double @llvm.fma.f64(double %11, double %_0.i26.i, double 0x3FA1A7B9611A7B96)
  %13 = tail call noundef double @llvm.fma.f64(double %12, double %_0.i26.i, double 0x3FA2F684BDA12F68)
  %14 = tail call noundef double @llvm.fma.f64(double %13, double %_0.i26.i, double 4.000000e-02)
  %15 = tail call noundef double @llvm.fma.f64(double %14, double %_0.i26.i, double 0x3FA642C8590B2164)
  %16 = tail call noundef double @llvm.fma.f64(double %15, double %_0.i26.i, double 0x3FA8618618618618)
  %17 = tail call noundef double @llvm.fma.f64(double %16, double %_0.i26.i, double 0x3FAAF286BCA1AF28)
  %18 = tail call noundef double @llvm.fma.f64(double %17, double %_0.i26.i, double 0x3FAE1E1E1E1E1E1E)
  %19 = tail call noundef double @llvm.fma.f64(double %18, double %_0.i26.i, double 0x3FB1111111111111)
  %20 = tail call noundef double @llvm.fma.f64(double %19, double %_0.i26.i, double 0x3FB3B13B13B13B14)
  %21 = tail call noundef double @llvm.fma.f64(double %20, double %_0.i26.i, double 0x3FB745D1745D1746)
  %22 = tail call noundef double @llvm.fma.f64(double %21, double %_0.i26.i, double 0x3FBC71C71C71C71C)
  %23 = tail call noundef double @llvm.fma.f64(double %22, double %_0.i26.i, double 0x3FC2492492492492)
  %24 = tail call noundef double @llvm.fma.f64(double %23, double %_0.i26.i, double 2.000000e-01)
  %25 = tail call noundef double @llvm.fma.f64(double %24, double %_0.i26.i, double 0x3FD5555555555555)
  %26 = tail call noundef double @llvm.fma.f64(double %_0.i1.i24.i, double %below.sroa.0.0.i.i, double %above.sroa.0.0.i.i)
  %_0.i3.i.i = fadd double %above.sroa.3.0.i.i, %26
  %27 = tail call noundef double @llvm.fma.f64(double %_0.i1.i24.i, double %below.sroa.3.0.i.i, double %_0.i3.i.i)
  %_0.i4.i.i = fmul double %_0.i.i23.i, %27
  %direction.sroa.0.0.i.i = select i1 %_0.i13.i.i, double -1.000000e+00, double 1.000000e+00
  %eighths2.i.i = zext i1 %_0.i.i.i to i32
  %eighths.sroa.0.0.i.i = select i1 %_0.i13.i.i, i32 %5, i32 %eighths2.i.i
  %_0.i21.i = uitofp nneg i32 %eighths.sroa.0.0.i.i to double
  %28 = tail call noundef double @llvm.fma.f64(double %_0.i21.i, double 0x3FE921FB54442D18, double 0.000000e+00)
  %_0.i.i.i22.i = fneg double %28
  %29 = tail call noundef double @llvm.fma.f64(double %_0.i21.i, double 0x3FE921FB54442D18, double %_0.i.i.i22.i)
  %30 = tail call noundef double @llvm.fma.f64(double %_0.i21.i, double 0x3C81A62633145C07, double %29)
  %31 = tail call noundef double @llvm.fma.f64(double %25, double %6, double %_0.i4.i.i)
  %32 = tail call noundef double @llvm.fma.f64(double %_0.i26.i, double %31, double %_0.i4.i.i)
  %_0.i.i33.i = fmul double %direction.sroa.0.0.i.i, %6
  %_0.i.i.i34.i = fadd double %28, %_0.i.i33.i
  %_0.i1.i.i35.i = fsub double %_0.i.i.i34.i, %28
  %_0.i2.i.i36.i = fsub double %_0.i.i.i34.i, %_0.i1.i.i35.i
  %_0.i3.i.i37.i = fsub double %28, %_0.i2.i.i36.i
  %_0.i4.i.i38.i = fsub double %_0.i.i33.i, %_0.i1.i.i35.i
  %_0.i5.i.i39.i = fadd double %_0.i4.i.i38.i, %_0.i3.i.i37.i
  %33 = tail call noundef double @llvm.fma.f64(double %direction.sroa.0.0.i.i, double %32, double %30)
  %_0.i1.i40.i = fadd double %_0.i5.i.i39.i, %33
  %_0.i.i2.i41.i = fadd double %_0.i.i.i34.i, %_0.i1.i40.i
  %34 = tail call noundef double @llvm.copysign.f64(double %_0.i.i2.i41.i, double %x)
  ret double %34
}

define noundef i128 @__ptxc_ceil_f128(i128 noundef %a) unnamed_addr {
start:
  %_24.i.i = and i128 %a, 170141183460469231731687303715884105727
  %_23.i.i = lshr i128 %_24.i.i, 112
  %_22.i.i = trunc nuw nsw i128 %_23.i.i to i32
  %0 = tail call i32 @llvm.usub.sat.i32(i32 %_22.i.i, i32 1)
  %places.i.i = sub nsw i32 110, %0
  %_4.i.i = icmp samesign ugt i32 %0, 16493
  br i1 %_4.i.i, label %bb1.i.i, label %bb5.i.i
bb5.i.i:
  %_7.i.i = icmp samesign ult i128 %_24.i.i, 85065399433376081038215121361612832768
  br i1 %_7.i.i, label %bb7.i.i, label %bb6.i.i
bb1.i.i:
  %_5.i.i = icmp samesign ugt i128 %_24.i.i, 170135991163610696904058773219554885632
  %.a.i.i = select i1 %_5.i.i, i128 170138587312039964317873038467719495680, i128 %a
  br label %_ZN8routines4quad4ceil17hb3a7a629753c7ee5E.exit
bb6.i.i:
  %1 = and i32 %places.i.i, 127
  %2 = zext nneg i32 %1 to i128
  %3 = shl nsw i128 -1, %2
  %4 = and i128 %3, %a
  %5 = shl nuw i128 1, %2
  br label %bb8.i.i
bb7.i.i:
  %6 = and i128 %a, -170141183460469231731687303715884105728
  br label %bb8.i.i
bb8.i.i:
  %unit.sroa.0.0.i.i = phi i128 [ 85065399433376081038215121361612832768, %bb7.i.i ], [ %5, %bb6.i.i ]
  %whole.sroa.0.0.i.i = phi i128 [ %6, %bb7.i.i ], [ %4, %bb6.i.i ]
  %_14.not.i.i = icmp eq i128 %whole.sroa.0.0.i.i, %a
  br i1 %_14.not.i.i, label %_ZN8routines4quad4ceil17hb3a7a629753c7ee5E.exit, label %bb9.i.i
bb9.i.i:
  %_0.i1.i = icmp slt i128 %a, 0
  %7 = select i1 %_0.i1.i, i128 0, i128 %unit.sroa.0.0.i.i
  %spec.select.i.i = add i128 %whole.sroa.0.0.i.i, %7
  br label %_ZN8routines4quad4ceil17hb3a7a629753c7ee5E.exit
_ZN8routines4quad4ceil17hb3a7a629753c7ee5E.exit:
  %_0.sroa.0.0.i.i = phi i128 [ %.a.i.i, %bb1.i.i ], [ %spec.select.i.i, %bb9.i.i ], [ %a, %bb8.i.i ]
  ret i128 %_0.sroa.0.0.i.i
}

define noundef range(i32 1, 9) i32 @__ptxc_compare_f128(i128 noundef %a, i128 noundef %b) unnamed_addr {
start:
  %_11.i = and i128 %a, 170141183460469231731687303715884105727
  %_3.i = icmp samesign ugt i128 %_11.i, 170135991163610696904058773219554885632
  br i1 %_3.i, label %_ZN8routines4quad7compare17h7c7498c7ad439d8cE.exit, label %bb2.i
bb2.i:
  %_12.i = and i128 %b, 170141183460469231731687303715884105727
  %_4.i = icmp samesign ugt i128 %_12.i, 170135991163610696904058773219554885632
  br i1 %_4.i, label %_ZN8routines4quad7compare17h7c7498c7ad439d8cE.exit, label %bb5.i
bb5.i:
  %_5.i = icmp eq i128 %a, %b
  br i1 %_5.i, label %_ZN8routines4quad7compare17h7c7498c7ad439d8cE.exit, label %bb7.i
bb7.i:
  %_7.i = or i128 %b, %a
  %_6.i = and i128 %_7.i, 170141183460469231731687303715884105727
  %0 = icmp eq i128 %_6.i, 0
  br i1 %0, label %_ZN8routines4quad7compare17h7c7498c7ad439d8cE.exit, label %bb10.i
bb10.i:
  %1 = xor i128 %_11.i, -1
  %2 = icmp slt i128 %a, 0
  %spec.select.i = select i1 %2, i128 %1, i128 %a
  %3 = xor i128 %_12.i, -1
  %4 = icmp slt i128 %b, 0
  %b.sroa.0.0.i = select i1 %4, i128 %3, i128 %b
  %_8.i = icmp sgt i128 %spec.select.i, %b.sroa.0.0.i
  %spec.select12.i = select i1 %_8.i, i32 2, i32 4
  br label %_ZN8routines4quad7compare17h7c7498c7ad439d8cE.exit
_ZN8routines4quad7compare17h7c7498c7ad439d8cE.exit:
  %_0.sroa.0.0.i = phi i32 [ %spec.select12.i, %bb10.i ], [ 1, %bb5.i ], [ 8, %start ], [ 1, %bb7.i ], [ 8, %bb2.i ]
  ret i32 %_0.sroa.0.0.i
}

define noundef float @__ptxc_cos_f32(float noundef %x) unnamed_addr {
start:
  %0 = tail call noundef float @llvm.fabs.f32(float %x)
  %_0.i.i31 = fcmp ueq float %0, 0x7FF0000000000000
  br i1 %_0.i.i31, label %_ZN8routines4trig12shifted_sine17h9ab74d818decfd68E.exit, label %bb2.i
bb2.i:
  %_0.i.i21 = fcmp ult float %0, 1.638400e+04
  br i1 %_0.i.i21, label %bb8.i22, label %bb4.i
bb8.i22:
  %1 = tail call noundef float @llvm.fma.f32(float %0, float 0x3FE45F3060000000, float 0x4168000000000000)
  %_0.i.i34 = fadd float %1, 0xC168000000000000
  %_2.i.i = bitcast float %1 to i32
  %_10.i35 = add i32 %_2.i.i, -1262485504
  %_0.i40 = fneg float %_0.i.i34
  %2 = tail call noundef float @llvm.fma.f32(float %_0.i40, float 0xBE6777A5C0000000, float 0.000000e+00)
  %_0.i.i.i = fneg float %2
  %3 = tail call noundef float @llvm.fma.f32(float %_0.i40, float 0xBE6777A5C0000000, float %_0.i.i.i)
  %4 = tail call noundef float @llvm.fma.f32(float %_0.i40, float 0xBCDEE59DA0000000, float %3)
  %5 = tail call noundef float @llvm.fma.f32(float %_0.i40, float 0x3FF921FB60000000, float %0)
  %_0.i.i42 = fadd float %5, %2
  %_0.i1.i = fsub float %_0.i.i42, %5
  %_0.i2.i43 = fsub float %_0.i.i42, %_0.i1.i
  %_0.i3.i44 = fsub float %5, %_0.i2.i43
  %_0.i4.i = fsub float %2, %_0.i1.i
  %_0.i5.i = fadd float %_0.i4.i, %_0.i3.i44
  %_0.i45 = fadd float %4, %_0.i5.i
  %_0.i.i46 = fadd float %_0.i.i42, %_0.i45
  %_0.i1.i47 = fsub float %_0.i.i46, %_0.i.i42
  %_0.i2.i48 = fsub float %_0.i45, %_0.i1.i47
  br label %_ZN8routines4trig6reduce17hc58f963a99f82b4aE.exit
bb4.i:
  %_0.i49 = fpext float %0 to double
  %_5.i.i26 = bitcast double %_0.i49 to i64
  %_4.i2.i = and i64 %_5.i.i26, 4503599627370495
  %_3.i3.i = or disjoint i64 %_4.i2.i, 4503599627370496
  %6 = zext nneg i64 %_3.i3.i to i128
  %_9.i.i = lshr i64 %_5.i.i26, 52
  %7 = add nsw i64 %_9.i.i, -1013
  %_181.i = lshr i64 %7, 6
  %_21.i = icmp ult i64 %7, 1280
  br i1 %_21.i, label %bb3.i63, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit"
bb3.i63:
  %_22.i64 = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_181.i
  %8 = load i64, ptr %_22.i64, align 8
  %_25.not.i = icmp eq i64 %_181.i, 19
  br i1 %_25.not.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit", label %bb4.i65
bb4.i65:
  %_26.i = getelementptr inbounds nuw i8, ptr %_22.i64, i64 8
  %9 = load i64, ptr %_26.i, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit":
  %_23.sroa.0.04.i = phi i64 [ %8, %bb4.i65 ], [ %8, %bb3.i63 ], [ 0, %bb4.i ]
  %_27.sroa.0.0.i = phi i64 [ %9, %bb4.i65 ], [ 0, %bb3.i63 ], [ 0, %bb4.i ]
  %_8.i54 = zext i64 %_23.sroa.0.04.i to i128
  %_7.i55 = shl nuw i128 %_8.i54, 64
  %_9.i56 = zext i64 %_27.sroa.0.0.i to i128
  %_6.i57 = or disjoint i128 %_7.i55, %_9.i56
  %_11.i60 = and i64 %7, 63
  %10 = zext nneg i64 %_11.i60 to i128
  %_5.i61 = shl i128 %_6.i57, %10
  %_4.i = and i128 %_5.i61, -18446744073709551616
  %_21.i72 = icmp ult i64 %7, 1216
  br i1 %_21.i72, label %bb3.i86, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit91"
bb3.i86:
  %_17.i = add nuw nsw i64 %_181.i, 1
  %_22.i87 = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_17.i
  %11 = load i64, ptr %_22.i87, align 8
  %_25.not.i88 = icmp eq i64 %_17.i, 19
  br i1 %_25.not.i88, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit91", label %bb4.i89
bb4.i89:
  %_26.i90 = getelementptr inbounds nuw i8, ptr %_22.i87, i64 8
  %12 = load i64, ptr %_26.i90, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit91"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit91":
  %_23.sroa.0.04.i74 = phi i64 [ %11, %bb4.i89 ], [ %11, %bb3.i86 ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit" ]
  %_27.sroa.0.0.i75 = phi i64 [ %12, %bb4.i89 ], [ 0, %bb3.i86 ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit" ]
  %_8.i76 = zext i64 %_23.sroa.0.04.i74 to i128
  %_7.i77 = shl nuw i128 %_8.i76, 64
  %_9.i78 = zext i64 %_27.sroa.0.0.i75 to i128
  %_6.i79 = or disjoint i128 %_7.i77, %_9.i78
  %_5.i83 = shl i128 %_6.i79, %10
  %_4.i84 = lshr i128 %_5.i83, 64
  %_21.i99 = icmp ult i64 %7, 1152
  br i1 %_21.i99, label %bb3.i113, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit118"
bb3.i113:
  %_17.i98 = add nuw nsw i64 %_181.i, 2
  %_22.i114 = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_17.i98
  %13 = load i64, ptr %_22.i114, align 8
  %_25.not.i115 = icmp eq i64 %_17.i98, 19
  br i1 %_25.not.i115, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit118", label %bb4.i116
bb4.i116:
  %_26.i117 = getelementptr inbounds nuw i8, ptr %_22.i114, i64 8
  %14 = load i64, ptr %_26.i117, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit118"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit118":
  %_23.sroa.0.04.i101 = phi i64 [ %13, %bb4.i116 ], [ %13, %bb3.i113 ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit91" ]
  %_27.sroa.0.0.i102 = phi i64 [ %14, %bb4.i116 ], [ 0, %bb3.i113 ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit91" ]
  %_8.i103 = zext i64 %_23.sroa.0.04.i101 to i128
  %_7.i104 = shl nuw i128 %_8.i103, 64
  %_9.i105 = zext i64 %_27.sroa.0.0.i102 to i128
  %_6.i106 = or disjoint i128 %_7.i104, %_9.i105
  %_5.i110 = shl i128 %_6.i106, %10
  %_4.i111 = lshr i128 %_5.i110, 64
  %_0.i112 = mul nuw nsw i128 %_4.i111, %6
  %_23.i.i = lshr i128 %_0.i112, 64
  %reass.add = or disjoint i128 %_4.i84, %_4.i
  %reass.mul = mul i128 %reass.add, %6
  %turns.i.i = add i128 %reass.mul, %_23.i.i
  %_27.i.i = shl i128 %turns.i.i, 2
  %_30.i.i = ashr i128 %_27.i.i, 75
  %_44.i.i = trunc nsw i128 %_30.i.i to i64
  %_43.i.i = sitofp i64 %_44.i.i to double
  %_29.i.i = fmul double %_43.i.i, 0x3CA0000000000000
  %_33.i.i = lshr i128 %_27.i.i, 22
  %15 = trunc i128 %_33.i.i to i64
  %_46.i.i = and i64 %15, 9007199254740991
  %_45.i.i = uitofp nneg i64 %_46.i.i to double
  %_31.i.i = fmul double %_45.i.i, 0x3950000000000000
  %_0.i.i119 = fadd double %_29.i.i, %_31.i.i
  %_0.i1.i120 = fsub double %_0.i.i119, %_29.i.i
  %_0.i2.i121 = fsub double %_0.i.i119, %_0.i1.i120
  %_0.i3.i122 = fsub double %_29.i.i, %_0.i2.i121
  %_0.i4.i123 = fsub double %_31.i.i, %_0.i1.i120
  %_0.i5.i124 = fadd double %_0.i4.i123, %_0.i3.i122
  %16 = trunc i128 %_27.i.i to i64
  %_48.i.i = and i64 %16, 4194300
  %_47.i.i = uitofp nneg i64 %_48.i.i to double
  %_35.i.i = fmul double %_47.i.i, 0x37F0000000000000
  %_49.i.i = fadd double %_35.i.i, %_0.i5.i124
  %_0.i.i125 = fadd double %_0.i.i119, %_49.i.i
  %17 = fsub double %_0.i.i119, %_0.i.i125
  %_0.i2.i127 = fadd double %_49.i.i, %17
  %18 = tail call noundef double @llvm.fma.f64(double %_0.i.i125, double 0x3FF921FB54442D18, double 0.000000e+00)
  %_0.i.i.i.i = fneg double %18
  %19 = tail call noundef double @llvm.fma.f64(double %_0.i.i125, double 0x3FF921FB54442D18, double %_0.i.i.i.i)
  %20 = tail call noundef double @llvm.fma.f64(double %_0.i2.i127, double 0x3FF921FB54442D18, double %19)
  %21 = tail call noundef double @llvm.fma.f64(double %_0.i.i125, double 0x3C91A62633145C07, double %20)
  %_42.i.i = add i128 %turns.i.i, 42535295865117307932921825928971026432
  %_41.i.i = lshr i128 %_42.i.i, 126
  %_40.i.i = trunc nuw nsw i128 %_41.i.i to i32
  %_0.i.i130 = fptrunc double %18 to float
  %_0.i2.i131 = fpext float %_0.i.i130 to double
  %_7.i132 = fsub double %18, %_0.i2.i131
  %_6.i133 = fadd double %21, %_7.i132
  %_0.i3.i134 = fptrunc double %_6.i133 to float
  br label %_ZN8routines4trig6reduce17hc58f963a99f82b4aE.exit
_ZN8routines4trig6reduce17hc58f963a99f82b4aE.exit:
  %_6.i.sroa.8.0 = phi i32 [ %_40.i.i, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit118" ], [ %_10.i35, %bb8.i22 ]
  %_6.i.sroa.5.0 = phi float [ %_0.i3.i134, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit118" ], [ %_0.i2.i48, %bb8.i22 ]
  %_6.i.sroa.0.0 = phi float [ %_0.i.i130, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit118" ], [ %_0.i.i46, %bb8.i22 ]
  %turns1.i = add i32 %_6.i.sroa.8.0, 1
  %22 = and i32 %_6.i.sroa.8.0, 1
  %.not = icmp eq i32 %22, 0
  br i1 %.not, label %"_ZN8routines4trig13cos_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h9da378bb57f3121cE.exit", label %"_ZN8routines4trig13sin_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h7f164f3eff496ca4E.exit"
"_ZN8routines4trig13sin_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h7f164f3eff496ca4E.exit":
  %_0.i135 = fneg float %_6.i.sroa.0.0
  %_0.i136 = fmul float %_6.i.sroa.0.0, %_0.i135
  %23 = tail call noundef float @llvm.fma.f32(float %_0.i136, float 0x3EC71DE3A0000000, float 0x3F2A01A020000000)
  %24 = tail call noundef float @llvm.fma.f32(float %23, float %_0.i136, float 0x3F81111120000000)
  %25 = tail call noundef float @llvm.fma.f32(float %24, float %_0.i136, float 0x3FC5555560000000)
  %_0.i145 = fmul float %_6.i.sroa.5.0, 5.000000e-01
  %26 = tail call noundef float @llvm.fma.f32(float %25, float %_6.i.sroa.0.0, float %_0.i145)
  %27 = tail call noundef float @llvm.fma.f32(float %_0.i136, float %26, float %_6.i.sroa.5.0)
  %_0.i.i146 = fadd float %_6.i.sroa.0.0, %27
  br label %bb8.i
"_ZN8routines4trig13cos_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h9da378bb57f3121cE.exit":
  %28 = tail call noundef float @llvm.fma.f32(float %_6.i.sroa.0.0, float %_6.i.sroa.0.0, float 0.000000e+00)
  %_0.i.i.i.i149 = fneg float %28
  %29 = tail call noundef float @llvm.fma.f32(float %_0.i.i.i.i149, float 0x3E927E4FC0000000, float 0x3EFA01A020000000)
  %30 = tail call noundef float @llvm.fma.f32(float %29, float %_0.i.i.i.i149, float 0x3F56C16C20000000)
  %31 = tail call noundef float @llvm.fma.f32(float %30, float %_0.i.i.i.i149, float 0x3FA5555560000000)
  %32 = tail call noundef float @llvm.fma.f32(float %_6.i.sroa.0.0, float %_6.i.sroa.0.0, float %_0.i.i.i.i149)
  %33 = tail call noundef float @llvm.fma.f32(float %_6.i.sroa.5.0, float %_6.i.sroa.0.0, float %32)
  %34 = tail call noundef float @llvm.fma.f32(float %_6.i.sroa.0.0, float %_6.i.sroa.5.0, float %33)
  %_0.i168 = fmul float %28, -5.000000e-01
  %_0.i.i = fadd float %_0.i168, 1.000000e+00
  %_0.i1.i169 = fadd float %_0.i.i, -1.000000e+00
  %_0.i2.i170 = fsub float %_0.i168, %_0.i1.i169
  %_0.i171 = fmul float %28, %28
  %_0.i172 = fmul float %34, -5.000000e-01
  %35 = tail call noundef float @llvm.fma.f32(float %_0.i171, float %31, float %_0.i172)
  %_0.i173 = fadd float %_0.i2.i170, %35
  %_0.i.i174 = fadd float %_0.i.i, %_0.i173
  br label %bb8.i
bb8.i:
  %_0.i.i146.pn = phi float [ %_0.i.i146, %"_ZN8routines4trig13sin_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h7f164f3eff496ca4E.exit" ], [ %_0.i.i174, %"_ZN8routines4trig13cos_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h9da378bb57f3121cE.exit" ]
  %_11.i = and i32 %turns1.i, 2
  %36 = icmp eq i32 %_11.i, 0
  br i1 %36, label %_ZN8routines4trig12shifted_sine17h9ab74d818decfd68E.exit, label %bb10.i
bb10.i:
  %_0.i177 = fneg float %_0.i.i146.pn
  br label %_ZN8routines4trig12shifted_sine17h9ab74d818decfd68E.exit
_ZN8routines4trig12shifted_sine17h9ab74d818decfd68E.exit:
  %_0.sroa.0.0.i = phi float [ %_0.i.i146.pn, %bb8.i ], [ %_0.i177, %bb10.i ], [ 0x7FF8000000000000, %start ]
  ret float %_0.sroa.0.0.i
}

define noundef double @__ptxc_cos_f64(double noundef %x) unnamed_addr {
start:
  %0 = tail call noundef double @llvm.fabs.f64(double %x)
  %_0.i.i31 = fcmp ueq double %0, 0x7FF0000000000000
  br i1 %_0.i.i31, label %_ZN8routines4trig12shifted_sine17hb9ba2374a1c07028E.exit, label %bb2.i
bb2.i:
  %_0.i.i21 = fcmp ult double %0, 0x41D0000000000000
  br i1 %_0.i.i21, label %bb8.i22, label %bb4.i
bb8.i22:
  %1 = tail call noundef double @llvm.fma.f64(double %0, double 0x3FE45F306DC9C883, double 0x4338000000000000)
  %_0.i.i34 = fadd double %1, 0xC338000000000000
  %_0.i1.i = bitcast double %1 to i64
  %_9.i35 = trunc i64 %_0.i1.i to i32
  %_0.i = fneg double %_0.i.i34
  %2 = tail call noundef double @llvm.fma.f64(double %_0.i, double 0x3C91A62633145C07, double 0.000000e+00)
  %_0.i.i.i = fneg double %2
  %3 = tail call noundef double @llvm.fma.f64(double %_0.i, double 0x3C91A62633145C07, double %_0.i.i.i)
  %4 = tail call noundef double @llvm.fma.f64(double %_0.i, double 0xB91F1976B7ED8FBC, double %3)
  %5 = tail call noundef double @llvm.fma.f64(double %_0.i, double 0x3FF921FB54442D18, double %0)
  %_0.i.i38 = fadd double %5, %2
  %_0.i1.i39 = fsub double %_0.i.i38, %5
  %_0.i2.i = fsub double %_0.i.i38, %_0.i1.i39
  %_0.i3.i = fsub double %5, %_0.i2.i
  %_0.i4.i = fsub double %2, %_0.i1.i39
  %_0.i5.i = fadd double %_0.i4.i, %_0.i3.i
  %_0.i40 = fadd double %4, %_0.i5.i
  %_0.i.i41 = fadd double %_0.i.i38, %_0.i40
  %_0.i1.i42 = fsub double %_0.i.i41, %_0.i.i38
  %_0.i2.i43 = fsub double %_0.i40, %_0.i1.i42
  br label %_ZN8routines4trig6reduce17hfb7499177d3292dbE.exit
bb4.i:
  %_5.i.i26 = bitcast double %0 to i64
  %_4.i2.i = and i64 %_5.i.i26, 4503599627370495
  %_3.i3.i = or disjoint i64 %_4.i2.i, 4503599627370496
  %6 = zext nneg i64 %_3.i3.i to i128
  %_9.i.i = lshr i64 %_5.i.i26, 52
  %7 = add nsw i64 %_9.i.i, -1013
  %_181.i = lshr i64 %7, 6
  %_21.i = icmp ult i64 %7, 1280
  br i1 %_21.i, label %bb3.i58, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit"
bb3.i58:
  %_22.i59 = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_181.i
  %8 = load i64, ptr %_22.i59, align 8
  %_25.not.i = icmp eq i64 %_181.i, 19
  br i1 %_25.not.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit", label %bb4.i60
bb4.i60:
  %_26.i = getelementptr inbounds nuw i8, ptr %_22.i59, i64 8
  %9 = load i64, ptr %_26.i, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit":
  %_23.sroa.0.04.i = phi i64 [ %8, %bb4.i60 ], [ %8, %bb3.i58 ], [ 0, %bb4.i ]
  %_27.sroa.0.0.i = phi i64 [ %9, %bb4.i60 ], [ 0, %bb3.i58 ], [ 0, %bb4.i ]
  %_8.i49 = zext i64 %_23.sroa.0.04.i to i128
  %_7.i50 = shl nuw i128 %_8.i49, 64
  %_9.i51 = zext i64 %_27.sroa.0.0.i to i128
  %_6.i52 = or disjoint i128 %_7.i50, %_9.i51
  %_11.i55 = and i64 %7, 63
  %10 = zext nneg i64 %_11.i55 to i128
  %_5.i56 = shl i128 %_6.i52, %10
  %_4.i = and i128 %_5.i56, -18446744073709551616
  %_21.i67 = icmp ult i64 %7, 1216
  br i1 %_21.i67, label %bb3.i81, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86"
bb3.i81:
  %_17.i = add nuw nsw i64 %_181.i, 1
  %_22.i82 = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_17.i
  %11 = load i64, ptr %_22.i82, align 8
  %_25.not.i83 = icmp eq i64 %_17.i, 19
  br i1 %_25.not.i83, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86", label %bb4.i84
bb4.i84:
  %_26.i85 = getelementptr inbounds nuw i8, ptr %_22.i82, i64 8
  %12 = load i64, ptr %_26.i85, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86":
  %_23.sroa.0.04.i69 = phi i64 [ %11, %bb4.i84 ], [ %11, %bb3.i81 ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit" ]
  %_27.sroa.0.0.i70 = phi i64 [ %12, %bb4.i84 ], [ 0, %bb3.i81 ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit" ]
  %_8.i71 = zext i64 %_23.sroa.0.04.i69 to i128
  %_7.i72 = shl nuw i128 %_8.i71, 64
  %_9.i73 = zext i64 %_27.sroa.0.0.i70 to i128
  %_6.i74 = or disjoint i128 %_7.i72, %_9.i73
  %_5.i78 = shl i128 %_6.i74, %10
  %_4.i79 = lshr i128 %_5.i78, 64
  %_21.i94 = icmp ult i64 %7, 1152
  br i1 %_21.i94, label %bb3.i108, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit113"
bb3.i108:
  %_17.i93 = add nuw nsw i64 %_181.i, 2
  %_22.i109 = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_17.i93
  %13 = load i64, ptr %_22.i109, align 8
  %_25.not.i110 = icmp eq i64 %_17.i93, 19
  br i1 %_25.not.i110, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit113", label %bb4.i111
bb4.i111:
  %_26.i112 = getelementptr inbounds nuw i8, ptr %_22.i109, i64 8
  %14 = load i64, ptr %_26.i112, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit113"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit113":
  %_23.sroa.0.04.i96 = phi i64 [ %13, %bb4.i111 ], [ %13, %bb3.i108 ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86" ]
  %_27.sroa.0.0.i97 = phi i64 [ %14, %bb4.i111 ], [ 0, %bb3.i108 ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86" ]
  %_8.i98 = zext i64 %_23.sroa.0.04.i96 to i128
  %_7.i99 = shl nuw i128 %_8.i98, 64
  %_9.i100 = zext i64 %_27.sroa.0.0.i97 to i128
  %_6.i101 = or disjoint i128 %_7.i99, %_9.i100
  %_5.i105 = shl i128 %_6.i101, %10
  %_4.i106 = lshr i128 %_5.i105, 64
  %_0.i107 = mul nuw nsw i128 %_4.i106, %6
  %_23.i.i = lshr i128 %_0.i107, 64
  %reass.add = or disjoint i128 %_4.i79, %_4.i
  %reass.mul = mul i128 %reass.add, %6
  %turns.i.i = add i128 %reass.mul, %_23.i.i
  %_27.i.i = shl i128 %turns.i.i, 2
  %_30.i.i = ashr i128 %_27.i.i, 75
  %_44.i.i = trunc nsw i128 %_30.i.i to i64
  %_43.i.i = sitofp i64 %_44.i.i to double
  %_29.i.i = fmul double %_43.i.i, 0x3CA0000000000000
  %_33.i.i = lshr i128 %_27.i.i, 22
  %15 = trunc i128 %_33.i.i to i64
  %_46.i.i = and i64 %15, 9007199254740991
  %_45.i.i = uitofp nneg i64 %_46.i.i to double
  %_31.i.i = fmul double %_45.i.i, 0x3950000000000000
  %_0.i.i114 = fadd double %_29.i.i, %_31.i.i
  %_0.i1.i115 = fsub double %_0.i.i114, %_29.i.i
  %_0.i2.i116 = fsub double %_0.i.i114, %_0.i1.i115
  %_0.i3.i117 = fsub double %_29.i.i, %_0.i2.i116
  %_0.i4.i118 = fsub double %_31.i.i, %_0.i1.i115
  %_0.i5.i119 = fadd double %_0.i4.i118, %_0.i3.i117
  %16 = trunc i128 %_27.i.i to i64
  %_48.i.i = and i64 %16, 4194300
  %_47.i.i = uitofp nneg i64 %_48.i.i to double
  %_35.i.i = fmul double %_47.i.i, 0x37F0000000000000
  %_49.i.i = fadd double %_35.i.i, %_0.i5.i119
  %_0.i.i120 = fadd double %_0.i.i114, %_49.i.i
  %17 = fsub double %_0.i.i114, %_0.i.i120
  %_0.i2.i122 = fadd double %_49.i.i, %17
  %18 = tail call noundef double @llvm.fma.f64(double %_0.i.i120, double 0x3FF921FB54442D18, double 0.000000e+00)
  %_0.i.i.i.i = fneg double %18
  %19 = tail call noundef double @llvm.fma.f64(double %_0.i.i120, double 0x3FF921FB54442D18, double %_0.i.i.i.i)
  %20 = tail call noundef double @llvm.fma.f64(double %_0.i2.i122, double 0x3FF921FB54442D18, double %19)
  %21 = tail call noundef double @llvm.fma.f64(double %_0.i.i120, double 0x3C91A62633145C07, double %20)
  %_42.i.i = add i128 %turns.i.i, 42535295865117307932921825928971026432
  %_41.i.i = lshr i128 %_42.i.i, 126
  %_40.i.i = trunc nuw nsw i128 %_41.i.i to i32
  %_7.i125 = fsub double %18, %18
  %_6.i126 = fadd double %_7.i125, %21
  br label %_ZN8routines4trig6reduce17hfb7499177d3292dbE.exit
_ZN8routines4trig6reduce17hfb7499177d3292dbE.exit:
  %_6.i.sroa.8.0 = phi i32 [ %_40.i.i, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit113" ], [ %_9.i35, %bb8.i22 ]
  %_6.i.sroa.5.0 = phi double [ %_6.i126, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit113" ], [ %_0.i2.i43, %bb8.i22 ]
  %_6.i.sroa.0.0 = phi double [ %18, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit113" ], [ %_0.i.i41, %bb8.i22 ]
  %turns1.i = add i32 %_6.i.sroa.8.0, 1
  %22 = and i32 %_6.i.sroa.8.0, 1
  %.not = icmp eq i32 %22, 0
  br i1 %.not, label %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17h3fdb2c78d1477382E.exit.i.5", label %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17hf27455237a7ca386E.exit.i.6"
"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17hf27455237a7ca386E.exit.i.6":
  %_0.i127 = fneg double %_6.i.sroa.0.0
  %_0.i128 = fmul double %_6.i.sroa.0.0, %_0.i127
  %23 = tail call noundef double @llvm.fma.f64(double %_0.i128, double 0x3CE952C77030AD4A, double 0x3D6AE7F3E733B81F)
  %24 = tail call noundef double @llvm.fma.f64(double %23, double %_0.i128, double 0x3DE6124613A86D09)
  %25 = tail call noundef double @llvm.fma.f64(double %24, double %_0.i128, double 0x3E5AE64567F544E4)
  %26 = tail call noundef double @llvm.fma.f64(double %25, double %_0.i128, double 0x3EC71DE3A556C734)
  %27 = tail call noundef double @llvm.fma.f64(double %26, double %_0.i128, double 0x3F2A01A01A01A01A)
  %28 = tail call noundef double @llvm.fma.f64(double %27, double %_0.i128, double 0x3F81111111111111)
  %29 = tail call noundef double @llvm.fma.f64(double %28, double %_0.i128, double 0x3FC5555555555555)
  %_0.i136 = fmul double %_6.i.sroa.5.0, 5.000000e-01
  %30 = tail call noundef double @llvm.fma.f64(double %29, double %_6.i.sroa.0.0, double %_0.i136)
  %31 = tail call noundef double @llvm.fma.f64(double %_0.i128, double %30, double %_6.i.sroa.5.0)
  %_0.i.i137 = fadd double %_6.i.sroa.0.0, %31
  br label %bb8.i
"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17h3fdb2c78d1477382E.exit.i.5":
  %32 = tail call noundef double @llvm.fma.f64(double %_6.i.sroa.0.0, double %_6.i.sroa.0.0, double 0.000000e+00)
  %_0.i.i.i.i140 = fneg double %32
  %33 = tail call noundef double @llvm.fma.f64(double %_0.i.i.i.i140, double 0x3D2AE7F3E733B81F, double 0x3DA93974A8C07C9D)
  %34 = tail call noundef double @llvm.fma.f64(double %33, double %_0.i.i.i.i140, double 0x3E21EED8EFF8D898)
  %35 = tail call noundef double @llvm.fma.f64(double %34, double %_0.i.i.i.i140, double 0x3E927E4FB7789F5C)
  %36 = tail call noundef double @llvm.fma.f64(double %35, double %_0.i.i.i.i140, double 0x3EFA01A01A01A01A)
  %37 = tail call noundef double @llvm.fma.f64(double %36, double %_0.i.i.i.i140, double 0x3F56C16C16C16C17)
  %38 = tail call noundef double @llvm.fma.f64(double %_6.i.sroa.0.0, double %_6.i.sroa.0.0, double %_0.i.i.i.i140)
  %39 = tail call noundef double @llvm.fma.f64(double %_6.i.sroa.5.0, double %_6.i.sroa.0.0, double %38)
  %40 = tail call noundef double @llvm.fma.f64(double %_6.i.sroa.0.0, double %_6.i.sroa.5.0, double %39)
  %41 = tail call noundef double @llvm.fma.f64(double %37, double %_0.i.i.i.i140, double 0x3FA5555555555555)
  %_0.i157 = fmul double %32, -5.000000e-01
  %_0.i.i = fadd double %_0.i157, 1.000000e+00
  %_0.i1.i158 = fadd double %_0.i.i, -1.000000e+00
  %_0.i2.i159 = fsub double %_0.i157, %_0.i1.i158
  %_0.i160 = fmul double %32, %32
  %_0.i161 = fmul double %40, -5.000000e-01
  %42 = tail call noundef double @llvm.fma.f64(double %_0.i160, double %41, double %_0.i161)
  %_0.i162 = fadd double %_0.i2.i159, %42
  %_0.i.i163 = fadd double %_0.i.i, %_0.i162
  br label %bb8.i
bb8.i:
  %_0.i.i137.pn = phi double [ %_0.i.i137, %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17hf27455237a7ca386E.exit.i.6" ], [ %_0.i.i163, %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17h3fdb2c78d1477382E.exit.i.5" ]
  %_11.i = and i32 %turns1.i, 2
  %43 = icmp eq i32 %_11.i, 0
  br i1 %43, label %_ZN8routines4trig12shifted_sine17hb9ba2374a1c07028E.exit, label %bb10.i
bb10.i:
  %_0.i166 = fneg double %_0.i.i137.pn
  br label %_ZN8routines4trig12shifted_sine17hb9ba2374a1c07028E.exit
_ZN8routines4trig12shifted_sine17hb9ba2374a1c07028E.exit:
  %_0.sroa.0.0.i = phi double [ %_0.i.i137.pn, %bb8.i ], [ %_0.i166, %bb10.i ], [ 0x7FF8000000000000, %start ]
  ret double %_0.sroa.0.0.i
}

define noundef float @__ptxc_cosh_f32(float noundef %x) unnamed_addr {
start:
  %0 = tail call noundef float @llvm.fabs.f32(float %x)
  %_0.i.i.i = fcmp ogt float %0, 0x4060816CE0000000
  %_0.sroa.0.0.i.i = select i1 %_0.i.i.i, float 0x4060816CE0000000, float %0
  %1 = tail call noundef float @llvm.fma.f32(float %_0.sroa.0.0.i.i, float 0x3FF7154760000000, float 0x4168000000000000)
  %_0.i.i13.i = fadd float %1, 0xC168000000000000
  %_0.i16.i = fneg float %_0.i.i13.i
  %2 = tail call noundef float @llvm.fma.f32(float %_0.i16.i, float 0x3FE62E4300000000, float %_0.sroa.0.0.i.i)
  %3 = tail call noundef float @llvm.fma.f32(float %_0.i16.i, float 0xBE205C6100000000, float 0.000000e+00)
  %_0.i.i18.i = fadd float %2, %3
  %4 = tail call noundef float @llvm.fma.f32(float %_0.i.i18.i, float 0x3F2A01A020000000, float 0x3F56C16C20000000)
  %5 = tail call noundef float @llvm.fma.f32(float %4, float %_0.i.i18.i, float 0x3F81111120000000)
  %6 = tail call noundef float @llvm.fma.f32(float %5, float %_0.i.i18.i, float 0x3FA5555560000000)
  %7 = tail call noundef float @llvm.fma.f32(float %6, float %_0.i.i18.i, float 0x3FC5555560000000)
  %8 = tail call noundef float @llvm.fma.f32(float %7, float %_0.i.i18.i, float 5.000000e-01)
  %_0.i1.i.i = fsub float %_0.i.i18.i, %2
  %_0.i4.i.i = fsub float %3, %_0.i1.i.i
  %_0.i2.i19.i = fsub float %_0.i.i18.i, %_0.i1.i.i
  %_0.i3.i20.i = fsub float %2, %_0.i2.i19.i
  %_0.i5.i.i = fadd float %_0.i4.i.i, %_0.i3.i20.i
  %_2.i.i.i = bitcast float %1 to i32
  %_10.i14.i = add i32 %_2.i.i.i, -1262485504
  %_0.i.i24.i = fadd float %_0.i.i18.i, 1.000000e+00
  %_0.i1.i25.i = fadd float %_0.i.i24.i, -1.000000e+00
  %_0.i2.i26.i = fsub float %_0.i.i18.i, %_0.i1.i25.i
  %_0.i27.i = fmul float %_0.i.i18.i, %_0.i.i18.i
  %_0.i28.i = fmul float %_0.i.i24.i, %_0.i5.i.i
  %9 = tail call noundef float @llvm.fma.f32(float %_0.i27.i, float %8, float %_0.i28.i)
  %_0.i29.i = fadd float %_0.i2.i26.i, %9
  %_0.i.i30.i = fadd float %_0.i.i24.i, %_0.i29.i
  %_0.i1.i31.i = fsub float %_0.i.i30.i, %_0.i.i24.i
  %_0.i2.i32.i = fsub float %_0.i29.i, %_0.i1.i31.i
  %_0.i.i33.i = fdiv float 1.000000e+00, %_0.i.i30.i
  %10 = fadd float %_0.i.i33.i, 0.000000e+00
  %_0.i1.i34.i = fneg float %10
  %11 = tail call noundef float @llvm.fma.f32(float %_0.i1.i34.i, float %_0.i.i30.i, float 1.000000e+00)
  %_0.i3.i35.i = fadd float %11, 0.000000e+00
  %12 = tail call noundef float @llvm.fma.f32(float %_0.i1.i34.i, float %_0.i2.i32.i, float %_0.i3.i35.i)
  %_0.i4.i36.i = fmul float %_0.i.i33.i, %12
  %13 = tail call i32 @llvm.smax.i32(i32 %_10.i14.i, i32 0)
  %_0.sroa.0.0.i37.i = tail call noundef range(i32 0, 33) i32 @llvm.umin.i32(i32 %13, i32 32)
  %14 = shl nuw nsw i32 %_0.sroa.0.0.i37.i, 24
  %_2.i.i = sub nuw nsw i32 1065353216, %14
  %_0.i.i39.i = bitcast i32 %_2.i.i to float
  %_0.i.i41.i = fmul float %10, %_0.i.i39.i
  %_0.i.i.i42.i = fadd float %_0.i.i30.i, %_0.i.i41.i
  %_0.i1.i.i43.i = fsub float %_0.i.i.i42.i, %_0.i.i30.i
  %15 = fsub float %_0.i1.i.i43.i, %_0.i.i.i42.i
  %_0.i3.i.i.i = fadd float %_0.i.i30.i, %15
  %_0.i4.i.i.i = fsub float %_0.i.i41.i, %_0.i1.i.i43.i
  %_0.i5.i.i.i = fadd float %_0.i4.i.i.i, %_0.i3.i.i.i
  %16 = tail call noundef float @llvm.fma.f32(float %_0.i.i39.i, float %_0.i4.i36.i, float %_0.i2.i32.i)
  %_0.i1.i44.i = fadd float %16, %_0.i5.i.i.i
  %_0.i.i2.i.i = fadd float %_0.i.i.i42.i, %_0.i1.i44.i
  %_18.i.i = add i32 %_2.i.i.i, -1262485505
  %_5.i45.i = ashr i32 %_18.i.i, 1
  %_5.i.i.i = shl i32 %_5.i45.i, 23
  %_2.i.i46.i = add i32 %_5.i.i.i, 1065353216
  %_0.i.i.i47.i = bitcast i32 %_2.i.i46.i to float
  %_0.i.i48.i = fmul float %_0.i.i2.i.i, %_0.i.i.i47.i
  %_7.i49.i = sub i32 %_18.i.i, %_5.i45.i
  %_5.i1.i.i = shl i32 %_7.i49.i, 23
  %_2.i2.i.i = add i32 %_5.i1.i.i, 1065353216
  %_0.i.i3.i.i = bitcast i32 %_2.i2.i.i to float
  %_0.i4.i50.i = fmul float %_0.i.i48.i, %_0.i.i3.i.i
  ret float %_0.i4.i50.i
}

define noundef double @__ptxc_cosh_f64(double noundef %x) unnamed_addr {
start:
  %0 = tail call noundef double @llvm.fabs.f64(double %x)
  %_0.i.i.i = fcmp ogt double %0, 0x40909E8992ABDC88
  %_0.sroa.0.0.i.i = select i1 %_0.i.i.i, double 0x40909E8992ABDC88, double %0
  %1 = tail call noundef double @llvm.fma.f64(double %_0.sroa.0.0.i.i, double 0x3FF71547652B82FE, double 0x4338000000000000)
  %_0.i.i13.i = fadd double %1, 0xC338000000000000
  %_0.i15.i = fneg double %_0.i.i13.i
  %2 = tail call noundef double @llvm.fma.f64(double %_0.i15.i, double 0x3FE62E42FEFA39EF, double %_0.sroa.0.0.i.i)
  %3 = tail call noundef double @llvm.fma.f64(double %_0.i15.i, double 0x3C7ABC9E3B39803F, double 0.000000e+00)
  %_0.i.i17.i = fadd double %2, %3
  %4 = tail call noundef double @llvm.fma.f64(double %_0.i.i17.i, double 0x3DE6124613A86D09, double 0x3E21EED8EFF8D898)
  %5 = tail call noundef double @llvm.fma.f64(double %4, double %_0.i.i17.i, double 0x3E5AE64567F544E4)
  %6 = tail call noundef double @llvm.fma.f64(double %5, double %_0.i.i17.i, double 0x3E927E4FB7789F5C)
  %7 = tail call noundef double @llvm.fma.f64(double %6, double %_0.i.i17.i, double 0x3EC71DE3A556C734)
  %8 = tail call noundef double @llvm.fma.f64(double %7, double %_0.i.i17.i, double 0x3EFA01A01A01A01A)
  %9 = tail call noundef double @llvm.fma.f64(double %8, double %_0.i.i17.i, double 0x3F2A01A01A01A01A)
  %10 = tail call noundef double @llvm.fma.f64(double %9, double %_0.i.i17.i, double 0x3F56C16C16C16C17)
  %11 = tail call noundef double @llvm.fma.f64(double %10, double %_0.i.i17.i, double 0x3F81111111111111)
  %12 = tail call noundef double @llvm.fma.f64(double %11, double %_0.i.i17.i, double 0x3FA5555555555555)
  %13 = tail call noundef double @llvm.fma.f64(double %12, double %_0.i.i17.i, double 0x3FC5555555555555)
  %14 = tail call noundef double @llvm.fma.f64(double %13, double %_0.i.i17.i, double 5.000000e-01)
  %_0.i1.i18.i = fsub double %_0.i.i17.i, %2
  %_0.i4.i.i = fsub double %3, %_0.i1.i18.i
  %_0.i2.i.i = fsub double %_0.i.i17.i, %_0.i1.i18.i
  %_0.i3.i.i = fsub double %2, %_0.i2.i.i
  %_0.i5.i.i = fadd double %_0.i4.i.i, %_0.i3.i.i
  %_0.i1.i.i = bitcast double %1 to i64
  %_9.i14.i = trunc i64 %_0.i1.i.i to i32
  %_0.i.i22.i = fadd double %_0.i.i17.i, 1.000000e+00
  %_0.i1.i23.i = fadd double %_0.i.i22.i, -1.000000e+00
  %_0.i2.i24.i = fsub double %_0.i.i17.i, %_0.i1.i23.i
  %_0.i25.i = fmul double %_0.i.i17.i, %_0.i.i17.i
  %_0.i26.i = fmul double %_0.i.i22.i, %_0.i5.i.i
  %15 = tail call noundef double @llvm.fma.f64(double %_0.i25.i, double %14, double %_0.i26.i)
  %_0.i27.i = fadd double %_0.i2.i24.i, %15
  %_0.i.i28.i = fadd double %_0.i.i22.i, %_0.i27.i
  %_0.i1.i29.i = fsub double %_0.i.i28.i, %_0.i.i22.i
  %_0.i2.i30.i = fsub double %_0.i27.i, %_0.i1.i29.i
  %_0.i.i31.i = fdiv double 1.000000e+00, %_0.i.i28.i
  %16 = fadd double %_0.i.i31.i, 0.000000e+00
  %_0.i1.i32.i = fneg double %16
  %17 = tail call noundef double @llvm.fma.f64(double %_0.i1.i32.i, double %_0.i.i28.i, double 1.000000e+00)
  %_0.i3.i33.i = fadd double %17, 0.000000e+00
  %18 = tail call noundef double @llvm.fma.f64(double %_0.i1.i32.i, double %_0.i2.i30.i, double %_0.i3.i33.i)
  %_0.i4.i34.i = fmul double %_0.i.i31.i, %18
  %19 = tail call i32 @llvm.smax.i32(i32 %_9.i14.i, i32 0)
  %_0.sroa.0.0.i35.i = tail call noundef range(i32 0, 33) i32 @llvm.umin.i32(i32 %19, i32 32)
  %20 = shl nuw nsw i32 %_0.sroa.0.0.i35.i, 1
  %_5.i36.i = xor i32 %20, 1023
  %_3.i.i = zext nneg i32 %_5.i36.i to i64
  %_2.i.i = shl nuw nsw i64 %_3.i.i, 52
  %_0.i.i37.i = bitcast i64 %_2.i.i to double
  %_0.i.i39.i = fmul double %16, %_0.i.i37.i
  %_0.i.i.i40.i = fadd double %_0.i.i28.i, %_0.i.i39.i
  %_0.i1.i.i.i = fsub double %_0.i.i.i40.i, %_0.i.i28.i
  %21 = fsub double %_0.i1.i.i.i, %_0.i.i.i40.i
  %_0.i3.i.i.i = fadd double %_0.i.i28.i, %21
  %_0.i4.i.i.i = fsub double %_0.i.i39.i, %_0.i1.i.i.i
  %_0.i5.i.i.i = fadd double %_0.i4.i.i.i, %_0.i3.i.i.i
  %22 = tail call noundef double @llvm.fma.f64(double %_0.i.i37.i, double %_0.i4.i34.i, double %_0.i2.i30.i)
  %_0.i1.i41.i = fadd double %22, %_0.i5.i.i.i
  %_0.i.i2.i.i = fadd double %_0.i.i.i40.i, %_0.i1.i41.i
  %_18.i.i = add i32 %_9.i14.i, -1
  %_5.i42.i = ashr i32 %_18.i.i, 1
  %_5.i.i.i = add nsw i32 %_5.i42.i, 1023
  %_3.i.i.i = zext i32 %_5.i.i.i to i64
  %_2.i.i.i = shl i64 %_3.i.i.i, 52
  %_0.i.i.i43.i = bitcast i64 %_2.i.i.i to double
  %_0.i.i44.i = fmul double %_0.i.i2.i.i, %_0.i.i.i43.i
  %_7.i45.i = add i32 %_9.i14.i, 1022
  %_5.i1.i.i = sub i32 %_7.i45.i, %_5.i42.i
  %_3.i2.i.i = zext i32 %_5.i1.i.i to i64
  %_2.i3.i.i = shl i64 %_3.i2.i.i, 52
  %_0.i.i4.i.i = bitcast i64 %_2.i3.i.i to double
  %_0.i5.i46.i = fmul double %_0.i.i44.i, %_0.i.i4.i.i
  ret double %_0.i5.i46.i
}

define noundef i128 @__ptxc_div_f128(i128 noundef %a, i128 noundef %b) unnamed_addr {
start:
  %0 = and i128 %a, 170141183460469231731687303715884105727
  %1 = add nsw i128 %0, -170135991163610696904058773219554885632
  %spec.select.i.i.i = icmp ult i128 %1, -170135991163610696904058773219554885631
  %2 = and i128 %b, 170141183460469231731687303715884105727
  %3 = add nsw i128 %2, -1
  %spec.select.i.i21.i = icmp ult i128 %3, 170135991163610696904058773219554885631
  %spec.select.i.i21.not.i = xor i1 %spec.select.i.i21.i, true
  %brmerge.i = select i1 %spec.select.i.i.i, i1 true, i1 %spec.select.i.i21.not.i
  br i1 %brmerge.i, label %bb5.i, label %bb4.i
bb5.i:
  %spec.select.i.i21.mux.i = select i1 %spec.select.i.i.i, i1 %spec.select.i.i21.i, i1 false
  %_7.i = icmp samesign ugt i128 %2, 170135991163610696904058773219554885632
  %or.cond.i = or i1 %_7.i, %spec.select.i.i21.mux.i
  %4 = xor i128 %b, 170135991163610696904058773219554885632
  %_5.sroa.0.0.i = select i1 %or.cond.i, i128 %b, i128 %4
  %_5.i17.i = and i128 %_5.sroa.0.0.i, 170141183460469231731687303715884105727
  %..i.i.i = tail call noundef range(i128 0, -170141183460469231731687303715884105728) i128 @llvm.umin.i128(i128 range(i128 0, -170141183460469231731687303715884105728) %_5.i17.i, i128 range(i128 0, -170141183460469231731687303715884105728) %0)
  %..i1.i.i = tail call noundef range(i128 0, -170141183460469231731687303715884105728) i128 @llvm.umax.i128(i128 range(i128 0, -170141183460469231731687303715884105728) %_5.i17.i, i128 range(i128 0, -170141183460469231731687303715884105728) %0)
  %5 = icmp eq i128 %..i.i.i, 0
  br i1 %5, label %bb4.i.i, label %bb6.i.i
bb4.i.i:
  %_7.i19.i = icmp samesign ult i128 %..i1.i.i, 170135991163610696904058773219554885632
  br i1 %_7.i19.i, label %bb8.i20.i, label %_ZN8routines4quad3div17h3402ced3e108580cE.exit
bb8.i20.i:
  %_9.i.i = xor i128 %_5.sroa.0.0.i, %a
  %6 = and i128 %_9.i.i, -170141183460469231731687303715884105728
  br label %_ZN8routines4quad3div17h3402ced3e108580cE.exit
bb6.i.i:
  %7 = icmp eq i128 %..i1.i.i, 170135991163610696904058773219554885632
  br i1 %7, label %bb7.i18.i, label %_ZN8routines4quad3div17h3402ced3e108580cE.exit
bb7.i18.i:
  %_11.i.i = xor i128 %_5.sroa.0.0.i, %a
  %_10.i.i = and i128 %_11.i.i, -170141183460469231731687303715884105728
  %8 = or disjoint i128 %_10.i.i, 170135991163610696904058773219554885632
  br label %_ZN8routines4quad3div17h3402ced3e108580cE.exit
bb4.i:
  %_22.i = lshr i128 %0, 112
  %_21.i = trunc nuw nsw i128 %_22.i to i32
  %9 = tail call i32 @llvm.usub.sat.i32(i32 %_21.i, i32 1)
  %_28.i = zext nneg i32 %9 to i128
  %_27.i = shl nuw nsw i128 %_28.i, 112
  %_26.i = sub nsw i128 %0, %_27.i
  %10 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_26.i, i1 false)
  %11 = trunc nuw nsw i128 %10 to i32
  %_32.i = add nuw nsw i32 %11, 113
  %12 = and i32 %_32.i, 127
  %13 = zext nneg i32 %12 to i128
  %14 = shl i128 %_26.i, %13
  %_39.i = lshr i128 %2, 112
  %_38.i = trunc nuw nsw i128 %_39.i to i32
  %15 = tail call i32 @llvm.usub.sat.i32(i32 %_38.i, i32 1)
  %_45.i = zext nneg i32 %15 to i128
  %_44.i = shl nuw nsw i128 %_45.i, 112
  %_43.i = sub nsw i128 %2, %_44.i
  %16 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_43.i, i1 false)
  %17 = trunc nuw nsw i128 %16 to i32
  %_48.i = add nuw nsw i32 %17, 113
  %18 = and i32 %_48.i, 127
  %19 = zext nneg i32 %18 to i128
  %b5.i = shl i128 %_43.i, %19
  br label %bb21.i
bb22.i:
  %20 = xor i128 %b, %a
  %_17.i = icmp ne i128 %36, 0
  %_16.i = zext i1 %_17.i to i128
  %_15.i = or i128 %34, %_16.i
  %sign.sroa.0.0.i.i = and i128 %20, -170141183460469231731687303715884105728
  %21 = icmp eq i128 %_15.i, 0
  br i1 %21, label %_ZN8routines4quad3div17h3402ced3e108580cE.exit, label %bb5.i.i
bb5.i.i:
  %22 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_15.i, i1 true)
  %23 = trunc nuw nsw i128 %22 to i32
  %.neg2 = add nsw i32 %9, -116
  %24 = add nuw nsw i32 %15, %11
  %25 = add nsw i32 %.neg2, %17
  %26 = add nuw nsw i32 %24, %23
  %exponent.i.i = sub nsw i32 %25, %26
  %_13.not.i.i = icmp slt i32 %exponent.i.i, 16257
  br i1 %_13.not.i.i, label %bb8.i.i, label %bb7.i.i
bb8.i.i:
  %27 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i, i32 -16509)
  %steps.i.i = add nsw i32 %27, 16509
  %significand.i.i = shl i128 %_15.i, %22
  %reass.sub = sub nsw i32 %27, %exponent.i.i
  %_19.i.i = add nsw i32 %reass.sub, 13
  %_52.i.i = icmp ult i32 %_19.i.i, 128
  %28 = zext nneg i32 %_19.i.i to i128
  %29 = lshr i128 %significand.i.i, %28
  %30 = shl i128 %29, %28
  %_51.sroa.0.0.i.i = select i1 %_52.i.i, i128 %30, i128 0
  %_48.sroa.0.0.i.i = select i1 %_52.i.i, i128 %29, i128 0
  %_50.i.i = icmp ne i128 %_51.sroa.0.0.i.i, %significand.i.i
  %_49.i.i = zext i1 %_50.i.i to i128
  %kept.i.i = lshr i128 %_48.sroa.0.0.i.i, 2
  %_48.sroa.0.0.masked.i.i = and i128 %_48.sroa.0.0.i.i, 3
  %guards.i.i = or i128 %_48.sroa.0.0.masked.i.i, %_49.i.i
  %_29.i.i = and i128 %kept.i.i, 1
  %_28.i.i = add nuw nsw i128 %guards.i.i, %_29.i.i
  %_27.i.i = icmp samesign ugt i128 %_28.i.i, 2
  %_26.i.i = zext i1 %_27.i.i to i128
  %_33.i.i = zext nneg i32 %steps.i.i to i128
  %_32.i.i = shl nuw nsw i128 %_33.i.i, 112
  %31 = add nuw i128 %kept.i.i, %_32.i.i
  %_31.i.i = add nuw i128 %31, %_26.i.i
  %32 = or i128 %_31.i.i, %sign.sroa.0.0.i.i
  br label %_ZN8routines4quad3div17h3402ced3e108580cE.exit
bb7.i.i:
  %33 = or disjoint i128 %sign.sroa.0.0.i.i, 170135991163610696904058773219554885632
  br label %_ZN8routines4quad3div17h3402ced3e108580cE.exit
bb21.i:
  %quotient.sroa.0.025.i = phi i128 [ 0, %bb4.i ], [ %37, %bb21.i.1 ]
  %a1.sroa.0.024.i = phi i128 [ %14, %bb4.i ], [ %39, %bb21.i.1 ]
  %iter.sroa.0.023.i = phi i32 [ 0, %bb4.i ], [ %_57.0.i.1, %bb21.i.1 ]
  %fits.i = icmp uge i128 %a1.sroa.0.024.i, %b5.i
  %_11.i = shl i128 %quotient.sroa.0.025.i, 1
  %_12.i = zext i1 %fits.i to i128
  %34 = or disjoint i128 %_11.i, %_12.i
  %35 = select i1 %fits.i, i128 %b5.i, i128 0
  %_13.sroa.0.0.i = sub nuw i128 %a1.sroa.0.024.i, %35
  %36 = shl i128 %_13.sroa.0.0.i, 1
  %exitcond.not.i = icmp eq i32 %iter.sroa.0.023.i, 116
  br i1 %exitcond.not.i, label %bb22.i, label %bb21.i.1
bb21.i.1:
  %_57.0.i.1 = add nuw nsw i32 %iter.sroa.0.023.i, 2
  %fits.i.1 = icmp uge i128 %36, %b5.i
  %_11.i.1 = shl i128 %34, 1
  %_12.i.1 = zext i1 %fits.i.1 to i128
  %37 = or disjoint i128 %_11.i.1, %_12.i.1
  %38 = select i1 %fits.i.1, i128 %b5.i, i128 0
  %_13.sroa.0.0.i.1 = sub nuw i128 %36, %38
  %39 = shl i128 %_13.sroa.0.0.i.1, 1
  br label %bb21.i
_ZN8routines4quad3div17h3402ced3e108580cE.exit:
  %_0.sroa.0.0.i = phi i128 [ 170138587312039964317873038467719495680, %bb4.i.i ], [ %6, %bb8.i20.i ], [ %8, %bb7.i18.i ], [ 170138587312039964317873038467719495680, %bb6.i.i ], [ %sign.sroa.0.0.i.i, %bb22.i ], [ %33, %bb7.i.i ], [ %32, %bb8.i.i ]
  ret i128 %_0.sroa.0.0.i
}

define noundef i128 @__ptxc_divide_u128(i128 noundef %a, i128 noundef %b) unnamed_addr {
start:
  %_4.i = or i128 %b, %a
  %0 = icmp ult i128 %_4.i, 18446744073709551616
  br i1 %0, label %bb1.i, label %bb2.i
bb1.i:
  %1 = icmp eq i128 %b, 0
  br i1 %1, label %bb15.i, label %bb14.i
bb2.i:
  %2 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %b, i1 false)
  %3 = trunc nuw nsw i128 %2 to i32
  %4 = tail call i32 @llvm.usub.sat.i32(i32 96, i32 %3)
  %5 = zext nneg i32 %4 to i128
  %_13.i = lshr i128 %b, %5
  %_12.i = trunc i128 %_13.i to i64
  %_15.i = icmp samesign ult i32 %3, 96
  %_14.i = zext i1 %_15.i to i64
  %leading.i = add i64 %_12.i, %_14.i
  %leading.fr.i = freeze i64 %leading.i
  %6 = icmp eq i64 %leading.fr.i, 0
  %_1611.i = icmp ult i128 %a, %b
  %or.cond12.i = or i1 %_1611.i, %6
  br i1 %or.cond12.i, label %_ZN8routines6divide11double_word17hace853bd26f791fbE.exit, label %bb5.i
bb14.i:
  %_8.i = trunc nuw i128 %b to i64
  %_7.i = trunc nuw i128 %a to i64
  %_32.i = udiv i64 %_7.i, %_8.i
  br label %bb15.i
bb15.i:
  %_5.sroa.0.0.i = phi i64 [ %_32.i, %bb14.i ], [ 0, %bb1.i ]
  %7 = zext i64 %_5.sroa.0.0.i to i128
  br label %_ZN8routines6divide11double_word17hace853bd26f791fbE.exit
bb5.i:
  %dividend.sroa.0.014.i = phi i128 [ %15, %bb5.i ], [ %a, %bb2.i ]
  %quotient.sroa.0.113.i = phi i128 [ %14, %bb5.i ], [ 0, %bb2.i ]
  %8 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %dividend.sroa.0.014.i, i1 false)
  %9 = trunc nuw nsw i128 %8 to i32
  %10 = tail call i32 @llvm.usub.sat.i32(i32 64, i32 %9)
  %..i.i = tail call noundef range(i32 0, 97) i32 @llvm.umax.i32(i32 range(i32 0, 97) %4, i32 range(i32 0, 65) %10)
  %11 = zext nneg i32 %..i.i to i128
  %_27.i = lshr i128 %dividend.sroa.0.014.i, %11
  %_26.i = trunc i128 %_27.i to i64
  %_25.i = udiv i64 %_26.i, %leading.fr.i
  %..i10.i = tail call noundef range(i64 1, 0) i64 @llvm.umax.i64(i64 %_25.i, i64 1)
  %_23.i = zext i64 %..i10.i to i128
  %_30.i = sub nsw i32 %..i.i, %4
  %12 = and i32 %_30.i, 127
  %13 = zext nneg i32 %12 to i128
  %part.i = shl i128 %_23.i, %13
  %14 = add i128 %part.i, %quotient.sroa.0.113.i
  %_31.i = mul i128 %part.i, %b
  %15 = sub i128 %dividend.sroa.0.014.i, %_31.i
  %_16.i = icmp ult i128 %15, %b
  br i1 %_16.i, label %_ZN8routines6divide11double_word17hace853bd26f791fbE.exit, label %bb5.i
_ZN8routines6divide11double_word17hace853bd26f791fbE.exit:
  %quotient.sroa.0.0.i = phi i128 [ %7, %bb15.i ], [ 0, %bb2.i ], [ %14, %bb5.i ]
  ret i128 %quotient.sroa.0.0.i
}

define void @__ptxc_divide_words(ptr noalias noundef nonnull align 8 captures(address) %a.0, i64 noundef range(i64 0, 1152921504606846976) %a.1, ptr noalias noundef nonnull align 8 captures(address) %remainder.0, i64 noundef range(i64 0, 1152921504606846976) %remainder.1, ptr noalias noundef nonnull readonly align 8 captures(none) %b.0, i64 noundef range(i64 0, 1152921504606846976) %b.1) unnamed_addr {
start:
  %_26.idx.i = shl nuw nsw i64 %a.1, 3
  %_26.i = getelementptr inbounds nuw i8, ptr %a.0, i64 %_26.idx.i
  %_3115.i = icmp eq i64 %a.1, 0
  br i1 %_3115.i, label %_ZN8routines6divide5words17h39f12d09d6537ac8E.exit, label %bb10.lr.ph.i
bb10.lr.ph.i:
  %_13.idx.i.i = shl nuw nsw i64 %remainder.1, 3
  %_13.i.i = getelementptr inbounds nuw i8, ptr %remainder.0, i64 %_13.idx.i.i
  %..i.i.i.i = tail call i64 @llvm.umin.i64(i64 range(i64 0, 1152921504606846976) %b.1, i64 range(i64 0, 1152921504606846976) %remainder.1)
  %_2.i5.not.i.i = icmp eq i64 %..i.i.i.i, 0
  br i1 %_2.i5.not.i.i, label %bb10.lr.ph.split.us.i, label %bb10.i
bb10.lr.ph.split.us.i:
  %_202.i.i = icmp eq i64 %remainder.1, 0
  br i1 %_202.i.i, label %bb10.us.us.i, label %bb10.us.i
bb10.us.us.i:
  %iter.sroa.4.016.us.us.i = phi ptr [ %_42.us.us.i, %bb10.us.us.i ], [ %_26.i, %bb10.lr.ph.split.us.i ]
  %_42.us.us.i = getelementptr inbounds i8, ptr %iter.sroa.4.016.us.us.i, i64 -8
  store i64 -1, ptr %_42.us.us.i, align 8
  %_31.us.us.i = icmp eq ptr %a.0, %_42.us.us.i
  br i1 %_31.us.us.i, label %_ZN8routines6divide5words17h39f12d09d6537ac8E.exit, label %bb10.us.us.i
bb10.us.i:
  %iter.sroa.4.016.us.i = phi ptr [ %_42.us.i, %bb1.loopexit.split.us.split.us44.i ], [ %_26.i, %bb10.lr.ph.split.us.i ]
  %_42.us.i = getelementptr inbounds i8, ptr %iter.sroa.4.016.us.i, i64 -8
  %_42.promoted.us.i = load i64, ptr %_42.us.i, align 8
  br label %bb11.us.us17.i
bb11.us.us17.i:
  %iter1.sroa.0.013.us.us18.i = phi i32 [ 0, %bb10.us.i ], [ %_46.us.us19.i.1, %bb8.us.us38.i.1 ]
  %0 = phi i64 [ %_42.promoted.us.i, %bb10.us.i ], [ %2, %bb8.us.us38.i.1 ]
  br label %bb3.i.us.us.i
bb3.i.us.us.i:
  %bit.sroa.0.04.i.us.us.in.i = phi i64 [ %_8.i.us.us.i, %bb3.i.us.us.i ], [ %0, %bb11.us.us17.i ]
  %iter.sroa.0.03.i.us.us.i = phi ptr [ %_26.i.us.us.i, %bb3.i.us.us.i ], [ %remainder.0, %bb11.us.us17.i ]
  %_26.i.us.us.i = getelementptr inbounds nuw i8, ptr %iter.sroa.0.03.i.us.us.i, i64 8
  %_8.i.us.us.i = load i64, ptr %iter.sroa.0.03.i.us.us.i, align 8
  %_6.i.us.us.i = tail call i64 @llvm.fshl.i64(i64 %_8.i.us.us.i, i64 %bit.sroa.0.04.i.us.us.in.i, i64 1)
  store i64 %_6.i.us.us.i, ptr %iter.sroa.0.03.i.us.us.i, align 8
  %_20.i.us.us.i = icmp eq ptr %_26.i.us.us.i, %_13.i.i
  br i1 %_20.i.us.us.i, label %bb8.us.us38.i, label %bb3.i.us.us.i
bb8.us.us38.i:
  %_20.us.us40.i = shl i64 %0, 1
  %1 = or disjoint i64 %_20.us.us40.i, 1
  br label %bb3.i.us.us.i.1
bb3.i.us.us.i.1:
  %bit.sroa.0.04.i.us.us.in.i.1 = phi i64 [ %_8.i.us.us.i.1, %bb3.i.us.us.i.1 ], [ %1, %bb8.us.us38.i ]
  %iter.sroa.0.03.i.us.us.i.1 = phi ptr [ %_26.i.us.us.i.1, %bb3.i.us.us.i.1 ], [ %remainder.0, %bb8.us.us38.i ]
  %_26.i.us.us.i.1 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.03.i.us.us.i.1, i64 8
  %_8.i.us.us.i.1 = load i64, ptr %iter.sroa.0.03.i.us.us.i.1, align 8
  %_6.i.us.us.i.1 = tail call i64 @llvm.fshl.i64(i64 %_8.i.us.us.i.1, i64 %bit.sroa.0.04.i.us.us.in.i.1, i64 1)
  store i64 %_6.i.us.us.i.1, ptr %iter.sroa.0.03.i.us.us.i.1, align 8
  %_20.i.us.us.i.1 = icmp eq ptr %_26.i.us.us.i.1, %_13.i.i
  br i1 %_20.i.us.us.i.1, label %bb8.us.us38.i.1, label %bb3.i.us.us.i.1
bb8.us.us38.i.1:
  %_46.us.us19.i.1 = add nuw nsw i32 %iter1.sroa.0.013.us.us18.i, 2
  %_20.us.us40.i.1 = shl i64 %1, 1
  %2 = or disjoint i64 %_20.us.us40.i.1, 1
  %exitcond55.not.i.1 = icmp eq i32 %_46.us.us19.i.1, 64
  br i1 %exitcond55.not.i.1, label %bb1.loopexit.split.us.split.us44.i, label %bb11.us.us17.i
bb1.loopexit.split.us.split.us44.i:
  store i64 %2, ptr %_42.us.i, align 8
  %_31.us.i = icmp eq ptr %a.0, %_42.us.i
  br i1 %_31.us.i, label %_ZN8routines6divide5words17h39f12d09d6537ac8E.exit, label %bb10.us.i
bb1.loopexit.split.i:
  store i64 %7, ptr %_42.i, align 8
  %_31.i = icmp eq ptr %a.0, %_42.i
  br i1 %_31.i, label %_ZN8routines6divide5words17h39f12d09d6537ac8E.exit, label %bb10.i
bb10.i:
  %iter.sroa.4.016.i = phi ptr [ %_42.i, %bb1.loopexit.split.i ], [ %_26.i, %bb10.lr.ph.i ]
  %_42.i = getelementptr inbounds i8, ptr %iter.sroa.4.016.i, i64 -8
  %_42.promoted.i = load i64, ptr %_42.i, align 8
  br label %bb11.i
bb11.i:
  %iter1.sroa.0.013.i = phi i32 [ 0, %bb10.i ], [ %_46.i, %bb8.i ]
  %3 = phi i64 [ %_42.promoted.i, %bb10.i ], [ %7, %bb8.i ]
  br label %bb3.i.i
bb3.i.i:
  %bit.sroa.0.04.i.i.in = phi i64 [ %_8.i.i, %bb3.i.i ], [ %3, %bb11.i ]
  %iter.sroa.0.03.i.i = phi ptr [ %_26.i.i, %bb3.i.i ], [ %remainder.0, %bb11.i ]
  %_26.i.i = getelementptr inbounds nuw i8, ptr %iter.sroa.0.03.i.i, i64 8
  %_8.i.i = load i64, ptr %iter.sroa.0.03.i.i, align 8
  %_6.i.i = tail call i64 @llvm.fshl.i64(i64 %_8.i.i, i64 %bit.sroa.0.04.i.i.in, i64 1)
  store i64 %_6.i.i, ptr %iter.sroa.0.03.i.i, align 8
  %_20.i.i = icmp eq ptr %_26.i.i, %_13.i.i
  br i1 %_20.i.i, label %_ZN8routines6divide8shift_in17h2d20cea3afc17743E.exit.i.loopexit, label %bb3.i.i
_ZN8routines6divide8shift_in17h2d20cea3afc17743E.exit.i.loopexit:
  %_46.i = add nuw nsw i32 %iter1.sroa.0.013.i, 1
  %overflowed.not.i = icmp slt i64 %_8.i.i, 0
  br label %bb1.i.i
bb1.i.i:
  %4 = phi i64 [ %5, %bb3.i4.i ], [ %..i.i.i.i, %_ZN8routines6divide8shift_in17h2d20cea3afc17743E.exit.i.loopexit ]
  %_2.i.i.i.not.i = icmp eq i64 %4, 0
  br i1 %_2.i.i.i.not.i, label %bb7.i, label %bb3.i4.i
bb3.i4.i:
  %5 = add nsw i64 %4, -1
  %_3.i.i.i.i.i = getelementptr inbounds nuw i64, ptr %remainder.0, i64 %5
  %_3.i1.i.i.i.i = getelementptr inbounds nuw i64, ptr %b.0, i64 %5
  %_3.val.i.i.i.i.i = load i64, ptr %_3.i.i.i.i.i, align 8
  %_4.val.i.i.i.i.i = load i64, ptr %_3.i1.i.i.i.i, align 8
  %_0.i.i.i.not.i.i.i = icmp eq i64 %_3.val.i.i.i.i.i, %_4.val.i.i.i.i.i
  br i1 %_0.i.i.i.not.i.i.i, label %bb1.i.i, label %bb14.i
bb14.i:
  %6 = icmp ugt i64 %_3.val.i.i.i.i.i, %_4.val.i.i.i.i.i
  %or.cond.i = or i1 %overflowed.not.i, %6
  br i1 %or.cond.i, label %bb7.i, label %bb8.i
bb8.i:
  %fits.sroa.0.0.i = phi i64 [ 0, %bb14.i ], [ 1, %bb4.i.i ]
  %_20.i = shl i64 %3, 1
  %7 = or disjoint i64 %fits.sroa.0.0.i, %_20.i
  %exitcond.not.i = icmp eq i32 %_46.i, 64
  br i1 %exitcond.not.i, label %bb1.loopexit.split.i, label %bb11.i
bb7.i:
  br label %bb4.i.i
bb4.i.i:
  %borrow.sroa.0.07.i.i = phi i128 [ %10, %bb4.i.i ], [ 0, %bb7.i ]
  %iter.sroa.8.06.i.i = phi i64 [ %8, %bb4.i.i ], [ 0, %bb7.i ]
  %8 = add nuw nsw i64 %iter.sroa.8.06.i.i, 1
  %_3.i.i.i5.i = getelementptr inbounds nuw i64, ptr %remainder.0, i64 %iter.sroa.8.06.i.i
  %_3.i1.i.i.i = getelementptr inbounds nuw i64, ptr %b.0, i64 %iter.sroa.8.06.i.i
  %other.i.i = load i64, ptr %_3.i1.i.i.i, align 8
  %_13.i6.i = load i64, ptr %_3.i.i.i5.i, align 8
  %_12.i.i = zext i64 %_13.i6.i to i128
  %_15.i.i = zext i64 %other.i.i to i128
  %9 = add nuw nsw i128 %borrow.sroa.0.07.i.i, %_15.i.i
  %difference.i.i = sub nsw i128 %_12.i.i, %9
  %_16.i.i = trunc i128 %difference.i.i to i64
  %10 = lshr i128 %difference.i.i, 127
  store i64 %_16.i.i, ptr %_3.i.i.i5.i, align 8
  %exitcond.not.i.i = icmp eq i64 %8, %..i.i.i.i
  br i1 %exitcond.not.i.i, label %bb8.i, label %bb4.i.i
_ZN8routines6divide5words17h39f12d09d6537ac8E.exit:
  ret void
}

define noundef float @__ptxc_exp10_f32(float noundef %x) unnamed_addr {
start:
  %0 = tail call noundef float @llvm.fma.f32(float %x, float 0x40026BB1C0000000, float 0.000000e+00)
  %_0.i.i.i.i = fneg float %0
  %1 = tail call noundef float @llvm.fma.f32(float %x, float 0x40026BB1C0000000, float %_0.i.i.i.i)
  %2 = tail call noundef float @llvm.fma.f32(float %x, float 0xBE612AABA0000000, float %1)
  %3 = tail call noundef float @llvm.fabs.f32(float %0)
  %_0.i.i.i = fcmp ogt float %3, 0x4060816CE0000000
  %4 = tail call float @llvm.copysign.f32(float 0x4060816CE0000000, float %0)
  %x.sroa.4.0.i.i = select i1 %_0.i.i.i, float 0.000000e+00, float %2
  %x.sroa.0.0.i.i = select i1 %_0.i.i.i, float %4, float %0
  %5 = tail call noundef float @llvm.fma.f32(float %x.sroa.0.0.i.i, float 0x3FF7154760000000, float 0x4168000000000000)
  %_0.i.i17.i = fadd float %5, 0xC168000000000000
  %_0.i23.i = fneg float %_0.i.i17.i
  %6 = tail call noundef float @llvm.fma.f32(float %_0.i23.i, float 0x3FE62E4300000000, float %x.sroa.0.0.i.i)
  %7 = tail call noundef float @llvm.fma.f32(float %_0.i23.i, float 0xBE205C6100000000, float %x.sroa.4.0.i.i)
  %_0.i.i25.i = fadd float %6, %7
  %8 = tail call noundef float @llvm.fma.f32(float %_0.i.i25.i, float 0x3F2A01A020000000, float 0x3F56C16C20000000)
  %9 = tail call noundef float @llvm.fma.f32(float %8, float %_0.i.i25.i, float 0x3F81111120000000)
  %10 = tail call noundef float @llvm.fma.f32(float %9, float %_0.i.i25.i, float 0x3FA5555560000000)
  %11 = tail call noundef float @llvm.fma.f32(float %10, float %_0.i.i25.i, float 0x3FC5555560000000)
  %12 = tail call noundef float @llvm.fma.f32(float %11, float %_0.i.i25.i, float 5.000000e-01)
  %_0.i1.i.i = fsub float %_0.i.i25.i, %6
  %_0.i4.i.i = fsub float %7, %_0.i1.i.i
  %_0.i2.i26.i = fsub float %_0.i.i25.i, %_0.i1.i.i
  %_0.i3.i27.i = fsub float %6, %_0.i2.i26.i
  %_0.i5.i.i = fadd float %_0.i4.i.i, %_0.i3.i27.i
  %_2.i.i.i = bitcast float %5 to i32
  %_10.i.i = add i32 %_2.i.i.i, -1262485504
  %_0.i.i34.i = fadd float %_0.i.i25.i, 1.000000e+00
  %_0.i1.i35.i = fadd float %_0.i.i34.i, -1.000000e+00
  %_0.i2.i36.i = fsub float %_0.i.i25.i, %_0.i1.i35.i
  %_0.i37.i = fmul float %_0.i.i25.i, %_0.i.i25.i
  %_0.i38.i = fmul float %_0.i.i34.i, %_0.i5.i.i
  %13 = tail call noundef float @llvm.fma.f32(float %_0.i37.i, float %12, float %_0.i38.i)
  %_0.i39.i = fadd float %_0.i2.i36.i, %13
  %_0.i40.i = fadd float %_0.i.i34.i, %_0.i39.i
  %_5.i41.i = ashr i32 %_10.i.i, 1
  %_5.i.i.i = shl i32 %_5.i41.i, 23
  %_2.i.i42.i = add i32 %_5.i.i.i, 1065353216
  %_0.i.i.i43.i = bitcast i32 %_2.i.i42.i to float
  %_0.i.i44.i = fmul float %_0.i40.i, %_0.i.i.i43.i
  %_7.i45.i = sub i32 %_2.i.i.i, %_5.i41.i
  %_5.i1.i.i = shl i32 %_7.i45.i, 23
  %_2.i2.i.i = add i32 %_5.i1.i.i, 1065353216
  %_0.i.i3.i.i = bitcast i32 %_2.i2.i.i to float
  %_0.i4.i46.i = fmul float %_0.i.i44.i, %_0.i.i3.i.i
  ret float %_0.i4.i46.i
}

define noundef double @__ptxc_exp10_f64(double noundef %x) unnamed_addr {
start:
  %0 = tail call noundef double @llvm.fma.f64(double %x, double 0x40026BB1BBB55516, double 0.000000e+00)
  %_0.i.i.i.i = fneg double %0
  %1 = tail call noundef double @llvm.fma.f64(double %x, double 0x40026BB1BBB55516, double %_0.i.i.i.i)
  %2 = tail call noundef double @llvm.fma.f64(double %x, double 0xBCAF48AD494EA3E9, double %1)
  %3 = tail call noundef double @llvm.fabs.f64(double %0)
  %_0.i.i.i = fcmp ogt double %3, 0x40909E8992ABDC88
  %4 = tail call double @llvm.copysign.f64(double 0x40909E8992ABDC88, double %0)
  %x.sroa.4.0.i.i = select i1 %_0.i.i.i, double 0.000000e+00, double %2
  %x.sroa.0.0.i.i = select i1 %_0.i.i.i, double %4, double %0
  %5 = tail call noundef double @llvm.fma.f64(double %x.sroa.0.0.i.i, double 0x3FF71547652B82FE, double 0x4338000000000000)
  %_0.i.i16.i = fadd double %5, 0xC338000000000000
  %_0.i20.i = fneg double %_0.i.i16.i
  %6 = tail call noundef double @llvm.fma.f64(double %_0.i20.i, double 0x3FE62E42FEFA39EF, double %x.sroa.0.0.i.i)
  %7 = tail call noundef double @llvm.fma.f64(double %_0.i20.i, double 0x3C7ABC9E3B39803F, double %x.sroa.4.0.i.i)
  %_0.i.i22.i = fadd double %6, %7
  %8 = tail call noundef double @llvm.fma.f64(double %_0.i.i22.i, double 0x3DE6124613A86D09, double 0x3E21EED8EFF8D898)
  %9 = tail call noundef double @llvm.fma.f64(double %8, double %_0.i.i22.i, double 0x3E5AE64567F544E4)
  %10 = tail call noundef double @llvm.fma.f64(double %9, double %_0.i.i22.i, double 0x3E927E4FB7789F5C)
  %11 = tail call noundef double @llvm.fma.f64(double %10, double %_0.i.i22.i, double 0x3EC71DE3A556C734)
  %12 = tail call noundef double @llvm.fma.f64(double %11, double %_0.i.i22.i, double 0x3EFA01A01A01A01A)
  %13 = tail call noundef double @llvm.fma.f64(double %12, double %_0.i.i22.i, double 0x3F2A01A01A01A01A)
  %14 = tail call noundef double @llvm.fma.f64(double %13, double %_0.i.i22.i, double 0x3F56C16C16C16C17)
  %15 = tail call noundef double @llvm.fma.f64(double %14, double %_0.i.i22.i, double 0x3F81111111111111)
  %16 = tail call noundef double @llvm.fma.f64(double %15, double %_0.i.i22.i, double 0x3FA5555555555555)
  %17 = tail call noundef double @llvm.fma.f64(double %16, double %_0.i.i22.i, double 0x3FC5555555555555)
  %18 = tail call noundef double @llvm.fma.f64(double %17, double %_0.i.i22.i, double 5.000000e-01)
  %_0.i1.i23.i = fsub double %_0.i.i22.i, %6
  %_0.i4.i.i = fsub double %7, %_0.i1.i23.i
  %_0.i2.i.i = fsub double %_0.i.i22.i, %_0.i1.i23.i
  %_0.i3.i.i = fsub double %6, %_0.i2.i.i
  %_0.i5.i.i = fadd double %_0.i4.i.i, %_0.i3.i.i
  %_0.i1.i.i = bitcast double %5 to i64
  %_9.i17.i = trunc i64 %_0.i1.i.i to i32
  %_0.i.i31.i = fadd double %_0.i.i22.i, 1.000000e+00
  %_0.i1.i32.i = fadd double %_0.i.i31.i, -1.000000e+00
  %_0.i2.i33.i = fsub double %_0.i.i22.i, %_0.i1.i32.i
  %_0.i34.i = fmul double %_0.i.i22.i, %_0.i.i22.i
  %_0.i35.i = fmul double %_0.i.i31.i, %_0.i5.i.i
  %19 = tail call noundef double @llvm.fma.f64(double %_0.i34.i, double %18, double %_0.i35.i)
  %_0.i36.i = fadd double %_0.i2.i33.i, %19
  %_0.i37.i = fadd double %_0.i.i31.i, %_0.i36.i
  %_5.i38.i = ashr i32 %_9.i17.i, 1
  %_5.i.i.i = add nsw i32 %_5.i38.i, 1023
  %_3.i.i39.i = zext i32 %_5.i.i.i to i64
  %_2.i.i.i = shl i64 %_3.i.i39.i, 52
  %_0.i.i.i40.i = bitcast i64 %_2.i.i.i to double
  %_0.i.i41.i = fmul double %_0.i37.i, %_0.i.i.i40.i
  %_7.i42.i = add i32 %_9.i17.i, 1023
  %_5.i1.i.i = sub i32 %_7.i42.i, %_5.i38.i
  %_3.i2.i.i = zext i32 %_5.i1.i.i to i64
  %_2.i3.i.i = shl i64 %_3.i2.i.i, 52
  %_0.i.i4.i.i = bitcast i64 %_2.i3.i.i to double
  %_0.i5.i43.i = fmul double %_0.i.i41.i, %_0.i.i4.i.i
  ret double %_0.i5.i43.i
}

define noundef float @__ptxc_exp2_f32(float noundef %x) unnamed_addr {
start:
  %0 = tail call noundef float @llvm.fabs.f32(float %x)
  %_0.i.i.i = fcmp ogt float %0, 1.905000e+02
  %1 = tail call float @llvm.copysign.f32(float 1.905000e+02, float %x)
  %_0.sroa.0.0.i.i = select i1 %_0.i.i.i, float %1, float %x
  %2 = fadd float %_0.sroa.0.0.i.i, 0x4168000000000000
  %_0.i.i5.i = fadd float %2, 0xC168000000000000
  %_0.i9.i = fsub float %_0.sroa.0.0.i.i, %_0.i.i5.i
  %3 = tail call noundef float @llvm.fma.f32(float %_0.i9.i, float 0x3FE62E4300000000, float 0.000000e+00)
  %4 = tail call noundef float @llvm.fma.f32(float %3, float 0x3F2A01A020000000, float 0x3F56C16C20000000)
  %5 = tail call noundef float @llvm.fma.f32(float %4, float %3, float 0x3F81111120000000)
  %6 = tail call noundef float @llvm.fma.f32(float %5, float %3, float 0x3FA5555560000000)
  %7 = tail call noundef float @llvm.fma.f32(float %6, float %3, float 0x3FC5555560000000)
  %8 = tail call noundef float @llvm.fma.f32(float %7, float %3, float 5.000000e-01)
  %_0.i.i.i.i = fneg float %3
  %9 = tail call noundef float @llvm.fma.f32(float %_0.i9.i, float 0x3FE62E4300000000, float %_0.i.i.i.i)
  %10 = tail call noundef float @llvm.fma.f32(float %_0.i9.i, float 0xBE205C6100000000, float %9)
  %_2.i.i.i = bitcast float %2 to i32
  %_10.i.i = add i32 %_2.i.i.i, -1262485504
  %_0.i.i13.i = fadd float %3, 1.000000e+00
  %_0.i1.i.i = fadd float %_0.i.i13.i, -1.000000e+00
  %_0.i2.i14.i = fsub float %3, %_0.i1.i.i
  %_0.i.i = fmul float %3, %3
  %_0.i15.i = fmul float %_0.i.i13.i, %10
  %11 = tail call noundef float @llvm.fma.f32(float %_0.i.i, float %8, float %_0.i15.i)
  %_0.i16.i = fadd float %_0.i2.i14.i, %11
  %_0.i17.i = fadd float %_0.i.i13.i, %_0.i16.i
  %_5.i18.i = ashr i32 %_10.i.i, 1
  %_5.i.i.i = shl i32 %_5.i18.i, 23
  %_2.i.i19.i = add i32 %_5.i.i.i, 1065353216
  %_0.i.i.i20.i = bitcast i32 %_2.i.i19.i to float
  %_0.i.i21.i = fmul float %_0.i17.i, %_0.i.i.i20.i
  %_7.i.i = sub i32 %_2.i.i.i, %_5.i18.i
  %_5.i1.i.i = shl i32 %_7.i.i, 23
  %_2.i2.i.i = add i32 %_5.i1.i.i, 1065353216
  %_0.i.i3.i.i = bitcast i32 %_2.i2.i.i to float
  %_0.i4.i.i = fmul float %_0.i.i21.i, %_0.i.i3.i.i
  ret float %_0.i4.i.i
}

define noundef double @__ptxc_exp2_f64(double noundef %x) unnamed_addr {
start:
  %0 = tail call noundef double @llvm.fabs.f64(double %x)
  %_0.i.i.i = fcmp ogt double %0, 1.534500e+03
  %1 = tail call double @llvm.copysign.f64(double 1.534500e+03, double %x)
  %_0.sroa.0.0.i.i = select i1 %_0.i.i.i, double %1, double %x
  %2 = fadd double %_0.sroa.0.0.i.i, 0x4338000000000000
  %_0.i.i5.i = fadd double %2, 0xC338000000000000
  %_0.i9.i = fsub double %_0.sroa.0.0.i.i, %_0.i.i5.i
  %3 = tail call noundef double @llvm.fma.f64(double %_0.i9.i, double 0x3FE62E42FEFA39EF, double 0.000000e+00)
  %4 = tail call noundef double @llvm.fma.f64(double %3, double 0x3DE6124613A86D09, double 0x3E21EED8EFF8D898)
  %5 = tail call noundef double @llvm.fma.f64(double %4, double %3, double 0x3E5AE64567F544E4)
  %6 = tail call noundef double @llvm.fma.f64(double %5, double %3, double 0x3E927E4FB7789F5C)
  %7 = tail call noundef double @llvm.fma.f64(double %6, double %3, double 0x3EC71DE3A556C734)
  %8 = tail call noundef double @llvm.fma.f64(double %7, double %3, double 0x3EFA01A01A01A01A)
  %9 = tail call noundef double @llvm.fma.f64(double %8, double %3, double 0x3F2A01A01A01A01A)
  %10 = tail call noundef double @llvm.fma.f64(double %9, double %3, double 0x3F56C16C16C16C17)
  %11 = tail call noundef double @llvm.fma.f64(double %10, double %3, double 0x3F81111111111111)
  %12 = tail call noundef double @llvm.fma.f64(double %11, double %3, double 0x3FA5555555555555)
  %13 = tail call noundef double @llvm.fma.f64(double %12, double %3, double 0x3FC5555555555555)
  %14 = tail call noundef double @llvm.fma.f64(double %13, double %3, double 5.000000e-01)
  %_0.i.i.i.i = fneg double %3
  %15 = tail call noundef double @llvm.fma.f64(double %_0.i9.i, double 0x3FE62E42FEFA39EF, double %_0.i.i.i.i)
  %16 = tail call noundef double @llvm.fma.f64(double %_0.i9.i, double 0x3C7ABC9E3B39803F, double %15)
  %_0.i1.i.i = bitcast double %2 to i64
  %_9.i6.i = trunc i64 %_0.i1.i.i to i32
  %_0.i.i13.i = fadd double %3, 1.000000e+00
  %_0.i1.i14.i = fadd double %_0.i.i13.i, -1.000000e+00
  %_0.i2.i.i = fsub double %3, %_0.i1.i14.i
  %_0.i.i = fmul double %3, %3
  %_0.i15.i = fmul double %_0.i.i13.i, %16
  %17 = tail call noundef double @llvm.fma.f64(double %_0.i.i, double %14, double %_0.i15.i)
  %_0.i16.i = fadd double %_0.i2.i.i, %17
  %_0.i17.i = fadd double %_0.i.i13.i, %_0.i16.i
  %_5.i18.i = ashr i32 %_9.i6.i, 1
  %_5.i.i.i = add nsw i32 %_5.i18.i, 1023
  %_3.i.i.i = zext i32 %_5.i.i.i to i64
  %_2.i.i.i = shl i64 %_3.i.i.i, 52
  %_0.i.i.i19.i = bitcast i64 %_2.i.i.i to double
  %_0.i.i20.i = fmul double %_0.i17.i, %_0.i.i.i19.i
  %_7.i.i = add i32 %_9.i6.i, 1023
  %_5.i1.i.i = sub i32 %_7.i.i, %_5.i18.i
  %_3.i2.i.i = zext i32 %_5.i1.i.i to i64
  %_2.i3.i.i = shl i64 %_3.i2.i.i, 52
  %_0.i.i4.i.i = bitcast i64 %_2.i3.i.i to double
  %_0.i5.i.i = fmul double %_0.i.i20.i, %_0.i.i4.i.i
  ret double %_0.i5.i.i
}

define noundef float @__ptxc_exp_f32(float noundef %x) unnamed_addr {
start:
  %0 = tail call noundef float @llvm.fabs.f32(float %x)
  %_0.i.i = fcmp ogt float %0, 0x4060816CE0000000
  %1 = tail call float @llvm.copysign.f32(float 0x4060816CE0000000, float %x)
  %x.sroa.0.0.i = select i1 %_0.i.i, float %1, float %x
  %2 = tail call noundef float @llvm.fma.f32(float %x.sroa.0.0.i, float 0x3FF7154760000000, float 0x4168000000000000)
  %_0.i.i12 = fadd float %2, 0xC168000000000000
  %_0.i16 = fneg float %_0.i.i12
  %3 = tail call noundef float @llvm.fma.f32(float %_0.i16, float 0x3FE62E4300000000, float %x.sroa.0.0.i)
  %4 = tail call noundef float @llvm.fma.f32(float %_0.i16, float 0xBE205C6100000000, float 0.000000e+00)
  %_0.i.i18 = fadd float %3, %4
  %5 = tail call noundef float @llvm.fma.f32(float %_0.i.i18, float 0x3F2A01A020000000, float 0x3F56C16C20000000)
  %6 = tail call noundef float @llvm.fma.f32(float %5, float %_0.i.i18, float 0x3F81111120000000)
  %7 = tail call noundef float @llvm.fma.f32(float %6, float %_0.i.i18, float 0x3FA5555560000000)
  %8 = tail call noundef float @llvm.fma.f32(float %7, float %_0.i.i18, float 0x3FC5555560000000)
  %9 = tail call noundef float @llvm.fma.f32(float %8, float %_0.i.i18, float 5.000000e-01)
  %_0.i1.i = fsub float %_0.i.i18, %3
  %_0.i4.i = fsub float %4, %_0.i1.i
  %_0.i2.i19 = fsub float %_0.i.i18, %_0.i1.i
  %_0.i3.i20 = fsub float %3, %_0.i2.i19
  %_0.i5.i = fadd float %_0.i4.i, %_0.i3.i20
  %_2.i.i = bitcast float %2 to i32
  %_10.i = add i32 %_2.i.i, -1262485504
  %_0.i.i26 = fadd float %_0.i.i18, 1.000000e+00
  %_0.i1.i27 = fadd float %_0.i.i26, -1.000000e+00
  %_0.i2.i28 = fsub float %_0.i.i18, %_0.i1.i27
  %_0.i29 = fmul float %_0.i.i18, %_0.i.i18
  %_0.i30 = fmul float %_0.i.i26, %_0.i5.i
  %10 = tail call noundef float @llvm.fma.f32(float %_0.i29, float %9, float %_0.i30)
  %_0.i31 = fadd float %_0.i2.i28, %10
  %_0.i32 = fadd float %_0.i.i26, %_0.i31
  %_5.i33 = ashr i32 %_10.i, 1
  %_5.i.i = shl i32 %_5.i33, 23
  %_2.i.i34 = add i32 %_5.i.i, 1065353216
  %_0.i.i.i35 = bitcast i32 %_2.i.i34 to float
  %_0.i.i36 = fmul float %_0.i32, %_0.i.i.i35
  %_7.i37 = sub i32 %_2.i.i, %_5.i33
  %_5.i1.i = shl i32 %_7.i37, 23
  %_2.i2.i = add i32 %_5.i1.i, 1065353216
  %_0.i.i3.i = bitcast i32 %_2.i2.i to float
  %_0.i4.i38 = fmul float %_0.i.i36, %_0.i.i3.i
  ret float %_0.i4.i38
}

define noundef double @__ptxc_exp_f64(double noundef %x) unnamed_addr {
start:
  %0 = tail call noundef double @llvm.fabs.f64(double %x)
  %_0.i.i = fcmp ogt double %0, 0x40909E8992ABDC88
  %1 = tail call double @llvm.copysign.f64(double 0x40909E8992ABDC88, double %x)
  %x.sroa.0.0.i = select i1 %_0.i.i, double %1, double %x
  %2 = tail call noundef double @llvm.fma.f64(double %x.sroa.0.0.i, double 0x3FF71547652B82FE, double 0x4338000000000000)
  %_0.i.i12 = fadd double %2, 0xC338000000000000
  %_0.i16 = fneg double %_0.i.i12
  %3 = tail call noundef double @llvm.fma.f64(double %_0.i16, double 0x3FE62E42FEFA39EF, double %x.sroa.0.0.i)
  %4 = tail call noundef double @llvm.fma.f64(double %_0.i16, double 0x3C7ABC9E3B39803F, double 0.000000e+00)
  %_0.i.i18 = fadd double %3, %4
  %5 = tail call noundef double @llvm.fma.f64(double %_0.i.i18, double 0x3DE6124613A86D09, double 0x3E21EED8EFF8D898)
  %6 = tail call noundef double @llvm.fma.f64(double %5, double %_0.i.i18, double 0x3E5AE64567F544E4)
  %7 = tail call noundef double @llvm.fma.f64(double %6, double %_0.i.i18, double 0x3E927E4FB7789F5C)
  %8 = tail call noundef double @llvm.fma.f64(double %7, double %_0.i.i18, double 0x3EC71DE3A556C734)
  %9 = tail call noundef double @llvm.fma.f64(double %8, double %_0.i.i18, double 0x3EFA01A01A01A01A)
  %10 = tail call noundef double @llvm.fma.f64(double %9, double %_0.i.i18, double 0x3F2A01A01A01A01A)
  %11 = tail call noundef double @llvm.fma.f64(double %10, double %_0.i.i18, double 0x3F56C16C16C16C17)
  %12 = tail call noundef double @llvm.fma.f64(double %11, double %_0.i.i18, double 0x3F81111111111111)
  %13 = tail call noundef double @llvm.fma.f64(double %12, double %_0.i.i18, double 0x3FA5555555555555)
  %14 = tail call noundef double @llvm.fma.f64(double %13, double %_0.i.i18, double 0x3FC5555555555555)
  %15 = tail call noundef double @llvm.fma.f64(double %14, double %_0.i.i18, double 5.000000e-01)
  %_0.i1.i19 = fsub double %_0.i.i18, %3
  %_0.i4.i = fsub double %4, %_0.i1.i19
  %_0.i2.i = fsub double %_0.i.i18, %_0.i1.i19
  %_0.i3.i = fsub double %3, %_0.i2.i
  %_0.i5.i = fadd double %_0.i4.i, %_0.i3.i
  %_0.i1.i = bitcast double %2 to i64
  %_9.i13 = trunc i64 %_0.i1.i to i32
  %_0.i.i26 = fadd double %_0.i.i18, 1.000000e+00
  %_0.i1.i27 = fadd double %_0.i.i26, -1.000000e+00
  %_0.i2.i28 = fsub double %_0.i.i18, %_0.i1.i27
  %_0.i29 = fmul double %_0.i.i18, %_0.i.i18
  %_0.i30 = fmul double %_0.i.i26, %_0.i5.i
  %16 = tail call noundef double @llvm.fma.f64(double %_0.i29, double %15, double %_0.i30)
  %_0.i31 = fadd double %_0.i2.i28, %16
  %_0.i32 = fadd double %_0.i.i26, %_0.i31
  %_5.i33 = ashr i32 %_9.i13, 1
  %_5.i.i = add nsw i32 %_5.i33, 1023
  %_3.i.i34 = zext i32 %_5.i.i to i64
  %_2.i.i = shl i64 %_3.i.i34, 52
  %_0.i.i.i35 = bitcast i64 %_2.i.i to double
  %_0.i.i36 = fmul double %_0.i32, %_0.i.i.i35
  %_7.i37 = add i32 %_9.i13, 1023
  %_5.i1.i = sub i32 %_7.i37, %_5.i33
  %_3.i2.i = zext i32 %_5.i1.i to i64
  %_2.i3.i = shl i64 %_3.i2.i, 52
  %_0.i.i4.i = bitcast i64 %_2.i3.i to double
  %_0.i5.i38 = fmul double %_0.i.i36, %_0.i.i4.i
  ret double %_0.i5.i38
}

define noundef range(i128 79483680310451141337544837807701229568, 1) i128 @__ptxc_extend_f64(double noundef %x) unnamed_addr {
start:
  %_3.i = bitcast double %x to i64
  %0 = icmp sgt i64 %_3.i, -1
  %sign.sroa.0.0.i.i = select i1 %0, i128 0, i128 -170141183460469231731687303715884105728
  %1 = tail call double @llvm.fabs.f64(double %x)
  %2 = bitcast double %1 to i64
  %_12.i.i = zext nneg i64 %2 to i128
  %_28.i.i = icmp samesign ult i64 %2, 9218868437227405312
  br i1 %_28.i.i, label %bb9.i.i, label %bb10.i.i
bb10.i.i:
  %3 = icmp eq i64 %2, 9218868437227405312
  %4 = shl nuw nsw i128 %_12.i.i, 60
  %5 = or i128 %4, 170138587312039964317873038467719495680
  %_14.sroa.0.0.i.i = select i1 %3, i128 170135991163610696904058773219554885632, i128 %5
  %6 = or disjoint i128 %_14.sroa.0.0.i.i, %sign.sroa.0.0.i.i
  br label %_ZN8routines4quad6extend17h84af2f1094553d00E.exit
bb9.i.i:
  %_32.i.i = lshr i64 %2, 52
  %_31.i.i = trunc nuw nsw i64 %_32.i.i to i32
  %7 = tail call i32 @llvm.usub.sat.i32(i32 %_31.i.i, i32 1)
  %_35.i.i = zext nneg i32 %7 to i128
  %_34.i.i = shl nuw nsw i128 %_35.i.i, 52
  %8 = icmp eq i128 %_34.i.i, %_12.i.i
  br i1 %8, label %_ZN8routines4quad6extend17h84af2f1094553d00E.exit, label %bb5.i.i.i
bb5.i.i.i:
  %_33.i.i = sub nsw i128 %_12.i.i, %_34.i.i
  %9 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_33.i.i, i1 true)
  %10 = trunc nuw nsw i128 %9 to i32
  %significand.i.i.i = shl i128 %_33.i.i, %9
  %exponent.i.i.i = add nuw nsw i32 %7, 15435
  %steps.i.i.i = sub nuw nsw i32 %exponent.i.i.i, %10
  %11 = lshr i128 %significand.i.i.i, 13
  %12 = and i128 %significand.i.i.i, 8191
  %_50.i.i.i = icmp ne i128 %12, 0
  %_49.i.i.i = zext i1 %_50.i.i.i to i128
  %kept.i.i.i = lshr i128 %significand.i.i.i, 15
  %_48.sroa.0.0.masked.i.i.i = and i128 %11, 3
  %guards.i.i.i = or i128 %_48.sroa.0.0.masked.i.i.i, %_49.i.i.i
  %_29.i.i.i = and i128 %kept.i.i.i, 1
  %_28.i.i.i = add nuw nsw i128 %guards.i.i.i, %_29.i.i.i
  %_27.i.i.i = icmp samesign ugt i128 %_28.i.i.i, 2
  %_26.i.i.i = zext i1 %_27.i.i.i to i128
  %_33.i.i.i = zext nneg i32 %steps.i.i.i to i128
  %_32.i.i.i = shl nuw nsw i128 %_33.i.i.i, 112
  %13 = or disjoint i128 %kept.i.i.i, %sign.sroa.0.0.i.i
  %_31.i.i.i = add nuw nsw i128 %13, %_32.i.i.i
  %14 = add nuw nsw i128 %_31.i.i.i, %_26.i.i.i
  br label %_ZN8routines4quad6extend17h84af2f1094553d00E.exit
_ZN8routines4quad6extend17h84af2f1094553d00E.exit:
  %_0.sroa.0.0.i.i = phi i128 [ %6, %bb10.i.i ], [ %sign.sroa.0.0.i.i, %bb9.i.i ], [ %14, %bb5.i.i.i ]
  ret i128 %_0.sroa.0.0.i.i
}

define noundef i128 @__ptxc_floor_f128(i128 noundef %a) unnamed_addr {
start:
  %_24.i.i = and i128 %a, 170141183460469231731687303715884105727
  %_23.i.i = lshr i128 %_24.i.i, 112
  %_22.i.i = trunc nuw nsw i128 %_23.i.i to i32
  %0 = tail call i32 @llvm.usub.sat.i32(i32 %_22.i.i, i32 1)
  %places.i.i = sub nsw i32 110, %0
  %_4.i.i = icmp samesign ugt i32 %0, 16493
  br i1 %_4.i.i, label %bb1.i.i, label %bb5.i.i
bb5.i.i:
  %_7.i.i = icmp samesign ult i128 %_24.i.i, 85065399433376081038215121361612832768
  br i1 %_7.i.i, label %bb7.i.i, label %bb6.i.i
bb1.i.i:
  %_5.i.i = icmp samesign ugt i128 %_24.i.i, 170135991163610696904058773219554885632
  %.a.i.i = select i1 %_5.i.i, i128 170138587312039964317873038467719495680, i128 %a
  br label %_ZN8routines4quad5floor17h4840383f9bf54a2dE.exit
bb6.i.i:
  %1 = and i32 %places.i.i, 127
  %2 = zext nneg i32 %1 to i128
  %3 = shl nsw i128 -1, %2
  %4 = and i128 %3, %a
  %5 = shl nuw i128 1, %2
  br label %bb8.i.i
bb7.i.i:
  %6 = and i128 %a, -170141183460469231731687303715884105728
  br label %bb8.i.i
bb8.i.i:
  %unit.sroa.0.0.i.i = phi i128 [ 85065399433376081038215121361612832768, %bb7.i.i ], [ %5, %bb6.i.i ]
  %whole.sroa.0.0.i.i = phi i128 [ %6, %bb7.i.i ], [ %4, %bb6.i.i ]
  %_14.not.i.i = icmp eq i128 %whole.sroa.0.0.i.i, %a
  br i1 %_14.not.i.i, label %_ZN8routines4quad5floor17h4840383f9bf54a2dE.exit, label %bb9.i.i
bb9.i.i:
  %_0.i.i = icmp slt i128 %a, 0
  %7 = select i1 %_0.i.i, i128 %unit.sroa.0.0.i.i, i128 0
  %spec.select.i.i = add i128 %whole.sroa.0.0.i.i, %7
  br label %_ZN8routines4quad5floor17h4840383f9bf54a2dE.exit
_ZN8routines4quad5floor17h4840383f9bf54a2dE.exit:
  %_0.sroa.0.0.i.i = phi i128 [ %.a.i.i, %bb1.i.i ], [ %spec.select.i.i, %bb9.i.i ], [ %a, %bb8.i.i ]
  ret i128 %_0.sroa.0.0.i.i
}

define noundef i128 @__ptxc_fma_f128(i128 noundef %a, i128 noundef %b, i128 noundef %c) unnamed_addr {
start:
  %0 = and i128 %a, 170141183460469231731687303715884105727
  %1 = add nsw i128 %0, -1
  %spec.select.i.i.i = icmp ult i128 %1, 170135991163610696904058773219554885631
  %2 = and i128 %b, 170141183460469231731687303715884105727
  br i1 %spec.select.i.i.i, label %bb2.i, label %bb10.i
bb2.i:
  %3 = add nsw i128 %2, -1
  %spec.select.i.i76.i = icmp ult i128 %3, 170135991163610696904058773219554885631
  %_6.i = and i128 %c, 170141183460469231731687303715884105727
  br i1 %spec.select.i.i76.i, label %bb6.i, label %bb10.i
bb10.i:
  %..i.i.i = tail call noundef range(i128 0, -170141183460469231731687303715884105728) i128 @llvm.umin.i128(i128 range(i128 0, -170141183460469231731687303715884105728) %2, i128 range(i128 0, -170141183460469231731687303715884105728) %0)
  %..i1.i.i = tail call noundef range(i128 0, -170141183460469231731687303715884105728) i128 @llvm.umax.i128(i128 range(i128 0, -170141183460469231731687303715884105728) %2, i128 range(i128 0, -170141183460469231731687303715884105728) %0)
  %4 = icmp eq i128 %..i.i.i, 0
  br i1 %4, label %bb4.i.i, label %bb6.i.i
bb4.i.i:
  %_7.i81.i = icmp samesign ult i128 %..i1.i.i, 170135991163610696904058773219554885632
  br i1 %_7.i81.i, label %bb8.i82.i, label %_ZN8routines4quad15special_product17h4cae03233f090e59E.exit.i
bb8.i82.i:
  %_9.i83.i = xor i128 %b, %a
  %5 = and i128 %_9.i83.i, -170141183460469231731687303715884105728
  br label %_ZN8routines4quad15special_product17h4cae03233f090e59E.exit.i
bb6.i.i:
  %6 = icmp eq i128 %..i1.i.i, 170135991163610696904058773219554885632
  br i1 %6, label %bb7.i79.i, label %_ZN8routines4quad15special_product17h4cae03233f090e59E.exit.i
bb7.i79.i:
  %_11.i80.i = xor i128 %b, %a
  %_10.i.i = and i128 %_11.i80.i, -170141183460469231731687303715884105728
  %7 = or disjoint i128 %_10.i.i, 170135991163610696904058773219554885632
  br label %_ZN8routines4quad15special_product17h4cae03233f090e59E.exit.i
_ZN8routines4quad15special_product17h4cae03233f090e59E.exit.i:
  %_0.sroa.0.0.i.i = phi i128 [ %5, %bb8.i82.i ], [ %7, %bb7.i79.i ], [ 170138587312039964317873038467719495680, %bb6.i.i ], [ 170138587312039964317873038467719495680, %bb4.i.i ]
  %_4.i.i.i = and i128 %_0.sroa.0.0.i.i, 170141183460469231731687303715884105727
  %_5.i.i.i = and i128 %c, 170141183460469231731687303715884105727
  %_3.not.i.i.i = icmp samesign ult i128 %_4.i.i.i, %_5.i.i.i
  %.a1.i.i.i = select i1 %_3.not.i.i.i, i128 %c, i128 %_0.sroa.0.0.i.i
  %a1..i.i.i = select i1 %_3.not.i.i.i, i128 %_0.sroa.0.0.i.i, i128 %c
  %_6.i.i.i = and i128 %.a1.i.i.i, 170141183460469231731687303715884105727
  %_7.i.i.i = icmp samesign ugt i128 %_6.i.i.i, 170135991163610696904058773219554885631
  br i1 %_7.i.i.i, label %bb7.i.i.i, label %bb5.i.i.i
bb7.i.i.i:
  %_8.not.i.i.i = icmp ne i128 %_6.i.i.i, 170135991163610696904058773219554885632
  %_9.i.i.i = xor i128 %_0.sroa.0.0.i.i, %c
  %8 = icmp eq i128 %_9.i.i.i, -170141183460469231731687303715884105728
  %or.cond.i.i.i = or i1 %8, %_8.not.i.i.i
  %spec.select.i.i84.i = select i1 %or.cond.i.i.i, i128 170138587312039964317873038467719495680, i128 %.a1.i.i.i
  br label %_ZN8routines4quad3fma17h36cc77e5ae25bf7fE.exit
bb5.i.i.i:
  %_10.i.i.i = xor i128 %_0.sroa.0.0.i.i, %c
  %9 = icmp eq i128 %_10.i.i.i, -170141183460469231731687303715884105728
  br i1 %9, label %_ZN8routines4quad3fma17h36cc77e5ae25bf7fE.exit, label %bb14.i.i.i
bb14.i.i.i:
  %_21.i.i.i = lshr i128 %_6.i.i.i, 112
  %_20.i.i.i = trunc nuw nsw i128 %_21.i.i.i to i32
  %10 = tail call i32 @llvm.usub.sat.i32(i32 %_20.i.i.i, i32 1)
  %_27.i.i.i = zext nneg i32 %10 to i128
  %_33.i.i.i = lshr i128 %a1..i.i.i, 112
  %11 = trunc nuw nsw i128 %_33.i.i.i to i32
  %_31.i.i.i = and i32 %11, 32767
  %12 = tail call i32 @llvm.usub.sat.i32(i32 %_31.i.i.i, i32 1)
  %_38.i.i.i = zext nneg i32 %12 to i128
  %13 = shl i128 %_27.i.i.i, 120
  %14 = shl i128 %.a1.i.i.i, 8
  %large.i.i.i = sub i128 %14, %13
  %15 = shl i128 %_38.i.i.i, 120
  %16 = shl i128 %a1..i.i.i, 8
  %_13.i.i.i = sub i128 %16, %15
  %_15.i.i.i = sub nsw i32 %10, %12
  %_46.i.i.i = icmp ult i32 %_15.i.i.i, 128
  %17 = zext nneg i32 %_15.i.i.i to i128
  %18 = lshr i128 %_13.i.i.i, %17
  %19 = shl i128 %18, %17
  %_45.sroa.0.0.i.i.i = select i1 %_46.i.i.i, i128 %19, i128 0
  %_42.sroa.0.0.i.i.i = select i1 %_46.i.i.i, i128 %18, i128 0
  %_44.i.i.i = icmp ne i128 %_45.sroa.0.0.i.i.i, %_13.i.i.i
  %_43.i.i.i = zext i1 %_44.i.i.i to i128
  %small.i.i.i = or i128 %_42.sroa.0.0.i.i.i, %_43.i.i.i
  %20 = icmp slt i128 %_10.i.i.i, 0
  %21 = sub i128 0, %small.i.i.i
  %_16.sroa.0.0.p.i.i.i = select i1 %20, i128 %21, i128 %small.i.i.i
  %_16.sroa.0.0.i.i.i = add i128 %_16.sroa.0.0.p.i.i.i, %large.i.i.i
  %sign.sroa.0.0.i.i.i.i = and i128 %.a1.i.i.i, -170141183460469231731687303715884105728
  %22 = icmp eq i128 %_16.sroa.0.0.i.i.i, 0
  br i1 %22, label %_ZN8routines4quad3fma17h36cc77e5ae25bf7fE.exit, label %bb5.i.i.i.i
bb5.i.i.i.i:
  %_18.i.i.i = add nsw i32 %10, -16502
  %23 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_16.sroa.0.0.i.i.i, i1 true)
  %24 = trunc nuw nsw i128 %23 to i32
  %exponent.i.i.i.i = sub nsw i32 %_18.i.i.i, %24
  %_13.not.i.i.i.i = icmp slt i32 %exponent.i.i.i.i, 16257
  br i1 %_13.not.i.i.i.i, label %bb8.i.i.i.i, label %bb7.i.i.i.i
bb8.i.i.i.i:
  %25 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i.i.i, i32 -16509)
  %steps.i.i.i.i = add nsw i32 %25, 16509
  %significand.i.i.i.i = shl i128 %_16.sroa.0.0.i.i.i, %23
  %reass.sub.i.i.i = sub nsw i32 %25, %exponent.i.i.i.i
  %_19.i.i.i.i = add nsw i32 %reass.sub.i.i.i, 13
  %_52.i.i.i.i = icmp ult i32 %_19.i.i.i.i, 128
  %26 = zext nneg i32 %_19.i.i.i.i to i128
  %27 = lshr i128 %significand.i.i.i.i, %26
  %28 = shl i128 %27, %26
  %_51.sroa.0.0.i.i.i.i = select i1 %_52.i.i.i.i, i128 %28, i128 0
  %_48.sroa.0.0.i.i.i.i = select i1 %_52.i.i.i.i, i128 %27, i128 0
  %_50.i.i.i.i = icmp ne i128 %_51.sroa.0.0.i.i.i.i, %significand.i.i.i.i
  %_49.i.i.i.i = zext i1 %_50.i.i.i.i to i128
  %kept.i.i.i.i = lshr i128 %_48.sroa.0.0.i.i.i.i, 2
  %_48.sroa.0.0.masked.i.i.i.i = and i128 %_48.sroa.0.0.i.i.i.i, 3
  %guards.i.i.i.i = or i128 %_48.sroa.0.0.masked.i.i.i.i, %_49.i.i.i.i
  %_29.i.i.i.i = and i128 %kept.i.i.i.i, 1
  %_28.i.i.i.i = add nuw nsw i128 %guards.i.i.i.i, %_29.i.i.i.i
  %_27.i.i.i.i = icmp samesign ugt i128 %_28.i.i.i.i, 2
  %_26.i.i.i.i = zext i1 %_27.i.i.i.i to i128
  %_33.i.i.i.i = zext nneg i32 %steps.i.i.i.i to i128
  %_32.i.i.i.i = shl nuw nsw i128 %_33.i.i.i.i, 112
  %29 = add nuw i128 %kept.i.i.i.i, %_32.i.i.i.i
  %_31.i.i.i.i = add nuw i128 %29, %_26.i.i.i.i
  %30 = or i128 %_31.i.i.i.i, %sign.sroa.0.0.i.i.i.i
  br label %_ZN8routines4quad3fma17h36cc77e5ae25bf7fE.exit
bb7.i.i.i.i:
  %31 = or disjoint i128 %sign.sroa.0.0.i.i.i.i, 170135991163610696904058773219554885632
  br label %_ZN8routines4quad3fma17h36cc77e5ae25bf7fE.exit
bb6.i:
  %32 = icmp eq i128 %_6.i, 0
  br i1 %32, label %bb4.i.i.i, label %bb7.i
bb4.i.i.i:
  %_7.i.i.i.i = lshr i128 %0, 112
  %_6.i.i.i.i = trunc nuw nsw i128 %_7.i.i.i.i to i32
  %33 = tail call i32 @llvm.usub.sat.i32(i32 %_6.i.i.i.i, i32 1)
  %_13.i.i.i.i = zext nneg i32 %33 to i128
  %_12.i.i.i.i = shl nuw nsw i128 %_13.i.i.i.i, 112
  %_11.i.i.i.i = sub nsw i128 %0, %_12.i.i.i.i
  %34 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_11.i.i.i.i, i1 false)
  %35 = trunc nuw nsw i128 %34 to i32
  %_16.i.i.i.i = add nuw nsw i32 %35, 127
  %36 = and i32 %_16.i.i.i.i, 127
  %37 = zext nneg i32 %36 to i128
  %a2.i.i.i.i = shl i128 %_11.i.i.i.i, %37
  %_23.i.i.i.i = lshr i128 %2, 112
  %_22.i.i.i.i = trunc nuw nsw i128 %_23.i.i.i.i to i32
  %38 = tail call i32 @llvm.usub.sat.i32(i32 %_22.i.i.i.i, i32 1)
  %_29.i.i.i87.i = zext nneg i32 %38 to i128
  %_28.i.i.i88.i = shl nuw nsw i128 %_29.i.i.i87.i, 112
  %_27.i.i.i89.i = sub nsw i128 %2, %_28.i.i.i88.i
  %39 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_27.i.i.i89.i, i1 false)
  %40 = trunc nuw nsw i128 %39 to i32
  %_32.i.i.i90.i = add nuw nsw i32 %40, 127
  %41 = and i32 %_32.i.i.i90.i, 127
  %42 = zext nneg i32 %41 to i128
  %b5.i.i.i.i = shl i128 %_27.i.i.i89.i, %42
  %_44.i.i.i.i = lshr i128 %a2.i.i.i.i, 64
  %_45.i.i.i.i = and i128 %a2.i.i.i.i, 18446744073709551615
  %_47.i.i.i.i = lshr i128 %b5.i.i.i.i, 64
  %_48.i.i.i.i = and i128 %b5.i.i.i.i, 18446744073709551615
  %_38.i.i.i.i = mul nuw i128 %_48.i.i.i.i, %_44.i.i.i.i
  %_39.i.i.i.i = mul nuw i128 %_47.i.i.i.i, %_45.i.i.i.i
  %_37.i.i.i.i = add i128 %_38.i.i.i.i, %_39.i.i.i.i
  %_40.i.i.i.i = mul nuw i128 %_47.i.i.i.i, %_44.i.i.i.i
  %_41.i.i.i.i = mul nuw i128 %_48.i.i.i.i, %_45.i.i.i.i
  %_42.i.i.i.i = lshr i128 %_37.i.i.i.i, 64
  %_43.i.i.i.i = shl i128 %_37.i.i.i.i, 64
  %_52.0.i.i.i.i = add i128 %_43.i.i.i.i, %_41.i.i.i.i
  %_52.1.i.i.i.i = icmp ult i128 %_52.0.i.i.i.i, %_41.i.i.i.i
  %_54.i.i.i.i = add nuw i128 %_42.i.i.i.i, %_40.i.i.i.i
  %_55.i.i.i.i = zext i1 %_52.1.i.i.i.i to i128
  %_53.i.i.i.i = add nuw i128 %_54.i.i.i.i, %_55.i.i.i.i
  %_9.i.i91.i = xor i128 %b, %a
  %_12.i.i.i = icmp ne i128 %_52.0.i.i.i.i, 0
  %_11.i.i.i = zext i1 %_12.i.i.i to i128
  %_10.i.i92.i = or i128 %_53.i.i.i.i, %_11.i.i.i
  %sign.sroa.0.0.i.i.i93.i = and i128 %_9.i.i91.i, -170141183460469231731687303715884105728
  %43 = icmp eq i128 %_10.i.i92.i, 0
  br i1 %43, label %_ZN8routines4quad3fma17h36cc77e5ae25bf7fE.exit, label %bb5.i.i.i94.i
bb5.i.i.i94.i:
  %44 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_10.i.i92.i, i1 true)
  %45 = trunc nuw nsw i128 %44 to i32
  %.neg7 = add nuw nsw i32 %33, -32858
  %.neg9 = add nsw i32 %.neg7, %38
  %46 = add nuw nsw i32 %35, %40
  %47 = add nuw nsw i32 %46, %45
  %exponent.i.i.i95.i = sub nsw i32 %.neg9, %47
  %_13.not.i.i.i96.i = icmp slt i32 %exponent.i.i.i95.i, 16257
  br i1 %_13.not.i.i.i96.i, label %bb8.i.i.i98.i, label %bb7.i.i.i97.i
bb8.i.i.i98.i:
  %48 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i.i95.i, i32 -16509)
  %steps.i.i.i99.i = add nsw i32 %48, 16509
  %significand.i.i.i100.i = shl i128 %_10.i.i92.i, %44
  %reass.sub.i.i101.i = sub nsw i32 %48, %exponent.i.i.i95.i
  %_19.i.i.i102.i = add nsw i32 %reass.sub.i.i101.i, 13
  %_52.i.i.i103.i = icmp ult i32 %_19.i.i.i102.i, 128
  %49 = zext nneg i32 %_19.i.i.i102.i to i128
  %50 = lshr i128 %significand.i.i.i100.i, %49
  %51 = shl i128 %50, %49
  %_51.sroa.0.0.i.i.i104.i = select i1 %_52.i.i.i103.i, i128 %51, i128 0
  %_48.sroa.0.0.i.i.i105.i = select i1 %_52.i.i.i103.i, i128 %50, i128 0
  %_50.i.i.i106.i = icmp ne i128 %_51.sroa.0.0.i.i.i104.i, %significand.i.i.i100.i
  %_49.i.i.i107.i = zext i1 %_50.i.i.i106.i to i128
  %kept.i.i.i108.i = lshr i128 %_48.sroa.0.0.i.i.i105.i, 2
  %_48.sroa.0.0.masked.i.i.i109.i = and i128 %_48.sroa.0.0.i.i.i105.i, 3
  %guards.i.i.i110.i = or i128 %_48.sroa.0.0.masked.i.i.i109.i, %_49.i.i.i107.i
  %_29.i6.i.i.i = and i128 %kept.i.i.i108.i, 1
  %_28.i7.i.i.i = add nuw nsw i128 %guards.i.i.i110.i, %_29.i6.i.i.i
  %_27.i8.i.i.i = icmp samesign ugt i128 %_28.i7.i.i.i, 2
  %_26.i.i.i111.i = zext i1 %_27.i8.i.i.i to i128
  %_33.i.i.i112.i = zext nneg i32 %steps.i.i.i99.i to i128
  %_32.i9.i.i.i = shl nuw nsw i128 %_33.i.i.i112.i, 112
  %52 = add nuw i128 %kept.i.i.i108.i, %_32.i9.i.i.i
  %_31.i.i.i113.i = add nuw i128 %52, %_26.i.i.i111.i
  %53 = or i128 %_31.i.i.i113.i, %sign.sroa.0.0.i.i.i93.i
  br label %_ZN8routines4quad3fma17h36cc77e5ae25bf7fE.exit
bb7.i.i.i97.i:
  %54 = or disjoint i128 %sign.sroa.0.0.i.i.i93.i, 170135991163610696904058773219554885632
  br label %_ZN8routines4quad3fma17h36cc77e5ae25bf7fE.exit
bb7.i:
  %_7.i = icmp samesign ugt i128 %_6.i, 170135991163610696904058773219554885631
  br i1 %_7.i, label %bb8.i, label %bb5.i
bb5.i:
  %_7.i.i = lshr i128 %0, 112
  %_6.i.i = trunc nuw nsw i128 %_7.i.i to i32
  %55 = tail call i32 @llvm.usub.sat.i32(i32 %_6.i.i, i32 1)
  %_13.i.i = zext nneg i32 %55 to i128
  %_12.i.i = shl nuw nsw i128 %_13.i.i, 112
  %_11.i.i = sub nsw i128 %0, %_12.i.i
  %56 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_11.i.i, i1 false)
  %57 = trunc nuw nsw i128 %56 to i32
  %_16.i.i = add nuw nsw i32 %57, 127
  %58 = and i32 %_16.i.i, 127
  %59 = zext nneg i32 %58 to i128
  %a2.i.i = shl i128 %_11.i.i, %59
  %_23.i.i = lshr i128 %2, 112
  %_22.i.i = trunc nuw nsw i128 %_23.i.i to i32
  %60 = tail call i32 @llvm.usub.sat.i32(i32 %_22.i.i, i32 1)
  %_29.i.i = zext nneg i32 %60 to i128
  %_28.i.i = shl nuw nsw i128 %_29.i.i, 112
  %_27.i.i = sub nsw i128 %2, %_28.i.i
  %61 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_27.i.i, i1 false)
  %62 = trunc nuw nsw i128 %61 to i32
  %_32.i.i = add nuw nsw i32 %62, 127
  %63 = and i32 %_32.i.i, 127
  %64 = zext nneg i32 %63 to i128
  %b5.i.i = shl i128 %_27.i.i, %64
  %_44.i.i = lshr i128 %a2.i.i, 64
  %_45.i.i = and i128 %a2.i.i, 18446744073709551615
  %_47.i.i = lshr i128 %b5.i.i, 64
  %_48.i.i = and i128 %b5.i.i, 18446744073709551615
  %_38.i.i = mul nuw i128 %_48.i.i, %_44.i.i
  %_39.i.i = mul nuw i128 %_47.i.i, %_45.i.i
  %_37.i.i = add i128 %_38.i.i, %_39.i.i
  %_40.i.i = mul nuw i128 %_47.i.i, %_44.i.i
  %_41.i.i = mul nuw i128 %_48.i.i, %_45.i.i
  %_42.i.i = lshr i128 %_37.i.i, 64
  %_43.i.i = shl i128 %_37.i.i, 64
  %_52.0.i.i = add i128 %_43.i.i, %_41.i.i
  %_52.1.i.i = icmp ult i128 %_52.0.i.i, %_41.i.i
  %_54.i.i = add nuw i128 %_42.i.i, %_40.i.i
  %_55.i.i = zext i1 %_52.1.i.i to i128
  %_53.i.i = add nuw i128 %_54.i.i, %_55.i.i
  %b6.i.i = add nuw nsw i32 %55, -32986
  %_14.i.i = add nsw i32 %b6.i.i, %60
  %65 = add nuw nsw i32 %57, %62
  %_4.i.i = sub nsw i32 %_14.i.i, %65
  %_31.i = lshr i128 %_6.i, 112
  %_30.i = trunc nuw nsw i128 %_31.i to i32
  %66 = tail call i32 @llvm.usub.sat.i32(i32 %_30.i, i32 1)
  %67 = icmp slt i128 %c, 0
  %_36.i = zext nneg i32 %66 to i128
  %_35.i = shl nuw nsw i128 %_36.i, 112
  %_34.i = sub nsw i128 %_6.i, %_35.i
  %68 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_34.i, i1 false)
  %69 = trunc nuw nsw i128 %68 to i32
  %_39.i = add nuw nsw i32 %69, 126
  %70 = and i32 %_39.i, 127
  %71 = zext nneg i32 %70 to i128
  %c2.i = shl i128 %_34.i, %71
  %72 = sub nsw i32 %66, %69
  %c3.i = add nsw i32 %72, -16492
  %_13.i = xor i128 %b, %a
  %negative.i = icmp slt i128 %_13.i, 0
  %_15.i = add nsw i32 %72, -16620
  %..i.i = tail call noundef range(i32 -16748, -2147483648) i32 @llvm.smax.i32(i32 range(i32 -16748, 16146) %_15.i, i32 %_4.i.i)
  %_18.i = sub nsw i32 %..i.i, %_4.i.i
  %_18.i42.i = icmp ult i32 %_18.i, 128
  br i1 %_18.i42.i, label %bb2.i54.i, label %bb3.i43.i
bb3.i43.i:
  %_19.i44.i = add nsw i32 %_18.i, -128
  %_26.i45.i = icmp ult i32 %_19.i44.i, 128
  %73 = zext nneg i32 %_19.i44.i to i128
  %74 = lshr i128 %_53.i.i, %73
  %75 = shl i128 %74, %73
  %_22.sroa.0.0.i46.i = select i1 %_26.i45.i, i128 %74, i128 0
  %_25.sroa.0.0.i47.i = select i1 %_26.i45.i, i128 %75, i128 0
  %_24.i48.i = icmp ne i128 %_25.sroa.0.0.i47.i, %_53.i.i
  %_23.i49.i = zext i1 %_24.i48.i to i128
  %_9.i51.i = icmp ne i128 %_52.0.i.i, 0
  br label %_ZN8routines4quad4Wide12shift_sticky17h07a0b0e394ddfb33E.exit64.i
bb2.i54.i:
  %76 = zext nneg i32 %_18.i to i128
  %_11.i55.i = lshr i128 %_53.i.i, %76
  %_20.not.i56.not.i = icmp slt i32 %_4.i.i, %_15.i
  %_15.i57.i = sub nuw nsw i32 128, %_18.i
  %77 = zext nneg i32 %_15.i57.i to i128
  %78 = shl i128 %_53.i.i, %77
  %_14.sroa.0.0.i58.i = select i1 %_20.not.i56.not.i, i128 %78, i128 0
  %_27.i59.i = lshr i128 %_52.0.i.i, %76
  %_30.i60.i = shl i128 %_27.i59.i, %76
  %_29.i61.i = icmp ne i128 %_30.i60.i, %_52.0.i.i
  br label %_ZN8routines4quad4Wide12shift_sticky17h07a0b0e394ddfb33E.exit64.i
_ZN8routines4quad4Wide12shift_sticky17h07a0b0e394ddfb33E.exit64.i:
  %_9.i51.sink.i = phi i1 [ %_9.i51.i, %bb3.i43.i ], [ %_29.i61.i, %bb2.i54.i ]
  %_22.sroa.0.0.i46.sink.i = phi i128 [ %_22.sroa.0.0.i46.i, %bb3.i43.i ], [ %_14.sroa.0.0.i58.i, %bb2.i54.i ]
  %_23.i49.sink.i = phi i128 [ %_23.i49.i, %bb3.i43.i ], [ %_27.i59.i, %bb2.i54.i ]
  %.sroa.0.0.i = phi i128 [ 0, %bb3.i43.i ], [ %_11.i55.i, %bb2.i54.i ]
  %_8.i52.i = zext i1 %_9.i51.sink.i to i128
  %_6.i50.i = or i128 %_22.sroa.0.0.i46.sink.i, %_8.i52.i
  %_5.i53.i = or i128 %_6.i50.i, %_23.i49.sink.i
  %_23.i = add nsw i32 %..i.i, 128
  %_22.i = sub nsw i32 %_23.i, %c3.i
  %_18.i22.i = icmp ult i32 %_22.i, 128
  br i1 %_18.i22.i, label %bb2.i32.i, label %bb3.i23.i
bb3.i23.i:
  %_19.i24.i = add nsw i32 %_22.i, -128
  %_26.i25.i = icmp ult i32 %_19.i24.i, 128
  %79 = zext nneg i32 %_19.i24.i to i128
  %80 = lshr i128 %c2.i, %79
  %81 = shl i128 %80, %79
  %_22.sroa.0.0.i26.i = select i1 %_26.i25.i, i128 %80, i128 0
  %_25.sroa.0.0.i27.i = select i1 %_26.i25.i, i128 %81, i128 0
  %_24.i28.i = icmp ne i128 %_25.sroa.0.0.i27.i, %c2.i
  %_23.i29.i = zext i1 %_24.i28.i to i128
  %_6.i30.i = or i128 %_22.sroa.0.0.i26.i, %_23.i29.i
  br label %_ZN8routines4quad4Wide12shift_sticky17h07a0b0e394ddfb33E.exit41.i
bb2.i32.i:
  %82 = zext nneg i32 %_22.i to i128
  %_11.i33.i = lshr i128 %c2.i, %82
  %_20.not.i34.i = icmp eq i32 %_23.i, %c3.i
  %_15.i.i = sub nuw nsw i32 128, %_22.i
  %83 = zext nneg i32 %_15.i.i to i128
  %84 = shl i128 %c2.i, %83
  %_14.sroa.0.0.i35.i = select i1 %_20.not.i34.i, i128 0, i128 %84
  br label %_ZN8routines4quad4Wide12shift_sticky17h07a0b0e394ddfb33E.exit41.i
_ZN8routines4quad4Wide12shift_sticky17h07a0b0e394ddfb33E.exit41.i:
  %.sroa.0115.0.i = phi i128 [ %_11.i33.i, %bb2.i32.i ], [ 0, %bb3.i23.i ]
  %.sroa.5116.0.i = phi i128 [ %_14.sroa.0.0.i35.i, %bb2.i32.i ], [ %_6.i30.i, %bb3.i23.i ]
  %85 = tail call i8 @llvm.ucmp.i8.i128(i128 %.sroa.0.0.i, i128 %.sroa.0115.0.i)
  %86 = icmp eq i128 %.sroa.0.0.i, %.sroa.0115.0.i
  %87 = tail call i8 @llvm.ucmp.i8.i128(i128 %_5.i53.i, i128 %.sroa.5116.0.i)
  %order.sroa.0.0.i = select i1 %86, i8 %87, i8 %85
  %88 = xor i128 %_13.i, %c
  %89 = icmp sgt i128 %88, -1
  br i1 %89, label %bb22.i, label %bb23.i
bb8.i:
  %_9.not.i = icmp eq i128 %_6.i, 170135991163610696904058773219554885632
  %c..i = select i1 %_9.not.i, i128 %c, i128 170138587312039964317873038467719495680
  br label %_ZN8routines4quad3fma17h36cc77e5ae25bf7fE.exit
bb23.i:
  %90 = icmp eq i8 %order.sroa.0.0.i, -1
  br i1 %90, label %bb21.i, label %bb20.i
bb22.i:
  %_63.0.i = add i128 %.sroa.5116.0.i, %_5.i53.i
  %_63.1.i = icmp ult i128 %_63.0.i, %_5.i53.i
  %_65.i = add i128 %.sroa.0115.0.i, %.sroa.0.0.i
  %_66.i = zext i1 %_63.1.i to i128
  %_64.i = add i128 %_65.i, %_66.i
  br label %bb27.i
bb21.i:
  %_57.0.i = sub i128 %.sroa.5116.0.i, %_5.i53.i
  %_57.1.i = icmp ult i128 %.sroa.5116.0.i, %_5.i53.i
  %_59.i = sub i128 %.sroa.0115.0.i, %.sroa.0.0.i
  %_60.neg.i = sext i1 %_57.1.i to i128
  %_58.i = add i128 %_59.i, %_60.neg.i
  br label %bb27.i
bb20.i:
  %_51.0.i = sub i128 %_5.i53.i, %.sroa.5116.0.i
  %_51.1.i = icmp ult i128 %_5.i53.i, %.sroa.5116.0.i
  %_53.i = sub i128 %.sroa.0.0.i, %.sroa.0115.0.i
  %_54.neg.i = sext i1 %_51.1.i to i128
  %_52.i = add i128 %_53.i, %_54.neg.i
  %91 = icmp ne i8 %order.sroa.0.0.i, 0
  %spec.select.i = select i1 %negative.i, i1 %91, i1 false
  br label %bb27.i
bb27.i:
  %c1.sroa.0.0.i = phi i1 [ %negative.i, %bb22.i ], [ %67, %bb21.i ], [ %spec.select.i, %bb20.i ]
  %sum.sroa.5.0.i = phi i128 [ %_63.0.i, %bb22.i ], [ %_57.0.i, %bb21.i ], [ %_51.0.i, %bb20.i ]
  %sum.sroa.0.0.i = phi i128 [ %_64.i, %bb22.i ], [ %_58.i, %bb21.i ], [ %_52.i, %bb20.i ]
  %92 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %sum.sroa.0.0.i, i1 false)
  %93 = trunc nuw nsw i128 %92 to i32
  %_68.i = sub nuw nsw i32 128, %93
  %_18.i.not.i = icmp eq i128 %92, 0
  br i1 %_18.i.not.i, label %bb3.i.i, label %bb2.i.i
bb3.i.i:
  %_9.i.i = icmp ne i128 %sum.sroa.5.0.i, 0
  %_8.i15.i = zext i1 %_9.i.i to i128
  %_5.i.i = or i128 %sum.sroa.0.0.i, %_8.i15.i
  br label %_ZN8routines4quad4Wide12shift_sticky17h07a0b0e394ddfb33E.exit.i
bb2.i.i:
  %94 = zext nneg i32 %_68.i to i128
  %_20.not.i.i = icmp eq i128 %sum.sroa.0.0.i, 0
  %95 = shl i128 %sum.sroa.0.0.i, %92
  %_14.sroa.0.0.i.i = select i1 %_20.not.i.i, i128 0, i128 %95
  %_27.i17.i = lshr i128 %sum.sroa.5.0.i, %94
  %_30.i18.i = shl i128 %_27.i17.i, %94
  %_29.i19.i = icmp ne i128 %_30.i18.i, %sum.sroa.5.0.i
  %_28.i20.i = zext i1 %_29.i19.i to i128
  %96 = or i128 %_14.sroa.0.0.i.i, %_28.i20.i
  %_13.i21.i = or i128 %96, %_27.i17.i
  br label %_ZN8routines4quad4Wide12shift_sticky17h07a0b0e394ddfb33E.exit.i
_ZN8routines4quad4Wide12shift_sticky17h07a0b0e394ddfb33E.exit.i:
  %.sroa.4.0.i = phi i128 [ %_13.i21.i, %bb2.i.i ], [ %_5.i.i, %bb3.i.i ]
  %sign.sroa.0.0.i.i = select i1 %c1.sroa.0.0.i, i128 -170141183460469231731687303715884105728, i128 0
  %97 = icmp eq i128 %.sroa.4.0.i, 0
  br i1 %97, label %_ZN8routines4quad3fma17h36cc77e5ae25bf7fE.exit, label %bb5.i.i
bb5.i.i:
  %_73.i = add nsw i32 %_68.i, %..i.i
  %98 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %.sroa.4.0.i, i1 true)
  %99 = trunc nuw nsw i128 %98 to i32
  %exponent.i.i = sub nsw i32 %_73.i, %99
  %_13.not.i.i = icmp slt i32 %exponent.i.i, 16257
  br i1 %_13.not.i.i, label %bb8.i.i, label %bb7.i.i
bb8.i.i:
  %100 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i, i32 -16509)
  %steps.i.i = add nsw i32 %100, 16509
  %significand.i.i = shl i128 %.sroa.4.0.i, %98
  %reass.sub.i = sub nsw i32 %100, %exponent.i.i
  %_19.i70.i = add nsw i32 %reass.sub.i, 13
  %_52.i.i = icmp ult i32 %_19.i70.i, 128
  %101 = zext nneg i32 %_19.i70.i to i128
  %102 = lshr i128 %significand.i.i, %101
  %103 = shl i128 %102, %101
  %_51.sroa.0.0.i.i = select i1 %_52.i.i, i128 %103, i128 0
  %_48.sroa.0.0.i.i = select i1 %_52.i.i, i128 %102, i128 0
  %_50.i.i = icmp ne i128 %_51.sroa.0.0.i.i, %significand.i.i
  %_49.i.i = zext i1 %_50.i.i to i128
  %kept.i.i = lshr i128 %_48.sroa.0.0.i.i, 2
  %_48.sroa.0.0.masked.i.i = and i128 %_48.sroa.0.0.i.i, 3
  %guards.i.i = or i128 %_48.sroa.0.0.masked.i.i, %_49.i.i
  %_29.i71.i = and i128 %kept.i.i, 1
  %_28.i72.i = add nuw nsw i128 %guards.i.i, %_29.i71.i
  %_27.i73.i = icmp samesign ugt i128 %_28.i72.i, 2
  %_26.i74.i = zext i1 %_27.i73.i to i128
  %_33.i.i = zext nneg i32 %steps.i.i to i128
  %_32.i75.i = shl nuw nsw i128 %_33.i.i, 112
  %104 = add nuw i128 %kept.i.i, %_32.i75.i
  %_31.i.i = add nuw i128 %104, %_26.i74.i
  %105 = or i128 %_31.i.i, %sign.sroa.0.0.i.i
  br label %_ZN8routines4quad3fma17h36cc77e5ae25bf7fE.exit
bb7.i.i:
  %106 = or disjoint i128 %sign.sroa.0.0.i.i, 170135991163610696904058773219554885632
  br label %_ZN8routines4quad3fma17h36cc77e5ae25bf7fE.exit
_ZN8routines4quad3fma17h36cc77e5ae25bf7fE.exit:
  %_0.sroa.0.0.i = phi i128 [ %31, %bb7.i.i.i.i ], [ %sign.sroa.0.0.i.i.i93.i, %bb4.i.i.i ], [ %c..i, %bb8.i ], [ 0, %bb5.i.i.i ], [ %30, %bb8.i.i.i.i ], [ %spec.select.i.i84.i, %bb7.i.i.i ], [ %sign.sroa.0.0.i.i.i.i, %bb14.i.i.i ], [ %53, %bb8.i.i.i98.i ], [ %54, %bb7.i.i.i97.i ], [ %sign.sroa.0.0.i.i, %_ZN8routines4quad4Wide12shift_sticky17h07a0b0e394ddfb33E.exit.i ], [ %106, %bb7.i.i ], [ %105, %bb8.i.i ]
  ret i128 %_0.sroa.0.0.i
}

define noundef float @__ptxc_log10_f32(float noundef %x) unnamed_addr {
start:
  %or.cond = tail call i1 @llvm.is.fpclass.f32(float %x, i32 639)
  br i1 %or.cond, label %bb3.i, label %bb7.i
bb3.i:
  %_0.i6 = fcmp oeq float %x, 0.000000e+00
  br i1 %_0.i6, label %_ZN8routines3log9logarithm17h7a2c193ff539deedE.exit, label %bb14.i
bb7.i:
  %_0.i.i7 = fcmp olt float %x, 0x3810000000000000
  %phi.call.i = select i1 %_0.i.i7, float 0x4160000000000000, float 1.000000e+00
  %_0.i4.i = fmul float %x, %phi.call.i
  %_2.i.i = bitcast float %_0.i4.i to i32
  %_0.i5.i = zext nneg i32 %_2.i.i to i64
  %_15.i = add nsw i64 %_0.i5.i, -1060439283
  %0 = trunc i64 %_15.i to i32
  %1 = and i32 %0, -8388608
  %_2.i6.i = sub i32 %_2.i.i, %1
  %_0.i7.i = bitcast i32 %_2.i6.i to float
  %_0.i8 = fadd float %_0.i7.i, -1.000000e+00
  %_0.i.i9 = fadd float %_0.i7.i, 1.000000e+00
  %_0.i.i10 = fdiv float 1.000000e+00, %_0.i.i9
  %2 = tail call noundef float @llvm.fma.f32(float %_0.i8, float %_0.i.i10, float 0.000000e+00)
  %_0.i15 = fmul float %2, %2
  %3 = tail call noundef float @llvm.fma.f32(float %_0.i15, float 0x3FC745D180000000, float 0x3FCC71C720000000)
  %4 = tail call noundef float @llvm.fma.f32(float %3, float %_0.i15, float 0x3FD24924A0000000)
  %5 = tail call noundef float @llvm.fma.f32(float %4, float %_0.i15, float 0x3FD99999A0000000)
  %6 = tail call noundef float @llvm.fma.f32(float %5, float %_0.i15, float 0x3FE5555560000000)
  %boost.sroa.0.0.neg.i = select i1 %_0.i.i7, i32 -23, i32 0
  %n.i = lshr i64 %_15.i, 23
  %_24.i = trunc i64 %n.i to i32
  %_23.i = add i32 %boost.sroa.0.0.neg.i, %_24.i
  %_0.i1.i = fadd float %_0.i.i9, -1.000000e+00
  %_0.i2.i = fsub float %_0.i7.i, %_0.i1.i
  %_0.i1.i11 = fneg float %2
  %7 = tail call noundef float @llvm.fma.f32(float %_0.i1.i11, float %_0.i.i9, float %_0.i8)
  %_0.i3.i12 = fadd float %7, 0.000000e+00
  %8 = tail call noundef float @llvm.fma.f32(float %_0.i1.i11, float %_0.i2.i, float %_0.i3.i12)
  %_0.i4.i13 = fmul float %_0.i.i10, %8
  %_0.i14 = fadd float %2, %2
  %_0.i16 = fmul float %2, %_0.i15
  %_0.i = fadd float %_0.i4.i13, %_0.i4.i13
  %9 = tail call noundef float @llvm.fma.f32(float %_0.i16, float %6, float %_0.i)
  %_0.i28 = sitofp i32 %_23.i to float
  %10 = tail call noundef float @llvm.fma.f32(float %_0.i28, float 0x3FE62E4300000000, float 0.000000e+00)
  %_0.i.i.i29 = fneg float %10
  %11 = tail call noundef float @llvm.fma.f32(float %_0.i28, float 0x3FE62E4300000000, float %_0.i.i.i29)
  %12 = tail call noundef float @llvm.fma.f32(float %_0.i28, float 0xBE205C6100000000, float %11)
  %_0.i.i30 = fadd float %10, %_0.i14
  %_0.i1.i31 = fsub float %_0.i.i30, %10
  %_0.i2.i32 = fsub float %_0.i14, %_0.i1.i31
  %_0.i33 = fadd float %12, %9
  %_0.i34 = fadd float %_0.i2.i32, %_0.i33
  %_0.i.i35 = fadd float %_0.i.i30, %_0.i34
  %_0.i1.i36 = fsub float %_0.i.i35, %_0.i.i30
  %_0.i2.i37 = fsub float %_0.i34, %_0.i1.i36
  %13 = tail call noundef float @llvm.fma.f32(float %_0.i.i35, float 0x3FDBCB7B20000000, float 0.000000e+00)
  %_0.i.i.i.i.i = fneg float %13
  %14 = tail call noundef float @llvm.fma.f32(float %_0.i.i35, float 0x3FDBCB7B20000000, float %_0.i.i.i.i.i)
  %15 = tail call noundef float @llvm.fma.f32(float %_0.i2.i37, float 0x3FDBCB7B20000000, float %14)
  %16 = tail call noundef float @llvm.fma.f32(float %_0.i.i35, float 0xBE45B235E0000000, float %15)
  %_0.i.i38 = fadd float %13, %16
  br label %_ZN8routines3log9logarithm17h7a2c193ff539deedE.exit
bb14.i:
  %_0.i39 = fcmp oeq float %x, 0x7FF0000000000000
  br i1 %_0.i39, label %_ZN8routines3log9logarithm17h7a2c193ff539deedE.exit, label %bb18.i
bb18.i:
  br label %_ZN8routines3log9logarithm17h7a2c193ff539deedE.exit
_ZN8routines3log9logarithm17h7a2c193ff539deedE.exit:
  %_0.sroa.0.1.i = phi float [ %_0.i.i38, %bb7.i ], [ 0x7FF0000000000000, %bb14.i ], [ 0x7FF8000000000000, %bb18.i ], [ 0xFFF0000000000000, %bb3.i ]
  ret float %_0.sroa.0.1.i
}

define noundef double @__ptxc_log10_f64(double noundef %x) unnamed_addr {
start:
  %or.cond = tail call i1 @llvm.is.fpclass.f64(double %x, i32 639)
  br i1 %or.cond, label %bb3.i, label %bb7.i
bb3.i:
  %_0.i6 = fcmp oeq double %x, 0.000000e+00
  br i1 %_0.i6, label %_ZN8routines3log9logarithm17h9120265eb9bfd082E.exit, label %bb14.i
bb7.i:
  %_0.i.i7 = fcmp olt double %x, 0x10000000000000
  %phi.call.i = select i1 %_0.i.i7, double 0x4330000000000000, double 1.000000e+00
  %_0.i4.i = fmul double %x, %phi.call.i
  %_0.i5.i = bitcast double %_0.i4.i to i64
  %_15.i = add nsw i64 %_0.i5.i, -4604544271217802189
  %_22.i = and i64 %_15.i, -4503599627370496
  %_21.i8 = sub i64 %_0.i5.i, %_22.i
  %_0.i6.i = bitcast i64 %_21.i8 to double
  %_0.i9 = fadd double %_0.i6.i, -1.000000e+00
  %_0.i.i10 = fadd double %_0.i6.i, 1.000000e+00
  %_0.i.i11 = fdiv double 1.000000e+00, %_0.i.i10
  %0 = tail call noundef double @llvm.fma.f64(double %_0.i9, double %_0.i.i11, double 0.000000e+00)
  %_0.i16 = fmul double %0, %0
  %1 = tail call noundef double @llvm.fma.f64(double %_0.i16, double 0x3FB8618618618618, double 0x3FBAF286BCA1AF28)
  %2 = tail call noundef double @llvm.fma.f64(double %1, double %_0.i16, double 0x3FBE1E1E1E1E1E1E)
  %3 = tail call noundef double @llvm.fma.f64(double %2, double %_0.i16, double 0x3FC1111111111111)
  %4 = tail call noundef double @llvm.fma.f64(double %3, double %_0.i16, double 0x3FC3B13B13B13B14)
  %5 = tail call noundef double @llvm.fma.f64(double %4, double %_0.i16, double 0x3FC745D1745D1746)
  %6 = tail call noundef double @llvm.fma.f64(double %5, double %_0.i16, double 0x3FCC71C71C71C71C)
  %7 = tail call noundef double @llvm.fma.f64(double %6, double %_0.i16, double 0x3FD2492492492492)
  %8 = tail call noundef double @llvm.fma.f64(double %7, double %_0.i16, double 4.000000e-01)
  %9 = tail call noundef double @llvm.fma.f64(double %8, double %_0.i16, double 0x3FE5555555555555)
  %boost.sroa.0.0.neg.i = select i1 %_0.i.i7, i32 -52, i32 0
  %n.i = ashr i64 %_15.i, 52
  %_24.i = trunc nsw i64 %n.i to i32
  %_23.i = add nsw i32 %boost.sroa.0.0.neg.i, %_24.i
  %_0.i1.i = fadd double %_0.i.i10, -1.000000e+00
  %_0.i2.i = fsub double %_0.i6.i, %_0.i1.i
  %_0.i1.i12 = fneg double %0
  %10 = tail call noundef double @llvm.fma.f64(double %_0.i1.i12, double %_0.i.i10, double %_0.i9)
  %_0.i3.i13 = fadd double %10, 0.000000e+00
  %11 = tail call noundef double @llvm.fma.f64(double %_0.i1.i12, double %_0.i2.i, double %_0.i3.i13)
  %_0.i4.i14 = fmul double %_0.i.i11, %11
  %_0.i15 = fadd double %0, %0
  %_0.i17 = fmul double %0, %_0.i16
  %_0.i = fadd double %_0.i4.i14, %_0.i4.i14
  %12 = tail call noundef double @llvm.fma.f64(double %_0.i17, double %9, double %_0.i)
  %_0.i25 = sitofp i32 %_23.i to double
  %13 = tail call noundef double @llvm.fma.f64(double %_0.i25, double 0x3FE62E42FEFA39EF, double 0.000000e+00)
  %_0.i.i.i26 = fneg double %13
  %14 = tail call noundef double @llvm.fma.f64(double %_0.i25, double 0x3FE62E42FEFA39EF, double %_0.i.i.i26)
  %15 = tail call noundef double @llvm.fma.f64(double %_0.i25, double 0x3C7ABC9E3B39803F, double %14)
  %_0.i.i27 = fadd double %13, %_0.i15
  %_0.i1.i28 = fsub double %_0.i.i27, %13
  %_0.i2.i29 = fsub double %_0.i15, %_0.i1.i28
  %_0.i30 = fadd double %15, %12
  %_0.i31 = fadd double %_0.i2.i29, %_0.i30
  %_0.i.i32 = fadd double %_0.i.i27, %_0.i31
  %_0.i1.i33 = fsub double %_0.i.i32, %_0.i.i27
  %_0.i2.i34 = fsub double %_0.i31, %_0.i1.i33
  %16 = tail call noundef double @llvm.fma.f64(double %_0.i.i32, double 0x3FDBCB7B1526E50E, double 0.000000e+00)
  %_0.i.i.i.i.i = fneg double %16
  %17 = tail call noundef double @llvm.fma.f64(double %_0.i.i32, double 0x3FDBCB7B1526E50E, double %_0.i.i.i.i.i)
  %18 = tail call noundef double @llvm.fma.f64(double %_0.i2.i34, double 0x3FDBCB7B1526E50E, double %17)
  %19 = tail call noundef double @llvm.fma.f64(double %_0.i.i32, double 0x3C695355BAAAFAD3, double %18)
  %_0.i.i35 = fadd double %16, %19
  br label %_ZN8routines3log9logarithm17h9120265eb9bfd082E.exit
bb14.i:
  %_0.i36 = fcmp oeq double %x, 0x7FF0000000000000
  br i1 %_0.i36, label %_ZN8routines3log9logarithm17h9120265eb9bfd082E.exit, label %bb18.i
bb18.i:
  br label %_ZN8routines3log9logarithm17h9120265eb9bfd082E.exit
_ZN8routines3log9logarithm17h9120265eb9bfd082E.exit:
  %_0.sroa.0.1.i = phi double [ %_0.i.i35, %bb7.i ], [ 0x7FF0000000000000, %bb14.i ], [ 0x7FF8000000000000, %bb18.i ], [ 0xFFF0000000000000, %bb3.i ]
  ret double %_0.sroa.0.1.i
}

define noundef float @__ptxc_log2_f32(float noundef %x) unnamed_addr {
start:
  %or.cond = tail call i1 @llvm.is.fpclass.f32(float %x, i32 639)
  br i1 %or.cond, label %bb3.i, label %bb7.i
bb3.i:
  %_0.i6 = fcmp oeq float %x, 0.000000e+00
  br i1 %_0.i6, label %_ZN8routines3log9logarithm17hfab3f192592d9500E.exit, label %bb14.i
bb7.i:
  %_0.i.i7 = fcmp olt float %x, 0x3810000000000000
  %phi.call.i = select i1 %_0.i.i7, float 0x4160000000000000, float 1.000000e+00
  %_0.i4.i = fmul float %x, %phi.call.i
  %_2.i.i = bitcast float %_0.i4.i to i32
  %_0.i5.i = zext nneg i32 %_2.i.i to i64
  %_15.i = add nsw i64 %_0.i5.i, -1060439283
  %0 = trunc i64 %_15.i to i32
  %1 = and i32 %0, -8388608
  %_2.i6.i = sub i32 %_2.i.i, %1
  %_0.i7.i = bitcast i32 %_2.i6.i to float
  %_0.i8 = fadd float %_0.i7.i, -1.000000e+00
  %_0.i.i9 = fadd float %_0.i7.i, 1.000000e+00
  %_0.i.i10 = fdiv float 1.000000e+00, %_0.i.i9
  %2 = tail call noundef float @llvm.fma.f32(float %_0.i8, float %_0.i.i10, float 0.000000e+00)
  %_0.i15 = fmul float %2, %2
  %3 = tail call noundef float @llvm.fma.f32(float %_0.i15, float 0x3FC745D180000000, float 0x3FCC71C720000000)
  %4 = tail call noundef float @llvm.fma.f32(float %3, float %_0.i15, float 0x3FD24924A0000000)
  %5 = tail call noundef float @llvm.fma.f32(float %4, float %_0.i15, float 0x3FD99999A0000000)
  %6 = tail call noundef float @llvm.fma.f32(float %5, float %_0.i15, float 0x3FE5555560000000)
  %boost.sroa.0.0.neg.i = select i1 %_0.i.i7, i32 -23, i32 0
  %n.i = lshr i64 %_15.i, 23
  %_24.i = trunc i64 %n.i to i32
  %_23.i = add i32 %boost.sroa.0.0.neg.i, %_24.i
  %_0.i1.i = fadd float %_0.i.i9, -1.000000e+00
  %_0.i2.i = fsub float %_0.i7.i, %_0.i1.i
  %_0.i1.i11 = fneg float %2
  %7 = tail call noundef float @llvm.fma.f32(float %_0.i1.i11, float %_0.i.i9, float %_0.i8)
  %_0.i3.i12 = fadd float %7, 0.000000e+00
  %8 = tail call noundef float @llvm.fma.f32(float %_0.i1.i11, float %_0.i2.i, float %_0.i3.i12)
  %_0.i4.i13 = fmul float %_0.i.i10, %8
  %_0.i14 = fadd float %2, %2
  %_0.i16 = fmul float %2, %_0.i15
  %_0.i = fadd float %_0.i4.i13, %_0.i4.i13
  %9 = tail call noundef float @llvm.fma.f32(float %_0.i16, float %6, float %_0.i)
  %_0.i28 = sitofp i32 %_23.i to float
  %10 = tail call noundef float @llvm.fma.f32(float %_0.i28, float 0x3FE62E4300000000, float 0.000000e+00)
  %_0.i.i.i29 = fneg float %10
  %11 = tail call noundef float @llvm.fma.f32(float %_0.i28, float 0x3FE62E4300000000, float %_0.i.i.i29)
  %12 = tail call noundef float @llvm.fma.f32(float %_0.i28, float 0xBE205C6100000000, float %11)
  %_0.i.i30 = fadd float %10, %_0.i14
  %_0.i1.i31 = fsub float %_0.i.i30, %10
  %_0.i2.i32 = fsub float %_0.i14, %_0.i1.i31
  %_0.i33 = fadd float %12, %9
  %_0.i34 = fadd float %_0.i2.i32, %_0.i33
  %_0.i.i35 = fadd float %_0.i.i30, %_0.i34
  %_0.i1.i36 = fsub float %_0.i.i35, %_0.i.i30
  %_0.i2.i37 = fsub float %_0.i34, %_0.i1.i36
  %13 = tail call noundef float @llvm.fma.f32(float %_0.i.i35, float 0x3FF7154760000000, float 0.000000e+00)
  %_0.i.i.i.i.i = fneg float %13
  %14 = tail call noundef float @llvm.fma.f32(float %_0.i.i35, float 0x3FF7154760000000, float %_0.i.i.i.i.i)
  %15 = tail call noundef float @llvm.fma.f32(float %_0.i2.i37, float 0x3FF7154760000000, float %14)
  %16 = tail call noundef float @llvm.fma.f32(float %_0.i.i35, float 0x3E54AE0C00000000, float %15)
  %_0.i.i38 = fadd float %13, %16
  br label %_ZN8routines3log9logarithm17hfab3f192592d9500E.exit
bb14.i:
  %_0.i39 = fcmp oeq float %x, 0x7FF0000000000000
  br i1 %_0.i39, label %_ZN8routines3log9logarithm17hfab3f192592d9500E.exit, label %bb18.i
bb18.i:
  br label %_ZN8routines3log9logarithm17hfab3f192592d9500E.exit
_ZN8routines3log9logarithm17hfab3f192592d9500E.exit:
  %_0.sroa.0.1.i = phi float [ %_0.i.i38, %bb7.i ], [ 0x7FF0000000000000, %bb14.i ], [ 0x7FF8000000000000, %bb18.i ], [ 0xFFF0000000000000, %bb3.i ]
  ret float %_0.sroa.0.1.i
}

define noundef double @__ptxc_log2_f64(double noundef %x) unnamed_addr {
start:
  %or.cond = tail call i1 @llvm.is.fpclass.f64(double %x, i32 639)
  br i1 %or.cond, label %bb3.i, label %bb7.i
bb3.i:
  %_0.i6 = fcmp oeq double %x, 0.000000e+00
  br i1 %_0.i6, label %_ZN8routines3log9logarithm17hb145246440446979E.exit, label %bb14.i
bb7.i:
  %_0.i.i7 = fcmp olt double %x, 0x10000000000000
  %phi.call.i = select i1 %_0.i.i7, double 0x4330000000000000, double 1.000000e+00
  %_0.i4.i = fmul double %x, %phi.call.i
  %_0.i5.i = bitcast double %_0.i4.i to i64
  %_15.i = add nsw i64 %_0.i5.i, -4604544271217802189
  %_22.i = and i64 %_15.i, -4503599627370496
  %_21.i8 = sub i64 %_0.i5.i, %_22.i
  %_0.i6.i = bitcast i64 %_21.i8 to double
  %_0.i9 = fadd double %_0.i6.i, -1.000000e+00
  %_0.i.i10 = fadd double %_0.i6.i, 1.000000e+00
  %_0.i.i11 = fdiv double 1.000000e+00, %_0.i.i10
  %0 = tail call noundef double @llvm.fma.f64(double %_0.i9, double %_0.i.i11, double 0.000000e+00)
  %_0.i16 = fmul double %0, %0
  %1 = tail call noundef double @llvm.fma.f64(double %_0.i16, double 0x3FB8618618618618, double 0x3FBAF286BCA1AF28)
  %2 = tail call noundef double @llvm.fma.f64(double %1, double %_0.i16, double 0x3FBE1E1E1E1E1E1E)
  %3 = tail call noundef double @llvm.fma.f64(double %2, double %_0.i16, double 0x3FC1111111111111)
  %4 = tail call noundef double @llvm.fma.f64(double %3, double %_0.i16, double 0x3FC3B13B13B13B14)
  %5 = tail call noundef double @llvm.fma.f64(double %4, double %_0.i16, double 0x3FC745D1745D1746)
  %6 = tail call noundef double @llvm.fma.f64(double %5, double %_0.i16, double 0x3FCC71C71C71C71C)
  %7 = tail call noundef double @llvm.fma.f64(double %6, double %_0.i16, double 0x3FD2492492492492)
  %8 = tail call noundef double @llvm.fma.f64(double %7, double %_0.i16, double 4.000000e-01)
  %9 = tail call noundef double @llvm.fma.f64(double %8, double %_0.i16, double 0x3FE5555555555555)
  %boost.sroa.0.0.neg.i = select i1 %_0.i.i7, i32 -52, i32 0
  %n.i = ashr i64 %_15.i, 52
  %_24.i = trunc nsw i64 %n.i to i32
  %_23.i = add nsw i32 %boost.sroa.0.0.neg.i, %_24.i
  %_0.i1.i = fadd double %_0.i.i10, -1.000000e+00
  %_0.i2.i = fsub double %_0.i6.i, %_0.i1.i
  %_0.i1.i12 = fneg double %0
  %10 = tail call noundef double @llvm.fma.f64(double %_0.i1.i12, double %_0.i.i10, double %_0.i9)
  %_0.i3.i13 = fadd double %10, 0.000000e+00
  %11 = tail call noundef double @llvm.fma.f64(double %_0.i1.i12, double %_0.i2.i, double %_0.i3.i13)
  %_0.i4.i14 = fmul double %_0.i.i11, %11
  %_0.i15 = fadd double %0, %0
  %_0.i17 = fmul double %0, %_0.i16
  %_0.i = fadd double %_0.i4.i14, %_0.i4.i14
  %12 = tail call noundef double @llvm.fma.f64(double %_0.i17, double %9, double %_0.i)
  %_0.i25 = sitofp i32 %_23.i to double
  %13 = tail call noundef double @llvm.fma.f64(double %_0.i25, double 0x3FE62E42FEFA39EF, double 0.000000e+00)
  %_0.i.i.i26 = fneg double %13
  %14 = tail call noundef double @llvm.fma.f64(double %_0.i25, double 0x3FE62E42FEFA39EF, double %_0.i.i.i26)
  %15 = tail call noundef double @llvm.fma.f64(double %_0.i25, double 0x3C7ABC9E3B39803F, double %14)
  %_0.i.i27 = fadd double %13, %_0.i15
  %_0.i1.i28 = fsub double %_0.i.i27, %13
  %_0.i2.i29 = fsub double %_0.i15, %_0.i1.i28
  %_0.i30 = fadd double %15, %12
  %_0.i31 = fadd double %_0.i2.i29, %_0.i30
  %_0.i.i32 = fadd double %_0.i.i27, %_0.i31
  %_0.i1.i33 = fsub double %_0.i.i32, %_0.i.i27
  %_0.i2.i34 = fsub double %_0.i31, %_0.i1.i33
  %16 = tail call noundef double @llvm.fma.f64(double %_0.i.i32, double 0x3FF71547652B82FE, double 0.000000e+00)
  %_0.i.i.i.i.i = fneg double %16
  %17 = tail call noundef double @llvm.fma.f64(double %_0.i.i32, double 0x3FF71547652B82FE, double %_0.i.i.i.i.i)
  %18 = tail call noundef double @llvm.fma.f64(double %_0.i2.i34, double 0x3FF71547652B82FE, double %17)
  %19 = tail call noundef double @llvm.fma.f64(double %_0.i.i32, double 0x3C7777D0FFDA0D24, double %18)
  %_0.i.i35 = fadd double %16, %19
  br label %_ZN8routines3log9logarithm17hb145246440446979E.exit
bb14.i:
  %_0.i36 = fcmp oeq double %x, 0x7FF0000000000000
  br i1 %_0.i36, label %_ZN8routines3log9logarithm17hb145246440446979E.exit, label %bb18.i
bb18.i:
  br label %_ZN8routines3log9logarithm17hb145246440446979E.exit
_ZN8routines3log9logarithm17hb145246440446979E.exit:
  %_0.sroa.0.1.i = phi double [ %_0.i.i35, %bb7.i ], [ 0x7FF0000000000000, %bb14.i ], [ 0x7FF8000000000000, %bb18.i ], [ 0xFFF0000000000000, %bb3.i ]
  ret double %_0.sroa.0.1.i
}

define noundef float @__ptxc_log_f32(float noundef %x) unnamed_addr {
start:
  %or.cond = tail call i1 @llvm.is.fpclass.f32(float %x, i32 639)
  br i1 %or.cond, label %bb3.i, label %bb7.i
bb3.i:
  %_0.i6 = fcmp oeq float %x, 0.000000e+00
  br i1 %_0.i6, label %_ZN8routines3log9logarithm17h6119011a78dd78a3E.exit, label %bb14.i
bb7.i:
  %_0.i.i7 = fcmp olt float %x, 0x3810000000000000
  %phi.call.i = select i1 %_0.i.i7, float 0x4160000000000000, float 1.000000e+00
  %_0.i4.i = fmul float %x, %phi.call.i
  %_2.i.i = bitcast float %_0.i4.i to i32
  %_0.i5.i = zext nneg i32 %_2.i.i to i64
  %_15.i = add nsw i64 %_0.i5.i, -1060439283
  %0 = trunc i64 %_15.i to i32
  %1 = and i32 %0, -8388608
  %_2.i6.i = sub i32 %_2.i.i, %1
  %_0.i7.i = bitcast i32 %_2.i6.i to float
  %_0.i8 = fadd float %_0.i7.i, -1.000000e+00
  %_0.i.i9 = fadd float %_0.i7.i, 1.000000e+00
  %_0.i.i10 = fdiv float 1.000000e+00, %_0.i.i9
  %2 = tail call noundef float @llvm.fma.f32(float %_0.i8, float %_0.i.i10, float 0.000000e+00)
  %_0.i15 = fmul float %2, %2
  %3 = tail call noundef float @llvm.fma.f32(float %_0.i15, float 0x3FC745D180000000, float 0x3FCC71C720000000)
  %4 = tail call noundef float @llvm.fma.f32(float %3, float %_0.i15, float 0x3FD24924A0000000)
  %5 = tail call noundef float @llvm.fma.f32(float %4, float %_0.i15, float 0x3FD99999A0000000)
  %6 = tail call noundef float @llvm.fma.f32(float %5, float %_0.i15, float 0x3FE5555560000000)
  %boost.sroa.0.0.neg.i = select i1 %_0.i.i7, i32 -23, i32 0
  %n.i = lshr i64 %_15.i, 23
  %_24.i = trunc i64 %n.i to i32
  %_23.i = add i32 %boost.sroa.0.0.neg.i, %_24.i
  %_0.i1.i = fadd float %_0.i.i9, -1.000000e+00
  %_0.i2.i = fsub float %_0.i7.i, %_0.i1.i
  %_0.i1.i11 = fneg float %2
  %7 = tail call noundef float @llvm.fma.f32(float %_0.i1.i11, float %_0.i.i9, float %_0.i8)
  %_0.i3.i12 = fadd float %7, 0.000000e+00
  %8 = tail call noundef float @llvm.fma.f32(float %_0.i1.i11, float %_0.i2.i, float %_0.i3.i12)
  %_0.i4.i13 = fmul float %_0.i.i10, %8
  %_0.i14 = fadd float %2, %2
  %_0.i16 = fmul float %2, %_0.i15
  %_0.i = fadd float %_0.i4.i13, %_0.i4.i13
  %9 = tail call noundef float @llvm.fma.f32(float %_0.i16, float %6, float %_0.i)
  %_0.i28 = sitofp i32 %_23.i to float
  %10 = tail call noundef float @llvm.fma.f32(float %_0.i28, float 0x3FE62E4300000000, float 0.000000e+00)
  %_0.i.i.i29 = fneg float %10
  %11 = tail call noundef float @llvm.fma.f32(float %_0.i28, float 0x3FE62E4300000000, float %_0.i.i.i29)
  %12 = tail call noundef float @llvm.fma.f32(float %_0.i28, float 0xBE205C6100000000, float %11)
  %_0.i.i30 = fadd float %10, %_0.i14
  %_0.i1.i31 = fsub float %_0.i.i30, %10
  %_0.i2.i32 = fsub float %_0.i14, %_0.i1.i31
  %_0.i33 = fadd float %12, %9
  %_0.i34 = fadd float %_0.i2.i32, %_0.i33
  %_0.i.i35 = fadd float %_0.i.i30, %_0.i34
  br label %_ZN8routines3log9logarithm17h6119011a78dd78a3E.exit
bb14.i:
  %_0.i38 = fcmp oeq float %x, 0x7FF0000000000000
  br i1 %_0.i38, label %_ZN8routines3log9logarithm17h6119011a78dd78a3E.exit, label %bb18.i
bb18.i:
  br label %_ZN8routines3log9logarithm17h6119011a78dd78a3E.exit
_ZN8routines3log9logarithm17h6119011a78dd78a3E.exit:
  %_0.sroa.0.1.i = phi float [ %_0.i.i35, %bb7.i ], [ 0x7FF0000000000000, %bb14.i ], [ 0x7FF8000000000000, %bb18.i ], [ 0xFFF0000000000000, %bb3.i ]
  ret float %_0.sroa.0.1.i
}

define noundef double @__ptxc_log_f64(double noundef %x) unnamed_addr {
start:
  %or.cond = tail call i1 @llvm.is.fpclass.f64(double %x, i32 639)
  br i1 %or.cond, label %bb3.i, label %bb7.i
bb3.i:
  %_0.i6 = fcmp oeq double %x, 0.000000e+00
  br i1 %_0.i6, label %_ZN8routines3log9logarithm17h092b36fdd0b6358cE.exit, label %bb14.i
bb7.i:
  %_0.i.i7 = fcmp olt double %x, 0x10000000000000
  %phi.call.i = select i1 %_0.i.i7, double 0x4330000000000000, double 1.000000e+00
  %_0.i4.i = fmul double %x, %phi.call.i
  %_0.i5.i = bitcast double %_0.i4.i to i64
  %_15.i = add nsw i64 %_0.i5.i, -4604544271217802189
  %_22.i = and i64 %_15.i, -4503599627370496
  %_21.i8 = sub i64 %_0.i5.i, %_22.i
  %_0.i6.i = bitcast i64 %_21.i8 to double
  %_0.i9 = fadd double %_0.i6.i, -1.000000e+00
  %_0.i.i10 = fadd double %_0.i6.i, 1.000000e+00
  %_0.i.i11 = fdiv double 1.000000e+00, %_0.i.i10
  %0 = tail call noundef double @llvm.fma.f64(double %_0.i9, double %_0.i.i11, double 0.000000e+00)
  %_0.i16 = fmul double %0, %0
  %1 = tail call noundef double @llvm.fma.f64(double %_0.i16, double 0x3FB8618618618618, double 0x3FBAF286BCA1AF28)
  %2 = tail call noundef double @llvm.fma.f64(double %1, double %_0.i16, double 0x3FBE1E1E1E1E1E1E)
  %3 = tail call noundef double @llvm.fma.f64(double %2, double %_0.i16, double 0x3FC1111111111111)
  %4 = tail call noundef double @llvm.fma.f64(double %3, double %_0.i16, double 0x3FC3B13B13B13B14)
  %5 = tail call noundef double @llvm.fma.f64(double %4, double %_0.i16, double 0x3FC745D1745D1746)
  %6 = tail call noundef double @llvm.fma.f64(double %5, double %_0.i16, double 0x3FCC71C71C71C71C)
  %7 = tail call noundef double @llvm.fma.f64(double %6, double %_0.i16, double 0x3FD2492492492492)
  %8 = tail call noundef double @llvm.fma.f64(double %7, double %_0.i16, double 4.000000e-01)
  %9 = tail call noundef double @llvm.fma.f64(double %8, double %_0.i16, double 0x3FE5555555555555)
  %boost.sroa.0.0.neg.i = select i1 %_0.i.i7, i32 -52, i32 0
  %n.i = ashr i64 %_15.i, 52
  %_24.i = trunc nsw i64 %n.i to i32
  %_23.i = add nsw i32 %boost.sroa.0.0.neg.i, %_24.i
  %_0.i1.i = fadd double %_0.i.i10, -1.000000e+00
  %_0.i2.i = fsub double %_0.i6.i, %_0.i1.i
  %_0.i1.i12 = fneg double %0
  %10 = tail call noundef double @llvm.fma.f64(double %_0.i1.i12, double %_0.i.i10, double %_0.i9)
  %_0.i3.i13 = fadd double %10, 0.000000e+00
  %11 = tail call noundef double @llvm.fma.f64(double %_0.i1.i12, double %_0.i2.i, double %_0.i3.i13)
  %_0.i4.i14 = fmul double %_0.i.i11, %11
  %_0.i15 = fadd double %0, %0
  %_0.i17 = fmul double %0, %_0.i16
  %_0.i = fadd double %_0.i4.i14, %_0.i4.i14
  %12 = tail call noundef double @llvm.fma.f64(double %_0.i17, double %9, double %_0.i)
  %_0.i25 = sitofp i32 %_23.i to double
  %13 = tail call noundef double @llvm.fma.f64(double %_0.i25, double 0x3FE62E42FEFA39EF, double 0.000000e+00)
  %_0.i.i.i26 = fneg double %13
  %14 = tail call noundef double @llvm.fma.f64(double %_0.i25, double 0x3FE62E42FEFA39EF, double %_0.i.i.i26)
  %15 = tail call noundef double @llvm.fma.f64(double %_0.i25, double 0x3C7ABC9E3B39803F, double %14)
  %_0.i.i27 = fadd double %13, %_0.i15
  %_0.i1.i28 = fsub double %_0.i.i27, %13
  %_0.i2.i29 = fsub double %_0.i15, %_0.i1.i28
  %_0.i30 = fadd double %15, %12
  %_0.i31 = fadd double %_0.i2.i29, %_0.i30
  %_0.i.i32 = fadd double %_0.i.i27, %_0.i31
  br label %_ZN8routines3log9logarithm17h092b36fdd0b6358cE.exit
bb14.i:
  %_0.i35 = fcmp oeq double %x, 0x7FF0000000000000
  br i1 %_0.i35, label %_ZN8routines3log9logarithm17h092b36fdd0b6358cE.exit, label %bb18.i
bb18.i:
  br label %_ZN8routines3log9logarithm17h092b36fdd0b6358cE.exit
_ZN8routines3log9logarithm17h092b36fdd0b6358cE.exit:
  %_0.sroa.0.1.i = phi double [ %_0.i.i32, %bb7.i ], [ 0x7FF0000000000000, %bb14.i ], [ 0x7FF8000000000000, %bb18.i ], [ 0xFFF0000000000000, %bb3.i ]
  ret double %_0.sroa.0.1.i
}

define noundef i128 @__ptxc_max_f128(i128 noundef %a, i128 noundef %b) unnamed_addr {
start:
  %_10.i = and i128 %a, 170141183460469231731687303715884105727
  %_3.i = icmp samesign ugt i128 %_10.i, 170135991163610696904058773219554885632
  br i1 %_3.i, label %_ZN8routines4quad3max17he1da7618d2d7f6b5E.exit, label %bb1.i
bb1.i:
  %_11.i = and i128 %b, 170141183460469231731687303715884105727
  %_4.i = icmp samesign ugt i128 %_11.i, 170135991163610696904058773219554885632
  br i1 %_4.i, label %bb6.i, label %bb2.i
bb2.i:
  %0 = xor i128 %_11.i, -1
  %1 = icmp slt i128 %b, 0
  %spec.select.i = select i1 %1, i128 %0, i128 %b
  %2 = xor i128 %_10.i, -1
  %3 = icmp slt i128 %a, 0
  %_9.sroa.0.0.i = select i1 %3, i128 %2, i128 %a
  %_5.i = icmp sgt i128 %spec.select.i, %_9.sroa.0.0.i
  br i1 %_5.i, label %_ZN8routines4quad3max17he1da7618d2d7f6b5E.exit, label %bb6.i
bb6.i:
  br label %_ZN8routines4quad3max17he1da7618d2d7f6b5E.exit
_ZN8routines4quad3max17he1da7618d2d7f6b5E.exit:
  %_0.sroa.0.0.i = phi i128 [ %a, %bb6.i ], [ %b, %bb2.i ], [ %b, %start ]
  ret i128 %_0.sroa.0.0.i
}

define noundef i128 @__ptxc_min_f128(i128 noundef %a, i128 noundef %b) unnamed_addr {
start:
  %_10.i = and i128 %a, 170141183460469231731687303715884105727
  %_3.i = icmp samesign ugt i128 %_10.i, 170135991163610696904058773219554885632
  br i1 %_3.i, label %_ZN8routines4quad3min17he2416b83040294aeE.exit, label %bb1.i
bb1.i:
  %_11.i = and i128 %b, 170141183460469231731687303715884105727
  %_4.i = icmp samesign ugt i128 %_11.i, 170135991163610696904058773219554885632
  br i1 %_4.i, label %bb6.i, label %bb2.i
bb2.i:
  %0 = xor i128 %_11.i, -1
  %1 = icmp slt i128 %b, 0
  %spec.select.i = select i1 %1, i128 %0, i128 %b
  %2 = xor i128 %_10.i, -1
  %3 = icmp slt i128 %a, 0
  %_9.sroa.0.0.i = select i1 %3, i128 %2, i128 %a
  %_5.i = icmp slt i128 %spec.select.i, %_9.sroa.0.0.i
  br i1 %_5.i, label %_ZN8routines4quad3min17he2416b83040294aeE.exit, label %bb6.i
bb6.i:
  br label %_ZN8routines4quad3min17he2416b83040294aeE.exit
_ZN8routines4quad3min17he2416b83040294aeE.exit:
  %_0.sroa.0.0.i = phi i128 [ %a, %bb6.i ], [ %b, %bb2.i ], [ %b, %start ]
  ret i128 %_0.sroa.0.0.i
}

define noundef i128 @__ptxc_mul_f128(i128 noundef %a, i128 noundef %b) unnamed_addr {
start:
  %0 = and i128 %a, 170141183460469231731687303715884105727
  %1 = add nsw i128 %0, -1
  %spec.select.i.i.i = icmp ult i128 %1, 170135991163610696904058773219554885631
  %2 = and i128 %b, 170141183460469231731687303715884105727
  %3 = add nsw i128 %2, -1
  %spec.select.i.i16.i = icmp ult i128 %3, 170135991163610696904058773219554885631
  %or.cond.i = select i1 %spec.select.i.i.i, i1 %spec.select.i.i16.i, i1 false
  br i1 %or.cond.i, label %bb4.i, label %bb5.i
bb5.i:
  %..i.i.i = tail call noundef range(i128 0, -170141183460469231731687303715884105728) i128 @llvm.umin.i128(i128 range(i128 0, -170141183460469231731687303715884105728) %2, i128 range(i128 0, -170141183460469231731687303715884105728) %0)
  %..i1.i.i = tail call noundef range(i128 0, -170141183460469231731687303715884105728) i128 @llvm.umax.i128(i128 range(i128 0, -170141183460469231731687303715884105728) %2, i128 range(i128 0, -170141183460469231731687303715884105728) %0)
  %4 = icmp eq i128 %..i.i.i, 0
  br i1 %4, label %bb4.i.i, label %bb6.i.i
bb4.i.i:
  %_7.i14.i = icmp samesign ult i128 %..i1.i.i, 170135991163610696904058773219554885632
  br i1 %_7.i14.i, label %bb8.i15.i, label %_ZN8routines4quad3mul17h4a4a0c7c16f61292E.exit
bb8.i15.i:
  %_9.i.i = xor i128 %b, %a
  %5 = and i128 %_9.i.i, -170141183460469231731687303715884105728
  br label %_ZN8routines4quad3mul17h4a4a0c7c16f61292E.exit
bb6.i.i:
  %6 = icmp eq i128 %..i1.i.i, 170135991163610696904058773219554885632
  br i1 %6, label %bb7.i12.i, label %_ZN8routines4quad3mul17h4a4a0c7c16f61292E.exit
bb7.i12.i:
  %_11.i13.i = xor i128 %b, %a
  %_10.i.i = and i128 %_11.i13.i, -170141183460469231731687303715884105728
  %7 = or disjoint i128 %_10.i.i, 170135991163610696904058773219554885632
  br label %_ZN8routines4quad3mul17h4a4a0c7c16f61292E.exit
bb4.i:
  %_7.i.i = lshr i128 %0, 112
  %_6.i.i = trunc nuw nsw i128 %_7.i.i to i32
  %8 = tail call i32 @llvm.usub.sat.i32(i32 %_6.i.i, i32 1)
  %_13.i.i = zext nneg i32 %8 to i128
  %_12.i.i = shl nuw nsw i128 %_13.i.i, 112
  %_11.i.i = sub nsw i128 %0, %_12.i.i
  %9 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_11.i.i, i1 false)
  %10 = trunc nuw nsw i128 %9 to i32
  %_16.i.i = add nuw nsw i32 %10, 127
  %11 = and i32 %_16.i.i, 127
  %12 = zext nneg i32 %11 to i128
  %a2.i.i = shl i128 %_11.i.i, %12
  %_23.i.i = lshr i128 %2, 112
  %_22.i.i = trunc nuw nsw i128 %_23.i.i to i32
  %13 = tail call i32 @llvm.usub.sat.i32(i32 %_22.i.i, i32 1)
  %_29.i.i = zext nneg i32 %13 to i128
  %_28.i.i = shl nuw nsw i128 %_29.i.i, 112
  %_27.i.i = sub nsw i128 %2, %_28.i.i
  %14 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_27.i.i, i1 false)
  %15 = trunc nuw nsw i128 %14 to i32
  %_32.i.i = add nuw nsw i32 %15, 127
  %16 = and i32 %_32.i.i, 127
  %17 = zext nneg i32 %16 to i128
  %b5.i.i = shl i128 %_27.i.i, %17
  %_44.i.i = lshr i128 %a2.i.i, 64
  %_45.i.i = and i128 %a2.i.i, 18446744073709551615
  %_47.i.i = lshr i128 %b5.i.i, 64
  %_48.i.i = and i128 %b5.i.i, 18446744073709551615
  %_38.i.i = mul nuw i128 %_48.i.i, %_44.i.i
  %_39.i.i = mul nuw i128 %_47.i.i, %_45.i.i
  %_37.i.i = add i128 %_38.i.i, %_39.i.i
  %_40.i.i = mul nuw i128 %_47.i.i, %_44.i.i
  %_41.i.i = mul nuw i128 %_48.i.i, %_45.i.i
  %_42.i.i = lshr i128 %_37.i.i, 64
  %_43.i.i = shl i128 %_37.i.i, 64
  %_52.0.i.i = add i128 %_43.i.i, %_41.i.i
  %_52.1.i.i = icmp ult i128 %_52.0.i.i, %_41.i.i
  %_54.i.i = add nuw i128 %_42.i.i, %_40.i.i
  %_55.i.i = zext i1 %_52.1.i.i to i128
  %_53.i.i = add nuw i128 %_54.i.i, %_55.i.i
  %_9.i = xor i128 %b, %a
  %_12.i = icmp ne i128 %_52.0.i.i, 0
  %_11.i = zext i1 %_12.i to i128
  %_10.i = or i128 %_53.i.i, %_11.i
  %sign.sroa.0.0.i.i = and i128 %_9.i, -170141183460469231731687303715884105728
  %18 = icmp eq i128 %_10.i, 0
  br i1 %18, label %_ZN8routines4quad3mul17h4a4a0c7c16f61292E.exit, label %bb5.i.i
bb5.i.i:
  %19 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_10.i, i1 true)
  %20 = trunc nuw nsw i128 %19 to i32
  %.neg4 = add nuw nsw i32 %8, -32858
  %_14.i.i = add nsw i32 %.neg4, %13
  %21 = add nuw nsw i32 %10, %15
  %22 = add nuw nsw i32 %21, %20
  %exponent.i.i = sub nsw i32 %_14.i.i, %22
  %_13.not.i.i = icmp slt i32 %exponent.i.i, 16257
  br i1 %_13.not.i.i, label %bb8.i.i, label %bb7.i.i
bb8.i.i:
  %23 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i, i32 -16509)
  %steps.i.i = add nsw i32 %23, 16509
  %significand.i.i = shl i128 %_10.i, %19
  %reass.sub.i = sub nsw i32 %23, %exponent.i.i
  %_19.i.i = add nsw i32 %reass.sub.i, 13
  %_52.i.i = icmp ult i32 %_19.i.i, 128
  %24 = zext nneg i32 %_19.i.i to i128
  %25 = lshr i128 %significand.i.i, %24
  %26 = shl i128 %25, %24
  %_51.sroa.0.0.i.i = select i1 %_52.i.i, i128 %26, i128 0
  %_48.sroa.0.0.i.i = select i1 %_52.i.i, i128 %25, i128 0
  %_50.i.i = icmp ne i128 %_51.sroa.0.0.i.i, %significand.i.i
  %_49.i.i = zext i1 %_50.i.i to i128
  %kept.i.i = lshr i128 %_48.sroa.0.0.i.i, 2
  %_48.sroa.0.0.masked.i.i = and i128 %_48.sroa.0.0.i.i, 3
  %guards.i.i = or i128 %_48.sroa.0.0.masked.i.i, %_49.i.i
  %_29.i6.i = and i128 %kept.i.i, 1
  %_28.i7.i = add nuw nsw i128 %guards.i.i, %_29.i6.i
  %_27.i8.i = icmp samesign ugt i128 %_28.i7.i, 2
  %_26.i.i = zext i1 %_27.i8.i to i128
  %_33.i.i = zext nneg i32 %steps.i.i to i128
  %_32.i9.i = shl nuw nsw i128 %_33.i.i, 112
  %27 = add nuw i128 %kept.i.i, %_32.i9.i
  %_31.i.i = add nuw i128 %27, %_26.i.i
  %28 = or i128 %_31.i.i, %sign.sroa.0.0.i.i
  br label %_ZN8routines4quad3mul17h4a4a0c7c16f61292E.exit
bb7.i.i:
  %29 = or disjoint i128 %sign.sroa.0.0.i.i, 170135991163610696904058773219554885632
  br label %_ZN8routines4quad3mul17h4a4a0c7c16f61292E.exit
_ZN8routines4quad3mul17h4a4a0c7c16f61292E.exit:
  %_0.sroa.0.0.i = phi i128 [ 170138587312039964317873038467719495680, %bb4.i.i ], [ %5, %bb8.i15.i ], [ %7, %bb7.i12.i ], [ 170138587312039964317873038467719495680, %bb6.i.i ], [ %sign.sroa.0.0.i.i, %bb4.i ], [ %29, %bb7.i.i ], [ %28, %bb8.i.i ]
  ret i128 %_0.sroa.0.0.i
}

define noundef double @__ptxc_narrow_f128(i128 noundef %a, i32 noundef %to_odd) unnamed_addr {
start:
  %_5.not.i = icmp eq i32 %to_odd, 0
  %0 = lshr i128 %a, 64
  %sign.sroa.0.0.i.i = and i128 %0, 9223372036854775808
  %_12.i.i = and i128 %a, 170141183460469231731687303715884105727
  %_28.i.i = icmp samesign ult i128 %_12.i.i, 170135991163610696904058773219554885632
  br i1 %_28.i.i, label %bb9.i.i, label %bb10.i.i
bb10.i.i:
  %1 = icmp eq i128 %_12.i.i, 170135991163610696904058773219554885632
  %2 = lshr i128 %a, 60
  %_16.i.i = and i128 %2, 2251799813685247
  %3 = or disjoint i128 %_16.i.i, 9221120237041090560
  %_14.sroa.0.0.i.i = select i1 %1, i128 9218868437227405312, i128 %3
  %4 = or disjoint i128 %_14.sroa.0.0.i.i, %sign.sroa.0.0.i.i
  %extract.t.i = trunc nuw i128 %4 to i64
  br label %_ZN8routines4quad6narrow17h743b5e16480d2668E.exit
bb9.i.i:
  %_32.i.i = lshr i128 %_12.i.i, 112
  %_31.i.i = trunc nuw nsw i128 %_32.i.i to i32
  %5 = tail call i32 @llvm.usub.sat.i32(i32 %_31.i.i, i32 1)
  %_35.i.i = zext nneg i32 %5 to i128
  %_34.i.i = shl nuw nsw i128 %_35.i.i, 112
  %6 = icmp eq i128 %_12.i.i, %_34.i.i
  %extract.t1.i = trunc nuw i128 %sign.sroa.0.0.i.i to i64
  br i1 %6, label %_ZN8routines4quad6narrow17h743b5e16480d2668E.exit, label %bb5.i.i.i
bb5.i.i.i:
  %_33.i.i = sub nsw i128 %_12.i.i, %_34.i.i
  %_36.i.i = add nsw i32 %5, -16494
  %7 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_33.i.i, i1 true)
  %8 = trunc nuw nsw i128 %7 to i32
  %exponent.i.i.i = sub nsw i32 %_36.i.i, %8
  %9 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i.i, i32 -1149)
  %steps.i.i.i = add nsw i32 %9, 1149
  %_13.not.i.i.i = icmp slt i32 %exponent.i.i.i, 897
  br i1 %_13.not.i.i.i, label %bb8.i.i.i, label %bb7.i.i.i
bb8.i.i.i:
  %significand.i.i.i = shl i128 %_33.i.i, %7
  %reass.sub.i = sub nsw i32 %9, %exponent.i.i.i
  %_19.i.i.i = add nsw i32 %reass.sub.i, 73
  %_52.i.i.i = icmp ult i32 %_19.i.i.i, 128
  %10 = zext nneg i32 %_19.i.i.i to i128
  %11 = lshr i128 %significand.i.i.i, %10
  %12 = shl i128 %11, %10
  %_51.sroa.0.0.i.i.i = select i1 %_52.i.i.i, i128 %12, i128 0
  %_48.sroa.0.0.i.i.i = select i1 %_52.i.i.i, i128 %11, i128 0
  %_50.i.i.i = icmp ne i128 %_51.sroa.0.0.i.i.i, %significand.i.i.i
  %_49.i.i.i = zext i1 %_50.i.i.i to i128
  %kept.i.i.i = lshr i128 %_48.sroa.0.0.i.i.i, 2
  %_48.sroa.0.0.masked.i.i.i = and i128 %_48.sroa.0.0.i.i.i, 3
  %guards.i.i.i = or i128 %_48.sroa.0.0.masked.i.i.i, %_49.i.i.i
  br i1 %_5.not.i, label %bb10.i.i.i, label %bb9.i.i.i
bb7.i.i.i:
  %extract.t2.i = or disjoint i64 %extract.t1.i, 9218868437227405312
  br label %_ZN8routines4quad6narrow17h743b5e16480d2668E.exit
bb10.i.i.i:
  %_29.i.i.i = and i128 %kept.i.i.i, 1
  %_28.i.i.i = add nuw nsw i128 %guards.i.i.i, %_29.i.i.i
  %_27.i.i.i = icmp samesign ugt i128 %_28.i.i.i, 2
  %_26.i.i.i = zext i1 %_27.i.i.i to i128
  %13 = add nuw nsw i128 %kept.i.i.i, %_26.i.i.i
  br label %bb11.i.i.i
bb9.i.i.i:
  %_25.i.i.i = icmp ne i128 %guards.i.i.i, 0
  %_24.i.i.i = zext i1 %_25.i.i.i to i128
  %14 = or i128 %kept.i.i.i, %_24.i.i.i
  br label %bb11.i.i.i
bb11.i.i.i:
  %rounded.sroa.0.0.i.i.i = phi i128 [ %14, %bb9.i.i.i ], [ %13, %bb10.i.i.i ]
  %_33.i.i.i = zext nneg i32 %steps.i.i.i to i128
  %_32.i.i.i = shl nuw nsw i128 %_33.i.i.i, 52
  %_31.i.i.i = add nuw nsw i128 %rounded.sroa.0.0.i.i.i, %_32.i.i.i
  %15 = or i128 %_31.i.i.i, %sign.sroa.0.0.i.i
  %extract.t3.i = trunc i128 %15 to i64
  br label %_ZN8routines4quad6narrow17h743b5e16480d2668E.exit
_ZN8routines4quad6narrow17h743b5e16480d2668E.exit:
  %_0.sroa.0.0.i.off0.i = phi i64 [ %extract.t.i, %bb10.i.i ], [ %extract.t1.i, %bb9.i.i ], [ %extract.t2.i, %bb7.i.i.i ], [ %extract.t3.i, %bb11.i.i.i ]
  %_0.i = bitcast i64 %_0.sroa.0.0.i.off0.i to double
  ret double %_0.i
}

define noundef float @__ptxc_pow_f32(float noundef %x, float noundef %y) unnamed_addr {
start:
  %0 = tail call noundef float @llvm.fabs.f32(float %x)
  %1 = tail call noundef float @llvm.trunc.f32(float %y)
  %_0.i48.i = fcmp oeq float %1, %y
  %_0.i49.i = fmul float %y, 5.000000e-01
  %_0.i50.i = fcmp oeq float %y, 0.000000e+00
  %_0.i51.i = fcmp oeq float %x, 1.000000e+00
  %or.cond.i = or i1 %_0.i51.i, %_0.i50.i
  br i1 %or.cond.i, label %_ZN8routines3log3pow17h81a2adf138c98079E.exit, label %bb15.i
bb15.i:
  %.not.i = fcmp ord float %x, %y
  %2 = tail call i1 @llvm.is.fpclass.f32(float %x, i32 999)
  %or.cond152.i = or i1 %2, %_0.i48.i
  %or.cond159.i = and i1 %.not.i, %or.cond152.i
  br i1 %or.cond159.i, label %bb26.i, label %_ZN8routines3log3pow17h81a2adf138c98079E.exit
bb26.i:
  %_0.i54.i = fcmp oeq float %0, 1.000000e+00
  br i1 %_0.i54.i, label %bb48.i, label %bb30.i
bb30.i:
  %or.cond153.i = tail call i1 @llvm.is.fpclass.f32(float %x, i32 615)
  %3 = tail call float @llvm.fabs.f32(float %y)
  %_0.i10.i = fcmp ueq float %3, 0x7FF0000000000000
  %or.cond154.i = or i1 %or.cond153.i, %_0.i10.i
  br i1 %or.cond154.i, label %bb27.i, label %bb37.i
bb27.i:
  %_0.i4.i = fcmp ogt float %0, 1.000000e+00
  %_0.i.i = fcmp ogt float %y, 0.000000e+00
  %4 = xor i1 %_0.i4.i, %_0.i.i
  %_7._9.i = select i1 %4, float 0.000000e+00, float 0x7FF0000000000000
  br label %bb48.i
bb37.i:
  %_0.i.i55.i = fcmp olt float %0, 0x3810000000000000
  %phi.call.i.i = select i1 %_0.i.i55.i, float 0x4160000000000000, float 1.000000e+00
  %_0.i4.i.i = fmul float %0, %phi.call.i.i
  %_2.i.i.i = bitcast float %_0.i4.i.i to i32
  %_0.i5.i.i = zext nneg i32 %_2.i.i.i to i64
  %_15.i56.i = add nsw i64 %_0.i5.i.i, -1060439283
  %5 = trunc i64 %_15.i56.i to i32
  %6 = and i32 %5, -8388608
  %_2.i6.i.i = sub i32 %_2.i.i.i, %6
  %_0.i7.i.i = bitcast i32 %_2.i6.i.i to float
  %_0.i59.i = fadd float %_0.i7.i.i, -1.000000e+00
  %_0.i.i60.i = fadd float %_0.i7.i.i, 1.000000e+00
  %_0.i.i61.i = fdiv float 1.000000e+00, %_0.i.i60.i
  %7 = tail call noundef float @llvm.fma.f32(float %_0.i59.i, float %_0.i.i61.i, float 0.000000e+00)
  %_0.i69.i = fmul float %7, %7
  %8 = tail call noundef float @llvm.fma.f32(float %_0.i69.i, float 0x3FC3B13B20000000, float 0x3FC745D180000000)
  %9 = tail call noundef float @llvm.fma.f32(float %8, float %_0.i69.i, float 0x3FCC71C720000000)
  %10 = tail call noundef float @llvm.fma.f32(float %9, float %_0.i69.i, float 0x3FD24924A0000000)
  %11 = tail call noundef float @llvm.fma.f32(float %10, float %_0.i69.i, float 0x3FD99999A0000000)
  %boost.sroa.0.0.neg.i.i = select i1 %_0.i.i55.i, i32 -23, i32 0
  %n.i57.i = lshr i64 %_15.i56.i, 23
  %_24.i.i = trunc i64 %n.i57.i to i32
  %_23.i58.i = add i32 %boost.sroa.0.0.neg.i.i, %_24.i.i
  %_0.i1.i.i = fadd float %_0.i.i60.i, -1.000000e+00
  %_0.i2.i.i = fsub float %_0.i7.i.i, %_0.i1.i.i
  %_0.i1.i62.i = fneg float %7
  %12 = tail call noundef float @llvm.fma.f32(float %_0.i1.i62.i, float %_0.i.i60.i, float %_0.i59.i)
  %_0.i3.i.i = fadd float %12, 0.000000e+00
  %13 = tail call noundef float @llvm.fma.f32(float %_0.i1.i62.i, float %_0.i2.i.i, float %_0.i3.i.i)
  %_0.i4.i63.i = fmul float %_0.i.i61.i, %13
  %14 = tail call noundef float @llvm.fma.f32(float %7, float %7, float 0.000000e+00)
  %_0.i.i.i.i.i = fneg float %14
  %15 = tail call noundef float @llvm.fma.f32(float %7, float %7, float %_0.i.i.i.i.i)
  %16 = tail call noundef float @llvm.fma.f32(float %_0.i4.i63.i, float %7, float %15)
  %17 = tail call noundef float @llvm.fma.f32(float %7, float %_0.i4.i63.i, float %16)
  %_0.i80.i = fmul float %14, %11
  %_0.i81.i = fadd float %_0.i80.i, 0xBE55555560000000
  %_0.i.i82.i = fadd float %_0.i81.i, 0x3FE5555560000000
  %_0.i1.i83.i = fadd float %_0.i.i82.i, 0xBFE5555560000000
  %_0.i2.i84.i = fsub float %_0.i81.i, %_0.i1.i83.i
  %18 = tail call noundef float @llvm.fma.f32(float %14, float %7, float 0.000000e+00)
  %_0.i.i.i.i85.i = fneg float %18
  %19 = tail call noundef float @llvm.fma.f32(float %14, float %7, float %_0.i.i.i.i85.i)
  %20 = tail call noundef float @llvm.fma.f32(float %17, float %7, float %19)
  %21 = tail call noundef float @llvm.fma.f32(float %14, float %_0.i4.i63.i, float %20)
  %22 = tail call noundef float @llvm.fma.f32(float %18, float %_0.i.i82.i, float 0.000000e+00)
  %_0.i.i.i.i86.i = fneg float %22
  %23 = tail call noundef float @llvm.fma.f32(float %18, float %_0.i.i82.i, float %_0.i.i.i.i86.i)
  %24 = tail call noundef float @llvm.fma.f32(float %21, float %_0.i.i82.i, float %23)
  %25 = tail call noundef float @llvm.fma.f32(float %18, float %_0.i2.i84.i, float %24)
  %_0.i87.i = fadd float %7, %7
  %_0.i.i88.i = fadd float %_0.i87.i, %22
  %_0.i1.i89.i = fsub float %_0.i.i88.i, %_0.i87.i
  %_0.i2.i90.i = fsub float %22, %_0.i1.i89.i
  %_0.i91.i = fadd float %_0.i4.i63.i, %_0.i4.i63.i
  %_0.i92.i = fadd float %_0.i91.i, %25
  %_0.i93.i = fadd float %_0.i2.i90.i, %_0.i92.i
  %_0.i99.i = sitofp i32 %_23.i58.i to float
  %26 = tail call noundef float @llvm.fma.f32(float %_0.i99.i, float 0x3FE62E4300000000, float 0.000000e+00)
  %_0.i.i.i100.i = fneg float %26
  %27 = tail call noundef float @llvm.fma.f32(float %_0.i99.i, float 0x3FE62E4300000000, float %_0.i.i.i100.i)
  %28 = tail call noundef float @llvm.fma.f32(float %_0.i99.i, float 0xBE205C6100000000, float %27)
  %_0.i.i101.i = fadd float %26, %_0.i.i88.i
  %_0.i1.i102.i = fsub float %_0.i.i101.i, %26
  %_0.i2.i103.i = fsub float %_0.i.i88.i, %_0.i1.i102.i
  %_0.i104.i = fadd float %28, %_0.i93.i
  %_0.i105.i = fadd float %_0.i2.i103.i, %_0.i104.i
  %_0.i.i106.i = fadd float %_0.i.i101.i, %_0.i105.i
  %_0.i1.i107.i = fsub float %_0.i.i106.i, %_0.i.i101.i
  %_0.i2.i108.i = fsub float %_0.i105.i, %_0.i1.i107.i
  %29 = tail call noundef float @llvm.fma.f32(float %_0.i.i106.i, float %y, float 0.000000e+00)
  %_0.i.i.i109.i = fneg float %29
  %30 = tail call noundef float @llvm.fma.f32(float %_0.i.i106.i, float %y, float %_0.i.i.i109.i)
  %31 = tail call noundef float @llvm.fma.f32(float %_0.i2.i108.i, float %y, float %30)
  %32 = tail call noundef float @llvm.fabs.f32(float %29)
  %_0.i.i.i = fcmp ogt float %32, 0x4060816CE0000000
  %33 = tail call float @llvm.copysign.f32(float 0x4060816CE0000000, float %29)
  %x.sroa.4.0.i.i = select i1 %_0.i.i.i, float 0.000000e+00, float %31
  %x.sroa.0.0.i.i = select i1 %_0.i.i.i, float %33, float %29
  %34 = tail call noundef float @llvm.fma.f32(float %x.sroa.0.0.i.i, float 0x3FF7154760000000, float 0x4168000000000000)
  %_0.i.i110.i = fadd float %34, 0xC168000000000000
  %_0.i117.i = fneg float %_0.i.i110.i
  %35 = tail call noundef float @llvm.fma.f32(float %_0.i117.i, float 0x3FE62E4300000000, float %x.sroa.0.0.i.i)
  %36 = tail call noundef float @llvm.fma.f32(float %_0.i117.i, float 0xBE205C6100000000, float %x.sroa.4.0.i.i)
  %_0.i.i119.i = fadd float %35, %36
  %37 = tail call noundef float @llvm.fma.f32(float %_0.i.i119.i, float 0x3F2A01A020000000, float 0x3F56C16C20000000)
  %38 = tail call noundef float @llvm.fma.f32(float %37, float %_0.i.i119.i, float 0x3F81111120000000)
  %39 = tail call noundef float @llvm.fma.f32(float %38, float %_0.i.i119.i, float 0x3FA5555560000000)
  %40 = tail call noundef float @llvm.fma.f32(float %39, float %_0.i.i119.i, float 0x3FC5555560000000)
  %41 = tail call noundef float @llvm.fma.f32(float %40, float %_0.i.i119.i, float 5.000000e-01)
  %_2.i.i111.i = bitcast float %34 to i32
  %_10.i.i = add i32 %_2.i.i111.i, -1262485504
  %_0.i1.i120.i = fsub float %_0.i.i119.i, %35
  %_0.i2.i121.i = fsub float %_0.i.i119.i, %_0.i1.i120.i
  %_0.i3.i122.i = fsub float %35, %_0.i2.i121.i
  %_0.i4.i123.i = fsub float %36, %_0.i1.i120.i
  %_0.i5.i124.i = fadd float %_0.i4.i123.i, %_0.i3.i122.i
  %_0.i.i136.i = fadd float %_0.i.i119.i, 1.000000e+00
  %_0.i1.i137.i = fadd float %_0.i.i136.i, -1.000000e+00
  %_0.i2.i138.i = fsub float %_0.i.i119.i, %_0.i1.i137.i
  %_0.i139.i = fmul float %_0.i.i119.i, %_0.i.i119.i
  %_0.i140.i = fmul float %_0.i.i136.i, %_0.i5.i124.i
  %42 = tail call noundef float @llvm.fma.f32(float %_0.i139.i, float %41, float %_0.i140.i)
  %_0.i141.i = fadd float %_0.i2.i138.i, %42
  %_0.i142.i = fadd float %_0.i.i136.i, %_0.i141.i
  %_5.i143.i = ashr i32 %_10.i.i, 1
  %_5.i.i.i = shl i32 %_5.i143.i, 23
  %_2.i.i144.i = add i32 %_5.i.i.i, 1065353216
  %_0.i.i.i145.i = bitcast i32 %_2.i.i144.i to float
  %_0.i.i146.i = fmul float %_0.i142.i, %_0.i.i.i145.i
  %_7.i147.i = sub i32 %_2.i.i111.i, %_5.i143.i
  %_5.i1.i.i = shl i32 %_7.i147.i, 23
  %_2.i2.i.i = add i32 %_5.i1.i.i, 1065353216
  %_0.i.i3.i.i = bitcast i32 %_2.i2.i.i to float
  %_0.i4.i148.i = fmul float %_0.i.i146.i, %_0.i.i3.i.i
  br label %bb48.i
bb48.i:
  %magnitude.sroa.0.0.i = phi float [ %_7._9.i, %bb27.i ], [ %_0.i4.i148.i, %bb37.i ], [ 1.000000e+00, %bb26.i ]
  %43 = tail call float @llvm.trunc.f32(float %_0.i49.i)
  %_0.i149.i = fcmp une float %43, %_0.i49.i
  %or.cond151.i = and i1 %_0.i48.i, %_0.i149.i
  br i1 %or.cond151.i, label %bb52.i, label %_ZN8routines3log3pow17h81a2adf138c98079E.exit
bb52.i:
  %44 = tail call noundef float @llvm.copysign.f32(float %magnitude.sroa.0.0.i, float %x)
  br label %_ZN8routines3log3pow17h81a2adf138c98079E.exit
_ZN8routines3log3pow17h81a2adf138c98079E.exit:
  %_0.sroa.0.1.i = phi float [ 0x7FF8000000000000, %bb15.i ], [ %44, %bb52.i ], [ %magnitude.sroa.0.0.i, %bb48.i ], [ 1.000000e+00, %start ]
  ret float %_0.sroa.0.1.i
}

define noundef double @__ptxc_pow_f64(double noundef %x, double noundef %y) unnamed_addr {
start:
  %0 = tail call noundef double @llvm.fabs.f64(double %x)
  %1 = tail call noundef double @llvm.trunc.f64(double %y)
  %_0.i48.i = fcmp oeq double %1, %y
  %_0.i49.i = fmul double %y, 5.000000e-01
  %_0.i50.i = fcmp oeq double %y, 0.000000e+00
  %_0.i51.i = fcmp oeq double %x, 1.000000e+00
  %or.cond.i = or i1 %_0.i51.i, %_0.i50.i
  br i1 %or.cond.i, label %_ZN8routines3log3pow17hc07773cd3ca3044cE.exit, label %bb15.i
bb15.i:
  %.not.i = fcmp ord double %x, %y
  %2 = tail call i1 @llvm.is.fpclass.f64(double %x, i32 999)
  %or.cond143.i = or i1 %2, %_0.i48.i
  %or.cond150.i = and i1 %.not.i, %or.cond143.i
  br i1 %or.cond150.i, label %bb26.i, label %_ZN8routines3log3pow17hc07773cd3ca3044cE.exit
bb26.i:
  %_0.i54.i = fcmp oeq double %0, 1.000000e+00
  br i1 %_0.i54.i, label %bb48.i, label %bb30.i
bb30.i:
  %or.cond144.i = tail call i1 @llvm.is.fpclass.f64(double %x, i32 615)
  %3 = tail call double @llvm.fabs.f64(double %y)
  %_0.i10.i = fcmp ueq double %3, 0x7FF0000000000000
  %or.cond145.i = or i1 %or.cond144.i, %_0.i10.i
  br i1 %or.cond145.i, label %bb27.i, label %bb37.i
bb27.i:
  %_0.i4.i = fcmp ogt double %0, 1.000000e+00
  %_0.i.i = fcmp ogt double %y, 0.000000e+00
  %4 = xor i1 %_0.i4.i, %_0.i.i
  %_7._9.i = select i1 %4, double 0.000000e+00, double 0x7FF0000000000000
  br label %bb48.i
bb37.i:
  %_0.i.i55.i = fcmp olt double %0, 0x10000000000000
  %phi.call.i.i = select i1 %_0.i.i55.i, double 0x4330000000000000, double 1.000000e+00
  %_0.i4.i.i = fmul double %0, %phi.call.i.i
  %_0.i5.i.i = bitcast double %_0.i4.i.i to i64
  %_15.i56.i = add nsw i64 %_0.i5.i.i, -4604544271217802189
  %_22.i.i = and i64 %_15.i56.i, -4503599627370496
  %_21.i.i = sub i64 %_0.i5.i.i, %_22.i.i
  %_0.i6.i.i = bitcast i64 %_21.i.i to double
  %_0.i59.i = fadd double %_0.i6.i.i, -1.000000e+00
  %_0.i.i60.i = fadd double %_0.i6.i.i, 1.000000e+00
  %_0.i.i61.i = fdiv double 1.000000e+00, %_0.i.i60.i
  %5 = tail call noundef double @llvm.fma.f64(double %_0.i59.i, double %_0.i.i61.i, double 0.000000e+00)
  %_0.i66.i = fmul double %5, %5
  %6 = tail call noundef double @llvm.fma.f64(double %_0.i66.i, double 8.000000e-02, double 0x3FB642C8590B2164)
  %7 = tail call noundef double @llvm.fma.f64(double %6, double %_0.i66.i, double 0x3FB8618618618618)
  %8 = tail call noundef double @llvm.fma.f64(double %7, double %_0.i66.i, double 0x3FBAF286BCA1AF28)
  %9 = tail call noundef double @llvm.fma.f64(double %8, double %_0.i66.i, double 0x3FBE1E1E1E1E1E1E)
  %10 = tail call noundef double @llvm.fma.f64(double %9, double %_0.i66.i, double 0x3FC1111111111111)
  %11 = tail call noundef double @llvm.fma.f64(double %10, double %_0.i66.i, double 0x3FC3B13B13B13B14)
  %12 = tail call noundef double @llvm.fma.f64(double %11, double %_0.i66.i, double 0x3FC745D1745D1746)
  %13 = tail call noundef double @llvm.fma.f64(double %12, double %_0.i66.i, double 0x3FCC71C71C71C71C)
  %14 = tail call noundef double @llvm.fma.f64(double %13, double %_0.i66.i, double 0x3FD2492492492492)
  %15 = tail call noundef double @llvm.fma.f64(double %14, double %_0.i66.i, double 4.000000e-01)
  %boost.sroa.0.0.neg.i.i = select i1 %_0.i.i55.i, i32 -52, i32 0
  %n.i57.i = ashr i64 %_15.i56.i, 52
  %_24.i.i = trunc nsw i64 %n.i57.i to i32
  %_23.i58.i = add nsw i32 %boost.sroa.0.0.neg.i.i, %_24.i.i
  %_0.i1.i.i = fadd double %_0.i.i60.i, -1.000000e+00
  %_0.i2.i.i = fsub double %_0.i6.i.i, %_0.i1.i.i
  %_0.i1.i62.i = fneg double %5
  %16 = tail call noundef double @llvm.fma.f64(double %_0.i1.i62.i, double %_0.i.i60.i, double %_0.i59.i)
  %_0.i3.i.i = fadd double %16, 0.000000e+00
  %17 = tail call noundef double @llvm.fma.f64(double %_0.i1.i62.i, double %_0.i2.i.i, double %_0.i3.i.i)
  %_0.i4.i63.i = fmul double %_0.i.i61.i, %17
  %18 = tail call noundef double @llvm.fma.f64(double %5, double %5, double 0.000000e+00)
  %_0.i.i.i.i.i = fneg double %18
  %19 = tail call noundef double @llvm.fma.f64(double %5, double %5, double %_0.i.i.i.i.i)
  %20 = tail call noundef double @llvm.fma.f64(double %_0.i4.i63.i, double %5, double %19)
  %21 = tail call noundef double @llvm.fma.f64(double %5, double %_0.i4.i63.i, double %20)
  %_0.i76.i = fmul double %18, %15
  %_0.i77.i = fadd double %_0.i76.i, 0x3C85555555555555
  %_0.i.i78.i = fadd double %_0.i77.i, 0x3FE5555555555555
  %_0.i1.i79.i = fadd double %_0.i.i78.i, 0xBFE5555555555555
  %_0.i2.i80.i = fsub double %_0.i77.i, %_0.i1.i79.i
  %22 = tail call noundef double @llvm.fma.f64(double %18, double %5, double 0.000000e+00)
  %_0.i.i.i.i81.i = fneg double %22
  %23 = tail call noundef double @llvm.fma.f64(double %18, double %5, double %_0.i.i.i.i81.i)
  %24 = tail call noundef double @llvm.fma.f64(double %21, double %5, double %23)
  %25 = tail call noundef double @llvm.fma.f64(double %18, double %_0.i4.i63.i, double %24)
  %26 = tail call noundef double @llvm.fma.f64(double %22, double %_0.i.i78.i, double 0.000000e+00)
  %_0.i.i.i.i82.i = fneg double %26
  %27 = tail call noundef double @llvm.fma.f64(double %22, double %_0.i.i78.i, double %_0.i.i.i.i82.i)
  %28 = tail call noundef double @llvm.fma.f64(double %25, double %_0.i.i78.i, double %27)
  %29 = tail call noundef double @llvm.fma.f64(double %22, double %_0.i2.i80.i, double %28)
  %_0.i83.i = fadd double %5, %5
  %_0.i.i84.i = fadd double %_0.i83.i, %26
  %_0.i1.i85.i = fsub double %_0.i.i84.i, %_0.i83.i
  %_0.i2.i86.i = fsub double %26, %_0.i1.i85.i
  %_0.i87.i = fadd double %_0.i4.i63.i, %_0.i4.i63.i
  %_0.i88.i = fadd double %_0.i87.i, %29
  %_0.i89.i = fadd double %_0.i2.i86.i, %_0.i88.i
  %_0.i92.i = sitofp i32 %_23.i58.i to double
  %30 = tail call noundef double @llvm.fma.f64(double %_0.i92.i, double 0x3FE62E42FEFA39EF, double 0.000000e+00)
  %_0.i.i.i93.i = fneg double %30
  %31 = tail call noundef double @llvm.fma.f64(double %_0.i92.i, double 0x3FE62E42FEFA39EF, double %_0.i.i.i93.i)
  %32 = tail call noundef double @llvm.fma.f64(double %_0.i92.i, double 0x3C7ABC9E3B39803F, double %31)
  %_0.i.i94.i = fadd double %30, %_0.i.i84.i
  %_0.i1.i95.i = fsub double %_0.i.i94.i, %30
  %_0.i2.i96.i = fsub double %_0.i.i84.i, %_0.i1.i95.i
  %_0.i97.i = fadd double %32, %_0.i89.i
  %_0.i98.i = fadd double %_0.i2.i96.i, %_0.i97.i
  %_0.i.i99.i = fadd double %_0.i.i94.i, %_0.i98.i
  %_0.i1.i100.i = fsub double %_0.i.i99.i, %_0.i.i94.i
  %_0.i2.i101.i = fsub double %_0.i98.i, %_0.i1.i100.i
  %33 = tail call noundef double @llvm.fma.f64(double %_0.i.i99.i, double %y, double 0.000000e+00)
  %_0.i.i.i102.i = fneg double %33
  %34 = tail call noundef double @llvm.fma.f64(double %_0.i.i99.i, double %y, double %_0.i.i.i102.i)
  %35 = tail call noundef double @llvm.fma.f64(double %_0.i2.i101.i, double %y, double %34)
  %36 = tail call noundef double @llvm.fabs.f64(double %33)
  %_0.i.i.i = fcmp ogt double %36, 0x40909E8992ABDC88
  %37 = tail call double @llvm.copysign.f64(double 0x40909E8992ABDC88, double %33)
  %x.sroa.4.0.i.i = select i1 %_0.i.i.i, double 0.000000e+00, double %35
  %x.sroa.0.0.i.i = select i1 %_0.i.i.i, double %37, double %33
  %38 = tail call noundef double @llvm.fma.f64(double %x.sroa.0.0.i.i, double 0x3FF71547652B82FE, double 0x4338000000000000)
  %_0.i.i103.i = fadd double %38, 0xC338000000000000
  %_0.i108.i = fneg double %_0.i.i103.i
  %39 = tail call noundef double @llvm.fma.f64(double %_0.i108.i, double 0x3FE62E42FEFA39EF, double %x.sroa.0.0.i.i)
  %40 = tail call noundef double @llvm.fma.f64(double %_0.i108.i, double 0x3C7ABC9E3B39803F, double %x.sroa.4.0.i.i)
  %_0.i.i110.i = fadd double %39, %40
  %41 = tail call noundef double @llvm.fma.f64(double %_0.i.i110.i, double 0x3DE6124613A86D09, double 0x3E21EED8EFF8D898)
  %42 = tail call noundef double @llvm.fma.f64(double %41, double %_0.i.i110.i, double 0x3E5AE64567F544E4)
  %43 = tail call noundef double @llvm.fma.f64(double %42, double %_0.i.i110.i, double 0x3E927E4FB7789F5C)
  %44 = tail call noundef double @llvm.fma.f64(double %43, double %_0.i.i110.i, double 0x3EC71DE3A556C734)
  %45 = tail call noundef double @llvm.fma.f64(double %44, double %_0.i.i110.i, double 0x3EFA01A01A01A01A)
  %46 = tail call noundef double @llvm.fma.f64(double %45, double %_0.i.i110.i, double 0x3F2A01A01A01A01A)
  %47 = tail call noundef double @llvm.fma.f64(double %46, double %_0.i.i110.i, double 0x3F56C16C16C16C17)
  %48 = tail call noundef double @llvm.fma.f64(double %47, double %_0.i.i110.i, double 0x3F81111111111111)
  %49 = tail call noundef double @llvm.fma.f64(double %48, double %_0.i.i110.i, double 0x3FA5555555555555)
  %50 = tail call noundef double @llvm.fma.f64(double %49, double %_0.i.i110.i, double 0x3FC5555555555555)
  %51 = tail call noundef double @llvm.fma.f64(double %50, double %_0.i.i110.i, double 5.000000e-01)
  %_0.i1.i104.i = bitcast double %38 to i64
  %_9.i105.i = trunc i64 %_0.i1.i104.i to i32
  %_0.i1.i111.i = fsub double %_0.i.i110.i, %39
  %_0.i2.i112.i = fsub double %_0.i.i110.i, %_0.i1.i111.i
  %_0.i3.i113.i = fsub double %39, %_0.i2.i112.i
  %_0.i4.i114.i = fsub double %40, %_0.i1.i111.i
  %_0.i5.i115.i = fadd double %_0.i4.i114.i, %_0.i3.i113.i
  %_0.i.i127.i = fadd double %_0.i.i110.i, 1.000000e+00
  %_0.i1.i128.i = fadd double %_0.i.i127.i, -1.000000e+00
  %_0.i2.i129.i = fsub double %_0.i.i110.i, %_0.i1.i128.i
  %_0.i130.i = fmul double %_0.i.i110.i, %_0.i.i110.i
  %_0.i131.i = fmul double %_0.i.i127.i, %_0.i5.i115.i
  %52 = tail call noundef double @llvm.fma.f64(double %_0.i130.i, double %51, double %_0.i131.i)
  %_0.i132.i = fadd double %_0.i2.i129.i, %52
  %_0.i133.i = fadd double %_0.i.i127.i, %_0.i132.i
  %_5.i134.i = ashr i32 %_9.i105.i, 1
  %_5.i.i.i = add nsw i32 %_5.i134.i, 1023
  %_3.i.i135.i = zext i32 %_5.i.i.i to i64
  %_2.i.i.i = shl i64 %_3.i.i135.i, 52
  %_0.i.i.i136.i = bitcast i64 %_2.i.i.i to double
  %_0.i.i137.i = fmul double %_0.i133.i, %_0.i.i.i136.i
  %_7.i138.i = add i32 %_9.i105.i, 1023
  %_5.i1.i.i = sub i32 %_7.i138.i, %_5.i134.i
  %_3.i2.i.i = zext i32 %_5.i1.i.i to i64
  %_2.i3.i.i = shl i64 %_3.i2.i.i, 52
  %_0.i.i4.i.i = bitcast i64 %_2.i3.i.i to double
  %_0.i5.i139.i = fmul double %_0.i.i137.i, %_0.i.i4.i.i
  br label %bb48.i
bb48.i:
  %magnitude.sroa.0.0.i = phi double [ %_7._9.i, %bb27.i ], [ %_0.i5.i139.i, %bb37.i ], [ 1.000000e+00, %bb26.i ]
  %53 = tail call double @llvm.trunc.f64(double %_0.i49.i)
  %_0.i140.i = fcmp une double %53, %_0.i49.i
  %or.cond142.i = and i1 %_0.i48.i, %_0.i140.i
  br i1 %or.cond142.i, label %bb52.i, label %_ZN8routines3log3pow17hc07773cd3ca3044cE.exit
bb52.i:
  %54 = tail call noundef double @llvm.copysign.f64(double %magnitude.sroa.0.0.i, double %x)
  br label %_ZN8routines3log3pow17hc07773cd3ca3044cE.exit
_ZN8routines3log3pow17hc07773cd3ca3044cE.exit:
  %_0.sroa.0.1.i = phi double [ 0x7FF8000000000000, %bb15.i ], [ %54, %bb52.i ], [ %magnitude.sroa.0.0.i, %bb48.i ], [ 1.000000e+00, %start ]
  ret double %_0.sroa.0.1.i
}

define noundef i128 @__ptxc_powi_f128(i128 noundef %a, i32 noundef %n) unnamed_addr {
start:
  %_6.i = icmp slt i32 %n, 0
  br i1 %_6.i, label %bb2.i, label %bb1.i5.preheader.i
bb1.i5.preheader.i:
  %0 = icmp eq i32 %n, 0
  br i1 %0, label %_ZN8routines4quad4powi17hf26dd84229b8b342E.exit, label %bb2.i9.i
bb2.i9.i:
  %square.sroa.0.0.i8288.i = phi i128 [ %_0.sroa.0.0.i.i.i24.i, %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit94.i ], [ %a, %bb1.i5.preheader.i ]
  %one.sroa.0.0.i7287.i = phi i128 [ %one.sroa.0.1.i14307.i, %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit94.i ], [ 85065399433376081038215121361612832768, %bb1.i5.preheader.i ]
  %exponent.sroa.0.0.i6286.i = phi i32 [ %_14.i15.i, %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit94.i ], [ %n, %bb1.i5.preheader.i ]
  %_6.i10.i = and i32 %exponent.sroa.0.0.i6286.i, 1
  %.not.i11.i = icmp eq i32 %_6.i10.i, 0
  br i1 %.not.i11.i, label %bb2.i9.bb6.i13_crit_edge.i, label %bb3.i12.i
bb2.i9.bb6.i13_crit_edge.i:
  %.pre297.i = and i128 %square.sroa.0.0.i8288.i, 170141183460469231731687303715884105727
  %.pre299.i = add nsw i128 %.pre297.i, -1
  br label %bb6.i13.i
bb3.i12.i:
  %1 = and i128 %one.sroa.0.0.i7287.i, 170141183460469231731687303715884105727
  %2 = add nsw i128 %1, -1
  %spec.select.i.i.i.i.i.i = icmp ult i128 %2, 170135991163610696904058773219554885631
  %3 = and i128 %square.sroa.0.0.i8288.i, 170141183460469231731687303715884105727
  %4 = add nsw i128 %3, -1
  %spec.select.i.i16.i.i.i.i = icmp ult i128 %4, 170135991163610696904058773219554885631
  %or.cond.i.i.i.i = select i1 %spec.select.i.i.i.i.i.i, i1 %spec.select.i.i16.i.i.i.i, i1 false
  br i1 %or.cond.i.i.i.i, label %bb4.i.i.i.i, label %bb5.i.i.i.i
bb5.i.i.i.i:
  %..i.i.i.i.i.i = tail call noundef range(i128 0, -170141183460469231731687303715884105728) i128 @llvm.umin.i128(i128 range(i128 0, -170141183460469231731687303715884105728) %3, i128 range(i128 0, -170141183460469231731687303715884105728) %1)
  %..i1.i.i.i.i.i = tail call noundef range(i128 0, -170141183460469231731687303715884105728) i128 @llvm.umax.i128(i128 range(i128 0, -170141183460469231731687303715884105728) %3, i128 range(i128 0, -170141183460469231731687303715884105728) %1)
  %5 = icmp eq i128 %..i.i.i.i.i.i, 0
  br i1 %5, label %bb4.i.i.i.i.i, label %bb6.i.i.i.i.i
bb4.i.i.i.i.i:
  %_7.i14.i.i.i.i = icmp samesign ult i128 %..i1.i.i.i.i.i, 170135991163610696904058773219554885632
  br i1 %_7.i14.i.i.i.i, label %bb8.i15.i.i.i.i, label %bb6.i13.i
bb8.i15.i.i.i.i:
  %_9.i.i.i.i.i = xor i128 %one.sroa.0.0.i7287.i, %square.sroa.0.0.i8288.i
  %6 = and i128 %_9.i.i.i.i.i, -170141183460469231731687303715884105728
  br label %bb6.i13.i
bb6.i.i.i.i.i:
  %7 = icmp eq i128 %..i1.i.i.i.i.i, 170135991163610696904058773219554885632
  br i1 %7, label %bb7.i12.i.i.i.i, label %bb6.i13.i
bb7.i12.i.i.i.i:
  %_11.i13.i.i.i.i = xor i128 %one.sroa.0.0.i7287.i, %square.sroa.0.0.i8288.i
  %_10.i.i.i.i.i = and i128 %_11.i13.i.i.i.i, -170141183460469231731687303715884105728
  %8 = or disjoint i128 %_10.i.i.i.i.i, 170135991163610696904058773219554885632
  br label %bb6.i13.i
bb4.i.i.i.i:
  %_7.i.i.i.i.i = lshr i128 %1, 112
  %_6.i.i.i.i.i = trunc nuw nsw i128 %_7.i.i.i.i.i to i32
  %9 = tail call i32 @llvm.usub.sat.i32(i32 %_6.i.i.i.i.i, i32 1)
  %_13.i.i.i.i.i = zext nneg i32 %9 to i128
  %_12.i.i.i.i.i = shl nuw nsw i128 %_13.i.i.i.i.i, 112
  %_11.i.i.i.i.i = sub nsw i128 %1, %_12.i.i.i.i.i
  %10 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_11.i.i.i.i.i, i1 false)
  %11 = trunc nuw nsw i128 %10 to i32
  %_16.i.i.i.i.i = add nuw nsw i32 %11, 127
  %12 = and i32 %_16.i.i.i.i.i, 127
  %13 = zext nneg i32 %12 to i128
  %a2.i.i.i.i.i = shl i128 %_11.i.i.i.i.i, %13
  %_23.i.i.i.i.i = lshr i128 %3, 112
  %_22.i.i.i.i.i = trunc nuw nsw i128 %_23.i.i.i.i.i to i32
  %14 = tail call i32 @llvm.usub.sat.i32(i32 %_22.i.i.i.i.i, i32 1)
  %_29.i.i.i.i.i = zext nneg i32 %14 to i128
  %_28.i.i.i.i.i = shl nuw nsw i128 %_29.i.i.i.i.i, 112
  %_27.i.i.i.i.i = sub nsw i128 %3, %_28.i.i.i.i.i
  %15 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_27.i.i.i.i.i, i1 false)
  %16 = trunc nuw nsw i128 %15 to i32
  %_32.i.i.i.i.i = add nuw nsw i32 %16, 127
  %17 = and i32 %_32.i.i.i.i.i, 127
  %18 = zext nneg i32 %17 to i128
  %b5.i.i.i.i.i = shl i128 %_27.i.i.i.i.i, %18
  %_44.i.i.i.i.i = lshr i128 %a2.i.i.i.i.i, 64
  %_45.i.i.i.i.i = and i128 %a2.i.i.i.i.i, 18446744073709551615
  %_47.i.i.i.i.i = lshr i128 %b5.i.i.i.i.i, 64
  %_48.i.i.i.i.i = and i128 %b5.i.i.i.i.i, 18446744073709551615
  %_38.i.i.i.i.i = mul nuw i128 %_44.i.i.i.i.i, %_48.i.i.i.i.i
  %_39.i.i.i.i.i = mul nuw i128 %_45.i.i.i.i.i, %_47.i.i.i.i.i
  %_37.i.i.i.i.i = add i128 %_38.i.i.i.i.i, %_39.i.i.i.i.i
  %_40.i.i.i.i.i = mul nuw i128 %_44.i.i.i.i.i, %_47.i.i.i.i.i
  %_41.i.i.i.i.i = mul nuw i128 %_45.i.i.i.i.i, %_48.i.i.i.i.i
  %_42.i.i.i.i.i = lshr i128 %_37.i.i.i.i.i, 64
  %_43.i.i.i.i.i = shl i128 %_37.i.i.i.i.i, 64
  %_52.0.i.i.i.i.i = add i128 %_43.i.i.i.i.i, %_41.i.i.i.i.i
  %_52.1.i.i.i.i.i = icmp ult i128 %_52.0.i.i.i.i.i, %_41.i.i.i.i.i
  %_54.i.i.i.i.i = add nuw i128 %_42.i.i.i.i.i, %_40.i.i.i.i.i
  %_55.i.i.i.i.i = zext i1 %_52.1.i.i.i.i.i to i128
  %_53.i.i.i.i.i = add nuw i128 %_54.i.i.i.i.i, %_55.i.i.i.i.i
  %_9.i.i.i.i = xor i128 %one.sroa.0.0.i7287.i, %square.sroa.0.0.i8288.i
  %_12.i.i.i.i = icmp ne i128 %_52.0.i.i.i.i.i, 0
  %_11.i.i.i.i = zext i1 %_12.i.i.i.i to i128
  %_10.i.i.i.i = or i128 %_53.i.i.i.i.i, %_11.i.i.i.i
  %sign.sroa.0.0.i.i.i.i.i = and i128 %_9.i.i.i.i, -170141183460469231731687303715884105728
  %19 = icmp eq i128 %_10.i.i.i.i, 0
  br i1 %19, label %bb4.i.i.i32.i, label %bb5.i.i.i.i.i
bb5.i.i.i.i.i:
  %20 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_10.i.i.i.i, i1 true)
  %21 = trunc nuw nsw i128 %20 to i32
  %.neg2 = add nuw nsw i32 %14, -32858
  %.neg4 = add nsw i32 %.neg2, %9
  %22 = add nuw nsw i32 %16, %11
  %23 = add nuw nsw i32 %22, %21
  %exponent.i.i.i.i.i = sub nsw i32 %.neg4, %23
  %_13.not.i.i.i.i.i = icmp slt i32 %exponent.i.i.i.i.i, 16257
  br i1 %_13.not.i.i.i.i.i, label %bb8.i.i.i.i.i, label %bb7.i.i.i.i.i
bb8.i.i.i.i.i:
  %24 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i.i.i.i, i32 -16509)
  %steps.i.i.i.i.i = add nsw i32 %24, 16509
  %significand.i.i.i.i.i = shl i128 %_10.i.i.i.i, %20
  %reass.sub.i.i.i.i = sub nsw i32 %24, %exponent.i.i.i.i.i
  %_19.i.i.i.i.i = add nsw i32 %reass.sub.i.i.i.i, 13
  %_52.i.i.i.i.i = icmp ult i32 %_19.i.i.i.i.i, 128
  %25 = zext nneg i32 %_19.i.i.i.i.i to i128
  %26 = lshr i128 %significand.i.i.i.i.i, %25
  %27 = shl i128 %26, %25
  %_51.sroa.0.0.i.i.i.i.i = select i1 %_52.i.i.i.i.i, i128 %27, i128 0
  %_48.sroa.0.0.i.i.i.i.i = select i1 %_52.i.i.i.i.i, i128 %26, i128 0
  %_50.i.i.i.i.i = icmp ne i128 %_51.sroa.0.0.i.i.i.i.i, %significand.i.i.i.i.i
  %_49.i.i.i.i.i = zext i1 %_50.i.i.i.i.i to i128
  %kept.i.i.i.i.i = lshr i128 %_48.sroa.0.0.i.i.i.i.i, 2
  %_48.sroa.0.0.masked.i.i.i.i.i = and i128 %_48.sroa.0.0.i.i.i.i.i, 3
  %guards.i.i.i.i.i = or i128 %_48.sroa.0.0.masked.i.i.i.i.i, %_49.i.i.i.i.i
  %_29.i6.i.i.i.i = and i128 %kept.i.i.i.i.i, 1
  %_28.i7.i.i.i.i = add nuw nsw i128 %guards.i.i.i.i.i, %_29.i6.i.i.i.i
  %_27.i8.i.i.i.i = icmp samesign ugt i128 %_28.i7.i.i.i.i, 2
  %_26.i.i.i.i.i = zext i1 %_27.i8.i.i.i.i to i128
  %_33.i.i.i.i.i = zext nneg i32 %steps.i.i.i.i.i to i128
  %_32.i9.i.i.i.i = shl nuw nsw i128 %_33.i.i.i.i.i, 112
  %28 = add nuw i128 %kept.i.i.i.i.i, %_32.i9.i.i.i.i
  %_31.i.i.i.i.i = add nuw i128 %28, %_26.i.i.i.i.i
  %29 = or i128 %_31.i.i.i.i.i, %sign.sroa.0.0.i.i.i.i.i
  br label %bb4.i.i.i32.i
bb7.i.i.i.i.i:
  %30 = or disjoint i128 %sign.sroa.0.0.i.i.i.i.i, 170135991163610696904058773219554885632
  br label %bb4.i.i.i32.i
bb6.i13.i:
  %.pre-phi300.i = phi i128 [ %.pre299.i, %bb2.i9.bb6.i13_crit_edge.i ], [ %4, %bb6.i.i.i.i.i ], [ %4, %bb8.i15.i.i.i.i ], [ %4, %bb4.i.i.i.i.i ], [ %4, %bb7.i12.i.i.i.i ]
  %.pre-phi298.i = phi i128 [ %.pre297.i, %bb2.i9.bb6.i13_crit_edge.i ], [ %3, %bb6.i.i.i.i.i ], [ %3, %bb8.i15.i.i.i.i ], [ %3, %bb4.i.i.i.i.i ], [ %3, %bb7.i12.i.i.i.i ]
  %one.sroa.0.1.i14.i = phi i128 [ %one.sroa.0.0.i7287.i, %bb2.i9.bb6.i13_crit_edge.i ], [ 170138587312039964317873038467719495680, %bb6.i.i.i.i.i ], [ %6, %bb8.i15.i.i.i.i ], [ 170138587312039964317873038467719495680, %bb4.i.i.i.i.i ], [ %8, %bb7.i12.i.i.i.i ]
  %spec.select.i.i.i.i.i17.i = icmp ult i128 %.pre-phi300.i, 170135991163610696904058773219554885631
  br i1 %spec.select.i.i.i.i.i17.i, label %bb6.i13.i.bb4.i.i.i32.i_crit_edge, label %bb5.i.i.i20.i
bb6.i13.i.bb4.i.i.i32.i_crit_edge:
  %.pre32 = lshr i128 %.pre-phi298.i, 112
  %.pre33 = trunc nuw nsw i128 %.pre32 to i32
  %.pre34 = tail call i32 @llvm.usub.sat.i32(i32 %.pre33, i32 1)
  %.pre36 = zext nneg i32 %.pre34 to i128
  %.pre37 = shl nuw nsw i128 %.pre36, 112
  %.pre38 = sub nsw i128 %.pre-phi298.i, %.pre37
  %.pre39 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %.pre38, i1 false)
  %.pre41 = trunc nuw nsw i128 %.pre39 to i32
  %.pre43 = add nuw nsw i32 %.pre41, 127
  %.pre44 = and i32 %.pre43, 127
  %.pre46 = zext nneg i32 %.pre44 to i128
  %.pre48 = shl i128 %.pre38, %.pre46
  %.pre49 = lshr i128 %.pre48, 64
  %.pre50 = and i128 %.pre48, 18446744073709551615
  br label %bb4.i.i.i32.i
bb5.i.i.i20.i:
  %switch.selectcmp.i = icmp eq i128 %.pre-phi298.i, 170135991163610696904058773219554885632
  %switch.select.i = select i1 %switch.selectcmp.i, i128 170135991163610696904058773219554885632, i128 170138587312039964317873038467719495680
  %switch.selectcmp256.i = icmp eq i128 %.pre-phi298.i, 0
  %switch.select257.i = select i1 %switch.selectcmp256.i, i128 0, i128 %switch.select.i
  br label %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit94.i
bb4.i.i.i32.i:
  %_45.i.i.i.i48.i.pre-phi = phi i128 [ %.pre50, %bb6.i13.i.bb4.i.i.i32.i_crit_edge ], [ %_48.i.i.i.i.i, %bb7.i.i.i.i.i ], [ %_48.i.i.i.i.i, %bb8.i.i.i.i.i ], [ %_48.i.i.i.i.i, %bb4.i.i.i.i ]
  %_44.i.i.i.i47.i.pre-phi = phi i128 [ %.pre49, %bb6.i13.i.bb4.i.i.i32.i_crit_edge ], [ %_47.i.i.i.i.i, %bb7.i.i.i.i.i ], [ %_47.i.i.i.i.i, %bb8.i.i.i.i.i ], [ %_47.i.i.i.i.i, %bb4.i.i.i.i ]
  %.pre-phi42 = phi i32 [ %.pre41, %bb6.i13.i.bb4.i.i.i32.i_crit_edge ], [ %16, %bb7.i.i.i.i.i ], [ %16, %bb8.i.i.i.i.i ], [ %16, %bb4.i.i.i.i ]
  %.pre-phi35 = phi i32 [ %.pre34, %bb6.i13.i.bb4.i.i.i32.i_crit_edge ], [ %14, %bb7.i.i.i.i.i ], [ %14, %bb8.i.i.i.i.i ], [ %14, %bb4.i.i.i.i ]
  %one.sroa.0.1.i14308.i = phi i128 [ %one.sroa.0.1.i14.i, %bb6.i13.i.bb4.i.i.i32.i_crit_edge ], [ %30, %bb7.i.i.i.i.i ], [ %29, %bb8.i.i.i.i.i ], [ %sign.sroa.0.0.i.i.i.i.i, %bb4.i.i.i.i ]
  %_38.i.i.i.i51.i = mul nuw i128 %_45.i.i.i.i48.i.pre-phi, %_44.i.i.i.i47.i.pre-phi
  %_40.i.i.i.i54.i = mul nuw i128 %_44.i.i.i.i47.i.pre-phi, %_44.i.i.i.i47.i.pre-phi
  %_41.i.i.i.i55.i = mul nuw i128 %_45.i.i.i.i48.i.pre-phi, %_45.i.i.i.i48.i.pre-phi
  %31 = lshr i128 %_38.i.i.i.i51.i, 63
  %_42.i.i.i.i56.i = and i128 %31, 18446744073709551615
  %_43.i.i.i.i57.i = shl i128 %_38.i.i.i.i51.i, 65
  %_52.0.i.i.i.i58.i = add i128 %_43.i.i.i.i57.i, %_41.i.i.i.i55.i
  %_52.1.i.i.i.i59.i = icmp ult i128 %_52.0.i.i.i.i58.i, %_41.i.i.i.i55.i
  %_54.i.i.i.i60.i = add nuw i128 %_42.i.i.i.i56.i, %_40.i.i.i.i54.i
  %_55.i.i.i.i61.i = zext i1 %_52.1.i.i.i.i59.i to i128
  %_53.i.i.i.i62.i = add nuw i128 %_54.i.i.i.i60.i, %_55.i.i.i.i61.i
  %_12.i.i.i64.i = icmp ne i128 %_52.0.i.i.i.i58.i, 0
  %_11.i.i.i65.i = zext i1 %_12.i.i.i64.i to i128
  %_10.i.i.i66.i = or i128 %_53.i.i.i.i62.i, %_11.i.i.i65.i
  %32 = icmp eq i128 %_10.i.i.i66.i, 0
  br i1 %32, label %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit94.i, label %bb5.i.i.i.i68.i
bb5.i.i.i.i68.i:
  %33 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_10.i.i.i66.i, i1 true)
  %34 = trunc nuw nsw i128 %33 to i32
  %reass.add270.i = sub nsw i32 %.pre-phi35, %.pre-phi42
  %reass.mul.i = shl nsw i32 %reass.add270.i, 1
  %reass.sub.i = sub nsw i32 %reass.mul.i, %34
  %_13.not.i.i.i.i72.i = icmp slt i32 %reass.sub.i, 49115
  br i1 %_13.not.i.i.i.i72.i, label %bb8.i.i.i.i74.i, label %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit94.i
bb8.i.i.i.i74.i:
  %exponent.i.i.i.i71.i = add nsw i32 %reass.sub.i, -32858
  %35 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i.i.i71.i, i32 -16509)
  %steps.i.i.i.i75.i = add nsw i32 %35, 16509
  %significand.i.i.i.i76.i = shl i128 %_10.i.i.i66.i, %33
  %reass.sub.i.i.i77.i = sub nsw i32 %35, %exponent.i.i.i.i71.i
  %_19.i.i.i.i78.i = add nsw i32 %reass.sub.i.i.i77.i, 13
  %_52.i.i.i.i79.i = icmp ult i32 %_19.i.i.i.i78.i, 128
  %36 = zext nneg i32 %_19.i.i.i.i78.i to i128
  %37 = lshr i128 %significand.i.i.i.i76.i, %36
  %38 = shl i128 %37, %36
  %_51.sroa.0.0.i.i.i.i80.i = select i1 %_52.i.i.i.i79.i, i128 %38, i128 0
  %_48.sroa.0.0.i.i.i.i81.i = select i1 %_52.i.i.i.i79.i, i128 %37, i128 0
  %_50.i.i.i.i82.i = icmp ne i128 %_51.sroa.0.0.i.i.i.i80.i, %significand.i.i.i.i76.i
  %_49.i.i.i.i83.i = zext i1 %_50.i.i.i.i82.i to i128
  %kept.i.i.i.i84.i = lshr i128 %_48.sroa.0.0.i.i.i.i81.i, 2
  %_48.sroa.0.0.masked.i.i.i.i85.i = and i128 %_48.sroa.0.0.i.i.i.i81.i, 3
  %guards.i.i.i.i86.i = or i128 %_48.sroa.0.0.masked.i.i.i.i85.i, %_49.i.i.i.i83.i
  %_29.i6.i.i.i87.i = and i128 %kept.i.i.i.i84.i, 1
  %_28.i7.i.i.i88.i = add nuw nsw i128 %guards.i.i.i.i86.i, %_29.i6.i.i.i87.i
  %_27.i8.i.i.i89.i = icmp samesign ugt i128 %_28.i7.i.i.i88.i, 2
  %_26.i.i.i.i90.i = zext i1 %_27.i8.i.i.i89.i to i128
  %_33.i.i.i.i91.i = zext nneg i32 %steps.i.i.i.i75.i to i128
  %_32.i9.i.i.i92.i = shl nuw nsw i128 %_33.i.i.i.i91.i, 112
  %39 = add nuw i128 %kept.i.i.i.i84.i, %_32.i9.i.i.i92.i
  %_31.i.i.i.i93.i = add nuw i128 %39, %_26.i.i.i.i90.i
  br label %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit94.i
_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit94.i:
  %one.sroa.0.1.i14307.i = phi i128 [ %one.sroa.0.1.i14308.i, %bb8.i.i.i.i74.i ], [ %one.sroa.0.1.i14308.i, %bb4.i.i.i32.i ], [ %one.sroa.0.1.i14.i, %bb5.i.i.i20.i ], [ %one.sroa.0.1.i14308.i, %bb5.i.i.i.i68.i ]
  %_0.sroa.0.0.i.i.i24.i = phi i128 [ %_31.i.i.i.i93.i, %bb8.i.i.i.i74.i ], [ 0, %bb4.i.i.i32.i ], [ %switch.select257.i, %bb5.i.i.i20.i ], [ 170135991163610696904058773219554885632, %bb5.i.i.i.i68.i ]
  %_14.i15.i = lshr i32 %exponent.sroa.0.0.i6286.i, 1
  %40 = icmp eq i32 %_14.i15.i, 0
  br i1 %40, label %_ZN8routines4quad4powi17hf26dd84229b8b342E.exit, label %bb2.i9.i
bb2.i:
  %41 = sub i32 0, %n
  br label %bb2.i.i
bb2.i.i:
  %square.sroa.0.0.i291.i = phi i128 [ %a, %bb2.i ], [ %_0.sroa.0.0.i.i.i180.i, %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit250.i ]
  %one.sroa.0.0.i290.i = phi i128 [ 85065399433376081038215121361612832768, %bb2.i ], [ %one.sroa.0.1.i314.i, %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit250.i ]
  %exponent.sroa.0.0.i289.i = phi i32 [ %41, %bb2.i ], [ %_14.i.i, %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit250.i ]
  %_6.i.i = and i32 %exponent.sroa.0.0.i289.i, 1
  %.not.i.i = icmp eq i32 %_6.i.i, 0
  br i1 %.not.i.i, label %bb2.i.bb6.i_crit_edge.i, label %bb3.i.i
bb2.i.bb6.i_crit_edge.i:
  %.pre.i = and i128 %square.sroa.0.0.i291.i, 170141183460469231731687303715884105727
  %.pre295.i = add nsw i128 %.pre.i, -1
  br label %bb6.i.i
bb3.i.i:
  %42 = and i128 %one.sroa.0.0.i290.i, 170141183460469231731687303715884105727
  %43 = add nsw i128 %42, -1
  %spec.select.i.i.i.i.i95.i = icmp ult i128 %43, 170135991163610696904058773219554885631
  %44 = and i128 %square.sroa.0.0.i291.i, 170141183460469231731687303715884105727
  %45 = add nsw i128 %44, -1
  %spec.select.i.i16.i.i.i96.i = icmp ult i128 %45, 170135991163610696904058773219554885631
  %or.cond.i.i.i97.i = select i1 %spec.select.i.i.i.i.i95.i, i1 %spec.select.i.i16.i.i.i96.i, i1 false
  br i1 %or.cond.i.i.i97.i, label %bb4.i.i.i110.i, label %bb5.i.i.i98.i
bb5.i.i.i98.i:
  %..i.i.i.i.i99.i = tail call noundef range(i128 0, -170141183460469231731687303715884105728) i128 @llvm.umin.i128(i128 range(i128 0, -170141183460469231731687303715884105728) %44, i128 range(i128 0, -170141183460469231731687303715884105728) %42)
  %..i1.i.i.i.i100.i = tail call noundef range(i128 0, -170141183460469231731687303715884105728) i128 @llvm.umax.i128(i128 range(i128 0, -170141183460469231731687303715884105728) %44, i128 range(i128 0, -170141183460469231731687303715884105728) %42)
  %46 = icmp eq i128 %..i.i.i.i.i99.i, 0
  br i1 %46, label %bb4.i.i.i.i106.i, label %bb6.i.i.i.i101.i
bb4.i.i.i.i106.i:
  %_7.i14.i.i.i107.i = icmp samesign ult i128 %..i1.i.i.i.i100.i, 170135991163610696904058773219554885632
  br i1 %_7.i14.i.i.i107.i, label %bb8.i15.i.i.i108.i, label %bb6.i.i
bb8.i15.i.i.i108.i:
  %_9.i.i.i.i109.i = xor i128 %one.sroa.0.0.i290.i, %square.sroa.0.0.i291.i
  %47 = and i128 %_9.i.i.i.i109.i, -170141183460469231731687303715884105728
  br label %bb6.i.i
bb6.i.i.i.i101.i:
  %48 = icmp eq i128 %..i1.i.i.i.i100.i, 170135991163610696904058773219554885632
  br i1 %48, label %bb7.i12.i.i.i103.i, label %bb6.i.i
bb7.i12.i.i.i103.i:
  %_11.i13.i.i.i104.i = xor i128 %one.sroa.0.0.i290.i, %square.sroa.0.0.i291.i
  %_10.i.i.i.i105.i = and i128 %_11.i13.i.i.i104.i, -170141183460469231731687303715884105728
  %49 = or disjoint i128 %_10.i.i.i.i105.i, 170135991163610696904058773219554885632
  br label %bb6.i.i
bb4.i.i.i110.i:
  %_7.i.i.i.i111.i = lshr i128 %42, 112
  %_6.i.i.i.i112.i = trunc nuw nsw i128 %_7.i.i.i.i111.i to i32
  %50 = tail call i32 @llvm.usub.sat.i32(i32 %_6.i.i.i.i112.i, i32 1)
  %_13.i.i.i.i113.i = zext nneg i32 %50 to i128
  %_12.i.i.i.i114.i = shl nuw nsw i128 %_13.i.i.i.i113.i, 112
  %_11.i.i.i.i115.i = sub nsw i128 %42, %_12.i.i.i.i114.i
  %51 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_11.i.i.i.i115.i, i1 false)
  %52 = trunc nuw nsw i128 %51 to i32
  %_16.i.i.i.i116.i = add nuw nsw i32 %52, 127
  %53 = and i32 %_16.i.i.i.i116.i, 127
  %54 = zext nneg i32 %53 to i128
  %a2.i.i.i.i117.i = shl i128 %_11.i.i.i.i115.i, %54
  %_23.i.i.i.i118.i = lshr i128 %44, 112
  %_22.i.i.i.i119.i = trunc nuw nsw i128 %_23.i.i.i.i118.i to i32
  %55 = tail call i32 @llvm.usub.sat.i32(i32 %_22.i.i.i.i119.i, i32 1)
  %_29.i.i.i.i120.i = zext nneg i32 %55 to i128
  %_28.i.i.i.i121.i = shl nuw nsw i128 %_29.i.i.i.i120.i, 112
  %_27.i.i.i.i122.i = sub nsw i128 %44, %_28.i.i.i.i121.i
  %56 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_27.i.i.i.i122.i, i1 false)
  %57 = trunc nuw nsw i128 %56 to i32
  %_32.i.i.i.i123.i = add nuw nsw i32 %57, 127
  %58 = and i32 %_32.i.i.i.i123.i, 127
  %59 = zext nneg i32 %58 to i128
  %b5.i.i.i.i124.i = shl i128 %_27.i.i.i.i122.i, %59
  %_44.i.i.i.i125.i = lshr i128 %a2.i.i.i.i117.i, 64
  %_45.i.i.i.i126.i = and i128 %a2.i.i.i.i117.i, 18446744073709551615
  %_47.i.i.i.i127.i = lshr i128 %b5.i.i.i.i124.i, 64
  %_48.i.i.i.i128.i = and i128 %b5.i.i.i.i124.i, 18446744073709551615
  %_38.i.i.i.i129.i = mul nuw i128 %_44.i.i.i.i125.i, %_48.i.i.i.i128.i
  %_39.i.i.i.i130.i = mul nuw i128 %_45.i.i.i.i126.i, %_47.i.i.i.i127.i
  %_37.i.i.i.i131.i = add i128 %_38.i.i.i.i129.i, %_39.i.i.i.i130.i
  %_40.i.i.i.i132.i = mul nuw i128 %_44.i.i.i.i125.i, %_47.i.i.i.i127.i
  %_41.i.i.i.i133.i = mul nuw i128 %_45.i.i.i.i126.i, %_48.i.i.i.i128.i
  %_42.i.i.i.i134.i = lshr i128 %_37.i.i.i.i131.i, 64
  %_43.i.i.i.i135.i = shl i128 %_37.i.i.i.i131.i, 64
  %_52.0.i.i.i.i136.i = add i128 %_43.i.i.i.i135.i, %_41.i.i.i.i133.i
  %_52.1.i.i.i.i137.i = icmp ult i128 %_52.0.i.i.i.i136.i, %_41.i.i.i.i133.i
  %_54.i.i.i.i138.i = add nuw i128 %_42.i.i.i.i134.i, %_40.i.i.i.i132.i
  %_55.i.i.i.i139.i = zext i1 %_52.1.i.i.i.i137.i to i128
  %_53.i.i.i.i140.i = add nuw i128 %_54.i.i.i.i138.i, %_55.i.i.i.i139.i
  %_9.i.i.i141.i = xor i128 %one.sroa.0.0.i290.i, %square.sroa.0.0.i291.i
  %_12.i.i.i142.i = icmp ne i128 %_52.0.i.i.i.i136.i, 0
  %_11.i.i.i143.i = zext i1 %_12.i.i.i142.i to i128
  %_10.i.i.i144.i = or i128 %_53.i.i.i.i140.i, %_11.i.i.i143.i
  %sign.sroa.0.0.i.i.i.i145.i = and i128 %_9.i.i.i141.i, -170141183460469231731687303715884105728
  %60 = icmp eq i128 %_10.i.i.i144.i, 0
  br i1 %60, label %bb4.i.i.i188.i, label %bb5.i.i.i.i146.i
bb5.i.i.i.i146.i:
  %61 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_10.i.i.i144.i, i1 true)
  %62 = trunc nuw nsw i128 %61 to i32
  %.neg7 = add nuw nsw i32 %55, -32858
  %.neg9 = add nsw i32 %.neg7, %50
  %63 = add nuw nsw i32 %57, %52
  %64 = add nuw nsw i32 %63, %62
  %exponent.i.i.i.i149.i = sub nsw i32 %.neg9, %64
  %_13.not.i.i.i.i150.i = icmp slt i32 %exponent.i.i.i.i149.i, 16257
  br i1 %_13.not.i.i.i.i150.i, label %bb8.i.i.i.i152.i, label %bb7.i.i.i.i151.i
bb8.i.i.i.i152.i:
  %65 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i.i.i149.i, i32 -16509)
  %steps.i.i.i.i153.i = add nsw i32 %65, 16509
  %significand.i.i.i.i154.i = shl i128 %_10.i.i.i144.i, %61
  %reass.sub.i.i.i155.i = sub nsw i32 %65, %exponent.i.i.i.i149.i
  %_19.i.i.i.i156.i = add nsw i32 %reass.sub.i.i.i155.i, 13
  %_52.i.i.i.i157.i = icmp ult i32 %_19.i.i.i.i156.i, 128
  %66 = zext nneg i32 %_19.i.i.i.i156.i to i128
  %67 = lshr i128 %significand.i.i.i.i154.i, %66
  %68 = shl i128 %67, %66
  %_51.sroa.0.0.i.i.i.i158.i = select i1 %_52.i.i.i.i157.i, i128 %68, i128 0
  %_48.sroa.0.0.i.i.i.i159.i = select i1 %_52.i.i.i.i157.i, i128 %67, i128 0
  %_50.i.i.i.i160.i = icmp ne i128 %_51.sroa.0.0.i.i.i.i158.i, %significand.i.i.i.i154.i
  %_49.i.i.i.i161.i = zext i1 %_50.i.i.i.i160.i to i128
  %kept.i.i.i.i162.i = lshr i128 %_48.sroa.0.0.i.i.i.i159.i, 2
  %_48.sroa.0.0.masked.i.i.i.i163.i = and i128 %_48.sroa.0.0.i.i.i.i159.i, 3
  %guards.i.i.i.i164.i = or i128 %_48.sroa.0.0.masked.i.i.i.i163.i, %_49.i.i.i.i161.i
  %_29.i6.i.i.i165.i = and i128 %kept.i.i.i.i162.i, 1
  %_28.i7.i.i.i166.i = add nuw nsw i128 %guards.i.i.i.i164.i, %_29.i6.i.i.i165.i
  %_27.i8.i.i.i167.i = icmp samesign ugt i128 %_28.i7.i.i.i166.i, 2
  %_26.i.i.i.i168.i = zext i1 %_27.i8.i.i.i167.i to i128
  %_33.i.i.i.i169.i = zext nneg i32 %steps.i.i.i.i153.i to i128
  %_32.i9.i.i.i170.i = shl nuw nsw i128 %_33.i.i.i.i169.i, 112
  %69 = add nuw i128 %kept.i.i.i.i162.i, %_32.i9.i.i.i170.i
  %_31.i.i.i.i171.i = add nuw i128 %69, %_26.i.i.i.i168.i
  %70 = or i128 %_31.i.i.i.i171.i, %sign.sroa.0.0.i.i.i.i145.i
  br label %bb4.i.i.i188.i
bb7.i.i.i.i151.i:
  %71 = or disjoint i128 %sign.sroa.0.0.i.i.i.i145.i, 170135991163610696904058773219554885632
  br label %bb4.i.i.i188.i
bb6.i.i:
  %.pre-phi296.i = phi i128 [ %.pre295.i, %bb2.i.bb6.i_crit_edge.i ], [ %45, %bb6.i.i.i.i101.i ], [ %45, %bb8.i15.i.i.i108.i ], [ %45, %bb4.i.i.i.i106.i ], [ %45, %bb7.i12.i.i.i103.i ]
  %.pre-phi.i = phi i128 [ %.pre.i, %bb2.i.bb6.i_crit_edge.i ], [ %44, %bb6.i.i.i.i101.i ], [ %44, %bb8.i15.i.i.i108.i ], [ %44, %bb4.i.i.i.i106.i ], [ %44, %bb7.i12.i.i.i103.i ]
  %one.sroa.0.1.i.i = phi i128 [ %one.sroa.0.0.i290.i, %bb2.i.bb6.i_crit_edge.i ], [ 170138587312039964317873038467719495680, %bb6.i.i.i.i101.i ], [ %47, %bb8.i15.i.i.i108.i ], [ 170138587312039964317873038467719495680, %bb4.i.i.i.i106.i ], [ %49, %bb7.i12.i.i.i103.i ]
  %spec.select.i.i.i.i.i173.i = icmp ult i128 %.pre-phi296.i, 170135991163610696904058773219554885631
  br i1 %spec.select.i.i.i.i.i173.i, label %bb6.i.i.bb4.i.i.i188.i_crit_edge, label %bb5.i.i.i176.i
bb6.i.i.bb4.i.i.i188.i_crit_edge:
  %.pre = lshr i128 %.pre-phi.i, 112
  %.pre15 = trunc nuw nsw i128 %.pre to i32
  %.pre16 = tail call i32 @llvm.usub.sat.i32(i32 %.pre15, i32 1)
  %.pre17 = zext nneg i32 %.pre16 to i128
  %.pre18 = shl nuw nsw i128 %.pre17, 112
  %.pre19 = sub nsw i128 %.pre-phi.i, %.pre18
  %.pre20 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %.pre19, i1 false)
  %.pre22 = trunc nuw nsw i128 %.pre20 to i32
  %.pre24 = add nuw nsw i32 %.pre22, 127
  %.pre25 = and i32 %.pre24, 127
  %.pre27 = zext nneg i32 %.pre25 to i128
  %.pre29 = shl i128 %.pre19, %.pre27
  %.pre30 = lshr i128 %.pre29, 64
  %.pre31 = and i128 %.pre29, 18446744073709551615
  br label %bb4.i.i.i188.i
bb5.i.i.i176.i:
  %switch.selectcmp258.i = icmp eq i128 %.pre-phi.i, 170135991163610696904058773219554885632
  %switch.select259.i = select i1 %switch.selectcmp258.i, i128 170135991163610696904058773219554885632, i128 170138587312039964317873038467719495680
  %switch.selectcmp260.i = icmp eq i128 %.pre-phi.i, 0
  %switch.select261.i = select i1 %switch.selectcmp260.i, i128 0, i128 %switch.select259.i
  br label %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit250.i
bb4.i.i.i188.i:
  %_45.i.i.i.i204.i.pre-phi = phi i128 [ %.pre31, %bb6.i.i.bb4.i.i.i188.i_crit_edge ], [ %_48.i.i.i.i128.i, %bb7.i.i.i.i151.i ], [ %_48.i.i.i.i128.i, %bb8.i.i.i.i152.i ], [ %_48.i.i.i.i128.i, %bb4.i.i.i110.i ]
  %_44.i.i.i.i203.i.pre-phi = phi i128 [ %.pre30, %bb6.i.i.bb4.i.i.i188.i_crit_edge ], [ %_47.i.i.i.i127.i, %bb7.i.i.i.i151.i ], [ %_47.i.i.i.i127.i, %bb8.i.i.i.i152.i ], [ %_47.i.i.i.i127.i, %bb4.i.i.i110.i ]
  %.pre-phi23 = phi i32 [ %.pre22, %bb6.i.i.bb4.i.i.i188.i_crit_edge ], [ %57, %bb7.i.i.i.i151.i ], [ %57, %bb8.i.i.i.i152.i ], [ %57, %bb4.i.i.i110.i ]
  %.pre-phi = phi i32 [ %.pre16, %bb6.i.i.bb4.i.i.i188.i_crit_edge ], [ %55, %bb7.i.i.i.i151.i ], [ %55, %bb8.i.i.i.i152.i ], [ %55, %bb4.i.i.i110.i ]
  %one.sroa.0.1.i315.i = phi i128 [ %one.sroa.0.1.i.i, %bb6.i.i.bb4.i.i.i188.i_crit_edge ], [ %71, %bb7.i.i.i.i151.i ], [ %70, %bb8.i.i.i.i152.i ], [ %sign.sroa.0.0.i.i.i.i145.i, %bb4.i.i.i110.i ]
  %_38.i.i.i.i207.i = mul nuw i128 %_45.i.i.i.i204.i.pre-phi, %_44.i.i.i.i203.i.pre-phi
  %_40.i.i.i.i210.i = mul nuw i128 %_44.i.i.i.i203.i.pre-phi, %_44.i.i.i.i203.i.pre-phi
  %_41.i.i.i.i211.i = mul nuw i128 %_45.i.i.i.i204.i.pre-phi, %_45.i.i.i.i204.i.pre-phi
  %72 = lshr i128 %_38.i.i.i.i207.i, 63
  %_42.i.i.i.i212.i = and i128 %72, 18446744073709551615
  %_43.i.i.i.i213.i = shl i128 %_38.i.i.i.i207.i, 65
  %_52.0.i.i.i.i214.i = add i128 %_43.i.i.i.i213.i, %_41.i.i.i.i211.i
  %_52.1.i.i.i.i215.i = icmp ult i128 %_52.0.i.i.i.i214.i, %_41.i.i.i.i211.i
  %_54.i.i.i.i216.i = add nuw i128 %_42.i.i.i.i212.i, %_40.i.i.i.i210.i
  %_55.i.i.i.i217.i = zext i1 %_52.1.i.i.i.i215.i to i128
  %_53.i.i.i.i218.i = add nuw i128 %_54.i.i.i.i216.i, %_55.i.i.i.i217.i
  %_12.i.i.i220.i = icmp ne i128 %_52.0.i.i.i.i214.i, 0
  %_11.i.i.i221.i = zext i1 %_12.i.i.i220.i to i128
  %_10.i.i.i222.i = or i128 %_53.i.i.i.i218.i, %_11.i.i.i221.i
  %73 = icmp eq i128 %_10.i.i.i222.i, 0
  br i1 %73, label %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit250.i, label %bb5.i.i.i.i224.i
bb5.i.i.i.i224.i:
  %74 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_10.i.i.i222.i, i1 true)
  %75 = trunc nuw nsw i128 %74 to i32
  %reass.add.i = sub nsw i32 %.pre-phi, %.pre-phi23
  %reass.mul280.i = shl nsw i32 %reass.add.i, 1
  %reass.sub292.i = sub nsw i32 %reass.mul280.i, %75
  %_13.not.i.i.i.i228.i = icmp slt i32 %reass.sub292.i, 49115
  br i1 %_13.not.i.i.i.i228.i, label %bb8.i.i.i.i230.i, label %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit250.i
bb8.i.i.i.i230.i:
  %exponent.i.i.i.i227.i = add nsw i32 %reass.sub292.i, -32858
  %76 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i.i.i227.i, i32 -16509)
  %steps.i.i.i.i231.i = add nsw i32 %76, 16509
  %significand.i.i.i.i232.i = shl i128 %_10.i.i.i222.i, %74
  %reass.sub.i.i.i233.i = sub nsw i32 %76, %exponent.i.i.i.i227.i
  %_19.i.i.i.i234.i = add nsw i32 %reass.sub.i.i.i233.i, 13
  %_52.i.i.i.i235.i = icmp ult i32 %_19.i.i.i.i234.i, 128
  %77 = zext nneg i32 %_19.i.i.i.i234.i to i128
  %78 = lshr i128 %significand.i.i.i.i232.i, %77
  %79 = shl i128 %78, %77
  %_51.sroa.0.0.i.i.i.i236.i = select i1 %_52.i.i.i.i235.i, i128 %79, i128 0
  %_48.sroa.0.0.i.i.i.i237.i = select i1 %_52.i.i.i.i235.i, i128 %78, i128 0
  %_50.i.i.i.i238.i = icmp ne i128 %_51.sroa.0.0.i.i.i.i236.i, %significand.i.i.i.i232.i
  %_49.i.i.i.i239.i = zext i1 %_50.i.i.i.i238.i to i128
  %kept.i.i.i.i240.i = lshr i128 %_48.sroa.0.0.i.i.i.i237.i, 2
  %_48.sroa.0.0.masked.i.i.i.i241.i = and i128 %_48.sroa.0.0.i.i.i.i237.i, 3
  %guards.i.i.i.i242.i = or i128 %_48.sroa.0.0.masked.i.i.i.i241.i, %_49.i.i.i.i239.i
  %_29.i6.i.i.i243.i = and i128 %kept.i.i.i.i240.i, 1
  %_28.i7.i.i.i244.i = add nuw nsw i128 %guards.i.i.i.i242.i, %_29.i6.i.i.i243.i
  %_27.i8.i.i.i245.i = icmp samesign ugt i128 %_28.i7.i.i.i244.i, 2
  %_26.i.i.i.i246.i = zext i1 %_27.i8.i.i.i245.i to i128
  %_33.i.i.i.i247.i = zext nneg i32 %steps.i.i.i.i231.i to i128
  %_32.i9.i.i.i248.i = shl nuw nsw i128 %_33.i.i.i.i247.i, 112
  %80 = add nuw i128 %kept.i.i.i.i240.i, %_32.i9.i.i.i248.i
  %_31.i.i.i.i249.i = add nuw i128 %80, %_26.i.i.i.i246.i
  br label %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit250.i
_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit250.i:
  %one.sroa.0.1.i314.i = phi i128 [ %one.sroa.0.1.i315.i, %bb8.i.i.i.i230.i ], [ %one.sroa.0.1.i315.i, %bb4.i.i.i188.i ], [ %one.sroa.0.1.i.i, %bb5.i.i.i176.i ], [ %one.sroa.0.1.i315.i, %bb5.i.i.i.i224.i ]
  %_0.sroa.0.0.i.i.i180.i = phi i128 [ %_31.i.i.i.i249.i, %bb8.i.i.i.i230.i ], [ 0, %bb4.i.i.i188.i ], [ %switch.select261.i, %bb5.i.i.i176.i ], [ 170135991163610696904058773219554885632, %bb5.i.i.i.i224.i ]
  %_14.i.i = lshr i32 %exponent.sroa.0.0.i289.i, 1
  %81 = icmp eq i32 %_14.i.i, 0
  br i1 %81, label %_ZN8routines4real5power17h6159dc4b678c1533E.exit.i, label %bb2.i.i
_ZN8routines4real5power17h6159dc4b678c1533E.exit.i:
  %82 = and i128 %one.sroa.0.1.i314.i, 170141183460469231731687303715884105727
  %83 = add nsw i128 %82, -170135991163610696904058773219554885632
  %spec.select.i.i21.i.i.i = icmp ult i128 %83, -170135991163610696904058773219554885631
  br i1 %spec.select.i.i21.i.i.i, label %bb5.i.i.i, label %bb4.i.i.i
bb5.i.i.i:
  %_7.i.i.i = icmp samesign ugt i128 %82, 170135991163610696904058773219554885632
  %84 = xor i128 %one.sroa.0.1.i314.i, 170135991163610696904058773219554885632
  %_5.sroa.0.0.i.i.i = select i1 %_7.i.i.i, i128 %one.sroa.0.1.i314.i, i128 %84
  %trunc.i = trunc i128 %_5.sroa.0.0.i.i.i to i127
  switch i127 %trunc.i, label %bb1.fold.split.i [
    i127 0, label %_ZN8routines4quad4powi17hf26dd84229b8b342E.exit
    i127 -5192296858534827628530496329220096, label %_ZN8routines4quad4powi17hf26dd84229b8b342E.exit
  ]
bb4.i.i.i:
  %_39.i.i.i = lshr i128 %82, 112
  %_38.i.i.i = trunc nuw nsw i128 %_39.i.i.i to i32
  %85 = tail call i32 @llvm.usub.sat.i32(i32 %_38.i.i.i, i32 1)
  %_45.i.i.i = zext nneg i32 %85 to i128
  %_44.i.i.i = shl nuw nsw i128 %_45.i.i.i, 112
  %_43.i.i.i = sub nsw i128 %82, %_44.i.i.i
  %86 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_43.i.i.i, i1 false)
  %87 = trunc nuw nsw i128 %86 to i32
  %_48.i.i.i = add nuw nsw i32 %87, 113
  %88 = and i32 %_48.i.i.i, 127
  %89 = zext nneg i32 %88 to i128
  %b5.i.i.i = shl i128 %_43.i.i.i, %89
  br label %bb21.i.i.i
bb22.i.i.i:
  %_17.i.i.i = icmp ne i128 %104, 0
  %_16.i.i.i = zext i1 %_17.i.i.i to i128
  %_15.i.i.i = or i128 %102, %_16.i.i.i
  %sign.sroa.0.0.i.i.i.i = and i128 %one.sroa.0.1.i314.i, -170141183460469231731687303715884105728
  %90 = icmp eq i128 %_15.i.i.i, 0
  br i1 %90, label %_ZN8routines4quad4powi17hf26dd84229b8b342E.exit, label %bb5.i.i.i251.i
bb5.i.i.i251.i:
  %91 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_15.i.i.i, i1 true)
  %92 = trunc nuw nsw i128 %91 to i32
  %93 = add nuw nsw i32 %87, 16251
  %94 = add nuw nsw i32 %85, %92
  %exponent.i.i.i.i = sub nsw i32 %93, %94
  %_13.not.i.i.i.i = icmp slt i32 %exponent.i.i.i.i, 16257
  br i1 %_13.not.i.i.i.i, label %bb8.i.i.i.i, label %bb7.i.i.i.i
bb8.i.i.i.i:
  %95 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i.i.i, i32 -16509)
  %steps.i.i.i.i = add nsw i32 %95, 16509
  %significand.i.i.i.i = shl i128 %_15.i.i.i, %91
  %reass.sub.i.i = sub nsw i32 %95, %exponent.i.i.i.i
  %_19.i.i.i.i = add nsw i32 %reass.sub.i.i, 13
  %_52.i.i.i.i = icmp ult i32 %_19.i.i.i.i, 128
  %96 = zext nneg i32 %_19.i.i.i.i to i128
  %97 = lshr i128 %significand.i.i.i.i, %96
  %98 = shl i128 %97, %96
  %_51.sroa.0.0.i.i.i.i = select i1 %_52.i.i.i.i, i128 %98, i128 0
  %_48.sroa.0.0.i.i.i.i = select i1 %_52.i.i.i.i, i128 %97, i128 0
  %_50.i.i.i.i = icmp ne i128 %_51.sroa.0.0.i.i.i.i, %significand.i.i.i.i
  %_49.i.i.i.i = zext i1 %_50.i.i.i.i to i128
  %kept.i.i.i.i = lshr i128 %_48.sroa.0.0.i.i.i.i, 2
  %_48.sroa.0.0.masked.i.i.i.i = and i128 %_48.sroa.0.0.i.i.i.i, 3
  %guards.i.i.i.i = or i128 %_48.sroa.0.0.masked.i.i.i.i, %_49.i.i.i.i
  %_29.i.i.i.i = and i128 %kept.i.i.i.i, 1
  %_28.i.i.i.i = add nuw nsw i128 %guards.i.i.i.i, %_29.i.i.i.i
  %_27.i.i.i.i = icmp samesign ugt i128 %_28.i.i.i.i, 2
  %_26.i.i.i.i = zext i1 %_27.i.i.i.i to i128
  %_33.i.i.i.i = zext nneg i32 %steps.i.i.i.i to i128
  %_32.i.i.i.i = shl nuw nsw i128 %_33.i.i.i.i, 112
  %99 = add nuw i128 %kept.i.i.i.i, %_32.i.i.i.i
  %_31.i.i.i.i = add nuw i128 %99, %_26.i.i.i.i
  %100 = or i128 %_31.i.i.i.i, %sign.sroa.0.0.i.i.i.i
  br label %_ZN8routines4quad4powi17hf26dd84229b8b342E.exit
bb7.i.i.i.i:
  %101 = or disjoint i128 %sign.sroa.0.0.i.i.i.i, 170135991163610696904058773219554885632
  br label %_ZN8routines4quad4powi17hf26dd84229b8b342E.exit
bb21.i.i.i:
  %quotient.sroa.0.025.i.i.i = phi i128 [ 0, %bb4.i.i.i ], [ %105, %bb21.i.i.i.1 ]
  %a1.sroa.0.024.i.i.i = phi i128 [ 5192296858534827628530496329220096, %bb4.i.i.i ], [ %107, %bb21.i.i.i.1 ]
  %iter.sroa.0.023.i.i.i = phi i32 [ 0, %bb4.i.i.i ], [ %_57.0.i.i.i.1, %bb21.i.i.i.1 ]
  %fits.i.i.i = icmp uge i128 %a1.sroa.0.024.i.i.i, %b5.i.i.i
  %_11.i.i.i = shl i128 %quotient.sroa.0.025.i.i.i, 1
  %_12.i.i.i = zext i1 %fits.i.i.i to i128
  %102 = or disjoint i128 %_11.i.i.i, %_12.i.i.i
  %103 = select i1 %fits.i.i.i, i128 %b5.i.i.i, i128 0
  %_13.sroa.0.0.i.i.i = sub nuw i128 %a1.sroa.0.024.i.i.i, %103
  %104 = shl i128 %_13.sroa.0.0.i.i.i, 1
  %exitcond.not.i.i.i = icmp eq i32 %iter.sroa.0.023.i.i.i, 116
  br i1 %exitcond.not.i.i.i, label %bb22.i.i.i, label %bb21.i.i.i.1
bb21.i.i.i.1:
  %_57.0.i.i.i.1 = add nuw nsw i32 %iter.sroa.0.023.i.i.i, 2
  %fits.i.i.i.1 = icmp uge i128 %104, %b5.i.i.i
  %_11.i.i.i.1 = shl i128 %102, 1
  %_12.i.i.i.1 = zext i1 %fits.i.i.i.1 to i128
  %105 = or disjoint i128 %_11.i.i.i.1, %_12.i.i.i.1
  %106 = select i1 %fits.i.i.i.1, i128 %b5.i.i.i, i128 0
  %_13.sroa.0.0.i.i.i.1 = sub nuw i128 %104, %106
  %107 = shl i128 %_13.sroa.0.0.i.i.i.1, 1
  br label %bb21.i.i.i
bb1.fold.split.i:
  br label %_ZN8routines4quad4powi17hf26dd84229b8b342E.exit
_ZN8routines4quad4powi17hf26dd84229b8b342E.exit:
  %_0.sroa.0.0.i = phi i128 [ %_5.sroa.0.0.i.i.i, %bb5.i.i.i ], [ %100, %bb8.i.i.i.i ], [ %101, %bb7.i.i.i.i ], [ 170138587312039964317873038467719495680, %bb1.fold.split.i ], [ %_5.sroa.0.0.i.i.i, %bb5.i.i.i ], [ %sign.sroa.0.0.i.i.i.i, %bb22.i.i.i ], [ 85065399433376081038215121361612832768, %bb1.i5.preheader.i ], [ %one.sroa.0.1.i14307.i, %_ZN4core3ops8function2Fn4call17h449a85547317d4d0E.exit94.i ]
  ret i128 %_0.sroa.0.0.i
}

define noundef float @__ptxc_powi_f32(float noundef %x, i32 noundef %n) unnamed_addr {
start:
  %_8.i = icmp slt i32 %n, 0
  br i1 %_8.i, label %bb5.i, label %bb1.i5.preheader.i
bb1.i5.preheader.i:
  %0 = icmp eq i32 %n, 0
  br i1 %0, label %_ZN8routines4real4powi17h7442cbd050038740E.exit, label %bb2.i9.i
bb2.i9.i:
  %square.sroa.0.0.i822.i = phi float [ %_0.i.i17.i, %bb2.i9.i ], [ %x, %bb1.i5.preheader.i ]
  %one.sroa.0.0.i721.i = phi float [ %one.sroa.0.1.i14.i, %bb2.i9.i ], [ 1.000000e+00, %bb1.i5.preheader.i ]
  %exponent.sroa.0.0.i620.i = phi i32 [ %_14.i15.i, %bb2.i9.i ], [ %n, %bb1.i5.preheader.i ]
  %_6.i10.i = and i32 %exponent.sroa.0.0.i620.i, 1
  %.not.i11.i = icmp eq i32 %_6.i10.i, 0
  %_0.i.i.i = fmul float %square.sroa.0.0.i822.i, %one.sroa.0.0.i721.i
  %one.sroa.0.1.i14.i = select i1 %.not.i11.i, float %one.sroa.0.0.i721.i, float %_0.i.i.i
  %_0.i.i17.i = fmul float %square.sroa.0.0.i822.i, %square.sroa.0.0.i822.i
  %_14.i15.i = lshr i32 %exponent.sroa.0.0.i620.i, 1
  %1 = icmp eq i32 %_14.i15.i, 0
  br i1 %1, label %_ZN8routines4real4powi17h7442cbd050038740E.exit, label %bb2.i9.i
bb5.i:
  %2 = sub i32 0, %n
  br label %bb2.i.i
bb2.i.i:
  %square.sroa.0.0.i25.i = phi float [ %x, %bb5.i ], [ %_0.i.i19.i, %bb2.i.i ]
  %one.sroa.0.0.i24.i = phi float [ 1.000000e+00, %bb5.i ], [ %one.sroa.0.1.i.i, %bb2.i.i ]
  %exponent.sroa.0.0.i23.i = phi i32 [ %2, %bb5.i ], [ %_14.i.i, %bb2.i.i ]
  %_6.i.i = and i32 %exponent.sroa.0.0.i23.i, 1
  %.not.i.i = icmp eq i32 %_6.i.i, 0
  %_0.i.i18.i = fmul float %square.sroa.0.0.i25.i, %one.sroa.0.0.i24.i
  %one.sroa.0.1.i.i = select i1 %.not.i.i, float %one.sroa.0.0.i24.i, float %_0.i.i18.i
  %_0.i.i19.i = fmul float %square.sroa.0.0.i25.i, %square.sroa.0.0.i25.i
  %_14.i.i = lshr i32 %exponent.sroa.0.0.i23.i, 1
  %3 = icmp eq i32 %_14.i.i, 0
  br i1 %3, label %_ZN8routines4real5power17h00322762740ae681E.exit.i, label %bb2.i.i
_ZN8routines4real5power17h00322762740ae681E.exit.i:
  %_0.i.i = fdiv float 1.000000e+00, %one.sroa.0.1.i.i
  br label %_ZN8routines4real4powi17h7442cbd050038740E.exit
_ZN8routines4real4powi17h7442cbd050038740E.exit:
  %_0.sroa.0.0.i = phi float [ %_0.i.i, %_ZN8routines4real5power17h00322762740ae681E.exit.i ], [ 1.000000e+00, %bb1.i5.preheader.i ], [ %one.sroa.0.1.i14.i, %bb2.i9.i ]
  ret float %_0.sroa.0.0.i
}

define noundef double @__ptxc_powi_f64(double noundef %x, i32 noundef %n) unnamed_addr {
start:
  %_8.i = icmp slt i32 %n, 0
  br i1 %_8.i, label %bb5.i, label %bb1.i5.preheader.i
bb1.i5.preheader.i:
  %0 = icmp eq i32 %n, 0
  br i1 %0, label %_ZN8routines4real4powi17h480f9835025d02dfE.exit, label %bb2.i9.i
bb2.i9.i:
  %square.sroa.0.0.i822.i = phi double [ %_0.i.i17.i, %bb2.i9.i ], [ %x, %bb1.i5.preheader.i ]
  %one.sroa.0.0.i721.i = phi double [ %one.sroa.0.1.i14.i, %bb2.i9.i ], [ 1.000000e+00, %bb1.i5.preheader.i ]
  %exponent.sroa.0.0.i620.i = phi i32 [ %_14.i15.i, %bb2.i9.i ], [ %n, %bb1.i5.preheader.i ]
  %_6.i10.i = and i32 %exponent.sroa.0.0.i620.i, 1
  %.not.i11.i = icmp eq i32 %_6.i10.i, 0
  %_0.i.i.i = fmul double %square.sroa.0.0.i822.i, %one.sroa.0.0.i721.i
  %one.sroa.0.1.i14.i = select i1 %.not.i11.i, double %one.sroa.0.0.i721.i, double %_0.i.i.i
  %_0.i.i17.i = fmul double %square.sroa.0.0.i822.i, %square.sroa.0.0.i822.i
  %_14.i15.i = lshr i32 %exponent.sroa.0.0.i620.i, 1
  %1 = icmp eq i32 %_14.i15.i, 0
  br i1 %1, label %_ZN8routines4real4powi17h480f9835025d02dfE.exit, label %bb2.i9.i
bb5.i:
  %2 = sub i32 0, %n
  br label %bb2.i.i
bb2.i.i:
  %square.sroa.0.0.i25.i = phi double [ %x, %bb5.i ], [ %_0.i.i19.i, %bb2.i.i ]
  %one.sroa.0.0.i24.i = phi double [ 1.000000e+00, %bb5.i ], [ %one.sroa.0.1.i.i, %bb2.i.i ]
  %exponent.sroa.0.0.i23.i = phi i32 [ %2, %bb5.i ], [ %_14.i.i, %bb2.i.i ]
  %_6.i.i = and i32 %exponent.sroa.0.0.i23.i, 1
  %.not.i.i = icmp eq i32 %_6.i.i, 0
  %_0.i.i18.i = fmul double %square.sroa.0.0.i25.i, %one.sroa.0.0.i24.i
  %one.sroa.0.1.i.i = select i1 %.not.i.i, double %one.sroa.0.0.i24.i, double %_0.i.i18.i
  %_0.i.i19.i = fmul double %square.sroa.0.0.i25.i, %square.sroa.0.0.i25.i
  %_14.i.i = lshr i32 %exponent.sroa.0.0.i23.i, 1
  %3 = icmp eq i32 %_14.i.i, 0
  br i1 %3, label %_ZN8routines4real5power17h7af3599050b9b654E.exit.i, label %bb2.i.i
_ZN8routines4real5power17h7af3599050b9b654E.exit.i:
  %_0.i.i = fdiv double 1.000000e+00, %one.sroa.0.1.i.i
  br label %_ZN8routines4real4powi17h480f9835025d02dfE.exit
_ZN8routines4real4powi17h480f9835025d02dfE.exit:
  %_0.sroa.0.0.i = phi double [ %_0.i.i, %_ZN8routines4real5power17h7af3599050b9b654E.exit.i ], [ 1.000000e+00, %bb1.i5.preheader.i ], [ %one.sroa.0.1.i14.i, %bb2.i9.i ]
  ret double %_0.sroa.0.0.i
}

define noundef i128 @__ptxc_rem_f128(i128 noundef %a, i128 noundef %b) unnamed_addr {
start:
  %dividend.i.i = and i128 %a, 170141183460469231731687303715884105727
  %divisor.i.i = and i128 %b, 170141183460469231731687303715884105727
  %_8.i.i = icmp samesign ugt i128 %dividend.i.i, 170135991163610696904058773219554885631
  %0 = add nsw i128 %divisor.i.i, -170135991163610696904058773219554885633
  %1 = icmp ult i128 %0, -170135991163610696904058773219554885632
  %or.cond7.i.i = or i1 %_8.i.i, %1
  br i1 %or.cond7.i.i, label %_ZN8routines9remainder4quad17h86be32f948ee9780E.exit, label %bb4.i.i
bb4.i.i:
  %_11.i.i = icmp samesign ult i128 %dividend.i.i, %divisor.i.i
  br i1 %_11.i.i, label %_ZN8routines9remainder4quad17h86be32f948ee9780E.exit, label %bb6.i.i
bb6.i.i:
  %_47.i.i = lshr i128 %divisor.i.i, 112
  %_46.i.i = trunc nuw nsw i128 %_47.i.i to i32
  %2 = tail call i32 @llvm.usub.sat.i32(i32 %_46.i.i, i32 1)
  %_52.i.i = zext nneg i32 %2 to i128
  %_51.i.i = shl nuw nsw i128 %_52.i.i, 112
  %b5.i.i = sub nsw i128 %divisor.i.i, %_51.i.i
  %b6.i.i = add nsw i32 %2, -16494
  %3 = icmp eq i128 %divisor.i.i, %_51.i.i
  br i1 %3, label %bb7.i.us.i.preheader, label %bb7.i.preheader.i
bb7.i.us.i.preheader:
  %sign.sroa.0.0.i.i5.i = and i128 %a, -170141183460469231731687303715884105728
  br label %_ZN8routines9remainder4quad17h86be32f948ee9780E.exit
bb7.i.preheader.i:
  %_35.i.i = lshr i128 %dividend.i.i, 112
  %_34.i.i = trunc nuw nsw i128 %_35.i.i to i32
  %4 = tail call i32 @llvm.usub.sat.i32(i32 %_34.i.i, i32 1)
  %_13.i.i = sub nsw i32 %4, %2
  %_39.i.i = zext nneg i32 %4 to i128
  %_38.i.i = shl nuw nsw i128 %_39.i.i, 112
  %5 = sub nsw i128 %dividend.i.i, %_38.i.i
  br label %bb7.i.i
bb7.i.i:
  %a1.sroa.0.0.i.i = phi i128 [ %_4.i.i1.i, %bb7.i.i ], [ %5, %bb7.i.preheader.i ]
  %places.sroa.0.0.i.i = phi i32 [ %7, %bb7.i.i ], [ %_13.i.i, %bb7.i.preheader.i ]
  %..i.i = tail call noundef range(i32 0, 41) i32 @llvm.umin.i32(i32 %places.sroa.0.0.i.i, i32 15)
  %6 = zext nneg i32 %..i.i to i128
  %_22.i.i = shl i128 %a1.sroa.0.0.i.i, %6
  %_4.i.i1.i = urem i128 %_22.i.i, %b5.i.i
  %7 = sub i32 %places.sroa.0.0.i.i, %..i.i
  %8 = icmp eq i32 %7, 0
  br i1 %8, label %bb10.i.i, label %bb7.i.i
bb10.i.i:
  %sign.sroa.0.0.i.i.i = and i128 %a, -170141183460469231731687303715884105728
  %9 = icmp eq i128 %_4.i.i1.i, 0
  br i1 %9, label %_ZN8routines9remainder4quad17h86be32f948ee9780E.exit, label %bb5.i.i.i
bb5.i.i.i:
  %10 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_4.i.i1.i, i1 true)
  %11 = trunc nuw nsw i128 %10 to i32
  %exponent.i.i.i = sub nsw i32 %b6.i.i, %11
  %_13.not.i.i.i = icmp slt i32 %exponent.i.i.i, 16257
  br i1 %_13.not.i.i.i, label %bb8.i.i.i, label %bb7.i.i.i
bb8.i.i.i:
  %12 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i.i, i32 -16509)
  %steps.i.i.i = add nsw i32 %12, 16509
  %significand.i.i.i = shl i128 %_4.i.i1.i, %10
  %reass.sub.i = sub nsw i32 %12, %exponent.i.i.i
  %_19.i.i.i = add nsw i32 %reass.sub.i, 13
  %_52.i.i.i = icmp ult i32 %_19.i.i.i, 128
  %13 = zext nneg i32 %_19.i.i.i to i128
  %14 = lshr i128 %significand.i.i.i, %13
  %15 = shl i128 %14, %13
  %_51.sroa.0.0.i.i.i = select i1 %_52.i.i.i, i128 %15, i128 0
  %_48.sroa.0.0.i.i.i = select i1 %_52.i.i.i, i128 %14, i128 0
  %_50.i.i.i = icmp ne i128 %_51.sroa.0.0.i.i.i, %significand.i.i.i
  %_49.i.i.i = zext i1 %_50.i.i.i to i128
  %kept.i.i.i = lshr i128 %_48.sroa.0.0.i.i.i, 2
  %_48.sroa.0.0.masked.i.i.i = and i128 %_48.sroa.0.0.i.i.i, 3
  %guards.i.i.i = or i128 %_48.sroa.0.0.masked.i.i.i, %_49.i.i.i
  %_29.i.i.i = and i128 %kept.i.i.i, 1
  %_28.i.i.i = add nuw nsw i128 %guards.i.i.i, %_29.i.i.i
  %_27.i.i.i = icmp samesign ugt i128 %_28.i.i.i, 2
  %_26.i.i.i = zext i1 %_27.i.i.i to i128
  %_33.i.i.i = zext nneg i32 %steps.i.i.i to i128
  %_32.i.i.i = shl nuw nsw i128 %_33.i.i.i, 112
  %16 = add nuw i128 %kept.i.i.i, %_32.i.i.i
  %_31.i.i.i = add nuw i128 %16, %_26.i.i.i
  %17 = or i128 %_31.i.i.i, %sign.sroa.0.0.i.i.i
  br label %_ZN8routines9remainder4quad17h86be32f948ee9780E.exit
bb7.i.i.i:
  %18 = or disjoint i128 %sign.sroa.0.0.i.i.i, 170135991163610696904058773219554885632
  br label %_ZN8routines9remainder4quad17h86be32f948ee9780E.exit
_ZN8routines9remainder4quad17h86be32f948ee9780E.exit:
  %_0.sroa.0.0.i.i = phi i128 [ %a, %bb4.i.i ], [ 170138587312039964317873038467719495680, %start ], [ %sign.sroa.0.0.i.i.i, %bb10.i.i ], [ %18, %bb7.i.i.i ], [ %17, %bb8.i.i.i ], [ %sign.sroa.0.0.i.i5.i, %bb7.i.us.i.preheader ]
  ret i128 %_0.sroa.0.0.i.i
}

define noundef float @__ptxc_rem_f32(float noundef %x, float noundef %y) unnamed_addr {
start:
  %0 = tail call float @llvm.fabs.f32(float %x)
  %1 = tail call float @llvm.fabs.f32(float %y)
  %_0.i.i = fdiv float %0, %1
  %2 = tail call noundef float @llvm.trunc.f32(float %_0.i.i)
  %_0.i1.i = fneg float %2
  %3 = tail call noundef float @llvm.fma.f32(float %_0.i1.i, float %1, float %0)
  %_2.i.i = bitcast float %3 to i32
  %_2.i3.i = bitcast float %1 to i32
  %_11.i = icmp ult i32 %_2.i.i, %_2.i3.i
  br i1 %_11.i, label %bb12.i, label %bb14.i
bb14.i:
  %_2.i5.i = bitcast float %x to i32
  %4 = bitcast float %0 to i32
  %dividend.i.i = zext nneg i32 %4 to i64
  %divisor.i.i = zext nneg i32 %_2.i3.i to i64
  %_8.i.i = icmp samesign ugt i32 %4, 2139095039
  %5 = add nsw i32 %_2.i3.i, -2139095041
  %6 = icmp ult i32 %5, -2139095040
  %or.cond7.i.i = or i1 %_8.i.i, %6
  br i1 %or.cond7.i.i, label %_ZN8routines9remainder9remainder17h42d8d4e5dcd2ea14E.exit.i, label %bb4.i.i
bb4.i.i:
  %_11.i.i = icmp samesign ult i32 %4, %_2.i3.i
  br i1 %_11.i.i, label %_ZN8routines9remainder9remainder17h42d8d4e5dcd2ea14E.exit.i, label %bb6.i.i
bb6.i.i:
  %_47.i.i = lshr i32 %_2.i3.i, 23
  %7 = tail call i32 @llvm.usub.sat.i32(i32 %_47.i.i, i32 1)
  %8 = shl nuw nsw i32 %7, 23
  %_51.i.i = zext nneg i32 %8 to i64
  %b5.i.i = sub nsw i64 %divisor.i.i, %_51.i.i
  %b6.i.i = add nsw i32 %7, -149
  %9 = icmp eq i32 %8, %_2.i3.i
  br i1 %9, label %bb7.i.us.i.preheader, label %bb7.i.preheader.i
bb7.i.us.i.preheader:
  %10 = and i32 %_2.i5.i, -2147483648
  br label %_ZN8routines9remainder9remainder17h42d8d4e5dcd2ea14E.exit.i
bb7.i.preheader.i:
  %_35.i.i = lshr i32 %4, 23
  %11 = tail call i32 @llvm.usub.sat.i32(i32 %_35.i.i, i32 1)
  %_13.i.i = sub nsw i32 %11, %7
  %12 = shl nuw nsw i32 %11, 23
  %_38.i.i = zext nneg i32 %12 to i64
  %13 = sub nsw i64 %dividend.i.i, %_38.i.i
  br label %bb7.i.i
bb7.i.i:
  %a1.sroa.0.0.i.i = phi i64 [ %_7.i.i, %bb7.i.i ], [ %13, %bb7.i.preheader.i ]
  %places.sroa.0.0.i.i = phi i32 [ %15, %bb7.i.i ], [ %_13.i.i, %bb7.i.preheader.i ]
  %..i.i = tail call noundef range(i32 0, 41) i32 @llvm.umin.i32(i32 %places.sroa.0.0.i.i, i32 40)
  %14 = zext nneg i32 %..i.i to i64
  %_22.i.i = shl i64 %a1.sroa.0.0.i.i, %14
  %_7.i.i = urem i64 %_22.i.i, %b5.i.i
  %15 = sub i32 %places.sroa.0.0.i.i, %..i.i
  %16 = icmp eq i32 %15, 0
  br i1 %16, label %bb10.i.i, label %bb7.i.i
bb10.i.i:
  %_10.i.i = zext i64 %_7.i.i to i128
  %17 = and i32 %_2.i5.i, -2147483648
  %18 = icmp eq i64 %_7.i.i, 0
  br i1 %18, label %_ZN8routines9remainder9remainder17h42d8d4e5dcd2ea14E.exit.i, label %bb5.i.i.i
bb5.i.i.i:
  %19 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_10.i.i, i1 true)
  %20 = trunc nuw nsw i128 %19 to i32
  %exponent.i.i.i = sub nsw i32 %b6.i.i, %20
  %_13.not.i.i.i = icmp slt i32 %exponent.i.i.i, 1
  br i1 %_13.not.i.i.i, label %bb8.i.i.i, label %bb7.i.i.i
bb8.i.i.i:
  %21 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i.i, i32 -253)
  %steps.i.i.i = add nsw i32 %21, 253
  %significand.i.i.i = shl i128 %_10.i.i, %19
  %reass.sub.i = sub nsw i32 %21, %exponent.i.i.i
  %_19.i.i.i = add nsw i32 %reass.sub.i, 102
  %_52.i.i.i = icmp ult i32 %_19.i.i.i, 128
  %22 = zext nneg i32 %_19.i.i.i to i128
  %23 = lshr i128 %significand.i.i.i, %22
  %24 = shl i128 %23, %22
  %_51.sroa.0.0.i.i.i = select i1 %_52.i.i.i, i128 %24, i128 0
  %_48.sroa.0.0.i.i.i = select i1 %_52.i.i.i, i128 %23, i128 0
  %_50.i.i.i = icmp ne i128 %_51.sroa.0.0.i.i.i, %significand.i.i.i
  %_49.i.i.i = zext i1 %_50.i.i.i to i128
  %kept.i.i.i = lshr i128 %_48.sroa.0.0.i.i.i, 2
  %_48.sroa.0.0.masked.i.i.i = and i128 %_48.sroa.0.0.i.i.i, 3
  %guards.i.i.i = or i128 %_48.sroa.0.0.masked.i.i.i, %_49.i.i.i
  %_29.i.i.i = and i128 %kept.i.i.i, 1
  %_28.i.i.i = add nuw nsw i128 %guards.i.i.i, %_29.i.i.i
  %_27.i.i.i = icmp samesign ugt i128 %_28.i.i.i, 2
  %_26.i.i.i = zext i1 %_27.i.i.i to i128
  %_33.i.i.i = zext nneg i32 %steps.i.i.i to i128
  %_32.i.i.i = shl nuw nsw i128 %_33.i.i.i, 23
  %25 = add nuw nsw i128 %kept.i.i.i, %_32.i.i.i
  %_31.i.i.i = add nuw nsw i128 %25, %_26.i.i.i
  %26 = trunc i128 %_31.i.i.i to i32
  %27 = or i32 %17, %26
  br label %_ZN8routines9remainder9remainder17h42d8d4e5dcd2ea14E.exit.i
bb7.i.i.i:
  %28 = or disjoint i32 %17, 2139095040
  br label %_ZN8routines9remainder9remainder17h42d8d4e5dcd2ea14E.exit.i
_ZN8routines9remainder9remainder17h42d8d4e5dcd2ea14E.exit.i:
  %_0.sroa.0.0.i.off0.i = phi i32 [ %_2.i5.i, %bb4.i.i ], [ 2143289344, %bb14.i ], [ %17, %bb10.i.i ], [ %28, %bb7.i.i.i ], [ %27, %bb8.i.i.i ], [ %10, %bb7.i.us.i.preheader ]
  %_0.i12.i = bitcast i32 %_0.sroa.0.0.i.off0.i to float
  br label %_ZN8routines9remainder6native17h624f9a4910649572E.exit
bb12.i:
  %29 = tail call noundef float @llvm.copysign.f32(float %3, float %x)
  br label %_ZN8routines9remainder6native17h624f9a4910649572E.exit
_ZN8routines9remainder6native17h624f9a4910649572E.exit:
  %_0.sroa.0.0.i = phi float [ %29, %bb12.i ], [ %_0.i12.i, %_ZN8routines9remainder9remainder17h42d8d4e5dcd2ea14E.exit.i ]
  ret float %_0.sroa.0.0.i
}

define noundef double @__ptxc_rem_f64(double noundef %x, double noundef %y) unnamed_addr {
start:
  %0 = tail call double @llvm.fabs.f64(double %x)
  %1 = tail call double @llvm.fabs.f64(double %y)
  %_0.i.i = fdiv double %0, %1
  %2 = tail call noundef double @llvm.trunc.f64(double %_0.i.i)
  %_0.i1.i = fneg double %2
  %3 = tail call noundef double @llvm.fma.f64(double %_0.i1.i, double %1, double %0)
  %_0.i2.i = bitcast double %3 to i64
  %_0.i3.i = bitcast double %1 to i64
  %_11.i = icmp ult i64 %_0.i2.i, %_0.i3.i
  br i1 %_11.i, label %bb12.i, label %bb14.i
bb14.i:
  %_0.i4.i = bitcast double %x to i64
  %4 = bitcast double %0 to i64
  %_8.i.i = icmp samesign ugt i64 %4, 9218868437227405311
  %5 = add nsw i64 %_0.i3.i, -9218868437227405313
  %6 = icmp ult i64 %5, -9218868437227405312
  %or.cond7.i.i = or i1 %_8.i.i, %6
  br i1 %or.cond7.i.i, label %_ZN8routines9remainder9remainder17h551f8229b91285e1E.exit.i, label %bb4.i.i
bb4.i.i:
  %_11.i.i = icmp samesign ult i64 %4, %_0.i3.i
  br i1 %_11.i.i, label %_ZN8routines9remainder9remainder17h551f8229b91285e1E.exit.i, label %bb6.i.i
bb6.i.i:
  %_47.i.i = lshr i64 %_0.i3.i, 52
  %_46.i.i = trunc nuw nsw i64 %_47.i.i to i32
  %7 = tail call i32 @llvm.usub.sat.i32(i32 %_46.i.i, i32 1)
  %_52.i.i = zext nneg i32 %7 to i64
  %_51.i.i = shl nuw nsw i64 %_52.i.i, 52
  %b5.i.i = sub nsw i64 %_0.i3.i, %_51.i.i
  %b6.i.i = add nsw i32 %7, -1074
  %8 = icmp eq i64 %_51.i.i, %_0.i3.i
  br i1 %8, label %bb7.i.us.i.preheader, label %bb7.i.preheader.i
bb7.i.us.i.preheader:
  %9 = and i64 %_0.i4.i, -9223372036854775808
  br label %_ZN8routines9remainder9remainder17h551f8229b91285e1E.exit.i
bb7.i.preheader.i:
  %_35.i.i = lshr i64 %4, 52
  %_34.i.i = trunc nuw nsw i64 %_35.i.i to i32
  %10 = tail call i32 @llvm.usub.sat.i32(i32 %_34.i.i, i32 1)
  %_13.i.i = sub nsw i32 %10, %7
  %_39.i.i = zext nneg i32 %10 to i64
  %_38.i.i = shl nuw nsw i64 %_39.i.i, 52
  %11 = sub nsw i64 %4, %_38.i.i
  br label %bb7.i.i
bb7.i.i:
  %a1.sroa.0.0.i.i = phi i64 [ %_7.i.i, %bb7.i.i ], [ %11, %bb7.i.preheader.i ]
  %places.sroa.0.0.i.i = phi i32 [ %13, %bb7.i.i ], [ %_13.i.i, %bb7.i.preheader.i ]
  %..i.i = tail call noundef range(i32 0, 41) i32 @llvm.umin.i32(i32 %places.sroa.0.0.i.i, i32 11)
  %12 = zext nneg i32 %..i.i to i64
  %_22.i.i = shl i64 %a1.sroa.0.0.i.i, %12
  %_7.i.i = urem i64 %_22.i.i, %b5.i.i
  %13 = sub i32 %places.sroa.0.0.i.i, %..i.i
  %14 = icmp eq i32 %13, 0
  br i1 %14, label %bb10.i.i, label %bb7.i.i
bb10.i.i:
  %_10.i.i = zext i64 %_7.i.i to i128
  %15 = and i64 %_0.i4.i, -9223372036854775808
  %16 = icmp eq i64 %_7.i.i, 0
  br i1 %16, label %_ZN8routines9remainder9remainder17h551f8229b91285e1E.exit.i, label %bb5.i.i.i
bb5.i.i.i:
  %17 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_10.i.i, i1 true)
  %18 = trunc nuw nsw i128 %17 to i32
  %exponent.i.i.i = sub nsw i32 %b6.i.i, %18
  %_13.not.i.i.i = icmp slt i32 %exponent.i.i.i, 897
  br i1 %_13.not.i.i.i, label %bb8.i.i.i, label %bb7.i.i.i
bb8.i.i.i:
  %19 = tail call i32 @llvm.smax.i32(i32 %exponent.i.i.i, i32 -1149)
  %steps.i.i.i = add nsw i32 %19, 1149
  %significand.i.i.i = shl i128 %_10.i.i, %17
  %reass.sub.i = sub nsw i32 %19, %exponent.i.i.i
  %_19.i.i.i = add nsw i32 %reass.sub.i, 73
  %_52.i.i.i = icmp ult i32 %_19.i.i.i, 128
  %20 = zext nneg i32 %_19.i.i.i to i128
  %21 = lshr i128 %significand.i.i.i, %20
  %22 = shl i128 %21, %20
  %_51.sroa.0.0.i.i.i = select i1 %_52.i.i.i, i128 %22, i128 0
  %_48.sroa.0.0.i.i.i = select i1 %_52.i.i.i, i128 %21, i128 0
  %_50.i.i.i = icmp ne i128 %_51.sroa.0.0.i.i.i, %significand.i.i.i
  %_49.i.i.i = zext i1 %_50.i.i.i to i128
  %kept.i.i.i = lshr i128 %_48.sroa.0.0.i.i.i, 2
  %_48.sroa.0.0.masked.i.i.i = and i128 %_48.sroa.0.0.i.i.i, 3
  %guards.i.i.i = or i128 %_48.sroa.0.0.masked.i.i.i, %_49.i.i.i
  %_29.i.i.i = and i128 %kept.i.i.i, 1
  %_28.i.i.i = add nuw nsw i128 %guards.i.i.i, %_29.i.i.i
  %_27.i.i.i = icmp samesign ugt i128 %_28.i.i.i, 2
  %_26.i.i.i = zext i1 %_27.i.i.i to i128
  %_33.i.i.i = zext nneg i32 %steps.i.i.i to i128
  %_32.i.i.i = shl nuw nsw i128 %_33.i.i.i, 52
  %23 = add nuw nsw i128 %kept.i.i.i, %_32.i.i.i
  %_31.i.i.i = add nuw nsw i128 %23, %_26.i.i.i
  %24 = trunc i128 %_31.i.i.i to i64
  %extract.t11.i = or i64 %15, %24
  br label %_ZN8routines9remainder9remainder17h551f8229b91285e1E.exit.i
bb7.i.i.i:
  %extract.t10.i = or disjoint i64 %15, 9218868437227405312
  br label %_ZN8routines9remainder9remainder17h551f8229b91285e1E.exit.i
_ZN8routines9remainder9remainder17h551f8229b91285e1E.exit.i:
  %_0.sroa.0.0.i.off0.i = phi i64 [ %_0.i4.i, %bb4.i.i ], [ 9221120237041090560, %bb14.i ], [ %15, %bb10.i.i ], [ %extract.t10.i, %bb7.i.i.i ], [ %extract.t11.i, %bb8.i.i.i ], [ %9, %bb7.i.us.i.preheader ]
  %_0.i8.i = bitcast i64 %_0.sroa.0.0.i.off0.i to double
  br label %_ZN8routines9remainder6native17hafa18106a97f39e4E.exit
bb12.i:
  %25 = tail call noundef double @llvm.copysign.f64(double %3, double %x)
  br label %_ZN8routines9remainder6native17hafa18106a97f39e4E.exit
_ZN8routines9remainder6native17hafa18106a97f39e4E.exit:
  %_0.sroa.0.0.i = phi double [ %25, %bb12.i ], [ %_0.i8.i, %_ZN8routines9remainder9remainder17h551f8229b91285e1E.exit.i ]
  ret double %_0.sroa.0.0.i
}

define noundef i128 @__ptxc_rint_f128(i128 noundef %a) unnamed_addr {
start:
  %_24.i.i = and i128 %a, 170141183460469231731687303715884105727
  %_23.i.i = lshr i128 %_24.i.i, 112
  %_22.i.i = trunc nuw nsw i128 %_23.i.i to i32
  %0 = tail call i32 @llvm.usub.sat.i32(i32 %_22.i.i, i32 1)
  %places.i.i = sub nsw i32 110, %0
  %_4.i.i = icmp samesign ugt i32 %0, 16493
  br i1 %_4.i.i, label %bb1.i.i, label %bb5.i.i
bb5.i.i:
  %_7.i.i = icmp samesign ult i128 %_24.i.i, 85065399433376081038215121361612832768
  br i1 %_7.i.i, label %bb7.i.i, label %bb6.i.i
bb1.i.i:
  %_5.i.i = icmp samesign ugt i128 %_24.i.i, 170135991163610696904058773219554885632
  %.a.i.i = select i1 %_5.i.i, i128 170138587312039964317873038467719495680, i128 %a
  br label %_ZN8routines4quad4rint17h20b0940c498e5109E.exit
bb6.i.i:
  %1 = and i32 %places.i.i, 127
  %2 = zext nneg i32 %1 to i128
  %3 = shl nsw i128 -1, %2
  %4 = and i128 %3, %a
  %_11.i.i = sub nsw i32 109, %0
  %5 = and i32 %_11.i.i, 127
  %6 = zext nneg i32 %5 to i128
  %7 = shl nuw i128 1, %6
  %8 = shl nuw i128 1, %2
  br label %bb8.i.i
bb7.i.i:
  %9 = and i128 %a, -170141183460469231731687303715884105728
  br label %bb8.i.i
bb8.i.i:
  %unit.sroa.0.0.i.i = phi i128 [ 85065399433376081038215121361612832768, %bb7.i.i ], [ %8, %bb6.i.i ]
  %half.sroa.0.0.i.i = phi i128 [ 85060207136517546210586590865283612672, %bb7.i.i ], [ %7, %bb6.i.i ]
  %whole.sroa.0.0.i.i = phi i128 [ %9, %bb7.i.i ], [ %4, %bb6.i.i ]
  %_14.not.i.i = icmp eq i128 %whole.sroa.0.0.i.i, %a
  br i1 %_14.not.i.i, label %_ZN8routines4quad4rint17h20b0940c498e5109E.exit, label %bb9.i.i
bb9.i.i:
  %_18.i.i = sub i128 %a, %whole.sroa.0.0.i.i
  %_4.i1.i = icmp ugt i128 %_18.i.i, %half.sroa.0.0.i.i
  br i1 %_4.i1.i, label %"_ZN8routines4quad4rint28_$u7b$$u7b$closure$u7d$$u7d$17h04352f1f22b9db0bE.exit.thread.i", label %"_ZN8routines4quad4rint28_$u7b$$u7b$closure$u7d$$u7d$17h04352f1f22b9db0bE.exit.i"
"_ZN8routines4quad4rint28_$u7b$$u7b$closure$u7d$$u7d$17h04352f1f22b9db0bE.exit.thread.i":
  %10 = add i128 %whole.sroa.0.0.i.i, %unit.sroa.0.0.i.i
  br label %_ZN8routines4quad4rint17h20b0940c498e5109E.exit
"_ZN8routines4quad4rint28_$u7b$$u7b$closure$u7d$$u7d$17h04352f1f22b9db0bE.exit.i":
  %_20.i.i = and i128 %whole.sroa.0.0.i.i, %unit.sroa.0.0.i.i
  %_19.i.i = icmp ne i128 %_20.i.i, 0
  %11 = icmp eq i128 %_18.i.i, %half.sroa.0.0.i.i
  %is_odd..i.i = and i1 %11, %_19.i.i
  %cond.fr.i = freeze i1 %is_odd..i.i
  %12 = select i1 %cond.fr.i, i128 %unit.sroa.0.0.i.i, i128 0
  %spec.select.i = add i128 %12, %whole.sroa.0.0.i.i
  br label %_ZN8routines4quad4rint17h20b0940c498e5109E.exit
_ZN8routines4quad4rint17h20b0940c498e5109E.exit:
  %_0.sroa.0.0.i.i = phi i128 [ %.a.i.i, %bb1.i.i ], [ %a, %bb8.i.i ], [ %spec.select.i, %"_ZN8routines4quad4rint28_$u7b$$u7b$closure$u7d$$u7d$17h04352f1f22b9db0bE.exit.i" ], [ %10, %"_ZN8routines4quad4rint28_$u7b$$u7b$closure$u7d$$u7d$17h04352f1f22b9db0bE.exit.thread.i" ]
  ret i128 %_0.sroa.0.0.i.i
}

define noundef i128 @__ptxc_scale_u128(i128 noundef %number, i32 noundef %exponent) unnamed_addr {
start:
  %0 = icmp eq i128 %number, 0
  br i1 %0, label %_ZN8routines4quad5scale17hc27a45871bf1f6d5E.exit, label %bb5.i.i
bb5.i.i:
  %1 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %number, i1 true)
  %2 = trunc nuw nsw i128 %1 to i32
  %exponent.i.i = sub i32 %exponent, %2
  %_7.i.i = add i32 %exponent.i.i, 15
  %..i.i = tail call noundef range(i32 -16748, -2147483648) i32 @llvm.smax.i32(i32 %_7.i.i, i32 -16494)
  %steps.i.i = add i32 %..i.i, 16494
  %_13.not.i.i = icmp slt i32 %steps.i.i, 32766
  br i1 %_13.not.i.i, label %bb8.i.i, label %_ZN8routines4quad5scale17hc27a45871bf1f6d5E.exit
bb8.i.i:
  %significand.i.i = shl i128 %number, %1
  %_20.i.i = sub i32 %..i.i, %exponent.i.i
  %_19.i.i = add i32 %_20.i.i, -2
  %_52.i.i = icmp ult i32 %_19.i.i, 128
  %3 = zext nneg i32 %_19.i.i to i128
  %4 = lshr i128 %significand.i.i, %3
  %5 = shl i128 %4, %3
  %_51.sroa.0.0.i.i = select i1 %_52.i.i, i128 %5, i128 0
  %_48.sroa.0.0.i.i = select i1 %_52.i.i, i128 %4, i128 0
  %_50.i.i = icmp ne i128 %_51.sroa.0.0.i.i, %significand.i.i
  %_49.i.i = zext i1 %_50.i.i to i128
  %kept.i.i = lshr i128 %_48.sroa.0.0.i.i, 2
  %_48.sroa.0.0.masked.i.i = and i128 %_48.sroa.0.0.i.i, 3
  %guards.i.i = or i128 %_48.sroa.0.0.masked.i.i, %_49.i.i
  %_29.i.i = and i128 %kept.i.i, 1
  %_28.i.i = add nuw nsw i128 %guards.i.i, %_29.i.i
  %_27.i.i = icmp samesign ugt i128 %_28.i.i, 2
  %_26.i.i = zext i1 %_27.i.i to i128
  %_33.i.i = zext i32 %steps.i.i to i128
  %_32.i.i = shl i128 %_33.i.i, 112
  %6 = add i128 %kept.i.i, %_32.i.i
  %_31.i.i = add i128 %6, %_26.i.i
  br label %_ZN8routines4quad5scale17hc27a45871bf1f6d5E.exit
_ZN8routines4quad5scale17hc27a45871bf1f6d5E.exit:
  %sign.sroa.0.1.i.i = phi i128 [ 0, %start ], [ %_31.i.i, %bb8.i.i ], [ 170135991163610696904058773219554885632, %bb5.i.i ]
  ret i128 %sign.sroa.0.1.i.i
}

define noundef float @__ptxc_sin_f32(float noundef %x) unnamed_addr {
start:
  %0 = tail call noundef float @llvm.fabs.f32(float %x)
  %_0.i.i31.i = fcmp ueq float %0, 0x7FF0000000000000
  br i1 %_0.i.i31.i, label %_ZN8routines4trig3sin17h42db11225106fae2E.exit, label %bb2.i.i
bb2.i.i:
  %_0.i.i21.i = fcmp ult float %0, 1.638400e+04
  br i1 %_0.i.i21.i, label %bb8.i22.i, label %bb4.i.i
bb8.i22.i:
  %1 = tail call noundef float @llvm.fma.f32(float %0, float 0x3FE45F3060000000, float 0x4168000000000000)
  %_0.i.i34.i = fadd float %1, 0xC168000000000000
  %_2.i.i.i = bitcast float %1 to i32
  %_10.i35.i = add i32 %_2.i.i.i, -1262485504
  %_0.i40.i = fneg float %_0.i.i34.i
  %2 = tail call noundef float @llvm.fma.f32(float %_0.i40.i, float 0xBE6777A5C0000000, float 0.000000e+00)
  %_0.i.i.i.i = fneg float %2
  %3 = tail call noundef float @llvm.fma.f32(float %_0.i40.i, float 0xBE6777A5C0000000, float %_0.i.i.i.i)
  %4 = tail call noundef float @llvm.fma.f32(float %_0.i40.i, float 0xBCDEE59DA0000000, float %3)
  %5 = tail call noundef float @llvm.fma.f32(float %_0.i40.i, float 0x3FF921FB60000000, float %0)
  %_0.i.i42.i = fadd float %5, %2
  %_0.i1.i.i = fsub float %_0.i.i42.i, %5
  %_0.i2.i43.i = fsub float %_0.i.i42.i, %_0.i1.i.i
  %_0.i3.i44.i = fsub float %5, %_0.i2.i43.i
  %_0.i4.i.i = fsub float %2, %_0.i1.i.i
  %_0.i5.i.i = fadd float %_0.i4.i.i, %_0.i3.i44.i
  %_0.i45.i = fadd float %4, %_0.i5.i.i
  %_0.i.i46.i = fadd float %_0.i.i42.i, %_0.i45.i
  %_0.i1.i47.i = fsub float %_0.i.i46.i, %_0.i.i42.i
  %_0.i2.i48.i = fsub float %_0.i45.i, %_0.i1.i47.i
  br label %_ZN8routines4trig6reduce17hc58f963a99f82b4aE.exit.i
bb4.i.i:
  %_0.i49.i = fpext float %0 to double
  %_5.i.i26.i = bitcast double %_0.i49.i to i64
  %_4.i2.i.i = and i64 %_5.i.i26.i, 4503599627370495
  %_3.i3.i.i = or disjoint i64 %_4.i2.i.i, 4503599627370496
  %6 = zext nneg i64 %_3.i3.i.i to i128
  %_9.i.i.i = lshr i64 %_5.i.i26.i, 52
  %7 = add nsw i64 %_9.i.i.i, -1013
  %_181.i.i = lshr i64 %7, 6
  %_21.i.i = icmp ult i64 %7, 1280
  br i1 %_21.i.i, label %bb3.i63.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i"
bb3.i63.i:
  %_22.i64.i = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_181.i.i
  %8 = load i64, ptr %_22.i64.i, align 8
  %_25.not.i.i = icmp eq i64 %_181.i.i, 19
  br i1 %_25.not.i.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i", label %bb4.i65.i
bb4.i65.i:
  %_26.i.i = getelementptr inbounds nuw i8, ptr %_22.i64.i, i64 8
  %9 = load i64, ptr %_26.i.i, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i":
  %_23.sroa.0.04.i.i = phi i64 [ %8, %bb4.i65.i ], [ %8, %bb3.i63.i ], [ 0, %bb4.i.i ]
  %_27.sroa.0.0.i.i = phi i64 [ %9, %bb4.i65.i ], [ 0, %bb3.i63.i ], [ 0, %bb4.i.i ]
  %_8.i54.i = zext i64 %_23.sroa.0.04.i.i to i128
  %_7.i55.i = shl nuw i128 %_8.i54.i, 64
  %_9.i56.i = zext i64 %_27.sroa.0.0.i.i to i128
  %_6.i57.i = or disjoint i128 %_7.i55.i, %_9.i56.i
  %_11.i60.i = and i64 %7, 63
  %10 = zext nneg i64 %_11.i60.i to i128
  %_5.i61.i = shl i128 %_6.i57.i, %10
  %_4.i.i = and i128 %_5.i61.i, -18446744073709551616
  %_21.i72.i = icmp ult i64 %7, 1216
  br i1 %_21.i72.i, label %bb3.i86.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit91.i"
bb3.i86.i:
  %_17.i.i = add nuw nsw i64 %_181.i.i, 1
  %_22.i87.i = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_17.i.i
  %11 = load i64, ptr %_22.i87.i, align 8
  %_25.not.i88.i = icmp eq i64 %_17.i.i, 19
  br i1 %_25.not.i88.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit91.i", label %bb4.i89.i
bb4.i89.i:
  %_26.i90.i = getelementptr inbounds nuw i8, ptr %_22.i87.i, i64 8
  %12 = load i64, ptr %_26.i90.i, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit91.i"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit91.i":
  %_23.sroa.0.04.i74.i = phi i64 [ %11, %bb4.i89.i ], [ %11, %bb3.i86.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i" ]
  %_27.sroa.0.0.i75.i = phi i64 [ %12, %bb4.i89.i ], [ 0, %bb3.i86.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i" ]
  %_8.i76.i = zext i64 %_23.sroa.0.04.i74.i to i128
  %_7.i77.i = shl nuw i128 %_8.i76.i, 64
  %_9.i78.i = zext i64 %_27.sroa.0.0.i75.i to i128
  %_6.i79.i = or disjoint i128 %_7.i77.i, %_9.i78.i
  %_5.i83.i = shl i128 %_6.i79.i, %10
  %_4.i84.i = lshr i128 %_5.i83.i, 64
  %_21.i99.i = icmp ult i64 %7, 1152
  br i1 %_21.i99.i, label %bb3.i113.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit118.i"
bb3.i113.i:
  %_17.i98.i = add nuw nsw i64 %_181.i.i, 2
  %_22.i114.i = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_17.i98.i
  %13 = load i64, ptr %_22.i114.i, align 8
  %_25.not.i115.i = icmp eq i64 %_17.i98.i, 19
  br i1 %_25.not.i115.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit118.i", label %bb4.i116.i
bb4.i116.i:
  %_26.i117.i = getelementptr inbounds nuw i8, ptr %_22.i114.i, i64 8
  %14 = load i64, ptr %_26.i117.i, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit118.i"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit118.i":
  %_23.sroa.0.04.i101.i = phi i64 [ %13, %bb4.i116.i ], [ %13, %bb3.i113.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit91.i" ]
  %_27.sroa.0.0.i102.i = phi i64 [ %14, %bb4.i116.i ], [ 0, %bb3.i113.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit91.i" ]
  %_8.i103.i = zext i64 %_23.sroa.0.04.i101.i to i128
  %_7.i104.i = shl nuw i128 %_8.i103.i, 64
  %_9.i105.i = zext i64 %_27.sroa.0.0.i102.i to i128
  %_6.i106.i = or disjoint i128 %_7.i104.i, %_9.i105.i
  %_5.i110.i = shl i128 %_6.i106.i, %10
  %_4.i111.i = lshr i128 %_5.i110.i, 64
  %_0.i112.i = mul nuw nsw i128 %_4.i111.i, %6
  %_23.i.i.i = lshr i128 %_0.i112.i, 64
  %reass.add.i = or disjoint i128 %_4.i84.i, %_4.i.i
  %reass.mul.i = mul i128 %reass.add.i, %6
  %turns.i.i.i = add i128 %_23.i.i.i, %reass.mul.i
  %_27.i.i.i = shl i128 %turns.i.i.i, 2
  %_30.i.i.i = ashr i128 %_27.i.i.i, 75
  %_44.i.i.i = trunc nsw i128 %_30.i.i.i to i64
  %_43.i.i.i = sitofp i64 %_44.i.i.i to double
  %_29.i.i.i = fmul double %_43.i.i.i, 0x3CA0000000000000
  %_33.i.i.i = lshr i128 %_27.i.i.i, 22
  %15 = trunc i128 %_33.i.i.i to i64
  %_46.i.i.i = and i64 %15, 9007199254740991
  %_45.i.i.i = uitofp nneg i64 %_46.i.i.i to double
  %_31.i.i.i = fmul double %_45.i.i.i, 0x3950000000000000
  %_0.i.i119.i = fadd double %_29.i.i.i, %_31.i.i.i
  %_0.i1.i120.i = fsub double %_0.i.i119.i, %_29.i.i.i
  %_0.i2.i121.i = fsub double %_0.i.i119.i, %_0.i1.i120.i
  %_0.i3.i122.i = fsub double %_29.i.i.i, %_0.i2.i121.i
  %_0.i4.i123.i = fsub double %_31.i.i.i, %_0.i1.i120.i
  %_0.i5.i124.i = fadd double %_0.i4.i123.i, %_0.i3.i122.i
  %16 = trunc i128 %_27.i.i.i to i64
  %_48.i.i.i = and i64 %16, 4194300
  %_47.i.i.i = uitofp nneg i64 %_48.i.i.i to double
  %_35.i.i.i = fmul double %_47.i.i.i, 0x37F0000000000000
  %_49.i.i.i = fadd double %_35.i.i.i, %_0.i5.i124.i
  %_0.i.i125.i = fadd double %_0.i.i119.i, %_49.i.i.i
  %17 = fsub double %_0.i.i119.i, %_0.i.i125.i
  %_0.i2.i127.i = fadd double %_49.i.i.i, %17
  %18 = tail call noundef double @llvm.fma.f64(double %_0.i.i125.i, double 0x3FF921FB54442D18, double 0.000000e+00)
  %_0.i.i.i.i.i = fneg double %18
  %19 = tail call noundef double @llvm.fma.f64(double %_0.i.i125.i, double 0x3FF921FB54442D18, double %_0.i.i.i.i.i)
  %20 = tail call noundef double @llvm.fma.f64(double %_0.i2.i127.i, double 0x3FF921FB54442D18, double %19)
  %21 = tail call noundef double @llvm.fma.f64(double %_0.i.i125.i, double 0x3C91A62633145C07, double %20)
  %_42.i.i.i = add i128 %turns.i.i.i, 42535295865117307932921825928971026432
  %_41.i.i.i = lshr i128 %_42.i.i.i, 126
  %_40.i.i.i = trunc nuw nsw i128 %_41.i.i.i to i32
  %_0.i.i130.i = fptrunc double %18 to float
  %_0.i2.i131.i = fpext float %_0.i.i130.i to double
  %_7.i132.i = fsub double %18, %_0.i2.i131.i
  %_6.i133.i = fadd double %21, %_7.i132.i
  %_0.i3.i134.i = fptrunc double %_6.i133.i to float
  br label %_ZN8routines4trig6reduce17hc58f963a99f82b4aE.exit.i
_ZN8routines4trig6reduce17hc58f963a99f82b4aE.exit.i:
  %_6.i.sroa.8.0.i = phi i32 [ %_40.i.i.i, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit118.i" ], [ %_10.i35.i, %bb8.i22.i ]
  %_6.i.sroa.5.0.i = phi float [ %_0.i3.i134.i, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit118.i" ], [ %_0.i2.i48.i, %bb8.i22.i ]
  %_6.i.sroa.0.0.i = phi float [ %_0.i.i130.i, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit118.i" ], [ %_0.i.i46.i, %bb8.i22.i ]
  %_10.i.i = and i32 %_6.i.sroa.8.0.i, 1
  %22 = icmp eq i32 %_10.i.i, 0
  br i1 %22, label %"_ZN8routines4trig13sin_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h7f164f3eff496ca4E.exit.i", label %"_ZN8routines4trig13cos_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h9da378bb57f3121cE.exit.i"
"_ZN8routines4trig13sin_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h7f164f3eff496ca4E.exit.i":
  %_0.i135.i = fneg float %_6.i.sroa.0.0.i
  %_0.i136.i = fmul float %_6.i.sroa.0.0.i, %_0.i135.i
  %23 = tail call noundef float @llvm.fma.f32(float %_0.i136.i, float 0x3EC71DE3A0000000, float 0x3F2A01A020000000)
  %24 = tail call noundef float @llvm.fma.f32(float %23, float %_0.i136.i, float 0x3F81111120000000)
  %25 = tail call noundef float @llvm.fma.f32(float %24, float %_0.i136.i, float 0x3FC5555560000000)
  %_0.i145.i = fmul float %_6.i.sroa.5.0.i, 5.000000e-01
  %26 = tail call noundef float @llvm.fma.f32(float %25, float %_6.i.sroa.0.0.i, float %_0.i145.i)
  %27 = tail call noundef float @llvm.fma.f32(float %_0.i136.i, float %26, float %_6.i.sroa.5.0.i)
  %_0.i.i146.i = fadd float %_6.i.sroa.0.0.i, %27
  br label %bb8.i.i
"_ZN8routines4trig13cos_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h9da378bb57f3121cE.exit.i":
  %28 = tail call noundef float @llvm.fma.f32(float %_6.i.sroa.0.0.i, float %_6.i.sroa.0.0.i, float 0.000000e+00)
  %_0.i.i.i.i149.i = fneg float %28
  %29 = tail call noundef float @llvm.fma.f32(float %_0.i.i.i.i149.i, float 0x3E927E4FC0000000, float 0x3EFA01A020000000)
  %30 = tail call noundef float @llvm.fma.f32(float %29, float %_0.i.i.i.i149.i, float 0x3F56C16C20000000)
  %31 = tail call noundef float @llvm.fma.f32(float %30, float %_0.i.i.i.i149.i, float 0x3FA5555560000000)
  %32 = tail call noundef float @llvm.fma.f32(float %_6.i.sroa.0.0.i, float %_6.i.sroa.0.0.i, float %_0.i.i.i.i149.i)
  %33 = tail call noundef float @llvm.fma.f32(float %_6.i.sroa.5.0.i, float %_6.i.sroa.0.0.i, float %32)
  %34 = tail call noundef float @llvm.fma.f32(float %_6.i.sroa.0.0.i, float %_6.i.sroa.5.0.i, float %33)
  %_0.i168.i = fmul float %28, -5.000000e-01
  %_0.i.i.i = fadd float %_0.i168.i, 1.000000e+00
  %_0.i1.i169.i = fadd float %_0.i.i.i, -1.000000e+00
  %_0.i2.i170.i = fsub float %_0.i168.i, %_0.i1.i169.i
  %_0.i171.i = fmul float %28, %28
  %_0.i172.i = fmul float %34, -5.000000e-01
  %35 = tail call noundef float @llvm.fma.f32(float %_0.i171.i, float %31, float %_0.i172.i)
  %_0.i173.i = fadd float %_0.i2.i170.i, %35
  %_0.i.i174.i = fadd float %_0.i.i.i, %_0.i173.i
  br label %bb8.i.i
bb8.i.i:
  %_0.i.i146.pn.i = phi float [ %_0.i.i146.i, %"_ZN8routines4trig13sin_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h7f164f3eff496ca4E.exit.i" ], [ %_0.i.i174.i, %"_ZN8routines4trig13cos_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h9da378bb57f3121cE.exit.i" ]
  %_11.i.i = and i32 %_6.i.sroa.8.0.i, 2
  %36 = icmp eq i32 %_11.i.i, 0
  br i1 %36, label %_ZN8routines4trig3sin17h42db11225106fae2E.exit, label %bb10.i.i
bb10.i.i:
  %_0.i177.i = fneg float %_0.i.i146.pn.i
  br label %_ZN8routines4trig3sin17h42db11225106fae2E.exit
_ZN8routines4trig3sin17h42db11225106fae2E.exit:
  %_0.sroa.0.0.i.i = phi float [ %_0.i.i146.pn.i, %bb8.i.i ], [ %_0.i177.i, %bb10.i.i ], [ 0x7FF8000000000000, %start ]
  %37 = tail call noundef float @llvm.copysign.f32(float 1.000000e+00, float %x)
  %_0.i178.i = fmul float %37, %_0.sroa.0.0.i.i
  ret float %_0.i178.i
}

define noundef double @__ptxc_sin_f64(double noundef %x) unnamed_addr {
start:
  %0 = tail call noundef double @llvm.fabs.f64(double %x)
  %_0.i.i31.i = fcmp ueq double %0, 0x7FF0000000000000
  br i1 %_0.i.i31.i, label %_ZN8routines4trig3sin17h6981c57ae0d59cb7E.exit, label %bb2.i.i
bb2.i.i:
  %_0.i.i21.i = fcmp ult double %0, 0x41D0000000000000
  br i1 %_0.i.i21.i, label %bb8.i22.i, label %bb4.i.i
bb8.i22.i:
  %1 = tail call noundef double @llvm.fma.f64(double %0, double 0x3FE45F306DC9C883, double 0x4338000000000000)
  %_0.i.i34.i = fadd double %1, 0xC338000000000000
  %_0.i1.i.i = bitcast double %1 to i64
  %_9.i35.i = trunc i64 %_0.i1.i.i to i32
  %_0.i.i = fneg double %_0.i.i34.i
  %2 = tail call noundef double @llvm.fma.f64(double %_0.i.i, double 0x3C91A62633145C07, double 0.000000e+00)
  %_0.i.i.i.i = fneg double %2
  %3 = tail call noundef double @llvm.fma.f64(double %_0.i.i, double 0x3C91A62633145C07, double %_0.i.i.i.i)
  %4 = tail call noundef double @llvm.fma.f64(double %_0.i.i, double 0xB91F1976B7ED8FBC, double %3)
  %5 = tail call noundef double @llvm.fma.f64(double %_0.i.i, double 0x3FF921FB54442D18, double %0)
  %_0.i.i38.i = fadd double %5, %2
  %_0.i1.i39.i = fsub double %_0.i.i38.i, %5
  %_0.i2.i.i = fsub double %_0.i.i38.i, %_0.i1.i39.i
  %_0.i3.i.i = fsub double %5, %_0.i2.i.i
  %_0.i4.i.i = fsub double %2, %_0.i1.i39.i
  %_0.i5.i.i = fadd double %_0.i4.i.i, %_0.i3.i.i
  %_0.i40.i = fadd double %4, %_0.i5.i.i
  %_0.i.i41.i = fadd double %_0.i.i38.i, %_0.i40.i
  %_0.i1.i42.i = fsub double %_0.i.i41.i, %_0.i.i38.i
  %_0.i2.i43.i = fsub double %_0.i40.i, %_0.i1.i42.i
  br label %_ZN8routines4trig6reduce17hfb7499177d3292dbE.exit.i
bb4.i.i:
  %_5.i.i26.i = bitcast double %0 to i64
  %_4.i2.i.i = and i64 %_5.i.i26.i, 4503599627370495
  %_3.i3.i.i = or disjoint i64 %_4.i2.i.i, 4503599627370496
  %6 = zext nneg i64 %_3.i3.i.i to i128
  %_9.i.i.i = lshr i64 %_5.i.i26.i, 52
  %7 = add nsw i64 %_9.i.i.i, -1013
  %_181.i.i = lshr i64 %7, 6
  %_21.i.i = icmp ult i64 %7, 1280
  br i1 %_21.i.i, label %bb3.i58.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i"
bb3.i58.i:
  %_22.i59.i = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_181.i.i
  %8 = load i64, ptr %_22.i59.i, align 8
  %_25.not.i.i = icmp eq i64 %_181.i.i, 19
  br i1 %_25.not.i.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i", label %bb4.i60.i
bb4.i60.i:
  %_26.i.i = getelementptr inbounds nuw i8, ptr %_22.i59.i, i64 8
  %9 = load i64, ptr %_26.i.i, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i":
  %_23.sroa.0.04.i.i = phi i64 [ %8, %bb4.i60.i ], [ %8, %bb3.i58.i ], [ 0, %bb4.i.i ]
  %_27.sroa.0.0.i.i = phi i64 [ %9, %bb4.i60.i ], [ 0, %bb3.i58.i ], [ 0, %bb4.i.i ]
  %_8.i49.i = zext i64 %_23.sroa.0.04.i.i to i128
  %_7.i50.i = shl nuw i128 %_8.i49.i, 64
  %_9.i51.i = zext i64 %_27.sroa.0.0.i.i to i128
  %_6.i52.i = or disjoint i128 %_7.i50.i, %_9.i51.i
  %_11.i55.i = and i64 %7, 63
  %10 = zext nneg i64 %_11.i55.i to i128
  %_5.i56.i = shl i128 %_6.i52.i, %10
  %_4.i.i = and i128 %_5.i56.i, -18446744073709551616
  %_21.i67.i = icmp ult i64 %7, 1216
  br i1 %_21.i67.i, label %bb3.i81.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86.i"
bb3.i81.i:
  %_17.i.i = add nuw nsw i64 %_181.i.i, 1
  %_22.i82.i = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_17.i.i
  %11 = load i64, ptr %_22.i82.i, align 8
  %_25.not.i83.i = icmp eq i64 %_17.i.i, 19
  br i1 %_25.not.i83.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86.i", label %bb4.i84.i
bb4.i84.i:
  %_26.i85.i = getelementptr inbounds nuw i8, ptr %_22.i82.i, i64 8
  %12 = load i64, ptr %_26.i85.i, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86.i"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86.i":
  %_23.sroa.0.04.i69.i = phi i64 [ %11, %bb4.i84.i ], [ %11, %bb3.i81.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i" ]
  %_27.sroa.0.0.i70.i = phi i64 [ %12, %bb4.i84.i ], [ 0, %bb3.i81.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i" ]
  %_8.i71.i = zext i64 %_23.sroa.0.04.i69.i to i128
  %_7.i72.i = shl nuw i128 %_8.i71.i, 64
  %_9.i73.i = zext i64 %_27.sroa.0.0.i70.i to i128
  %_6.i74.i = or disjoint i128 %_7.i72.i, %_9.i73.i
  %_5.i78.i = shl i128 %_6.i74.i, %10
  %_4.i79.i = lshr i128 %_5.i78.i, 64
  %_21.i94.i = icmp ult i64 %7, 1152
  br i1 %_21.i94.i, label %bb3.i108.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit113.i"
bb3.i108.i:
  %_17.i93.i = add nuw nsw i64 %_181.i.i, 2
  %_22.i109.i = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_17.i93.i
  %13 = load i64, ptr %_22.i109.i, align 8
  %_25.not.i110.i = icmp eq i64 %_17.i93.i, 19
  br i1 %_25.not.i110.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit113.i", label %bb4.i111.i
bb4.i111.i:
  %_26.i112.i = getelementptr inbounds nuw i8, ptr %_22.i109.i, i64 8
  %14 = load i64, ptr %_26.i112.i, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit113.i"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit113.i":
  %_23.sroa.0.04.i96.i = phi i64 [ %13, %bb4.i111.i ], [ %13, %bb3.i108.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86.i" ]
  %_27.sroa.0.0.i97.i = phi i64 [ %14, %bb4.i111.i ], [ 0, %bb3.i108.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86.i" ]
  %_8.i98.i = zext i64 %_23.sroa.0.04.i96.i to i128
  %_7.i99.i = shl nuw i128 %_8.i98.i, 64
  %_9.i100.i = zext i64 %_27.sroa.0.0.i97.i to i128
  %_6.i101.i = or disjoint i128 %_7.i99.i, %_9.i100.i
  %_5.i105.i = shl i128 %_6.i101.i, %10
  %_4.i106.i = lshr i128 %_5.i105.i, 64
  %_0.i107.i = mul nuw nsw i128 %_4.i106.i, %6
  %_23.i.i.i = lshr i128 %_0.i107.i, 64
  %reass.add.i = or disjoint i128 %_4.i79.i, %_4.i.i
  %reass.mul.i = mul i128 %reass.add.i, %6
  %turns.i.i.i = add i128 %_23.i.i.i, %reass.mul.i
  %_27.i.i.i = shl i128 %turns.i.i.i, 2
  %_30.i.i.i = ashr i128 %_27.i.i.i, 75
  %_44.i.i.i = trunc nsw i128 %_30.i.i.i to i64
  %_43.i.i.i = sitofp i64 %_44.i.i.i to double
  %_29.i.i.i = fmul double %_43.i.i.i, 0x3CA0000000000000
  %_33.i.i.i = lshr i128 %_27.i.i.i, 22
  %15 = trunc i128 %_33.i.i.i to i64
  %_46.i.i.i = and i64 %15, 9007199254740991
  %_45.i.i.i = uitofp nneg i64 %_46.i.i.i to double
  %_31.i.i.i = fmul double %_45.i.i.i, 0x3950000000000000
  %_0.i.i114.i = fadd double %_29.i.i.i, %_31.i.i.i
  %_0.i1.i115.i = fsub double %_0.i.i114.i, %_29.i.i.i
  %_0.i2.i116.i = fsub double %_0.i.i114.i, %_0.i1.i115.i
  %_0.i3.i117.i = fsub double %_29.i.i.i, %_0.i2.i116.i
  %_0.i4.i118.i = fsub double %_31.i.i.i, %_0.i1.i115.i
  %_0.i5.i119.i = fadd double %_0.i4.i118.i, %_0.i3.i117.i
  %16 = trunc i128 %_27.i.i.i to i64
  %_48.i.i.i = and i64 %16, 4194300
  %_47.i.i.i = uitofp nneg i64 %_48.i.i.i to double
  %_35.i.i.i = fmul double %_47.i.i.i, 0x37F0000000000000
  %_49.i.i.i = fadd double %_35.i.i.i, %_0.i5.i119.i
  %_0.i.i120.i = fadd double %_0.i.i114.i, %_49.i.i.i
  %17 = fsub double %_0.i.i114.i, %_0.i.i120.i
  %_0.i2.i122.i = fadd double %_49.i.i.i, %17
  %18 = tail call noundef double @llvm.fma.f64(double %_0.i.i120.i, double 0x3FF921FB54442D18, double 0.000000e+00)
  %_0.i.i.i.i.i = fneg double %18
  %19 = tail call noundef double @llvm.fma.f64(double %_0.i.i120.i, double 0x3FF921FB54442D18, double %_0.i.i.i.i.i)
  %20 = tail call noundef double @llvm.fma.f64(double %_0.i2.i122.i, double 0x3FF921FB54442D18, double %19)
  %21 = tail call noundef double @llvm.fma.f64(double %_0.i.i120.i, double 0x3C91A62633145C07, double %20)
  %_42.i.i.i = add i128 %turns.i.i.i, 42535295865117307932921825928971026432
  %_41.i.i.i = lshr i128 %_42.i.i.i, 126
  %_40.i.i.i = trunc nuw nsw i128 %_41.i.i.i to i32
  %_7.i125.i = fsub double %18, %18
  %_6.i126.i = fadd double %_7.i125.i, %21
  br label %_ZN8routines4trig6reduce17hfb7499177d3292dbE.exit.i
_ZN8routines4trig6reduce17hfb7499177d3292dbE.exit.i:
  %_6.i.sroa.8.0.i = phi i32 [ %_40.i.i.i, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit113.i" ], [ %_9.i35.i, %bb8.i22.i ]
  %_6.i.sroa.5.0.i = phi double [ %_6.i126.i, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit113.i" ], [ %_0.i2.i43.i, %bb8.i22.i ]
  %_6.i.sroa.0.0.i = phi double [ %18, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit113.i" ], [ %_0.i.i41.i, %bb8.i22.i ]
  %_10.i.i = and i32 %_6.i.sroa.8.0.i, 1
  %22 = icmp eq i32 %_10.i.i, 0
  br i1 %22, label %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17hf27455237a7ca386E.exit.i.6.i", label %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17h3fdb2c78d1477382E.exit.i.5.i"
"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17hf27455237a7ca386E.exit.i.6.i":
  %_0.i127.i = fneg double %_6.i.sroa.0.0.i
  %_0.i128.i = fmul double %_6.i.sroa.0.0.i, %_0.i127.i
  %23 = tail call noundef double @llvm.fma.f64(double %_0.i128.i, double 0x3CE952C77030AD4A, double 0x3D6AE7F3E733B81F)
  %24 = tail call noundef double @llvm.fma.f64(double %23, double %_0.i128.i, double 0x3DE6124613A86D09)
  %25 = tail call noundef double @llvm.fma.f64(double %24, double %_0.i128.i, double 0x3E5AE64567F544E4)
  %26 = tail call noundef double @llvm.fma.f64(double %25, double %_0.i128.i, double 0x3EC71DE3A556C734)
  %27 = tail call noundef double @llvm.fma.f64(double %26, double %_0.i128.i, double 0x3F2A01A01A01A01A)
  %28 = tail call noundef double @llvm.fma.f64(double %27, double %_0.i128.i, double 0x3F81111111111111)
  %29 = tail call noundef double @llvm.fma.f64(double %28, double %_0.i128.i, double 0x3FC5555555555555)
  %_0.i136.i = fmul double %_6.i.sroa.5.0.i, 5.000000e-01
  %30 = tail call noundef double @llvm.fma.f64(double %29, double %_6.i.sroa.0.0.i, double %_0.i136.i)
  %31 = tail call noundef double @llvm.fma.f64(double %_0.i128.i, double %30, double %_6.i.sroa.5.0.i)
  %_0.i.i137.i = fadd double %_6.i.sroa.0.0.i, %31
  br label %bb8.i.i
"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17h3fdb2c78d1477382E.exit.i.5.i":
  %32 = tail call noundef double @llvm.fma.f64(double %_6.i.sroa.0.0.i, double %_6.i.sroa.0.0.i, double 0.000000e+00)
  %_0.i.i.i.i140.i = fneg double %32
  %33 = tail call noundef double @llvm.fma.f64(double %_0.i.i.i.i140.i, double 0x3D2AE7F3E733B81F, double 0x3DA93974A8C07C9D)
  %34 = tail call noundef double @llvm.fma.f64(double %33, double %_0.i.i.i.i140.i, double 0x3E21EED8EFF8D898)
  %35 = tail call noundef double @llvm.fma.f64(double %34, double %_0.i.i.i.i140.i, double 0x3E927E4FB7789F5C)
  %36 = tail call noundef double @llvm.fma.f64(double %35, double %_0.i.i.i.i140.i, double 0x3EFA01A01A01A01A)
  %37 = tail call noundef double @llvm.fma.f64(double %36, double %_0.i.i.i.i140.i, double 0x3F56C16C16C16C17)
  %38 = tail call noundef double @llvm.fma.f64(double %_6.i.sroa.0.0.i, double %_6.i.sroa.0.0.i, double %_0.i.i.i.i140.i)
  %39 = tail call noundef double @llvm.fma.f64(double %_6.i.sroa.5.0.i, double %_6.i.sroa.0.0.i, double %38)
  %40 = tail call noundef double @llvm.fma.f64(double %_6.i.sroa.0.0.i, double %_6.i.sroa.5.0.i, double %39)
  %41 = tail call noundef double @llvm.fma.f64(double %37, double %_0.i.i.i.i140.i, double 0x3FA5555555555555)
  %_0.i157.i = fmul double %32, -5.000000e-01
  %_0.i.i.i = fadd double %_0.i157.i, 1.000000e+00
  %_0.i1.i158.i = fadd double %_0.i.i.i, -1.000000e+00
  %_0.i2.i159.i = fsub double %_0.i157.i, %_0.i1.i158.i
  %_0.i160.i = fmul double %32, %32
  %_0.i161.i = fmul double %40, -5.000000e-01
  %42 = tail call noundef double @llvm.fma.f64(double %_0.i160.i, double %41, double %_0.i161.i)
  %_0.i162.i = fadd double %_0.i2.i159.i, %42
  %_0.i.i163.i = fadd double %_0.i.i.i, %_0.i162.i
  br label %bb8.i.i
bb8.i.i:
  %_0.i.i137.pn.i = phi double [ %_0.i.i137.i, %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17hf27455237a7ca386E.exit.i.6.i" ], [ %_0.i.i163.i, %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17h3fdb2c78d1477382E.exit.i.5.i" ]
  %_11.i.i = and i32 %_6.i.sroa.8.0.i, 2
  %43 = icmp eq i32 %_11.i.i, 0
  br i1 %43, label %_ZN8routines4trig3sin17h6981c57ae0d59cb7E.exit, label %bb10.i.i
bb10.i.i:
  %_0.i166.i = fneg double %_0.i.i137.pn.i
  br label %_ZN8routines4trig3sin17h6981c57ae0d59cb7E.exit
_ZN8routines4trig3sin17h6981c57ae0d59cb7E.exit:
  %_0.sroa.0.0.i.i = phi double [ %_0.i.i137.pn.i, %bb8.i.i ], [ %_0.i166.i, %bb10.i.i ], [ 0x7FF8000000000000, %start ]
  %44 = tail call noundef double @llvm.copysign.f64(double 1.000000e+00, double %x)
  %_0.i167.i = fmul double %44, %_0.sroa.0.0.i.i
  ret double %_0.i167.i
}

define noundef float @__ptxc_sinh_f32(float noundef %x) unnamed_addr {
start:
  %0 = tail call noundef float @llvm.fabs.f32(float %x)
  %_0.i.i.i = fcmp olt float %0, 0x3F20000000000000
  br i1 %_0.i.i.i, label %_ZN8routines3exp4sinh17h5c33e237dd13f1beE.exit, label %bb3.i
bb3.i:
  %_0.i.i13.i = fcmp ogt float %0, 0x4060816CE0000000
  %_0.sroa.0.0.i.i = select i1 %_0.i.i13.i, float 0x4060816CE0000000, float %0
  %1 = tail call noundef float @llvm.fma.f32(float %_0.sroa.0.0.i.i, float 0x3FF7154760000000, float 0x4168000000000000)
  %_0.i.i14.i = fadd float %1, 0xC168000000000000
  %_0.i17.i = fneg float %_0.i.i14.i
  %2 = tail call noundef float @llvm.fma.f32(float %_0.i17.i, float 0x3FE62E4300000000, float %_0.sroa.0.0.i.i)
  %3 = tail call noundef float @llvm.fma.f32(float %_0.i17.i, float 0xBE205C6100000000, float 0.000000e+00)
  %_0.i.i19.i = fadd float %2, %3
  %4 = tail call noundef float @llvm.fma.f32(float %_0.i.i19.i, float 0x3F2A01A020000000, float 0x3F56C16C20000000)
  %5 = tail call noundef float @llvm.fma.f32(float %4, float %_0.i.i19.i, float 0x3F81111120000000)
  %6 = tail call noundef float @llvm.fma.f32(float %5, float %_0.i.i19.i, float 0x3FA5555560000000)
  %7 = tail call noundef float @llvm.fma.f32(float %6, float %_0.i.i19.i, float 0x3FC5555560000000)
  %8 = tail call noundef float @llvm.fma.f32(float %7, float %_0.i.i19.i, float 5.000000e-01)
  %_2.i.i.i = bitcast float %1 to i32
  %_10.i15.i = add i32 %_2.i.i.i, -1262485504
  %_0.i1.i.i = fsub float %_0.i.i19.i, %2
  %_0.i2.i20.i = fsub float %_0.i.i19.i, %_0.i1.i.i
  %_0.i3.i21.i = fsub float %2, %_0.i2.i20.i
  %_0.i4.i.i = fsub float %3, %_0.i1.i.i
  %_0.i5.i.i = fadd float %_0.i4.i.i, %_0.i3.i21.i
  %_0.i.i25.i = fadd float %_0.i.i19.i, 1.000000e+00
  %_0.i1.i26.i = fadd float %_0.i.i25.i, -1.000000e+00
  %_0.i2.i27.i = fsub float %_0.i.i19.i, %_0.i1.i26.i
  %_0.i28.i = fmul float %_0.i.i19.i, %_0.i.i19.i
  %_0.i29.i = fmul float %_0.i.i25.i, %_0.i5.i.i
  %9 = tail call noundef float @llvm.fma.f32(float %_0.i28.i, float %8, float %_0.i29.i)
  %_0.i30.i = fadd float %_0.i2.i27.i, %9
  %_0.i.i31.i = fadd float %_0.i.i25.i, %_0.i30.i
  %_0.i1.i32.i = fsub float %_0.i.i31.i, %_0.i.i25.i
  %_0.i2.i33.i = fsub float %_0.i30.i, %_0.i1.i32.i
  %_0.i.i34.i = fdiv float 1.000000e+00, %_0.i.i31.i
  %10 = fadd float %_0.i.i34.i, 0.000000e+00
  %_0.i1.i35.i = fneg float %10
  %11 = tail call noundef float @llvm.fma.f32(float %_0.i1.i35.i, float %_0.i.i31.i, float 1.000000e+00)
  %_0.i3.i36.i = fadd float %11, 0.000000e+00
  %12 = tail call noundef float @llvm.fma.f32(float %_0.i1.i35.i, float %_0.i2.i33.i, float %_0.i3.i36.i)
  %_0.i4.i37.i = fmul float %_0.i.i34.i, %12
  %13 = tail call i32 @llvm.smax.i32(i32 %_10.i15.i, i32 0)
  %_0.sroa.0.0.i38.i = tail call noundef range(i32 0, 33) i32 @llvm.umin.i32(i32 %13, i32 32)
  %14 = shl nuw nsw i32 %_0.sroa.0.0.i38.i, 24
  %_2.i.i = sub nuw nsw i32 1065353216, %14
  %_0.i.i40.i = bitcast i32 %_2.i.i to float
  %_0.i41.i = fneg float %_0.i.i40.i
  %_0.i.i42.i = fmul float %10, %_0.i41.i
  %_0.i.i.i43.i = fadd float %_0.i.i31.i, %_0.i.i42.i
  %_0.i1.i.i44.i = fsub float %_0.i.i.i43.i, %_0.i.i31.i
  %15 = fsub float %_0.i1.i.i44.i, %_0.i.i.i43.i
  %_0.i3.i.i.i = fadd float %_0.i.i31.i, %15
  %_0.i4.i.i.i = fsub float %_0.i.i42.i, %_0.i1.i.i44.i
  %_0.i5.i.i.i = fadd float %_0.i4.i.i.i, %_0.i3.i.i.i
  %16 = tail call noundef float @llvm.fma.f32(float %_0.i41.i, float %_0.i4.i37.i, float %_0.i2.i33.i)
  %_0.i1.i45.i = fadd float %16, %_0.i5.i.i.i
  %_0.i.i2.i.i = fadd float %_0.i.i.i43.i, %_0.i1.i45.i
  %_18.i.i = add i32 %_2.i.i.i, -1262485505
  %_5.i46.i = ashr i32 %_18.i.i, 1
  %_5.i.i.i = shl i32 %_5.i46.i, 23
  %_2.i.i47.i = add i32 %_5.i.i.i, 1065353216
  %_0.i.i.i48.i = bitcast i32 %_2.i.i47.i to float
  %_0.i.i49.i = fmul float %_0.i.i2.i.i, %_0.i.i.i48.i
  %_7.i50.i = sub i32 %_18.i.i, %_5.i46.i
  %_5.i1.i.i = shl i32 %_7.i50.i, 23
  %_2.i2.i.i = add i32 %_5.i1.i.i, 1065353216
  %_0.i.i3.i.i = bitcast i32 %_2.i2.i.i to float
  %_0.i4.i51.i = fmul float %_0.i.i49.i, %_0.i.i3.i.i
  %17 = tail call noundef float @llvm.copysign.f32(float %_0.i4.i51.i, float %x)
  br label %_ZN8routines3exp4sinh17h5c33e237dd13f1beE.exit
_ZN8routines3exp4sinh17h5c33e237dd13f1beE.exit:
  %_0.sroa.0.0.i = phi float [ %17, %bb3.i ], [ %x, %start ]
  ret float %_0.sroa.0.0.i
}

define noundef double @__ptxc_sinh_f64(double noundef %x) unnamed_addr {
start:
  %0 = tail call noundef double @llvm.fabs.f64(double %x)
  %_0.i.i.i = fcmp olt double %0, 0x3E30000000000000
  br i1 %_0.i.i.i, label %_ZN8routines3exp4sinh17h0d337c0d0a8edca5E.exit, label %bb3.i
bb3.i:
  %_0.i.i13.i = fcmp ogt double %0, 0x40909E8992ABDC88
  %_0.sroa.0.0.i.i = select i1 %_0.i.i13.i, double 0x40909E8992ABDC88, double %0
  %1 = tail call noundef double @llvm.fma.f64(double %_0.sroa.0.0.i.i, double 0x3FF71547652B82FE, double 0x4338000000000000)
  %_0.i.i14.i = fadd double %1, 0xC338000000000000
  %_0.i16.i = fneg double %_0.i.i14.i
  %2 = tail call noundef double @llvm.fma.f64(double %_0.i16.i, double 0x3FE62E42FEFA39EF, double %_0.sroa.0.0.i.i)
  %3 = tail call noundef double @llvm.fma.f64(double %_0.i16.i, double 0x3C7ABC9E3B39803F, double 0.000000e+00)
  %_0.i.i18.i = fadd double %2, %3
  %4 = tail call noundef double @llvm.fma.f64(double %_0.i.i18.i, double 0x3DE6124613A86D09, double 0x3E21EED8EFF8D898)
  %5 = tail call noundef double @llvm.fma.f64(double %4, double %_0.i.i18.i, double 0x3E5AE64567F544E4)
  %6 = tail call noundef double @llvm.fma.f64(double %5, double %_0.i.i18.i, double 0x3E927E4FB7789F5C)
  %7 = tail call noundef double @llvm.fma.f64(double %6, double %_0.i.i18.i, double 0x3EC71DE3A556C734)
  %8 = tail call noundef double @llvm.fma.f64(double %7, double %_0.i.i18.i, double 0x3EFA01A01A01A01A)
  %9 = tail call noundef double @llvm.fma.f64(double %8, double %_0.i.i18.i, double 0x3F2A01A01A01A01A)
  %10 = tail call noundef double @llvm.fma.f64(double %9, double %_0.i.i18.i, double 0x3F56C16C16C16C17)
  %11 = tail call noundef double @llvm.fma.f64(double %10, double %_0.i.i18.i, double 0x3F81111111111111)
  %12 = tail call noundef double @llvm.fma.f64(double %11, double %_0.i.i18.i, double 0x3FA5555555555555)
  %13 = tail call noundef double @llvm.fma.f64(double %12, double %_0.i.i18.i, double 0x3FC5555555555555)
  %14 = tail call noundef double @llvm.fma.f64(double %13, double %_0.i.i18.i, double 5.000000e-01)
  %_0.i1.i.i = bitcast double %1 to i64
  %_9.i15.i = trunc i64 %_0.i1.i.i to i32
  %_0.i1.i19.i = fsub double %_0.i.i18.i, %2
  %_0.i2.i.i = fsub double %_0.i.i18.i, %_0.i1.i19.i
  %_0.i3.i.i = fsub double %2, %_0.i2.i.i
  %_0.i4.i.i = fsub double %3, %_0.i1.i19.i
  %_0.i5.i.i = fadd double %_0.i4.i.i, %_0.i3.i.i
  %_0.i.i23.i = fadd double %_0.i.i18.i, 1.000000e+00
  %_0.i1.i24.i = fadd double %_0.i.i23.i, -1.000000e+00
  %_0.i2.i25.i = fsub double %_0.i.i18.i, %_0.i1.i24.i
  %_0.i26.i = fmul double %_0.i.i18.i, %_0.i.i18.i
  %_0.i27.i = fmul double %_0.i.i23.i, %_0.i5.i.i
  %15 = tail call noundef double @llvm.fma.f64(double %_0.i26.i, double %14, double %_0.i27.i)
  %_0.i28.i = fadd double %_0.i2.i25.i, %15
  %_0.i.i29.i = fadd double %_0.i.i23.i, %_0.i28.i
  %_0.i1.i30.i = fsub double %_0.i.i29.i, %_0.i.i23.i
  %_0.i2.i31.i = fsub double %_0.i28.i, %_0.i1.i30.i
  %_0.i.i32.i = fdiv double 1.000000e+00, %_0.i.i29.i
  %16 = fadd double %_0.i.i32.i, 0.000000e+00
  %_0.i1.i33.i = fneg double %16
  %17 = tail call noundef double @llvm.fma.f64(double %_0.i1.i33.i, double %_0.i.i29.i, double 1.000000e+00)
  %_0.i3.i34.i = fadd double %17, 0.000000e+00
  %18 = tail call noundef double @llvm.fma.f64(double %_0.i1.i33.i, double %_0.i2.i31.i, double %_0.i3.i34.i)
  %_0.i4.i35.i = fmul double %_0.i.i32.i, %18
  %19 = tail call i32 @llvm.smax.i32(i32 %_9.i15.i, i32 0)
  %_0.sroa.0.0.i36.i = tail call noundef range(i32 0, 33) i32 @llvm.umin.i32(i32 %19, i32 32)
  %20 = shl nuw nsw i32 %_0.sroa.0.0.i36.i, 1
  %_5.i37.i = xor i32 %20, 1023
  %_3.i.i = zext nneg i32 %_5.i37.i to i64
  %_2.i.i = shl nuw nsw i64 %_3.i.i, 52
  %_0.i.i38.i = bitcast i64 %_2.i.i to double
  %_0.i39.i = fneg double %_0.i.i38.i
  %_0.i.i40.i = fmul double %16, %_0.i39.i
  %_0.i.i.i41.i = fadd double %_0.i.i29.i, %_0.i.i40.i
  %_0.i1.i.i.i = fsub double %_0.i.i.i41.i, %_0.i.i29.i
  %21 = fsub double %_0.i1.i.i.i, %_0.i.i.i41.i
  %_0.i3.i.i.i = fadd double %_0.i.i29.i, %21
  %_0.i4.i.i.i = fsub double %_0.i.i40.i, %_0.i1.i.i.i
  %_0.i5.i.i.i = fadd double %_0.i4.i.i.i, %_0.i3.i.i.i
  %22 = tail call noundef double @llvm.fma.f64(double %_0.i39.i, double %_0.i4.i35.i, double %_0.i2.i31.i)
  %_0.i1.i42.i = fadd double %22, %_0.i5.i.i.i
  %_0.i.i2.i.i = fadd double %_0.i.i.i41.i, %_0.i1.i42.i
  %_18.i.i = add i32 %_9.i15.i, -1
  %_5.i43.i = ashr i32 %_18.i.i, 1
  %_5.i.i.i = add nsw i32 %_5.i43.i, 1023
  %_3.i.i.i = zext i32 %_5.i.i.i to i64
  %_2.i.i.i = shl i64 %_3.i.i.i, 52
  %_0.i.i.i44.i = bitcast i64 %_2.i.i.i to double
  %_0.i.i45.i = fmul double %_0.i.i2.i.i, %_0.i.i.i44.i
  %_7.i46.i = add i32 %_9.i15.i, 1022
  %_5.i1.i.i = sub i32 %_7.i46.i, %_5.i43.i
  %_3.i2.i.i = zext i32 %_5.i1.i.i to i64
  %_2.i3.i.i = shl i64 %_3.i2.i.i, 52
  %_0.i.i4.i.i = bitcast i64 %_2.i3.i.i to double
  %_0.i5.i47.i = fmul double %_0.i.i45.i, %_0.i.i4.i.i
  %23 = tail call noundef double @llvm.copysign.f64(double %_0.i5.i47.i, double %x)
  br label %_ZN8routines3exp4sinh17h0d337c0d0a8edca5E.exit
_ZN8routines3exp4sinh17h0d337c0d0a8edca5E.exit:
  %_0.sroa.0.0.i = phi double [ %23, %bb3.i ], [ %x, %start ]
  ret double %_0.sroa.0.0.i
}

define noundef range(i128 0, -170141183460469231731687303715884105727) i128 @__ptxc_sqrt_f128(i128 noundef %a) unnamed_addr {
start:
  %_2.i = and i128 %a, 170141183460469231731687303715884105727
  %0 = icmp eq i128 %_2.i, 0
  br i1 %0, label %_ZN8routines4quad4sqrt17hd2d3ed1ebe86ae36E.exit, label %bb1.i
bb1.i:
  %_3.i = icmp ugt i128 %a, 170135991163610696904058773219554885631
  br i1 %_3.i, label %bb2.i, label %bb6.i
bb6.i:
  %_29.i = lshr i128 %a, 112
  %_28.i = trunc nuw nsw i128 %_29.i to i32
  %1 = tail call i32 @llvm.usub.sat.i32(i32 %_28.i, i32 1)
  %_35.i = zext nneg i32 %1 to i128
  %_34.i = shl nuw nsw i128 %_35.i, 112
  %_33.i = sub nsw i128 %_2.i, %_34.i
  %2 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_33.i, i1 false)
  %3 = trunc nuw nsw i128 %2 to i32
  %_38.i = add nuw nsw i32 %3, 127
  %4 = and i32 %_38.i, 127
  %5 = zext nneg i32 %4 to i128
  %a2.i = shl i128 %_33.i, %5
  %6 = sub nsw i32 %1, %3
  %a3.i = add nsw i32 %6, -16493
  %_6.i = and i32 %a3.i, 1
  %7 = zext nneg i32 %_6.i to i128
  %8 = shl i128 %a2.i, %7
  br label %bb14.i
bb2.i:
  %9 = icmp eq i128 %a, 170135991163610696904058773219554885632
  %spec.select.i = select i1 %9, i128 170135991163610696904058773219554885632, i128 170138587312039964317873038467719495680
  br label %_ZN8routines4quad4sqrt17hd2d3ed1ebe86ae36E.exit
bb15.i:
  %_23.i = icmp ne i128 %18, 0
  %_22.i = zext i1 %_23.i to i128
  %_21.i = or i128 %17, %_22.i
  %10 = icmp eq i128 %_21.i, 0
  br i1 %10, label %_ZN8routines4quad4sqrt17hd2d3ed1ebe86ae36E.exit, label %bb8.i.i
bb8.i.i:
  %_26.i = ashr i32 %a3.i, 1
  %11 = tail call range(i128 0, 129) i128 @llvm.ctlz.i128(i128 %_21.i, i1 true)
  %12 = trunc nuw nsw i128 %11 to i32
  %exponent.i.i = add nsw i32 %_26.i, 16456
  %steps.i.i = sub nuw nsw i32 %exponent.i.i, %12
  %significand.i.i = shl i128 %_21.i, %11
  %13 = lshr i128 %significand.i.i, 13
  %14 = and i128 %significand.i.i, 8191
  %_50.i.i = icmp ne i128 %14, 0
  %_49.i.i = zext i1 %_50.i.i to i128
  %kept.i.i = lshr i128 %significand.i.i, 15
  %_48.sroa.0.0.masked.i.i = and i128 %13, 3
  %guards.i.i = or i128 %_48.sroa.0.0.masked.i.i, %_49.i.i
  %_29.i.i = and i128 %kept.i.i, 1
  %_28.i.i = add nuw nsw i128 %guards.i.i, %_29.i.i
  %_27.i.i = icmp samesign ugt i128 %_28.i.i, 2
  %_26.i.i = zext i1 %_27.i.i to i128
  %_33.i.i = zext nneg i32 %steps.i.i to i128
  %_32.i.i = shl nuw nsw i128 %_33.i.i, 112
  %15 = add nuw nsw i128 %_32.i.i, %kept.i.i
  %_31.i.i = add nuw nsw i128 %15, %_26.i.i
  br label %_ZN8routines4quad4sqrt17hd2d3ed1ebe86ae36E.exit
bb14.i:
  %root.sroa.0.019.i = phi i128 [ 0, %bb6.i ], [ %17, %bb14.i ]
  %unread.sroa.0.018.i = phi i128 [ %8, %bb6.i ], [ %_11.i, %bb14.i ]
  %rest.sroa.0.017.i = phi i128 [ 0, %bb6.i ], [ %18, %bb14.i ]
  %iter.sroa.0.016.i = phi i32 [ 0, %bb6.i ], [ %_47.0.i, %bb14.i ]
  %_47.0.i = add nuw nsw i32 %iter.sroa.0.016.i, 1
  %16 = tail call i128 @llvm.fshl.i128(i128 %rest.sroa.0.017.i, i128 %unread.sroa.0.018.i, i128 2)
  %_11.i = shl i128 %unread.sroa.0.018.i, 2
  %_13.i = shl i128 %root.sroa.0.019.i, 2
  %.neg.i = xor i128 %_13.i, -1
  %_15.i = shl i128 %root.sroa.0.019.i, 1
  %_17.i = icmp ugt i128 %16, %_13.i
  %_16.i = zext i1 %_17.i to i128
  %17 = or disjoint i128 %_15.i, %_16.i
  %spec.store.select.neg.i = select i1 %_17.i, i128 %.neg.i, i128 0
  %18 = add i128 %spec.store.select.neg.i, %16
  %exitcond.not.i = icmp eq i32 %_47.0.i, 117
  br i1 %exitcond.not.i, label %bb15.i, label %bb14.i
_ZN8routines4quad4sqrt17hd2d3ed1ebe86ae36E.exit:
  %_0.sroa.0.0.i = phi i128 [ %spec.select.i, %bb2.i ], [ %a, %start ], [ 0, %bb15.i ], [ %_31.i.i, %bb8.i.i ]
  ret i128 %_0.sroa.0.0.i
}

define noundef float @__ptxc_tan_f32(float noundef %x) unnamed_addr {
start:
  %0 = tail call noundef float @llvm.fabs.f32(float %x)
  %_0.i.i27.i = fcmp ueq float %0, 0x7FF0000000000000
  br i1 %_0.i.i27.i, label %_ZN8routines4trig3tan17h39a5d384713629b2E.exit, label %bb2.i
bb2.i:
  %_0.i.i19.i = fcmp ult float %0, 1.638400e+04
  br i1 %_0.i.i19.i, label %bb8.i.i, label %bb4.i.i
bb8.i.i:
  %1 = tail call noundef float @llvm.fma.f32(float %0, float 0x3FE45F3060000000, float 0x4168000000000000)
  %_0.i.i30.i = fadd float %1, 0xC168000000000000
  %_2.i.i.i = bitcast float %1 to i32
  %_10.i31.i = add i32 %_2.i.i.i, -1262485504
  %_0.i37.i = fneg float %_0.i.i30.i
  %2 = tail call noundef float @llvm.fma.f32(float %_0.i37.i, float 0xBE6777A5C0000000, float 0.000000e+00)
  %_0.i.i.i.i = fneg float %2
  %3 = tail call noundef float @llvm.fma.f32(float %_0.i37.i, float 0xBE6777A5C0000000, float %_0.i.i.i.i)
  %4 = tail call noundef float @llvm.fma.f32(float %_0.i37.i, float 0xBCDEE59DA0000000, float %3)
  %5 = tail call noundef float @llvm.fma.f32(float %_0.i37.i, float 0x3FF921FB60000000, float %0)
  %_0.i.i39.i = fadd float %5, %2
  %_0.i1.i.i = fsub float %_0.i.i39.i, %5
  %_0.i2.i40.i = fsub float %_0.i.i39.i, %_0.i1.i.i
  %_0.i3.i41.i = fsub float %5, %_0.i2.i40.i
  %_0.i4.i.i = fsub float %2, %_0.i1.i.i
  %_0.i5.i.i = fadd float %_0.i4.i.i, %_0.i3.i41.i
  %_0.i42.i = fadd float %4, %_0.i5.i.i
  %_0.i.i43.i = fadd float %_0.i.i39.i, %_0.i42.i
  %_0.i1.i44.i = fsub float %_0.i.i43.i, %_0.i.i39.i
  %_0.i2.i45.i = fsub float %_0.i42.i, %_0.i1.i44.i
  br label %"_ZN8routines4trig13sin_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h7f164f3eff496ca4E.exit.i"
bb4.i.i:
  %_0.i46.i = fpext float %0 to double
  %_5.i.i23.i = bitcast double %_0.i46.i to i64
  %_4.i2.i.i = and i64 %_5.i.i23.i, 4503599627370495
  %_3.i3.i.i = or disjoint i64 %_4.i2.i.i, 4503599627370496
  %6 = zext nneg i64 %_3.i3.i.i to i128
  %_9.i.i.i = lshr i64 %_5.i.i23.i, 52
  %7 = add nsw i64 %_9.i.i.i, -1013
  %_181.i.i = lshr i64 %7, 6
  %_21.i.i = icmp ult i64 %7, 1280
  br i1 %_21.i.i, label %bb3.i.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i"
bb3.i.i:
  %_22.i60.i = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_181.i.i
  %8 = load i64, ptr %_22.i60.i, align 8
  %_25.not.i.i = icmp eq i64 %_181.i.i, 19
  br i1 %_25.not.i.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i", label %bb4.i61.i
bb4.i61.i:
  %_26.i.i = getelementptr inbounds nuw i8, ptr %_22.i60.i, i64 8
  %9 = load i64, ptr %_26.i.i, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i":
  %_23.sroa.0.04.i.i = phi i64 [ %8, %bb4.i61.i ], [ %8, %bb3.i.i ], [ 0, %bb4.i.i ]
  %_27.sroa.0.0.i.i = phi i64 [ %9, %bb4.i61.i ], [ 0, %bb3.i.i ], [ 0, %bb4.i.i ]
  %_8.i51.i = zext i64 %_23.sroa.0.04.i.i to i128
  %_7.i52.i = shl nuw i128 %_8.i51.i, 64
  %_9.i53.i = zext i64 %_27.sroa.0.0.i.i to i128
  %_6.i54.i = or disjoint i128 %_7.i52.i, %_9.i53.i
  %_11.i57.i = and i64 %7, 63
  %10 = zext nneg i64 %_11.i57.i to i128
  %_5.i58.i = shl i128 %_6.i54.i, %10
  %_4.i.i = and i128 %_5.i58.i, -18446744073709551616
  %_21.i68.i = icmp ult i64 %7, 1216
  br i1 %_21.i68.i, label %bb3.i81.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86.i"
bb3.i81.i:
  %_17.i.i = add nuw nsw i64 %_181.i.i, 1
  %_22.i82.i = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_17.i.i
  %11 = load i64, ptr %_22.i82.i, align 8
  %_25.not.i83.i = icmp eq i64 %_17.i.i, 19
  br i1 %_25.not.i83.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86.i", label %bb4.i84.i
bb4.i84.i:
  %_26.i85.i = getelementptr inbounds nuw i8, ptr %_22.i82.i, i64 8
  %12 = load i64, ptr %_26.i85.i, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86.i"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86.i":
  %_23.sroa.0.04.i69.i = phi i64 [ %11, %bb4.i84.i ], [ %11, %bb3.i81.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i" ]
  %_27.sroa.0.0.i70.i = phi i64 [ %12, %bb4.i84.i ], [ 0, %bb3.i81.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i" ]
  %_8.i71.i = zext i64 %_23.sroa.0.04.i69.i to i128
  %_7.i72.i = shl nuw i128 %_8.i71.i, 64
  %_9.i73.i = zext i64 %_27.sroa.0.0.i70.i to i128
  %_6.i74.i = or disjoint i128 %_7.i72.i, %_9.i73.i
  %_5.i78.i = shl i128 %_6.i74.i, %10
  %_4.i79.i = lshr i128 %_5.i78.i, 64
  %_21.i94.i = icmp ult i64 %7, 1152
  br i1 %_21.i94.i, label %bb3.i107.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit112.i"
bb3.i107.i:
  %_17.i93.i = add nuw nsw i64 %_181.i.i, 2
  %_22.i108.i = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_17.i93.i
  %13 = load i64, ptr %_22.i108.i, align 8
  %_25.not.i109.i = icmp eq i64 %_17.i93.i, 19
  br i1 %_25.not.i109.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit112.i", label %bb4.i110.i
bb4.i110.i:
  %_26.i111.i = getelementptr inbounds nuw i8, ptr %_22.i108.i, i64 8
  %14 = load i64, ptr %_26.i111.i, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit112.i"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit112.i":
  %_23.sroa.0.04.i95.i = phi i64 [ %13, %bb4.i110.i ], [ %13, %bb3.i107.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86.i" ]
  %_27.sroa.0.0.i96.i = phi i64 [ %14, %bb4.i110.i ], [ 0, %bb3.i107.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit86.i" ]
  %_8.i97.i = zext i64 %_23.sroa.0.04.i95.i to i128
  %_7.i98.i = shl nuw i128 %_8.i97.i, 64
  %_9.i99.i = zext i64 %_27.sroa.0.0.i96.i to i128
  %_6.i100.i = or disjoint i128 %_7.i98.i, %_9.i99.i
  %_5.i104.i = shl i128 %_6.i100.i, %10
  %_4.i105.i = lshr i128 %_5.i104.i, 64
  %_0.i106.i = mul nuw nsw i128 %_4.i105.i, %6
  %_23.i.i.i = lshr i128 %_0.i106.i, 64
  %reass.add.i = or disjoint i128 %_4.i79.i, %_4.i.i
  %reass.mul.i = mul i128 %reass.add.i, %6
  %turns.i.i.i = add i128 %_23.i.i.i, %reass.mul.i
  %_27.i.i.i = shl i128 %turns.i.i.i, 2
  %_30.i.i.i = ashr i128 %_27.i.i.i, 75
  %_44.i.i.i = trunc nsw i128 %_30.i.i.i to i64
  %_43.i.i.i = sitofp i64 %_44.i.i.i to double
  %_29.i.i.i = fmul double %_43.i.i.i, 0x3CA0000000000000
  %_33.i.i.i = lshr i128 %_27.i.i.i, 22
  %15 = trunc i128 %_33.i.i.i to i64
  %_46.i.i.i = and i64 %15, 9007199254740991
  %_45.i.i.i = uitofp nneg i64 %_46.i.i.i to double
  %_31.i.i.i = fmul double %_45.i.i.i, 0x3950000000000000
  %_0.i.i113.i = fadd double %_29.i.i.i, %_31.i.i.i
  %_0.i1.i114.i = fsub double %_0.i.i113.i, %_29.i.i.i
  %_0.i2.i115.i = fsub double %_0.i.i113.i, %_0.i1.i114.i
  %_0.i3.i116.i = fsub double %_29.i.i.i, %_0.i2.i115.i
  %_0.i4.i117.i = fsub double %_31.i.i.i, %_0.i1.i114.i
  %_0.i5.i118.i = fadd double %_0.i4.i117.i, %_0.i3.i116.i
  %16 = trunc i128 %_27.i.i.i to i64
  %_48.i.i.i = and i64 %16, 4194300
  %_47.i.i.i = uitofp nneg i64 %_48.i.i.i to double
  %_35.i.i.i = fmul double %_47.i.i.i, 0x37F0000000000000
  %_49.i.i.i = fadd double %_35.i.i.i, %_0.i5.i118.i
  %_0.i.i119.i = fadd double %_0.i.i113.i, %_49.i.i.i
  %17 = fsub double %_0.i.i113.i, %_0.i.i119.i
  %_0.i2.i121.i = fadd double %_49.i.i.i, %17
  %18 = tail call noundef double @llvm.fma.f64(double %_0.i.i119.i, double 0x3FF921FB54442D18, double 0.000000e+00)
  %_0.i.i.i.i.i = fneg double %18
  %19 = tail call noundef double @llvm.fma.f64(double %_0.i.i119.i, double 0x3FF921FB54442D18, double %_0.i.i.i.i.i)
  %20 = tail call noundef double @llvm.fma.f64(double %_0.i2.i121.i, double 0x3FF921FB54442D18, double %19)
  %21 = tail call noundef double @llvm.fma.f64(double %_0.i.i119.i, double 0x3C91A62633145C07, double %20)
  %_42.i.i.i = add i128 %turns.i.i.i, 42535295865117307932921825928971026432
  %_41.i.i.i = lshr i128 %_42.i.i.i, 126
  %_40.i.i.i = trunc nuw nsw i128 %_41.i.i.i to i32
  %_0.i.i124.i = fptrunc double %18 to float
  %_0.i2.i125.i = fpext float %_0.i.i124.i to double
  %_7.i126.i = fsub double %18, %_0.i2.i125.i
  %_6.i127.i = fadd double %21, %_7.i126.i
  %_0.i3.i128.i = fptrunc double %_6.i127.i to float
  br label %"_ZN8routines4trig13sin_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h7f164f3eff496ca4E.exit.i"
"_ZN8routines4trig13sin_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h7f164f3eff496ca4E.exit.i":
  %_5.sroa.8.0.i = phi i32 [ %_40.i.i.i, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit112.i" ], [ %_10.i31.i, %bb8.i.i ]
  %_5.sroa.5.0.i = phi float [ %_0.i3.i128.i, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit112.i" ], [ %_0.i2.i45.i, %bb8.i.i ]
  %_5.sroa.0.0.i = phi float [ %_0.i.i124.i, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit112.i" ], [ %_0.i.i43.i, %bb8.i.i ]
  %_0.i129.i = fneg float %_5.sroa.0.0.i
  %_0.i130.i = fmul float %_5.sroa.0.0.i, %_0.i129.i
  %22 = tail call noundef float @llvm.fma.f32(float %_5.sroa.0.0.i, float %_5.sroa.0.0.i, float 0.000000e+00)
  %_0.i.i.i.i143.i = fneg float %22
  %23 = tail call noundef float @llvm.fma.f32(float %_0.i.i.i.i143.i, float 0x3E927E4FC0000000, float 0x3EFA01A020000000)
  %24 = tail call noundef float @llvm.fma.f32(float %23, float %_0.i.i.i.i143.i, float 0x3F56C16C20000000)
  %25 = tail call noundef float @llvm.fma.f32(float %24, float %_0.i.i.i.i143.i, float 0x3FA5555560000000)
  %26 = tail call noundef float @llvm.fma.f32(float %_0.i130.i, float 0x3EC71DE3A0000000, float 0x3F2A01A020000000)
  %27 = tail call noundef float @llvm.fma.f32(float %26, float %_0.i130.i, float 0x3F81111120000000)
  %28 = tail call noundef float @llvm.fma.f32(float %27, float %_0.i130.i, float 0x3FC5555560000000)
  %_0.i139.i = fmul float %_5.sroa.5.0.i, 5.000000e-01
  %29 = tail call noundef float @llvm.fma.f32(float %28, float %_5.sroa.0.0.i, float %_0.i139.i)
  %30 = tail call noundef float @llvm.fma.f32(float %_0.i130.i, float %29, float %_5.sroa.5.0.i)
  %_0.i.i140.i = fadd float %_5.sroa.0.0.i, %30
  %_0.i1.i141.i = fsub float %_0.i.i140.i, %_5.sroa.0.0.i
  %_0.i2.i142.i = fsub float %30, %_0.i1.i141.i
  %31 = tail call noundef float @llvm.fma.f32(float %_5.sroa.0.0.i, float %_5.sroa.0.0.i, float %_0.i.i.i.i143.i)
  %32 = tail call noundef float @llvm.fma.f32(float %_5.sroa.5.0.i, float %_5.sroa.0.0.i, float %31)
  %33 = tail call noundef float @llvm.fma.f32(float %_5.sroa.0.0.i, float %_5.sroa.5.0.i, float %32)
  %_0.i161.i = fmul float %22, -5.000000e-01
  %_0.i.i.i = fadd float %_0.i161.i, 1.000000e+00
  %_0.i1.i162.i = fadd float %_0.i.i.i, -1.000000e+00
  %_0.i2.i163.i = fsub float %_0.i161.i, %_0.i1.i162.i
  %_0.i164.i = fmul float %22, %22
  %_0.i165.i = fmul float %33, -5.000000e-01
  %34 = tail call noundef float @llvm.fma.f32(float %_0.i164.i, float %25, float %_0.i165.i)
  %_0.i166.i = fadd float %_0.i2.i163.i, %34
  %_0.i.i167.i = fadd float %_0.i.i.i, %_0.i166.i
  %_0.i1.i168.i = fsub float %_0.i.i167.i, %_0.i.i.i
  %_0.i2.i169.i = fsub float %_0.i166.i, %_0.i1.i168.i
  %35 = tail call noundef float @llvm.copysign.f32(float 1.000000e+00, float %x)
  %_11.i = and i32 %_5.sroa.8.0.i, 1
  %36 = icmp eq i32 %_11.i, 0
  br i1 %36, label %bb13.i, label %bb11.i
bb11.i:
  %_0.i170.i = fneg float %35
  br label %bb13.i
bb13.i:
  %above.sroa.3.0.i = phi float [ %_0.i2.i169.i, %bb11.i ], [ %_0.i2.i142.i, %"_ZN8routines4trig13sin_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h7f164f3eff496ca4E.exit.i" ]
  %above.sroa.0.0.i = phi float [ %_0.i.i167.i, %bb11.i ], [ %_0.i.i140.i, %"_ZN8routines4trig13sin_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h7f164f3eff496ca4E.exit.i" ]
  %sign.sroa.0.0.i = phi float [ %_0.i170.i, %bb11.i ], [ %35, %"_ZN8routines4trig13sin_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h7f164f3eff496ca4E.exit.i" ]
  %cos.sroa.4.0.i = phi float [ %_0.i2.i142.i, %bb11.i ], [ %_0.i2.i169.i, %"_ZN8routines4trig13sin_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h7f164f3eff496ca4E.exit.i" ]
  %cos.sroa.0.0.i = phi float [ %_0.i.i140.i, %bb11.i ], [ %_0.i.i167.i, %"_ZN8routines4trig13sin_near_zero28_$u7b$$u7b$closure$u7d$$u7d$17h7f164f3eff496ca4E.exit.i" ]
  %_0.i.i171.i = fdiv float 1.000000e+00, %cos.sroa.0.0.i
  %37 = tail call noundef float @llvm.fma.f32(float %above.sroa.0.0.i, float %_0.i.i171.i, float 0.000000e+00)
  %_0.i1.i172.i = fneg float %37
  %38 = tail call noundef float @llvm.fma.f32(float %_0.i1.i172.i, float %cos.sroa.0.0.i, float %above.sroa.0.0.i)
  %_0.i3.i173.i = fadd float %above.sroa.3.0.i, %38
  %39 = tail call noundef float @llvm.fma.f32(float %_0.i1.i172.i, float %cos.sroa.4.0.i, float %_0.i3.i173.i)
  %_0.i4.i174.i = fmul float %_0.i.i171.i, %39
  %_0.i175.i = fadd float %37, %_0.i4.i174.i
  %_0.i176.i = fmul float %sign.sroa.0.0.i, %_0.i175.i
  br label %_ZN8routines4trig3tan17h39a5d384713629b2E.exit
_ZN8routines4trig3tan17h39a5d384713629b2E.exit:
  %_0.sroa.0.0.i = phi float [ %_0.i176.i, %bb13.i ], [ 0x7FF8000000000000, %start ]
  ret float %_0.sroa.0.0.i
}

define noundef double @__ptxc_tan_f64(double noundef %x) unnamed_addr {
start:
  %0 = tail call noundef double @llvm.fabs.f64(double %x)
  %_0.i.i27.i = fcmp ueq double %0, 0x7FF0000000000000
  br i1 %_0.i.i27.i, label %_ZN8routines4trig3tan17hd09e3530f20dc673E.exit, label %bb2.i
bb2.i:
  %_0.i.i19.i = fcmp ult double %0, 0x41D0000000000000
  br i1 %_0.i.i19.i, label %bb8.i.i, label %bb4.i.i
bb8.i.i:
  %1 = tail call noundef double @llvm.fma.f64(double %0, double 0x3FE45F306DC9C883, double 0x4338000000000000)
  %_0.i.i31.i = fadd double %1, 0xC338000000000000
  %_0.i1.i.i = bitcast double %1 to i64
  %_9.i32.i = trunc i64 %_0.i1.i.i to i32
  %_0.i.i = fneg double %_0.i.i31.i
  %2 = tail call noundef double @llvm.fma.f64(double %_0.i.i, double 0x3C91A62633145C07, double 0.000000e+00)
  %_0.i.i.i.i = fneg double %2
  %3 = tail call noundef double @llvm.fma.f64(double %_0.i.i, double 0x3C91A62633145C07, double %_0.i.i.i.i)
  %4 = tail call noundef double @llvm.fma.f64(double %_0.i.i, double 0xB91F1976B7ED8FBC, double %3)
  %5 = tail call noundef double @llvm.fma.f64(double %_0.i.i, double 0x3FF921FB54442D18, double %0)
  %_0.i.i36.i = fadd double %5, %2
  %_0.i1.i37.i = fsub double %_0.i.i36.i, %5
  %_0.i2.i.i = fsub double %_0.i.i36.i, %_0.i1.i37.i
  %_0.i3.i.i = fsub double %5, %_0.i2.i.i
  %_0.i4.i.i = fsub double %2, %_0.i1.i37.i
  %_0.i5.i.i = fadd double %_0.i4.i.i, %_0.i3.i.i
  %_0.i38.i = fadd double %4, %_0.i5.i.i
  %_0.i.i39.i = fadd double %_0.i.i36.i, %_0.i38.i
  %_0.i1.i40.i = fsub double %_0.i.i39.i, %_0.i.i36.i
  %_0.i2.i41.i = fsub double %_0.i38.i, %_0.i1.i40.i
  %.pre.i = fneg double %_0.i.i39.i
  br label %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17h3fdb2c78d1477382E.exit.i.5.i"
bb4.i.i:
  %_5.i.i23.i = bitcast double %0 to i64
  %_4.i2.i.i = and i64 %_5.i.i23.i, 4503599627370495
  %_3.i3.i.i = or disjoint i64 %_4.i2.i.i, 4503599627370496
  %6 = zext nneg i64 %_3.i3.i.i to i128
  %_9.i.i.i = lshr i64 %_5.i.i23.i, 52
  %7 = add nsw i64 %_9.i.i.i, -1013
  %_181.i.i = lshr i64 %7, 6
  %_21.i.i = icmp ult i64 %7, 1280
  br i1 %_21.i.i, label %bb3.i.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i"
bb3.i.i:
  %_22.i55.i = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_181.i.i
  %8 = load i64, ptr %_22.i55.i, align 8
  %_25.not.i.i = icmp eq i64 %_181.i.i, 19
  br i1 %_25.not.i.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i", label %bb4.i56.i
bb4.i56.i:
  %_26.i.i = getelementptr inbounds nuw i8, ptr %_22.i55.i, i64 8
  %9 = load i64, ptr %_26.i.i, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i":
  %_23.sroa.0.04.i.i = phi i64 [ %8, %bb4.i56.i ], [ %8, %bb3.i.i ], [ 0, %bb4.i.i ]
  %_27.sroa.0.0.i.i = phi i64 [ %9, %bb4.i56.i ], [ 0, %bb3.i.i ], [ 0, %bb4.i.i ]
  %_8.i46.i = zext i64 %_23.sroa.0.04.i.i to i128
  %_7.i47.i = shl nuw i128 %_8.i46.i, 64
  %_9.i48.i = zext i64 %_27.sroa.0.0.i.i to i128
  %_6.i49.i = or disjoint i128 %_7.i47.i, %_9.i48.i
  %_11.i52.i = and i64 %7, 63
  %10 = zext nneg i64 %_11.i52.i to i128
  %_5.i53.i = shl i128 %_6.i49.i, %10
  %_4.i.i = and i128 %_5.i53.i, -18446744073709551616
  %_21.i63.i = icmp ult i64 %7, 1216
  br i1 %_21.i63.i, label %bb3.i76.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit81.i"
bb3.i76.i:
  %_17.i.i = add nuw nsw i64 %_181.i.i, 1
  %_22.i77.i = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_17.i.i
  %11 = load i64, ptr %_22.i77.i, align 8
  %_25.not.i78.i = icmp eq i64 %_17.i.i, 19
  br i1 %_25.not.i78.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit81.i", label %bb4.i79.i
bb4.i79.i:
  %_26.i80.i = getelementptr inbounds nuw i8, ptr %_22.i77.i, i64 8
  %12 = load i64, ptr %_26.i80.i, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit81.i"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit81.i":
  %_23.sroa.0.04.i64.i = phi i64 [ %11, %bb4.i79.i ], [ %11, %bb3.i76.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i" ]
  %_27.sroa.0.0.i65.i = phi i64 [ %12, %bb4.i79.i ], [ 0, %bb3.i76.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit.i" ]
  %_8.i66.i = zext i64 %_23.sroa.0.04.i64.i to i128
  %_7.i67.i = shl nuw i128 %_8.i66.i, 64
  %_9.i68.i = zext i64 %_27.sroa.0.0.i65.i to i128
  %_6.i69.i = or disjoint i128 %_7.i67.i, %_9.i68.i
  %_5.i73.i = shl i128 %_6.i69.i, %10
  %_4.i74.i = lshr i128 %_5.i73.i, 64
  %_21.i89.i = icmp ult i64 %7, 1152
  br i1 %_21.i89.i, label %bb3.i102.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit107.i"
bb3.i102.i:
  %_17.i88.i = add nuw nsw i64 %_181.i.i, 2
  %_22.i103.i = getelementptr inbounds nuw i64, ptr @__ptxc_two_over_pi, i64 %_17.i88.i
  %13 = load i64, ptr %_22.i103.i, align 8
  %_25.not.i104.i = icmp eq i64 %_17.i88.i, 19
  br i1 %_25.not.i104.i, label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit107.i", label %bb4.i105.i
bb4.i105.i:
  %_26.i106.i = getelementptr inbounds nuw i8, ptr %_22.i103.i, i64 8
  %14 = load i64, ptr %_26.i106.i, align 8
  br label %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit107.i"
"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit107.i":
  %_23.sroa.0.04.i90.i = phi i64 [ %13, %bb4.i105.i ], [ %13, %bb3.i102.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit81.i" ]
  %_27.sroa.0.0.i91.i = phi i64 [ %14, %bb4.i105.i ], [ 0, %bb3.i102.i ], [ 0, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit81.i" ]
  %_8.i92.i = zext i64 %_23.sroa.0.04.i90.i to i128
  %_7.i93.i = shl nuw i128 %_8.i92.i, 64
  %_9.i94.i = zext i64 %_27.sroa.0.0.i91.i to i128
  %_6.i95.i = or disjoint i128 %_7.i93.i, %_9.i94.i
  %_5.i99.i = shl i128 %_6.i95.i, %10
  %_4.i100.i = lshr i128 %_5.i99.i, 64
  %_0.i101.i = mul nuw nsw i128 %_4.i100.i, %6
  %_23.i.i.i = lshr i128 %_0.i101.i, 64
  %reass.add.i = or disjoint i128 %_4.i74.i, %_4.i.i
  %reass.mul.i = mul i128 %reass.add.i, %6
  %turns.i.i.i = add i128 %_23.i.i.i, %reass.mul.i
  %_27.i.i.i = shl i128 %turns.i.i.i, 2
  %_30.i.i.i = ashr i128 %_27.i.i.i, 75
  %_44.i.i.i = trunc nsw i128 %_30.i.i.i to i64
  %_43.i.i.i = sitofp i64 %_44.i.i.i to double
  %_29.i.i.i = fmul double %_43.i.i.i, 0x3CA0000000000000
  %_33.i.i.i = lshr i128 %_27.i.i.i, 22
  %15 = trunc i128 %_33.i.i.i to i64
  %_46.i.i.i = and i64 %15, 9007199254740991
  %_45.i.i.i = uitofp nneg i64 %_46.i.i.i to double
  %_31.i.i.i = fmul double %_45.i.i.i, 0x3950000000000000
  %_0.i.i108.i = fadd double %_29.i.i.i, %_31.i.i.i
  %_0.i1.i109.i = fsub double %_0.i.i108.i, %_29.i.i.i
  %_0.i2.i110.i = fsub double %_0.i.i108.i, %_0.i1.i109.i
  %_0.i3.i111.i = fsub double %_29.i.i.i, %_0.i2.i110.i
  %_0.i4.i112.i = fsub double %_31.i.i.i, %_0.i1.i109.i
  %_0.i5.i113.i = fadd double %_0.i4.i112.i, %_0.i3.i111.i
  %16 = trunc i128 %_27.i.i.i to i64
  %_48.i.i.i = and i64 %16, 4194300
  %_47.i.i.i = uitofp nneg i64 %_48.i.i.i to double
  %_35.i.i.i = fmul double %_47.i.i.i, 0x37F0000000000000
  %_49.i.i.i = fadd double %_35.i.i.i, %_0.i5.i113.i
  %_0.i.i114.i = fadd double %_0.i.i108.i, %_49.i.i.i
  %17 = fsub double %_0.i.i108.i, %_0.i.i114.i
  %_0.i2.i116.i = fadd double %_49.i.i.i, %17
  %18 = tail call noundef double @llvm.fma.f64(double %_0.i.i114.i, double 0x3FF921FB54442D18, double 0.000000e+00)
  %_0.i.i.i.i.i = fneg double %18
  %19 = tail call noundef double @llvm.fma.f64(double %_0.i.i114.i, double 0x3FF921FB54442D18, double %_0.i.i.i.i.i)
  %20 = tail call noundef double @llvm.fma.f64(double %_0.i2.i116.i, double 0x3FF921FB54442D18, double %19)
  %21 = tail call noundef double @llvm.fma.f64(double %_0.i.i114.i, double 0x3C91A62633145C07, double %20)
  %_42.i.i.i = add i128 %turns.i.i.i, 42535295865117307932921825928971026432
  %_41.i.i.i = lshr i128 %_42.i.i.i, 126
  %_40.i.i.i = trunc nuw nsw i128 %_41.i.i.i to i32
  %_7.i119.i = fsub double %18, %18
  %_6.i120.i = fadd double %_7.i119.i, %21
  br label %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17h3fdb2c78d1477382E.exit.i.5.i"
"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17h3fdb2c78d1477382E.exit.i.5.i":
  %_0.i121.pre-phi.i = phi double [ %_0.i.i.i.i.i, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit107.i" ], [ %.pre.i, %bb8.i.i ]
  %_5.sroa.8.0.i = phi i32 [ %_40.i.i.i, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit107.i" ], [ %_9.i32.i, %bb8.i.i ]
  %_5.sroa.5.0.i = phi double [ %_6.i120.i, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit107.i" ], [ %_0.i2.i41.i, %bb8.i.i ]
  %_5.sroa.0.0.i = phi double [ %18, %"_ZN8routines4trig12reduce_large28_$u7b$$u7b$closure$u7d$$u7d$17h5f1426642dffd3f8E.exit107.i" ], [ %_0.i.i39.i, %bb8.i.i ]
  %_0.i122.i = fmul double %_0.i121.pre-phi.i, %_5.sroa.0.0.i
  %22 = tail call noundef double @llvm.fma.f64(double %_0.i122.i, double 0x3CE952C77030AD4A, double 0x3D6AE7F3E733B81F)
  %23 = tail call noundef double @llvm.fma.f64(double %22, double %_0.i122.i, double 0x3DE6124613A86D09)
  %24 = tail call noundef double @llvm.fma.f64(double %23, double %_0.i122.i, double 0x3E5AE64567F544E4)
  %25 = tail call noundef double @llvm.fma.f64(double %24, double %_0.i122.i, double 0x3EC71DE3A556C734)
  %26 = tail call noundef double @llvm.fma.f64(double %25, double %_0.i122.i, double 0x3F2A01A01A01A01A)
  %27 = tail call noundef double @llvm.fma.f64(double %26, double %_0.i122.i, double 0x3F81111111111111)
  %28 = tail call noundef double @llvm.fma.f64(double %27, double %_0.i122.i, double 0x3FC5555555555555)
  %_0.i130.i = fmul double %_5.sroa.5.0.i, 5.000000e-01
  %29 = tail call noundef double @llvm.fma.f64(double %28, double %_5.sroa.0.0.i, double %_0.i130.i)
  %30 = tail call noundef double @llvm.fma.f64(double %_0.i122.i, double %29, double %_5.sroa.5.0.i)
  %_0.i.i131.i = fadd double %_5.sroa.0.0.i, %30
  %_0.i1.i132.i = fsub double %_0.i.i131.i, %_5.sroa.0.0.i
  %_0.i2.i133.i = fsub double %30, %_0.i1.i132.i
  %31 = tail call noundef double @llvm.fma.f64(double %_5.sroa.0.0.i, double %_5.sroa.0.0.i, double 0.000000e+00)
  %_0.i.i.i.i134.i = fneg double %31
  %32 = tail call noundef double @llvm.fma.f64(double %_0.i.i.i.i134.i, double 0x3D2AE7F3E733B81F, double 0x3DA93974A8C07C9D)
  %33 = tail call noundef double @llvm.fma.f64(double %32, double %_0.i.i.i.i134.i, double 0x3E21EED8EFF8D898)
  %34 = tail call noundef double @llvm.fma.f64(double %33, double %_0.i.i.i.i134.i, double 0x3E927E4FB7789F5C)
  %35 = tail call noundef double @llvm.fma.f64(double %34, double %_0.i.i.i.i134.i, double 0x3EFA01A01A01A01A)
  %36 = tail call noundef double @llvm.fma.f64(double %35, double %_0.i.i.i.i134.i, double 0x3F56C16C16C16C17)
  %37 = tail call noundef double @llvm.fma.f64(double %_5.sroa.0.0.i, double %_5.sroa.0.0.i, double %_0.i.i.i.i134.i)
  %38 = tail call noundef double @llvm.fma.f64(double %_5.sroa.5.0.i, double %_5.sroa.0.0.i, double %37)
  %39 = tail call noundef double @llvm.fma.f64(double %_5.sroa.0.0.i, double %_5.sroa.5.0.i, double %38)
  %40 = tail call noundef double @llvm.fma.f64(double %36, double %_0.i.i.i.i134.i, double 0x3FA5555555555555)
  %_0.i150.i = fmul double %31, -5.000000e-01
  %_0.i.i.i = fadd double %_0.i150.i, 1.000000e+00
  %_0.i1.i151.i = fadd double %_0.i.i.i, -1.000000e+00
  %_0.i2.i152.i = fsub double %_0.i150.i, %_0.i1.i151.i
  %_0.i153.i = fmul double %31, %31
  %_0.i154.i = fmul double %39, -5.000000e-01
  %41 = tail call noundef double @llvm.fma.f64(double %_0.i153.i, double %40, double %_0.i154.i)
  %_0.i155.i = fadd double %_0.i2.i152.i, %41
  %_0.i.i156.i = fadd double %_0.i.i.i, %_0.i155.i
  %_0.i1.i157.i = fsub double %_0.i.i156.i, %_0.i.i.i
  %_0.i2.i158.i = fsub double %_0.i155.i, %_0.i1.i157.i
  %42 = tail call noundef double @llvm.copysign.f64(double 1.000000e+00, double %x)
  %_11.i = and i32 %_5.sroa.8.0.i, 1
  %43 = icmp eq i32 %_11.i, 0
  br i1 %43, label %bb13.i, label %bb11.i
bb11.i:
  %_0.i159.i = fneg double %42
  br label %bb13.i
bb13.i:
  %above.sroa.3.0.i = phi double [ %_0.i2.i158.i, %bb11.i ], [ %_0.i2.i133.i, %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17h3fdb2c78d1477382E.exit.i.5.i" ]
  %above.sroa.0.0.i = phi double [ %_0.i.i156.i, %bb11.i ], [ %_0.i.i131.i, %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17h3fdb2c78d1477382E.exit.i.5.i" ]
  %sign.sroa.0.0.i = phi double [ %_0.i159.i, %bb11.i ], [ %42, %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17h3fdb2c78d1477382E.exit.i.5.i" ]
  %cos.sroa.4.0.i = phi double [ %_0.i2.i133.i, %bb11.i ], [ %_0.i2.i158.i, %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17h3fdb2c78d1477382E.exit.i.5.i" ]
  %cos.sroa.0.0.i = phi double [ %_0.i.i131.i, %bb11.i ], [ %_0.i.i156.i, %"_ZN8routines4real6series28_$u7b$$u7b$closure$u7d$$u7d$17h3fdb2c78d1477382E.exit.i.5.i" ]
  %_0.i.i160.i = fdiv double 1.000000e+00, %cos.sroa.0.0.i
  %44 = tail call noundef double @llvm.fma.f64(double %above.sroa.0.0.i, double %_0.i.i160.i, double 0.000000e+00)
  %_0.i1.i161.i = fneg double %44
  %45 = tail call noundef double @llvm.fma.f64(double %_0.i1.i161.i, double %cos.sroa.0.0.i, double %above.sroa.0.0.i)
  %_0.i3.i162.i = fadd double %above.sroa.3.0.i, %45
  %46 = tail call noundef double @llvm.fma.f64(double %_0.i1.i161.i, double %cos.sroa.4.0.i, double %_0.i3.i162.i)
  %_0.i4.i163.i = fmul double %_0.i.i160.i, %46
  %_0.i164.i = fadd double %44, %_0.i4.i163.i
  %_0.i165.i = fmul double %sign.sroa.0.0.i, %_0.i164.i
  br label %_ZN8routines4trig3tan17hd09e3530f20dc673E.exit
_ZN8routines4trig3tan17hd09e3530f20dc673E.exit:
  %_0.sroa.0.0.i = phi double [ %_0.i165.i, %bb13.i ], [ 0x7FF8000000000000, %start ]
  ret double %_0.sroa.0.0.i
}

define noundef float @__ptxc_tanh_f32(float noundef %x) unnamed_addr {
start:
  %0 = tail call noundef float @llvm.fabs.f32(float %x)
  %_0.i.i8.i = fcmp olt float %0, 0x3F20000000000000
  br i1 %_0.i.i8.i, label %_ZN8routines3exp4tanh17h8810b2c207b4d7abE.exit, label %bb7.i
bb7.i:
  %_0.i.i.i = fcmp ogt float %0, 2.000000e+01
  %_0.sroa.0.0.i.i = select i1 %_0.i.i.i, float 2.000000e+01, float %0
  %_0.i9.i = fadd float %_0.sroa.0.0.i.i, %_0.sroa.0.0.i.i
  %1 = tail call noundef float @llvm.fma.f32(float %_0.i9.i, float 0x3FF7154760000000, float 0x4168000000000000)
  %_0.i.i10.i = fadd float %1, 0xC168000000000000
  %_0.i15.i = fneg float %_0.i.i10.i
  %2 = tail call noundef float @llvm.fma.f32(float %_0.i15.i, float 0x3FE62E4300000000, float %_0.i9.i)
  %3 = tail call noundef float @llvm.fma.f32(float %_0.i15.i, float 0xBE205C6100000000, float 0.000000e+00)
  %_0.i.i17.i = fadd float %2, %3
  %4 = tail call noundef float @llvm.fma.f32(float %_0.i.i17.i, float 0x3F2A01A020000000, float 0x3F56C16C20000000)
  %5 = tail call noundef float @llvm.fma.f32(float %4, float %_0.i.i17.i, float 0x3F81111120000000)
  %6 = tail call noundef float @llvm.fma.f32(float %5, float %_0.i.i17.i, float 0x3FA5555560000000)
  %7 = tail call noundef float @llvm.fma.f32(float %6, float %_0.i.i17.i, float 0x3FC5555560000000)
  %8 = tail call noundef float @llvm.fma.f32(float %7, float %_0.i.i17.i, float 5.000000e-01)
  %_2.i.i.i = bitcast float %1 to i32
  %_0.i1.i.i = fsub float %_0.i.i17.i, %2
  %_0.i2.i18.i = fsub float %_0.i.i17.i, %_0.i1.i.i
  %_0.i3.i19.i = fsub float %2, %_0.i2.i18.i
  %_0.i4.i.i = fsub float %3, %_0.i1.i.i
  %_0.i5.i.i = fadd float %_0.i4.i.i, %_0.i3.i19.i
  %_0.i.i22.i = fadd float %_0.i.i17.i, 1.000000e+00
  %_0.i1.i23.i = fadd float %_0.i.i22.i, -1.000000e+00
  %_0.i2.i24.i = fsub float %_0.i.i17.i, %_0.i1.i23.i
  %_0.i.i = fmul float %_0.i.i17.i, %_0.i.i17.i
  %_0.i25.i = fmul float %_0.i.i22.i, %_0.i5.i.i
  %9 = tail call noundef float @llvm.fma.f32(float %_0.i.i, float %8, float %_0.i25.i)
  %_0.i26.i = fadd float %_0.i2.i24.i, %9
  %_5.i27.i = shl i32 %_2.i.i.i, 23
  %_2.i.i = add i32 %_5.i27.i, 1065353216
  %_0.i.i28.i = bitcast i32 %_2.i.i to float
  %10 = tail call noundef float @llvm.fma.f32(float %_0.i.i22.i, float %_0.i.i28.i, float 0.000000e+00)
  %_0.i.i.i29.i = fneg float %10
  %11 = tail call noundef float @llvm.fma.f32(float %_0.i.i22.i, float %_0.i.i28.i, float %_0.i.i.i29.i)
  %12 = tail call noundef float @llvm.fma.f32(float %_0.i26.i, float %_0.i.i28.i, float %11)
  %_0.i.i.i.i.i.i.i.i.i = fadd float %10, -1.000000e+00
  %_0.i1.i.i.i.i.i.i.i.i = fsub float %_0.i.i.i.i.i.i.i.i.i, %10
  %_0.i2.i.i.i.i.i.i.i.i = fsub float %_0.i.i.i.i.i.i.i.i.i, %_0.i1.i.i.i.i.i.i.i.i
  %_0.i3.i.i.i.i.i.i.i.i = fsub float %10, %_0.i2.i.i.i.i.i.i.i.i
  %_0.i4.i.i.i.i.i.i.i.i = fsub float -1.000000e+00, %_0.i1.i.i.i.i.i.i.i.i
  %_0.i5.i.i.i.i.i.i.i.i = fadd float %_0.i4.i.i.i.i.i.i.i.i, %_0.i3.i.i.i.i.i.i.i.i
  %_0.i.i.i.i.i.i.i.i = fadd float %_0.i5.i.i.i.i.i.i.i.i, %12
  %_0.i.i1.i.i.i.i.i.i.i = fadd float %_0.i.i.i.i.i.i.i.i.i, %_0.i.i.i.i.i.i.i.i
  %_0.i1.i2.i.i.i.i.i.i.i = fsub float %_0.i.i1.i.i.i.i.i.i.i, %_0.i.i.i.i.i.i.i.i.i
  %13 = fsub float %_0.i1.i2.i.i.i.i.i.i.i, %_0.i.i1.i.i.i.i.i.i.i
  %_0.i3.i4.i.i.i.i.i.i.i = fadd float %_0.i.i.i.i.i.i.i.i.i, %13
  %_0.i4.i5.i.i.i.i.i.i.i = fsub float %_0.i.i.i.i.i.i.i.i, %_0.i1.i2.i.i.i.i.i.i.i
  %_0.i5.i6.i.i.i.i.i.i.i = fadd float %_0.i4.i5.i.i.i.i.i.i.i, %_0.i3.i4.i.i.i.i.i.i.i
  %_0.i.i.i.i.i.1.i.i.i.i = fadd float %10, 1.000000e+00
  %_0.i1.i.i.i.i.1.i.i.i.i = fsub float %_0.i.i.i.i.i.1.i.i.i.i, %10
  %_0.i2.i.i.i.i.1.i.i.i.i = fsub float %_0.i.i.i.i.i.1.i.i.i.i, %_0.i1.i.i.i.i.1.i.i.i.i
  %_0.i3.i.i.i.i.1.i.i.i.i = fsub float %10, %_0.i2.i.i.i.i.1.i.i.i.i
  %_0.i4.i.i.i.i.1.i.i.i.i = fsub float 1.000000e+00, %_0.i1.i.i.i.i.1.i.i.i.i
  %_0.i5.i.i.i.i.1.i.i.i.i = fadd float %_0.i4.i.i.i.i.1.i.i.i.i, %_0.i3.i.i.i.i.1.i.i.i.i
  %_0.i.i.i.i.1.i.i.i.i = fadd float %_0.i5.i.i.i.i.1.i.i.i.i, %12
  %_0.i.i1.i.i.i.1.i.i.i.i = fadd float %_0.i.i.i.i.i.1.i.i.i.i, %_0.i.i.i.i.1.i.i.i.i
  %_0.i1.i2.i.i.i.1.i.i.i.i = fsub float %_0.i.i1.i.i.i.1.i.i.i.i, %_0.i.i.i.i.i.1.i.i.i.i
  %14 = fsub float %_0.i1.i2.i.i.i.1.i.i.i.i, %_0.i.i1.i.i.i.1.i.i.i.i
  %_0.i3.i4.i.i.i.1.i.i.i.i = fadd float %_0.i.i.i.i.i.1.i.i.i.i, %14
  %_0.i4.i5.i.i.i.1.i.i.i.i = fsub float %_0.i.i.i.i.1.i.i.i.i, %_0.i1.i2.i.i.i.1.i.i.i.i
  %_0.i5.i6.i.i.i.1.i.i.i.i = fadd float %_0.i4.i5.i.i.i.1.i.i.i.i, %_0.i3.i4.i.i.i.1.i.i.i.i
  %_0.i.i30.i = fdiv float 1.000000e+00, %_0.i.i1.i.i.i.1.i.i.i.i
  %15 = tail call noundef float @llvm.fma.f32(float %_0.i.i1.i.i.i.i.i.i.i, float %_0.i.i30.i, float 0.000000e+00)
  %_0.i1.i31.i = fneg float %15
  %16 = tail call noundef float @llvm.fma.f32(float %_0.i1.i31.i, float %_0.i.i1.i.i.i.1.i.i.i.i, float %_0.i.i1.i.i.i.i.i.i.i)
  %_0.i3.i32.i = fadd float %16, %_0.i5.i6.i.i.i.i.i.i.i
  %17 = tail call noundef float @llvm.fma.f32(float %_0.i1.i31.i, float %_0.i5.i6.i.i.i.1.i.i.i.i, float %_0.i3.i32.i)
  %_0.i4.i33.i = fmul float %_0.i.i30.i, %17
  %_0.i34.i = fadd float %15, %_0.i4.i33.i
  %18 = tail call noundef float @llvm.copysign.f32(float %_0.i34.i, float %x)
  br label %_ZN8routines3exp4tanh17h8810b2c207b4d7abE.exit
_ZN8routines3exp4tanh17h8810b2c207b4d7abE.exit:
  %_0.sroa.0.0.i = phi float [ %18, %bb7.i ], [ %x, %start ]
  ret float %_0.sroa.0.0.i
}

define noundef double @__ptxc_tanh_f64(double noundef %x) unnamed_addr {
start:
  %0 = tail call noundef double @llvm.fabs.f64(double %x)
  %_0.i.i8.i = fcmp olt double %0, 0x3E30000000000000
  br i1 %_0.i.i8.i, label %_ZN8routines3exp4tanh17hf41425c9761126daE.exit, label %bb7.i
bb7.i:
  %_0.i.i.i = fcmp ogt double %0, 2.000000e+01
  %_0.sroa.0.0.i.i = select i1 %_0.i.i.i, double 2.000000e+01, double %0
  %_0.i9.i = fadd double %_0.sroa.0.0.i.i, %_0.sroa.0.0.i.i
  %1 = tail call noundef double @llvm.fma.f64(double %_0.i9.i, double 0x3FF71547652B82FE, double 0x4338000000000000)
  %_0.i.i10.i = fadd double %1, 0xC338000000000000
  %_0.i14.i = fneg double %_0.i.i10.i
  %2 = tail call noundef double @llvm.fma.f64(double %_0.i14.i, double 0x3FE62E42FEFA39EF, double %_0.i9.i)
  %3 = tail call noundef double @llvm.fma.f64(double %_0.i14.i, double 0x3C7ABC9E3B39803F, double 0.000000e+00)
  %_0.i.i16.i = fadd double %2, %3
  %4 = tail call noundef double @llvm.fma.f64(double %_0.i.i16.i, double 0x3DE6124613A86D09, double 0x3E21EED8EFF8D898)
  %5 = tail call noundef double @llvm.fma.f64(double %4, double %_0.i.i16.i, double 0x3E5AE64567F544E4)
  %6 = tail call noundef double @llvm.fma.f64(double %5, double %_0.i.i16.i, double 0x3E927E4FB7789F5C)
  %7 = tail call noundef double @llvm.fma.f64(double %6, double %_0.i.i16.i, double 0x3EC71DE3A556C734)
  %8 = tail call noundef double @llvm.fma.f64(double %7, double %_0.i.i16.i, double 0x3EFA01A01A01A01A)
  %9 = tail call noundef double @llvm.fma.f64(double %8, double %_0.i.i16.i, double 0x3F2A01A01A01A01A)
  %10 = tail call noundef double @llvm.fma.f64(double %9, double %_0.i.i16.i, double 0x3F56C16C16C16C17)
  %11 = tail call noundef double @llvm.fma.f64(double %10, double %_0.i.i16.i, double 0x3F81111111111111)
  %12 = tail call noundef double @llvm.fma.f64(double %11, double %_0.i.i16.i, double 0x3FA5555555555555)
  %13 = tail call noundef double @llvm.fma.f64(double %12, double %_0.i.i16.i, double 0x3FC5555555555555)
  %14 = tail call noundef double @llvm.fma.f64(double %13, double %_0.i.i16.i, double 5.000000e-01)
  %_0.i1.i.i = bitcast double %1 to i64
  %_0.i1.i17.i = fsub double %_0.i.i16.i, %2
  %_0.i2.i.i = fsub double %_0.i.i16.i, %_0.i1.i17.i
  %_0.i3.i.i = fsub double %2, %_0.i2.i.i
  %_0.i4.i.i = fsub double %3, %_0.i1.i17.i
  %_0.i5.i.i = fadd double %_0.i4.i.i, %_0.i3.i.i
  %_0.i.i20.i = fadd double %_0.i.i16.i, 1.000000e+00
  %_0.i1.i21.i = fadd double %_0.i.i20.i, -1.000000e+00
  %_0.i2.i22.i = fsub double %_0.i.i16.i, %_0.i1.i21.i
  %_0.i.i = fmul double %_0.i.i16.i, %_0.i.i16.i
  %_0.i23.i = fmul double %_0.i.i20.i, %_0.i5.i.i
  %15 = tail call noundef double @llvm.fma.f64(double %_0.i.i, double %14, double %_0.i23.i)
  %_0.i24.i = fadd double %_0.i2.i22.i, %15
  %_5.i25.i = shl i64 %_0.i1.i.i, 52
  %_2.i.i = add i64 %_5.i25.i, 4607182418800017408
  %_0.i.i26.i = bitcast i64 %_2.i.i to double
  %16 = tail call noundef double @llvm.fma.f64(double %_0.i.i20.i, double %_0.i.i26.i, double 0.000000e+00)
  %_0.i.i.i27.i = fneg double %16
  %17 = tail call noundef double @llvm.fma.f64(double %_0.i.i20.i, double %_0.i.i26.i, double %_0.i.i.i27.i)
  %18 = tail call noundef double @llvm.fma.f64(double %_0.i24.i, double %_0.i.i26.i, double %17)
  %_0.i.i.i.i.i.i.i.i.i = fadd double %16, -1.000000e+00
  %_0.i1.i.i.i.i.i.i.i.i = fsub double %_0.i.i.i.i.i.i.i.i.i, %16
  %_0.i2.i.i.i.i.i.i.i.i = fsub double %_0.i.i.i.i.i.i.i.i.i, %_0.i1.i.i.i.i.i.i.i.i
  %_0.i3.i.i.i.i.i.i.i.i = fsub double %16, %_0.i2.i.i.i.i.i.i.i.i
  %_0.i4.i.i.i.i.i.i.i.i = fsub double -1.000000e+00, %_0.i1.i.i.i.i.i.i.i.i
  %_0.i5.i.i.i.i.i.i.i.i = fadd double %_0.i4.i.i.i.i.i.i.i.i, %_0.i3.i.i.i.i.i.i.i.i
  %_0.i.i.i.i.i.i.i.i = fadd double %_0.i5.i.i.i.i.i.i.i.i, %18
  %_0.i.i1.i.i.i.i.i.i.i = fadd double %_0.i.i.i.i.i.i.i.i.i, %_0.i.i.i.i.i.i.i.i
  %_0.i1.i2.i.i.i.i.i.i.i = fsub double %_0.i.i1.i.i.i.i.i.i.i, %_0.i.i.i.i.i.i.i.i.i
  %19 = fsub double %_0.i1.i2.i.i.i.i.i.i.i, %_0.i.i1.i.i.i.i.i.i.i
  %_0.i3.i4.i.i.i.i.i.i.i = fadd double %_0.i.i.i.i.i.i.i.i.i, %19
  %_0.i4.i5.i.i.i.i.i.i.i = fsub double %_0.i.i.i.i.i.i.i.i, %_0.i1.i2.i.i.i.i.i.i.i
  %_0.i5.i6.i.i.i.i.i.i.i = fadd double %_0.i4.i5.i.i.i.i.i.i.i, %_0.i3.i4.i.i.i.i.i.i.i
  %_0.i.i.i.i.i.1.i.i.i.i = fadd double %16, 1.000000e+00
  %_0.i1.i.i.i.i.1.i.i.i.i = fsub double %_0.i.i.i.i.i.1.i.i.i.i, %16
  %_0.i2.i.i.i.i.1.i.i.i.i = fsub double %_0.i.i.i.i.i.1.i.i.i.i, %_0.i1.i.i.i.i.1.i.i.i.i
  %_0.i3.i.i.i.i.1.i.i.i.i = fsub double %16, %_0.i2.i.i.i.i.1.i.i.i.i
  %_0.i4.i.i.i.i.1.i.i.i.i = fsub double 1.000000e+00, %_0.i1.i.i.i.i.1.i.i.i.i
  %_0.i5.i.i.i.i.1.i.i.i.i = fadd double %_0.i4.i.i.i.i.1.i.i.i.i, %_0.i3.i.i.i.i.1.i.i.i.i
  %_0.i.i.i.i.1.i.i.i.i = fadd double %_0.i5.i.i.i.i.1.i.i.i.i, %18
  %_0.i.i1.i.i.i.1.i.i.i.i = fadd double %_0.i.i.i.i.i.1.i.i.i.i, %_0.i.i.i.i.1.i.i.i.i
  %_0.i1.i2.i.i.i.1.i.i.i.i = fsub double %_0.i.i1.i.i.i.1.i.i.i.i, %_0.i.i.i.i.i.1.i.i.i.i
  %20 = fsub double %_0.i1.i2.i.i.i.1.i.i.i.i, %_0.i.i1.i.i.i.1.i.i.i.i
  %_0.i3.i4.i.i.i.1.i.i.i.i = fadd double %_0.i.i.i.i.i.1.i.i.i.i, %20
  %_0.i4.i5.i.i.i.1.i.i.i.i = fsub double %_0.i.i.i.i.1.i.i.i.i, %_0.i1.i2.i.i.i.1.i.i.i.i
  %_0.i5.i6.i.i.i.1.i.i.i.i = fadd double %_0.i4.i5.i.i.i.1.i.i.i.i, %_0.i3.i4.i.i.i.1.i.i.i.i
  %_0.i.i28.i = fdiv double 1.000000e+00, %_0.i.i1.i.i.i.1.i.i.i.i
  %21 = tail call noundef double @llvm.fma.f64(double %_0.i.i1.i.i.i.i.i.i.i, double %_0.i.i28.i, double 0.000000e+00)
  %_0.i1.i29.i = fneg double %21
  %22 = tail call noundef double @llvm.fma.f64(double %_0.i1.i29.i, double %_0.i.i1.i.i.i.1.i.i.i.i, double %_0.i.i1.i.i.i.i.i.i.i)
  %_0.i3.i30.i = fadd double %22, %_0.i5.i6.i.i.i.i.i.i.i
  %23 = tail call noundef double @llvm.fma.f64(double %_0.i1.i29.i, double %_0.i5.i6.i.i.i.1.i.i.i.i, double %_0.i3.i30.i)
  %_0.i4.i31.i = fmul double %_0.i.i28.i, %23
  %_0.i32.i = fadd double %21, %_0.i4.i31.i
  %24 = tail call noundef double @llvm.copysign.f64(double %_0.i32.i, double %x)
  br label %_ZN8routines3exp4tanh17hf41425c9761126daE.exit
_ZN8routines3exp4tanh17hf41425c9761126daE.exit:
  %_0.sroa.0.0.i = phi double [ %24, %bb7.i ], [ %x, %start ]
  ret double %_0.sroa.0.0.i
}

define noundef i128 @__ptxc_trunc_f128(i128 noundef %a) unnamed_addr {
start:
  %_24.i.i = and i128 %a, 170141183460469231731687303715884105727
  %_23.i.i = lshr i128 %_24.i.i, 112
  %_22.i.i = trunc nuw nsw i128 %_23.i.i to i32
  %0 = tail call i32 @llvm.usub.sat.i32(i32 %_22.i.i, i32 1)
  %_4.i.i = icmp samesign ugt i32 %0, 16493
  br i1 %_4.i.i, label %bb1.i.i, label %bb5.i.i
bb5.i.i:
  %places.i.i = sub nsw i32 110, %0
  %_7.i.i = icmp samesign ult i128 %_24.i.i, 85065399433376081038215121361612832768
  %1 = and i32 %places.i.i, 127
  %2 = zext nneg i32 %1 to i128
  %3 = shl nsw i128 -1, %2
  %whole.sroa.0.0.i.v.i = select i1 %_7.i.i, i128 -170141183460469231731687303715884105728, i128 %3
  %whole.sroa.0.0.i.i = and i128 %whole.sroa.0.0.i.v.i, %a
  br label %_ZN8routines4quad5trunc17h63137a5973169022E.exit
bb1.i.i:
  %_5.i.i = icmp samesign ugt i128 %_24.i.i, 170135991163610696904058773219554885632
  %.a.i.i = select i1 %_5.i.i, i128 170138587312039964317873038467719495680, i128 %a
  br label %_ZN8routines4quad5trunc17h63137a5973169022E.exit
_ZN8routines4quad5trunc17h63137a5973169022E.exit:
  %_0.sroa.0.0.i.i = phi i128 [ %.a.i.i, %bb1.i.i ], [ %whole.sroa.0.0.i.i, %bb5.i.i ]
  ret i128 %_0.sroa.0.0.i.i
}
declare float @llvm.fabs.f32(float)
declare float @llvm.fma.f32(float, float, float)
declare float @llvm.sqrt.f32(float)
declare float @llvm.trunc.f32(float)
declare float @llvm.copysign.f32(float, float)
declare double @llvm.fabs.f64(double)
declare double @llvm.fma.f64(double, double, double)
declare double @llvm.sqrt.f64(double)
declare double @llvm.trunc.f64(double)
declare double @llvm.copysign.f64(double, double)
declare i32 @llvm.usub.sat.i32(i32, i32)
declare i128 @llvm.ctlz.i128(i128, i1 immarg)
declare range(i8 -1, 2) i8 @llvm.ucmp.i8.i128(i128, i128)
declare i128 @llvm.fshl.i128(i128, i128, i128)
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare i128 @llvm.umin.i128(i128, i128)
declare i128 @llvm.umax.i128(i128, i128)
declare i32 @llvm.umax.i32(i32, i32)
declare i64 @llvm.umax.i64(i64, i64)
declare i64 @llvm.umin.i64(i64, i64)
declare i64 @llvm.fshl.i64(i64, i64, i64)
declare i1 @llvm.is.fpclass.f32(float, i32 immarg)
declare i1 @llvm.is.fpclass.f64(double, i32 immarg)
