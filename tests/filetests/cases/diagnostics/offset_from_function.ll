declare void @f()
@tagged = global ptr getelementptr (i8, ptr @f, i64 1)
; ERROR:
; offset_from_function.ll:2:1: error: an initial value cannot add to the address of the function `@f`
;   @tagged = global ptr getelementptr (i8, ptr @f, i64 1)
;   ^
