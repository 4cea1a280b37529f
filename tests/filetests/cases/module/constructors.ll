; The loader finds constructors and destructors by name, and runs them through a kernel for each kind.
; CHECK-DAG: .const {{.*}} __init_array_object_set_up_{{[0-9a-f]+}}_101[1] = {set_up};
; CHECK-DAG: .const {{.*}} __fini_array_object_tear_down_{{[0-9a-f]+}}_65535[1] = {tear_down};
; CHECK-DAG: .entry nvptx$device$init(
; CHECK-DAG: .entry nvptx$device$fini(
; LAUNCH: loader()
; LAUNCH: nvptx$device$init()
; LAUNCH: read(i32 [_] -> [0x12])
; LAUNCH: nvptx$device$fini()
; LAUNCH: read(i32 [_] -> [0x1221])
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 101, ptr @set_up, ptr null }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @tear_down, ptr null }]
@__init_array_start = external addrspace(1) global ptr
@__init_array_end = external addrspace(1) global ptr
@__fini_array_start = external addrspace(1) global ptr
@__fini_array_end = external addrspace(1) global ptr
@array = addrspace(1) global [2 x ptr] [ptr @set_up, ptr @tear_down]
@log = addrspace(1) global i32 0

define internal void @append(i32 %digit) {
  %old = load i32, ptr addrspace(1) @log
  %shifted = shl i32 %old, 4
  %new = or i32 %shifted, %digit
  store i32 %new, ptr addrspace(1) @log
  ret void
}

define internal void @set_up() {
  call void @append(i32 1)
  ret void
}

define internal void @tear_down() {
  call void @append(i32 2)
  ret void
}

; Gives both kernels the same array, which one walks forwards and the other backwards.
define ptx_kernel void @loader() {
  %start = addrspacecast ptr addrspace(1) @array to ptr
  %end = getelementptr ptr, ptr %start, i64 2
  store ptr %start, ptr addrspace(1) @__init_array_start
  store ptr %end, ptr addrspace(1) @__init_array_end
  store ptr %start, ptr addrspace(1) @__fini_array_start
  store ptr %end, ptr addrspace(1) @__fini_array_end
  ret void
}

define ptx_kernel void @read(ptr %out) {
  %log = load i32, ptr addrspace(1) @log
  store i32 %log, ptr %out
  ret void
}
