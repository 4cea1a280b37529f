; Under -mtriple, another target's layout gives way to that of nvptx64.
; RUN: -mcpu=sm_80 -mtriple=nvptx64-nvidia-cuda -nvptx-short-ptr
; expect: 16 8 4
target datalayout = "E-m:e-p:32:32-i64:32-n32"
target triple = "powerpc-unknown-linux"
define ptx_kernel void @check(ptr %out) {
  %p0 = getelementptr i64, ptr %out, i64 0
  store i64 ptrtoint (ptr getelementptr ({ i8, i64 }, ptr null, i32 1) to i64), ptr %p0
  %p1 = getelementptr i64, ptr %out, i64 1
  store i64 ptrtoint (ptr getelementptr (ptr, ptr null, i32 1) to i64), ptr %p1
  %p2 = getelementptr i64, ptr %out, i64 2
  store i64 ptrtoint (ptr getelementptr (ptr addrspace(3), ptr null, i32 1) to i64), ptr %p2
  ret void
}
