package journal

import (
	"slices"
	"strings"

	"tflab/labs/internal/facts"
	"tflab/runner/engine"
)

// Loss is something that the journal shows to have gone wrong, and the step at which it did.
type Loss struct {
	// Step is 0 for what only the next apply would record.
	Step    int
	Command string
	Root    facts.Root
	Fate    Fate
	// Name is a file or an address. Attribute is set for an update.
	Name, Attribute string
	// StillIn is another root whose state lists the object, though it has been destroyed. The journal leaves it empty.
	StillIn facts.Root
}

// Undoable reports whether going back to just before the step mends the loss. It doesn't if the harm was done earlier, by hand.
func (l Loss) Undoable() bool { return l.Step > 0 && l.Fate != Vanished && l.Fate != Remade }

func (e Entry) loss(fate Fate, name string) *Loss {
	return &Loss{Step: e.Step, Command: e.Command, Root: e.Root, Fate: fate, Name: name}
}

// FileLoss finds the step at which a file of the baseline stopped being that file. It gives nil if none did.
func (j Journal) FileLoss(baseline facts.Moment, name string) *Loss {
	for _, entry := range j {
		for _, effect := range entry.Files {
			switch {
			case entry.Root != baseline.Root || effect.Name != name:
			case effect.Was == digest(baseline.Files, name):
				return entry.loss(effect.Fate, entry.Root.Path(name))
			default:
				return entry.loss(Remade, entry.Root.Path(name))
			}
		}
	}
	return nil
}

// ObjectLoss finds the step, in any of these roots, that destroyed an object or updated an attribute which matters. It gives nil if none did.
func (j Journal) ObjectLoss(roots facts.Roots, o engine.Object, matters func(attribute string) bool) *Loss {
	identity := IdentityOf(o)
	// imported is the last step that gave the object its values after an import.
	var imported *Entry
	for _, entry := range j {
		for _, effect := range entry.Objects {
			if !slices.Contains(roots, entry.Root) || effect.Identity != identity {
				continue
			}
			if effect.Fate == Destroyed || effect.Fate == Vanished {
				return entry.loss(effect.Fate, effect.Address)
			}
			if effect.Fate == Created {
				imported = &entry
			}
			for _, path := range effect.Attributes {
				was, recorded := effect.Was[path]
				alreadyWrong := recorded && was != valueDigest(o, path)
				switch {
				case !matters(path):
					continue
				case alreadyWrong && was == "" && !strings.Contains(path, "."):
					imported = &entry // it only filled in an argument that the import could not read
					continue
				case alreadyWrong && imported != nil:
					entry = *imported
				}
				loss := entry.loss(Updated, effect.Address)
				loss.Attribute = path
				return loss
			}
		}
	}
	return nil
}

// Overlaps reports whether two attribute paths are the same, or one lies inside the other.
func Overlaps(a, b string) bool {
	return strings.HasPrefix(a+".", b+".") || strings.HasPrefix(b+".", a+".")
}

// NotDestroyed finds the step at which an object left state without Terraform destroying it. It gives nil if none did,
// and also if the state has been changed outside the journal since, which may have put that right.
func (j Journal) NotDestroyed(now facts.Moment, o engine.Object) *Loss {
	identity, serialNext := IdentityOf(o), serial(now)
	for _, entry := range slices.Backward(j) {
		if entry.Root != now.Root {
			continue
		}
		if entry.SerialAfter != serialNext {
			return nil
		}
		serialNext = entry.SerialBefore
		for _, effect := range slices.Backward(entry.Objects) {
			// A file can't be imported, so an object that is made over it takes its place.
			if effect.Identity != identity && (identity.File == "" || effect.File != identity.File) {
				continue
			}
			if effect.Fate == Forgotten || effect.Fate == Vanished {
				return entry.loss(effect.Fate, effect.Address)
			}
			return nil
		}
	}
	return nil
}
