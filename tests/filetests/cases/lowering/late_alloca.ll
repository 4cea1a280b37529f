; A fixed allocation outside the entry block is part of the frame, unless a loop repeats it.
; RUN: -mcpu=sm_80
; CHECK: .entry once
; CHECK: .local .align 4 .b8 {{.*}}[64];
; CHECK-NOT: alloca
; CHECK: .entry repeated
; CHECK: alloca.u64
; LAUNCH: once(i32 [0] -> [77], i32 1)
; LAUNCH: repeated(i32 [0] -> [1122])
define void @fill(ptr %p, i32 %x) noinline {
  store i32 %x, ptr %p
  %last = getelementptr i32, ptr %p, i64 15
  store i32 %x, ptr %last
  ret void
}

define void @add_to(ptr %sum, ptr %p) noinline {
  %first = load i32, ptr %p
  %end = getelementptr i32, ptr %p, i64 15
  %last = load i32, ptr %end
  %old = load i32, ptr %sum
  %shifted = mul i32 %old, 100
  %tens = mul i32 %first, 10
  %digits = add i32 %tens, %last
  %new = add i32 %shifted, %digits
  store i32 %new, ptr %sum
  ret void
}

define ptx_kernel void @once(ptr %sum, i32 %n) {
  %wanted = icmp eq i32 %n, 1
  br i1 %wanted, label %late, label %done
late:
  %p = alloca [16 x i32]
  call void @fill(ptr %p, i32 7)
  call void @add_to(ptr %sum, ptr %p)
  br label %done
done:
  ret void
}

define ptx_kernel void @repeated(ptr %sum) {
entry:
  br label %head
head:
  %n = phi i32 [ 1, %entry ], [ 2, %body ]
  %earlier = phi ptr [ null, %entry ], [ %p, %body ]
  br label %body
body:
  %p = alloca [16 x i32]
  call void @fill(ptr %p, i32 %n)
  %again = icmp eq i32 %n, 1
  br i1 %again, label %head, label %done
done:
  call void @add_to(ptr %sum, ptr %earlier)
  call void @add_to(ptr %sum, ptr %p)
  ret void
}
