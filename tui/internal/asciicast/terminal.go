package asciicast

import (
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// Terminal is a terminal whose output is also recorded, as it happens.
type Terminal struct {
	// Only these of the file's methods are passed on: another way to write would miss the recording.
	io.ReadCloser
	file *os.File

	mu            sync.Mutex
	cast          *Writer
	start         time.Time
	width, height int
}

// Record starts to record a terminal.
func Record(terminal *os.File, to io.Writer, title string) *Terminal {
	t := &Terminal{ReadCloser: terminal, file: terminal, start: time.Now()}
	t.width, t.height, _ = term.GetSize(int(terminal.Fd()))
	t.cast = New(to, title, t.width, t.height)
	return t
}

// Fd lets the terminal's size and mode be read and set.
func (t *Terminal) Fd() uintptr { return t.file.Fd() }

func (t *Terminal) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	at := time.Since(t.start)
	if width, height, err := term.GetSize(int(t.Fd())); err == nil && (width != t.width || height != t.height) {
		t.width, t.height = width, height
		t.cast.Resize(at, width, height)
	}
	t.cast.Output(at, string(p))
	return t.file.Write(p)
}

// Err is the first write to the recording that failed.
func (t *Terminal) Err() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.cast.Err()
}
