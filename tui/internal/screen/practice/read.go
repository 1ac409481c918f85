package practice

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/internal/view"
	"tflab/labs/course"
	"tflab/labs/outcome"
	"tflab/tui/internal/ask"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/env"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// read asks all of a read drill's questions before it marks any, since one answer would give the others away.
type read struct {
	env     *env.Env
	pull    pullRequest
	boxes   []ask.Box
	choices []string
	// asking is set once the learner has read the diff. In a wide window the questions are there from the start.
	asking bool
	// plan is nil until the answers are marked.
	plan     *outcome.Playback
	showDiff bool

	marking ui.Job
	result  ui.Scroll
}

type marked struct {
	marks []*outcome.Mark
	plan  *outcome.Playback
}

var (
	askKey    = ui.Key("go to the questions", "enter", " ")
	scrollKey = ui.Relabel(ui.Up, "scroll the diff")
	changeKey = ui.Key("answer again", "left", "backspace")
	skipKey   = ui.Key("skip this drill", "n")
	nextKey   = ui.Key("go on", "enter", "n")
	diffKey   = ui.Key("the diff", "tab")
	rawKey    = ui.Key("raw output", "o")
	stopKey   = ui.Relabel(ui.Back, "stop")
)

func newRead(e *env.Env, lesson *course.Lesson) *read {
	s := &read{env: e, pull: pullRequest{lesson: lesson}}
	for _, q := range lesson.TaskQuestions() {
		s.boxes = append(s.boxes, ask.Box{Question: q})
	}
	return s
}

func (s *read) Init() ui.Request { return nil }

func (s *read) Update(msg tea.Msg) ui.Request {
	if msg, ok := msg.(marked); ok {
		for i, mark := range msg.marks {
			s.boxes[i].Mark = mark
		}
		s.plan, s.pull.marked = msg.plan, true
		return nil
	}
	if ui.Pressed(msg, stopKey) {
		return ui.Pop
	}
	if s.plan != nil {
		return s.pressInResult(msg)
	}
	switch {
	case s.marking.Running(), s.pull.scroll.Update(msg):
	case ui.Pressed(msg, skipKey):
		return s.env.Drill.Next.Go()
	case ui.Pressed(msg, diffKey):
		s.asking = !s.asking
	case !s.asking:
		s.asking = ui.Pressed(msg, askKey) && !s.pull.scroll.Page()
	case ui.Pressed(msg, changeKey) && len(s.choices) > 0:
		s.choices = s.choices[:len(s.choices)-1]
	case len(s.choices) == len(s.boxes):
		return s.mark() // the last try was cancelled, or failed
	case ui.Pressed(msg, askKey):
		return ui.Notice("Press a letter or a digit to answer.")
	default:
		if choice, _ := s.boxes[len(s.choices)].Update(msg); choice != "" {
			if s.choices = append(s.choices, choice); len(s.choices) == len(s.boxes) {
				return s.mark()
			}
		}
	}
	return nil
}

func (s *read) mark() ui.Request {
	t, id, boxes, choices := s.env.Tutor, s.pull.lesson.ID, slices.Clone(s.boxes), slices.Clone(s.choices)
	return s.marking.Start(s, "Running the real plan", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		plan, err := t.DrillPlan(ctx, id)
		marks := make([]*outcome.Mark, len(boxes))
		for i := 0; i < len(boxes) && err == nil; i++ {
			marks[i], err = t.Answer(ctx, id, boxes[i].ID, choices[i])
		}
		if err == nil {
			err = t.ReviewDrill(id)
		}
		if err != nil {
			return ui.Fail(err)
		}
		return marked{marks, plan}
	})
}

func (s *read) pressInResult(msg tea.Msg) ui.Request {
	scroll := &s.result
	if s.showDiff {
		scroll = &s.pull.scroll
	}
	switch {
	case scroll.Update(msg), ui.Pressed(msg, ui.Enter) && scroll.Page():
	case ui.Pressed(msg, diffKey):
		s.showDiff = !s.showDiff
	case ui.Pressed(msg, rawKey):
		return ui.Push(env.RawOutput(s.env.Path(s.pull.lesson.Lab, "Raw output"), []*outcome.Playback{s.plan}))
	case ui.Pressed(msg, nextKey):
		return s.env.Drill.Next.Go()
	}
	return nil
}

func (s *read) Body(width, height int) []string {
	wide := width >= sideBySideWidth
	s.asking = s.asking || wide
	switch {
	case s.plan == nil:
		if s.asking && !wide {
			s.pull.about = s.boxes[min(len(s.choices), len(s.boxes)-1)].About
		}
		return s.pull.with(s.question, width, height)
	case wide:
		return s.pull.with(func(width int) []string { return s.result.Window(s.resultLines(width), height) }, width, height)
	case s.showDiff:
		return s.pull.window(width, height)
	}
	return s.result.Window(s.resultLines(width), height)
}

func (s *read) question(width int) []string {
	if !s.asking {
		return nil
	}
	fresh := ask.Box{Question: s.boxes[min(len(s.choices), len(s.boxes)-1)].Question} // the arrows scroll, so it has no cursor
	return fresh.Lines(width)
}

// resultLines has each answer, then the explanation that goes with the last one, and then the real plan.
func (s *read) resultLines(width int) []string {
	var answers []string
	right := 0
	for _, box := range s.boxes {
		text := func(id string) string {
			choice := box.Choices[slices.IndexFunc(box.Choices, func(c course.Choice) bool { return c.ID == id })]
			return draw.Inline(strings.TrimSuffix(choice.Text, ".")+".", theme.Plain)
		}
		mark, line := theme.Bad.Bold(true).Render("✗ "), draw.Inline(box.Prompt, theme.Bold)+" "+text(box.Mark.Correct)
		if box.Mark.Right {
			right, mark = right+1, theme.Good.Render("✓ ")
		}
		if answers = append(answers, draw.Hang(mark, line, width)...); !box.Mark.Right {
			answers = append(answers, draw.Hang("  ", theme.Bad.Render("You said: ")+text(box.Mark.Chosen), width)...)
		}
	}
	verdict := theme.Good.Bold(true).Render("Every answer is right.")
	if right < len(s.boxes) {
		verdict = theme.Bad.Bold(true).Render(fmt.Sprintf("You got %d of %d right.", right, len(s.boxes))) + " These are the right answers."
	}
	explanation := draw.Hang(theme.Warn.Bold(true).Render("→ "), draw.Inline(s.boxes[len(s.boxes)-1].Mark.WhyCorrect, theme.Plain), width)
	plan := draw.Parts(view.Result(s.plan.Last(), view.Brief), width)
	return slices.Concat(draw.Wrap(verdict, width), answers, explanation, []string{draw.SectionRule("The real plan", width)}, plan)
}

func (s *read) Chrome() ui.Chrome {
	chrome := ui.Chrome{Path: s.env.Path(s.pull.lesson.Lab), Corner: s.env.Position(s.pull.lesson.Lab)}
	switch {
	case s.plan != nil:
		chrome.Status = "The topic was: " + s.pull.lesson.Drill.Topic.Title
		chrome.Keys = []key.Binding{nextKey, diffKey, ui.Relabel(ui.Up, "scroll"), rawKey, stopKey}
		if s.showDiff {
			chrome.Keys[1] = ui.Relabel(diffKey, "the answers")
		}
	case !s.asking && s.pull.scroll.More():
		chrome.Keys = []key.Binding{ui.Relabel(askKey, "read on"), scrollKey, skipKey, stopKey}
	case !s.asking:
		chrome.Keys = []key.Binding{askKey, scrollKey, skipKey, stopKey}
	default:
		at := min(len(s.choices), len(s.boxes)-1)
		chrome.Status = theme.Dim.Render(fmt.Sprintf("Question %d of %d. They are marked together at the end.", at+1, len(s.boxes)))
		chrome.Keys = []key.Binding{s.boxes[at].Keys()[0], scrollKey, ui.Relabel(diffKey, "the diff alone"), changeKey, skipKey, stopKey, s.boxes[at].Digits()}
	}
	return chrome
}
