kernel:
	s_mov_b32 s32, s0
	s_mul_i32 s33, s32, 4
	s_add_i32 s34, s32, 0x3e8
	s_mov_b32 s36, 0x3e8
	s_sub_i32 s35, s36, s32
	s_and_b32 s37, s34, s35
	s_store_dword s34, s[16:17], 4
	s_mov_b32 m0, s33
	s_store_dword s35, s[16:17], m0
	s_store_dword s37, s[16:17], m0
	s_dcache_wb
	s_endpgm

callable:
	s_mov_b32 s32, s0
	v_mov_b32 v16, v0
	v_mov_b32 v17, v1
	v_add_u32 v18, vcc, s32, v16
	v_sub_u32 v19, vcc, s32, v18
	v_mov_b32 v21, s32
	v_mul_lo_u32 v20, v21, v19
	v_and_b32 v22, s32, v20
	v_add_f32 v23, 0x3f000000, v17
	v_sub_f32 v24, 0x3f000000, v23
	v_mul_f32 v25, 0x3f000000, v24
	v_mov_b32 v0, v22
	v_mov_b32 v1, v25
	s_setpc_b64 s[30:31]

shader_part:
	s_mov_b32 s32, s0
	v_mov_b32 v16, v0
	s_cmp_eq_i32 s32, 0
	s_cbranch_scc1 .Lshader_part_3
.Lshader_part_1:
	s_cmp_lt_i32 s32, 0
	s_cbranch_scc1 .Lshader_part_3
.Lshader_part_2:
	s_store_dword s32, s[16:17], 0
	s_mov_b32 s0, s32
	v_mov_b32 v0, v16
	s_dcache_wb
	s_branch .Lshader_part_4
.Lshader_part_3:
	v_mul_f32 v17, v16, v16
	s_mov_b32 s0, 0
	v_mov_b32 v0, v17
	s_dcache_wb
	; return to shader part epilog
.Lshader_part_4:

