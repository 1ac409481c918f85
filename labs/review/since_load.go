package review

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"tflab/labs/internal/tfconfig"
	"tflab/labs/review/internal/compare"
	"tflab/labs/review/internal/gitrev"
)

// A history holds the modules of the working tree and of an earlier revision, by their paths from the repository's top.
type history struct {
	*tree
	revision *gitrev.Revision
	allowed  allowList
	now      map[string]*compare.Module
	before   map[string]*earlierFolder
	// listed are the earlier folders in the order found, and listed[:loaded] are parsed.
	listed []*earlierFolder
	loaded int
	// untracked are the modules that the revision calls and doesn't hold.
	untracked []string
}

type earlierFolder struct {
	*compare.Module
	id     string
	files  []gitrev.Entry
	called bool
}

func (h *history) id(f *folder) string { return path.Join(h.revision.Dir, f.rel) }

// onDisk is where the working tree has, or would have, a path of the repository.
func (h *history) onDisk(id string) string {
	rel, _ := filepath.Rel(filepath.FromSlash(h.revision.Dir), filepath.FromSlash(id)) // both are inside the repository
	return filepath.Join(h.top, rel)
}

func (h *history) wrapWorkingTree() {
	for _, f := range h.folders {
		h.now[h.id(f)] = &compare.Module{Module: f.Module, Path: f.rel, Broken: f.diags.HasErrors(),
			Source: func(file string) []byte { return readSource(filepath.Join(f.dir, file)) }}
	}
}

// linkWorkingTree runs after the earlier revision is read, to know which folders have lost all their code.
func (h *history) linkWorkingTree() {
	for _, f := range h.folders {
		m := h.now[h.id(f)]
		m.Callees = make([]*compare.Module, len(f.callees))
		for i, callee := range f.callees {
			if callee != nil {
				m.Callees[i] = h.now[h.id(callee)]
			} else if source := f.Calls[i].Source; isLocal(source) {
				m.Callees[i] = h.emptied(path.Join(h.id(f), source))
			}
		}
	}
}

// emptied is the module in a folder that is still there without its code. Terraform reads that as a module with nothing in it.
func (h *history) emptied(id string) *compare.Module {
	if _, err := os.ReadDir(h.onDisk(id)); err == nil && h.before[id] != nil && h.now[id] == nil {
		h.now[id] = &compare.Module{Module: &tfconfig.Module{}, Path: h.before[id].Path}
	}
	return h.now[id]
}

// readSource reads again a file that has been parsed.
func readSource(name string) []byte {
	f, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer f.Close()
	data, _ := io.ReadAll(io.LimitReader(f, tfconfig.MaxFileSize))
	return data
}

// list finds the earlier folders under one, apart from examples and tests. It skips what the walk of the working tree skips.
func (h *history) list(id string, dir gitrev.Entry, wanted func(id string) bool) error {
	entries, err := h.revision.List(dir)
	if err != nil {
		return err
	}
	if wanted(id) {
		if err := h.admitEarlier(id, entries); err != nil {
			return err
		}
	}
	for _, entry := range entries {
		if entry.Kind == gitrev.Folder && !isSkipped(entry.Name) {
			if err := h.list(path.Join(id, entry.Name), entry, wanted); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h *history) isReviewed(id string) bool {
	if f := h.byDir[h.onDisk(id)]; f != nil {
		return !f.exempt()
	}
	return h.roleByPath(h.onDisk(id)) == root
}

func (h *history) admitEarlier(id string, entries []gitrev.Entry) error {
	files := slices.DeleteFunc(slices.Clone(entries), func(e gitrev.Entry) bool {
		return !tfconfig.IsConfig(e.Name) || e.Kind != gitrev.File && e.Kind != gitrev.Link
	})
	if len(files) > 0 && h.before[id] == nil {
		h.before[id] = &earlierFolder{id: id, files: files, Module: &compare.Module{Path: h.rel(h.onDisk(id))}}
		h.listed = append(h.listed, h.before[id])
	}
	h.spent.entries, h.spent.files = h.spent.entries+int64(len(entries)), h.spent.files+int64(len(files))
	return h.overLimit()
}

// admitPath gives the earlier folder at a path of the repository, or nil if it held no code.
func (h *history) admitPath(name string) (*earlierFolder, error) {
	id, dir, err := h.revision.Find(name)
	if err == nil && dir.Kind == gitrev.Folder && h.before[id] == nil {
		var entries []gitrev.Entry
		if entries, err = h.revision.List(dir); err == nil {
			err = h.admitEarlier(id, entries)
		}
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return h.before[id], nil
}

// loadEarlier parses the listed folders, and then those that their calls lead to.
func (h *history) loadEarlier(ctx context.Context) error {
	for h.loaded < len(h.listed) {
		batch := h.listed[h.loaded:]
		h.loaded = len(h.listed)
		if err := inParallel(ctx, batch, h.parseEarlier); err != nil {
			return err
		}
		for _, e := range batch {
			if err := h.linkEarlier(e); err != nil {
				return err
			}
		}
	}
	return nil
}

// parseEarlier reads from git only the files that have changed, and parses nothing if none has.
func (h *history) parseEarlier(e *earlierFolder) error {
	now, files, entries := h.now[e.id], fstest.MapFS{}, map[string]gitrev.Entry{}
	same := now != nil && len(now.Files) == len(e.files)
	for _, file := range e.files {
		name := file.Name
		if file.Kind == gitrev.Link {
			var err error
			if _, file, err = h.revision.Find(path.Join(e.id, name)); errors.Is(err, fs.ErrNotExist) || err == nil && file.Kind != gitrev.File {
				files[name], same = &fstest.MapFile{Mode: fs.ModeIrregular}, false // which Load reports as unreadable
				continue
			} else if err != nil {
				return err
			}
		}
		var data []byte
		if now != nil && !now.Broken {
			data = now.Source(name)
		}
		if data == nil || !file.Holds(data) {
			var err error
			if data, err = h.revision.Read(file, tfconfig.MaxFileSize+1); err != nil {
				return err
			}
			same = false
		}
		files[name], entries[name] = &fstest.MapFile{Data: data}, file
	}
	if same {
		e.Module.Module, e.Source = now.Module, now.Source
		return nil
	}
	m, diags := tfconfig.Load(files, ".")
	e.Module.Module, e.Broken = m, diags.HasErrors()
	e.Source = func(name string) []byte {
		data, _ := h.revision.Read(entries[name], tfconfig.MaxFileSize)
		return data
	}
	return nil
}

func (h *history) linkEarlier(e *earlierFolder) error {
	e.Callees = make([]*compare.Module, len(e.Calls))
	for i, call := range e.Calls {
		if !isLocal(call.Source) {
			continue
		}
		source := strings.ReplaceAll(call.Source, `\`, "/")
		callee, err := h.admitPath(path.Join(e.id, source))
		if err != nil {
			return err
		}
		if callee != nil {
			e.Callees[i], callee.called = callee.Module, true
		} else if dir, _ := realFolder(filepath.Join(h.onDisk(e.id), source)); h.byDir[dir] != nil {
			e.Callees[i] = h.now[h.id(h.byDir[dir])]
			h.untracked = append(h.untracked, h.byDir[dir].rel)
		}
	}
	return nil
}
