package stage_test

import (
	"crypto/pbkdf2"
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"hash"
	"slices"
	"strings"
	"testing"

	"github.com/rs/zerolog"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/certs"
	"tenor/testbed/child"
	"tenor/testbed/kafkatest"
)

const password = "correct-horse"

func TestSecuredApacheKafka(t *testing.T) {
	t.Parallel()
	server, client, stranger := certs.New(t, "broker"), certs.New(t, "client"), certs.New(t, "stranger")
	listener := func(name, protocol string) kafkatest.Listener {
		addr := child.FreeAddr()
		return kafkatest.Listener{Name: name, Protocol: protocol, Addr: addr, Advertised: addr}
	}
	tls, mutual, sasl := listener("TLS", "SSL"), listener("MUTUAL", "SSL"), listener("LOGIN", "SASL_SSL")
	const login = "listener.name.login.%s.sasl.jaas.config=org.apache.kafka.common.security.%s required %s;"
	cluster := kafkatest.StartCluster(t, [][]kafkatest.Listener{{tls, mutual, sasl}},
		"ssl.keystore.type=PEM", "ssl.keystore.location="+server.Both,
		"ssl.truststore.type=PEM", "ssl.truststore.location="+client.Cert,
		"listener.name.mutual.ssl.client.auth=required",
		"sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
		fmt.Sprintf(login, "plain", "plain.PlainLoginModule", `user_tenor="`+password+`" user_guest="`+password+`"`),
		fmt.Sprintf(login, "scram-sha-256", "scram.ScramLoginModule", ""),
		fmt.Sprintf(login, "scram-sha-512", "scram.ScramLoginModule", ""),
		"authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer",
		"super.users=User:ANONYMOUS;User:tenor;User:CN=client",
	)
	plain := "KAFKA_BROKERS=" + cluster.Brokers()
	admin := kafkatest.Admin(t, []string{plain})
	addSCRAMUser(t, admin, 1, sha256.New)
	addSCRAMUser(t, admin, 2, sha512.New)
	allowGuest(t, admin)

	trust := "KAFKA_TLS_CA_FILE=" + server.Cert
	show := func(id certs.Identity) []string {
		return []string{"KAFKA_BROKERS=" + mutual.Addr, trust, "KAFKA_TLS_CERT_FILE=" + id.Cert, "KAFKA_TLS_KEY_FILE=" + id.Key}
	}
	logIn := func(mechanism, user, password string) []string {
		return []string{"KAFKA_BROKERS=" + sasl.Addr, trust, "KAFKA_SASL_MECHANISM=" + mechanism, "KAFKA_SASL_USERNAME=" + user, "KAFKA_SASL_PASSWORD=" + password}
	}

	kafkatest.Connect(t, plain, "TENOR_PREFIX=topics-as-found")
	for name, env := range map[string][]string{
		"tls":             {"KAFKA_BROKERS=" + tls.Addr, trust},
		"mutual-tls":      show(client),
		"plain":           logIn("PLAIN", "tenor", password),
		"scram-sha-256":   logIn("SCRAM-SHA-256", "tenor", password),
		"scram-sha-512":   logIn("scram-sha-512", "tenor", password),
		"topics-as-found": logIn("PLAIN", "guest", password),
	} {
		t.Run(name, func(t *testing.T) {
			p := kafkatest.Connect(t, append(env, "TENOR_PREFIX="+name, "TENOR_PARTITIONS=1")...)
			write(t, p, "story")
			transform(t, p, unchanged)
			kafkatest.Drain(t, p, stage.NerScope)
			if got := values(t, p, message.TopicMentions); !slices.Equal(got, []string{"story"}) {
				t.Errorf("handled %q", got)
			}
		})
	}

	for _, refused := range []struct {
		want string
		env  []string
	}{
		{"KAFKA_TLS_CA_FILE", []string{"KAFKA_BROKERS=" + tls.Addr, "KAFKA_TLS=true"}},
		{"KAFKA_TLS_CERT_FILE", []string{"KAFKA_BROKERS=" + mutual.Addr, trust}},
		{"KAFKA_TLS_CERT_FILE", show(stranger)},
		{"KAFKA_SASL_PASSWORD", logIn("PLAIN", "tenor", "hunter2")},
		{"KAFKA_SASL_PASSWORD", logIn("SCRAM-SHA-512", "tenor", "hunter2")},
		{"is missing and may not be created", logIn("PLAIN", "guest", password)},
	} {
		config, err := stage.Load[stage.Config](refused.env...)
		if err == nil {
			_, err = stage.Connect(kafkatest.Context(t), config, zerolog.Nop())
		}
		if err == nil || !strings.Contains(err.Error(), refused.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: %v, want %s", refused.env, err, refused.want)
		}
	}
}

func addSCRAMUser(t *testing.T, admin *kgo.Client, mechanism int8, h func() hash.Hash) {
	t.Helper()
	salt := []byte("sixteen byte salt")
	salted, err := pbkdf2.Key(h, password, salt, 4096, h().Size())
	if err != nil {
		t.Fatal(err)
	}
	request := kmsg.AlterUserSCRAMCredentialsRequest{Upsertions: []kmsg.AlterUserSCRAMCredentialsRequestUpsertion{
		{Name: "tenor", Mechanism: mechanism, Iterations: 4096, Salt: salt, SaltedPassword: salted},
	}}
	if response, err := request.RequestWith(t.Context(), admin); err != nil || response.Results[0].ErrorCode != 0 {
		t.Fatalf("adding a user: %v, %+v", err, response)
	}
}

// allowGuest lets the user "guest" read and write topics, but not create or inspect them.
func allowGuest(t *testing.T, admin *kgo.Client) {
	t.Helper()
	var request kmsg.CreateACLsRequest
	for _, resource := range []kmsg.ACLResourceType{kmsg.ACLResourceTypeTopic, kmsg.ACLResourceTypeGroup} {
		for _, operation := range []kmsg.ACLOperation{kmsg.ACLOperationRead, kmsg.ACLOperationWrite} {
			request.Creations = append(request.Creations, kmsg.CreateACLsRequestCreation{
				ResourceType: resource, ResourceName: "*", ResourcePatternType: kmsg.ACLResourcePatternTypeLiteral,
				Principal: "User:guest", Host: "*", Operation: operation, PermissionType: kmsg.ACLPermissionTypeAllow,
			})
		}
	}
	if response, err := request.RequestWith(t.Context(), admin); err != nil || response.Results[0].ErrorCode != 0 {
		t.Fatalf("granting rights: %v, %+v", err, response)
	}
}
