// Command aggregate stores analysed stories in Postgres and publishes each entity's sentiment.
package main

import (
	"tenor/services/aggregate/service"
	"tenor/shared/stage"
)

func main() { stage.Main(stage.Aggregate.Name, service.Run) }
