; A call through a pointer has a prototype, laid out as the definitions are.
; CHECK: .callprototype (.param .b64 _) _ (.param .b32 _, .param .align 8 .b8 _[16]);
; CHECK: call ($returned), %rd
; LAUNCH: dispatch<<<1, 2>>>(i64 [_ _] -> [-7 9000000000])
@handlers = addrspace(1) global [2 x ptr] [ptr @first, ptr @second]

define internal i64 @first(i16 %x, { i8, i64 } %pair) {
  %byte = extractvalue { i8, i64 } %pair, 0
  %wide = sext i8 %byte to i64
  ret i64 %wide
}

define internal i64 @second(i16 %x, { i8, i64 } %pair) {
  %word = extractvalue { i8, i64 } %pair, 1
  ret i64 %word
}

define ptx_kernel void @dispatch(ptr %out) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %entry = getelementptr ptr, ptr addrspace(1) @handlers, i32 %thread
  %handler = load ptr, ptr addrspace(1) %entry
  %result = call i64 %handler(i16 1, { i8, i64 } { i8 -7, i64 9000000000 })
  %slot = getelementptr i64, ptr %out, i32 %thread
  store i64 %result, ptr %slot
  ret void
}
