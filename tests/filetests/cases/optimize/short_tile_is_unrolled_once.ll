; A loop to `min(n, start + 8)` runs in groups after one test, and ptxas is kept from grouping those again.
; RUN: -mcpu=sm_80
; CHECK: min.s32
; CHECK-NOT: and.pred
; CHECK: nounroll
; CHECK: ld.global
; CHECK: nounroll
; LAUNCH: k(i32 1, i32 99, i32 [0 1 2 4 8 16 32 64 128 256] -> [255 1 2 4 8 16 32 64 128 256])
; LAUNCH: k(i32 1, i32 6, i32 [0 1 2 4 8 16] -> [31 1 2 4 8 16])
; LAUNCH: k(i32 1, i32 2, i32 [0 1] -> [1 1])
define ptx_kernel void @k(i32 %start, i32 %n, ptr %x) {
entry:
  %whole = add nsw i32 %start, 8
  %end = call i32 @llvm.smin.i32(i32 %n, i32 %whole)
  %has_any = icmp slt i32 %start, %end
  br i1 %has_any, label %loop, label %done
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %at = getelementptr inbounds i32, ptr %x, i32 %i
  %element = load i32, ptr %at
  %total = add i32 %sum, %element
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %end
  br i1 %more, label %loop, label %done
done:
  %result = phi i32 [ 0, %entry ], [ %total, %loop ]
  store i32 %result, ptr %x
  ret void
}
