//go:build amd64 && !linux

package kernel

func matrixProduct() Product { return nil }
