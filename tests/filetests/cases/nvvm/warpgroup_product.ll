; The accumulators of `wgmma` stay in their registers from trip to trip: a copy would make ptxas wait for each product.
; RUN: -mcpu=sm_90a
; CHECK: .version 8.0
; CHECK: wgmma.fence.sync.aligned;
; CHECK-NOT: mov.b32
; CHECK: wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {[[D:.*]]}, %rd{{[0-9]+}}, %rd{{[0-9]+}}, %p{{[0-9]+}}, 1, -1, 0, 1;
; CHECK-NOT: mov.b32
; CHECK: wgmma.wait_group.sync.aligned 0;
; CHECK-NOT: mov.b32
; CHECK: st.global.v4.b32 {{.*}}, {[[D]]};
%four = type {float, float, float, float}

define ptx_kernel void @product(ptr addrspace(1) %out, i64 %a, i64 %b, i64 %end) {
entry:
  br label %loop
loop:
  %tile = phi i64 [%a, %entry], [%next, %loop]
  %c = phi %four [zeroinitializer, %entry], [%d, %loop]
  %c0 = extractvalue %four %c, 0
  %c1 = extractvalue %four %c, 1
  %c2 = extractvalue %four %c, 2
  %c3 = extractvalue %four %c, 3
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call %four @llvm.nvvm.wgmma.mma_async.f32.f16.f16(float %c0, float %c1, float %c2, float %c3,
                                                         i64 %tile, i64 %b, i1 true, i32 1, i32 -1, i32 0, i32 1)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  %next = add i64 %tile, 128
  %is_last = icmp eq i64 %next, %end
  br i1 %is_last, label %done, label %loop
done:
  %sums = call %four @llvm.nvvm.wgmma.wait_group.accumulator(%four %d, i32 0)
  store %four %sums, ptr addrspace(1) %out, align 16
  ret void
}
