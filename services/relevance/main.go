// Command relevance decides what each story means for each of its entities.
package main

import (
	"tenor/services/relevance/service"
	"tenor/shared/stage"
)

func main() { stage.Main(stage.Relevance.Name, service.Run) }
