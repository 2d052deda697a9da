#include "go_asm.h"
#include "textflag.h"

// Both products keep the tile's rows 0-2 at SI and 3-5 at R10, the depth in R8,
// the weights at DX, dst at DI with its stride in R9, the rows' scales at AX
// and the panels at BX.

#define ZERO4(a, b, c, d) \
	VPXORD a, a, a; \
	VPXORD b, b, b; \
	VPXORD c, c, c; \
	VPXORD d, d, d

#define DOT4(four, a, b, c, d) \
	VPBROADCASTD four, Z28;  \
	VPDPBUSD     Z24, Z28, a; \
	VPDPBUSD     Z25, Z28, b; \
	VPDPBUSD     Z26, Z28, c; \
	VPDPBUSD     Z27, Z28, d

#define FINISH(sum, low, step, spare, panel, to) \
	VCVTDQ2PS sum, sum;                                      \
	VMULPS    step, sum, sum;                                \
	VMULPS    (panel*Panel__size+Panel_Sum)(BX), low, spare; \
	VADDPS    spare, sum, sum;                               \
	VMULPS    (panel*Panel__size+Panel_Scale)(BX), sum, sum; \
	VADDPS    (panel*Panel__size+Panel_Bias)(BX), sum, sum;  \
	VMOVUPS   sum, to

#define FINISH4(row, a, b, c, d) \
	VBROADCASTSS (row*Scale__size+Scale_Low)(AX), Z24;  \
	VBROADCASTSS (row*Scale__size+Scale_Step)(AX), Z25; \
	FINISH(a, Z24, Z25, Z26, 0, (DI));                  \
	FINISH(b, Z24, Z25, Z26, 1, 64(DI));                \
	FINISH(c, Z24, Z25, Z26, 2, 128(DI));               \
	FINISH(d, Z24, Z25, Z26, 3, 192(DI));               \
	LEAQ         (DI)(R9*4), DI

TEXT ·productVNNI(SB), NOSPLIT, $0-96
	MOVQ dst_base+0(FP), DI
	MOVQ stride+24(FP), R9
	MOVQ x_base+32(FP), SI
	MOVQ rows+56(FP), AX
	MOVQ weights_base+64(FP), DX
	MOVQ weights_len+72(FP), R11
	MOVQ panels+88(FP), BX
	SHRQ $2, R11                 // one panel's bytes
	LEAQ (R11)(R11*2), R12
	MOVQ R11, R8
	SHRQ $4, R8
	LEAQ (SI)(R8*2), R10
	ADDQ R8, R10
	MOVQ R8, CX
	ZERO4(Z0, Z1, Z2, Z3)
	ZERO4(Z4, Z5, Z6, Z7)
	ZERO4(Z8, Z9, Z10, Z11)
	ZERO4(Z12, Z13, Z14, Z15)
	ZERO4(Z16, Z17, Z18, Z19)
	ZERO4(Z20, Z21, Z22, Z23)

	PCALIGN $64
deeper:
	VMOVDQU32 (DX), Z24
	VMOVDQU32 (DX)(R11*1), Z25
	VMOVDQU32 (DX)(R11*2), Z26
	VMOVDQU32 (DX)(R12*1), Z27
	DOT4((SI), Z0, Z1, Z2, Z3)
	DOT4((SI)(R8*1), Z4, Z5, Z6, Z7)
	DOT4((SI)(R8*2), Z8, Z9, Z10, Z11)
	DOT4((R10), Z12, Z13, Z14, Z15)
	DOT4((R10)(R8*1), Z16, Z17, Z18, Z19)
	DOT4((R10)(R8*2), Z20, Z21, Z22, Z23)
	ADDQ      $64, DX
	ADDQ      $4, SI
	ADDQ      $4, R10
	SUBQ      $4, CX
	JNZ       deeper

	FINISH4(0, Z0, Z1, Z2, Z3)
	FINISH4(1, Z4, Z5, Z6, Z7)
	FINISH4(2, Z8, Z9, Z10, Z11)
	FINISH4(3, Z12, Z13, Z14, Z15)
	FINISH4(4, Z16, Z17, Z18, Z19)
	FINISH4(5, Z20, Z21, Z22, Z23)
	VZEROUPPER
	RET

#define ZERO2(a, b) \
	VPXOR a, a, a; \
	VPXOR b, b, b

// Y14 holds 16-bit ones.
#define DOT2(four, a, b) \
	VPBROADCASTD four, Y15;       \
	VPMADDUBSW   Y13, Y15, Y12;   \
	VPMADDUBSW   32(DX), Y15, Y15; \
	VPMADDWD     Y14, Y12, Y12;   \
	VPMADDWD     Y14, Y15, Y15;   \
	VPADDD       Y12, a, a;       \
	VPADDD       Y15, b, b

#define FINISH2(row, a, b) \
	VBROADCASTSS (row*Scale__size+Scale_Low)(AX), Y12;  \
	VBROADCASTSS (row*Scale__size+Scale_Step)(AX), Y13; \
	FINISH(a, Y12, Y13, Y15, 0, (R11));                 \
	ADDQ         $32, BX;                               \
	FINISH(b, Y12, Y13, Y15, 0, 32(R11));               \
	SUBQ         $32, BX;                               \
	LEAQ         (R11)(R9*4), R11

TEXT ·productAVX2(SB), NOSPLIT, $0-96
	MOVQ     dst_base+0(FP), DI
	MOVQ     stride+24(FP), R9
	MOVQ     rows+56(FP), AX
	MOVQ     weights_base+64(FP), DX
	MOVQ     weights_len+72(FP), R8
	MOVQ     panels+88(FP), BX
	SHRQ     $6, R8
	VPCMPEQW Y14, Y14, Y14
	VPSRLW   $15, Y14, Y14
	MOVQ     $4, R12

panel:
	MOVQ x_base+32(FP), SI
	LEAQ (SI)(R8*2), R10
	ADDQ R8, R10
	MOVQ R8, CX
	ZERO2(Y0, Y1)
	ZERO2(Y2, Y3)
	ZERO2(Y4, Y5)
	ZERO2(Y6, Y7)
	ZERO2(Y8, Y9)
	ZERO2(Y10, Y11)

	PCALIGN $64
deeper:
	VMOVDQU (DX), Y13
	DOT2((SI), Y0, Y1)
	DOT2((SI)(R8*1), Y2, Y3)
	DOT2((SI)(R8*2), Y4, Y5)
	DOT2((R10), Y6, Y7)
	DOT2((R10)(R8*1), Y8, Y9)
	DOT2((R10)(R8*2), Y10, Y11)
	ADDQ    $64, DX
	ADDQ    $4, SI
	ADDQ    $4, R10
	SUBQ    $4, CX
	JNZ     deeper

	MOVQ DI, R11
	FINISH2(0, Y0, Y1)
	FINISH2(1, Y2, Y3)
	FINISH2(2, Y4, Y5)
	FINISH2(3, Y6, Y7)
	FINISH2(4, Y8, Y9)
	FINISH2(5, Y10, Y11)
	ADDQ $64, DI
	ADDQ $Panel__size, BX
	DECQ R12
	JNZ  panel
	VZEROUPPER
	RET
