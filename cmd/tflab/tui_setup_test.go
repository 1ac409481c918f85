//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"tflab/runner/enginetest"
)

func TestAScreenOpenedDuringSetUpOutlastsIt(t *testing.T) {
	t.Parallel()
	// The real engine, held back until the test lets it go.
	dir := t.TempDir()
	engine, gate := filepath.Join(dir, "terraform"), filepath.Join(dir, "gate")
	script := fmt.Sprintf("#!/bin/sh\nuntil [ -e %q ]; do sleep 0.1; done\nexec %q \"$@\"\n", gate, enginetest.Engine(t).Path)
	if err := os.WriteFile(engine, []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	instructor, l := newLaptop(t, ""), newLaptop(t, "")
	code, _ := instructor.host()
	l.run(0, "class", "join", code, "--name", "Learner")
	l.run(0, "start", "intro-first-apply")
	l.run(0, "class", "hand")

	screen := l.project("--engine", engine)
	screen.press("", "Your hand is up")
	screen.press("#It is slow", "> It is slow")
	if err := os.WriteFile(gate, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	screen.press("\t", "> It is slow.*This is all that will be sent") // that needs the engine, so set-up has ended
	screen.press("\r", "Your first apply.*with your question and your work")
}
