; The store dominates the loop's latch, but the loop can be left before it. Its address must not be touched.
; RUN: -mcpu=sm_80
; LAUNCH: k(i32 1, i64 4096, i32 [7])
define ptx_kernel void @k(i32 %leave, i64 %far, ptr %out) {
entry:
  %leaves = icmp ne i32 %leave, 0
  %again = icmp eq i32 %leave, 2
  %at = getelementptr i32, ptr %out, i64 %far
  br label %head
head:
  br i1 %leaves, label %second, label %first
second:
  br i1 %leaves, label %done, label %first
first:
  store i32 1, ptr %at
  br i1 %again, label %second, label %head
done:
  ret void
}
