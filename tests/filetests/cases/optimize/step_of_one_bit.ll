; In `i1`, adding 1 is adding -1, so being below another number leaves no room for it.
; RUN: -mcpu=sm_80
; LAUNCH: toggle(i32 4, i32 [0] -> [1])
define ptx_kernel void @toggle(i32 %word, ptr %p) {
entry:
  %bound = trunc i32 %word to i1
  br label %loop
loop:
  %i = phi i1 [ true, %entry ], [ %next, %body ]
  %is_below = icmp slt i1 %i, %bound
  br i1 %is_below, label %body, label %done
body:
  %next = add i1 %i, true
  %is_over = icmp sge i1 %next, %bound
  br i1 %is_over, label %done, label %loop
done:
  store i32 1, ptr %p
  ret void
}
