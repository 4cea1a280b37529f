; LLVM leaves Numba's countdown with a test of the old value. One that may start with its top bit set keeps that.
; RUN: -mcpu=sm_80
; CHECK-LABEL: positive
; CHECK-NOT: setp.gt.u32 {{.*}}, 1;
; CHECK-LABEL: unknown
; CHECK: setp.gt.u32 {{.*}}, 1;
; LAUNCH: positive(i32 [1] -> [27], i32 3)
; LAUNCH: unknown(i32 [1] -> [3], i32 0)
define ptx_kernel void @positive(ptr %p, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %left = phi i32 [ %n, %entry ], [ %fewer, %loop ]
  %fewer = add i32 %left, -1
  %x = load volatile i32, ptr %p
  %more = mul i32 %x, 3
  store volatile i32 %more, ptr %p
  %again = icmp ugt i32 %left, 1
  br i1 %again, label %loop, label %done
done:
  ret void
}
define ptx_kernel void @unknown(ptr %p, i32 %n) {
entry:
  %any = icmp ne i32 %n, 7
  br i1 %any, label %loop, label %done
loop:
  %left = phi i32 [ %n, %entry ], [ %fewer, %loop ]
  %fewer = add i32 %left, -1
  %x = load volatile i32, ptr %p
  %more = mul i32 %x, 3
  store volatile i32 %more, ptr %p
  %again = icmp ugt i32 %left, 1
  br i1 %again, label %loop, label %done
done:
  ret void
}
