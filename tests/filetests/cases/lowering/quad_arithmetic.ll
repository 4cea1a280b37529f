; fp128 keeps bits that a double would lose.
; cpu: sm_75
; expect: 0x9758d0fac687d634 0x3f8f4e5e0a72f053 0x9980000000000000 0x3fc5999999999999

target triple = "nvptx64-nvidia-cuda"

define fp128 @residue(double %x, double %y) noinline {
  %a = fpext double %x to fp128
  %b = fpext double %y to fp128
  %quotient = fdiv fp128 %a, %b
  %short = fptrunc fp128 %quotient to double
  %back = fpext double %short to fp128
  %lost = fsub fp128 %quotient, %back
  %negative = fcmp olt fp128 %lost, %back
  %square = fmul fp128 %lost, %lost
  %r = select i1 %negative, fp128 %square, fp128 %lost
  ret fp128 %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call fp128 @residue(double 2.0, double 7.0)
  store fp128 %r0, ptr %out, align 8
  %r1 = call fp128 @residue(double -1.0, double 10.0)
  %out2 = getelementptr i64, ptr %out, i64 2
  store fp128 %r1, ptr %out2, align 8
  ret void
}
