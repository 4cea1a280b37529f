; A remainder that has left its loop is not below a divisor of zero. The load has the loop simplified again.
; LAUNCH: k(i32 [0*21] -> [0*21], i32 3, i32 0)
@g = global i32 99
define ptx_kernel void @k(ptr noalias %out, i32 %x, i32 %m) {
entry:
  %n = and i32 %m, 255
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %v = load i32, ptr @g
  %inside = icmp ult i32 %i, %n
  br i1 %inside, label %body, label %done
body:
  %p = getelementptr i32, ptr %out, i32 %i
  store i32 %v, ptr %p
  %last = urem i32 %x, %n
  %next = add i32 %i, 1
  %more = icmp ule i32 %next, %last
  br i1 %more, label %loop, label %other
other:
  %q = getelementptr i32, ptr %out, i32 20
  store i32 7, ptr %q
  ret void
done:
  ret void
}
