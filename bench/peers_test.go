package bench

import (
	"os"
	"os/exec"
	"sync"

	"tenor/shared/message"
)

// timing is what peers.py reports.
type timing struct {
	CPU    float64 `json:"cpu"`
	Wall   float64 `json:"wall"`
	Tokens float64 `json:"tokens"`
}

func peer(name string, in input) timing {
	cmd := exec.Command(*python, "peers.py", name, in.path)
	cmd.Env, cmd.Stderr = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1"), os.Stderr
	return must(message.Decode[timing](must(cmd.Output())))
}

const spacyName = "spaCy + VADER"

// spacy is its stories for each second of CPU.
var spacy = sync.OnceValue(func() float64 {
	in := sample(200)
	return in.stories / peer("spacy", in).CPU
})

// spacyTwice is the stories a second of two copies at once.
func spacyTwice() float64 {
	in := sample(200)
	var rates [2]float64
	var copies sync.WaitGroup
	for i := range rates {
		copies.Go(func() { rates[i] = in.stories / peer("spacy", in).Wall })
	}
	copies.Wait()
	return rates[0] + rates[1]
}
