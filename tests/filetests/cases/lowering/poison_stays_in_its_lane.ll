; A conversion that does not fit spoils its own lane, and not those that share its byte or follow it.
; LAUNCH: k(f32 [1 255 2 4], i32 [_ _] -> [_ 2])
define ptx_kernel void @k(ptr %in, ptr %out) {
  %floats = load <4 x float>, ptr %in
  %nibbles = fptoui <4 x float> %floats to <4 x i4>
  store volatile <4 x i4> %nibbles, ptr %out
  %again = load volatile <4 x i4>, ptr %out
  %third = extractelement <4 x i4> %again, i32 2
  %wide = zext i4 %third to i32
  %out1 = getelementptr i32, ptr %out, i64 1
  store i32 %wide, ptr %out1
  ret void
}
