; RUN: -mcpu=sm_90a
define {i32, i32} @wait(i32 %a, i32 %b) {
  %r = call {i32, i32} @llvm.nvvm.wgmma.wait_group.accumulator(i32 %a, i32 %b, i32 0)
  ret {i32, i32} %r
}
; ERROR:
; accumulators_that_fit_no_shape.ll:3:3: error: `@llvm.nvvm.wgmma.wait_group.accumulator` is `(d: [Vector<F16, 2>; n / 4], pending: const i32 in 0..=2147483647) -> [Vector<F16, 2>; n / 4]` for n = 8, 16, 24, 32, 40, ... 256, or `(d: [f32; n / 2], pending: const i32 in 0..=2147483647) -> [f32; n / 2]` for n = 8, 16, 24, 32, 40, ... 256, or `(d: [i32; n / 2], pending: const i32 in 0..=2147483647) -> [i32; n / 2]` for n = 8, 16, 24, 32, 48, ... 256
;     %r = call {i32, i32} @llvm.nvvm.wgmma.wait_group.accumulator(i32 %a, i32 %b, i32
;     ^
