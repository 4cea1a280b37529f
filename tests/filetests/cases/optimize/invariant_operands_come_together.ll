; In `z * nx * ny` the loop keeps one product. Floats are regrouped only where their flags allow.
; RUN: -mcpu=sm_80
; CHECK: .entry planes
; CHECK: mul.lo.s32
; CHECK: $L{{[0-9]+}}:
; CHECK: {{mul|mad}}.lo.s32
; CHECK-NOT: {{mul|mad}}.lo.s32
; LAUNCH: planes(i32 4, i32 3, i32 5, i32 [0] -> [60])
define ptx_kernel void @planes(i32 %n, i32 %nx, i32 %ny, ptr %out) {
entry:
  br label %loop
loop:
  %z = phi i32 [ 1, %entry ], [ %next, %loop ]
  %rows = mul nsw i32 %z, %nx
  %cells = mul nsw i32 %rows, %ny
  store volatile i32 %cells, ptr %out
  %next = shl i32 %z, 1
  %more = icmp sle i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK: .entry exact
; LAUNCH: exact(i32 2, f32 1e30, f32 1e30, f32 [0.0] -> [0.0])
define ptx_kernel void @exact(i32 %n, float %a, float %b, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load volatile float, ptr %p
  %y = fmul float %x, %a
  %z = fmul reassoc nsz float %y, %b
  store volatile float %z, ptr %p
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
