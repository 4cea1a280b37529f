; Atomic operations on bytes and halfwords are signed where they should be, and spare their neighbours.
; cpu: sm_75
; expect: 0x00000000000000f0 0x0000000000007fff 0x08070000040205ff

target triple = "nvptx64-nvidia-cuda"

@cells = global [8 x i8] c"\01\F0\03\04\FF\7F\07\08", align 8

define ptx_kernel void @check(ptr %out) {
  %second = getelementptr i8, ptr @cells, i64 1
  %third = getelementptr i8, ptr @cells, i64 2
  %half = getelementptr i8, ptr @cells, i64 4
  %last = getelementptr i8, ptr @cells, i64 6
  %old = atomicrmw max ptr %second, i8 5 seq_cst
  %masked = atomicrmw and ptr %third, i8 2 monotonic
  %sum = atomicrmw add ptr %half, i16 -32767 acq_rel
  %missed = cmpxchg ptr %last, i16 7, i16 0 seq_cst seq_cst
  %hit = cmpxchg ptr @cells, i8 1, i8 -1 acquire monotonic
  %all = load i64, ptr @cells
  %old.wide = zext i8 %old to i64
  store i64 %old.wide, ptr %out, align 8
  %sum.wide = zext i16 %sum to i64
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %sum.wide, ptr %out1, align 8
  %out2 = getelementptr i64, ptr %out, i64 2
  store i64 %all, ptr %out2, align 8
  ret void
}
