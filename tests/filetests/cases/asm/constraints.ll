; Each constraint picks a kind of register or a literal, and `$$` is a dollar.
; RUN: -mcpu=sm_80
; CHECK: // {{%p[0-9]+ %rh[0-9]+ %r[0-9]+ %rd[0-9]+ %r[0-9]+ %rd[0-9]+ %rq[0-9]+}} 42 $done
define void @constraints(i1 %b, i16 %h, i32 %r, i64 %l, float %f, double %d, i128 %q) {
  call void asm sideeffect "// $0 $1 $2 $3 $4 $5 $6 $7 $$done", "b,h,r,l,f,d,q,n"(
      i1 %b, i16 %h, i32 %r, i64 %l, float %f, double %d, i128 %q, i32 42)
  ret void
}
