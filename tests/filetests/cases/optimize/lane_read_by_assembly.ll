; Two reads of `%laneid` by assembly are one, unless they are `volatile`.
; RUN: -mcpu=sm_80
; CHECK: %laneid
; CHECK-NOT: %laneid
; CHECK: %lanemask_lt
; CHECK: %lanemask_lt
; LAUNCH: lanes<<<1, 3>>>(i32 [_ _ _] -> [0 3 8])
define ptx_kernel void @lanes(ptr %out) {
  %a = call i32 asm "mov.u32 $0, %laneid;", "=r"()
  %b = call i32 asm "mov.u32 $0, %laneid;", "=r"()
  %c = call i32 asm sideeffect "mov.u32 $0, %lanemask_lt;", "=r"()
  %d = call i32 asm sideeffect "mov.u32 $0, %lanemask_lt;", "=r"()
  %masks = add i32 %c, %d
  %sum = add i32 %masks, %b
  %p = getelementptr i32, ptr %out, i32 %a
  store i32 %sum, ptr %p
  ret void
}
