; An older layout aligns wide integers to 8 bytes, and any may say otherwise of vectors. The flag yields to the layout.
; RUN: -mcpu=sm_80 -nvptx-short-ptr
; expect: 24 40 16 8
target datalayout = "e-i64:64-v96:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @check(ptr %out) {
  %p0 = getelementptr i64, ptr %out, i64 0
  store i64 ptrtoint (ptr getelementptr ({ i8, i128 }, ptr null, i32 1) to i64), ptr %p0
  %p1 = getelementptr i64, ptr %out, i64 1
  store i64 ptrtoint (ptr getelementptr ({ i8, i256 }, ptr null, i32 1) to i64), ptr %p1
  %p2 = getelementptr i64, ptr %out, i64 2
  store i64 ptrtoint (ptr getelementptr ({ i8, <3 x float> }, ptr null, i32 1) to i64), ptr %p2
  %p3 = getelementptr i64, ptr %out, i64 3
  store i64 ptrtoint (ptr getelementptr (ptr addrspace(3), ptr null, i32 1) to i64), ptr %p3
  ret void
}
