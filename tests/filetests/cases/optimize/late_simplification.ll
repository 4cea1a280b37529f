; The second simplification skips what the first one saw, but not what the passes between them changed.
; RUN: -mcpu=sm_80

; The truncation of a narrow parameter meets its extension.
; CHECK: narrow_parameter(
; CHECK-NOT: cvt
; CHECK: and.b32 {{%r[0-9]+}}, {{%r[0-9]+}}, 65535;
define i32 @narrow_parameter(i16 %x) {
  %wide = zext i16 %x to i32
  ret i32 %wide
}

; The answer to the test is a constant that the function had before.
; CHECK: known_space(
; CHECK-NOT: bra
; CHECK-NOT: trap
; CHECK: exit;
define ptx_kernel void @known_space(ptr %p, ptr %flags) {
  store i1 false, ptr %flags
  %local = call i1 @llvm.nvvm.isspacep.local(ptr %p)
  br i1 %local, label %bad, label %good
bad:
  call void @llvm.trap()
  unreachable
good:
  ret void
}

; A load that is found to be read-only needs no repeating after a store.
; CHECK: read_only(
; CHECK: ld.global.nc
; CHECK-NOT: ld.global
; CHECK: exit;
define ptx_kernel void @read_only(ptr addrspace(1) noalias readonly %in, ptr addrspace(1) %out) {
  %a = load i32, ptr addrspace(1) %in
  store volatile i32 %a, ptr addrspace(1) %out
  %b = load i32, ptr addrspace(1) %in
  store volatile i32 %b, ptr addrspace(1) %out
  ret void
}

declare i1 @llvm.nvvm.isspacep.local(ptr)
declare void @llvm.trap()
