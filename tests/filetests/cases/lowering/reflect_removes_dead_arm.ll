; The arm for another GPU goes before its unknown intrinsic is met, at every level of optimisation.
; cpu: sm_75
; expect: 0x00000000000002ee

target triple = "nvptx64-nvidia-cuda"

@name = private constant [12 x i8] c"__CUDA_ARCH\00"

declare i32 @__nvvm_reflect(ptr)
declare i32 @llvm.nvvm.of.the.future()

define ptx_kernel void @check(ptr %out) {
entry:
  %arch = call i32 @__nvvm_reflect(ptr @name)
  %is_new = icmp uge i32 %arch, 9000
  br i1 %is_new, label %new, label %join
new:
  %guess = call i32 @llvm.nvvm.of.the.future()
  br label %join
join:
  %r = phi i32 [ %guess, %new ], [ %arch, %entry ]
  %r.wide = zext i32 %r to i64
  store i64 %r.wide, ptr %out, align 8
  ret void
}
