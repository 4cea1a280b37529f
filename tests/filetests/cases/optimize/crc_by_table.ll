; A CRC that chooses by each bit becomes a table, in either direction. One with masks stays out of memory.
; RUN: -mcpu=sm_80
; CHECK: .global .align 8 .b8 $constants0_{{[0-9]+}}[1024]
; CHECK: .entry reflected
; CHECK-NOT: selp
; CHECK: .global .align 8 .b8 $constants0_{{[0-9]+}}[512]
; CHECK: .entry forward
; CHECK-NOT: selp
; CHECK: .entry masked
; CHECK-NOT: $constants
; LAUNCH: reflected(i8 [49 50 51 200], i32 4, i32 [_] -> [0xd017a16b])
; LAUNCH: forward(i8 [49 50 51 200], i32 4, i16 [_] -> [0x7dda])
; LAUNCH: masked(i8 [49 50 51 200], i32 4, i32 [_] -> [0xd017a16b])
define ptx_kernel void @reflected(ptr %bytes, i32 %n, ptr %out) {
entry:
  br label %byte
byte:
  %i = phi i32 [ 0, %entry ], [ %i1, %next ]
  %sum = phi i32 [ -1, %entry ], [ %c1, %next ]
  %at = getelementptr i8, ptr %bytes, i32 %i
  %b = load i8, ptr %at
  %wide = zext i8 %b to i32
  %mixed = xor i32 %sum, %wide
  br label %bit
bit:
  %k = phi i32 [ 0, %byte ], [ %k1, %bit ]
  %c = phi i32 [ %mixed, %byte ], [ %c1, %bit ]
  %low = trunc i32 %c to i1
  %half = lshr i32 %c, 1
  %reduced = xor i32 %half, -306674912
  %c1 = select i1 %low, i32 %reduced, i32 %half
  %k1 = add i32 %k, 1
  %more = icmp ult i32 %k1, 8
  br i1 %more, label %bit, label %next
next:
  %i1 = add i32 %i, 1
  %again = icmp ult i32 %i1, %n
  br i1 %again, label %byte, label %done
done:
  store i32 %c1, ptr %out
  ret void
}
define ptx_kernel void @forward(ptr %bytes, i32 %n, ptr %out) {
entry:
  br label %byte
byte:
  %i = phi i32 [ 0, %entry ], [ %i1, %next ]
  %sum = phi i16 [ -1, %entry ], [ %c1, %next ]
  %at = getelementptr i8, ptr %bytes, i32 %i
  %b = load i8, ptr %at
  %wide = zext i8 %b to i16
  %high = shl i16 %wide, 8
  %mixed = xor i16 %sum, %high
  br label %bit
bit:
  %k = phi i32 [ 0, %byte ], [ %k1, %bit ]
  %c = phi i16 [ %mixed, %byte ], [ %c1, %bit ]
  %top = icmp slt i16 %c, 0
  %twice = shl i16 %c, 1
  %reduced = xor i16 %twice, 4129
  %c1 = select i1 %top, i16 %reduced, i16 %twice
  %k1 = add i32 %k, 1
  %more = icmp ult i32 %k1, 8
  br i1 %more, label %bit, label %next
next:
  %i1 = add i32 %i, 1
  %again = icmp ult i32 %i1, %n
  br i1 %again, label %byte, label %done
done:
  store i16 %c1, ptr %out
  ret void
}
define ptx_kernel void @masked(ptr %bytes, i32 %n, ptr %out) {
entry:
  br label %byte
byte:
  %i = phi i32 [ 0, %entry ], [ %i1, %next ]
  %sum = phi i32 [ -1, %entry ], [ %c1, %next ]
  %at = getelementptr i8, ptr %bytes, i32 %i
  %b = load i8, ptr %at
  %wide = zext i8 %b to i32
  %mixed = xor i32 %sum, %wide
  br label %bit
bit:
  %k = phi i32 [ 0, %byte ], [ %k1, %bit ]
  %c = phi i32 [ %mixed, %byte ], [ %c1, %bit ]
  %low = and i32 %c, 1
  %mask = sub i32 0, %low
  %part = and i32 %mask, -306674912
  %half = lshr i32 %c, 1
  %c1 = xor i32 %half, %part
  %k1 = add i32 %k, 1
  %more = icmp ult i32 %k1, 8
  br i1 %more, label %bit, label %next
next:
  %i1 = add i32 %i, 1
  %again = icmp ult i32 %i1, %n
  br i1 %again, label %byte, label %done
done:
  store i32 %c1, ptr %out
  ret void
}
