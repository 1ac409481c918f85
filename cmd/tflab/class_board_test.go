//go:build !windows

package main

import (
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/hinshun/vt10x"
)

// projector is tflab in an 80x24 terminal without colour.
type projector struct {
	t      *testing.T
	keys   io.Writer
	screen vt10x.Terminal
}

func (l laptop) project(args ...string) projector {
	cmd := l.command(args...)
	cmd.Env = append(cmd.Env, "TERM=xterm-256color", "NO_COLOR=1")
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(func() { _, _, _ = cmd.Process.Kill(), cmd.Wait(), tty.Close() })
	p := projector{l.t, tty, vt10x.New(vt10x.WithSize(80, 24))}
	go func() { _, _ = io.Copy(p.screen, tty) }()
	return p
}

// press types keys, then waits for the screen to match, and returns the match.
func (p projector) press(keys, want string) string {
	p.t.Helper()
	if _, err := io.WriteString(p.keys, keys); err != nil {
		p.t.Fatal(err)
	}
	pattern := regexp.MustCompile("(?s)" + want)
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if found := pattern.FindString(strings.Join(strings.Fields(p.screen.String()), " ")); found != "" {
			return found
		}
	}
	p.t.Fatalf("after %q, no %q on:\n%s", keys, want, p.screen)
	return ""
}

func TestClassOnTheBoardAndInTheTUI(t *testing.T) {
	t.Parallel()
	course := classCourse(t)
	plain, inTUI := newLaptop(t, course), newLaptop(t, course)
	board := newLaptop(t, course).project("class", "host", "--listen", "127.0.0.1:0", "--labs", "two")
	code := board.press("", `\w{7}-\w{7}-\w{7}-\w{7}`)

	plain.run(0, "class", "join", code, "--name", "\x1b[2JFirst")
	plain.run(1, "check", "one")
	board.press("", `1 of 1 It is applied Lab one.* 1 First Lab one \d+\w 1 0 0/1 working`)
	inTUI.run(0, "class", "join", code, "--name", "Second")
	learner := inTUI.project()
	learner.press("", `Today's class .* Lab two`)

	learner.press("!", "Your hand is up")
	board.press("", `› 2 Second 0/1 ▲ hand`)
	board.press("hl", `Learner 1 .* Learner 2 0/1 joined`)
	board.press("nBack at two\r", "Note: Back at two")
	board.press("p", "› Lab two")
	board.press("\r", "Pointing to: Lab two")
	learner.press("", `Everyone to Lab two.*Back at two`)

	board.press("a", "Which command changes state")
	board.press("\r", "0 of 2 have answered")
	learner.press("", "question for the room")
	learner.press("@", `b\) validate`)
	learner.press("b", "You answered b")
	plain.run(0, "class", "answer", "b")
	board.press(" ", `2 of 2 have answered.* 0 a\) apply .* 2 b\) validate`)

	board.press("e\t\t", "Commonest mistakes.*1 of 1 It is applied")
	board.press("d", "Open a demo")
	board.press("\r", `Lab two Summary`)
	plain.pass("two") // the class goes on behind the demo
	board.press("q", "Commonest mistakes")
	board.press("\t", "Learner 1 Lab two .* passed")
	board.press("qq", "The class is stopped")
}
