package kernel

import "golang.org/x/sys/cpu"

func vectorSets() []Set {
	if !cpu.X86.HasAVX2 {
		return nil
	}
	avx2 := Set{
		Name: "avx2", Product: byTiles(productAVX2), Mix: mixAVX2, Softmax: softmaxAVX2, GELU: geluAVX2,
		bounds: boundsAVX2, toBytes: toBytesAVX2, addUp: addUpAVX2, standard: standardAVX2,
	}
	if !cpu.X86.HasAVX512VNNI {
		return []Set{avx2}
	}
	vnni := avx2
	vnni.Name, vnni.Product, vnni.Mix, vnni.GELU = "avx512-vnni", byTiles(productVNNI), mixAVX512, geluAVX512
	amx := vnni
	if amx.Name, amx.Product = "amx", matrixProduct(); amx.Product == nil {
		return []Set{vnni, avx2}
	}
	return []Set{amx, vnni, avx2}
}

func productVNNI(dst []float32, stride int, x []byte, rows *[tileRows]Scale, weights []byte, panels *[4]Panel)
func mixAVX512(dst []float32, dstRow int, a []float32, aRow, aStep int, b []float32, bRow, depth int)
func geluAVX512(x []float32)

func productAVX2(dst []float32, stride int, x []byte, rows *[tileRows]Scale, weights []byte, panels *[4]Panel)
func mixAVX2(dst []float32, dstRow int, a []float32, aRow, aStep int, b []float32, bRow, depth int)
func softmaxAVX2(x []float32)
func geluAVX2(x []float32)
func boundsAVX2(x []float32) (low, high float32)
func toBytesAVX2(dst []byte, x []float32, low, perStep float32)
func addUpAVX2(x, y []float32) (sums, squares [8]float32)
func standardAVX2(x, gain, bias []float32, mean, perDeviation float32)
