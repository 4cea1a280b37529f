; What only the last trip's result needs is computed after the loop, though a guard leads to the same block.
; RUN: -mcpu=sm_80
; CHECK: bra $L1
; CHECK: mul.lo.s32
; LAUNCH: k(i32 3, i32 [4 9 25] -> [625 9 25])
; LAUNCH: k(i32 0, i32 [4 9 25] -> [-1 9 25])
define ptx_kernel void @k(i32 %n, ptr %all) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %all, i32 %i
  %x = load volatile i32, ptr %at
  %square = mul i32 %x, %x
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  %last = phi i32 [ -1, %entry ], [ %square, %loop ]
  store i32 %last, ptr %all
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
