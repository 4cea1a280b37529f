; Empty members and arguments have no parts, and displace nothing.
; cpu: sm_75
; expect: 0x000000000000002a

target triple = "nvptx64-nvidia-cuda"

define { {}, i32, [0 x i64] } @pick({} %none, { [0 x i8], i32 } %s, i32 %k) noinline {
  %a = extractvalue { [0 x i8], i32 } %s, 1
  %sum = sub i32 %a, %k
  %r = insertvalue { {}, i32, [0 x i64] } poison, i32 %sum, 1
  ret { {}, i32, [0 x i64] } %r
}

define ptx_kernel void @check(ptr %out) {
  %s = call { {}, i32, [0 x i64] } @pick({} zeroinitializer, { [0 x i8], i32 } { [0 x i8] zeroinitializer, i32 50 }, i32 8)
  %r = extractvalue { {}, i32, [0 x i64] } %s, 1
  %r.wide = zext i32 %r to i64
  store i64 %r.wide, ptr %out, align 8
  ret void
}
