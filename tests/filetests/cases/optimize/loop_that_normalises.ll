; The loop that normalises a subnormal half becomes a count of leading zeros.
; RUN: -mcpu=sm_80
; CHECK: clz
; CHECK-NOT: bra
; LAUNCH: k(i32 [1 _] -> [1024 -9])
; LAUNCH: k(i32 [513 _] -> [1026 0])
; LAUNCH: k(i32 [1027 _] -> [525824 -8])
define ptx_kernel void @k(ptr %p) {
entry:
  %first = load i32, ptr %p
  br label %loop
loop:
  %m = phi i32 [ %first, %entry ], [ %twice, %loop ]
  %e = phi i32 [ 1, %entry ], [ %less, %loop ]
  %twice = shl i32 %m, 1
  %less = add i32 %e, -1
  %lead = and i32 %twice, 1024
  %again = icmp eq i32 %lead, 0
  br i1 %again, label %loop, label %done
done:
  store i32 %twice, ptr %p
  %second = getelementptr i32, ptr %p, i32 1
  store i32 %less, ptr %second
  ret void
}
