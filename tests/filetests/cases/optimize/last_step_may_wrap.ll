; The step after the last trip is poison, which the loop never looks at. Unrolled in groups, it must not either.
; LAUNCH: k(i32 [1] -> [1000])
define ptx_kernel void @k(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 2147482648, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %x = load volatile i32, ptr %p
  %more = add i32 %sum, %x
  %next = add nsw i32 %i, 1
  %again = icmp ne i32 %i, 2147483647
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr %p
  ret void
}
