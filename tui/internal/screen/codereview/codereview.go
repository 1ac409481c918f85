// Package codereview is the screen that reviews a folder of the learner's own code.
package codereview

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/review"
	"tflab/tui/internal/env"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

type screen struct {
	env *env.Env
	job ui.Job
	// form is in view while asking is set, and until there is a result.
	form   form
	asking bool
	result *result

	onModules bool
	cursor    int
	// list scrolls the findings, detail the chosen one, and modules the other page.
	list, detail, modules ui.Scroll
}

// A result is a finished review.
type result struct {
	target target
	report *review.TreeReport
	// findings are the worst first, and then those of one rule together.
	findings []review.Finding
	tree     []treeRow
}

var (
	openLab     = ui.Relabel(ui.Enter, "its lab")
	otherPage   = ui.Key("modules", "tab", "left", "right")
	reviewAgain = ui.Key("again", "r")
	change      = ui.Key("folder", "f")
	nextRule    = ui.Key("next rule", "n")
	readOn      = ui.Key("read on", " ")
)

// New makes the screen. It keeps its last review when it is closed, so it can be shown again.
func New(e *env.Env) ui.Screen { return &screen{env: e, form: newForm(), asking: true} }

func (s *screen) Init() ui.Request { return nil }

func (s *screen) Update(msg tea.Msg) ui.Request {
	if r, ok := msg.(*result); ok {
		return s.show(r)
	}
	if s.asking {
		return s.ask(msg)
	}
	findings := s.result.findings
	switch {
	case ui.Pressed(msg, ui.Back):
		return ui.Pop
	case ui.Pressed(msg, reviewAgain):
		return s.review(s.result.target)
	case ui.Pressed(msg, change):
		s.asking = true
	case ui.Pressed(msg, otherPage) && len(findings) > 0:
		s.onModules = !s.onModules
	case s.onModules:
		s.modules.Update(msg)
	case ui.Pressed(msg, openLab):
		return s.openLab(findings[s.cursor].Lab)
	case ui.Pressed(msg, readOn):
		if !s.detail.Page() {
			s.detail = ui.Scroll{}
		}
	case ui.Pressed(msg, nextRule):
		rule := findings[s.cursor].Rule
		for s.cursor < len(findings) && findings[s.cursor].Rule == rule {
			s.cursor++
		}
		s.cursor, s.detail = s.cursor%len(findings), ui.Scroll{}
	case ui.Move(msg, &s.cursor, len(findings)):
		s.detail = ui.Scroll{}
	}
	return nil
}

func (s *screen) ask(msg tea.Msg) ui.Request {
	switch {
	case ui.Pressed(msg, leaveForm) && s.result == nil:
		return ui.Pop
	case ui.Pressed(msg, leaveForm):
		s.job.Drop()
		s.asking = false
	case ui.Pressed(msg, submit):
		return s.review(s.form.target())
	default:
		s.form.update(msg)
	}
	return nil
}

func (s *screen) review(t target) ui.Request {
	return s.job.Start(s, "Reviewing", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		report, err := review.TreeOptions{Since: t.since}.Review(ctx, t.dir)
		if err != nil {
			return ui.Fail(err)
		}
		findings := report.WorstFirst()
		first := map[[2]string]int{}
		group := func(f review.Finding) [2]string { return [2]string{string(f.Level), f.Rule} }
		for i, f := range slices.Backward(findings) {
			first[group(f)] = i
		}
		slices.SortStableFunc(findings, func(a, b review.Finding) int { return cmp.Compare(first[group(a)], first[group(b)]) })
		return &result{t, report, findings, treeOf(report)}
	})
}

// show keeps the cursor's place when the same code is reviewed again, so that it lands on the finding after one that was fixed.
func (s *screen) show(r *result) ui.Request {
	again := s.result != nil && s.result.target == r.target
	if !again || len(s.result.findings) == 0 {
		s.cursor, s.onModules, s.modules = 0, false, ui.Scroll{}
	}
	s.result, s.asking, s.detail = r, false, ui.Scroll{}
	s.cursor, s.onModules = max(0, min(s.cursor, len(r.findings)-1)), s.onModules || len(r.findings) == 0
	if again {
		return ui.Notice("The code was reviewed again.")
	}
	return nil
}

// openLab puts the lesson above this screen, so that leaving the lab comes back here.
func (s *screen) openLab(id string) ui.Request {
	if id == "" {
		return ui.Notice("No lab teaches this finding, because it is about reading the files.")
	}
	if _, err := s.env.Tutor.Course().Lab(id); err != nil {
		return ui.Notice("The lab `" + id + "` is in tflab's own course. Start tflab without `--course` to open it.")
	}
	lesson, err := s.env.Tutor.Lesson(id)
	if err != nil {
		return ui.Fail(err)
	}
	return ui.Push(s.env.Lesson(lesson, 0))
}

func (s *screen) Chrome() ui.Chrome {
	if s.asking {
		return ui.Chrome{Path: []string{"Review your own code"}, Typing: true, Keys: []key.Binding{submit, otherField, clearField, leaveForm}}
	}
	r := s.result
	verdict := theme.Bad
	if r.report.Passed() {
		verdict = theme.Good
	}
	chrome := ui.Chrome{Path: []string{"Review", r.target.String()}, Corner: verdict.Render(r.report.Verdict())}
	if s.onModules {
		if len(r.findings) > 0 {
			chrome.Keys = []key.Binding{ui.Relabel(otherPage, "findings")}
		}
		chrome.Keys = slices.Concat(chrome.Keys, []key.Binding{reviewAgain, change, ui.Back}, s.modules.Keys())
		return chrome
	}
	chrome.Status = theme.Dim.Render(fmt.Sprintf("finding %d of %d", s.cursor+1, len(r.findings)))
	if len(s.detail.Keys()) > 0 {
		chrome.Keys = []key.Binding{readOn}
	}
	if r.findings[s.cursor].Lab != "" {
		chrome.Keys = append(chrome.Keys, openLab)
	}
	chrome.Keys = append(chrome.Keys, otherPage, reviewAgain, change, ui.Back, nextRule, ui.Up, ui.PageDown)
	return chrome
}
