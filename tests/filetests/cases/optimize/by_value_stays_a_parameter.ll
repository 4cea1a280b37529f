; By-value parameters need no stack when one of two is chosen, or one is handed on. A pointer in one stays global.
; RUN: -mcpu=sm_80
; CHECK-NOT: .local
; CHECK: .entry nullable
; CHECK: {{(atom|red)\S*\.global}}
; LAUNCH: chosen(i32 {1 2}, i32 {3 4}, i32 1, i32 [_] -> [4])
; LAUNCH: handed_on(i32 {5 6 7 8}, i32 2, i32 [_] -> [7])
define ptx_kernel void @chosen(ptr byval([2 x i32]) %a, ptr byval([2 x i32]) %b, i32 %which, ptr %out) {
  %is_first = icmp eq i32 %which, 0
  %view = select i1 %is_first, ptr %a, ptr %b
  %at = getelementptr i32, ptr %view, i32 1
  %value = load i32, ptr %at
  store i32 %value, ptr %out
  ret void
}

define ptx_kernel void @handed_on(ptr byval([4 x i32]) %table, i32 %index, ptr %out) {
  %value = call i32 @look_up(ptr byval([4 x i32]) %table, i32 %index)
  store i32 %value, ptr %out
  ret void
}

define internal i32 @look_up(ptr byval([4 x i32]) %table, i32 %index) {
  %at = getelementptr i32, ptr %table, i32 %index
  %value = load i32, ptr %at
  ret i32 %value
}

define ptx_kernel void @nullable(ptr byval({ ptr }) %view, i1 %has_data) {
  %data = load ptr, ptr %view
  %maybe = select i1 %has_data, ptr %data, ptr null
  %old = atomicrmw add ptr %maybe, i32 1 monotonic
  ret void
}
