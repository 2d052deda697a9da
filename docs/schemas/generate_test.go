package schemas

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"tenor/shared/message"
)

var update = flag.Bool("update", false, "rewrite the schemas")

type object = map[string]any

var (
	probability = object{"minimum": 0, "maximum": 1}
	notEmpty    = object{"minLength": 1}
)

// limits holds what a field's Go type does not say, by the field's name.
var limits = map[string]object{
	"schema":    {"const": message.Schema},
	"start":     {"minimum": 0, "description": "In Unicode code points from the start of the field."},
	"end":       {"minimum": 0, "description": "Exclusive, as in a Python slice."},
	"field":     {"enum": []message.Field{message.Title, message.Text}},
	"kind":      {"enum": []message.Kind{message.Name, message.Ticker, message.Nominal, message.Pronoun}},
	"role":      {"enum": []message.Role{message.Subject, message.Source, message.Boilerplate}},
	"focus":     {"enum": []message.Focus{message.Main, message.Related, message.Few, message.Minor}},
	"sentiment": {"enum": message.Sentiments},
	"type":      {"minLength": 1, "description": "company, organization, person, asset, drug, disease, or a type of your own model."},
	"score":     {"minimum": -1, "maximum": 1, "description": "P(positive) - P(negative)."},
	"version":   {"minimum": 1, "description": "Rises for each story_key and entity_id. The highest wins."},

	"relevance": probability, "confidence": probability,
	"positive": probability, "neutral": probability, "negative": probability,
	"p_positive": probability, "p_neutral": probability, "p_negative": probability,
	"revision": notEmpty, "model": notEmpty, "story_key": notEmpty, "entity_id": notEmpty, "name": notEmpty,
}

func TestSchemasFollowTheTypes(t *testing.T) {
	for _, topic := range []struct {
		name, description string
		message           any
	}{
		{message.TopicMentions, "Who is in a story, and its sentiment expressions, not yet bound to anyone.", message.Mentions{}},
		{message.TopicStorySentiment, "What one revision of a story means for each entity in it.", message.StorySentiment{}},
		{message.TopicEntitySentiment, "A row of the story_sentiment view or, if retracted, the news that it is gone.", message.EntitySentiment{}},
		{message.TopicDeadLetters, "Something that a stage refused, and why.", message.DeadLetter{}},
	} {
		definitions := object{}
		schema := describeStruct(reflect.TypeOf(topic.message), definitions)
		maps.Copy(schema, object{"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "tenor." + topic.name, "description": topic.description})
		if len(definitions) > 0 {
			schema["$defs"] = definitions
		}
		want, err := json.MarshalIndent(schema, "", "  ")
		if err != nil {
			t.Fatal(err)
		}
		want, name := append(want, '\n'), topic.name+".json"
		if *update {
			if err := os.WriteFile(name, want, 0o644); err != nil {
				t.Fatal(err)
			}
		} else if got, _ := files.ReadFile(name); string(got) != string(want) {
			t.Errorf("%s is out of date: run go generate ./docs/schemas", name)
		}
	}
}

func describeStruct(t reflect.Type, definitions object) object {
	properties, required := object{}, []string{}
	for _, field := range reflect.VisibleFields(t) {
		name, _, optional := strings.Cut(field.Tag.Get("json"), ",omit")
		if name == "" {
			continue
		}
		property := describe(field.Type, definitions)
		maps.Copy(property, limits[name])
		properties[name] = property
		if !optional {
			required = append(required, name)
		}
	}
	return object{"type": "object", "properties": properties, "required": required}
}

func describe(t reflect.Type, definitions object) object {
	switch {
	case t == reflect.TypeFor[time.Time]():
		return object{"type": "string", "format": "date-time"}
	case t == reflect.TypeFor[[]byte]():
		return object{"type": "string", "contentEncoding": "base64"}
	case t.Kind() == reflect.Slice:
		return object{"type": "array", "items": describe(t.Elem(), definitions)}
	case t.Kind() == reflect.Struct:
		name := strings.ToLower(t.Name())
		definitions[name] = describeStruct(t, definitions)
		return object{"$ref": "#/$defs/" + name}
	}
	return object{"type": map[reflect.Kind]string{
		reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer", reflect.Int64: "integer", reflect.Float64: "number",
	}[t.Kind()]}
}
