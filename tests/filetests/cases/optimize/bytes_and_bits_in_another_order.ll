; Shifts and masks that only reorder a value are one instruction.
; RUN: -mcpu=sm_80 -O2

; CHECK: .entry swap_red_and_blue
; CHECK-NOT: {{shl|shr|and|or}}.
; CHECK: prmt.b32
; CHECK-NOT: {{shl|shr|and|or}}.
; LAUNCH: swap_red_and_blue(i32 0x11223344, i32 [0] -> [0x11443322])
define ptx_kernel void @swap_red_and_blue(i32 %x, ptr %out) {
  %kept = and i32 %x, u0xff00ff00
  %down = lshr i32 %x, 16
  %red = and i32 %down, 255
  %low = and i32 %x, 255
  %blue = shl i32 %low, 16
  %some = or i32 %kept, %red
  %all = or i32 %some, %blue
  store i32 %all, ptr %out
  ret void
}

; CHECK: .entry of_two_words
; CHECK: prmt.b32
; LAUNCH: of_two_words(i32 0x11223344, i32 0x55667788, i32 [0] -> [0x33445577])
define ptx_kernel void @of_two_words(i32 %x, i32 %y, ptr %out) {
  %high = shl i32 %x, 16
  %top = lshr i32 %y, 16
  %second = and i32 %top, u0xff00
  %middle = lshr i32 %y, 8
  %first = and i32 %middle, 255
  %low = or i32 %second, %first
  %all = or i32 %high, %low
  store i32 %all, ptr %out
  ret void
}

; CHECK: .entry reverse_bits
; CHECK: brev.b32
; LAUNCH: reverse_bits(i32 0x12345678, i32 [0] -> [0x1e6a2c48])
define ptx_kernel void @reverse_bits(i32 %x, ptr %out) {
  %a = call i32 @swap_fields(i32 %x, i32 1, i32 u0x55555555)
  %b = call i32 @swap_fields(i32 %a, i32 2, i32 u0x33333333)
  %c = call i32 @swap_fields(i32 %b, i32 4, i32 u0x0f0f0f0f)
  %d = call i32 @swap_fields(i32 %c, i32 8, i32 u0x00ff00ff)
  %e = call i32 @swap_fields(i32 %d, i32 16, i32 u0x0000ffff)
  store i32 %e, ptr %out
  ret void
}

; Two bits are lost on the way.
; CHECK: .entry almost_reverse_bits
; CHECK-NOT: brev
; LAUNCH: almost_reverse_bits(i32 -1, i32 [0] -> [0xff3fffff])
define ptx_kernel void @almost_reverse_bits(i32 %x, ptr %out) {
  %a = call i32 @swap_fields(i32 %x, i32 1, i32 u0x55555455)
  %b = call i32 @swap_fields(i32 %a, i32 2, i32 u0x33333333)
  %c = call i32 @swap_fields(i32 %b, i32 4, i32 u0x0f0f0f0f)
  %d = call i32 @swap_fields(i32 %c, i32 8, i32 u0x00ff00ff)
  %e = call i32 @swap_fields(i32 %d, i32 16, i32 u0x0000ffff)
  store i32 %e, ptr %out
  ret void
}

; CHECK: .entry reverse_bytes
; CHECK-NOT: {{shl|shr}}.
; LAUNCH: reverse_bytes(i64 0x0102030405060708, i64 [0] -> [0x0807060504030201])
define ptx_kernel void @reverse_bytes(i64 %x, ptr %out) {
entry:
  br label %loop
loop:
  %by = phi i64 [ 0, %entry ], [ %next, %loop ]
  %so_far = phi i64 [ 0, %entry ], [ %more, %loop ]
  %down = lshr i64 %x, %by
  %byte = and i64 %down, 255
  %up = shl i64 %so_far, 8
  %more = or i64 %up, %byte
  %next = add i64 %by, 8
  %goes_on = icmp ult i64 %next, 64
  br i1 %goes_on, label %loop, label %done
done:
  store i64 %more, ptr %out
  ret void
}

define internal i32 @swap_fields(i32 %x, i32 %width, i32 %mask) {
  %down = lshr i32 %x, %width
  %odd = and i32 %down, %mask
  %even = and i32 %x, %mask
  %up = shl i32 %even, %width
  %both = or i32 %odd, %up
  ret i32 %both
}
