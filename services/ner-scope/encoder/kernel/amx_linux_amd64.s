#include "go_asm.h"
#include "textflag.h"

// Go's assembler does not know AMX. In these encodings a tile in memory starts at AX, and its rows are CX apart.
#define OPCODE(prefix, code) BYTE $0xC4; BYTE $0xE2; BYTE $(prefix); BYTE $(code)
#define LDTILECFG            OPCODE(0x78, 0x49); BYTE $0x00
#define TILERELEASE          OPCODE(0x78, 0x49); BYTE $0xC0
#define TILEZERO(t)          OPCODE(0x7B, 0x49); BYTE $(0xC0+8*t)
#define TILELOADD(at, t)     LEAQ at, AX; OPCODE(0x7B, 0x4B); BYTE $(4+8*t); BYTE $0x08
#define TILESTORED(t, at)    LEAQ at, AX; OPCODE(0x7A, 0x4B); BYTE $(4+8*t); BYTE $0x08
#define TDPBUSD(w, x, sum)   OPCODE(0x79-8*w, 0x5E); BYTE $(0xC0+8*sum+x)

// All eight tiles have 16 rows of 64 bytes.
DATA shapes<>+0(SB)/8, $1
DATA shapes<>+16(SB)/8, $0x0040004000400040
DATA shapes<>+24(SB)/8, $0x0040004000400040
DATA shapes<>+48(SB)/8, $0x1010101010101010
GLOBL shapes<>(SB), RODATA|NOPTR, $64

// Z0 and Z1 are a row's Low and Step.
#define FINISH(from, sum, scale, bias, to) \
	VCVTDQ2PS from, Z2;      \
	VMULPS    Z1, Z2, Z2;    \
	VMULPS    sum, Z0, Z3;   \
	VADDPS    Z3, Z2, Z2;    \
	VMULPS    scale, Z2, Z2; \
	VADDPS    bias, Z2, Z2;  \
	VMOVUPS   Z2, to

// A block is 32 rows by two panels. Tiles 0-3 hold its sums, 4 and 5 bytes, and 6 and 7 weights.
// R8 is the depth and R11 a panel's bytes; R12 counts the rows left, and R13 is the block's first row of dst.
// Each call sets up the tiles and lets them go, since a goroutine can change threads between calls.
TEXT ·productAMX(SB), 0, $4176-112
	LEAQ shapes<>(SB), AX
	LDTILECFG
	MOVQ stride+24(FP), R9
	MOVQ weights_len+88(FP), R11
	SHRQ $2, R11
	MOVQ R11, R8
	SHRQ $4, R8
	MOVQ $0, pair-8(SP)

pair:
	MOVQ    pair-8(SP), CX
	IMUL3Q  $Panel__size, CX, BX
	ADDQ    panels+104(FP), BX
	VMOVUPS Panel_Sum(BX), Z4
	VMOVUPS Panel_Scale(BX), Z5
	VMOVUPS Panel_Bias(BX), Z6
	VMOVUPS (Panel__size+Panel_Sum)(BX), Z7
	VMOVUPS (Panel__size+Panel_Scale)(BX), Z8
	VMOVUPS (Panel__size+Panel_Bias)(BX), Z9
	SHLQ    $6, CX
	MOVQ    dst_base+0(FP), R13
	ADDQ    CX, R13
	MOVQ    x_base+32(FP), SI
	MOVQ    rows_base+56(FP), BX
	MOVQ    rows_len+64(FP), R12

block:
	MOVQ  pair-8(SP), DX
	IMULQ R11, DX
	ADDQ  weights_base+80(FP), DX
	MOVQ  R8, R10
	TILEZERO(0)
	TILEZERO(1)
	TILEZERO(2)
	TILEZERO(3)

deeper:
	MOVQ R8, CX
	TILELOADD((SI), 4)
	TILELOADD((SI)(R11*1), 5)
	MOVQ $64, CX
	TILELOADD((DX), 6)
	TDPBUSD(6, 4, 0)
	TDPBUSD(6, 5, 2)
	TILELOADD((DX)(R11*1), 7)
	TDPBUSD(7, 4, 1)
	TDPBUSD(7, 5, 3)
	ADDQ $64, SI
	ADDQ $1024, DX
	SUBQ $64, R10
	JNZ  deeper

	LEAQ 63(SP), DI
	ANDQ $-64, DI
	MOVQ $128, CX
	TILESTORED(0, (DI))
	TILESTORED(1, 64(DI))
	TILESTORED(2, 2048(DI))
	TILESTORED(3, 2112(DI))
	MOVQ $32, R10

row:
	VBROADCASTSS Scale_Low(BX), Z0
	VBROADCASTSS Scale_Step(BX), Z1
	FINISH((DI), Z4, Z5, Z6, (R13))
	FINISH(64(DI), Z7, Z8, Z9, 64(R13))
	ADDQ         $128, DI
	ADDQ         $Scale__size, BX
	LEAQ         (R13)(R9*4), R13
	DECQ         R12
	JZ           done
	DECQ         R10
	JNZ          row

	SUBQ R8, SI
	LEAQ (SI)(R11*2), SI
	JMP  block

done:
	ADDQ $2, pair-8(SP)
	CMPQ pair-8(SP), $4
	JNE  pair
	TILERELEASE
	VZEROUPPER
	RET
