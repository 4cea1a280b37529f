; Debug information never breaks the code: not a value that is named before it exists, nor scopes and types in a circle.
; RUN: -O0 -mcpu=sm_80
; CHECK: .section .debug_info
; LAUNCH: k(i32 [1] -> [2])
define ptx_kernel void @k(ptr %p) !dbg !2 {
  call void @llvm.dbg.value(metadata i32 %next, metadata !3, metadata !DIExpression()), !dbg !5
  %x = load i32, ptr %p, !dbg !5
  call void @llvm.dbg.value(metadata !DIArgList(i32 %x, i32 %x), metadata !8, metadata !DIExpression()), !dbg !5
  %next = add i32 %x, 1, !dbg !6
  store i32 %next, ptr %p, !dbg !5
  ret void
}

!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.c", directory: "")
!2 = distinct !DISubprogram(name: "k", file: !1, line: 1, unit: !0)
!3 = !DILocalVariable(name: "next", scope: !2, type: !4)
!4 = distinct !DICompositeType(tag: DW_TAG_structure_type, scope: !4, baseType: !4, elements: !{!4})
!5 = !DILocation(line: 2, scope: !2)
!6 = distinct !DILocation(line: 3, scope: !7, inlinedAt: !6)
!7 = distinct !DILexicalBlock(scope: !7, file: !1)
!8 = !DILocalVariable(name: "sum", scope: !2, type: !4)
