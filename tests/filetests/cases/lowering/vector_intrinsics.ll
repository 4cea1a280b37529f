; The intrinsics that were made for scalable vectors work on fixed ones.
; RUN: -mcpu=sm_80
; LAUNCH: step(i32 [0 0 0 0] -> [0 1 2 3], i32 0)
; LAUNCH: halves(i32 [10 20 30 40] -> [30 40 3 4], i32 0)
; LAUNCH: reverse(i32 [10 20 30 40] -> [40 30 20 10], i32 0)
; LAUNCH: splice(i32 [10 20 30 40] -> [40 1 2 3], i32 0)
; LAUNCH: splice_left(i32 [10 20 30 40] -> [40 1 2 3], i32 3)
; LAUNCH: splice_left(i32 [10 20 30 40] -> [1 2 3 4], i32 4)
; LAUNCH: splice_right(i32 [10 20 30 40] -> [30 40 1 2], i32 2)
; LAUNCH: weave(i32 [10 20 30 40] -> [20 1 40 2], i32 0)
; LAUNCH: active(i32 [0 0 0 0] -> [1 1 0 0], i32 -3)
; LAUNCH: active(i32 [0 0 0 0] -> [1 1 1 1], i32 5)
; LAUNCH: length(i32 [0] -> [3], i32 3)
; LAUNCH: length(i32 [0] -> [4], i32 9)
; LAUNCH: trailing(i32 [0] -> [2], i32 12)
; LAUNCH: trailing(i32 [0] -> [4], i32 0)
; LAUNCH: last(i32 [10 20 30 40] -> [30 20 30 40], i32 6)
; LAUNCH: last(i32 [10 20 30 40] -> [7 20 30 40], i32 0)
; LAUNCH: compress(i32 [10 20 30 40] -> [20 40 3 4], i32 10)
; LAUNCH: match(i32 [10 20 30 40] -> [0 1 0 0], i32 7)
; LAUNCH: partial(i32 [10 20 30 40] -> [41 62 30 40], i32 0)
define ptx_kernel void @step(ptr %p, i32 %n) {
  %r = call <4 x i32> @llvm.stepvector.v4i32()
  store <4 x i32> %r, ptr %p, align 4
  ret void
}

define ptx_kernel void @halves(ptr %p, i32 %n) {
  %v = load <4 x i32>, ptr %p, align 4
  %high = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %v, i64 2)
  %r = call <4 x i32> @llvm.experimental.vector.insert.v4i32.v2i32(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <2 x i32> %high, i64 0)
  store <4 x i32> %r, ptr %p, align 4
  ret void
}

define ptx_kernel void @reverse(ptr %p, i32 %n) {
  %v = load <4 x i32>, ptr %p, align 4
  %r = call <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32> %v)
  store <4 x i32> %r, ptr %p, align 4
  ret void
}

define ptx_kernel void @splice(ptr %p, i32 %n) {
  %v = load <4 x i32>, ptr %p, align 4
  %r = call <4 x i32> @llvm.vector.splice.v4i32(<4 x i32> %v, <4 x i32> <i32 1, i32 2, i32 3, i32 4>, i32 -1)
  store <4 x i32> %r, ptr %p, align 4
  ret void
}

define ptx_kernel void @splice_left(ptr %p, i32 %n) {
  %v = load <4 x i32>, ptr %p, align 4
  %r = call <4 x i32> @llvm.vector.splice.left.v4i32(<4 x i32> %v, <4 x i32> <i32 1, i32 2, i32 3, i32 4>, i32 %n)
  store <4 x i32> %r, ptr %p, align 4
  ret void
}

define ptx_kernel void @splice_right(ptr %p, i32 %n) {
  %v = load <4 x i32>, ptr %p, align 4
  %r = call <4 x i32> @llvm.vector.splice.right.v4i32(<4 x i32> %v, <4 x i32> <i32 1, i32 2, i32 3, i32 4>, i32 %n)
  store <4 x i32> %r, ptr %p, align 4
  ret void
}

define ptx_kernel void @weave(ptr %p, i32 %n) {
  %v = load <4 x i32>, ptr %p, align 4
  %parts = call { <2 x i32>, <2 x i32> } @llvm.vector.deinterleave2.v4i32(<4 x i32> %v)
  %odd = extractvalue { <2 x i32>, <2 x i32> } %parts, 1
  %r = call <4 x i32> @llvm.vector.interleave2.v4i32(<2 x i32> %odd, <2 x i32> <i32 1, i32 2>)
  store <4 x i32> %r, ptr %p, align 4
  ret void
}

define ptx_kernel void @active(ptr %p, i32 %n) {
  %m = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %n, i32 -1)
  %r = zext <4 x i1> %m to <4 x i32>
  store <4 x i32> %r, ptr %p, align 4
  ret void
}

define ptx_kernel void @length(ptr %p, i32 %n) {
  %r = call i32 @llvm.experimental.get.vector.length.i32(i32 %n, i32 4, i1 false)
  store i32 %r, ptr %p, align 4
  ret void
}

define ptx_kernel void @trailing(ptr %p, i32 %n) {
  %bits = trunc i32 %n to i4
  %m = bitcast i4 %bits to <4 x i1>
  %r = call i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1> %m, i1 false)
  store i32 %r, ptr %p, align 4
  ret void
}

define ptx_kernel void @last(ptr %p, i32 %n) {
  %v = load <4 x i32>, ptr %p, align 4
  %bits = trunc i32 %n to i4
  %m = bitcast i4 %bits to <4 x i1>
  %r = call i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32> %v, <4 x i1> %m, i32 7)
  store i32 %r, ptr %p, align 4
  ret void
}

define ptx_kernel void @compress(ptr %p, i32 %n) {
  %v = load <4 x i32>, ptr %p, align 4
  %bits = trunc i32 %n to i4
  %m = bitcast i4 %bits to <4 x i1>
  %r = call <4 x i32> @llvm.experimental.vector.compress.v4i32(<4 x i32> %v, <4 x i1> %m, <4 x i32> <i32 1, i32 2, i32 3, i32 4>)
  store <4 x i32> %r, ptr %p, align 4
  ret void
}

define ptx_kernel void @match(ptr %p, i32 %n) {
  %v = load <4 x i32>, ptr %p, align 4
  %bits = trunc i32 %n to i4
  %m = bitcast i4 %bits to <4 x i1>
  %found = call <4 x i1> @llvm.experimental.vector.match.v4i32.v2i32(<4 x i32> %v, <2 x i32> <i32 40, i32 20>, <4 x i1> %m)
  %r = zext <4 x i1> %found to <4 x i32>
  store <4 x i32> %r, ptr %p, align 4
  ret void
}

define ptx_kernel void @partial(ptr %p, i32 %n) {
  %v = load <4 x i32>, ptr %p, align 4
  %r = call <2 x i32> @llvm.vector.partial.reduce.add.v2i32.v4i32(<2 x i32> <i32 1, i32 2>, <4 x i32> %v)
  store <2 x i32> %r, ptr %p, align 4
  ret void
}
