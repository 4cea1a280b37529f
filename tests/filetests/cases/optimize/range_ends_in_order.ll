; An end that is `inbounds` of its start is ordered by its distance.
; RUN: -mcpu=sm_80
; CHECK-NOT: setp.lt.u64
; LAUNCH: order(i64 1, i64 1, i32 [_ 0 0] -> [1 0 0])
; LAUNCH: order(i64 1, i64 0, i32 [_ 0 0] -> [0 0 0])
; LAUNCH: order(i64 1, i64 -1, i32 [_ 0 0] -> [0 0 0])
define ptx_kernel void @order(i64 %i, i64 %n, ptr %out) {
  %start = getelementptr inbounds i32, ptr %out, i64 %i
  %end = getelementptr inbounds i32, ptr %start, i64 %n
  %has_any = icmp ult ptr %start, %end
  %word = zext i1 %has_any to i32
  store i32 %word, ptr %out
  ret void
}
