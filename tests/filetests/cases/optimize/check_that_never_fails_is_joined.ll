; As for Rust's `partial_cmp(..).unwrap()`: one branch to the trap, and a selection.
; RUN: -mcpu=sm_80
; CHECK: selp
; LAUNCH: greater(f32 1.0, f32 2.0, i32 [0] -> [20])
; LAUNCH: greater(f32 2.0, f32 1.0, i32 [0] -> [10])
define ptx_kernel void @greater(float %a, float %b, ptr %out) {
entry:
  %is_at_most = fcmp ole float %a, %b
  br i1 %is_at_most, label %done, label %check
check:
  %is_ordered = fcmp oge float %a, %b
  br i1 %is_ordered, label %done, label %panic
panic:
  call void @llvm.trap()
  unreachable
done:
  %which = phi i32 [ 20, %entry ], [ 10, %check ]
  store i32 %which, ptr %out
  ret void
}
