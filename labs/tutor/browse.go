package tutor

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"tflab/internal/textfile"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
)

// File is one file of a workspace.
type File struct {
	// Path opens it. Name and Text are safe to show.
	Path, Name, Text string
	// Generated is set for what the engine made.
	Generated bool
	// AtStart is its Text when the lab began, and is empty for a file that is new.
	AtStart string
	// NotEditable says why Text is not the whole file, so that saving it would lose something. It is empty otherwise.
	NotEditable string
}

const maxTextBytes = 64 << 10

// Browse lists a started lab's files, folder by folder, with those that a person writes first.
func (t *Tutor) Browse(id string) ([]File, error) {
	w := t.workspace(id)
	tree, err := w.Read()
	start, _ := w.Baseline(w.Origin()) // a check reports a damaged one
	roots := facts.RootsOf(start)
	var written, generated, internal []File
	names := tree.Paths()
	slices.SortStableFunc(names, func(a, b string) int { return strings.Compare(path.Dir(a), path.Dir(b)) })
	for _, name := range names {
		file := File{
			Path: name, Name: safetext.Line(name), Text: textOf(tree[name]), Generated: !roots.IsSource(name),
			AtStart: textOf(start[name]), NotEditable: whyNotEditable(tree[name]),
		}
		switch {
		case filetree.IsInternal(name):
			internal = append(internal, file)
		case file.Generated:
			generated = append(generated, file)
		default:
			written = append(written, file)
		}
	}
	return slices.Concat(written, generated, internal), err
}

func textOf(file filetree.File) string {
	return safetext.Text(textfile.Decode(file.Data[:min(len(file.Data), maxTextBytes)]))
}

func whyNotEditable(file filetree.File) string {
	switch {
	case file.IsLink():
		return "it is a link to another file"
	case len(file.Data) > maxTextBytes:
		return "it is larger than 64 kB"
	case !bytes.Equal(textfile.Encode(textOf(file), file.Data), file.Data):
		return "it is not saved as UTF-8, or it has control characters"
	}
	return ""
}
