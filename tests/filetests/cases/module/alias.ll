; An exported alias is a name for other modules to call; a call through it reaches the function.
; RUN: -mcpu=sm_80
; CHECK: .visible .func (.param .b64 $result) other_name(
; expect: 0x2a
@other_name = alias i64 (), ptr @answer

define i64 @answer() {
  ret i64 42
}

define ptx_kernel void @check(ptr %out) {
  %answer = call i64 @other_name()
  store i64 %answer, ptr %out
  ret void
}
