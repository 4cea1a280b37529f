; The cast of `__ldg` does not hide that an address grows evenly.
; RUN: -mcpu=sm_80
; CHECK-NOT: mul.wide
; LAUNCH: sum(i32 5, i32 [1 2 3 4 5], i32 [_] -> [15])
define ptx_kernel void @sum(i32 %n, ptr %p, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %address = getelementptr i32, ptr %p, i32 %i
  %global = addrspacecast ptr %address to ptr addrspace(1)
  %x = load i32, ptr addrspace(1) %global, !invariant.load !{}
  %more = add i32 %sum, %x
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr %out
  ret void
}
