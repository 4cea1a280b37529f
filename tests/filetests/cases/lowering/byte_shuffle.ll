; Bytes from two words are gathered by one instruction.
; RUN: -mcpu=sm_80
; CHECK: prmt.b32 {{%r[0-9]+}}, {{%r[0-9]+}}, {{%r[0-9]+}}, 24659;
; CHECK-NOT: prmt
define i32 @pick(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %picked = shufflevector <4 x i8> %a, <4 x i8> %b, <4 x i32> <i32 3, i32 5, i32 0, i32 6>
  %r = bitcast <4 x i8> %picked to i32
  ret i32 %r
}
