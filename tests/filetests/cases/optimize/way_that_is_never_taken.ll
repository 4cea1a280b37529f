; A branch to `unreachable` or to `assume(false)` goes, and what it promised is still known.
; RUN: -mcpu=sm_80
; CHECK-NOT: bra
; CHECK-NOT: trap
; LAUNCH: promised(i32 9, i32 1, i32 [_] -> [2])
define ptx_kernel void @promised(i32 %x, i32 %y, ptr %out) {
entry:
  %is_negative = icmp slt i32 %x, 0
  br i1 %is_negative, label %never, label %natural
never:
  unreachable
natural:
  %is_one = icmp eq i32 %y, 1
  br i1 %is_one, label %work, label %denied
denied:
  call void @llvm.assume(i1 false)
  call void @llvm.trap()
  unreachable
work:
  %quarter = sdiv i32 %x, 4
  store i32 %quarter, ptr %out
  ret void
}
