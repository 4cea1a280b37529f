; A loop from `x` to `x + 3` is unrolled wholly, unless its counter may wrap on the way.
; RUN: -mcpu=sm_80
; CHECK: .entry promised
; CHECK-NOT: bra
; CHECK: .entry guarded
; CHECK: bra
; CHECK-NOT: bra
; CHECK: .entry unguarded
; LAUNCH: promised(i32 5, i32 [_] -> [678])
; LAUNCH: guarded(i32 5, i32 [_] -> [567])
; LAUNCH: guarded(i32 -2, i32 [_] -> [0])
; LAUNCH: unguarded(i32 5, i32 [_] -> [567])
; LAUNCH: unguarded(i32 -2, i32 [_] -> [-2])
define ptx_kernel void @promised(i32 %x, ptr %out) {
entry:
  %first = add nsw i32 %x, 1
  %last = add nsw i32 %x, 3
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %digits = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = call i32 @append(i32 %digits, i32 %i)
  %next = add nsw i32 %i, 1
  %again = icmp sle i32 %next, %last
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr %out
  ret void
}

define ptx_kernel void @guarded(i32 %x, ptr %out) {
entry:
  %end = add i32 %x, 3
  br label %test
test:
  %i = phi i32 [ %x, %entry ], [ %next, %body ]
  %digits = phi i32 [ 0, %entry ], [ %more, %body ]
  %again = icmp ult i32 %i, %end
  br i1 %again, label %body, label %done
body:
  %more = call i32 @append(i32 %digits, i32 %i)
  store volatile i32 %more, ptr %out
  %next = add i32 %i, 1
  br label %test
done:
  store i32 %digits, ptr %out
  ret void
}

define ptx_kernel void @unguarded(i32 %x, ptr %out) {
entry:
  %end = add i32 %x, 3
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  %digits = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = call i32 @append(i32 %digits, i32 %i)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %end
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr %out
  ret void
}

define internal i32 @append(i32 %digits, i32 %digit) {
  %raised = mul i32 %digits, 10
  %sum = add i32 %raised, %digit
  ret i32 %sum
}

; LAUNCH: while_equal(i32 [0] -> [1], i32 5)
define ptx_kernel void @while_equal(ptr %p, i32 %x) {
e:
  %start = mul i32 %x, 3
  %x1 = add i32 %x, 1
  %bound = mul i32 %x1, 3
  %g = icmp ule i32 %start, %bound
  br i1 %g, label %h, label %z
h:
  %i = phi i32 [%start, %e], [%n, %h]
  %o = atomicrmw add ptr %p, i32 1 monotonic
  %n = add nuw i32 %i, 1
  %c = icmp eq i32 %n, %bound
  br i1 %c, label %h, label %z
z:
  ret void
}
