; Names that PTX forbids are changed, and never into one that is taken, by a symbol or by the backend.
; RUN: -O0
; CHECK: .visible .global .align 8 .u8 a_$_b[8] = {2};
; expect: 0x1 0x2 0x3 0x4 0x5 0x6 0x7
@a.b = internal addrspace(1) global i64 1
@a_$_b = addrspace(1) global i64 2
@"9 lives" = internal addrspace(1) global i64 3
@"caf\C3\A9" = internal addrspace(1) global i64 4
@$param0 = internal addrspace(1) global i64 5
@WARP_SZ = internal addrspace(1) global i64 6
@0 = internal addrspace(1) global i64 7

define internal void @"copy<i64>"(ptr addrspace(1) %from, ptr %out, i64 %index) {
  %value = load volatile i64, ptr addrspace(1) %from
  %slot = getelementptr i64, ptr %out, i64 %index
  store i64 %value, ptr %slot
  ret void
}

define ptx_kernel void @check(ptr %out) {
  call void @"copy<i64>"(ptr addrspace(1) @a.b, ptr %out, i64 0)
  call void @"copy<i64>"(ptr addrspace(1) @a_$_b, ptr %out, i64 1)
  call void @"copy<i64>"(ptr addrspace(1) @"9 lives", ptr %out, i64 2)
  call void @"copy<i64>"(ptr addrspace(1) @"caf\C3\A9", ptr %out, i64 3)
  call void @"copy<i64>"(ptr addrspace(1) @$param0, ptr %out, i64 4)
  call void @"copy<i64>"(ptr addrspace(1) @WARP_SZ, ptr %out, i64 5)
  call void @"copy<i64>"(ptr addrspace(1) @0, ptr %out, i64 6)
  ret void
}
