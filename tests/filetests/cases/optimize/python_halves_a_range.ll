; Python's `//` by two is a shift, and the middle of a binary search is never negative, so it is a logical one.
; RUN: -mcpu=sm_80
; CHECK: .entry search
; CHECK-NOT: shr.s
; CHECK: shr.u64 {{%rd[0-9]+}}, {{%rd[0-9]+}}, 1;
; CHECK-NOT: shr.
; CHECK: .entry below_zero
; CHECK: shr.s64
; LAUNCH: search(i64 100, i64 37, i64 [_] -> [37])
; LAUNCH: below_zero(i64 100, i64 -37, i64 [_] -> [-37])
define ptx_kernel void @search(i64 %n, i64 %wanted, ptr %out) {
  %found = call i64 @bisect(i64 0, i64 %n, i64 %wanted)
  store i64 %found, ptr %out
  ret void
}

define ptx_kernel void @below_zero(i64 %n, i64 %wanted, ptr %out) {
  %found = call i64 @bisect(i64 -50, i64 %n, i64 %wanted)
  store i64 %found, ptr %out
  ret void
}

define internal i64 @bisect(i64 %first, i64 %end, i64 %wanted) alwaysinline {
entry:
  br label %head
head:
  %low = phi i64 [ %first, %entry ], [ %low.next, %body ]
  %high = phi i64 [ %end, %entry ], [ %high.next, %body ]
  %is_open = icmp slt i64 %low, %high
  br i1 %is_open, label %body, label %done
body:
  %sum = add nsw i64 %low, %high
  %quotient = sdiv i64 %sum, 2
  %rest = srem i64 %sum, 2
  %signs = xor i64 %rest, 2
  %differ = icmp slt i64 %signs, 0
  %is_inexact = icmp ne i64 %rest, 0
  %rounds = and i1 %is_inexact, %differ
  %lower = sub i64 %quotient, 1
  %middle = select i1 %rounds, i64 %lower, i64 %quotient
  %is_below = icmp slt i64 %middle, %wanted
  %above = add nsw i64 %middle, 1
  %low.next = select i1 %is_below, i64 %above, i64 %low
  %high.next = select i1 %is_below, i64 %high, i64 %middle
  br label %head
done:
  ret i64 %low
}
