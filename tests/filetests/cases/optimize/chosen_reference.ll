; Variables stay in registers though a reference to one of them is chosen, to be read, written or copied.
; RUN: -mcpu=sm_80
; CHECK-NOT: .local
; LAUNCH: least(i32 3, i32 [5], i32 [_ _ _] -> [3 0 4])
; LAUNCH: least(i32 9, i32 [5], i32 [_ _ _] -> [5 9 0])
define ptx_kernel void @least(i32 %x, ptr %in, ptr %out) {
  %own = alloca i32
  %pair = alloca [2 x i32]
  %spare = alloca [2 x i32]
  store i32 %x, ptr %own
  %y = load i32, ptr %in
  %is_less = icmp slt i32 %x, %y
  %reference = select i1 %is_less, ptr %own, ptr %in
  %least = load i32, ptr %reference
  store i32 %least, ptr %out

  store [2 x i32] [i32 9, i32 4], ptr %pair
  store [2 x i32] zeroinitializer, ptr %spare
  %second = getelementptr i32, ptr %pair, i32 1
  %cleared = select i1 %is_less, ptr %pair, ptr %second
  store i32 0, ptr %cleared
  %is_odd = trunc i32 %x to i1
  %source = select i1 %is_odd, ptr %pair, ptr %spare
  %rest = getelementptr i32, ptr %out, i32 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %rest, ptr align 4 %source, i64 8, i1 false)
  ret void
}
