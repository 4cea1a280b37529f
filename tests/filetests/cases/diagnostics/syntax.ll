define i32 @f(i32 %x) {
  %y = add i32 %x 1
  ret i32 %y
}
; ERROR:
; syntax.ll:2:19: error: expected `,`, found `1`
;     %y = add i32 %x 1
;                     ^
