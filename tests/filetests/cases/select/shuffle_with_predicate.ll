; One instruction defines both members of the result.
; RUN: -mcpu=sm_80
; CHECK: shfl.sync.down.b32 [[VALUE:%r[0-9]+]]|[[VALID:%p[0-9]+]], {{%r[0-9]+}}, 30, 31, -1;
; CHECK: selp.b32 {{%r[0-9]+}}, [[VALUE]], -1, [[VALID]];
; LAUNCH: shuffle<<<1, 32>>>(i32 [_*32] -> [30 31 -1*30])
define ptx_kernel void @shuffle(ptr %out) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %pair = call { i32, i1 } @llvm.nvvm.shfl.sync.down.i32p(i32 -1, i32 %lane, i32 30, i32 31)
  %value = extractvalue { i32, i1 } %pair, 0
  %valid = extractvalue { i32, i1 } %pair, 1
  %result = select i1 %valid, i32 %value, i32 -1
  %slot = getelementptr i32, ptr %out, i32 %lane
  store i32 %result, ptr %slot
  ret void
}
