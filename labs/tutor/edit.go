package tutor

import (
	"context"
	"fmt"
	"path"
	"strings"

	"tflab/internal/textfile"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/tfconfig"
	"tflab/labs/outcome"
)

// Save writes a draft to its file, with that file's line ends and byte order mark, and then drops the draft.
// If the file is no longer the one that the draft began from, a snapshot keeps it first, and overwrote is set.
func (t *Tutor) Save(ctx context.Context, id string, d Draft) (overwrote bool, err error) {
	w := t.workspace(id)
	was, err := w.Read()
	if err != nil {
		return false, err
	}
	old, exists := was[d.Path]
	saved := filetree.Text(string(textfile.Encode(d.Text, old.Data)))
	if exists && !old.IsLink() {
		saved.Mode = old.Mode
	}
	if overwrote = exists && (textOf(old) != d.Base || whyNotEditable(old) != ""); overwrote {
		err = w.Edit(ctx, "save of "+safetext.Line(d.Path), func(files filetree.Tree) error {
			files[d.Path] = saved
			return nil
		})
	} else {
		err = filetree.Sync(w.Dir, nil, filetree.Tree{d.Path: saved}, filetree.Atomic)
	}
	if err != nil {
		return false, safetext.Error(err)
	}
	return overwrote, t.dropDraft(id, d)
}

// NewFile makes an empty file, with its folders, and gives its path.
func (t *Tutor) NewFile(id, typed string) (string, error) {
	w := t.workspace(id)
	files, err := w.Read()
	if err != nil {
		return "", err
	}
	name, err := freeName(files, typed)
	if err != nil {
		return "", err
	}
	return name, filetree.Sync(w.Dir, nil, filetree.Tree{name: filetree.Text("")}, filetree.Atomic)
}

// RenameFile moves a file as one step of undo, and gives its new path. It never replaces another file.
func (t *Tutor) RenameFile(ctx context.Context, id, name, typed string) (renamed string, err error) {
	err = t.changeFile(ctx, id, "renaming", name, func(files filetree.Tree, file filetree.File) (err error) {
		if renamed, err = freeName(files, typed); err == nil {
			files[renamed] = file
		}
		return err
	})
	return renamed, err
}

// DeleteFile deletes a file as one step of undo.
func (t *Tutor) DeleteFile(ctx context.Context, id, name string) error {
	return t.changeFile(ctx, id, "deletion", name, func(filetree.Tree, filetree.File) error { return nil })
}

// changeFile takes a file out of the workspace, and lets then put it elsewhere.
func (t *Tutor) changeFile(ctx context.Context, id, what, name string, then func(filetree.Tree, filetree.File) error) error {
	return t.workspace(id).Edit(ctx, what+" of "+safetext.Line(name), func(files filetree.Tree) error {
		file, exists := files[name]
		if !exists {
			return fmt.Errorf("%q is no longer in the workspace", name)
		}
		delete(files, name)
		return then(files, file)
	})
}

// freeName cleans a typed name, and refuses one that is taken or that tflab would never show.
func freeName(files filetree.Tree, typed string) (string, error) {
	name, err := filetree.FileName(typed)
	if err != nil {
		return "", err
	}
	for part := name; part != "."; part = path.Dir(part) {
		if filetree.Ignored(part) {
			return "", fmt.Errorf("tflab ignores files named like %q. Choose another name", path.Base(part))
		}
	}
	for other := range files {
		// Names that differ only in case are one file on macOS and Windows.
		if lower, otherLower := strings.ToLower(name), strings.ToLower(other); filetree.Under(lower, otherLower) || filetree.Under(otherLower, lower) {
			return "", fmt.Errorf("that name conflicts with %q. Choose another name", other)
		}
	}
	return name, nil
}

// SyntaxError gives the first reason that Terraform can't parse a file's text, or nil. It runs no engine.
func SyntaxError(name, text string) *outcome.Problem {
	if !filetree.IsCode(name) {
		return nil
	}
	for _, d := range tfconfig.SyntaxErrors(name, []byte(text)) {
		if d.Subject != nil {
			return &outcome.Problem{File: safetext.Line(name), Line: d.Subject.Start.Line, Summary: safetext.Line(d.Summary), Detail: safetext.Line(d.Detail)}
		}
	}
	return nil
}
