; Neighbours are joined where a parameter or an assumption gives the alignment. A load may span a word that is not used.
; RUN: -mcpu=sm_80
; CHECK: ld.global.nc.v4.b32
; CHECK: st.global.v2.b32
; LAUNCH: k(i32 1, i32 [0 0 0 0 1 2 4 8], i32 [_ _ 9 9] -> [5 8 9 9])
define ptx_kernel void @k(i32 %row, ptr noalias align 16 %in, ptr %out) {
  call void @llvm.assume(i1 true) [ "align"(ptr %out, i64 8) ]
  %a.at = getelementptr [4 x i32], ptr %in, i32 %row, i32 0
  %c.at = getelementptr [4 x i32], ptr %in, i32 %row, i32 2
  %d.at = getelementptr [4 x i32], ptr %in, i32 %row, i32 3
  %a = load i32, ptr %a.at, align 4
  %c = load i32, ptr %c.at, align 4
  %d = load i32, ptr %d.at, align 4
  %sum = add i32 %a, %c
  store i32 %sum, ptr %out, align 4
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %d, ptr %second, align 4
  ret void
}
