; The pragma stands at the head of the loop that asks for it.
; CHECK: [[HEAD:\$L[0-9]+]]:
; CHECK-NEXT: .pragma "nounroll";
; CHECK: bra{{(.uni)?}} [[HEAD]];
define void @spin(ptr %flag) {
entry:
  br label %loop
loop:
  %value = load volatile i32, ptr %flag
  %set = icmp ne i32 %value, 0
  br i1 %set, label %done, label %loop, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
