define i32 @f(i32 %x) {
  ret i32 %y
}
; ERROR:
; undefined_value.ll:2:11: error: `%y` is not defined
;     ret i32 %y
;             ^
