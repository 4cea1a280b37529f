; LLVM's optimiser takes a defined variable of over 16 bytes to be aligned to 16. Embedded bitcode is left out.
; RUN: -mcpu=sm_80
; CHECK-NOT: embedded
; CHECK: .align 1 .u8 small[16]
; CHECK: .align 16 .u8 large[17]
; CHECK: .align 2 .u8 pair[2]
; CHECK-NOT: embedded
@llvm.embedded.module = private constant [2 x i8] c"BC", section ".llvmbc"
@small = addrspace(1) global [u0x10 x i8] zeroinitializer
@large = addrspace(1) global [17 x i8] zeroinitializer
@pair = addrspace(1) global <2x i8> zeroinitializer
@llvm.compiler.used = appending global [1 x ptr] [ptr @llvm.embedded.module], section "llvm.metadata"
!\23name = !{}
