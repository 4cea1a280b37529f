; Three of four aligned values are one load where a pragma can name the bytes that are used. The fourth may be outside the
; buffer, or another thread's.
; RUN(MASKED): -mcpu=sm_80 -mattr=+ptx83
; RUN(OLD): -mcpu=sm_80 -mattr=+ptx82
; OLD-NOT: used_bytes_mask
; MASKED: .entry first_three
; MASKED: .pragma "used_bytes_mask 4095";
; MASKED-NEXT: ld.global.v4.b32
; LAUNCH: first_three(i32 [1 2 4] -> [7 2 4])
define ptx_kernel void @first_three(ptr %p) {
  %at_y = getelementptr i32, ptr %p, i32 1
  %at_z = getelementptr i32, ptr %p, i32 2
  %x = load i32, ptr %p, align 16
  %y = load i32, ptr %at_y
  %z = load i32, ptr %at_z
  %xy = add i32 %x, %y
  %sum = add i32 %xy, %z
  store i32 %sum, ptr %p
  ret void
}

; MASKED: .entry around_the_second
; MASKED: .pragma "used_bytes_mask 243";
; MASKED-NEXT: ld.global.v2.b32
; LAUNCH: around_the_second<<<1, 2>>>(i16 [1 2 4 16] -> [1 9 4 16], i16 [0] -> [13])
define ptx_kernel void @around_the_second(ptr %p, ptr %out) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is_reader = icmp eq i32 %thread, 0
  br i1 %is_reader, label %read, label %write
read:
  %at_z = getelementptr i16, ptr %p, i32 2
  %at_w = getelementptr i16, ptr %p, i32 3
  %x = load i16, ptr %p, align 8
  %z = load i16, ptr %at_z
  %w = load i16, ptr %at_w
  %xw = add i16 %x, %w
  %result = sub i16 %xw, %z
  store i16 %result, ptr %out
  ret void
write:
  %at_y = getelementptr i16, ptr %p, i32 1
  store i16 9, ptr %at_y
  ret void
}

; MASKED: .entry around_the_third
; MASKED: .pragma "used_bytes_mask 11";
; MASKED-NEXT: ld.global.b32
; LAUNCH: around_the_third(i8 [1 2 4 16] -> [15 2 4 16])
define ptx_kernel void @around_the_third(ptr %p) {
  %at_y = getelementptr i8, ptr %p, i32 1
  %at_w = getelementptr i8, ptr %p, i32 3
  %x = load i8, ptr %p, align 4
  %y = load i8, ptr %at_y
  %w = load i8, ptr %at_w
  %xw = add i8 %x, %w
  %result = sub i8 %xw, %y
  store i8 %result, ptr %p
  ret void
}
