package workspace

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/runner/engine"
)

// salvage rebuilds what it can of a history from the files beside it.
func (w *Workspace) salvage() *history {
	files, _ := w.Read()
	originOf := w.originFinder()
	h := &history{Origin: originOf(files)}
	snapshots, _ := os.ReadDir(filepath.Join(w.Records, "snapshots"))
	for _, entry := range snapshots {
		s := Snapshot{Before: Unknown}
		if info, err := entry.Info(); err == nil {
			s.At = info.ModTime()
		}
		if _, err := fmt.Sscanf(entry.Name(), "%d.tar.gz", &s.Number); err == nil && entry.Name() == filepath.Base(w.snapshotFile(s.Number)) {
			files, _ := filetree.Load(w.snapshotFile(s.Number))
			s.Origin = originOf(files)
			h.Snapshots = append(h.Snapshots, s)
		}
	}
	h.Unborn = len(h.Snapshots) == 0 && !w.Exists()
	return h
}

func lineage(files filetree.Tree) string {
	var state struct{ Lineage string }
	file := facts.RootsOf(files)[0].Path(engine.StateFile)
	_ = json.Unmarshal(files[file].Data, &state) // a state that can't be read has none
	return state.Lineage
}

// originFinder tells which start some files come from: the one whose state has their lineage, else the latest.
func (w *Workspace) originFinder() func(filetree.Tree) Origin {
	var latest Origin
	origins := map[string]Origin{}
	entries, _ := os.ReadDir(filepath.Join(w.Records, "origins"))
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), ".baseline.tar.gz"); ok {
			latest = Origin{ID: id, LabDigest: id[strings.LastIndex(id, "-")+1:]}
			baseline, _ := w.Baseline(latest)
			origins[lineage(baseline)] = latest
		}
	}
	return func(files filetree.Tree) Origin {
		return cmp.Or(origins[lineage(files)], latest)
	}
}
