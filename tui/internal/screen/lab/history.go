package lab

import (
	"context"
	"errors"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/course"
	"tflab/labs/tutor"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// history is the pane that lists what has happened, the newest first. Its last row is the start.
type history struct {
	snapshots []tutor.Snapshot
	cursor    int
	job       ui.Job
}

type (
	listed struct{ snapshots []tutor.Snapshot }
	// travelled comes after an undo, a redo, a restore or a reset, any of which can change the lab's version.
	travelled struct {
		text   string
		lesson *course.Lesson
	}
)

func (s *screen) listHistory() ui.Request {
	t, id := s.env.Tutor, s.lesson.ID
	return s.history.job.Start(s, "", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		snapshots, err := t.History(ctx, id)
		if err != nil {
			return nil // the grade reports a workspace that can't be opened
		}
		slices.Reverse(snapshots)
		return listed{snapshots}
	})
}

func (h *history) list(width int) list {
	l := list{cursor: min(h.cursor, len(h.snapshots))}
	for i, snapshot := range h.snapshots {
		when := theme.Dim.Render(fmt.Sprintf("%2d %s  ", snapshot.Number, snapshot.At.Local().Format("15:04")))
		l.addRow(draw.Hang(ui.Cursor(i == l.cursor)+when, snapshot.What, width))
	}
	l.addRow([]string{ui.Cursor(l.cursor == len(h.snapshots)) + "The start"})
	if len(h.snapshots) == 0 {
		l.add(draw.Hang("  ", theme.Dim.Render("Each apply and state command will be listed here."), width)...)
	}
	return l
}

func (s *screen) restoreChosen() ui.Request {
	if h := s.history; h.cursor < len(h.snapshots) {
		return s.restore(h.snapshots[h.cursor].Number)
	}
	return s.reset(false)
}

func (s *screen) restore(snapshot int) ui.Request {
	restore := func(ctx context.Context, id string) (string, error) {
		return fmt.Sprint("step ", snapshot), s.env.Tutor.Restore(ctx, id, snapshot)
	}
	return s.travel("Going back", restore,
		"Code, state and disk are back to just before %s. Real infrastructure has no undo.", " Press u to revert this.")
}

func (s *screen) reset(latest bool) ui.Request {
	reset := func(ctx context.Context, id string) (string, error) {
		return "start", s.env.Tutor.Reset(ctx, id, latest)
	}
	return s.travel("Resetting", reset, "The workspace is back at its %s.", " Nothing is lost: u brings your work back.")
}

func (s *screen) undo() ui.Request {
	return s.travel("Undoing", s.env.Tutor.Undo,
		"Code, state and disk are back to just before the %s. Real infrastructure has no undo.", " U goes forward again.")
}

func (s *screen) redo() ui.Request {
	return s.travel("Redoing", s.env.Tutor.Redo, "Code, state and disk are as they were before you undid the %s.", "")
}

// travel makes a move and says so in text, which names what was moved over. wayBack follows it if the move can be taken back.
func (s *screen) travel(label string, move func(ctx context.Context, id string) (what string, err error), text, wayBack string) ui.Request {
	t, id := s.env.Tutor, s.lesson.ID
	return s.act(label, func(ctx context.Context) tea.Msg {
		what, err := move(ctx, id)
		switch {
		case errors.Is(err, tutor.ErrNoUndo):
			return ui.Notice("There is nothing to undo. Undo reverts an apply, a state command or a reset. In the editor, ctrl+z reverts an edit.")
		case errors.Is(err, tutor.ErrNoRedo):
			return ui.Notice("There is nothing to redo.")
		case err != nil:
			return ui.Fail(err)
		}
		lesson, err := t.Lesson(id)
		if err != nil {
			return ui.Fail(err)
		}
		if t.CanTakeBack(id) {
			text += wayBack
		}
		return travelled{fmt.Sprintf(text, what), lesson}
	})
}
