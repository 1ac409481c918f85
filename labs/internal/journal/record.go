package journal

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"tflab/internal/address"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
	"tflab/runner/engine"
)

// Command is what is known of one command that ran.
type Command struct {
	Step          int
	Name          string
	Before, After facts.Moment
	// Output is what the engine printed, as text or as JSON. State alone can't tell a forget from a destroy.
	Output string
	// OutputLost is set when tflab was killed meanwhile.
	OutputLost bool
}

// Record works out what a command did.
func Record(c Command) Entry {
	entry := Entry{Step: c.Step, Command: c.Name, Root: c.Before.Root, SerialBefore: serial(c.Before), SerialAfter: serial(c.After)}
	destroyed, imported := c.destroyed()
	unmatched := slices.Clone(c.After.State.Objects)
	entry.Objects = imported
	// A replacement with the same name and content leaves a file as it was, and yet destroys it.
	destroyedFiles := map[string]bool{}
	for i, was := range c.Before.State.Objects {
		effect := ObjectEffect{Address: was.Address, Identity: IdentityOf(was)}
		if j := findAgain(was, unmatched); j >= 0 && !destroyed[i] {
			effect.compare(was, unmatched[j])
			unmatched = slices.Delete(unmatched, j, j+1)
		} else {
			effect.Fate = c.departure(effect.File, destroyed[i])
		}
		if effect.Fate != "" {
			entry.Objects = append(entry.Objects, effect)
		}
		destroyedFiles[effect.File] = destroyedFiles[effect.File] || effect.Fate == Destroyed
	}
	for _, made := range unmatched {
		entry.Objects = append(entry.Objects, ObjectEffect{Address: made.Address, Identity: IdentityOf(made), Fate: Created})
	}
	entry.Files = c.fileEffects(entry.Objects, destroyedFiles)
	return entry
}

// findAgain gives the index of the same object among others, or -1. It tries the same address first.
func findAgain(was engine.Object, others []engine.Object) int {
	identity := IdentityOf(was)
	same := func(o engine.Object) bool {
		return o.Attributes["id"] == was.Attributes["id"] && IdentityOf(o) == identity
	}
	if i := slices.IndexFunc(others, func(o engine.Object) bool { return o.Address == was.Address && same(o) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(others, same)
}

func (e *ObjectEffect) compare(was, now engine.Object) {
	e.Attributes = ChangedAttributes(was, now)
	if len(e.Attributes) > 0 {
		e.Fate, e.Was = Updated, map[string]string{}
		for _, path := range e.Attributes {
			e.Was[path] = valueDigest(was, path)
		}
	} else if was.Address != now.Address {
		e.Fate = Moved
	}
}

// ChangedAttributes lists the paths at which two versions of an object differ. A null that comes or goes is no change.
func ChangedAttributes(was, now engine.Object) []string {
	var paths []string
	for _, d := range slices.Concat(facts.Differences(was.Attributes, now.Attributes), facts.Differences(now.Attributes, was.Attributes)) {
		paths = append(paths, d.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// departure is the fate of an object that has left state. It is empty if that can't be known.
func (c Command) departure(file string, destroyed bool) Fate {
	_, existed := c.Before.Files[file]
	_, exists := c.After.Files[file]
	switch {
	case file != "" && filetree.Local(file) && !existed:
		return Vanished
	case destroyed, existed && !exists && c.OutputLost:
		return Destroyed
	case c.OutputLost:
		return ""
	}
	return Forgotten
}

func (c Command) fileEffects(objects []ObjectEffect, destroyed map[string]bool) []FileEffect {
	names := slices.DeleteFunc(c.Before.Files.Changed(c.After.Files), func(name string) bool { return !filetree.Under(name, "out") })
	for _, o := range objects {
		names = append(names, o.File)
	}
	slices.Sort(names)
	var effects []FileEffect
	for _, name := range slices.Compact(names) {
		effect, now := FileEffect{Name: name, Fate: Overwritten, Was: digest(c.Before.Files, name)}, digest(c.After.Files, name)
		switch {
		case now == effect.Was && !destroyed[name]:
			continue
		case effect.Was == "":
			effect.Fate = Created
		case now == "" || destroyed[name]:
			effect.Fate = Destroyed
		}
		effects = append(effects, effect)
	}
	return effects
}

var destruction = regexp.MustCompile(`^(\S.*?)(?: \(deposed object \w+\))?: (?:Destroying\.\.\.(?: \[id=(.*)\])?|(Destruction complete) after .*)$`)

// destroyed marks, by their index in the state before, the objects whose destruction the engine reported.
// An object that the same apply had just imported is not in that state, and is listed apart.
func (c Command) destroyed() (found map[int]bool, imported []ObjectEffect) {
	found, ids := map[int]bool{}, map[string][]string{}
	for line := range strings.SplitSeq(safetext.Text(c.Output), "\n") {
		var event struct {
			Message string `json:"@message"`
		}
		_ = json.Unmarshal([]byte(line), &event) // plain text has none
		line = cmp.Or(event.Message, strings.TrimPrefix(strings.TrimSpace(line), "Enter a value: "))
		m := destruction.FindStringSubmatch(line)
		switch {
		case m == nil:
		case m[3] == "":
			ids[m[1]] = append(ids[m[1]], m[2])
		case len(ids[m[1]]) > 0:
			if i := c.objectAt(m[1], ids[m[1]][0], found); i >= 0 {
				found[i] = true
			} else {
				identity := Identity{Type: address.Of(m[1]).Type, ID: ids[m[1]][0]}
				imported = append(imported, ObjectEffect{Address: m[1], Identity: identity, Fate: Destroyed})
			}
			ids[m[1]] = ids[m[1]][1:]
		}
	}
	return found, imported
}

// objectAt finds the object that was destroyed under an address. If it had just been moved there, only its id tells.
func (c Command) objectAt(at, id string, taken map[int]bool) int {
	best, bestScore, resourceType := -1, 0, address.Of(at).Type
	for i, o := range c.Before.State.Objects {
		score := 0
		if o.Attributes["id"] == id && IdentityOf(o).Type == resourceType {
			score = 3
			if findAgain(o, c.After.State.Objects) < 0 {
				score++
			}
		}
		if o.Address == at {
			score += 2
		}
		if score > bestScore && !taken[i] {
			best, bestScore = i, score
		}
	}
	return best
}
