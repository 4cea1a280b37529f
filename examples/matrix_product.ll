; c = a * b for n by n matrices, where n is a multiple of 8. A block of 8 by 8 threads makes one tile of c, from
; tiles of a and b that it copies to shared memory.
target triple = "nvptx64-nvidia-cuda"

@a.tile = internal addrspace(3) global [8 x [8 x float]] undef, align 16
@b.tile = internal addrspace(3) global [8 x [8 x float]] undef, align 16

define internal ptr @element(ptr %matrix, i32 %n, i32 %row, i32 %column) {
  %start = mul nsw i32 %row, %n
  %index = add nsw i32 %start, %column
  %at = getelementptr inbounds float, ptr %matrix, i32 %index
  ret ptr %at
}

define ptx_kernel void @matrix_product(i32 %n, ptr noalias readonly %a, ptr noalias readonly %b, ptr noalias %c)
    "nvvm.reqntid"="8,8" {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %y = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %block.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %block.y = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  %left = shl nsw i32 %block.x, 3
  %top = shl nsw i32 %block.y, 3
  %column = add nsw i32 %left, %x
  %row = add nsw i32 %top, %y
  %a.slot = getelementptr inbounds [8 x float], ptr addrspace(3) @a.tile, i32 %y, i32 %x
  %b.slot = getelementptr inbounds [8 x float], ptr addrspace(3) @b.tile, i32 %y, i32 %x
  br label %tile

tile:
  %start = phi i32 [ 0, %entry ], [ %start.next, %tile.done ]
  %sum.before = phi float [ 0.0, %entry ], [ %sum.next, %tile.done ]
  %a.column = add nsw i32 %start, %x
  %b.row = add nsw i32 %start, %y
  %a.at = call ptr @element(ptr %a, i32 %n, i32 %row, i32 %a.column)
  %b.at = call ptr @element(ptr %b, i32 %n, i32 %b.row, i32 %column)
  %a.element = load float, ptr %a.at
  %b.element = load float, ptr %b.at
  store float %a.element, ptr addrspace(3) %a.slot
  store float %b.element, ptr addrspace(3) %b.slot
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br label %term

term:
  %k = phi i32 [ 0, %tile ], [ %k.next, %term ]
  %sum = phi float [ %sum.before, %tile ], [ %sum.next, %term ]
  %a.k.at = getelementptr inbounds [8 x float], ptr addrspace(3) @a.tile, i32 %y, i32 %k
  %b.k.at = getelementptr inbounds [8 x float], ptr addrspace(3) @b.tile, i32 %k, i32 %x
  %a.k = load float, ptr addrspace(3) %a.k.at
  %b.k = load float, ptr addrspace(3) %b.k.at
  %sum.next = call float @llvm.fma.f32(float %a.k, float %b.k, float %sum)
  %k.next = add nuw nsw i32 %k, 1
  %more.terms = icmp ult i32 %k.next, 8
  br i1 %more.terms, label %term, label %tile.done

tile.done:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %start.next = add nuw nsw i32 %start, 8
  %more.tiles = icmp slt i32 %start.next, %n
  br i1 %more.tiles, label %tile, label %done

done:
  %c.at = call ptr @element(ptr %c, i32 %n, i32 %row, i32 %column)
  store float %sum.next, ptr %c.at
  ret void
}
