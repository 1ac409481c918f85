package workspace

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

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
		s := Snapshot{Before: "an unknown change"}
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

var lineage = regexp.MustCompile(`"lineage": *"[^"]+"`)

// originFinder tells which start some files come from: the one whose state has their lineage, else the latest.
func (w *Workspace) originFinder() func(filetree.Tree) Origin {
	var latest Origin
	lineages := map[Origin][]byte{}
	entries, _ := os.ReadDir(filepath.Join(w.Records, "origins"))
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), ".baseline.tar.gz"); ok {
			latest = Origin{ID: id, LabDigest: id[strings.LastIndex(id, "-")+1:]}
			baseline, _ := w.Baseline(latest)
			lineages[latest] = lineage.Find(baseline[engine.StateFile].Data)
		}
	}
	return func(files filetree.Tree) Origin {
		for origin, mark := range lineages {
			if mark != nil && bytes.Contains(files[engine.StateFile].Data, mark) {
				return origin
			}
		}
		return latest
	}
}
