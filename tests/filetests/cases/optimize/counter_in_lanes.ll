; A pair of 16-bit counters is no counter of 32 bits: nothing carries from one lane to the other.
; RUN: -mcpu=sm_90 -mattr=+ptx80
; LAUNCH: pair(i32 2, i16 [-2 5] -> [2 16])
define ptx_kernel void @pair(i32 %n, ptr %p) {
entry:
  %slot = alloca <2 x i16>
  %first = load <2 x i16>, ptr %p
  store <2 x i16> %first, ptr %slot
  br label %test
test:
  %left = phi i32 [ %n, %entry ], [ %less, %body ]
  %goes_on = icmp ne i32 %left, 0
  br i1 %goes_on, label %body, label %done
body:
  %pair = load <2 x i16>, ptr %slot
  %more = add <2 x i16> %pair, <i16 3, i16 3>
  store <2 x i16> %more, ptr %slot
  %less = add i32 %left, -1
  br label %test
done:
  %last = load <2 x i16>, ptr %slot
  %sum = add <2 x i16> %last, %first
  store <2 x i16> %sum, ptr %p
  ret void
}
