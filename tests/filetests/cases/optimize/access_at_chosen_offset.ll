; A switch that picks a neighbour becomes one load.
; RUN: -mcpu=sm_80
; CHECK: ld.global
; CHECK-NOT: ld.global
; LAUNCH: k(i32 0, i32 [10 11 12 13 14 15 16] -> [10 11 12 12 14 15 16])
; LAUNCH: k(i32 1, i32 [10 11 12 13 14 15 16] -> [10 11 12 14 14 15 16])
; LAUNCH: k(i32 2, i32 [10 11 12 13 14 15 16] -> [10 11 12 10 14 15 16])
; LAUNCH: k(i32 9, i32 [10 11 12 13 14 15 16] -> [10 11 12 16 14 15 16])
define ptx_kernel void @k(i32 %way, ptr %cells) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %row = getelementptr [7 x i32], ptr %cells, i32 %t
  %here = getelementptr i32, ptr %row, i32 3
  switch i32 %way, label %south [ i32 0, label %west
                                  i32 1, label %east
                                  i32 2, label %north ]
west:
  %at.west = getelementptr i32, ptr %here, i32 -1
  %w = load i32, ptr %at.west
  br label %done
east:
  %at.east = getelementptr i32, ptr %here, i32 1
  %e = load i32, ptr %at.east
  br label %done
north:
  %at.north = getelementptr i32, ptr %here, i32 -3
  %n = load i32, ptr %at.north
  br label %done
south:
  %at.south = getelementptr i32, ptr %here, i32 3
  %s = load i32, ptr %at.south
  br label %done
done:
  %value = phi i32 [ %w, %west ], [ %e, %east ], [ %n, %north ], [ %s, %south ]
  store i32 %value, ptr %here
  ret void
}
