; Rows are aligned where a branch or an assumption has shown that their length is a multiple of four, and only there.
; RUN: -mcpu=sm_80
; CHECK: .entry assumed
; CHECK: ld.global.v2.b32
; CHECK: .entry tested
; CHECK: ld.global.v2.b32
; CHECK: .entry odd
; CHECK-NOT: ld.global.v2
; LAUNCH: assumed(i32 1, i32 4, i32 [0 0 0 0 3 4], i32 [_] -> [7])
; LAUNCH: tested(i32 1, i32 4, i32 [0 0 0 0 3 4], i32 [_] -> [7])
; LAUNCH: odd(i32 1, i32 1, i32 [0 3 4], i32 [_] -> [7])
define ptx_kernel void @assumed(i32 %row, i32 %length, ptr align 16 %in, ptr %out) {
  %rest = srem i32 %length, 4
  %is_multiple = icmp eq i32 %rest, 0
  call void @llvm.assume(i1 %is_multiple)
  call void @add_pair(i32 %row, i32 %length, ptr %in, ptr %out)
  ret void
}

define ptx_kernel void @tested(i32 %row, i32 %length, ptr align 16 %in, ptr %out) {
entry:
  %rest = and i32 %length, 3
  %has_rest = icmp ne i32 %rest, 0
  br i1 %has_rest, label %done, label %work
work:
  call void @add_pair(i32 %row, i32 %length, ptr %in, ptr %out)
  br label %done
done:
  ret void
}

define ptx_kernel void @odd(i32 %row, i32 %length, ptr align 16 %in, ptr %out) {
entry:
  %rest = and i32 %length, 3
  %has_rest = icmp ne i32 %rest, 0
  br i1 %has_rest, label %work, label %done
work:
  call void @add_pair(i32 %row, i32 %length, ptr %in, ptr %out)
  br label %done
done:
  ret void
}

define internal void @add_pair(i32 %row, i32 %length, ptr %in, ptr %out) alwaysinline {
  %start = mul i32 %row, %length
  %first = getelementptr i32, ptr %in, i32 %start
  %second = getelementptr i32, ptr %first, i32 1
  %x = load i32, ptr %first
  %y = load i32, ptr %second
  %sum = add i32 %x, %y
  store i32 %sum, ptr %out
  ret void
}
