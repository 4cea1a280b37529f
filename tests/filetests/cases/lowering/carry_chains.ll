; Sums and differences of three, four and seven words carry from the lowest to the highest.
; cpu: sm_75
; expect: 0x0000000000000000 0x0000000000000000 0x0000000000000001 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0x0000000000000000 0x0000000000000001 0x0000000000000000 0x0000000000000000 0x0000000000000000 0x0000000000000000 0x0000000000000000 0x0000000000000001 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0x906bc7d51168e6f1 0x3b8452ae8bec2316 0xea34e84b0a238545 0x17b0d8c27d936fb8

target triple = "nvptx64-nvidia-cuda"

define i192 @three(i192 %a, i192 %b) noinline {
  %r = add i192 %a, %b
  ret i192 %r
}

define i256 @four(i256 %a, i256 %b) noinline {
  %r = sub i256 %a, %b
  ret i256 %r
}

define i448 @seven(i448 %a, i448 %b) noinline {
  %r = add i448 %a, %b
  ret i448 %r
}

define i448 @back(i448 %a, i448 %b) noinline {
  %r = sub i448 %a, %b
  ret i448 %r
}

define i256 @product(i256 %a, i256 %b) noinline {
  %r = mul i256 %a, %b
  ret i256 %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call i192 @three(i192 340282366920938463463374607431768211455, i192 1)
  store i192 %r0, ptr %out, align 8
  %r1 = call i256 @four(i256 6277101735386680763835789423207666416102355444464034512896, i256 1)
  %out3 = getelementptr i64, ptr %out, i64 3
  store i256 %r1, ptr %out3, align 8
  %r2 = call i448 @seven(i448 39402006196394479212279040100143613805079739270465446667948293404245721771497210611414266254884915640806627990306815, i448 2)
  %out7 = getelementptr i64, ptr %out, i64 7
  store i448 %r2, ptr %out7, align 8
  %r3 = call i448 @back(i448 5, i448 6)
  %out14 = getelementptr i64, ptr %out, i64 14
  store i448 %r3, ptr %out14, align 8
  %r4 = call i256 @product(i256 21847450052839212624230656502990235142567050104912751880812823948662932355201, i256 11450477594321044359340126713545146077054004823284978858214566372120240027249)
  %out21 = getelementptr i64, ptr %out, i64 21
  store i256 %r4, ptr %out21, align 8
  ret void
}
