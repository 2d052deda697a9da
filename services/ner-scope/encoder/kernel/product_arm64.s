#include "textflag.h"

// Go's assembler has no SDOT Vsum.4S, V30.16B, Vrow.4B[four].
#define SDOT(sum, row, four) \
	WORD $(0x4f80e000 | (four&1)<<21 | row<<16 | (four>>1)<<11 | 30<<5 | sum)

// V24 to V29 hold 16 bytes of each row, and V(4*row + quarter) four of its sums.
#define QUARTER(quarter, four) \
	VLD1.P 16(R2), [V30.B16];     \
	SDOT(quarter, 24, four);      \
	SDOT((4+quarter), 25, four);  \
	SDOT((8+quarter), 26, four);  \
	SDOT((12+quarter), 27, four); \
	SDOT((16+quarter), 28, four); \
	SDOT((20+quarter), 29, four)

#define FOUR(four) \
	QUARTER(0, four); \
	QUARTER(1, four); \
	QUARTER(2, four); \
	QUARTER(3, four)

#define ROW(v) \
	VLD1.P (R5)(R3), [v.B16]; \
	VEOR   V31.B16, v.B16, v.B16

#define ZERO4(a, b, c, d) \
	VMOVI $0, a.B16; \
	VMOVI $0, b.B16; \
	VMOVI $0, c.B16; \
	VMOVI $0, d.B16

TEXT ·dotsNEON(SB), NOSPLIT, $0-32
	MOVD  sums+0(FP), R0
	MOVD  x+8(FP), R1
	MOVD  weights+16(FP), R2
	MOVD  depth+24(FP), R3
	MOVD  R3, R4
	VMOVI $128, V31.B16
	ZERO4(V0, V1, V2, V3)
	ZERO4(V4, V5, V6, V7)
	ZERO4(V8, V9, V10, V11)
	ZERO4(V12, V13, V14, V15)
	ZERO4(V16, V17, V18, V19)
	ZERO4(V20, V21, V22, V23)

deeper:
	MOVD R1, R5
	ROW(V24)
	ROW(V25)
	ROW(V26)
	ROW(V27)
	ROW(V28)
	ROW(V29)
	FOUR(0)
	FOUR(1)
	FOUR(2)
	FOUR(3)
	ADD  $16, R1
	SUBS $16, R4
	BNE  deeper

	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R0)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], 64(R0)
	VST1.P [V12.S4, V13.S4, V14.S4, V15.S4], 64(R0)
	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], 64(R0)
	VST1.P [V20.S4, V21.S4, V22.S4, V23.S4], 64(R0)
	RET
