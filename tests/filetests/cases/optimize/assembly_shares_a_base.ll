; Where indices are assumed not to wrap, the addresses that assembly takes are offsets from one, as those of loads are.
; RUN(ASSUMED): -mcpu=sm_80 -O3
; RUN(EXACT): -mcpu=sm_80 -O2
; ASSUMED: mul.wide.s32
; ASSUMED-NOT: mul.wide.s32
; EXACT: mul.wide.s32
; EXACT: mul.wide.s32
; LAUNCH: pair(i32 1, i32 [0*5] -> [0 7 0 7 0])
define ptx_kernel void @pair(i32 %i, ptr addrspace(1) %p) {
  %first = getelementptr i32, ptr addrspace(1) %p, i32 %i
  call void asm sideeffect "st.global.b32 [$0], 7;", "l"(ptr addrspace(1) %first)
  %j = add i32 %i, 2
  %second = getelementptr i32, ptr addrspace(1) %p, i32 %j
  call void asm sideeffect "st.global.b32 [$0], 7;", "l"(ptr addrspace(1) %second)
  ret void
}
