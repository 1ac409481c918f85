package class

import (
	"bytes"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"

	"tflab/labs/class/internal/joincode"
)

// envelope is a signed report. The same one travels over the network and in a result file.
// A learner's id is a hash of Key, so there is no way to ask for another's.
type envelope struct {
	Version   int             `json:"version"`
	Class     string          `json:"class"`
	Report    json.RawMessage `json:"report"`
	Key       []byte          `json:"key"`
	Ticket    []byte          `json:"ticket"` // shows that Key's owner had the join code
	Signature []byte          `json:"signature"`
}

var (
	errNotReport  = errors.New("it is not a tflab result, or it is cut short")
	errOtherClass = errors.New("it was made for another class: the learner must join with this class's code")
	errAltered    = errors.New("it was changed after it was signed: the learner must save it again")
	errFormat     = errors.New("it comes from a newer tflab: the instructor must upgrade")
)

func seal(r report, key ed25519.PrivateKey, secret joincode.Secret) (envelope, error) {
	body, err := json.Marshal(r)
	public := key.Public().(ed25519.PublicKey)
	return envelope{
		Version: format, Class: secret.Class(), Report: body,
		Key: public, Ticket: secret.Derive("ticket", public), Signature: ed25519.Sign(key, signed(secret, body)),
	}, err
}

// signed ignores white space, which a mail program or an editor may change.
func signed(secret joincode.Secret, body []byte) []byte {
	buf := bytes.NewBufferString("tflab class report " + secret.Class() + "\x00")
	_ = json.Compact(buf, body) // body has been parsed or generated already
	return buf.Bytes()
}

// admit reads an envelope and runs the cheap checks.
func admit(data []byte, secret joincode.Secret) (envelope, error) {
	var e envelope
	err := json.Unmarshal(data, &e)
	switch {
	case e.Version > format:
		return e, errFormat
	case err != nil || e.Version < 1 || e.Class == "" || len(e.Key) != ed25519.PublicKeySize:
		return e, errNotReport
	case e.Class != secret.Class():
		return e, errOtherClass
	case !hmac.Equal(e.Ticket, secret.Derive("ticket", e.Key)):
		return e, errAltered
	}
	return e, nil
}

// open returns the learner's id and their report, once both are proved and cleaned.
func open(data []byte, secret joincode.Secret) (id string, r report, err error) {
	e, err := admit(data, secret)
	if err != nil {
		return "", r, err
	}
	if !ed25519.Verify(e.Key, signed(secret, e.Report), e.Signature) {
		return "", r, errAltered
	}
	if json.Unmarshal(e.Report, &r) != nil {
		return "", r, errNotReport
	}
	return learnerID(e.Key), r, r.clean()
}

// learnerID starts with a letter, so that no spreadsheet takes it for a number.
func learnerID(key ed25519.PublicKey) string {
	sum := sha256.Sum256(key)
	return "L" + hex.EncodeToString(sum[:10])
}

type courseError struct{ class, learner string }

func (e courseError) Error() string {
	return fmt.Sprintf("the class is on the course %q, not %q: ask the instructor for that course's folder and pass it with --course DIR, or leave --course out for the built-in one",
		e.class, e.learner)
}

// indented is the form for a file, in which a learner can read what they hand in.
func (e envelope) indented() ([]byte, error) {
	data, err := json.MarshalIndent(e, "", " ")
	return append(data, '\n'), err
}
