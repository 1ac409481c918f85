// Package privacy keeps the paths of a machine off a projector, and out of shared work.
package privacy

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"tflab/labs/course"
	"tflab/labs/home"
	"tflab/runner/engine"
)

// Veil puts a short stand-in for each folder of this machine.
type Veil struct{ rules []rule }

type rule struct {
	pattern *regexp.Regexp
	standIn string
}

const slash = `(?:/|\\{1,2})` // JSON doubles a backslash

// New hides the scratch workspaces, the home, the engine, the user's own folders, and any workspace that is named.
func New(h home.Dir, e *engine.Engine, workspaces ...string) *Veil {
	v := &Veil{}
	user, _ := os.UserHomeDir()
	exe, _ := os.Executable()
	// The innermost come first.
	for _, dir := range workspaces {
		v.hide(dir, "", ".")
	}
	v.hide(h.Scratch(), slash+`run-\d+`+slash+`\d+`, ".")
	v.hide(e.Path, "", string(e.Name))
	v.hide(e.Mirror, "", "$$TFLAB_HOME/tools/mirror")
	v.hide(string(h), "", "$$TFLAB_HOME")
	v.hide(exe, "", "tflab")
	v.hide(os.TempDir(), slash+`tflab-\d+`, "$$TMPDIR")
	v.hide("/tmp", slash+`tflab-\d+`, "$$TMPDIR")
	v.hide(user, "", "~")
	return v
}

// hide adds the rules for a folder, under both its names if it is behind a link.
func (v *Veil) hide(dir, inside, standIn string) {
	real, _ := filepath.EvalSymlinks(dir)
	for _, name := range slices.Compact([]string{real, dir}) {
		if filepath.Dir(name) == name || name == "" {
			continue
		}
		v.rules = append(v.rules, rule{regexp.MustCompile(`(^|[^\w.-]|\x1b\[[\d;]*m)` + quote(name) + inside + `\b`), "${1}" + standIn})
		// A value in a plan's summary may be cut short.
		if runes := []rune(name); len(runes) > cutAt {
			v.rules = append(v.rules, rule{regexp.MustCompile(quote(string(runes[:cutAt])) + "…"), "…"})
		}
	}
}

const cutAt = 29

// quote also matches a path that the engine has wrapped at a space.
func quote(path string) string {
	return strings.NewReplacer(`\\`, slash, "/", slash, " ", `(?:[\s│]|\x1b\[[\d;]*m)+`).Replace(regexp.QuoteMeta(path))
}

// Text hides the paths in some text.
func (v *Veil) Text(s string) string {
	if !strings.ContainsAny(s, `/\`) {
		return s
	}
	for _, r := range v.rules {
		s = r.pattern.ReplaceAllString(s, r.standIn)
	}
	return s
}

// Error hides the paths in an error. A fault of the course, and a cancellation, stay what they are.
func (v *Veil) Error(err error) error {
	var fault course.Fault
	switch {
	case err == nil, errors.Is(err, context.Canceled):
		return err
	case errors.As(err, &fault):
		fault.Message = v.Text(fault.Message)
		return fault
	}
	return errors.New(v.Text(err.Error()))
}

// Value hides the paths in every string that a pointer leads to, so that no field can be forgotten.
func (v *Veil) Value(pointer any) { v.walk(reflect.ValueOf(pointer)) }

func (v *Veil) walk(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		v.walk(value.Elem())
	case reflect.Slice:
		for i := range value.Len() {
			v.walk(value.Index(i))
		}
	case reflect.Struct:
		for i := range value.NumField() {
			v.walk(value.Field(i))
		}
	case reflect.String:
		if hidden := v.Text(value.String()); hidden != value.String() && value.CanSet() {
			value.SetString(hidden)
		}
	}
}

// Writer hides the paths in a stream. Close writes what it has held back.
func (v *Veil) Writer(to io.Writer) io.WriteCloser { return &writer{veil: v, to: to} }

type writer struct {
	veil *Veil
	to   io.Writer
	held []byte
}

// Write holds back an unfinished line only if a path may have begun in it, so a prompt shows at once.
func (w *writer) Write(p []byte) (int, error) {
	ready := append(w.held, p...)
	w.held = nil
	if end := bytes.LastIndexByte(ready, '\n') + 1; bytes.ContainsAny(ready[end:], `/\`) {
		ready, w.held = ready[:end], ready[end:]
	}
	_, err := io.WriteString(w.to, w.veil.Text(string(ready)))
	return len(p), err
}

func (w *writer) Close() error {
	_, err := io.WriteString(w.to, w.veil.Text(string(w.held)))
	return err
}
