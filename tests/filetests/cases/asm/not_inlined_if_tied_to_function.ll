; Assembly that declares a name or a label outside braces, or that returns, stays in its function.
; CHECK-NOT: scoped
; LAUNCH: k(i32 [1] -> [4])
define internal i32 @declares(i32 %x) {
  %y = call i32 asm ".reg .b32 t; mov.b32 t, $1; add.s32 $0, t, 1;", "=r,r"(i32 %x)
  ret i32 %y
}
define internal i32 @scoped(i32 %x) {
  %y = call i32 asm "{ .reg .b32 t; mov.b32 t, $1; add.s32 $0, t, 1; }", "=r,r"(i32 %x)
  ret i32 %y
}
define internal void @labels() {
  call void asm sideeffect "bra DONE; DONE:", ""()
  ret void
}
define internal void @returns() {
  call void asm sideeffect "ret;", ""()
  ret void
}
define ptx_kernel void @k(ptr %p) {
  %a = load i32, ptr %p
  %b = call i32 @declares(i32 %a)
  %c = call i32 @declares(i32 %b)
  %d = call i32 @scoped(i32 %c)
  call void @labels()
  call void @labels()
  call void @returns()
  store i32 %d, ptr %p
  ret void
}
