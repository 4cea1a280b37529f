; A division that only some trips need is done once, however many blocks the loop has.
; CHECK-NOT: $L
; CHECK: div.rn.f64
; CHECK: $L
; CHECK-NOT: div.rn.f64
; LAUNCH: k(f64 [0] -> [2], f32 6, i32 2)
define ptx_kernel void @k(ptr %out, float %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %test4 ]
  br label %test0
test0:
  %bit0 = and i32 %i, 1
  %is0 = icmp ne i32 %bit0, 0
  br i1 %is0, label %arm0, label %test1
arm0:
  %wide = fpext float %x to double
  %third = fdiv double %wide, 3.0
  store volatile double %third, ptr %out
  br label %test1
test1:
  %bit1 = and i32 %i, 2
  %is1 = icmp ne i32 %bit1, 0
  br i1 %is1, label %arm1, label %test2
arm1:
  store volatile double 1.0, ptr %out
  br label %test2
test2:
  %bit2 = and i32 %i, 4
  %is2 = icmp ne i32 %bit2, 0
  br i1 %is2, label %arm2, label %test3
arm2:
  store volatile double 1.0, ptr %out
  br label %test3
test3:
  %bit3 = and i32 %i, 8
  %is3 = icmp ne i32 %bit3, 0
  br i1 %is3, label %arm3, label %test4
arm3:
  store volatile double 1.0, ptr %out
  br label %test4
test4:
  %next = add nsw i32 %i, 1
  %goes_on = icmp slt i32 %next, %n
  br i1 %goes_on, label %loop, label %done
done:
  ret void
}
