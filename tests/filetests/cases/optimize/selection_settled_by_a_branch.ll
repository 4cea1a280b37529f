; Behind the branch on `%n > 31`, the selection on `%n < 32` has made its choice.
; RUN: -mcpu=sm_80
; CHECK-NOT: selp
; LAUNCH: write(i32 32, i32 [0] -> [32])
; LAUNCH: write(i32 -1, i32 [0] -> [-1])
; LAUNCH: write(i32 31, i32 [0])
define ptx_kernel void @write(i32 %n, ptr %out) {
entry:
  %is_short = icmp ult i32 %n, 32
  %place = select i1 %is_short, ptr null, ptr %out
  %is_long = icmp ugt i32 %n, 31
  br i1 %is_long, label %store, label %done
store:
  store i32 %n, ptr %place
  br label %done
done:
  ret void
}
