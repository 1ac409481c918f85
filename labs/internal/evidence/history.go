package evidence

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/journal"
	"tflab/runner/engine"
)

// historyFunctions compare the workspace with its baseline. Each also asks the journal, if the evidence has one.
func (e *Evidence) historyFunctions() map[string]function.Function {
	return map[string]function.Function{
		"intact":    predicate(e.intact),
		"survived":  variadic(cty.Bool, e.survived),
		"kept":      define(cty.Bool, e.kept, cty.String, cty.String),
		"destroyed": define(cty.Bool, e.destroyed, cty.String),
		"spared":    predicate(e.spared),
		"disturbed": variadic(cty.DynamicPseudoType, func(except []string) (cty.Value, error) {
			return names(e.Disturbances(except, false), func(d Disturbance) string {
				return strings.TrimPrefix(d.Root.Name()+":"+d.Name, ":")
			}), nil
		}),
		"owners": define(cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) {
			root, was, err := e.baselineObject(args[0].AsString())
			return names(e.owners(root, was), func(r facts.Root) string { return string(r) }), err
		}, cty.String),
	}
}

// lost reports whether there is a loss, and notes it in the trace.
func (e *Evidence) lost(loss *journal.Loss) bool {
	if loss != nil && e.trace != nil {
		e.trace.Losses = append(e.trace.Losses, *loss)
	}
	return loss != nil
}

func filesAt(files filetree.Tree, name string) filetree.Tree {
	return files.Filter(func(candidate string) bool { return filetree.Under(candidate, name) })
}

// objectLoss asks the journal about an object, wherever it went. With matters, an update of such an attribute is a loss too.
func (e *Evidence) objectLoss(root Root, o engine.Object, matters func(attribute string) bool) *journal.Loss {
	if matters == nil {
		matters = func(string) bool { return false }
	}
	loss := e.Journal.ObjectLoss(e.reach(root, o), o, matters)
	if loss != nil && loss.Fate == journal.Destroyed {
		if others := slices.DeleteFunc(e.owners(root, o), func(r facts.Root) bool { return r == loss.Root }); len(others) > 0 {
			loss.StillIn = others[0]
		}
	}
	return loss
}

func (e *Evidence) intact(fileOrFolder string) bool {
	was := filesAt(e.Baseline, fileOrFolder)
	for _, name := range was.Paths() {
		now, exists := e.Files[name]
		root, inside := e.rootNames().Holding(name)
		if e.lost(e.Journal.FileLoss(e.Root(root).Baseline, inside)) || !exists || now.IsLink() || !bytes.Equal(now.Data, was[name].Data) {
			return false
		}
	}
	return len(was) > 0
}

func (e *Evidence) baselineObject(text string) (Root, engine.Object, error) {
	root, at := e.locate(text)
	was, ok := root.Baseline.State.Find(at)
	if !ok {
		return root, was, errors.New(text + " is not in the baseline")
	}
	return root, was, nil
}

func (e *Evidence) survived(addresses []string) (cty.Value, error) {
	if len(addresses) != 1 && len(addresses) != 2 {
		return cty.NilVal, errors.New("give an address, or an old and a new one")
	}
	from, was, err := e.baselineObject(addresses[0])
	to, at := e.locate(addresses[len(addresses)-1])
	now, inState := to.Now.State.Find(at)
	lost := e.lost(e.objectLoss(from, was, nil))
	return cty.BoolVal(!lost && inState && reflect.DeepEqual(now.Attributes["id"], was.Attributes["id"])), err
}

func (e *Evidence) spared(text string) bool {
	root, at := e.locate(text)
	now, inState := root.Now.State.Find(at)
	return inState && !e.lost(e.objectLoss(root, now, nil))
}

func (e *Evidence) kept(args []cty.Value) (cty.Value, error) {
	root, was, err := e.baselineObject(args[0].AsString())
	attribute, holder := args[1].AsString(), root
	if owners := e.owners(root, was); len(owners) > 0 {
		holder = e.Root(owners[0])
	}
	now, inState := findAgain(holder.Now.State, was, true)
	lost := e.lost(e.objectLoss(root, was, func(changed string) bool { return journal.Overlaps(changed, attribute) }))
	return cty.BoolVal(!lost && inState && reflect.DeepEqual(now.Attributes.Get(attribute), was.Attributes.Get(attribute))), err
}

func (e *Evidence) destroyed(args []cty.Value) (cty.Value, error) {
	root, was, err := e.baselineObject(args[0].AsString())
	_, onDisk := root.Now.Files[facts.FileOf(was.Attributes)]
	return cty.BoolVal(len(e.owners(root, was)) == 0 && !e.lost(e.Journal.NotDestroyed(root.Now, was)) && !onDisk), err
}

// findAgain finds a baseline object's successor: the same object at any address, if moves count, else whatever is at its address.
func findAgain(state *engine.State, was engine.Object, followMoves bool) (engine.Object, bool) {
	now, inState := state.Find(was.Address)
	identity := journal.IdentityOf(was)
	same := func(o engine.Object) bool { return !o.Deposed && journal.IdentityOf(o) == identity }
	if followMoves && !same(now) {
		if i := slices.IndexFunc(state.Objects, same); i >= 0 {
			return state.Objects[i], true
		}
	}
	return now, inState
}
