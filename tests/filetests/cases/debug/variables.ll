; Without optimisation, full debug information becomes DWARF, and every variable has a place in memory.
; Optimised code keeps its lines, and no `debug` that would stop ptxas from optimising.
; RUN(FULL): -O0 -mcpu=sm_80
; RUN(LINES): -O2 -mcpu=sm_80
; FULL: .target sm_80, debug
; FULL: .section .debug_info
; FULL-DAG: .b64 $slot0_{{[0-9]+}}
; FULL-DAG: .b64 tile
; LINES-NOT: debug
; LINES: .loc 1 12 3
; LINES-NOT: .debug_info
; LAUNCH: scale(i32 [0] -> [14], i32 7)
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [4 x i32] undef, align 4, !dbg !30
@count = addrspace(1) global i32 0, !dbg !32

define ptx_kernel void @scale(ptr %out, i32 %x) !dbg !10 {
  %out.slot = alloca ptr
  %pair = alloca { i32, i32 }
  store ptr %out, ptr %out.slot
    #dbg_declare(ptr %out.slot, !11, !DIExpression(), !15)
    #dbg_value(i32 %x, !12, !DIExpression(), !15)
  store i32 %x, ptr addrspace(3) @tile, !dbg !15
    #dbg_declare(ptr %pair, !14, !DIExpression(), !16)
  store { i32, i32 } { i32 1, i32 2 }, ptr %pair, !dbg !16
  %y = call i32 @twice(i32 %x, ptr byval({ i32, i32 }) %pair), !dbg !16
  store i32 %y, ptr %out, !dbg !17
  ret void, !dbg !17
}

define i32 @twice(i32 %n, ptr byval({ i32, i32 }) %pair) !dbg !20 {
  %n.slot = alloca i32
  store i32 %n, ptr %n.slot
    #dbg_declare(ptr %n.slot, !21, !DIExpression(), !23)
    #dbg_declare(ptr %pair, !22, !DIExpression(), !23)
  %sum = call i32 @add(i32 %n), !dbg !23
  ret i32 %sum, !dbg !23
}

define internal i32 @add(i32 %a) alwaysinline !dbg !25 {
  %a.slot = alloca i32
  store i32 %a, ptr %a.slot, !dbg !27
    #dbg_declare(ptr %a.slot, !26, !DIExpression(), !27)
  %sum = add i32 %a, %a, !dbg !27
  ret i32 %sum, !dbg !27
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "a front end", emissionKind: FullDebug, enums: !{!9}, globals: !{!30, !32})
!1 = !DIFile(filename: "scale.cu", directory: "/source")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !3, size: 64)
!5 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Pair", scope: !8, file: !1, line: 1, size: 64, elements: !{!6, !7})
!6 = !DIDerivedType(tag: DW_TAG_member, name: "first", scope: !5, file: !1, line: 1, baseType: !3, size: 32)
!7 = !DIDerivedType(tag: DW_TAG_member, name: "second", scope: !5, file: !1, line: 1, baseType: !3, size: 32, offset: 32)
!8 = !DINamespace(name: "shapes", scope: null)
!9 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Sign", file: !1, line: 2, baseType: !3, size: 32, elements: !{!DIEnumerator(name: "Minus", value: -3)})

!10 = distinct !DISubprogram(name: "scale", scope: !1, file: !1, line: 8, type: !DISubroutineType(types: !{null, !4, !3}), spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "out", arg: 1, scope: !10, file: !1, line: 8, type: !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !4))
!12 = !DILocalVariable(name: "x", arg: 2, scope: !10, file: !1, line: 8, type: !3)
!13 = distinct !DILexicalBlock(scope: !10, file: !1, line: 10, column: 3)
!14 = !DILocalVariable(name: "pair", scope: !13, file: !1, line: 10, type: !5)
!15 = !DILocation(line: 9, column: 3, scope: !10)
!16 = !DILocation(line: 10, column: 5, scope: !13)
!17 = !DILocation(line: 12, column: 3, scope: !10)

!20 = distinct !DISubprogram(name: "twice", linkageName: "twice", scope: !8, file: !1, line: 5, type: !DISubroutineType(types: !{!3, !3, !5}), spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocalVariable(name: "n", arg: 1, scope: !20, file: !1, line: 5, type: !3)
!22 = !DILocalVariable(name: "unused", arg: 2, scope: !20, file: !1, line: 5, type: !5)
!23 = !DILocation(line: 6, column: 3, scope: !20)

!25 = distinct !DISubprogram(name: "add", scope: !1, file: !1, line: 3, type: !DISubroutineType(types: !{!3, !3}), spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !0)
!26 = !DILocalVariable(name: "a", arg: 1, scope: !25, file: !1, line: 3, type: !3)
!27 = !DILocation(line: 3, column: 20, scope: !25)

!30 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression(DW_OP_constu, 8, DW_OP_swap, DW_OP_xderef))
!31 = distinct !DIGlobalVariable(name: "tile", scope: !10, file: !1, line: 9, type: !34, isLocal: true, isDefinition: true)
!32 = !DIGlobalVariableExpression(var: !33, expr: !DIExpression())
!33 = distinct !DIGlobalVariable(name: "count", scope: !0, file: !1, line: 2, type: !3, isLocal: false, isDefinition: true)
!34 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 128, elements: !{!DISubrange(count: 4)})
