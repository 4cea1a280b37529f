; `for (unsigned i = x; i <= x + 2; i++)` makes three trips or none.
; RUN: -mcpu=sm_80
; CHECK: bra
; CHECK-NOT: bra
; LAUNCH: window(i32 5, i32 [9 9 9 9] -> [9 5 6 7])
; LAUNCH: window(i32 -2, i32 [9 9 9 9])
define ptx_kernel void @window(i32 %x, ptr %p) {
entry:
  %last = add i32 %x, 2
  br label %test
test:
  %i = phi i32 [ %x, %entry ], [ %next, %body ]
  %goes_on = icmp ule i32 %i, %last
  br i1 %goes_on, label %body, label %done
body:
  %index = and i32 %i, 3
  %address = getelementptr i32, ptr %p, i32 %index
  store i32 %i, ptr %address
  %next = add i32 %i, 1
  br label %test
done:
  ret void
}
