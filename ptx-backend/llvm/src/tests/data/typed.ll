; Typed pointers, annotations and constant expressions. After a change: llvm-as-14 typed.ll
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%list = type { %holder*, [2 x %list]*, void (%list)*, i32 }
%holder = type { %list }

@head = global %holder { %list { %holder* @head, [2 x %list]* null, void (%list)* null, i32 ptrtoint (i32* getelementptr (%list, %list* null, i32 0, i32 3) to i32) } }
@image = addrspace(1) global i64 0

@count = alias i32, getelementptr (%holder, %holder* @head, i32 0, i32 0, i32 3)

define void @kernel(%list* byval(%list) %first, i64 %picture, i32 addrspace(1)* %out) {
  %bytes = bitcast %list* %first to i8*
  %old = atomicrmw umax i32 addrspace(1)* %out, i32 mul (i32 ptrtoint (%holder* @head to i32), i32 3) seq_cst
  %any = select i1 icmp ugt (i32* inttoptr (i64 4096 to i32*), i32* @count), i32 %old, i32 1
  call void bitcast (void (i32*)* @helper to void (i8*)*)(i8* %bytes)
  %lane = call i32 asm "mov.u32 $0, %laneid;", "=r"()
  call void @llvm.dbg.value(metadata i32 %lane, metadata !3, metadata !DIExpression()), !dbg !6
  ret void, !dbg !6
}

declare void @helper(i32*)
declare void @llvm.dbg.value(metadata, metadata, metadata)

!nvvm.annotations = !{!0, !1, !2}
!llvm.dbg.cu = !{!4}
!llvm.module.flags = !{!8}
!0 = !{void (%list*, i64, i32 addrspace(1)*)* @kernel, !"kernel", i32 1, !"reqntidy", i32 4, !"maxnreg", i32 40}
!1 = !{void (%list*, i64, i32 addrspace(1)*)* @kernel, !"grid_constant", !{i32 1}, !"rdoimage", i32 1, !"align", i32 65552}
!2 = !{i64 addrspace(1)* @image, !"surface", i32 1}
!3 = !DILocalVariable(name: "lane", scope: !5)
!4 = distinct !DICompileUnit(language: DW_LANG_C, file: !7, emissionKind: NoDebug)
!5 = distinct !DISubprogram(name: "kernel", file: !7, unit: !4, spFlags: DISPFlagDefinition)
!6 = !DILocation(line: 1, scope: !5)
!7 = !DIFile(filename: "typed.cu", directory: "")
!8 = !{i32 2, !"Debug Info Version", i32 3}
