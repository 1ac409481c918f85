package journal

import (
	"testing"

	"tflab/labs/internal/facts"
	"tflab/runner/engine"
)

func TestTheStepThatChangedAnImportedSettingIsNamed(t *testing.T) {
	policy := func(input any) []engine.Object {
		return []engine.Object{{Address: "terraform_data.policy", Attributes: engine.Attributes{"id": "p-1", "input": input}}}
	}
	var (
		unread  = policy(nil)
		private = policy(map[string]any{"bucket": "b", "public": false})
		public  = policy(map[string]any{"bucket": "b", "public": true})
		partial = policy(map[string]any{"bucket": "b"})
	)
	// journalOf has a step for each state, which begins with an empty one.
	journalOf := func(states [][]engine.Object) (j Journal) {
		before := facts.Moment{Root: "receiver", State: &engine.State{}}
		for i, objects := range states {
			after := facts.Moment{Root: "receiver", State: &engine.State{Objects: objects}}
			j, before = append(j, Record(Command{Step: i + 1, Name: "apply", Before: before, After: after})), after
		}
		return j
	}
	harmfulStep := func(j Journal) int {
		if loss := j.ObjectLoss(facts.Roots{"receiver"}, private[0], func(path string) bool { return Overlaps(path, "input") }); loss != nil {
			return loss.Step
		}
		return 0
	}
	for name, c := range map[string]struct {
		states [][]engine.Object
		want   int
	}{
		"an import block":                   {[][]engine.Object{private}, 0},
		"the import command, then an apply": {[][]engine.Object{unread, private}, 0},
		"imported with a wrong value":       {[][]engine.Object{public, private}, 1},
		"imported without a value":          {[][]engine.Object{partial, private}, 1},
		"filled in with a wrong value":      {[][]engine.Object{unread, public, private}, 2},
		"changed after the import":          {[][]engine.Object{private, public, private}, 2},
		"emptied after the import":          {[][]engine.Object{private, unread, private}, 2},
	} {
		if got := harmfulStep(journalOf(c.states)); got != c.want {
			t.Errorf("%s: got step %d, want %d", name, got, c.want)
		}
	}

	withoutDigests := journalOf([][]engine.Object{private, public, private})
	for _, entry := range withoutDigests {
		entry.Objects[0].Was = nil
	}
	if got := harmfulStep(withoutDigests); got != 2 {
		t.Errorf("in entries that have no digests: got step %d, want 2", got)
	}
}
