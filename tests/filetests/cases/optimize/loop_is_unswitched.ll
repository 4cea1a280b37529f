; A switch on a parameter is made once, and each of its ways gets a loop of its own.
; RUN: -mcpu=sm_80
; CHECK: setp.lt
; CHECK: setp.lt
; CHECK: setp.lt
; CHECK-NOT: setp.lt
; LAUNCH: modes(i32 0, i32 3, i32 [5] -> [8])
; LAUNCH: modes(i32 1, i32 3, i32 [5] -> [135])
; LAUNCH: modes(i32 2, i32 3, i32 [5] -> [0])
define ptx_kernel void @modes(i32 %mode, i32 %n, ptr %out) {
entry:
  %first = load i32, ptr %out
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %next, %join ]
  %x = phi i32 [ %first, %entry ], [ %y, %join ]
  switch i32 %mode, label %halve [ i32 0, label %add  i32 1, label %triple ]
add:
  %sum = add i32 %x, %i
  br label %join
triple:
  %product = mul i32 %x, 3
  br label %join
halve:
  %half = udiv i32 %x, %mode
  br label %join
join:
  %y = phi i32 [ %sum, %add ], [ %product, %triple ], [ %half, %halve ]
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %body, label %done
done:
  store i32 %y, ptr %out
  ret void
}
