#include "textflag.h"

#define TERM(term, square, sum) \
	VMULPS square, sum, sum; \
	VADDPS term, sum, sum

// GELU covers the floats from DI to CX, a register of the given size at a time.
#define GELU(size, v, t, square, sum, low, high, middle, c0, c1, c2, c3, c4, c5) \
	VBROADCASTSS ·geluLimit(SB), high;  \
	VXORPS       X0, X0, X0;            \
	VSUBPS       high, v, low;          \
	VBROADCASTSS ·half(SB), middle;     \
	VBROADCASTSS ·geluTerms+0(SB), c0;  \
	VBROADCASTSS ·geluTerms+4(SB), c1;  \
	VBROADCASTSS ·geluTerms+8(SB), c2;  \
	VBROADCASTSS ·geluTerms+12(SB), c3; \
	VBROADCASTSS ·geluTerms+16(SB), c4; \
	VBROADCASTSS ·geluTerms+20(SB), c5; \
next:                                       \
	VMOVUPS      (DI), v;               \
	VMAXPS       low, v, t;             \
	VMINPS       high, t, t;            \
	VMULPS       t, t, square;          \
	VMULPS       square, c0, sum;       \
	VADDPS       c1, sum, sum;          \
	TERM(c2, square, sum);              \
	TERM(c3, square, sum);              \
	TERM(c4, square, sum);              \
	TERM(c5, square, sum);              \
	TERM(middle, t, sum);               \
	VMULPS       v, sum, sum;           \
	VMOVUPS      sum, (DI);             \
	ADDQ         $size, DI;             \
	CMPQ         DI, CX;                \
	JB           next;                  \
	VZEROUPPER

TEXT ·geluAVX2(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), DI
	MOVQ x_len+8(FP), CX
	LEAQ (DI)(CX*4), CX
	GELU(32, Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y12)
	RET

TEXT ·geluAVX512(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), DI
	MOVQ x_len+8(FP), CX
	LEAQ (DI)(CX*4), CX
	GELU(64, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z8, Z9, Z10, Z11, Z12)
	RET

// FOLD leaves the least or greatest of a register's floats in its first.
#define FOLD(op, y, x) \
	VEXTRACTF128 $1, y, X2;    \
	op           X2, x, x;     \
	VPERMILPS    $0x4e, x, X2; \
	op           X2, x, x;     \
	VPERMILPS    $0xb1, x, X2; \
	op           X2, x, x

#define EXTREME(op, spare, best) \
	op Y2, Y3, spare;     \
	op Y4, spare, spare; \
	op Y5, spare, spare; \
	op spare, best, best

TEXT ·boundsAVX2(SB), NOSPLIT, $0-32
	MOVQ    x_base+0(FP), SI
	MOVQ    x_len+8(FP), CX
	VMOVUPS (SI), Y0
	VMOVUPS (SI), Y1

next:
	VMOVUPS (SI), Y2
	VMOVUPS 32(SI), Y3
	VMOVUPS 64(SI), Y4
	VMOVUPS 96(SI), Y5
	EXTREME(VMINPS, Y6, Y0)
	EXTREME(VMAXPS, Y7, Y1)
	ADDQ    $128, SI
	SUBQ    $32, CX
	JNZ     next

	FOLD(VMINPS, Y0, X0)
	FOLD(VMAXPS, Y1, X1)
	VMOVSS X0, low+24(FP)
	VMOVSS X1, high+28(FP)
	VZEROUPPER
	RET

// Packing works within each half of a register; this order undoes that.
DATA unpacked<>+0(SB)/8, $0x0703060205010400
GLOBL unpacked<>(SB), RODATA|NOPTR, $8

#define STEPS(at, y) \
	VMOVUPS    at, y;    \
	VSUBPS     Y4, y, y; \
	VMULPS     Y5, y, y; \
	VADDPS     Y6, y, y; \
	VCVTTPS2DQ y, y

TEXT ·toBytesAVX2(SB), NOSPLIT, $0-56
	MOVQ         dst_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	LEAQ         low+48(FP), AX
	VBROADCASTSS (AX), Y4
	LEAQ         perStep+52(FP), AX
	VBROADCASTSS (AX), Y5
	VBROADCASTSS ·half(SB), Y6
	VPMOVZXBD    unpacked<>(SB), Y7

next:
	STEPS((SI), Y0)
	STEPS(32(SI), Y1)
	STEPS(64(SI), Y2)
	STEPS(96(SI), Y3)
	VPACKSSDW Y1, Y0, Y0
	VPACKSSDW Y3, Y2, Y2
	VPACKUSWB Y2, Y0, Y0
	VPERMD    Y0, Y7, Y0
	VMOVDQU   Y0, (DI)
	ADDQ      $128, SI
	ADDQ      $32, DI
	SUBQ      $32, CX
	JNZ       next
	VZEROUPPER
	RET

TEXT ·addUpAVX2(SB), NOSPLIT, $0-112
	MOVQ   x_base+0(FP), DI
	MOVQ   x_len+8(FP), CX
	MOVQ   y_base+24(FP), SI
	VXORPS X0, X0, X0
	VXORPS X1, X1, X1
	XORQ   AX, AX

next:
	VMOVUPS (DI)(AX*4), Y2
	VADDPS  (SI)(AX*4), Y2, Y2
	VMOVUPS Y2, (DI)(AX*4)
	VADDPS  Y2, Y0, Y0
	VMULPS  Y2, Y2, Y2
	VADDPS  Y2, Y1, Y1
	ADDQ    $8, AX
	CMPQ    AX, CX
	JB      next

	VMOVUPS Y0, sums+48(FP)
	VMOVUPS Y1, squares+80(FP)
	VZEROUPPER
	RET

TEXT ·standardAVX2(SB), NOSPLIT, $0-80
	MOVQ         x_base+0(FP), DI
	MOVQ         x_len+8(FP), CX
	MOVQ         gain_base+24(FP), SI
	MOVQ         bias_base+48(FP), DX
	LEAQ         mean+72(FP), AX
	VBROADCASTSS (AX), Y0
	LEAQ         perDeviation+76(FP), AX
	VBROADCASTSS (AX), Y1
	XORQ         AX, AX

next:
	VMOVUPS (DI)(AX*4), Y2
	VSUBPS  Y0, Y2, Y2
	VMULPS  Y1, Y2, Y2
	VMULPS  (SI)(AX*4), Y2, Y2
	VADDPS  (DX)(AX*4), Y2, Y2
	VMOVUPS Y2, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JB      next
	VZEROUPPER
	RET
