; A signed pointer cannot be called as it is.
define void @f(ptr %callee) {
  call void %callee() [ "kcfi"(i32 1), "ptrauth"(i32 0, i64 0) ]
  ret void
}
; ERROR:
; bundle_that_changes_a_call.ll:3:40: error: the operand bundle "ptrauth" is not supported on a GPU
;     call void %callee() [ "kcfi"(i32 1), "ptrauth"(i32 0, i64 0) ]
;                                          ^
