; A function of libdevice that has branches and assembly is merged with its like and hoisted, and only then inlined.
; RUN: -mcpu=sm_80
define internal float @__nv_recipf(float %x) alwaysinline {
entry:
  %is_zero = fcmp oeq float %x, 0.0
  br i1 %is_zero, label %zero, label %other
zero:
  ret float 0.0
other:
  %y = call float asm "rcp.approx.ftz.f32 $0,$1;", "=f,f"(float %x) memory(none)
  ret float %y
}

define linkonce_odr float @scaled(float %x, float %divisor) {
  %factor = call float @__nv_recipf(float %divisor)
  %y = fmul float %x, %factor
  ret float %y
}

define internal float @__nv_ticking(float %x) alwaysinline {
entry:
  %is_zero = fcmp oeq float %x, 0.0
  br i1 %is_zero, label %zero, label %other
zero:
  ret float 0.0
other:
  %y = call float asm sideeffect "sin.approx.f32 $0,$1;", "=f,f"(float %x)
  ret float %y
}

; CHECK-NOT: .func
; CHECK: .entry hoisted
; CHECK: rcp.approx
; CHECK: ld.global
; CHECK-NOT: rcp.approx
; LAUNCH: hoisted(i32 3, f32 2.0, f32 [4.0 8.0 12.0] -> [1.0 2.0 3.0])
define ptx_kernel void @hoisted(i32 %n, float %divisor, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %address = getelementptr float, ptr %p, i32 %i
  %x = load float, ptr %address
  %half = call float @scaled(float %x, float %divisor)
  %quarter = call float @scaled(float %half, float %divisor)
  store float %quarter, ptr %address
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK: .entry with_effects
; CHECK: sin.approx
; CHECK: sin.approx
define ptx_kernel void @with_effects(float %x, ptr %p) {
  %a = call float @__nv_ticking(float %x)
  %b = call float @__nv_ticking(float %x)
  %sum = fadd float %a, %b
  store float %sum, ptr %p
  ret void
}
