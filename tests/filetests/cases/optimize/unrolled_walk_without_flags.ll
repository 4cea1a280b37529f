; In copies of `x[c * size + first]` that promise nothing, each index is a step from the last. Under the assumption that an
; `int` does not wrap, so is each address.
; RUN(INDEX): -mcpu=sm_80 -O2
; RUN(ADDRESS): -mcpu=sm_80 -O3
; INDEX: ld.global
; INDEX-NOT: mad.lo
; INDEX: add.s32
; INDEX-NOT: mad.lo
; INDEX: st.global
; ADDRESS: ld.global
; ADDRESS-NOT: {{mad.lo|add.s32}}
; ADDRESS: st.global
; LAUNCH: k(i32 0, i32 2, i32 1, i32 [0 1 0 2 0 4 0 8] -> [15 1 0 2 0 4 0 8])
; LAUNCH: k(i32 1073741824, i32 -4, i32 12, i32 [1 0 0 0 2 0 0 0 4 0 0 0 8] -> [15 0 0 0 2 0 0 0 4 0 0 0 8])
define ptx_kernel void @k(i32 %c, i32 %size, i32 %first, ptr %x) {
  %plane0 = mul i32 %size, %c
  %index0 = add i32 %plane0, %first
  %at0 = getelementptr i32, ptr %x, i32 %index0
  %x0 = load i32, ptr %at0
  %c1 = or disjoint i32 %c, 1
  %plane1 = mul i32 %size, %c1
  %index1 = add i32 %plane1, %first
  %at1 = getelementptr i32, ptr %x, i32 %index1
  %x1 = load i32, ptr %at1
  %c2 = or disjoint i32 %c, 2
  %plane2 = mul i32 %size, %c2
  %index2 = add i32 %plane2, %first
  %at2 = getelementptr i32, ptr %x, i32 %index2
  %x2 = load i32, ptr %at2
  %c3 = or disjoint i32 %c, 3
  %plane3 = mul i32 %size, %c3
  %index3 = add i32 %plane3, %first
  %at3 = getelementptr i32, ptr %x, i32 %index3
  %x3 = load i32, ptr %at3
  %low = xor i32 %x0, %x1
  %high = xor i32 %x2, %x3
  %all = xor i32 %low, %high
  store i32 %all, ptr %x
  ret void
}
