; An output may be written before every input is read, and a tied input is not destroyed.
; LAUNCH: outputs(i32 10, i32 3, i32 [_*4] -> [13 7 15 10])
define ptx_kernel void @outputs(i32 %a, i32 %b, ptr %out) {
  %pair = call { i32, i32 } asm "add.s32 $0, $2, $3; sub.s32 $1, $2, $3;", "=&r,=r,r,r"(i32 %a, i32 %b)
  %tied = call i32 asm "add.s32 $0, $0, 5;", "=r,0"(i32 %a)
  store { i32, i32 } %pair, ptr %out
  %third = getelementptr i32, ptr %out, i64 2
  store i32 %tied, ptr %third
  %fourth = getelementptr i32, ptr %out, i64 3
  store i32 %a, ptr %fourth
  ret void
}
