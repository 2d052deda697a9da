package kernel

import (
	"golang.org/x/sys/cpu"
	"golang.org/x/sys/unix"
)

// matrixProduct returns the product in Intel's matrix instructions, or nil. Linux lends their registers only on request.
func matrixProduct() Product {
	const requestPermission, tileData = 0x1023, 18
	if !cpu.X86.HasAMXTile || !cpu.X86.HasAMXInt8 {
		return nil
	}
	if _, _, refusal := unix.RawSyscall(unix.SYS_ARCH_PRCTL, requestPermission, tileData, 0); refusal != 0 {
		return nil
	}
	return productAMX
}

func productAMX(dst []float32, stride int, x []byte, rows []Scale, weights []byte, panels *[4]Panel)
