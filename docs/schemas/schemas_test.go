package schemas

import (
	"strings"
	"testing"

	"tenor/services/aggregate/storetest"
	"tenor/shared/message"
)

func validator(t *testing.T, topic string) func([]byte) error {
	t.Helper()
	validate, err := Validator(topic)
	if err != nil {
		t.Fatal(err)
	}
	return validate
}

func TestTheStoriesSchemaAgreesWithTheReader(t *testing.T) {
	validate := validator(t, message.TopicStories)
	for record, good := range map[string]bool{
		`{"title": "Acme falls"}`: true,
		`{"id": 17, "title": null, "text": "Acme falls", "published_at": "2026-03-02", "vendor": {}}`: true,
		`{"text": "Acme falls", "published_at": "2026-03-02 09:00:00.5-05:00", "updated_at": null}`:   true,
		`{"source": "wire", "id": "17", "retracted": true}`:                                           true,
		`{"id": "17", "retracted": true}`:                                                             false,
		`{"id": "17", "title": " "}`:                                                                  false,
		`{"title": ["Acme falls"]}`:                                                                   false,
		`{"title": "Acme falls", "schema": 2}`:                                                        false,
		`{"title": "Acme falls", "published_at": "2026-03-02T09:00:00"}`:                              false,
	} {
		story, readErr := message.DecodeStory([]byte(record), storetest.Noon)
		if err := validate([]byte(record)); (err == nil) != good || (readErr == nil) != good {
			t.Errorf("%s: the schema says %v, and the reader %v", record, err, readErr)
		}
		if accepted, _ := message.Encode(story); good && validate(accepted) != nil {
			t.Errorf("%s does not fit once accepted", accepted)
		}
	}
}

func TestTheStorySentimentSchemaRefusesWrongValues(t *testing.T) {
	validate := validator(t, message.TopicStorySentiment)
	good, _ := message.Encode(storetest.Story(message.Story{Title: "Acme recalls anvils"}, storetest.Company("Acme", -0.5, "recalls")))
	if err := validate(good); err != nil {
		t.Fatal(err)
	}
	for right, wrong := range map[string]string{
		`"score":-0.5`: `"score":-5`, `"subject"`: `"object"`, `"model"`: `"modal"`, `"start":0`: `"start":-1`, `12:00:00Z`: `noon`,
	} {
		if validate([]byte(strings.Replace(string(good), right, wrong, 1))) == nil {
			t.Errorf("%s fits", wrong)
		}
	}
}
