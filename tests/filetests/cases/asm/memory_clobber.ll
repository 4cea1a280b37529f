; Memory is read again after assembly that may have written it, and assembly with side effects stays though unused.
; CHECK: mov.u32 {{%r[0-9]+}}, %clock;
; LAUNCH: clobber(i32 [1] -> [9])
define ptx_kernel void @clobber(ptr %p) {
  %unused = call i32 asm sideeffect "mov.u32 $0, %clock;", "=r"()
  %before = load i32, ptr %p
  call void asm sideeffect "st.u32 [$0], 8;", "l,~{memory}"(ptr %p)
  %after = load i32, ptr %p
  %sum = add i32 %before, %after
  store i32 %sum, ptr %p
  ret void
}
