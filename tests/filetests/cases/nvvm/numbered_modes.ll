; Numba's shuffle and vote take their mode as a number.
; LAUNCH: modes<<<1, 32>>>(i32 [_*5] -> [5 0 1 7 1])
define ptx_kernel void @modes(ptr %out) {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %indexed = call { i32, i1 } @llvm.nvvm.shfl.sync.i32(i32 -1, i32 0, i32 %lane, i32 5, i32 31)
  %up = call { i32, i1 } @llvm.nvvm.shfl.sync.i32(i32 -1, i32 1, i32 %lane, i32 1, i32 0)
  %down = call { i32, i1 } @llvm.nvvm.shfl.sync.i32(i32 -1, i32 2, i32 %lane, i32 1, i32 31)
  %low = icmp ult i32 %lane, 3
  %ballot = call { i32, i1 } @llvm.nvvm.vote.sync(i32 -1, i32 3, i1 %low)
  %any = call { i32, i1 } @llvm.nvvm.vote.sync(i32 -1, i32 1, i1 %low)
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %store, label %done
store:
  %a = extractvalue { i32, i1 } %indexed, 0
  %b = extractvalue { i32, i1 } %up, 0
  %c = extractvalue { i32, i1 } %down, 0
  %d = extractvalue { i32, i1 } %ballot, 0
  %some = extractvalue { i32, i1 } %any, 1
  %e = zext i1 %some to i32
  %0 = insertvalue [5 x i32] poison, i32 %a, 0
  %1 = insertvalue [5 x i32] %0, i32 %b, 1
  %2 = insertvalue [5 x i32] %1, i32 %c, 2
  %3 = insertvalue [5 x i32] %2, i32 %d, 3
  %4 = insertvalue [5 x i32] %3, i32 %e, 4
  store [5 x i32] %4, ptr %out
  br label %done
done:
  ret void
}
