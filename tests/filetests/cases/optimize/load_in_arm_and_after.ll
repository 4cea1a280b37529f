; What an arm loads and computes, and the block after it does again, is done once before the branch.
; RUN: -mcpu=sm_80
; CHECK: ld.global
; CHECK-NOT: ld.global
; LAUNCH: k(i32 1, i32 [6], i32 [0 0] -> [36 36])
; LAUNCH: k(i32 0, i32 [6], i32 [0 0] -> [0 36])
define ptx_kernel void @k(i32 %flag, ptr noalias %in, ptr noalias %out) {
  %is_set = icmp ne i32 %flag, 0
  br i1 %is_set, label %arm, label %after
arm:
  %early = load i32, ptr %in
  %early.square = mul i32 %early, %early
  store i32 %early.square, ptr %out
  br label %after
after:
  %late = load i32, ptr %in
  %late.square = mul i32 %late, %late
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %late.square, ptr %second
  ret void
}
