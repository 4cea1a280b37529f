; Unrolling `twice` makes two calls of one. That does not account for the call through a pointer.
; LAUNCH: k(i32 [0] -> [11])
@pointer = global ptr @add

define internal void @add(ptr %p, i32 %amount) noinline {
  %old = load i32, ptr %p
  %new = add i32 %old, %amount
  store i32 %new, ptr %p
  ret void
}

define internal void @twice(ptr %p, i32 %count) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @add(ptr %p, i32 1)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done
done:
  ret void
}

define ptx_kernel void @k(ptr %p) {
  call void @twice(ptr %p, i32 2)
  %add = load ptr, ptr @pointer
  call void %add(ptr %p, i32 9)
  ret void
}
