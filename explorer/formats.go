package explorer

import (
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"
	"time"
)

const (
	hues = 8 // in style.css
	// calm is the size below which a mean score is drawn grey.
	calm = 0.15
)

// formats are how the templates spell values.
var formats = template.FuncMap{
	"score": func(score float64) string {
		if math.Abs(score) < 0.005 {
			return "0.00"
		}
		return strings.Replace(fmt.Sprintf("%+.2f", score), "-", "−", 1)
	},
	"tone": func(score float64) string {
		switch {
		case score >= calm:
			return "positive"
		case score <= -calm:
			return "negative"
		}
		return "neutral"
	},
	"percent": func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
	"stories": func(n int) string {
		if n == 1 {
			return "1 story"
		}
		return fmt.Sprint(n, " stories")
	},
	"when": func(t time.Time, dateOnly bool) string {
		if dateOnly {
			return t.UTC().Format("2 Jan 2006")
		}
		return t.UTC().Format("2 Jan 2006, 15:04 UTC")
	},
	"day":     func(t time.Time) string { return t.Format(time.DateOnly) },
	"hue":     func(place int) int { return place % hues },
	"windows": func() []period { return byLength(windows) },
	"ranges":  func() []period { return byLength(ranges) },
}

func byLength(periods []period) []period {
	return slices.SortedFunc(slices.Values(periods), func(a, b period) int { return a.days - b.days })
}
