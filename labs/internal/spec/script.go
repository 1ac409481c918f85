package spec

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/kballard/go-shellquote"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/filetree"
	"tflab/runner/engine"
)

// Kind is a step's block type.
type Kind string

// The steps of a script.
const (
	Copy    Kind = "copy"
	Write   Kind = "write"
	Append  Kind = "append"
	Replace Kind = "replace"
	Move    Kind = "move"
	Delete  Kind = "delete"
	Remove  Kind = "remove"
	Set     Kind = "set"
	UseCode Kind = "use_code"
	Answer  Kind = "answer"
	Say     Kind = "say"
	TF      Kind = "tf"
)

// The further steps of a demo.
const (
	Ask      Kind = "ask"
	Play     Kind = "play"
	Rewind   Kind = "rewind"
	Timeline Kind = "timeline"
)

const (
	scriptBlocks = "copy* write* append* replace* move* delete* remove* set* answer* say tf*"
	demoBlocks   = "say ask* play* rewind timeline*"
)

var stepAttrs = map[Kind]string{
	Copy: "to", Write: "content!", Append: "content!", Replace: "old! new!", Move: "to!", Remove: "in", Set: "to! in",
	Answer: "choice!", Say: "text!", TF: "args error error_kind expect may_fail as dir values raw",
}

// Origin is the state and the out/ folder that a script starts from.
type Origin string

// The origins.
const (
	FromBaseline  Origin = "baseline"
	FromWorkspace Origin = "workspace"
	FromEmpty     Origin = "empty"
)

// Showcase is the Kind of the script that a learner can watch after a pass.
const Showcase = "showcase"

// Script is a set-up, a probe, a solution, a mistake, a scene, a showcase or a demo.
type Script struct {
	Kind, ID     string
	Title, Notes string
	When         hcl.Expression
	From         Origin
	Fails        string
	Lanes        []string
	Steps        []Step
	Range        hcl.Range
	// Strict keeps the learner's own validation and conditions in force, whatever values a probe invents.
	Strict bool
	// Unprotected lets a probe replace what the learner has protected with prevent_destroy.
	Unprotected bool
	// Show names the resources whose blocks go with a scene's timeline.
	Show []string
}

// Step is one block of a script. An expression that is absent is nil.
type Step struct {
	Kind  Kind
	Label string
	Range hcl.Range
	When  hcl.Expression
	Notes string
	Quiet bool

	Content, Old, New, To, Choice, Text hcl.Expression
	// Dir is the folder that `in` or `dir` names.
	Dir string

	// Words is a tf step's label, split.
	Words                          []string
	Args, Expect, Error, ErrorKind hcl.Expression
	As                             string
	MayFail, Values, Raw           bool
}

// Applies reports whether the step changes state and disk as a plan says.
func (s Step) Applies() bool {
	return len(s.Words) > 0 && (s.Words[0] == "apply" || s.Words[0] == "destroy")
}

// Applies reports whether any step does.
func (s *Script) Applies() bool { return slices.ContainsFunc(s.Steps, Step.Applies) }

// IsEdit reports whether the step changes files without the engine.
func (s Step) IsEdit() bool { return !slices.Contains([]Kind{TF, Say, Answer, UseCode}, s.Kind) }

// MeantFor reports whether the script is played on an engine. A faulty condition is reported when it is.
func (s *Script) MeantFor(e *engine.Engine) bool {
	holds, err := (&evidence.Evidence{Engine: e}).Holds(s.When)
	return holds || err != nil
}

// Name is how one script names another, such as "mistake.typo".
func (s *Script) Name() string { return strings.TrimSuffix(s.Kind+"."+s.ID, ".") }

func (r *reader) script(block *hcl.Block, files filetree.Tree) *Script {
	attrs, blocks, origins := "title when notes", scriptBlocks, []string{"baseline"}
	switch block.Type {
	case "setup":
		attrs, origins = "", []string{"empty"}
	case "demo":
		attrs, blocks = "", demoBlocks
	case "mistake":
		attrs += " fails!"
	case "scene":
		attrs, origins = attrs+" from lanes show", []string{"baseline", "empty"}
	case "probe":
		attrs, blocks, origins = "title from strict unprotected", blocks+" use_code*", []string{"workspace", "baseline", "empty"}
	case Showcase:
		attrs, blocks, origins = "title! from strict unprotected lanes", blocks+" use_code*", []string{"workspace", "baseline", "empty"}
	}
	onLearnersCode := block.Type == "probe" || block.Type == Showcase
	f := r.fields(block.Body, attrs, blocks)
	s := &Script{
		Kind: block.Type, ID: strings.Join(block.Labels, ""), Range: block.DefRange, From: Origin(origins[0]),
		Title: f.text("title"), Notes: f.text("notes"), When: f.expr("when"), Fails: f.text("fails"), Lanes: f.texts("lanes"),
		Strict: constant[bool](f, "strict"), Unprotected: constant[bool](f, "unprotected"), Show: f.texts("show"),
	}
	if from := f.text("from"); from != "" && r.known(f.at("from"), "origin", from, origins) {
		s.From = Origin(from)
	}
	if s.Title == "" {
		s.Title = strings.ReplaceAll(s.ID, "-", " ")
	}
	for _, b := range f.Blocks {
		step := r.step(b, files)
		if onLearnersCode && step.Kind == TF && !fitsProbe(step) {
			r.fault(step.Range, "a %s can run only init, get, validate, and plan, apply or destroy with -var, -var-file, -replace, -target, -destroy and -refresh flags", s.Kind)
		}
		s.Steps = append(s.Steps, step)
	}
	if onLearnersCode && !slices.ContainsFunc(s.Steps, func(step Step) bool { return step.Kind == TF }) {
		r.fault(s.Range, "%s %q runs nothing: add a tf step", s.Kind, cmp.Or(s.ID, s.Title))
	}
	return s
}

// fitsProbe holds a probe to the commands whose reach tflab can check.
func fitsProbe(s Step) bool {
	if len(s.Words) == 0 || slices.Contains([]string{"init", "get", "validate"}, s.Words[0]) {
		return true
	}
	_, plain := engine.ParseOptions(s.Words[1:])
	return (s.Words[0] == "plan" || s.Applies()) && !s.Raw && (plain || s.Args != nil)
}

func (r *reader) step(block *hcl.Block, files filetree.Tree) Step {
	kind := Kind(block.Type)
	f := r.fields(block.Body, "when notes quiet "+stepAttrs[kind], "")
	s := Step{
		Kind: kind, Label: strings.Join(block.Labels, ""), Range: block.DefRange,
		When: f.expr("when"), Notes: f.text("notes"), Quiet: constant[bool](f, "quiet"),
		Content: f.expr("content"), Old: f.expr("old"), New: f.expr("new"), To: f.expr("to"), Choice: f.expr("choice"), Text: f.expr("text"),
		Dir: f.text("in") + f.text("dir"), Args: f.expr("args"), Expect: f.expr("expect"), Error: f.expr("error"),
		ErrorKind: f.expr("error_kind"), As: f.text("as"),
		MayFail: constant[bool](f, "may_fail"), Values: constant[bool](f, "values"), Raw: constant[bool](f, "raw"),
	}
	if !filetree.Local(s.Dir) {
		r.fault(s.Range, "the path %q leaves the workspace", s.Dir)
	}
	switch kind {
	case Copy:
		if !filetree.Local(s.Label) {
			r.fault(s.Range, "the path %q leaves the lab's folder: put the files inside it", s.Label)
		} else if _, isFile := files[s.Label]; !isFile && len(files.Sub(s.Label)) == 0 {
			r.fault(s.Range, "the lab's folder has no %q to copy", s.Label)
		}
	case Write, Append, Replace, Move, Delete:
		if !filetree.Local(s.Label) {
			r.fault(s.Range, "the path %q leaves the workspace", s.Label)
		}
	case UseCode:
		r.known(s.Range, "code called", s.Label, []string{"start", "learner"})
	case TF:
		if s.Words, _ = shellquote.Split(s.Label); len(s.Words) == 0 {
			r.fault(s.Range, "a tf step needs a command, such as \"plan\", with any quotes closed")
		}
	}
	return s
}
