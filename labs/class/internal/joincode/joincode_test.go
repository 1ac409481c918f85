package joincode

import (
	"bytes"
	"crypto/x509"
	"encoding/hex"
	"math/rand/v2"
	"net/netip"
	"strings"
	"testing"

	"golang.org/x/text/width"
)

func someCodes(n int) []Code {
	random := rand.NewChaCha8([32]byte{1})
	codes := make([]Code, n)
	for i := range codes {
		_, _ = random.Read(codes[i].Secret[:])
		bits := random.Uint64()
		codes[i].Addr = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, byte(bits), byte(bits >> 8), byte(bits >> 16)}), uint16(bits>>24))
	}
	return codes
}

func TestCodeIsReadHoweverItIsTyped(t *testing.T) {
	for _, code := range someCodes(200) {
		s := code.String()
		if len(s) > 32 {
			t.Fatalf("%s has %d characters", s, len(s))
		}
		for _, typed := range []string{
			s, strings.ToLower(s), width.Widen.String(s), "\ufeff “" + s + "”.\r\n",
			strings.NewReplacer("0", "O", "1", "l", "V", "u", "-", " ").Replace(s),
			strings.NewReplacer("0", "o", "1", "I", "-", "").Replace(s),
			strings.ReplaceAll(s, "-", "–"),
		} {
			if got, err := Parse(typed); err != nil || got != code {
				t.Fatalf("Parse(%q) = %v, %v; want %v", typed, got, err, code)
			}
		}
	}
}

func TestEveryWrongSymbolAndSwapIsCaught(t *testing.T) {
	for _, code := range someCodes(10) {
		right := strings.ReplaceAll(code.String(), "-", "")
		var typos []string
		for i := range right {
			for _, r := range alphabet {
				typos = append(typos, right[:i]+string(r)+right[i+1:])
			}
			for j := range i {
				swapped := []byte(right)
				swapped[i], swapped[j] = swapped[j], swapped[i]
				typos = append(typos, string(swapped))
			}
		}
		for _, typo := range typos {
			if _, err := Parse(typo); err == nil && typo != right {
				t.Fatalf("%s passed for %s", typo, right)
			}
		}
	}
}

func TestBadCodesNameTheCause(t *testing.T) {
	for typed, want := range map[string]string{"": "has 0", "ABC-DEF": "has 6", "AB\x1b[2J": `'\x1b'`, "コード": "only letters"} {
		if _, err := Parse(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v; want %q", typed, err, want)
		}
	}
}

func certificate(t *testing.T, id Identity) *x509.Certificate {
	t.Helper()
	config, err := id.ServerTLS()
	if err != nil {
		t.Fatal(err)
	}
	cert, err := x509.ParseCertificate(config.Certificates[0].Certificate[0])
	if err != nil {
		t.Fatal(err)
	}
	return cert
}

func TestOnlyTheHostFitsTheSecret(t *testing.T) {
	host, other := NewIdentity(), NewIdentity()
	secret, cert := host.Secret(), certificate(t, host)
	if err := secret.verify(cert); err != nil {
		t.Fatal(err)
	}
	if bytes.Contains(cert.Raw, []byte(hex.EncodeToString(host.salt()))) {
		t.Error("the certificate shows the salt, and so the secret")
	}
	// A learner knows the secret and the salt, and lacks only the key.
	posing := certificate(t, other)
	for _, serial := range []string{posing.Subject.SerialNumber, cert.Subject.SerialNumber, hex.EncodeToString(secret.mask(other.public(), host.salt())), ""} {
		posing.Subject.SerialNumber = serial
		if secret.verify(posing) == nil {
			t.Errorf("another key passed with the salt %q", serial)
		}
	}
}
