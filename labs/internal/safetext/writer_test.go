package safetext

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func through(colour bool, pieces ...string) string {
	var out strings.Builder
	w := &Writer{To: &out, Colour: colour}
	for _, piece := range pieces {
		_, _ = w.Write([]byte(piece))
	}
	return out.String()
}

func TestWriterKeepsTextAndColoursThatComeInPieces(t *testing.T) {
	pieces := []string{"\x1b", "[3", "1mé\xe2\x94", "\x82\x1b[0m\t\x1b[2J\r\n"}
	for colour, want := range map[bool]string{true: "\x1b[31mé│\x1b[0m\t[2J\n", false: "é│\t[2J\n"} {
		if got := through(colour, pieces...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Dropping one byte must never join its neighbours into a control character.
func TestNoBytesMakeAControl(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 0)), strings.Split("\x1b [ ] 2 J m \a \r \xc2 \x9b \xe2 \x80 \xae \x7f", " ")
	for range 20000 {
		var pieces []string
		for range random.IntN(8) {
			pieces = append(pieces, alphabet[random.IntN(len(alphabet))])
		}
		whole := strings.Join(pieces, "")
		for _, got := range []string{through(false, pieces...), through(false, whole), Text(whole)} {
			if !utf8.ValidString(got) || strings.ContainsFunc(got, unsafe) {
				t.Fatalf("%q became %q", whole, got)
			}
		}
	}
}
