; A declaration or a label is found after a comment and after a block too, but not inside either.
; RUN: -O2
; CHECK-NOT: hidden
; CHECK: .entry k(
; CHECK-NOT: hidden
define internal void @after_comment() {
  call void asm sideeffect "/* scratch */ .reg .b32 t;", ""()
  ret void
}
define internal void @after_block() {
  call void asm sideeffect "{ membar.cta; } bra DONE; DONE :", ""()
  ret void
}
define internal void @hidden() {
  call void asm sideeffect "// note: this is scoped\0A membar.cta; { .reg .b32 t; bra L; L: mov.b32 t, 0; }", ""()
  ret void
}
define ptx_kernel void @k() {
  call void @after_comment()
  call void @after_comment()
  call void @after_block()
  call void @after_block()
  call void @hidden()
  call void @hidden()
  ret void
}
