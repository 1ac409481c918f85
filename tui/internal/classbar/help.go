package classbar

import (
	"context"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/internal/classroom"
	"tflab/labs/class"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

var (
	sendKey   = ui.Key("send the question", "enter")
	shareKey  = ui.Key("add my work", "tab")
	cancelKey = ui.Key("cancel", "esc")
)

// help raises a hand with a question. Work goes with it only while the learner can see that work on this screen.
type help struct {
	bar      *bar
	question ui.Field
	work     *classroom.Work

	gathering ui.Job
	scroll    ui.Scroll
}

func newHelp(b *bar) ui.Screen {
	question := ui.NewField("> ")
	question.CharLimit = class.MaxNote
	question.SetValue(b.status.Question)
	return &help{bar: b, question: question}
}

func (h *help) Init() ui.Request { return nil }

func (h *help) Update(msg tea.Msg) ui.Request {
	if work, ok := msg.(*classroom.Work); ok {
		h.work, h.scroll = work, ui.Scroll{}
		return nil
	}
	switch {
	case ui.Pressed(msg, cancelKey):
		return ui.Pop
	case ui.Pressed(msg, shareKey) && (h.work != nil || h.gathering.Running()):
		h.work = nil
		h.gathering.Drop()
	case ui.Pressed(msg, shareKey):
		return h.gather()
	case ui.Pressed(msg, sendKey) && h.gathering.Running():
		return ui.Notice("Your work is shown here before it is sent. Press Enter again then.")
	case ui.Pressed(msg, sendKey):
		question, work := h.question.Value(), h.work
		h.bar.change(func(ctx context.Context) error { return h.bar.member.AskForHelp(ctx, question, work) })
		return ui.Pop
	case ui.IsText(msg) || !ui.Pressed(msg, ui.Up, ui.Down, ui.PageUp, ui.PageDown):
		return h.question.Type(msg)
	default:
		h.scroll.Update(msg)
	}
	return nil
}

func (h *help) gather() ui.Request {
	t := h.bar.env.Tutor
	return h.gathering.Start(h, "Checking your work", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		id, err := t.Default("")
		if err != nil {
			return ui.Fail(err)
		}
		work, err := t.WorkToShare(ctx, id)
		if err != nil {
			return ui.Fail(err)
		}
		return work
	})
}

func (h *help) Body(width, height int) []string {
	lines := append(draw.Wrap("What do you want to ask? You can leave it empty.", width), h.question.Line(width), "")
	note := func(text string) []string { return draw.Wrap(theme.Dim.Render(text), min(width, ui.ReadingWidth)) }
	if reply := h.bar.status.Room.Reply; reply.Text != "" && h.bar.dismissed[reply.Stamp] && h.work == nil {
		lines = draw.Stack(draw.Hang(theme.Dim.Render("The last reply to you: "), reply.Text, width), lines)
	}
	switch {
	case h.work != nil:
		lines = append(lines, note("This is all that will be sent. The instructor may show it to the room, without your name. It is dropped when your hand comes down.")...)
		work := append(draw.Wrap("Your work on "+theme.Bold.Render(h.workTitle()), width), draw.Work(h.work, width, false)...)
		return append(lines, h.scroll.Window(work, max(1, height-len(lines)))...)
	case h.bar.status.Shared:
		return append(lines, note("The instructor has the work that you shared earlier. Tab shows your work as it is now, and you can then send that.")...)
	}
	return append(lines, note("Your work is not sent. Tab shows your checks, your plan and your diff, and you can then send them too.")...)
}

// workTitle names the workspace that was used last, which need not be that of the screen below.
func (h *help) workTitle() string {
	if lab, err := h.bar.env.Tutor.Course().Workspace(h.work.Lab); err == nil {
		return lab.Title
	}
	return "your last drill"
}

func (h *help) Chrome() ui.Chrome {
	keys := []key.Binding{sendKey, shareKey, cancelKey}
	if h.work != nil {
		keys = append([]key.Binding{ui.Relabel(sendKey, "send both"), ui.Relabel(shareKey, "leave my work out"), cancelKey}, h.scroll.Keys()...)
	}
	return ui.Chrome{Path: []string{"Class", "Ask the instructor"}, Keys: keys, Typing: true}
}
