; Lanes lie side by side, without the padding that the elements of an array have.
; expect: 0x3 0x4
@lanes = global <4 x i24> <i24 1, i24 2, i24 3, i24 4>
@index = global i64 3

define ptx_kernel void @check(ptr %out) {
  %third = getelementptr <4 x i24>, ptr @lanes, i64 0, i64 2
  %a = load volatile i24, ptr %third, align 1
  %wide_a = zext i24 %a to i64
  store i64 %wide_a, ptr %out
  %index = load volatile i64, ptr @index
  %chosen = getelementptr <4 x i24>, ptr @lanes, i64 0, i64 %index
  %b = load volatile i24, ptr %chosen, align 1
  %wide_b = zext i24 %b to i64
  %next = getelementptr i64, ptr %out, i64 1
  store i64 %wide_b, ptr %next
  ret void
}
