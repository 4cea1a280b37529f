; A function that stays a call learns the spaces and the constants that all its callers pass, and no others.
; RUN: -mcpu=sm_80
; CHECK: ld.shared.b32
; CHECK: mul.lo.s32 {{.*}}, 7;
; CHECK: st.b32
; LAUNCH: k(i32 [_ _] -> [21 28])
@tile = internal addrspace(3) global [2 x i32] undef

define internal void @scale(ptr %from, ptr %to, i32 %factor) noinline {
  %value = load i32, ptr %from
  %product = mul i32 %value, %factor
  store i32 %product, ptr %to
  ret void
}

define ptx_kernel void @k(ptr %out) {
  %slot = alloca i32
  %first = addrspacecast ptr addrspace(3) @tile to ptr
  %second = getelementptr i32, ptr %first, i32 1
  store <2 x i32> <i32 3, i32 4>, ptr %first, align 4
  call void @scale(ptr %first, ptr %out, i32 7)
  call void @scale(ptr %second, ptr %slot, i32 7)
  %value = load i32, ptr %slot
  %at = getelementptr i32, ptr %out, i32 1
  store i32 %value, ptr %at
  ret void
}
