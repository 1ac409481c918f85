package board

import (
	"context"
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/internal/classroom"
	"tflab/internal/view"
	"tflab/labs/class"
	"tflab/labs/course"
	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/headcount"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

var (
	keyReveal = ui.Key("show the tally", " ")
	keyRun    = ui.Key("show the answer", "r")
	keyEnd    = ui.Key("end", "e")
)

// tally shows the room's question. The counts start hidden, so that early answers sway nobody.
type tally struct {
	board    *Screen
	poll     class.Poll
	question course.Question
	revealed bool
	// scene is what a prediction asks about, and later what really happened.
	scene  *outcome.Playback
	mark   *outcome.Mark
	ran    bool
	play   ui.Job
	scroll ui.Scroll
}

type scenePlayed struct {
	scene *outcome.Playback
	mark  *outcome.Mark
	err   error
}

func newTally(board *Screen) *tally {
	t := &tally{board: board, poll: board.now.Room.Poll, revealed: board.Private}
	var known bool
	if t.question, known = board.now.Room.Question(board.Tutor); !known {
		t.question.Prompt = "This question is no longer in the course."
	}
	return t
}

func (t *tally) Init() ui.Request {
	t.board.pageOver = func() bool { return t.board.showing.poll != t.poll.Stamp }
	return t.load(false)
}

// markable is false for the instructor's own question, which has no right answer.
func (t *tally) markable() bool { return t.poll.Owner != "" }

func (t *tally) load(run bool) ui.Request {
	if t.question.Scene == "" && !run || len(t.question.Choices) == 0 {
		return nil
	}
	tutor := t.board.Tutor
	return t.play.Start(t, "Running", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		// Left to itself, set-up would print its progress over the board.
		if err := tutor.SetUp(ctx, nil); err != nil {
			return scenePlayed{err: err}
		}
		if !run {
			scene, err := tutor.Sketch(ctx, t.poll.Owner, t.question.Scene)
			return scenePlayed{scene: scene, err: err}
		}
		mark, err := tutor.Mark(ctx, t.poll.Owner, t.question.ID, t.question.Choices[0].ID)
		if err != nil {
			return scenePlayed{err: err}
		}
		return scenePlayed{scene: mark.Scene, mark: mark}
	})
}

func (t *tally) Update(msg tea.Msg) ui.Request {
	if played, ok := msg.(scenePlayed); ok {
		if played.err == nil {
			t.scene, t.mark, t.ran = played.scene, played.mark, played.mark != nil
		}
		return ui.Fail(played.err)
	}
	switch {
	case t.scroll.Update(msg):
	case ui.Pressed(msg, keyReveal):
		t.revealed = !t.revealed
	case ui.Pressed(msg, keyRun) && t.markable() && t.board.Private:
		return t.load(true) // the room has not seen the answer, so its votes still count
	case ui.Pressed(msg, keyRun) && t.markable():
		t.revealed = true
		return ui.Batch{t.load(true), t.board.do(classroom.Instruction{Verb: classroom.FreezeTally})}
	case ui.Pressed(msg, keyEnd):
		return t.board.closeAfter(classroom.Instruction{Verb: classroom.EndPoll})
	case ui.Pressed(msg, ui.Back):
		return ui.Pop
	}
	return nil
}

// Body keeps the question in view, and scrolls the scene above it.
func (t *tally) Body(width, height int) []string {
	width = min(width, ui.ReadingWidth)
	question := draw.Wrap(draw.Inline(t.question.Prompt, theme.Bold), width)
	all := headcount.Answers(t.board.now.Tally)
	for _, c := range t.question.Choices {
		lead := "  "
		if n := t.board.now.Tally[c.ID]; t.revealed {
			lead = fmt.Sprintf("%s %*d  ", draw.Bar(n, all, min(16, width/5)), len(fmt.Sprint(all)), n)
		}
		question = append(question, draw.Hang(lead+theme.Title.Render(c.ID+") "), draw.Inline(c.Text, theme.Plain), width)...)
	}
	if t.mark != nil {
		question = append(question, draw.Hang(theme.Good.Bold(true).Render("✓ "+t.mark.Correct+") "), draw.Inline(t.mark.WhyCorrect, theme.Plain), width)...)
	}
	var scene []string
	if t.scene != nil {
		scene = draw.Scripts(view.Brief, width, t.scene)
	}
	room := height - len(question) - 1
	if room < 4 {
		return t.scroll.Window(draw.Stack(question, scene), height)
	}
	if t.ran {
		t.ran = false
		t.scroll.Reveal(len(scene), len(scene), room) // the result is at the end
	}
	return draw.Stack(t.scroll.Window(scene, room), question)
}

func (t *tally) Chrome() ui.Chrome {
	keys := []key.Binding{keyReveal}
	if t.revealed {
		keys[0] = ui.Relabel(keyReveal, "hide the tally")
	}
	if t.markable() {
		keys = append(keys, keyRun)
	}
	var choices []string
	for _, c := range t.question.Choices {
		choices = append(choices, c.ID)
	}
	status := "Answer in tflab, or with: " + t.board.tflab() + " class answer " + strings.Join(choices, "/")
	if t.board.now.VoteClosed {
		status = "The vote is closed."
	}
	return ui.Chrome{
		Path:   []string{"Class", "Question"},
		Corner: fmt.Sprintf("%d of %d have answered", headcount.Answers(t.board.now.Tally), headcount.Present(t.board.now.Learners)),
		Status: status,
		Keys:   append(keys, ui.Relabel(keyEnd, "end the question"), ui.Back, ui.Relabel(ui.Up, "scroll")),
	}
}
