package training

import (
	"context"
	"maps"
	"math"

	"tenor/services/ner-scope/companies"
	"tenor/services/ner-scope/mentions"
	"tenor/shared/message"
	"tenor/shared/model"
	"tenor/training/corpus"
	"tenor/training/fit"
	"tenor/training/relevance"
)

// fitOnHeldOut calibrates the tagger, and fits the relevance stage to what it then finds in rows that it has not seen.
func (j *Job) fitOnHeldOut(ctx context.Context) error {
	j.Report("calibrating")
	settings := mentions.Settings{Types: j.types, Sharpness: 1}
	predicted, err := j.predict(settings)
	if err != nil {
		return err
	}
	settings.Sharpness = j.sharpness(predicted)
	if predicted, err = j.predict(settings); err != nil {
		return err
	}
	j.Report("relevance")
	parts, err := relevance.Train(ctx, j.sets, predicted)
	maps.Copy(j.parts, parts)
	return err
}

// predict adopts some settings and analyses the held-out rows.
func (j *Job) predict(settings mentions.Settings) (_ map[*corpus.Story]message.Mentions, err error) {
	if j.parts[mentions.SettingsPart], err = message.Encode(settings); err != nil {
		return nil, err
	}
	finder, err := mentions.Load(&model.File{Info: j.info, Parts: j.parts}, companies.Bundled())
	if err != nil {
		return nil, err
	}
	predicted := map[*corpus.Story]message.Mentions{}
	for _, set := range j.sets {
		found := make([]message.Mentions, len(set.Stories))
		fit.Each(len(found), func(i int) {
			if story := &set.Stories[i]; set.HeldOut(story) {
				found[i] = finder.Find(story.Message())
			}
		})
		for i := range found {
			if set.HeldOut(&set.Stories[i]) {
				predicted[&set.Stories[i]] = found[i]
			}
		}
	}
	return predicted, nil
}

// sharpness returns the one that makes the labelled sentiments of the names that were found likeliest.
func (j *Job) sharpness(predicted map[*corpus.Story]message.Mentions) float64 {
	best, least := 1.0, math.Inf(1)
	for twentieths := 40; twentieths > 0; twentieths-- {
		settings := mentions.Settings{Sharpness: float64(twentieths) / 20}
		var loss float64
		for _, set := range j.sets {
			for i := range set.Stories {
				loss += surprise(&set.Stories[i], predicted[&set.Stories[i]], settings)
			}
		}
		if loss > 0 && loss < least {
			best, least = settings.Sharpness, loss
		}
	}
	return best
}

func surprise(story *corpus.Story, predicted message.Mentions, settings mentions.Settings) (sum float64) {
	const least = 0.001 // what a message rounds to
	for _, found := range predicted.Entities {
		for _, m := range found.Mentions {
			if want := story.SentimentAt(m.Span); want != "" && m.Sentiment != "" {
				sum -= math.Log(max(settings.Calibrate(m.Probabilities).Of(want), least))
			}
		}
	}
	return sum
}
