; A constant offset folds into the address, unless it needs more than 32 bits. PTX cannot add two registers there.
@table = addrspace(3) global [16 x i32] undef

; CHECK: symbol(
; CHECK: ld.shared.b32 {{%r[0-9]+}}, [table+12];
define i32 @symbol() {
  %v = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @table, i64 3)
  ret i32 %v
}

; CHECK: negative(
; CHECK: ld.global.b32 {{%r[0-9]+}}, [{{%rd[0-9]+}}+-8];
define i32 @negative(ptr addrspace(1) %p) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 -2
  %v = load i32, ptr addrspace(1) %q
  ret i32 %v
}

; CHECK: far(
; CHECK: add.s64 [[FAR:%rd[0-9]+]], {{%rd[0-9]+}}, 2147483648;
; CHECK: ld.global.b32 {{%r[0-9]+}}, [[[FAR]]];
define i32 @far(ptr addrspace(1) %p) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 2147483648
  %v = load i32, ptr addrspace(1) %q
  ret i32 %v
}

; CHECK: indexed(
; CHECK: add.s64 [[SUM:%rd[0-9]+]], {{%rd[0-9]+}}, %rd
; CHECK: ld.b32 {{%r[0-9]+}}, [[[SUM]]];
define i32 @indexed(ptr %p, i64 %i) {
  %q = getelementptr i8, ptr %p, i64 %i
  %v = load i32, ptr %q
  ret i32 %v
}
