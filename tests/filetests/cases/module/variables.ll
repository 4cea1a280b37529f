; Each state space, linkage and kind of initial value.
; RUN: -mcpu=sm_80
@zero = addrspace(1) global i32 0
@number = addrspace(1) global i16 -2, align 8
@real = addrspace(4) constant float 1.5
@text = addrspace(1) constant [3 x i8] c"hi\00"
@padded = addrspace(1) global { i8, i32 } { i8 1, i32 258 }
@tile = addrspace(3) global [4 x double] undef, align 16
@weak = weak addrspace(1) global i64 5
@elsewhere = external addrspace(1) global i32
@dynamic = external addrspace(3) global [0 x i32]
@pointers = addrspace(1) global [3 x ptr] [
  ptr addrspacecast (ptr addrspace(1) @elsewhere to ptr),
  ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(4) @real to ptr), i64 2),
  ptr null]

define void @use() {
  store i32 0, ptr addrspace(3) @dynamic
  ret void
}
; OUTPUT:
; .version 7.0
; .target sm_80
; .address_size 64
;
;
; .visible .global .align 4 .u8 zero[4];
; .visible .global .align 8 .u8 number[2] = {254, 255};
; .visible .const .align 4 .u8 real[4] = {0, 0, 192, 63};
; .visible .global .align 1 .u8 text[3] = {104, 105};
; .visible .global .align 8 .u8 padded[8] = {1, 0, 0, 0, 2, 1};
; .visible .shared .align 16 .u8 tile[32];
; .weak .global .align 8 .u8 weak[8] = {5};
; .extern .global .align 4 .u8 elsewhere[4];
; .extern .shared .align 4 .u8 dynamic[];
; .visible .global .align 16 .u64 pointers[3] = {generic(elsewhere), generic(real)+2};
;
; .visible .func use()
; {
;
; 	st.shared.b32 [dynamic], 0;
; 	ret;
; }
