// Package asciicast writes terminal recordings in asciicast v2: a JSON header, then a JSON event on each line.
package asciicast

import (
	"encoding/json"
	"fmt"
	"io"
	"time"
	"unicode/utf8"
)

// Writer writes one recording. After a write has failed it does nothing more, so a full disk never stops a demo.
type Writer struct {
	to   *json.Encoder
	err  error
	held string
}

type header struct {
	Version   int               `json:"version"`
	Width     int               `json:"width"`
	Height    int               `json:"height"`
	Timestamp int64             `json:"timestamp"`
	Title     string            `json:"title"`
	Env       map[string]string `json:"env"`
}

// New writes the header.
func New(to io.Writer, title string, width, height int) *Writer {
	w := &Writer{to: json.NewEncoder(to)}
	w.to.SetEscapeHTML(false)
	w.err = w.to.Encode(header{2, width, height, time.Now().Unix(), title, map[string]string{"TERM": "xterm-256color"}})
	return w
}

// Output records what the terminal was sent. An event holds whole characters, so one that is cut waits for its rest.
func (w *Writer) Output(at time.Duration, data string) {
	data, w.held = w.held+data, ""
	for i := len(data) - 1; i >= max(0, len(data)-utf8.UTFMax); i-- {
		if utf8.RuneStart(data[i]) {
			if !utf8.FullRuneInString(data[i:]) {
				data, w.held = data[:i], data[i:]
			}
			break
		}
	}
	w.event(at, "o", data)
}

// Resize records a change of the window's size.
func (w *Writer) Resize(at time.Duration, width, height int) {
	w.event(at, "r", fmt.Sprintf("%dx%d", width, height))
}

func (w *Writer) event(at time.Duration, code, data string) {
	if w.err == nil && data != "" {
		w.err = w.to.Encode([]any{float64(at.Milliseconds()) / 1000, code, data})
	}
}

// Err is the first write that failed.
func (w *Writer) Err() error { return w.err }
