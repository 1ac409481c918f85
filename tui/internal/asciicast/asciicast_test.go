package asciicast

import (
	"strings"
	"testing"
	"time"
)

func TestEventsHoldWholeCharacters(t *testing.T) {
	var out strings.Builder
	w := New(&out, "Title", 80, 24)
	w.Output(0, "a\xe2\x9c")
	w.Output(1500*time.Millisecond, "\x93\r\n")
	w.Resize(2*time.Second, 100, 30)
	head, events, _ := strings.Cut(out.String(), "\n")
	if !strings.HasPrefix(head, `{"version":2,"width":80,"height":24,`) || events != `[0,"o","a"]`+"\n"+`[1.5,"o","✓\r\n"]`+"\n"+`[2,"r","100x30"]`+"\n" {
		t.Errorf("the recording is:\n%s", &out)
	}
}
