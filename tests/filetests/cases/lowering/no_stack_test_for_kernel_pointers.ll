; Though a stack address escapes, a pointer from the host is not tested for being one.
; RUN: -mcpu=sm_80 -O0
; CHECK-NOT: isspacep
; CHECK: atom.relaxed.sys.add.u32
; CHECK: isspacep.local
declare ptr @choose(ptr)

define ptx_kernel void @count(ptr %counters) {
  %own = alloca i32
  %unknown = call ptr @choose(ptr %own)
  %second = getelementptr i32, ptr %counters, i64 1
  %a = atomicrmw add ptr %second, i32 1 monotonic
  %b = atomicrmw add ptr %unknown, i32 1 monotonic
  ret void
}
