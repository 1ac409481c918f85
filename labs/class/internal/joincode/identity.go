package joincode

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"errors"
	"time"
)

// Secret both admits a learner and proves the host, since a code has no room for two such values.
//
// It is a hash of the host's public key and a salt. The certificate carries the salt masked with the
// secret: a stranger who connects can't work the secret out, and a learner who knows it can't make
// another key fit it.
type Secret [10]byte

// ErrStranger means that the server is not the host of this code.
var ErrStranger = errors.New("the server's certificate does not match the join code")

// Derive gives a value that only those with the secret can compute, and that does not reveal it.
func (s Secret) Derive(purpose string, data []byte) []byte { return mac(s[:], purpose, data) }

// Class names the class in public.
func (s Secret) Class() string { return hex.EncodeToString(s.Derive("class", nil)[:6]) }

// ClientTLS accepts only the host that this secret came from.
func (s Secret) ClientTLS() *tls.Config {
	return &tls.Config{
		MinVersion:         tls.VersionTLS13,
		InsecureSkipVerify: true, // no authority vouches for a laptop: VerifyConnection does the proving
		VerifyConnection:   func(cs tls.ConnectionState) error { return s.verify(cs.PeerCertificates[0]) },
	}
}

func (s Secret) verify(cert *x509.Certificate) error {
	public, ok := cert.PublicKey.(ed25519.PublicKey)
	masked, err := hex.DecodeString(cert.Subject.SerialNumber)
	if !ok || err != nil || len(masked) != sha256.Size || secretOf(public, s.mask(public, masked)) != s {
		return ErrStranger
	}
	return nil
}

// mask is its own inverse.
func (s Secret) mask(public ed25519.PublicKey, salt []byte) []byte {
	out := s.Derive("mask", public)
	subtle.XORBytes(out, out, salt)
	return out
}

func secretOf(public ed25519.PublicKey, salt []byte) Secret {
	return Secret(mac(salt, "secret", public)[:len(Secret{})])
}

func mac(key []byte, purpose string, data []byte) []byte {
	h := hmac.New(sha256.New, key)
	h.Write([]byte("tflab class " + purpose + "\x00"))
	h.Write(data)
	return h.Sum(nil)
}

// Identity is the private seed from which a host's key and secret both come.
type Identity []byte

// NewIdentity makes the identity of a new class.
func NewIdentity() Identity {
	id := make(Identity, sha256.Size)
	rand.Read(id)
	return id
}

func (id Identity) key() ed25519.PrivateKey   { return ed25519.NewKeyFromSeed(mac(id, "key", nil)) }
func (id Identity) public() ed25519.PublicKey { return id.key().Public().(ed25519.PublicKey) }
func (id Identity) salt() []byte              { return mac(id, "salt", nil) }

// Secret is the part of the join code that never changes.
func (id Identity) Secret() Secret { return secretOf(id.public(), id.salt()) }

// ServerTLS presents the certificate that Secret.ClientTLS accepts.
func (id Identity) ServerTLS() (*tls.Config, error) {
	template := &x509.Certificate{
		Subject: pkix.Name{
			CommonName:   "tflab class",
			SerialNumber: hex.EncodeToString(id.Secret().mask(id.public(), id.salt())),
		},
		// Dates are not checked, so a wrong clock keeps nobody out.
		NotBefore: time.Unix(0, 0),
		NotAfter:  time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC),
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, id.public(), id.key())
	if err != nil {
		return nil, err
	}
	return &tls.Config{
		MinVersion:             tls.VersionTLS13,
		SessionTicketsDisabled: true,
		Certificates:           []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: id.key()}},
	}, nil
}
