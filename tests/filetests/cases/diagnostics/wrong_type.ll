define i64 @f(i32 %x) {
  %y = add i64 %x, 1
  ret i64 %y
}
; ERROR:
; wrong_type.ll:2:16: error: `%x` has type `i32`, but is used as `i64`
;     %y = add i64 %x, 1
;                  ^
