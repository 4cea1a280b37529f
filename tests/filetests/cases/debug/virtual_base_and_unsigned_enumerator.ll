; The offset of a virtual base is read from the virtual table, and the greatest `unsigned long` is not -1.
; RUN: -O0 -mcpu=sm_80
; CHECK: .section .debug_info
; CHECK-DAG: 18, 6, 16, 24, 28, 6, 34
; CHECK-DAG: 255, 255, 255, 255, 255, 255, 255, 255
@x = addrspace(1) global [16 x i8] zeroinitializer, !dbg !2

define ptx_kernel void @k() !dbg !10 {
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, globals: !{!2}, enums: !{!7})
!1 = !DIFile(filename: "k.cu", directory: "")
!2 = !DIGlobalVariableExpression(var: !3, expr: !DIExpression())
!3 = distinct !DIGlobalVariable(name: "x", scope: !0, type: !4, isDefinition: true)
!4 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Derived", size: 128, elements: !{!5})
!5 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !4, baseType: !6, offset: 24, flags: DIFlagVirtual)
!6 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Base", size: 32)
!7 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Mask", baseType: !8, size: 64, elements: !{!9})
!8 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!9 = !DIEnumerator(name: "all", value: 18446744073709551615, isUnsigned: true)
!10 = distinct !DISubprogram(name: "k", file: !1, line: 1, unit: !0)
!11 = !DILocation(line: 2, scope: !10)
