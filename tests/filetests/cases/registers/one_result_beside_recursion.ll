; With recursion, results after the first go through memory, and a first that is a predicate is widened.
; RUN: --abi=registers
; CHECK: .func (.reg .b16 %rh0) count(
; CHECK-NEXT: .param .b32
; CHECK-NEXT: .param .b64
; LAUNCH: k(i32 5, i32 [_] -> [5])
define internal { i1, i32 } @count(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %step
base:
  ret { i1, i32 } { i1 true, i32 0 }
step:
  %m = sub i32 %n, 1
  %rest = call { i1, i32 } @count(i32 %m)
  %steps = extractvalue { i1, i32 } %rest, 1
  %more = add i32 %steps, 1
  %result = insertvalue { i1, i32 } %rest, i32 %more, 1
  ret { i1, i32 } %result
}
define ptx_kernel void @k(i32 %n, ptr %out) {
  %both = call { i1, i32 } @count(i32 %n)
  %valid = extractvalue { i1, i32 } %both, 0
  %steps = extractvalue { i1, i32 } %both, 1
  %result = select i1 %valid, i32 %steps, i32 -1
  store i32 %result, ptr %out
  ret void
}
