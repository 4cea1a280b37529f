; Inlined code names its function and its call, whether the front end inlined it or we did. That needs PTX 7.2.
; RUN(NEW): -mcpu=sm_80
; RUN(OLD): -mcpu=sm_80 -mattr=+ptx70
; NEW: .version 7.2
; NEW: .loc 1 20 5
; NEW-NEXT: .loc 1 11 7, function_name [[MIDDLE:\$string[0-9]+]], inlined_at 1 20 5
; NEW-NEXT: .loc 2 3 9, function_name [[INNER:\$string[0-9]+]], inlined_at 1 11 7
; NEW: .loc 1 12 1, function_name [[MIDDLE]], inlined_at 1 20 5
; NEW: .section .debug_str
; NEW-DAG: .b8 105, 110, 0
; NEW-DAG: .b8 109, 105, 100, 0
; OLD: .loc 2 3 9
; OLD-NOT: inlined_at
; LAUNCH: outer(i32 [0] -> [2])
define ptx_kernel void @outer(ptr %p) !dbg !3 {
  call void @mid(ptr %p), !dbg !DILocation(line: 20, column: 5, scope: !3)
  ret void
}

define internal void @mid(ptr %p) alwaysinline !dbg !4 {
  store volatile i32 1, ptr %p, !dbg !DILocation(line: 3, column: 9, scope: !5, inlinedAt: !6)
  store volatile i32 2, ptr %p, !dbg !DILocation(line: 12, column: 1, scope: !4)
  ret void
}

!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "user.py", directory: "")
!2 = !DIFile(filename: "library.py", directory: "")
!3 = distinct !DISubprogram(name: "outer", file: !1, line: 19, unit: !0)
!4 = distinct !DISubprogram(name: "mid", file: !1, line: 10, unit: !0)
!5 = distinct !DISubprogram(name: "in", file: !2, line: 2, unit: !0)
!6 = distinct !DILocation(line: 11, column: 7, scope: !4)
