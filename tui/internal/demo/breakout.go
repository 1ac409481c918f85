package demo

import (
	"context"
	"errors"
	"os/exec"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/demo"
	"tflab/tui/internal/ui"
)

// returned says that an editor or a shell has given the terminal back.
type returned struct{ err error }

// breakOut handles the keys that leave the script.
func (s *Screen) breakOut(key tea.KeyMsg) ui.Request {
	switch {
	case ui.Pressed(key, keyEdit):
		return s.askFile()
	case ui.Pressed(key, keyRun):
		return s.askCommand()
	case ui.Pressed(key, keyShell):
		cmd, err := s.Demo.Shell(s.Self)
		return s.handOver(cmd, "This is the demo's workspace. `"+s.Demo.Engine+"` works here, and `exit` returns.", err)
	case ui.Pressed(key, keyCheck):
		return s.start(offScript, "", s.Demo.Check)
	case ui.Pressed(key, keyWorld):
		return s.look()
	case ui.Pressed(key, keyFiles):
		return s.viewFiles()
	}
	return nil
}

func (s *Screen) look() ui.Request {
	return s.start(offScript, "", func(context.Context) (*demo.Slide, error) { return s.Demo.Look() })
}

func (s *Screen) handOver(cmd *exec.Cmd, greeting string, err error) ui.Request {
	if err != nil {
		return ui.Fail(err)
	}
	cmd.Stdout = s.Terminal
	return ui.ExecWith(cmd, greeting, func(err error) tea.Msg { return returned{err} })
}

func (s *Screen) comeBack(msg returned) ui.Request {
	// A shell ends with the code of its last command, which is no fault.
	if msg.err != nil && !errors.As(msg.err, new(*exec.ExitError)) {
		return s.fail(msg.err)
	}
	return s.look()
}

func (s *Screen) askCommand() ui.Request {
	engine := s.Demo.Engine
	help := "Any command, such as `plan` or `state list`. An apply doesn't ask first."
	return ui.Push(newPrompt("Run a command", help, "$ "+engine+" ", nil, func(line string) ui.Request {
		typed := engine + " " + strings.TrimPrefix(line, engine+" ")
		return s.start(offScript, typed, func(ctx context.Context) (*demo.Slide, error) { return s.Demo.Type(ctx, line) })
	}))
}

func (s *Screen) askFile() ui.Request {
	files, err := s.Demo.Files()
	if err != nil {
		return ui.Fail(err)
	}
	var names []string
	for _, f := range files {
		names = append(names, f.Name)
	}
	return ui.Push(newPrompt("Edit a file", "Choose a file, or type the name of a new one.", "File: ", names, func(name string) ui.Request {
		cmd, err := s.Demo.Edit(name)
		return s.handOver(cmd, "", err)
	}))
}

func (s *Screen) viewFiles() ui.Request {
	files, err := s.Demo.Files()
	if err != nil {
		return ui.Fail(err)
	}
	return ui.Push(&ui.Pager{Path: []string{s.slide.Heading(), "The files"}, Draw: func(width int) []string {
		return canvas{width: width}.files(files)
	}})
}
