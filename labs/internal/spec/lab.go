package spec

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"

	"tflab/labs/course"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/runner/engine"
)

// PlansCheck is the id of the check that every lab has.
const PlansCheck = "plans"

// The sets of rules that a lab can be graded by. A lab that names none keeps the first, so its verdicts never change.
// docs/course-format.md says how they differ.
const (
	FirstGrading  = 1
	NewestGrading = 2
)

// Lab is everything in a lab's folder.
type Lab struct {
	*course.Lesson
	Files filetree.Tree
	// Roots always has at least one.
	Roots facts.Roots
	// Range is the top of lab.hcl. OpenAt is its `open` argument, or nil.
	Range  hcl.Range
	OpenAt *hcl.Range
	// Hints are for PlansCheck.
	Hints                               []string
	Requires                            map[engine.Name]version.Constraints
	Locals                              map[string]hcl.Expression
	Checks                              []*Check
	Marked                              map[string]*Question
	Setup, Demo, ShowcaseScript         *Script
	OnCloud                             OnCloud
	Probes, Solutions, Mistakes, Scenes []*Script
	Grading                             int
	// Expressions are all that the lab's files hold.
	Expressions []hcl.Expression

	sources map[string][]byte
}

// ParseLab reads a lab from its files. Its error is a course.Faults.
func ParseLab(entry *course.Lab, files filetree.Tree) (*Lab, error) {
	r, dir := &reader{}, path.Join(entry.Track, entry.ID)
	lab := &Lab{
		Lesson: &course.Lesson{Lab: entry, CheckTitles: map[string]string{PlansCheck: "The code plans without errors"}}, Files: files, Range: line(path.Join(dir, "lab.hcl"), 1),
		Requires: map[engine.Name]version.Constraints{}, Locals: map[string]hcl.Expression{}, Marked: map[string]*Question{},
	}
	if _, ok := files["lab.hcl"]; !ok {
		return nil, course.Faults{FaultAt(lab.Range, "this file is missing: every lab needs one")}
	}
	body := r.parse(lab.Range.Filename, files["lab.hcl"].Data)
	if body == nil {
		return nil, r.err()
	}
	f := r.fields(body, "task! takeaway minutes open hints grading on_cloud roots",
		"requires setup locals demo showcase include* check* unchanged* probe* solution* mistake* scene* question*")
	lab.Grading = cmp.Or(constant[int](f, "grading"), FirstGrading)
	if lab.Grading < FirstGrading || lab.Grading > NewestGrading {
		r.fault(f.at("grading"), "this tflab knows `grading` up to %d: set that, or upgrade tflab for a newer lab", NewestGrading)
	}
	lab.Task, lab.Takeaway, lab.Minutes = f.text("task"), f.text("takeaway"), constant[int](f, "minutes")
	lab.Roots = f.roots()
	if lab.Roots[0] != facts.DefaultRoot {
		lab.RootNames = f.texts("roots")
	}
	lab.Open, lab.Hints = cmp.Or(f.text("open"), lab.Roots[0].Path("main.tf")), f.texts("hints")
	lab.OnCloud = f.onCloud(lab.Roots[0])
	if open := f.Attributes["open"]; open != nil {
		lab.OpenAt = &open.Range
	}
	if !filetree.Local(lab.Open) {
		r.fault(f.at("open"), "the path %q leaves the workspace", lab.Open)
	}
	ids := map[string][]string{"check": {PlansCheck}}
	var blocks hcl.Blocks
	for _, block := range f.Blocks {
		if block.Type == "include" {
			blocks = append(blocks, r.include(lab, block)...)
		} else {
			blocks = append(blocks, block)
		}
	}
	for _, block := range blocks {
		kind := block.Type
		if kind == "unchanged" {
			kind = "check"
		}
		if seen := ids[kind]; len(block.Labels) > 0 {
			r.id(block.DefRange, kind, block.Labels[0], &seen)
			ids[kind] = seen
		}
		r.labBlock(lab, block)
	}
	if lab.Setup == nil {
		lab.Setup = r.defaultSetup(lab)
	}
	lab.defaultToFirstRoot()
	if lab.ShowcaseScript != nil {
		lab.Showcase = lab.ShowcaseScript.Title
	}
	var directives []directive
	if entry.Drill == nil || entry.Drill.Kind == course.ReadDrill {
		lab.Steps, directives = r.steps(path.Join(dir, "lesson.md"), markdownText(files["lesson.md"].Data))
	}
	if entry.Drill != nil {
		lab.Diff = parseDiff([]string{string(files[diffFile].Data)}, true)
	}
	lab.Expressions, lab.sources = r.expressions, r.sources
	r.link(lab, directives, ids)
	return lab, r.err()
}

func (r *reader) labBlock(lab *Lab, block *hcl.Block) {
	lists := map[string]*[]*Script{"probe": &lab.Probes, "solution": &lab.Solutions, "mistake": &lab.Mistakes, "scene": &lab.Scenes}
	switch block.Type {
	case "requires":
		f := r.fields(block.Body, "terraform tofu", "")
		for name := range f.Attributes {
			constraints, err := version.NewConstraint(f.text(name))
			if err != nil {
				r.fault(f.at(name), "%v: write it like \">= 1.9\"", err)
			}
			lab.Requires[engine.Name(name)] = constraints
		}
	case "locals":
		attrs, diags := block.Body.JustAttributes()
		r.add(diags)
		for name, attr := range attrs {
			if other := lab.Locals[name]; other != nil && (isShared(other.Range()) || isShared(attr.Range)) {
				r.fault(attr.Range, "%s defines the local %q too: rename one of them", other.Range().Filename, name)
			}
			lab.Locals[name] = r.vet(attr.Expr)
		}
	case "check":
		lab.addCheck(r.check(block))
	case "unchanged":
		lab.addCheck(r.unchanged(block))
	case "question":
		q := r.question(block, "prompt! about scene alternates")
		lab.Marked[q.ID], lab.Questions = q, append(lab.Questions, q.Question)
	case "setup", "demo", Showcase:
		slot := map[string]**Script{"setup": &lab.Setup, "demo": &lab.Demo, Showcase: &lab.ShowcaseScript}[block.Type]
		if *slot != nil {
			r.fault(block.DefRange, "a lab has only one %s block: join them", block.Type)
		}
		*slot = r.script(block, lab.Files)
	default:
		*lists[block.Type] = append(*lists[block.Type], r.script(block, lab.Files))
	}
}

func (l *Lab) addCheck(c *Check) {
	l.Checks, l.CheckTitles[c.ID] = append(l.Checks, c), c.Title
}

func (r *reader) defaultSetup(lab *Lab) *Script {
	starter := lab.Files.Sub("starter")
	if len(starter) == 0 {
		r.fault(lab.Range, "the lab has no starter folder and no setup block: it needs one of them")
	}
	steps := []Step{{Kind: Copy, Label: "starter"}}
	for _, root := range lab.Roots {
		steps = append(steps, Command(root, "get"), Command(root, "apply"))
	}
	for i := range steps {
		steps[i].Range = lab.Range
	}
	return &Script{Kind: "setup", From: FromEmpty, Range: lab.Range, Steps: steps}
}

// Script finds a script by its Name, or gives nil.
func (l *Lab) Script(name string) *Script {
	all := slices.Concat(l.Probes, l.Solutions, l.Mistakes, l.Scenes)
	if i := slices.IndexFunc(all, func(s *Script) bool { return s.Name() == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// Source is the text at a place in one of the lab's HCL files.
func (l *Lab) Source(at hcl.Range) string { return string(at.SliceBytes(l.sources[at.Filename])) }

// Registry is the modules that the lab publishes, or nil.
func (l *Lab) Registry() fs.FS {
	if modules := l.Files.Sub("registry"); len(modules) > 0 {
		return modules.FS()
	}
	return nil
}

// Supports says why an engine is too old for the lab, if it is.
func (l *Lab) Supports(e *engine.Engine) error {
	if needs := l.Requires[e.Name]; needs != nil && !needs.Check(e.Version.Core()) {
		return fmt.Errorf("%s needs %s %s, and this is %s. Use a newer one with --engine, or let `tflab setup --engine %s` install it",
			l.ID, e.Name.Title(), needs, e.Version, e.Name)
	}
	return nil
}

// For keeps the scripts that are meant for an engine.
func For(e *engine.Engine, scripts []*Script) []*Script {
	return slices.DeleteFunc(slices.Clone(scripts), func(s *Script) bool { return !s.MeantFor(e) })
}
