; A local of one case gets no phi where the cases meet, even if it is set on one path only; the counter gets one.
; RUN: -mcpu=sm_80 --print-after=promote
; CHECK: = phi
; CHECK: switch
; CHECK: = phi
; CHECK-NOT: = phi
; CHECK: ret
; LAUNCH: k(i32 [0] -> [7])
define ptx_kernel void @k(ptr %p) {
entry:
  %count = alloca i32
  %local = alloca i32
  store i32 0, ptr %count
  br label %head
head:
  %n = load i32, ptr %count
  switch i32 %n, label %latch [ i32 1, label %case  i32 3, label %done ]
case:
  call void @llvm.lifetime.start.p0(ptr %local)
  %old = load i32, ptr %p
  %is_first = icmp eq i32 %old, 0
  br i1 %is_first, label %set, label %use
set:
  store i32 7, ptr %local
  br label %use
use:
  %x = load i32, ptr %local
  store i32 %x, ptr %p
  call void @llvm.lifetime.end.p0(ptr %local)
  br label %latch
latch:
  %next = add i32 %n, 1
  store i32 %next, ptr %count
  br label %head
done:
  ret void
}
