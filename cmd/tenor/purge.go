package main

import (
	"context"
	"fmt"
)

type purgeCommand struct {
	Stories []string `arg:"" name:"story" help:"A story's id or story_key."`

	pipelineFlags `embed:""`
}

func (c *purgeCommand) Run(ctx context.Context) error {
	db, err := c.pipeline().database()
	if err != nil {
		return err
	}
	defer db.Close()
	for _, story := range c.Stories {
		revisions, err := db.Purge(ctx, story)
		if err != nil {
			return err
		}
		fmt.Printf("%s: title and text deleted from %d revisions\n", printable(story), revisions)
	}
	fmt.Println("The numbers stay. Kafka keeps its copies until each topic's retention ends.")
	return nil
}
