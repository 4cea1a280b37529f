; A slot stays in memory if it is volatile, indexed by a variable, or its address is kept.
; CHECK: .func {{.*}}volatile_slot(
; CHECK: st.local
; CHECK: ld.local
; CHECK: .func {{.*}}indexed(
; CHECK: ld.local
; CHECK: .func {{.*}}escaping(
; CHECK: call.uni
; CHECK: ld.local
define i32 @volatile_slot(i32 %x) {
  %slot = alloca i32
  store volatile i32 %x, ptr %slot
  %y = load volatile i32, ptr %slot
  ret i32 %y
}
define i32 @indexed(i64 %i) {
  %slot = alloca [9 x i32]
  store [2 x i32] [i32 1, i32 2], ptr %slot
  %p = getelementptr i32, ptr %slot, i64 %i
  %y = load i32, ptr %p
  ret i32 %y
}
declare void @fill(ptr)
define i32 @escaping() {
  %slot = alloca i32
  store i32 0, ptr %slot
  call void @fill(ptr %slot)
  %y = load i32, ptr %slot
  ret i32 %y
}
