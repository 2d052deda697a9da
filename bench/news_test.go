package bench

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"sync"

	"tenor/services/ingest/readers"
	"tenor/shared/message"
)

// news is the stories of the file that was given.
var news = sync.OnceValue(func() (stories []message.Story) {
	for story, refusal := range readers.New(readers.Options{TimeOptional: true}).Files(context.Background(), []string{*newsFile}) {
		stories = append(stories, must(story, refusal))
	}
	return stories
})

// nth returns a story of an endless supply. Each round of the file is moved back
// a week and given new ids, so that it is neither a correction nor a copy of the last.
func nth(i int) message.Story {
	s := news()[i%len(news())]
	return message.Story{ID: fmt.Sprint(i), Source: "bench", Title: s.Title, Text: s.Text, PublishedAt: s.PublishedAt.AddDate(0, 0, -7*(i/len(news())))}
}

func size(s message.Story) int { return len(s.Title) + len(s.Text) }

var meanSize = sync.OnceValue(func() float64 {
	total := 0
	for _, s := range news() {
		total += size(s)
	}
	return float64(total) / float64(len(news()))
})

// input is a file of stories.
type input struct {
	path string
	// stories is their text, counted in stories of the mean size, so that rates on samples compare.
	stories float64
}

func write(n int, story func(i int) message.Story) (in input) {
	file := must(os.CreateTemp(work, "*.jsonl"))
	out := bufio.NewWriter(file)
	for i := range n {
		s := story(i)
		must(out.Write(append(must(message.Encode(s)), '\n')))
		in.stories += float64(size(s)) / meanSize()
	}
	must(0, out.Flush())
	must(0, file.Close())
	in.path = file.Name()
	return in
}

// sample spreads at most n stories evenly over the file.
func sample(n int) input {
	n = min(n, len(news()))
	return write(n, func(i int) message.Story { return nth(i * len(news()) / n) })
}
