package stage_test

import (
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"tenor/shared/stage"
)

func TestBadSettingNamesItsVariable(t *testing.T) {
	const password = "KAFKA_SASL_PASSWORD=hunter2"
	for _, settings := range [][]string{
		{"KAFKA_BROKERS="},
		{"KAFKA_BROKERS=broker"},
		{"KAFKA_BROKERS=broker:9092,"},
		{"KAFKA_BROKERS=kafka://user:hunter2@broker:9092"},
		{"KAFKA_TLS=maybe"},
		{"KAFKA_TLS_CA_FILE=missing.pem"},
		{"KAFKA_TLS_CA_FILE=config_test.go"},
		{"KAFKA_TLS_KEY_FILE=config_test.go"},
		{"KAFKA_SASL_MECHANISM=GSSAPI", "KAFKA_SASL_USERNAME=u", password},
		{"KAFKA_SASL_MECHANISM=", "KAFKA_SASL_USERNAME=u", password},
		{"KAFKA_SASL_USERNAME=", "KAFKA_SASL_MECHANISM=PLAIN", password},
		{password + "\a", "KAFKA_SASL_MECHANISM=SCRAM-SHA-256", "KAFKA_SASL_USERNAME=u"},
		{"TENOR_PREFIX=live.eu"},
		{"TENOR_PARTITIONS=0"},
		{"TENOR_PARTITIONS=six"},
		{"TENOR_OPS_ADDR=9090"},
		{"TENOR_LOG_LEVEL=loud"},
	} {
		config, err := stage.Load[stage.Config](append([]string{"KAFKA_BROKERS=a:9092, b:9092"}, settings...)...)
		if err == nil {
			_, err = stage.Open(config, zerolog.Nop())
		}
		name, _, _ := strings.Cut(settings[0], "=")
		if err == nil || !strings.Contains(err.Error(), name) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: %v", settings, err)
		}
	}
}
