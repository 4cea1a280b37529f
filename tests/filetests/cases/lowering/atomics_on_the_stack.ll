; An atomic operation works through a pointer that is into the stack on one call and global on the next.
; cpu: sm_75
; expect: 0x0000000000000001 0x0000000000000014 0x0000000000000064 0x000000000000001b

target triple = "nvptx64-nvidia-cuda"

@total = global i32 100

define i32 @bump(ptr %p) noinline {
  %old = atomicrmw add ptr %p, i32 7 seq_cst
  ret i32 %old
}

define ptx_kernel void @check(ptr %out) {
  %own = alloca i32
  store i32 1, ptr %own
  %direct = atomicrmw umax ptr %own, i32 20 monotonic
  %local = call i32 @bump(ptr %own)
  %global = call i32 @bump(ptr @total)
  %after = load i32, ptr %own
  %direct.wide = zext i32 %direct to i64
  store i64 %direct.wide, ptr %out, align 8
  %local.wide = zext i32 %local to i64
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %local.wide, ptr %out1, align 8
  %global.wide = zext i32 %global to i64
  %out2 = getelementptr i64, ptr %out, i64 2
  store i64 %global.wide, ptr %out2, align 8
  %after.wide = zext i32 %after to i64
  %out3 = getelementptr i64, ptr %out, i64 3
  store i64 %after.wide, ptr %out3, align 8
  ret void
}
