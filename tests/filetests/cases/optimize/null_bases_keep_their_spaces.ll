; Equal offsets from the null pointers of two spaces are two addresses.
; CHECK: st.shared.b32 {{.*}}, 1;
; CHECK: st.global.b32 {{.*}}, 2;
define ptx_kernel void @k(i64 %a, i64 %b) {
  %offset = add i64 %a, %b
  %shared = getelementptr i8, ptr addrspace(3) null, i64 %offset
  %global = getelementptr i8, ptr addrspace(1) null, i64 %offset
  store i32 1, ptr addrspace(3) %shared
  store i32 2, ptr addrspace(1) %global
  ret void
}
