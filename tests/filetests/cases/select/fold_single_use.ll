; A product is folded into a sum only if nothing else needs it.
; CHECK: once(
; CHECK-NOT: mul.lo
; CHECK: mad.lo.s32
define i32 @once(i32 %a, i32 %b, i32 %c) {
  %product = mul i32 %a, %b
  %sum = add i32 %c, %product
  ret i32 %sum
}

; CHECK: twice(
; CHECK: mul.lo.s32 [[PRODUCT:%r[0-9]+]],
; CHECK-NOT: mad
; CHECK: add.s32 {{.*}}[[PRODUCT]]
define i32 @twice(i32 %a, i32 %b, i32 %c, ptr %p) {
  %product = mul i32 %a, %b
  store i32 %product, ptr %p
  %sum = add i32 %product, %c
  ret i32 %sum
}
