package lab

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/tutor"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// files is the pane that lists the workspace.
type files struct {
	all []tutor.File
	// current is the path of the one in the code pane. chosen is set if the learner went to it since the last save.
	current string
	chosen  bool
	// name is nil unless a file is being named. renaming is set if that is the current file, and not a new one.
	name     *ui.Field
	renaming bool
}

// filesChanged says what was done, and which file to show.
type filesChanged struct{ text, show string }

var (
	openKey   = ui.Key("edit", "enter")
	viewKey   = ui.Key("view", "v", " ")
	newKey    = ui.Key("new", "n")
	renameKey = ui.Key("rename", "r")
	deleteKey = ui.Key("delete", "d", "delete")
)

func (f *files) index(path string) int {
	return slices.IndexFunc(f.all, func(file tutor.File) bool { return file.Path == path })
}

// file is the one in the code pane. One that has gone is replaced by the first, unless it is being edited.
func (s *screen) file() tutor.File {
	switch at := s.files.index(s.files.current); {
	case at >= 0:
		return s.files.all[at]
	case s.code.editing():
		return tutor.File{Path: s.files.current, Name: strings.Trim(fmt.Sprintf("%q", s.files.current), `"`)}
	case len(s.files.all) > 0:
		return s.files.all[0]
	}
	return tutor.File{}
}

// show puts a file in the code pane.
func (s *screen) show(path string) {
	if path != s.file().Path {
		s.bench.scrolls[codePane] = ui.Scroll{}
	}
	s.files.current, s.files.chosen = path, true
	s.bench.reveal(codePane)
	s.bench.reveal(filesPane)
}

// showNext goes to the next file that a person writes, or with a step of -1 to the one before.
func (s *screen) showNext(step int) {
	if all := written(s.files.all); len(all) > 0 {
		s.show(neighbour(all, s.file(), step).Path)
		s.bench.focusOn(codePane)
	}
}

func (s *screen) filesList(width int) list {
	l := list{cursor: s.files.index(s.file().Path)}
	for i, f := range s.files.all {
		name, remark := f.Name, ""
		switch {
		case f.Generated:
			name = theme.Dim.Render(name)
		case f.AtStart == "":
			remark = "  new"
		case f.Text != f.AtStart:
			remark = "  changed"
		}
		l.addRow(draw.Hang(ui.Cursor(i == l.cursor), name+theme.Good.Render(remark), width))
	}
	return l
}

// pressInFiles also reports whether the key was one of the pane's own.
func (s *screen) pressInFiles(msg tea.KeyMsg) (ui.Request, bool) {
	switch file := s.file(); {
	case key.Matches(msg, newKey):
		s.files.name, s.files.renaming = new(ui.NewField("New file: ")), false
		if s.hasRoots() {
			s.files.name.SetValue(s.roots.current + "/")
		}
	case key.Matches(msg, viewKey, filesKey, ui.Back):
		s.bench.focusOn(codePane)
	case file.Path == "":
		return nil, false
	case key.Matches(msg, openKey):
		return s.startEditing(), true
	case key.Matches(msg, renameKey):
		s.files.name, s.files.renaming = new(ui.NewField("Rename to: ")), true
		s.files.name.SetValue(file.Name)
	case key.Matches(msg, deleteKey):
		t, id := s.env.Tutor, s.lesson.ID
		return s.act("Deleting", func(ctx context.Context) tea.Msg {
			if err := t.DeleteFile(ctx, id, file.Path); err != nil {
				return ui.Fail(err)
			}
			return filesChanged{text: file.Name + " is deleted. u brings it back."}
		}), true
	default:
		return nil, false
	}
	return nil, true
}

var bareName = regexp.MustCompile(`(^|/)[a-z0-9_-]+$`)

func (s *screen) pressInName(msg tea.KeyMsg) ui.Request {
	typed := strings.TrimSpace(s.files.name.Value())
	if !key.Matches(msg, runKey, leaveKey) {
		s.files.name.Update(msg)
		return nil
	}
	if s.files.name = nil; key.Matches(msg, leaveKey) || typed == "" {
		return nil
	}
	// Terraform would pass over a bare name. One in capitals, such as LICENSE, is meant as it is.
	if bareName.MatchString(typed) {
		typed += ".tf"
	}
	t, id, file := s.env.Tutor, s.lesson.ID, s.file()
	if s.files.renaming {
		return s.act("Renaming", func(ctx context.Context) tea.Msg {
			renamed, err := t.RenameFile(ctx, id, file.Path, typed)
			if err != nil {
				return ui.Fail(err)
			}
			return filesChanged{file.Name + " is now " + typed + ". Press u to undo that.", renamed}
		})
	}
	path, err := t.NewFile(id, typed)
	if err != nil {
		return ui.Fail(err)
	}
	refresh := s.refresh()
	s.show(path)
	return ui.Batch{refresh, s.startEditing()}
}

func (f *files) promptLine(width int) string {
	if f.name == nil {
		return ""
	}
	return f.name.Line(width - 6)
}
