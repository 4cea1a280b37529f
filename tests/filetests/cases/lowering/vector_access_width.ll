; A vector is moved as widely as its alignment allows, and bytes that are only copied stay in their words.
; RUN: -mcpu=sm_80 -O0
; CHECK: ld.global.v4.b32
; CHECK-NOT: prmt
; CHECK: st.global.v2.b32
; CHECK: st.global.v2.b32
define void @copy(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  %bytes = load <16 x i8>, ptr addrspace(1) %from, align 16
  store <16 x i8> %bytes, ptr addrspace(1) %to, align 8
  ret void
}
