; Equal calls of a function that stays one are merged if it writes nothing.
; RUN: -mcpu=sm_80 -O2
define internal i32 @square(i32 %x) noinline {
  %square = mul i32 %x, %x
  ret i32 %square
}

define internal i32 @read(ptr %p) noinline {
  %x = load i32, ptr %p
  ret i32 %x
}

define internal i32 @now() noinline {
  %time = call i32 @llvm.nvvm.read.ptx.sreg.clock()
  ret i32 %time
}

; CHECK: .entry pure
; CHECK: call
; CHECK-NOT: call
; LAUNCH: pure(i32 3, i32 [0] -> [18])
define ptx_kernel void @pure(i32 %x, ptr %out) {
  %a = call i32 @square(i32 %x)
  store volatile i32 %a, ptr %out
  %b = call i32 @square(i32 %x)
  %sum = add i32 %a, %b
  store i32 %sum, ptr %out
  ret void
}

; CHECK: .entry reads_anew
; LAUNCH: reads_anew(i32 3, i32 [1] -> [8])
define ptx_kernel void @reads_anew(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = call i32 @read(ptr %p)
  %twice = add i32 %x, %x
  store i32 %twice, ptr %p
  %next = add i32 %i, 1
  %goes_on = icmp slt i32 %next, %n
  br i1 %goes_on, label %loop, label %done
done:
  ret void
}

; CHECK: .entry reads_once
; CHECK-NOT: {{\$L[0-9]+:}}
; CHECK: call
; CHECK: bra
; LAUNCH: reads_once(i32 3, i32 [2] -> [8])
define ptx_kernel void @reads_once(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %product = phi i32 [ 1, %entry ], [ %more, %loop ]
  %x = call i32 @read(ptr %p)
  %more = mul i32 %product, %x
  %next = add i32 %i, 1
  %goes_on = icmp slt i32 %next, %n
  br i1 %goes_on, label %loop, label %done
done:
  store i32 %more, ptr %p
  ret void
}

; CHECK: .entry elapsed
; CHECK: call
; CHECK: call
define ptx_kernel void @elapsed(ptr %out) {
  %start = call i32 @now()
  %end = call i32 @now()
  %elapsed = sub i32 %end, %start
  store i32 %elapsed, ptr %out
  ret void
}
