package evidence

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"tflab/labs/internal/facts"
	"tflab/runner/engine"
)

// Fate is what a plan does with one object, wherever the plan moves it.
type Fate string

// The fates, as `fate` gives them.
const (
	Unchanged     Fate = "nothing"
	Updated       Fate = "update"
	Moved         Fate = "move"
	Imported      Fate = "import"
	Created       Fate = "create"
	DeletedFirst  Fate = "replace"
	CreatedFirst  Fate = "create-first"
	Destroyed     Fate = "destroy"
	Forgotten     Fate = "forget"
	PlanHasErrors Fate = "error"
)

// Fates lists them all, from the mildest on.
var Fates = []Fate{Unchanged, Updated, Moved, Imported, Created, DeletedFirst, CreatedFirst, Destroyed, Forgotten, PlanHasErrors}

// FateNames is Fates as text.
func FateNames() (names []string) {
	for _, fate := range Fates {
		names = append(names, string(fate))
	}
	return names
}

var fateOfAction = map[engine.Action]Fate{
	"": Unchanged, engine.Update: Updated, engine.Move: Moved, engine.Import: Imported, engine.Create: Created,
	engine.Replace: DeletedFirst, engine.Delete: Destroyed, engine.Forget: Forgotten,
}

// fate takes the address that an object has before the plan. One that is not in state yet goes by its address in the code.
func fate(run *facts.Run, args []string) cty.Value {
	c := currentChanges(run)[args[0]]
	if i := slices.IndexFunc(run.Changes, func(c engine.Change) bool { return c.MovedFrom == args[0] }); i >= 0 {
		c = run.Changes[i]
	}
	found := fateOfAction[c.Action]
	if !run.OK() {
		found = PlanHasErrors
	} else if found == DeletedFirst && c.Values != nil && c.Values.CreateFirst {
		found = CreatedFirst
	}
	return cty.StringVal(string(found))
}
