; Zig copies an optional to read it. The original is cut as its copies are, not into bytes. A constant may stand for it.
; RUN: -mcpu=sm_80
; CHECK-NOT: prmt
; CHECK-NOT: .local
; LAUNCH: latest(i32 1, f32 2.5, f32 [_ _] -> [2.5 1])
; LAUNCH: latest(i32 0, f32 2.5, f32 [_ _] -> [0 0])
; LAUNCH: or_default(i32 1, f32 2.5, f32 [_] -> [2.5])
; LAUNCH: or_default(i32 0, f32 2.5, f32 [_] -> [0])
@none = private constant { float, i8, [3 x i8] } zeroinitializer, align 4

define ptx_kernel void @latest(i32 %has, float %x, ptr %out) {
entry:
  %kept = alloca { float, i8, [3 x i8] }, align 4
  %new = alloca { float, i8, [3 x i8] }, align 4
  %read = alloca { float, i8, [3 x i8] }, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %kept, ptr align 4 @none, i64 8, i1 false)
  %is_given = icmp ne i32 %has, 0
  br i1 %is_given, label %set, label %get
set:
  store float %x, ptr %new
  %new_tag = getelementptr i8, ptr %new, i64 4
  store i8 1, ptr %new_tag
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %kept, ptr align 4 %new, i64 8, i1 false)
  br label %get
get:
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %read, ptr align 4 %kept, i64 8, i1 false)
  %value = load float, ptr %read
  %read_tag = getelementptr i8, ptr %read, i64 4
  %tag = load i8, ptr %read_tag
  store float %value, ptr %out
  %number = uitofp i8 %tag to float
  %second = getelementptr float, ptr %out, i64 1
  store float %number, ptr %second
  ret void
}

define ptx_kernel void @or_default(i32 %has, float %x, ptr %out) {
entry:
  %own = alloca float
  %is_given = icmp ne i32 %has, 0
  br i1 %is_given, label %set, label %get
set:
  store float %x, ptr %own
  br label %get
get:
  %p = phi ptr [ %own, %set ], [ @none, %entry ]
  %value = load float, ptr %p
  store float %value, ptr %out
  ret void
}
