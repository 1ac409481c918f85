package lab

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/internal/suggest"
	"tflab/labs/outcome"
	"tflab/labs/tutor"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// console runs any engine command. While one runs, what is typed answers its prompts.
type console struct {
	lab   *screen
	field ui.Field
	job   ui.Job
	stdin *os.File
	// once closes the console when its first command succeeds.
	once bool

	past    []string
	recall  int
	entries []*entry
	scroll  ui.Scroll
	follow  bool
}

// entry is one command, and what came of it.
type entry struct {
	command, output string
	problems        []outcome.Problem
	ending          string

	drawn []string
	width int
}

type (
	printed struct{ text string }
	exited  struct {
		code     int
		problems []outcome.Problem
		err      error
	}
)

const maxEntries, maxOutput = 20, 200 << 10

var (
	runKey    = ui.Key("run", "enter")
	recallKey = ui.Key("earlier commands", "up")
	laterKey  = ui.Key("", "down")
	leaveKey  = ui.Key("back to the lab", "esc")
)

// newConsole runs first at once, unless it is empty.
func newConsole(lab *screen, first string) *console {
	command, _ := lab.env.Tutor.Engine()
	c := &console{lab: lab, once: first != "", field: ui.NewField(lab.roots.current + "$ " + command + " ")}
	c.field.SetValue(first)
	return c
}

func (c *console) Init() ui.Request { return c.run() }

func (c *console) Update(msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case printed:
		c.last().print(msg.text)
		c.follow = true
		return nil
	case exited:
		return c.finish(msg)
	}
	switch running := c.job.Running(); {
	case ui.Pressed(msg, leaveKey) && running:
		c.job.Cancel()
	case ui.Pressed(msg, leaveKey), ui.Pressed(msg, runKey) && !running && c.field.Value() == "":
		return ui.Pop
	case ui.Pressed(msg, runKey) && running:
		c.last().print(c.field.Value() + "\n")
		_, _ = c.stdin.WriteString(c.field.Value() + "\n") // it may have stopped reading
		c.field.Reset()
	case ui.Pressed(msg, runKey):
		return c.run()
	case ui.Pressed(msg, recallKey, laterKey) && len(c.past) > 0:
		ui.Move(msg, &c.recall, len(c.past)+1)
		c.field.SetValue(append(c.past, "")[c.recall])
		c.field.CursorEnd()
	case ui.Pressed(msg, ui.Key("", "pgup", "pgdown")):
		c.scroll.Update(msg)
	default:
		c.field.Update(msg)
	}
	return nil
}

func (c *console) last() *entry { return c.entries[len(c.entries)-1] }

func (e *entry) print(text string) {
	e.output += text
	e.output, e.drawn = e.output[max(0, len(e.output)-maxOutput):], nil
}

func (c *console) run() ui.Request {
	typed := strings.TrimSpace(c.field.Value())
	args, err := tutor.SplitCommand(typed)
	if err != nil {
		return ui.Fail(err)
	}
	if len(args) == 0 {
		return nil
	}
	stdin, keyboard, err := os.Pipe()
	if err != nil {
		return ui.Fail(err)
	}
	t, id, root := c.lab.env.Tutor, c.lab.lesson.ID, c.lab.roots.current
	engine, _ := t.Engine()
	command := suggest.Command(append([]string{engine}, args...)...)
	c.entries = append(c.entries[max(0, len(c.entries)-maxEntries):], &entry{command: command})
	c.past, c.recall, c.stdin, c.follow = append(c.past, typed), len(c.past)+1, keyboard, true
	c.field.Reset()
	return c.job.Start(c, "Running", func(ctx context.Context, send func(tea.Msg)) tea.Msg {
		defer stdin.Close()
		defer keyboard.Close()
		out := &sender{send}
		code, problems, err := t.Exec(ctx, id, tutor.Command{Args: args, Root: root, Stdin: stdin, Stdout: out, Stderr: out})
		return exited{code, problems, err}
	})
}

type sender struct{ send func(tea.Msg) }

func (s *sender) Write(p []byte) (int, error) {
	s.send(printed{string(p)})
	return len(p), nil
}

func (c *console) finish(msg exited) ui.Request {
	e := c.last()
	e.problems, e.drawn, c.follow = msg.problems, nil, true
	if msg.code != 0 {
		e.ending = fmt.Sprintf("exit code %d", msg.code)
	}
	if c.once && msg.code == 0 && msg.err == nil {
		return ui.Batch{ui.Pop, ui.Notice("`" + e.command + "` succeeded."), c.lab.refresh()}
	}
	c.once = false
	return ui.Batch{ui.Fail(msg.err), c.lab.refresh()}
}

func (e *entry) lines(width int) []string {
	if e.drawn != nil && e.width == width {
		return e.drawn
	}
	e.width, e.drawn = width, draw.Command(e.command, width)
	if e.output != "" {
		e.drawn = append(e.drawn, draw.Output(e.output, width)...)
	}
	for _, p := range e.problems {
		if p.Meaning != "" && !p.Routine {
			e.drawn = append(e.drawn, draw.Hang(theme.Accent.Render("→ "), draw.Inline(p.Meaning, theme.Plain), width)...)
		}
	}
	if e.ending != "" {
		e.drawn = append(e.drawn, theme.Dim.Render(e.ending))
	}
	return e.drawn
}

func (c *console) Body(width, height int) []string {
	intro := "Type any Terraform command, such as state list, show, import or plan -destroy. You can undo a command that changes state."
	if c.lab.hasRoots() {
		intro += " It runs in " + c.lab.roots.current + ", unless it begins with -chdir=FOLDER."
	}
	lines := draw.Wrap(theme.Dim.Render(intro), width)
	for _, e := range c.entries {
		lines = draw.Stack(lines, e.lines(width))
	}
	if c.follow {
		c.scroll.Reveal(len(lines), len(lines), height-2)
		c.follow = false
	}
	field := c.field
	if c.job.Running() {
		field.Prompt = "> "
	}
	return append(c.scroll.Window(lines, height-2), "", field.Line(width))
}

func (c *console) Chrome() ui.Chrome {
	keys := []key.Binding{runKey, leaveKey, recallKey, ui.Relabel(ui.PageUp, "scroll")}
	if c.job.Running() {
		keys = []key.Binding{ui.Relabel(runKey, "answer a prompt"), ui.Relabel(leaveKey, "interrupt"), keys[3]}
	}
	return ui.Chrome{Path: c.lab.path("Command"), Keys: keys, Typing: true}
}
