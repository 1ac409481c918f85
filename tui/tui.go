// Package tui is tflab's full-screen interface. It reaches engines and files only through labs.
package tui

import (
	"context"
	"io"

	"tflab/labs/class"
	"tflab/labs/course"
	"tflab/labs/progress"
	"tflab/labs/tutor"
	"tflab/tui/internal/classbar"
	"tflab/tui/internal/env"
	"tflab/tui/internal/screen/codereview"
	"tflab/tui/internal/screen/coursemap"
	"tflab/tui/internal/screen/handbook"
	"tflab/tui/internal/screen/lab"
	"tflab/tui/internal/screen/lesson"
	"tflab/tui/internal/screen/practice"
	"tflab/tui/internal/screen/quiz"
	"tflab/tui/internal/screen/setup"
	"tflab/tui/internal/screen/starter"
	"tflab/tui/internal/screen/welcome"
	"tflab/tui/internal/ui"
)

// Options are what the learner's TUI runs on.
type Options struct {
	Tutor *tutor.Tutor
	// Class may be nil, and its learner need not have joined anything yet.
	Class *class.Member
	// Self is the command line that runs this tflab, for the shell's shims.
	Self []string
	// Still turns animation off.
	Still bool
	// Practice, if set, opens first.
	Practice *Practice
	In       io.Reader
	Out      io.Writer
}

// Practice is a session of drills, or with Test the placement test.
type Practice struct {
	tutor.PracticeOptions
	Test bool
}

// Run shows the course, from where the learner left off, until they quit or ctx ends.
func Run(ctx context.Context, opts Options) error {
	record, err := opts.Tutor.Progress()
	if err != nil {
		return err
	}
	e := &env.Env{Tutor: opts.Tutor, Self: opts.Self, Still: opts.Still}
	e.Lesson = func(l *course.Lesson, step int) ui.Screen { return lesson.New(e, l, step) }
	e.Lab = func(l *course.Lesson) ui.Screen { return lab.New(e, l) }
	e.Quiz = func(t *course.Track) ui.Screen {
		return quiz.New(e, t.ID, []string{t.Title, "Quiz"}, t.Quiz, new(e.AfterTrack(t)))
	}
	e.Handbook = func() ui.Screen { return handbook.New(e) }
	e.Review = codereview.New(e)
	e.ChooseStarter = func() ui.Screen { return starter.New(e, func() ui.Request { return ui.Pop }) }
	begin := func() ui.Request { return ui.Batch{ui.Replace(coursemap.New(e)), firstScreen(e, record, opts)} }
	return ui.Run(ctx, opts.In, opts.Out, &overlay{Screen: classbar.New(e, opts.Class), env: e}, setup.New(e, begin))
}

// firstScreen opens what goes above the map at the start, if anything does.
func firstScreen(e *env.Env, record *progress.Record, opts Options) ui.Request {
	_, unknown := e.Tutor.Course().Lab(record.Current)
	switch {
	case opts.Practice != nil && opts.Practice.Test:
		return ui.Push(practice.NewPlacement(e))
	case opts.Practice != nil:
		return ui.Push(practice.NewSession(e, opts.Practice.PracticeOptions))
	case record.InDrill != "": // the map says what is due
		return nil
	case record.Empty() && !joined(opts.Class): // in a class, the instructor says where to start
		return ui.Push(welcome.New(e))
	case record.InSandbox && e.Tutor.IsSandbox(course.SandboxID):
		return e.Open(course.SandboxID)
	case unknown == nil && record.Status(record.Current) != progress.Passed:
		return e.Open(record.Current)
	}
	return nil
}

func joined(member *class.Member) bool {
	if member == nil {
		return false
	}
	_, err := member.Status()
	return err == nil
}
