; A memory operand is its address in brackets, and counts among the outputs or the inputs as it is written.
; RUN: -mcpu=sm_80
; CHECK: ld.u32 {{%r[0-9]+}}, [{{%rd[0-9]+}}]; st.u32 [{{%rd[0-9]+}}], {{%r[0-9]+}}; // $0
; LAUNCH: exchange(i32 [5 0] -> [9 5])
; LAUNCH: value_in_memory(i32 7, i32 [0] -> [7])
; LAUNCH: kept(i32 [0] -> [3])
define ptx_kernel void @exchange(ptr %p) {
  %old = call i32 asm sideeffect "ld.u32 $1, $2; st.u32 ${0}, ${3:r}; // $$0", "=*m,=&r,*m,r,~{memory}"(ptr elementtype(i32) %p, ptr elementtype(i32) %p, i32 9)
  %next = getelementptr i32, ptr %p, i64 1
  store i32 %old, ptr %next
  ret void
}

define ptx_kernel void @value_in_memory(i32 %x, ptr %p) {
  %copy = call i32 asm "ld.u32 $0, $1;", "=r,m"(i32 %x)
  store i32 %copy, ptr %p
  ret void
}

; As clang writes "+r,m", which keeps a value from being optimised away.
define ptx_kernel void @kept(ptr %p) {
  %slot = alloca i32
  store i32 3, ptr %slot
  call void asm sideeffect "", "=*r|m,0,~{memory}"(ptr elementtype(i32) %slot, i32 3)
  %x = load i32, ptr %slot
  store i32 %x, ptr %p
  ret void
}
