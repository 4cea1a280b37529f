; A real intrinsic is told apart from a misspelt one.
define i32 @f() {
  %mode = call i32 @llvm.get.rounding()
  ret i32 %mode
}
; ERROR:
; intrinsic_not_supported.ll:3:3: error: `@llvm.get.rounding` is an LLVM intrinsic that is not supported
;     %mode = call i32 @llvm.get.rounding()
;     ^
