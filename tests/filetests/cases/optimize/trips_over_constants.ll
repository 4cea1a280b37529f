; A loop to the end of a literal, and one that can leave only in some trips, are unrolled.
; RUN: -mcpu=sm_80 -O2
; CHECK-NOT: bra
@text = private constant [4 x i8] c"abc\00"

; LAUNCH: sum(i32 0, i32 [0] -> [294])
define ptx_kernel void @sum(i32 %start, ptr %out) {
entry:
  br label %test
test:
  %p = phi ptr [ @text, %entry ], [ %next, %add ]
  %sum = phi i32 [ %start, %entry ], [ %more, %add ]
  %byte = load i8, ptr %p
  %is_end = icmp eq i8 %byte, 0
  br i1 %is_end, label %done, label %add
add:
  %wide = zext i8 %byte to i32
  %more = add i32 %sum, %wide
  %next = getelementptr i8, ptr %p, i64 1
  br label %test
done:
  store i32 %sum, ptr %out
  ret void
}

; LAUNCH: fifth_power(i32 3, i32 [0] -> [243])
define ptx_kernel void @fifth_power(i32 %x, ptr %out) {
entry:
  br label %loop
loop:
  %exponent = phi i32 [ 5, %entry ], [ %half, %square ]
  %base = phi i32 [ %x, %entry ], [ %squared, %square ]
  %power = phi i32 [ 1, %entry ], [ %kept, %square ]
  %bit = and i32 %exponent, 1
  %is_odd = icmp ne i32 %bit, 0
  br i1 %is_odd, label %multiply, label %square
multiply:
  %product = mul i32 %power, %base
  %is_last = icmp eq i32 %exponent, 1
  br i1 %is_last, label %done, label %square
square:
  %kept = phi i32 [ %power, %loop ], [ %product, %multiply ]
  %half = lshr i32 %exponent, 1
  %squared = mul i32 %base, %base
  br label %loop
done:
  store i32 %product, ptr %out
  ret void
}
