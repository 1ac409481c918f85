package facts

import (
	"io/fs"
	"path"
	"strings"
	"sync"

	"tflab/internal/problem"
	"tflab/labs/internal/modtree"
	"tflab/labs/internal/tfconfig"
)

// Cause is which of a kind's causes the code and the state have shown. It is empty when they show none.
type Cause string

// Where an argument or a block stands.
const (
	InRemoved               Cause = "in-removed"
	InRemovedLifecycle      Cause = "in-removed-lifecycle"
	InMoved                 Cause = "in-moved"
	InImport                Cause = "in-import"
	InLifecycle             Cause = "in-lifecycle"
	InPrecondition          Cause = "in-precondition"
	InPostcondition         Cause = "in-postcondition"
	InCall                  Cause = "in-call"
	InProvider              Cause = "in-provider"
	InIgnoreChanges         Cause = "in-ignore-changes"
	InTriggers              Cause = "in-triggers"
	InDependsOn             Cause = "in-depends-on"
	InProvidersMap          Cause = "in-providers-map"
	InSourceOrVersion       Cause = "in-source-or-version"
	InLifecycleFlag         Cause = "in-lifecycle-flag"
	InAddress               Cause = "in-address"
	DestroyOutsideLifecycle Cause = "destroy-outside-lifecycle"
	DestroyInResource       Cause = "destroy-in-resource"
	EnabledInLifecycle      Cause = "enabled-in-lifecycle"
	EnabledOutsideLifecycle Cause = "enabled-outside-lifecycle"
	OutsideLifecycle        Cause = "outside-lifecycle"
	MetaArgumentInLifecycle Cause = "meta-argument-in-lifecycle"
	LifecycleInCall         Cause = "lifecycle-in-call"
	LifecycleElsewhere      Cause = "lifecycle-elsewhere"
	ProviderInCall          Cause = "provider-in-call"
	BlockAsArgument         Cause = "block-as-argument"
	NestedTopLevelBlock     Cause = "nested-top-level-block"
	ProvisionerInRemoved    Cause = "provisioner-in-removed"
	ProvisionerElsewhere    Cause = "provisioner-elsewhere"
	ConditionElsewhere      Cause = "condition-elsewhere"
)

// How a value is written.
const (
	QuotedAddress      Cause = "quoted-address"
	IgnoredNotAList    Cause = "ignored-not-a-list"
	AllInBrackets      Cause = "all-in-brackets"
	IgnoresOutside     Cause = "ignores-outside"
	TriggerNotResource Cause = "trigger-not-resource"
	NoSource           Cause = "no-source"
	LocalSource        Cause = "local-source"
	RemovesModule      Cause = "removes-module"
	RemovesResource    Cause = "removes-resource"
)

// What the rest of the code, or the state, says of an address.
const (
	KeyStillMade        Cause = "key-still-made"
	KeysNotMade         Cause = "keys-not-made"
	EndsSwapped         Cause = "ends-swapped"
	NoSuchBlock         Cause = "no-such-block"
	NoSuchInstance      Cause = "no-such-instance"
	NoSuchOutput        Cause = "no-such-output"
	NoSuchRemoteOutput  Cause = "no-such-remote-output"
	BlockRemoved        Cause = "block-removed"
	BlockMoved          Cause = "block-moved"
	BlockDeleted        Cause = "block-deleted"
	ForgetsAfterCreated Cause = "forgets-after-created"
)

// Why a provider configuration is not present.
const (
	RootAliasDeleted     Cause = "root-alias-deleted"
	RootAliasUndeclared  Cause = "root-alias-undeclared"
	CallDeleted          Cause = "call-deleted"
	ChildProviderDeleted Cause = "child-provider-deleted"
	NotInProvidersMap    Cause = "not-in-providers-map"
)

// What makes a cycle.
const (
	DependsOnLoop    Cause = "depends-on-loop"
	ReferenceLoop    Cause = "reference-loop"
	DestroyOrderLoop Cause = "destroy-order-loop"
	CreateFirstLoop  Cause = "create-first-loop"
)

// causeFinder works out the causes of one run's problems. It parses nothing until a problem needs it.
type causeFinder struct {
	run      *Run
	files    func() fs.FS
	tree     func() modtree.Tree
	outlines map[string]tfconfig.Outline
}

func newCauseFinder(run *Run) *causeFinder {
	return &causeFinder{
		run: run, files: sync.OnceValue(run.Before.Files.FS), outlines: map[string]tfconfig.Outline{},
		tree: sync.OnceValue(func() modtree.Tree { return modtree.Load(run.Before.Files) }),
	}
}

// find gives a problem's cause, and the name that the cause is about.
func (f *causeFinder) find(p Problem) (cause Cause, subject string) {
	if f.run.Before.State == nil {
		return "", ""
	}
	switch p.Kind {
	case problem.Cycle:
		return f.cycle(p)
	case problem.ProviderNotPresent:
		return f.absentProvider(p)
	case problem.InvalidApplyResult:
		return f.invalidResult(p)
	case problem.MovedStillDeclared:
		return f.stillDeclared(p)
	case problem.ImportTargetMissing:
		return f.importTarget(p)
	case problem.UndeclaredResource, problem.UndeclaredModule:
		return f.undeclared(p)
	case problem.UnsupportedAttribute:
		if cause, subject = f.missingOutput(p); cause != "" {
			return cause, subject
		}
	}
	if causeAt, ok := placeCauses[p.Kind]; ok {
		place := f.place(p)
		return causeAt(place), place.Argument
	}
	return "", ""
}

// slashPath cleans a diagnostic's file name. Text output on Windows has backslashes.
func slashPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func (f *causeFinder) place(p Problem) tfconfig.Place {
	name := slashPath(p.File)
	if _, parsed := f.outlines[name]; !parsed {
		f.outlines[name] = tfconfig.OutlineOf(f.files(), name)
	}
	return f.outlines[name].At(p.Line)
}

// moduleOf finds a call of the module that holds a problem, if all of that module's code was read.
func (f *causeFinder) moduleOf(p Problem) (modtree.Node, bool) {
	for _, node := range f.tree().Loaded() {
		if node.Module.Dir == path.Dir(slashPath(p.File)) {
			return node, p.File != "" && !node.Module.Partial
		}
	}
	return modtree.Node{}, false
}

// moduleAt finds the module with a path such as "module.a", if all of its code was read.
func (f *causeFinder) moduleAt(modulePath string) (modtree.Node, bool) {
	for _, node := range f.tree().Loaded() {
		if node.Path == modulePath {
			return node, !node.Module.Partial
		}
	}
	return modtree.Node{}, false
}

// readAll reports whether every module's code was read, so that what is not found in it is not there.
func (f *causeFinder) readAll() bool {
	return !f.tree().Partial() && len(f.tree().Loaded()) == len(f.tree())
}
