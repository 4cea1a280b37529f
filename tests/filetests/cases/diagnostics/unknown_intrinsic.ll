define i32 @f(i32 %x) {
  %y = call i32 @llvm.nvvm.no.such.thing(i32 %x)
  ret i32 %y
}
; ERROR:
; unknown_intrinsic.ll:2:3: error: `@llvm.nvvm.no.such.thing` is not a known intrinsic
;     %y = call i32 @llvm.nvvm.no.such.thing(i32 %x)
;     ^
