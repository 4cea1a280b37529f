; Bounds come from attributes or from the older annotations.
; RUN: -mcpu=sm_90
; CHECK: .entry attributes(
; CHECK-DAG: .maxntid 128, 2
; CHECK-DAG: .minnctapersm 3
; CHECK-DAG: .maxnreg 40
; CHECK-DAG: .reqnctapercluster 2, 1, 1
; CHECK: {
define ptx_kernel void @attributes() "nvvm.maxntid"="128,2" "nvvm.minctasm"="3" "nvvm.maxnreg"="40"
    "nvvm.cluster_dim"="2,1,1" {
  ret void
}

; CHECK: .entry annotated(
; CHECK-NOT: .max
; CHECK: .reqntid 8, 1, 4
define void @annotated() {
  ret void
}

!nvvm.annotations = !{!0, !1}
!0 = !{ptr @annotated, !"kernel", i32 1}
!1 = !{ptr @annotated, !"reqntidx", i32 8, !"reqntidz", i32 4}
