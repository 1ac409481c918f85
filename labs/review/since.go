package review

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"

	"tflab/labs/internal/tfconfig"
	"tflab/labs/review/internal/compare"
	"tflab/labs/review/internal/gitrev"
)

// Comparison says what the working tree was compared with.
type Comparison struct {
	// Revision is the name that was given, and Commit the id of the commit that was read.
	Revision string `json:"revision"`
	Commit   string `json:"commit"`
	// MergeBase is set when Revision has commits that HEAD lacks. Commit is then the last one that they share.
	MergeBase bool `json:"merge_base"`
	// Folders counts the folders of configuration that were read from the commit.
	Folders int `json:"folders"`
}

// compareWith adds the findings of the change from a revision to the working tree.
func (t *tree) compareWith(ctx context.Context, revision *gitrev.Revision, allowed allowList) error {
	t.spent = limits{} // each revision has the whole limit
	h := &history{tree: t, revision: revision, allowed: allowed, now: map[string]*compare.Module{}, before: map[string]*earlierFolder{}}
	h.wrapWorkingTree()
	if err := h.listEarlier(); err != nil {
		return err
	}
	if err := h.loadEarlier(ctx); err != nil {
		return err
	}
	h.linkWorkingTree()
	t.report.Since = &Comparison{Revision: printable(t.options.Since), Commit: revision.Commit, MergeBase: revision.MergeBase, Folders: len(h.listed)}
	result, err := compare.Compare(ctx, h.tops(), allowed.covers)
	if err != nil {
		return err
	}
	h.word(result)
	for _, a := range allowed {
		if !a.used {
			t.report.note("--allow %s had no effect, because nothing at that address has been dropped.", a.text)
		}
	}
	return nil
}

func (h *history) listEarlier() error {
	// No call leads to a module that Terragrunt runs from outside the reviewed folder.
	for _, f := range h.folders {
		if !within(f.dir, h.top) && h.runByTerragrunt(f) {
			if _, err := h.admitPath(h.id(f)); err != nil {
				return err
			}
		}
	}
	id, dir, err := h.revision.Find(h.revision.Dir)
	if err == nil && dir.Kind == gitrev.Folder {
		return h.list(id, dir, h.isReviewed)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// The reviewed folder is new, so it may be the new name of one that has gone.
	id, dir, _ = h.revision.Find(".")
	return h.list(id, dir, func(id string) bool {
		_, err := os.Stat(h.onDisk(id))
		return errors.Is(err, fs.ErrNotExist)
	})
}

// tops pairs the modules that nothing in the tree calls with their earlier code.
func (h *history) tops() []compare.Top {
	var tops []compare.Top
	var gone []*earlierFolder
	for _, e := range h.listed {
		f := h.byDir[h.onDisk(e.id)]
		switch {
		case e.called && len(e.Backends) == 0 && (f == nil || f.role != root):
		case f == nil:
			gone = append(gone, e)
		default:
			tops = append(tops, compare.Top{Old: e.Module, New: h.now[e.id]})
		}
	}
	var added []*folder
	for _, f := range h.folders {
		if !f.exempt() && h.before[h.id(f)] == nil && (f.role == root || len(f.callers) == 0) {
			added = append(added, f)
		}
	}
	renamed, compared := renames(gone, added), len(tops)
	for _, f := range added {
		if e := renamed[f]; e != nil {
			tops, compared = append(tops, compare.Top{Old: e.Module, New: h.now[h.id(f)]}), compared+1
			gone = slices.DeleteFunc(gone, func(other *earlierFolder) bool { return other == e })
			h.report.note("%s was compared with %s, which has gone and had the same blocks. That assumes that both use the same state.", folderName(f.rel), folderName(e.Path))
		} else if f.role == root {
			tops = append(tops, compare.Top{New: h.now[h.id(f)]})
		}
	}
	for _, e := range gone {
		h.droppedRoot(e)
	}
	if compared == 0 {
		h.report.note("Nothing was compared, because none of these modules is in %s. They are new, or git doesn't track them.", h.options.Since)
	}
	return tops
}

// renames pairs each new folder with the one that has gone and that shares at least half of their blocks.
// Environments are often copies of each other, so among equals the folder's own name decides.
func renames(gone []*earlierFolder, added []*folder) map[*folder]*earlierFolder {
	declaring, sizes := map[string][]*earlierFolder{}, map[*earlierFolder]int{}
	for _, e := range gone {
		for _, name := range blockNames(e.Module.Module) {
			declaring[name] = append(declaring[name], e)
			sizes[e]++
		}
	}
	type match struct {
		score float64
		tied  bool
		to    *folder
		from  *earlierFolder
	}
	better := func(best, m match) match {
		if m.score > best.score {
			return m
		}
		best.tied = best.tied || m.score == best.score
		return best
	}
	bestOfNew, bestOfGone := map[*folder]match{}, map[*earlierFolder]match{}
	for _, f := range added {
		names, shared := blockNames(f.Module), map[*earlierFolder]int{}
		for _, name := range names {
			for _, e := range declaring[name] {
				shared[e]++
			}
		}
		for e, n := range shared {
			if m := (match{score: float64(2*n) / float64(len(names)+sizes[e]), to: f, from: e}); m.score >= 0.5 {
				if path.Base(e.id) == path.Base(f.rel) {
					m.score++
				}
				bestOfNew[f], bestOfGone[e] = better(bestOfNew[f], m), better(bestOfGone[e], m)
			}
		}
	}
	renamed := map[*folder]*earlierFolder{}
	for f, m := range bestOfNew {
		if !m.tied && bestOfGone[m.from] == m {
			renamed[f] = m.from
		}
	}
	return renamed
}

func blockNames(m *tfconfig.Module) []string {
	var names []string
	for _, r := range m.Resources {
		names = append(names, r.Address())
	}
	for _, call := range m.Calls {
		names = append(names, "module."+call.Name)
	}
	return names
}
