; A frozen pair of halves has one poison lane; both uses of that lane must agree.
; cpu: sm_80
; expect: 0x0

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @check(ptr %out) {
e:
  store volatile i64 0, ptr %out
  %z = load volatile i32, ptr %out
  %y = add i32 %z, 9
  %t = uitofp i32 %y to half
  %v2 = insertelement <2 x half> poison, half %t, i32 1
  %f = freeze <2 x half> %v2
  %a = extractelement <2 x half> %f, i32 0
  %c = icmp eq i32 %z, 0
  %u = select i1 %c, half %a, half %t
  %ub = bitcast half %u to i16
  %ab = bitcast half %a to i16
  %d = sub i16 %ub, %ab
  %w = zext i16 %d to i64
  store i64 %w, ptr %out
  ret void
}
