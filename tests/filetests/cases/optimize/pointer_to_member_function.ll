; The test for a virtual function is settled, and the call inlined.
; RUN: -mcpu=sm_80
; CHECK-NOT: call
; LAUNCH: member(i32 [4] -> [5])
define internal void @bump(ptr %this) align 2 {
  %x = load i32, ptr %this
  %y = add i32 %x, 1
  store i32 %y, ptr %this
  ret void
}

define ptx_kernel void @member(ptr %this) {
entry:
  %word = ptrtoint ptr @bump to i64
  %bit = and i64 %word, 1
  %is_virtual = icmp ne i64 %bit, 0
  br i1 %is_virtual, label %virtual, label %run
virtual:
  %table = load ptr, ptr %this
  %found = load ptr, ptr %table
  br label %run
run:
  %function = phi ptr [ %found, %virtual ], [ @bump, %entry ]
  call void %function(ptr %this)
  ret void
}
