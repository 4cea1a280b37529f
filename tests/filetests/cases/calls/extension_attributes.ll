; A narrow argument or result fills its 32 bits as its attribute says.
; CHECK: .func (.param .b32 $result) narrow(
; LAUNCH: extend(i32 0x1280, i32 [_ _] -> [-128 128])
define signext i8 @narrow(i32 %x) noinline {
  %byte = trunc i32 %x to i8
  ret i8 %byte
}

define void @widen(i8 signext %signed, i8 zeroext %unsigned, ptr %out) noinline {
  %a = sext i8 %signed to i32
  %b = zext i8 %unsigned to i32
  %second = getelementptr i32, ptr %out, i64 1
  store i32 %a, ptr %out
  store i32 %b, ptr %second
  ret void
}

define ptx_kernel void @extend(i32 %x, ptr %out) {
  %byte = call signext i8 @narrow(i32 %x)
  call void @widen(i8 signext %byte, i8 zeroext %byte, ptr %out)
  ret void
}
