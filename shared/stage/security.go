package stage

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/sasl"
	"github.com/segmentio/kafka-go/sasl/plain"
	"github.com/segmentio/kafka-go/sasl/scram"
)

// tlsConfig is nil when TLS is off.
func (c Config) tlsConfig() (*tls.Config, error) {
	if !c.TLS && c.CAFile == "" && c.CertFile == "" && c.KeyFile == "" {
		return nil, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if c.CAFile != "" {
		pem, err := os.ReadFile(c.CAFile)
		if err != nil {
			return nil, fmt.Errorf("KAFKA_TLS_CA_FILE: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("KAFKA_TLS_CA_FILE: no PEM certificate in %s", c.CAFile)
		}
	}
	if c.CertFile != "" || c.KeyFile != "" {
		certificate, err := tls.LoadX509KeyPair(c.CertFile, c.KeyFile)
		if err != nil {
			return nil, fmt.Errorf("KAFKA_TLS_CERT_FILE and KAFKA_TLS_KEY_FILE: %w", err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}

// mechanism is nil when SASL is off.
func (c Config) mechanism() (sasl.Mechanism, error) {
	if c.SASLMechanism+c.SASLUsername+c.SASLPassword == "" {
		return nil, nil
	}
	if c.SASLUsername == "" || c.SASLPassword == "" {
		return nil, errors.New("KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD: SASL needs both")
	}
	var algorithm scram.Algorithm
	switch strings.ToUpper(c.SASLMechanism) {
	case "PLAIN":
		return plain.Mechanism{Username: c.SASLUsername, Password: c.SASLPassword}, nil
	case "SCRAM-SHA-256":
		algorithm = scram.SHA256
	case "SCRAM-SHA-512":
		algorithm = scram.SHA512
	default:
		return nil, errors.New("KAFKA_SASL_MECHANISM: want PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512")
	}
	mechanism, err := scram.Mechanism(algorithm, c.SASLUsername, c.SASLPassword)
	if err != nil { // the library's error quotes the password
		return nil, errors.New("KAFKA_SASL_USERNAME or KAFKA_SASL_PASSWORD: has a character that SCRAM forbids")
	}
	return mechanism, nil
}

// blameCredentials marks an error as permanent if other settings are its only cure.
func blameCredentials(err error) error {
	var (
		untrusted *tls.CertificateVerificationError
		op        *net.OpError
		variables string
	)
	switch {
	case errors.Is(err, kafka.SASLAuthenticationFailed):
		variables = "KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD"
	case errors.Is(err, kafka.UnsupportedSASLMechanism), errors.Is(err, kafka.IllegalSASLState):
		variables = "KAFKA_SASL_MECHANISM"
	case errors.As(err, &untrusted):
		variables = "KAFKA_TLS_CA_FILE"
	case errors.As(err, &op) && op.Op == "remote error": // a TLS alert from the broker
		variables = "KAFKA_TLS_CERT_FILE"
	default:
		return err
	}
	return Permanent(fmt.Errorf("%s: %w", variables, err))
}
