define i32 @f(i32 %a, i64 %b) {
  %r = call i32 @llvm.smax.i32(i32 %a, i64 %b)
  ret i32 %r
}
; ERROR:
; misdeclared_intrinsic.ll:2:3: error: `@llvm.smax.i32` is declared with types that this intrinsic cannot have
;     %r = call i32 @llvm.smax.i32(i32 %a, i64 %b)
;     ^
