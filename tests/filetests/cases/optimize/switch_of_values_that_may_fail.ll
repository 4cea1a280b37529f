; A switch whose cases have no gap and only choose values needs one branch, for its default. A block has a thread.
; RUN: -mcpu=sm_80
; CHECK-NOT: brx
; CHECK-NOT: 777
; LAUNCH: pick(i32 -3, i32 5, i32 [_] -> [-1])
; LAUNCH: pick(i32 -2, i32 5, i32 [_] -> [5])
; LAUNCH: pick(i32 -1, i32 5, i32 [_] -> [20])
; LAUNCH: pick(i32 0, i32 5, i32 [_] -> [30])
; LAUNCH: pick(i32 1, i32 5, i32 [_] -> [5])
; LAUNCH: pick(i32 2, i32 5, i32 [_] -> [20])
; LAUNCH: pick(i32 3, i32 5, i32 [_] -> [-1])
define ptx_kernel void @pick(i32 %key, i32 %given, ptr %out) {
entry:
  switch i32 %key, label %fail [ i32 -2, label %join
                                 i32 -1, label %second
                                 i32 0, label %third
                                 i32 1, label %join
                                 i32 2, label %second ]
second:
  br label %join
third:
  br label %join
join:
  %value = phi i32 [ %given, %entry ], [ %given, %entry ], [ 20, %second ], [ 30, %third ]
  %threads = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %is_empty = icmp eq i32 %threads, 0
  %result = select i1 %is_empty, i32 777, i32 %value
  store i32 %result, ptr %out
  ret void
fail:
  store volatile i32 -1, ptr %out
  ret void
}
