define void @f(i32 %x) {
  call void asm sideeffect "// $0", "z"(i32 %x)
  ret void
}
; ERROR:
; asm_constraint.ll:2:3: error: the inline assembly constraint `z` is not one of PTX's
;     call void asm sideeffect "// $0", "z"(i32 %x)
;     ^
