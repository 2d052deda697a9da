// Command ner-scope finds the names in stories, their sentiment scopes, and the sentiment expressions.
package main

import (
	"tenor/services/ner-scope/service"
	"tenor/shared/stage"
)

func main() { stage.Main(stage.NerScope.Name, service.Run) }
