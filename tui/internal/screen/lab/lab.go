// Package lab is the workbench on which a task is done, and the screens that open from it.
package lab

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/course"
	"tflab/labs/progress"
	"tflab/labs/tutor"
	"tflab/tui/internal/env"
	"tflab/tui/internal/ui"
)

// screen has a part for each pane. Each part's file holds what changes it and what draws it.
type screen struct {
	env    *env.Env
	lesson *course.Lesson
	dir    string

	bench   bench
	files   files
	code    code
	grade   grade
	plan    plan
	history history
	roots   roots

	// covered is set while another screen is above this one.
	covered bool
	// watching follows the workspace, and acting does one thing at a time that the learner asked for.
	watching, acting ui.Job
}

type (
	started struct {
		dir    string
		passed bool
	}
	// touched means that something in the workspace may have changed.
	touched struct{}
	// returned comes from a program that had the terminal.
	returned struct{ err error }
)

// New opens a lab's task.
func New(e *env.Env, lesson *course.Lesson) ui.Screen {
	if lesson.Track != "" {
		e.Current, e.Track = lesson.ID, lesson.Track
	}
	return &screen{env: e, lesson: lesson, files: files{current: lesson.Open}}
}

func (s *screen) Init() ui.Request {
	t, id := s.env.Tutor, s.lesson.ID
	return s.acting.Start(s, "Setting up the workspace", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		dir, err := t.Start(ctx, id)
		if err != nil {
			return graded{err: err, whole: true}
		}
		record, err := t.Progress()
		return started{dir, err == nil && record.Status(id) == progress.Passed}
	})
}

func (s *screen) Update(msg tea.Msg) ui.Request {
	request := s.update(msg)
	return ui.Batch{s.followRoot(), request}
}

func (s *screen) update(msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case started:
		return s.begin(msg)
	case touched:
		return s.notice()
	case graded:
		return s.showVerdict(msg)
	case planned:
		return s.showPlan(msg)
	case applied:
		return s.showApply(msg)
	case listed:
		s.history.snapshots = msg.snapshots
	case returned:
		return ui.Batch{ui.Fail(msg.err), s.refresh()}
	case filesChanged:
		s.files.current = msg.show
		return ui.Batch{ui.Notice(msg.text), s.refresh()}
	case travelled:
		s.lesson, s.grade.chosen, s.history.cursor = msg.lesson, "", 0
		return ui.Batch{ui.Notice(msg.text), s.refresh()}
	case ui.Resumed:
		if s.covered = false; s.lesson.Sandbox {
			return s.rereadTask()
		}
		if len(s.lesson.TaskQuestions()) > 0 {
			return s.check(false)
		}
		return s.celebrate()
	case ui.Mouse:
		return s.point(msg)
	case tea.KeyMsg:
		return s.press(msg)
	default:
		request, _ := s.plan.player.Update(msg)
		return request
	}
	return nil
}

func (s *screen) begin(msg started) ui.Request {
	s.dir, s.grade.passed = msg.dir, msg.passed
	_, requests := s.reload()
	if s.env.Tutor.Outdated(s.lesson.ID) {
		requests = append(requests, ui.Notice("Press N to start the lab's new version."))
	}
	return append(requests, s.recoverDraft(), s.watching.Start(s, "", s.watch))
}

// watch is under way before the first grade reads the files, so no save falls between them.
func (s *screen) watch(ctx context.Context, send func(tea.Msg)) tea.Msg {
	saves := s.env.Tutor.Watch(ctx, s.lesson.ID)
	send(touched{})
	for range saves {
		send(touched{})
	}
	return nil
}

// notice answers the watcher. A save from the code pane is already being graded when the watcher tells of it.
func (s *screen) notice() ui.Request {
	changed, requests := s.reload()
	ownSave := s.code.justSaved && !changed
	if s.code.justSaved = false; ownSave {
		return requests
	}
	return append(requests, s.check(false))
}

// rereadTask is for the sandbox, whose text names the starter that was chosen.
func (s *screen) rereadTask() ui.Request {
	lesson, err := s.env.Tutor.Lesson(s.lesson.ID)
	if err == nil {
		s.lesson = lesson
	}
	return ui.Fail(err)
}

// refresh reads the workspace again, and grades it.
func (s *screen) refresh() ui.Request {
	_, requests := s.reload()
	return append(requests, s.check(false))
}

// reload reads the files, and tells each pane if they have changed.
func (s *screen) reload() (changed bool, requests ui.Batch) {
	all, err := s.env.Tutor.Browse(s.lesson.ID)
	if err != nil || slices.Equal(all, s.files.all) {
		return err != nil, nil // the grade that follows gives the error
	}
	codeChanged := !slices.Equal(written(all), written(s.files.all))
	s.files.all = all
	return true, ui.Batch{s.followFile(), s.outdatePlan(codeChanged), s.listHistory()}
}

// written leaves out the files that Terraform made.
func written(all []tutor.File) []tutor.File {
	return slices.DeleteFunc(slices.Clone(all), func(f tutor.File) bool { return f.Generated })
}

func (s *screen) cover(with ui.Screen) ui.Request {
	s.covered = true
	return ui.Push(with)
}

func (s *screen) path(more ...string) []string { return s.env.Path(s.lesson.Lab, more...) }

// act does something that the learner asked for, unless the last such thing is still under way.
func (s *screen) act(label string, work func(context.Context) tea.Msg) ui.Request {
	if s.acting.Running() {
		return nil
	}
	return s.acting.Start(s, label, func(ctx context.Context, _ func(tea.Msg)) tea.Msg { return work(ctx) })
}
