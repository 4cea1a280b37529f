; A kernel lends a parameter itself to a function that only loads from it. One that may write or keep it gets a copy.
; RUN: -mcpu=sm_80 -mattr=+ptx80
; CHECK-LABEL: .entry lends
; CHECK-NOT: .local
; CHECK-LABEL: .entry gives
; CHECK: .local
; CHECK-LABEL: .entry leaks
; CHECK: .local
; LAUNCH: lends(i32 {5 7}, i32 1, i32 [_] -> [7])
; LAUNCH: gives(i32 {5 7}, i32 1, i32 [_] -> [8])
; LAUNCH: leaks(i32 {5 7}, i32 1, i32 [_] -> [9])
define internal ptr @element(ptr %table, i32 %i) noinline {
  %p = getelementptr i32, ptr %table, i32 %i
  ret ptr %p
}

define internal i32 @read(ptr %table, i32 %i) noinline {
  %p = getelementptr i32, ptr %table, i32 %i
  %x = load i32, ptr %p
  ret i32 %x
}

define internal i32 @read_further(i32 %i, ptr %table) noinline {
  %x = call i32 @read(ptr %table, i32 %i)
  ret i32 %x
}

define internal i32 @write_and_read(ptr %table, i32 %i) noinline {
  %p = getelementptr i32, ptr %table, i32 1
  store i32 8, ptr %p
  %x = call i32 @read(ptr %table, i32 %i)
  ret i32 %x
}

define ptx_kernel void @lends(ptr byval([2 x i32]) align 4 %table, i32 %i, ptr %out) {
  %x = call i32 @read_further(i32 %i, ptr %table)
  store i32 %x, ptr %out
  ret void
}

define ptx_kernel void @gives(ptr byval([2 x i32]) align 4 %table, i32 %i, ptr %out) {
  %x = call i32 @write_and_read(ptr %table, i32 %i)
  store i32 %x, ptr %out
  ret void
}

define ptx_kernel void @leaks(ptr byval([2 x i32]) align 4 %table, i32 %i, ptr %out) {
  %p = call ptr @element(ptr %table, i32 %i)
  store i32 9, ptr %p
  %x = call i32 @read(ptr %table, i32 %i)
  store i32 %x, ptr %out
  ret void
}
