#include "textflag.h"

// Both mixes keep a at SI with its strides in R8 (three of them in R11) and R9,
// b at DX with its stride in R10, and dst at DI with its stride in AX.

#define MIX1(share, sum) \
	VMULPS.BCST share, Z4, Z5; \
	VADDPS      Z5, sum, sum

#define PUT1(sum) \
	VMOVUPS sum, (DI); \
	LEAQ    (DI)(AX*4), DI

TEXT ·mixAVX512(SB), NOSPLIT, $0-112
	MOVQ   dst_base+0(FP), DI
	MOVQ   dstRow+24(FP), AX
	MOVQ   a_base+32(FP), SI
	MOVQ   aRow+56(FP), R8
	MOVQ   aStep+64(FP), R9
	MOVQ   b_base+72(FP), DX
	MOVQ   bRow+96(FP), R10
	MOVQ   depth+104(FP), CX
	LEAQ   (R8)(R8*2), R11
	VXORPS X0, X0, X0
	VXORPS X1, X1, X1
	VXORPS X2, X2, X2
	VXORPS X3, X3, X3

deeper:
	VMOVUPS (DX), Z4
	MIX1((SI), Z0)
	MIX1((SI)(R8*4), Z1)
	MIX1((SI)(R8*8), Z2)
	MIX1((SI)(R11*4), Z3)
	LEAQ    (SI)(R9*4), SI
	LEAQ    (DX)(R10*4), DX
	DECQ    CX
	JNZ     deeper

	PUT1(Z0)
	PUT1(Z1)
	PUT1(Z2)
	PUT1(Z3)
	VZEROUPPER
	RET

#define MIX2(share, a, b) \
	VBROADCASTSS share, Y10;   \
	VMULPS       Y8, Y10, Y11; \
	VMULPS       Y9, Y10, Y10; \
	VADDPS       Y11, a, a;    \
	VADDPS       Y10, b, b

#define PUT2(a, b) \
	VMOVUPS b, 32(DI); \
	PUT1(a)

TEXT ·mixAVX2(SB), NOSPLIT, $0-112
	MOVQ   dst_base+0(FP), DI
	MOVQ   dstRow+24(FP), AX
	MOVQ   a_base+32(FP), SI
	MOVQ   aRow+56(FP), R8
	MOVQ   aStep+64(FP), R9
	MOVQ   b_base+72(FP), DX
	MOVQ   bRow+96(FP), R10
	MOVQ   depth+104(FP), CX
	LEAQ   (R8)(R8*2), R11
	VXORPS X0, X0, X0
	VXORPS X1, X1, X1
	VXORPS X2, X2, X2
	VXORPS X3, X3, X3
	VXORPS X4, X4, X4
	VXORPS X5, X5, X5
	VXORPS X6, X6, X6
	VXORPS X7, X7, X7

deeper:
	VMOVUPS (DX), Y8
	VMOVUPS 32(DX), Y9
	MIX2((SI), Y0, Y1)
	MIX2((SI)(R8*4), Y2, Y3)
	MIX2((SI)(R8*8), Y4, Y5)
	MIX2((SI)(R11*4), Y6, Y7)
	LEAQ    (SI)(R9*4), SI
	LEAQ    (DX)(R10*4), DX
	DECQ    CX
	JNZ     deeper

	PUT2(Y0, Y1)
	PUT2(Y2, Y3)
	PUT2(Y4, Y5)
	PUT2(Y6, Y7)
	VZEROUPPER
	RET

#define POWER(at, top, total) \
	VMOVUPS at, Y4;      \
	VSUBPS  top, Y4, Y4; \
	VMAXPS  Y8, Y4, Y4;  \
	VADDPS  Y9, Y4, Y5;  \
	VSUBPS  Y9, Y5, Y6;  \
	VSUBPS  Y6, Y4, Y4;  \
	VMULPS  Y10, Y4, Y6; \
	VADDPS  Y11, Y6, Y6; \
	VMULPS  Y4, Y6, Y6;  \
	VADDPS  Y12, Y6, Y6; \
	VMULPS  Y4, Y6, Y6;  \
	VADDPS  Y13, Y6, Y6; \
	VPSLLD  $23, Y5, Y5; \
	VPADDD  Y5, Y6, Y6;  \
	VMOVUPS Y6, at;      \
	VADDPS  Y6, total, total

#define SHARE(at, total) \
	VMOVUPS at, Y4;        \
	VDIVPS  total, Y4, Y4; \
	VMOVUPS Y4, at

TEXT ·softmaxAVX2(SB), NOSPLIT, $0-24
	MOVQ         x_base+0(FP), DI
	MOVQ         x_len+8(FP), CX
	LEAQ         (DI)(CX*4), CX
	VBROADCASTSS ·leastPower(SB), Y8
	VBROADCASTSS ·rounder(SB), Y9
	VBROADCASTSS ·powerTerms+0(SB), Y10
	VBROADCASTSS ·powerTerms+4(SB), Y11
	VBROADCASTSS ·powerTerms+8(SB), Y12
	VBROADCASTSS ·powerTerms+12(SB), Y13
	VMOVUPS      (DI), Y0
	VMOVUPS      32(DI), Y1
	VXORPS       X2, X2, X2
	VXORPS       X3, X3, X3
	MOVQ         DI, SI

tops:
	VMAXPS (SI), Y0, Y0
	VMAXPS 32(SI), Y1, Y1
	ADDQ   $64, SI
	CMPQ   SI, CX
	JB     tops
	MOVQ   DI, SI

powers:
	POWER((SI), Y0, Y2)
	POWER(32(SI), Y1, Y3)
	ADDQ $64, SI
	CMPQ SI, CX
	JB   powers

shares:
	SHARE((DI), Y2)
	SHARE(32(DI), Y3)
	ADDQ $64, DI
	CMPQ DI, CX
	JB   shares
	VZEROUPPER
	RET
