package lab

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/outcome"
	"tflab/labs/tutor"
	"tflab/tui/internal/editor"
	"tflab/tui/internal/ui"
)

var (
	saveKey       = ui.Key("save", "ctrl+s")
	stopEditKey   = ui.Key("save and close", "esc")
	formatHereKey = ui.Key("fmt", "ctrl+f")
)

var editingKeys = []key.Binding{stopEditKey, saveKey, editor.UndoKey, editor.CutKey, formatHereKey, editor.PutBackKey, editor.RedoKey}

// startEditing puts the cursor in the current file.
func (s *screen) startEditing() ui.Request {
	file := s.file()
	if file.Path == "" {
		return ui.Notice("The workspace has no file to edit. Press f, and then n, to make one.")
	}
	if file.NotEditable == "" && !editor.CanHold(file.Text) {
		file.NotEditable = "it has too many lines, or characters that this editor would drop"
	}
	if file.NotEditable != "" {
		return ui.Notice(fmt.Sprintf("%s can't be edited here, because %s. E opens it in your own editor.", file.Name, file.NotEditable))
	}
	s.editor() // it takes up what is on disk
	s.files.current, s.code.draft = file.Path, new(tutor.NewDraft(file))
	s.bench.focusOn(codePane)
	s.bench.reveal(codePane)
	return nil
}

// goToError moves to the first error's line, unless the learner is looking at the code and so has chosen a place.
func (s *screen) goToError() {
	chosen := s.focus() == filesPane || s.focus() == codePane && s.files.chosen
	if problems := s.problemsIn(s.roots.current); len(problems) > 0 && !problems[0].NeedsInit && !chosen && !s.plan.stale {
		s.goTo(outcome.Place{File: problems[0].File, Line: problems[0].Line})
	}
}

// goTo shows a place in the code pane, and reports whether there is such a file.
func (s *screen) goTo(place outcome.Place) bool {
	if s.files.index(place.File) < 0 {
		return false
	}
	s.show(place.File)
	s.editor().MoveTo(editor.Position{Line: place.Line - 1})
	s.bench.scrolls[codePane].By(maxScroll) // revealing then comes from below, and leaves the block's first line at the top
	return true
}

func (s *screen) pressInEditor(msg tea.KeyMsg) ui.Request {
	switch {
	case key.Matches(msg, saveKey):
		_, request := s.save()
		return request
	case key.Matches(msg, stopEditKey):
		return s.stopEditing()
	case key.Matches(msg, formatHereKey):
		saved, request := s.save()
		if !saved {
			return request
		}
		return ui.Batch{request, s.format()}
	}
	e := s.editor()
	err := e.Press(msg, &s.code.clipboard)
	s.bench.reveal(codePane)
	if text := e.Text(); text != s.code.draft.Text {
		s.code.draft.Text = text
		err = s.keepDraft()
	}
	return ui.Fail(err)
}

func (s *screen) keepDraft() error {
	if err := s.env.Tutor.KeepDraft(s.lesson.ID, *s.code.draft); err != nil {
		return fmt.Errorf("your unsaved edits are only on the screen, because they could not be stored: %w", err)
	}
	return nil
}

// save reports whether the file now has the edits.
func (s *screen) save() (bool, ui.Request) {
	_, requests := s.reload() // a change from outside is merged first
	draft := s.code.draft
	if !draft.Unsaved() {
		return true, requests
	}
	overwrote, err := s.env.Tutor.Save(context.Background(), s.lesson.ID, *draft)
	if err != nil {
		return false, append(requests, ui.Fail(fmt.Errorf("%s was not saved: %w", s.file().Name, err)))
	}
	draft.Base, s.code.justSaved, s.files.chosen = draft.Text, true, false
	if overwrote {
		requests = append(requests, ui.Notice("Your version of "+s.file().Name+" is saved. The version from outside tflab is kept in History."))
	}
	return true, append(requests, s.refresh())
}

// stopEditing saves. If that fails the editor stays open, so that unsaved edits are always in view.
func (s *screen) stopEditing() ui.Request {
	saved, request := s.save()
	if !saved {
		return request
	}
	s.code.draft = nil
	return ui.Batch{request, s.recoverDraft(), s.celebrate()}
}

// followFile takes a change from outside into the file that is being edited.
func (s *screen) followFile() ui.Request {
	draft, file := s.code.draft, s.file()
	if draft == nil || file.Text == draft.Base {
		return nil
	}
	if s.files.index(draft.Path) < 0 {
		// The draft keeps its base, since some editors save by deleting a file and writing it anew.
		return ui.Notice(file.Name + " is no longer in the workspace. If you save an edit, it is created again.")
	}
	hadEdits := draft.Unsaved()
	merged, ok := editor.Merge(draft.Base, draft.Text, file.Text)
	if !ok || file.NotEditable != "" || !editor.CanHold(merged) {
		return ui.Notice(file.Name + " was changed outside tflab, in a way that can't be merged with your edits. " +
			"Saving keeps your version, and puts the other in History.")
	}
	s.editor().Replace(merged)
	draft.Base, draft.Text = file.Text, merged
	if !hadEdits {
		return nil
	}
	return ui.Batch{ui.Fail(s.keepDraft()), ui.Notice(file.Name + " was changed outside tflab. That change was merged with your unsaved edits.")}
}

// recoverDraft opens the editor on edits that a quit or a kill left unsaved.
func (s *screen) recoverDraft() ui.Request {
	draft, err := s.env.Tutor.RecoverDraft(s.lesson.ID)
	if draft == nil || err != nil {
		return ui.Fail(err)
	}
	s.files.current, s.code.draft = draft.Path, draft
	e := s.editor()
	e.Replace(draft.Base)
	e.Replace(draft.Text)
	if differences := editor.Differences(draft.Base, draft.Text); len(differences) > 0 {
		e.MoveTo(editor.Position{Line: differences[0].Line})
	}
	s.bench.focusOn(codePane)
	s.bench.reveal(codePane)
	return ui.Batch{ui.Notice("Your unsaved edits to " + s.file().Name + " are back. Esc saves them, and ctrl+z removes them."), s.followFile()}
}

func (s *screen) format() ui.Request {
	t, id, shown := s.env.Tutor, s.lesson.ID, s.files.current
	return s.act("Formatting", func(ctx context.Context) tea.Msg {
		var changed strings.Builder
		code, _, err := t.Exec(ctx, id, tutor.Command{Args: []string{"fmt", "-recursive"}, Stdout: &changed})
		switch names := strings.Split(strings.TrimSpace(changed.String()), "\n"); {
		case err != nil:
			return ui.Fail(err)
		case code != 0:
			return ui.Notice("`fmt` can't format a file that has a syntax error. Fix that first.")
		case changed.Len() > 0:
			return filesChanged{"`fmt` formatted " + strings.Join(names, ", ") + ".", shown}
		}
		return ui.Notice("`fmt` found nothing to change.")
	})
}

// editOutside hands the terminal to the learner's own editor.
func (s *screen) editOutside() ui.Request {
	cmd, err := s.env.Tutor.Edit(s.lesson.ID, s.file().Path, s.editor().Cursor().Line+1)
	if err != nil {
		return ui.Fail(err)
	}
	return handOver(cmd, "")
}

func (s *screen) shell() ui.Request {
	t, id := s.env.Tutor, s.lesson.ID
	greeting := "You are in the lab's workspace, and `terraform` works here. `exit` goes back to tflab."
	if s.hasRoots() {
		greeting += " Each root module has a folder: begin with `cd " + s.roots.current + "`."
	}
	return s.act("Opening a shell", func(ctx context.Context) tea.Msg {
		cmd, err := t.Shell(ctx, id, s.env.Self)
		if err != nil {
			return ui.Fail(err)
		}
		return handOver(cmd, greeting)
	})
}

func handOver(cmd *exec.Cmd, greeting string) ui.Request {
	return ui.ExecWith(cmd, greeting, func(err error) tea.Msg {
		if errors.As(err, new(*exec.ExitError)) {
			err = nil // a shell ends with its last command's status
		}
		return returned{err}
	})
}
