// Package certs makes certificates for a test's servers and clients.
package certs

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Identity is the PEM files of a self-signed certificate for 127.0.0.1. To
// trust it, take Cert as the certificate authority.
type Identity struct {
	Cert, Key string
	Both      string // the key, then the certificate
}

// New makes an identity that lasts as long as the test.
func New(t testing.TB, name string) Identity {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(24 * time.Hour),
	}
	certDER, certErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	keyDER, keyErr := x509.MarshalPKCS8PrivateKey(key)
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER})
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})

	dir := t.TempDir()
	id := Identity{filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem"), filepath.Join(dir, "both.pem")}
	if err := errors.Join(certErr, keyErr,
		os.WriteFile(id.Cert, certPEM, 0o600),
		os.WriteFile(id.Key, keyPEM, 0o600),
		os.WriteFile(id.Both, append(keyPEM, certPEM...), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	return id
}
