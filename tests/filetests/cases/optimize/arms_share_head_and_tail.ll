; What both arms begin or end with is done once.
; RUN: -mcpu=sm_80
; CHECK: popc.b32
; CHECK-NOT: popc.b32
; CHECK: div.s32
; CHECK-NOT: div.s32
; LAUNCH: either(i32 1, i32 7, i32 [20 31] -> [3 31], i32 [_] -> [2])
; LAUNCH: either(i32 0, i32 7, i32 [20 31] -> [20 3], i32 [_] -> [4])
define ptx_kernel void @either(i32 %which, i32 %d, ptr %p, ptr %out) {
entry:
  %is_first = icmp ne i32 %which, 0
  br i1 %is_first, label %first, label %second
first:
  %ones = call i32 @llvm.ctpop.i32(i32 %d)
  %x = load i32, ptr %p
  store i32 %ones, ptr %p
  %a = sdiv i32 %x, %d
  br label %done
second:
  %also_ones = call i32 @llvm.ctpop.i32(i32 %d)
  %q = getelementptr i32, ptr %p, i32 1
  %y = load i32, ptr %q
  store i32 %also_ones, ptr %q
  %b = sdiv i32 %y, %d
  br label %done
done:
  %quotient = phi i32 [ %a, %first ], [ %b, %second ]
  store i32 %quotient, ptr %out
  ret void
}
