package explorer

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// bucket is an entity's figures for a day, week or month that had news.
type bucket struct {
	Start                       time.Time
	Positive, Neutral, Negative int
	Weight, WeightedScore       float64
}

// Stories counts those that the entity is a subject of, copies aside.
func (b bucket) Stories() int { return b.Positive + b.Neutral + b.Negative }

// Score is nil where nothing has any weight.
func (b bucket) Score() *float64 {
	if b.Weight == 0 {
		return nil
	}
	return new(b.WeightedScore / b.Weight)
}

// The chart's layout, in the units of the viewBox in entity.html.
const (
	plotLeft, plotWidth      = 34.0, 500.0
	scoreZero, scoreHeight   = 80.0, 64.0
	volumeBase, volumeHeight = 222.0, 44.0
	dateLabels               = 5
)

// chart draws scores above volumes. A period with no news has neither, and the line crosses it dashed.
type chart struct {
	Total         bucket
	Columns       []column
	Labels        []label
	Line, Bridges string // SVG paths
	Peak          int
	Slot          float64
}

type column struct {
	bucket
	End        time.Time
	Left, X, Y float64
	Bars       []bar
}

type bar struct {
	Sentiment           string
	X, Y, Width, Height float64
}

type label struct {
	X    float64
	Text string
}

func (p period) step(t time.Time, n int) time.Time {
	switch p.unit {
	case "month":
		return t.AddDate(0, n, 0)
	case "week":
		return t.AddDate(0, 0, 7*n)
	}
	return t.AddDate(0, 0, n)
}

func newChart(buckets []bucket, p period) *chart {
	if len(buckets) == 0 {
		return nil
	}
	last := buckets[len(buckets)-1].Start
	var slots []time.Time
	for t := last; t.After(last.AddDate(0, 0, -p.days)) || !t.Before(buckets[0].Start); t = p.step(t, -1) {
		slots = append(slots, t)
	}
	slices.Reverse(slots)
	c := &chart{Slot: plotWidth / float64(len(slots)), Total: bucket{Start: slots[0]}}
	middle := func(slot int) float64 { return plotLeft + (float64(slot)+0.5)*c.Slot }

	layout := "2 Jan"
	if p.unit != "day" {
		layout = "Jan 2006"
	}
	for i := range dateLabels {
		slot := (2*i + 1) * len(slots) / (2 * dateLabels)
		c.Labels = append(c.Labels, label{middle(slot), slots[slot].Format(layout)})
	}
	for _, b := range buckets {
		c.add(b)
	}
	for _, b := range buckets {
		x := middle(slices.IndexFunc(slots, b.Start.Equal))
		c.draw(column{bucket: b, End: p.step(b.Start, 1), Left: x - c.Slot/2, X: x})
	}
	return c
}

func (c *chart) add(b bucket) {
	t := &c.Total
	t.Positive, t.Neutral, t.Negative = t.Positive+b.Positive, t.Neutral+b.Neutral, t.Negative+b.Negative
	t.Weight, t.WeightedScore = t.Weight+b.Weight, t.WeightedScore+b.WeightedScore
	c.Peak = max(c.Peak, b.Stories())
}

func (c *chart) draw(col column) {
	y, width := volumeBase, math.Max(1, 0.62*c.Slot)
	for i, n := range []int{col.Negative, col.Neutral, col.Positive} {
		if height := volumeHeight * float64(n) / float64(c.Peak); n > 0 {
			y -= height
			col.Bars = append(col.Bars, bar{[]string{"negative", "neutral", "positive"}[i], col.X - width/2, y, width, height})
		}
	}
	if score := col.Score(); score != nil {
		col.Y = scoreZero - scoreHeight**score
		if n := len(c.Columns); n > 0 && c.Columns[n-1].Score() != nil {
			previous, path := c.Columns[n-1], &c.Bridges
			if previous.End.Equal(col.Start) {
				path = &c.Line
			}
			*path += fmt.Sprintf("M%.1f %.1fL%.1f %.1f", previous.X, previous.Y, col.X, col.Y)
		}
	}
	c.Columns = append(c.Columns, col)
}
