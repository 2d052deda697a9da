// Package schemas holds the published JSON Schema of each public topic.
//
// stories.json is written by hand, since clients may send looser forms than Tenor
// does. The others follow the types in package message.
package schemas

//go:generate go test -run TestSchemasFollowTheTypes -update

import (
	"bytes"
	"embed"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

//go:embed *.json
var files embed.FS

// Validator returns a check of messages against a topic's schema. The topic has no prefix.
func Validator(topic string) (func(message []byte) error, error) {
	name := topic + ".json"
	data, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource(name, document); err != nil {
		return nil, err
	}
	schema, err := compiler.Compile(name)
	return func(message []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(message))
		if err != nil {
			return err
		}
		return schema.Validate(value)
	}, err
}
