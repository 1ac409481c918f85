package script

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"strings"

	"tflab/internal/textfile"
	"tflab/labs/internal/evidence"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/spec"
)

// Edit gives the files as a step leaves them. It touches no disk, and ignores steps that edit nothing.
func Edit(lab *spec.Lab, step spec.Step, e *evidence.Evidence) (filetree.Tree, error) {
	content, err1 := e.Text(step.Content)
	to, err2 := e.Text(step.To)
	old, err3 := e.Text(step.Old)
	replacement, err4 := e.Text(step.New)
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		return nil, err
	}
	if step.Kind != spec.Set && !filetree.Local(to) {
		return nil, fmt.Errorf("the path %q leaves the workspace", to)
	}
	files, name := filetree.Tree{}, path.Clean(step.Label)
	maps.Copy(files, e.Files)
	switch step.Kind {
	case spec.Copy:
		if file, ok := lab.Files[name]; ok && (to == "" || to == "." || strings.HasSuffix(to, "/") || len(files.Sub(to)) > 0) {
			files[path.Join(to, path.Base(name))] = file
		} else {
			graft(files, lab.Files, name, to)
		}
	case spec.Write:
		files[name] = filetree.Text(content)
	case spec.Append:
		if existing := strings.TrimRight(string(files[name].Data), "\r\n"); existing != "" {
			content = existing + "\n\n" + strings.TrimLeft(content, "\n")
		}
		files[name] = filetree.Text(content)
	case spec.Replace:
		text := string(files[name].Data)
		if !strings.Contains(text, old) {
			text = textfile.Decode(files[name].Data)
		}
		if old == "" || !strings.Contains(text, old) {
			return nil, fmt.Errorf("%s doesn't contain %q", name, old)
		}
		files[name] = filetree.Text(strings.ReplaceAll(text, old, replacement))
	case spec.Move:
		maps.DeleteFunc(files, func(p string, _ filetree.File) bool { return filetree.Under(p, name) })
		if len(files) == len(e.Files) {
			return nil, fmt.Errorf("there is no %s to move", name)
		}
		graft(files, e.Files, name, to)
	case spec.Delete:
		maps.DeleteFunc(files, func(p string, _ filetree.File) bool { return matches(name, p) })
	case spec.Remove:
		return files, editHCL(files, step, removeAt)
	case spec.Set:
		return files, editHCL(files, step, setTo(to))
	}
	return files, nil
}

// graft copies the file or the folder at name in source to the path to.
func graft(files, source filetree.Tree, name, to string) {
	if file, ok := source[name]; ok {
		files[path.Clean(to)] = file
	}
	for rest, file := range source.Sub(name) {
		files[path.Join(to, rest)] = file
	}
}

// matches reports whether a pattern matches a path or a folder above it.
func matches(pattern, name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if ok, _ := path.Match(pattern, name); ok {
			return true
		}
	}
	return false
}
