; What only the code after a loop uses is computed there.
; RUN: -mcpu=sm_80
; CHECK: bra
; CHECK: popc.b32
; LAUNCH: last(i32 [1 7 14 9], i32 [_] -> [3])
define ptx_kernel void @last(ptr %a, ptr %out) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %a, %entry ], [ %next, %loop ]
  %x = load i32, ptr %p
  %ones = call i32 @llvm.ctpop.i32(i32 %x)
  %next = getelementptr i32, ptr %p, i32 1
  %is_odd = trunc i32 %x to i1
  br i1 %is_odd, label %loop, label %done
done:
  store i32 %ones, ptr %out
  ret void
}
