; Slots whose lifetimes are apart share their bytes, and no others do.
; RUN: -mcpu=sm_80
; CHECK: .entry two_in_one
; CHECK: .local .align 4 .b8 {{.*}}[128];
; CHECK-NOT: .local .align
; CHECK: .entry around_a_loop
; CHECK: .entry started_through_a_select
; CHECK: .entry inlined
; CHECK: .local .align 4 .b8 {{.*}}[64];
; CHECK-NOT: .local .align
; LAUNCH: two_in_one(i32 [0] -> [112233])
; LAUNCH: around_a_loop(i32 [0] -> [221122])
; LAUNCH: started_through_a_select(i32 [0] -> [1122], i32 1)
; LAUNCH: inlined(i32 [0] -> [445566])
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

define ptx_kernel void @two_in_one(ptr %sum) {
  %large = alloca [32 x i32]
  %a = alloca [16 x i32]
  %b = alloca [16 x i32]
  call void @llvm.lifetime.start.p0(ptr %large)
  call void @fill(ptr %large, i32 1)
  call void @add_to(ptr %sum, ptr %large)
  call void @llvm.lifetime.end.p0(ptr %large)
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @fill(ptr %a, i32 2)
  call void @fill(ptr %b, i32 3)
  call void @add_to(ptr %sum, ptr %a)
  call void @add_to(ptr %sum, ptr %b)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %b)
  ret void
}

; `%carried` starts below `%inner` in the text, but is live there on the second round.
define ptx_kernel void @around_a_loop(ptr %sum) {
entry:
  %carried = alloca [16 x i32]
  %inner = alloca [16 x i32]
  br label %head
head:
  %again = phi i1 [ false, %entry ], [ true, %latch ]
  %seen = phi ptr [ null, %entry ], [ %carried, %latch ]
  call void @llvm.lifetime.start.p0(ptr %inner)
  call void @fill(ptr %inner, i32 2)
  call void @add_to(ptr %sum, ptr %inner)
  call void @llvm.lifetime.end.p0(ptr %inner)
  br i1 %again, label %done, label %latch
latch:
  call void @llvm.lifetime.start.p0(ptr %carried)
  call void @fill(ptr %carried, i32 1)
  call void @add_to(ptr %sum, ptr %carried)
  call void @fill(ptr %carried, i32 1)
  br label %head
done:
  store i32 2211, ptr %sum
  %kept = load i32, ptr %seen
  %twice = add i32 %kept, %kept
  call void @llvm.lifetime.end.p0(ptr %carried)
  call void @llvm.lifetime.start.p0(ptr %inner)
  call void @fill(ptr %inner, i32 %twice)
  call void @add_to(ptr %sum, ptr %inner)
  call void @llvm.lifetime.end.p0(ptr %inner)
  ret void
}

define ptx_kernel void @started_through_a_select(ptr %sum, i32 %n) {
  %a = alloca [16 x i32]
  %b = alloca [16 x i32]
  %c = alloca [16 x i32]
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  %first = icmp eq i32 %n, 1
  %either = select i1 %first, ptr %a, ptr %c
  call void @llvm.lifetime.start.p0(ptr %either)
  call void @fill(ptr %either, i32 1)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @fill(ptr %b, i32 2)
  call void @add_to(ptr %sum, ptr %either)
  call void @add_to(ptr %sum, ptr %b)
  ret void
}

define internal void @step(ptr %sum, i32 %x) alwaysinline {
  %own = alloca [16 x i32]
  call void @fill(ptr %own, i32 %x)
  call void @add_to(ptr %sum, ptr %own)
  ret void
}

define ptx_kernel void @inlined(ptr %sum) {
  call void @step(ptr %sum, i32 4)
  call void @step(ptr %sum, i32 5)
  call void @step(ptr %sum, i32 6)
  ret void
}
