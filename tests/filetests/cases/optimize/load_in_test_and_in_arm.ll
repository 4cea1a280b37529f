; `if (is_first || *p < m) m = *p` loads once.
; RUN: -mcpu=sm_80
; CHECK: ld.global
; CHECK-NOT: ld.global
; LAUNCH: least(i32 1, i32 5, i32 [7], i32 [_] -> [7])
; LAUNCH: least(i32 0, i32 5, i32 [7], i32 [_] -> [5])
; LAUNCH: least(i32 0, i32 9, i32 [7], i32 [_] -> [7])
define ptx_kernel void @least(i32 %first, i32 %m, ptr %p, ptr %out) {
entry:
  %is_first = icmp ne i32 %first, 0
  br i1 %is_first, label %take, label %test
test:
  %x = load i32, ptr %p
  %is_less = icmp slt i32 %x, %m
  br i1 %is_less, label %take, label %done
take:
  %y = load i32, ptr %p
  br label %done
done:
  %least = phi i32 [ %m, %test ], [ %y, %take ]
  store i32 %least, ptr %out
  ret void
}
