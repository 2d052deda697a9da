package stage

import (
	"errors"
	"fmt"
	"net"
	"os"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/caarlos0/env/v10"
	"github.com/rs/zerolog"
)

// Config is what every service reads from its environment.
type Config struct {
	Brokers []string `env:"KAFKA_BROKERS,notEmpty" help:"Kafka brokers, as host:port, separated by commas."`

	TLS      bool   `env:"KAFKA_TLS" envDefault:"false" help:"Use TLS. Any of the three files below also turns it on."`
	CAFile   string `env:"KAFKA_TLS_CA_FILE" help:"PEM certificates to trust, in place of the system's."`
	CertFile string `env:"KAFKA_TLS_CERT_FILE" help:"PEM client certificate, for mutual TLS."`
	KeyFile  string `env:"KAFKA_TLS_KEY_FILE" help:"PEM private key of that certificate."`

	SASLMechanism string `env:"KAFKA_SASL_MECHANISM" help:"PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512."`
	SASLUsername  string `env:"KAFKA_SASL_USERNAME" help:"SASL user."`
	SASLPassword  string `env:"KAFKA_SASL_PASSWORD" help:"SASL password."`

	Prefix     string `env:"TENOR_PREFIX" envDefault:"tenor" help:"Start of every topic and consumer group name. Pipelines with different prefixes can share a cluster."`
	Partitions int    `env:"TENOR_PARTITIONS" envDefault:"6" help:"Partitions of the topics that Tenor creates: the most copies of a stage that can work at once."`

	OpsAddr  string        `env:"TENOR_OPS_ADDR" envDefault:"127.0.0.1:0" help:"Address of /healthz, /readyz and /metrics. Port 0 takes a free port, which is logged."`
	LogLevel zerolog.Level `env:"TENOR_LOG_LEVEL" envDefault:"info" help:"debug, info, warn or error."`
}

// A dot would let one pipeline's names run into another's.
var prefixPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,199}$`)

// Validate names the first variable with a bad value.
func (c Config) Validate() error {
	for _, broker := range c.brokers() {
		if host, port, err := net.SplitHostPort(broker); err != nil || host == "" || !isPort(port) {
			return errors.New("KAFKA_BROKERS: want host:port, separated by commas")
		}
	}
	if !prefixPattern.MatchString(c.Prefix) {
		return errors.New("TENOR_PREFIX: want up to 200 letters, digits, - and _")
	}
	if c.Partitions < 1 || c.Partitions > 10_000 {
		return errors.New("TENOR_PARTITIONS: want 1 to 10000")
	}
	if _, port, err := net.SplitHostPort(c.OpsAddr); err != nil || !isPort(port) {
		return errors.New("TENOR_OPS_ADDR: want host:port")
	}
	return nil
}

func (c Config) brokers() []string {
	brokers := make([]string, len(c.Brokers))
	for i, broker := range c.Brokers {
		brokers[i] = strings.TrimSpace(broker)
	}
	return brokers
}

func isPort(s string) bool {
	_, err := strconv.ParseUint(s, 10, 16)
	return err == nil
}

// Load fills a struct from the environment by its env tags, then calls its
// Validate method if it has one. Overrides are NAME=value and win over the
// environment. An error names the variable.
func Load[C any](overrides ...string) (C, error) {
	var c C
	err := env.ParseWithOptions(&c, env.Options{Environment: env.ToMap(append(os.Environ(), overrides...))})
	if all, ok := errors.AsType[env.AggregateError](err); ok {
		return c, nameVariable(all.Errors[0], Variables[C]())
	}
	if v, ok := any(&c).(interface{ Validate() error }); ok && err == nil {
		err = v.Validate()
	}
	return c, err
}

// nameVariable rewords a parse error, which names the Go field.
func nameVariable(err error, variables []Variable) error {
	if parse, ok := errors.AsType[env.ParseError](err); ok {
		for _, v := range variables {
			if v.field == parse.Name {
				return fmt.Errorf("%s: %w", v.Name, parse.Err)
			}
		}
	}
	return err
}

// Variable describes one environment variable.
type Variable struct {
	Name, Default, Help string
	Required            bool

	field string
}

// Variables lists what Load reads into C, from its env, envDefault and help tags.
func Variables[C any]() []Variable {
	var variables []Variable
	for _, f := range reflect.VisibleFields(reflect.TypeFor[C]()) {
		name, options, _ := strings.Cut(f.Tag.Get("env"), ",")
		if name == "" {
			continue
		}
		byDefault := f.Tag.Get("envDefault")
		variables = append(variables, Variable{
			Name: name, Default: byDefault, Help: f.Tag.Get("help"),
			Required: byDefault == "" && strings.Contains(options, "notEmpty"),
			field:    f.Name,
		})
	}
	return variables
}
