package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/internal/journal"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/workspace"
)

// Step says what the step after a snapshot did.
func Step(s workspace.Step) string {
	return safetext.Line(step(s))
}

func step(s workspace.Step) string {
	if s.Entry != nil {
		return inRoot(s.Before, s.Entry.Root) + ": " + effects(*s.Entry)
	}
	switch s.Before {
	case workspace.Undoing:
		if s.Target == 0 {
			return "undo: reverted a step"
		}
		return fmt.Sprintf("undo: reverted the %s, and went to snapshot %d", s.Crossed, s.Target)
	case workspace.Redoing:
		if s.Target == 0 {
			return "redo: reverted an undo"
		}
		return fmt.Sprintf("redo: brought back the %s, and went to snapshot %d", s.Crossed, s.Target)
	case workspace.Restoring:
		if s.Target == 0 {
			return "restore: went to an earlier snapshot"
		}
		return fmt.Sprintf("restore: went to snapshot %d", s.Target)
	case workspace.Resetting:
		if s.NewStart {
			return "reset to a new start"
		}
		return "reset to the start"
	case workspace.Mending:
		return "a damaged state file was replaced with the one from before the command"
	case workspace.Unknown:
		return "a change of which there is no record"
	}
	return s.Before + ": there is no record of what it changed"
}

// replaced is no fate of the journal's, which has one object destroyed and another created.
const replaced journal.Fate = "replaced"

// fateWords lists what can't be taken back on a real cloud first. Each takes the addresses.
var fateWords = []struct {
	fate   journal.Fate
	format string
}{
	{journal.Destroyed, "destroyed %s"},
	{replaced, "replaced %s"},
	{journal.Vanished, "found %s already gone"},
	{journal.Forgotten, "forgot %s"},
	{journal.Remade, "created %s again"},
	{journal.Created, "created %s"},
	{journal.Moved, "moved %s"},
	{journal.Updated, "updated %s"},
}

// unjournalled says what the commands do whose effect on an object the journal doesn't record.
var unjournalled = map[string]string{
	"taint":   "marked an object as tainted, so that the next apply replaces it",
	"untaint": "removed the tainted mark from an object",
}

func effects(entry journal.Entry) string {
	addresses := byFate(entry)
	var phrases []string
	for _, words := range fateWords {
		if names := addresses[words.fate]; len(names) > 0 {
			format := words.format
			if words.fate == journal.Created && entry.Command == "import" {
				format = "imported %s"
			}
			phrases = append(phrases, fmt.Sprintf(format, shortSeries(names, "other objects")))
		}
	}
	if files := otherFilesWritten(entry); len(files) > 0 {
		phrases = append(phrases, "wrote "+shortSeries(files, "other files"))
	}
	switch len(phrases) {
	case 0:
		return cmp.Or(unjournalled[entry.Command], "recorded no change to any object")
	case 2:
		return strings.Join(phrases, ", and ")
	}
	return english.OxfordWordSeries(phrases, "and")
}

// otherFilesWritten finds the files that no object's fate accounts for, such as one that was deleted by hand and came back the same.
func otherFilesWritten(entry journal.Entry) (names []string) {
	for _, file := range entry.Files {
		if file.Fate != journal.Destroyed && !slices.ContainsFunc(entry.Objects, func(o journal.ObjectEffect) bool { return o.File == file.Name }) {
			names = append(names, file.Name)
		}
	}
	return names
}

// byFate groups the addresses, and joins what left an address to what was created there.
func byFate(entry journal.Entry) map[journal.Fate][]string {
	addresses := map[journal.Fate][]string{}
	for _, o := range entry.Objects {
		addresses[o.Fate] = append(addresses[o.Fate], o.Address)
	}
	for _, join := range []struct{ left, joined journal.Fate }{
		{journal.Destroyed, replaced}, {journal.Vanished, journal.Remade}, {journal.Forgotten, journal.Remade},
	} {
		addresses[join.left] = slices.DeleteFunc(addresses[join.left], func(name string) bool {
			i := slices.Index(addresses[journal.Created], name)
			if i >= 0 {
				addresses[journal.Created] = slices.Delete(addresses[journal.Created], i, i+1)
				addresses[join.joined] = append(addresses[join.joined], name)
			}
			return i >= 0
		})
	}
	return addresses
}
