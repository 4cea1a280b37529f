; A field of a by-value parameter can be read whichever way a branch goes, though its struct is packed.
; RUN: -mcpu=sm_80
; CHECK-NOT: bra
; LAUNCH: k(i32 {9 4}, i32 [-1] -> [3])
; LAUNCH: k(i32 {9 4}, i32 [2] -> [2])
define ptx_kernel void @k(ptr byval(<{ i32, i32 }>) align 4 %array, ptr %p) {
entry:
  %index = load i32, ptr %p
  %is_negative = icmp slt i32 %index, 0
  br i1 %is_negative, label %wrap, label %done
wrap:
  %at = getelementptr i8, ptr %array, i32 4
  %length = load i32, ptr %at
  %wrapped = add i32 %index, %length
  br label %done
done:
  %place = phi i32 [ %index, %entry ], [ %wrapped, %wrap ]
  store i32 %place, ptr %p
  ret void
}
