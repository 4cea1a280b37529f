; OpenCL's `p[i].y = x` loads and stores the whole vector. Only the lanes that change are stored.
; CHECK: .entry word
; CHECK-NOT: .v4
; CHECK: st.global.b32
; CHECK: .entry pair
; CHECK-NOT: ld.global
; CHECK: st.global.v2.b32
; CHECK: .entry byte
; CHECK-NOT: ld.global
; CHECK: st.global.u8
; LAUNCH: word(i32 [1 2 3 4] -> [1 9 3 4], i32 7)
; LAUNCH: pair(i32 [1 2 3 4] -> [1 2 7 8], i32 7)
; LAUNCH: byte(i8 [1 2 3 4] -> [1 2 3 7], i8 7)
; LAUNCH: between(i32 [1 2 3 4] -> [1 7 3 4], i64 2)
define ptx_kernel void @word(ptr %p, i32 %x) {
  %old = load <4 x i32>, ptr %p
  %y = extractelement <4 x i32> %old, i32 1
  %sum = add i32 %y, %x
  %new = insertelement <4 x i32> %old, i32 %sum, i32 1
  store <4 x i32> %new, ptr %p
  ret void
}

define ptx_kernel void @pair(ptr %p, i32 %x) {
  %old = load <4 x i32>, ptr %p
  %first = insertelement <4 x i32> %old, i32 %x, i32 2
  store <4 x i32> %first, ptr %p
  %again = load <4 x i32>, ptr %p
  %second = insertelement <4 x i32> %again, i32 8, i32 3
  store <4 x i32> %second, ptr %p
  ret void
}

define ptx_kernel void @byte(ptr %p, i8 %x) {
  %old = load <4 x i8>, ptr %p
  %new = insertelement <4 x i8> %old, i8 %x, i32 3
  store <4 x i8> %new, ptr %p
  ret void
}

; The other lanes are put back here.
define ptx_kernel void @between(ptr %p, i64 %i) {
  %old = load <4 x i32>, ptr %p
  %some = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %some
  %new = insertelement <4 x i32> %old, i32 7, i32 1
  store <4 x i32> %new, ptr %p
  ret void
}
