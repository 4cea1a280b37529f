; Two conditions share one branch, unless the second needs a load, which the first may guard.
; CHECK: .func cheap(
; CHECK: and.pred
; CHECK: bra
; CHECK-NOT: bra
; CHECK: .func guarded(
; CHECK: bra
; CHECK: ld.b32
; CHECK: bra
define void @cheap(i32 %a, i32 %b, ptr %p) {
  %first = icmp sgt i32 %a, 0
  br i1 %first, label %inner, label %done
inner:
  %second = icmp sgt i32 %b, 0
  br i1 %second, label %body, label %done
body:
  store i32 0, ptr %p
  br label %done
done:
  ret void
}
define void @guarded(ptr %p) {
  %first = icmp ne ptr %p, null
  br i1 %first, label %inner, label %done
inner:
  %b = load i32, ptr %p
  %second = icmp sgt i32 %b, 0
  br i1 %second, label %body, label %done
body:
  store i32 0, ptr %p
  br label %done
done:
  ret void
}
