; Most of what LLVM 22 can write. After a change: llvm-as-22 modern.ll
source_filename = "modern.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

module asm ".global .b32 marker;"

%outer = type { i8, [2 x %inner], <3 x float> }
%inner = type <{ i8, i32 }>
%unknown = type opaque

$shared = comdat any

@tile = internal addrspace(3) global [64 x float] undef, align 16
@text = private unnamed_addr addrspace(4) constant [4 x i8] c"a\0Ab\00"
@nested = addrspace(1) externally_initialized global %outer { i8 -1, [2 x %inner] [%inner zeroinitializer, %inner <{ i8 1, i32 258 }>], <3 x float> <float 1.0, float poison, float -2.0> }
@bits = weak addrspace(1) global <10 x i3> <i3 1, i3 2, i3 3, i3 -4, i3 -3, i3 -2, i3 -1, i3 0, i3 1, i3 -1>
@wide = weak_odr addrspace(1) global { i72, fp128, [2 x half] } { i72 -2, fp128 0xL00000000000000013FFF000000000000, [2 x half] [half 1.0, half 0xH7E01] }
@table = addrspace(1) global { ptr, i64, ptr addrspace(1), ptr } { ptr addrspacecast (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 8) to ptr), i64 add (i64 ptrtoint (ptr addrspace(4) @text to i64), i64 2), ptr addrspace(1) @"odd name", ptr @shared }
@"odd name" = common addrspace(1) global i32 0, section "s", align 8
@elsewhere = external addrspace(1) global %unknown
@llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(3) @tile to ptr)], section "llvm.metadata"
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @shared, ptr null }, { i32, ptr, ptr } { i32 0, ptr @unwinding, ptr @shared }]

@second = alias void (), ptr @shared

declare i32 @printf(ptr, ...)
declare range(i32 0, 9) i32 @takes(ptr byval(%outer) align 16 initializes((0, 4)), i8 signext, i128 range(i128 1, 99999999999999999999), <2 x i16> alignstack(8))
declare extern_weak i32 @personality(...)

define linkonce_odr void @shared() #1 comdat {
  ret void
}

define ptx_kernel void @kernel(ptr noalias readonly %in, ptr byval(i64) "nvvm.grid_constant" %k, i32 %n) #0 !dbg !3 {
entry:
  %fixed = alloca %outer, i32 2
  %sized = alloca [3 x i16], i32 %n, align 2
    #dbg_value(i32 %n, !10, !DIExpression(), !5)
  br label %loop, !dbg !5

exit:
  %twice = phi i32 [ %next, %loop ], [ %next, %loop ]
  %late = alloca i64
  store volatile i32 %next, ptr %field, align 1, !dbg !6
  ret void, !dbg !6

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %field = getelementptr inbounds %outer, ptr %in, i32 %i, i32 1, i32 %n, i32 1
  %x = load i32, ptr %field, align 1, !invariant.load !{}
  %next = add nuw nsw i32 %i, %x, !dbg !9
  switch i32 %next, label %loop [ i32 -1, label %exit
                                  i32 7, label %exit ], !llvm.loop !11
}

define double @arithmetic(i32 %0, float %1, ptr %2) {
  %4 = lshr exact i32 %0, 2
  %5 = or disjoint i32 %4, 1
  %6 = trunc nuw i32 %5 to i8
  %7 = uitofp nneg i8 %6 to float
  %8 = fdiv arcp afn float %7, 0x7FF4000000000000
  %9 = fneg nsz float %8
  %10 = fcmp fast ult float %9, %1
  %11 = select nnan i1 %10, float %9, float 0.5
  %12 = ptrtoint ptr %2 to i32
  %13 = inttoptr i32 %12 to ptr addrspace(3)
  %14 = icmp samesign ult ptr addrspace(3) %13, getelementptr (float, ptr addrspace(3) @tile, i64 3)
  %15 = freeze i1 %14
  %16 = sub i64 ptrtoint (ptr @shared to i64), ptrtoint (ptr @shared to i64)
  %17 = fpext contract float %11 to double
  ret double %17
}

define %outer @members(%outer %whole, ptr %p, <2 x i32> %index) {
  %inner = extractvalue %outer %whole, 1, 0, 1
  %changed = insertvalue %outer %whole, i32 %inner, 1, 1, 1
  %one = insertelement <2 x i32> splat (i32 3), i32 %inner, i8 1
  %mixed = shufflevector <2 x i32> %one, <2 x i32> %index, <3 x i32> <i32 3, i32 poison, i32 0>
  %many = getelementptr %inner, ptr %p, <2 x i32> %index, i32 1
  %last = extractelement <2 x ptr> %many, i64 1
  store [2 x i8] c"hi", ptr %last
  ret %outer %changed
}

define void @atomics(ptr %p, half %h) {
  %pair = cmpxchg weak volatile ptr %p, i64 1, i64 2 syncscope("block") release acquire, align 16
  %old = atomicrmw fmax ptr %p, half %h syncscope("device") monotonic
  %seen = load atomic i32, ptr %p syncscope("singlethread") unordered, align 4
  store atomic i32 %seen, ptr %p seq_cst, align 4
  fence syncscope("cluster") acq_rel
  ret void
}

define void @calls(ptr %f, ...) {
  %a = tail call i32 (ptr, ...) @printf(ptr %f, double 1.0, i8 zeroext 2) noinline
  %b = call i32 @takes(ptr byval(%outer) align 16 %f, i8 signext 1, i128 5, <2 x i16> zeroinitializer) [ "tag"(i32 1) ]
  %c = call fast float %f(<2 x i16> poison), !callalign !{i32 65544}
  %d = call { i32, i32 } asm sideeffect "mov $0, $2;\0A", "=r,=r,r"(i32 %b) convergent
  %e = va_arg ptr %f, i64
  call void @llvm.experimental.noalias.scope.decl(metadata !15)
  ret void
}

define void @unwinding() personality ptr @personality {
start:
  invoke void @shared() to label %done unwind label %pad
pad:
  %from = phi i32 [ 1, %start ]
  %caught = landingpad { ptr, i32 } cleanup catch ptr null
  resume { ptr, i32 } %caught
done:
  unreachable
}

declare void @llvm.experimental.noalias.scope.decl(metadata)

attributes #0 = { nounwind memory(argmem: read) "nvvm.maxntid"="128,2" "nvvm.minctasm"="4" "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
attributes #1 = { noinline optnone noreturn "unsafe-fp-math"="true" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !13}
!nvvm.annotations = !{!14}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "a (b, \22", emissionKind: FullDebug)
!1 = !DIFile(filename: "modern.cu", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", file: !1, type: !4, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocation(line: 3, column: 5, scope: !3)
!6 = !DILocation(line: 9, scope: !7)
!7 = distinct !DILexicalBlock(scope: !3, file: !8, line: 8)
!8 = !DIFile(filename: "/include/other.h", directory: "/src")
!9 = !DILocation(line: 0, scope: !3)
!10 = !DILocalVariable(name: "n", scope: !3)
!11 = distinct !{!11, !5, !12}
!12 = !{!"llvm.loop.unroll.count", i32 1}
!13 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
!14 = !{ptr addrspace(1) @nested, !"managed", i32 1}
!15 = !{!16}
!16 = distinct !{!16, !17}
!17 = distinct !{!17}
