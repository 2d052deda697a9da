package kernel

import "golang.org/x/sys/cpu"

func vectorSets() []Set {
	if !cpu.ARM64.HasASIMDDP {
		return nil
	}
	neon := portable
	neon.Name, neon.Product = "neon", byTiles(productNEON)
	return []Set{neon}
}

func productNEON(dst []float32, stride int, x []byte, rows *[tileRows]Scale, weights []byte, panels *[4]Panel) {
	depth := len(x) / tileRows
	var sums [tileRows][PanelColumns]int32
	for p := range panels {
		dotsNEON(&sums, &x[0], &weights[p*depth*PanelColumns], depth)
		panel := &panels[p]
		for r, row := range rows {
			out := (*[PanelColumns]float32)(dst[r*stride+p*PanelColumns:])
			for c := range out {
				out[c] = panel.finish(c, sums[r][c]+128*int32(panel.Sum[c]), row)
			}
		}
	}
}

// dotsNEON multiplies a tile's rows, less 128 to make them signed, by one panel.
//
//go:noescape
func dotsNEON(sums *[tileRows][PanelColumns]int32, x, weights *byte, depth int)
