; Lines become `.file` and `.loc`. The target does not say `debug`, which would stop ptxas from optimising.
; CHECK: .target sm_75{{$}}
; CHECK: .file 1 "/src/kernel.cu"
; CHECK: .loc 1 7 12
; CHECK-NEXT: mul.lo.s32
; CHECK-NOT: .loc
; CHECK: xor.b32
; CHECK-NEXT: .loc 1 8 3
define i32 @lines(i32 %x) !dbg !3 {
  %square = mul i32 %x, %x, !dbg !4
  %mixed = xor i32 %square, %x, !dbg !4
  ret i32 %mixed, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "kernel.cu", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "lines", file: !1, line: 6, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 7, column: 12, scope: !3)
!5 = !DILocation(line: 8, column: 3, scope: !3)
