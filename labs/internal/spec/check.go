package spec

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tflab/labs/internal/evidence"
)

// Check is one thing that must be true.
type Check struct {
	ID, Title          string
	Condition, Failure hcl.Expression
	Diagnoses          []Diagnosis
	// Unchanged is set, in place of a condition and its messages, for an `unchanged` block.
	Unchanged *Unchanged
	Hints     []string
	Range     hcl.Range
	// What the condition reads, besides state and disk.
	Probes                  []string
	ReadsPlan, ReadsModules bool
	// ReadsFailureOf holds the probes that may fail in any way, since the condition looks at whether they did.
	ReadsFailureOf []string
}

// Diagnosis is a closer message for one way to fail a check.
type Diagnosis struct {
	When, Message hcl.Expression
}

// Unchanged is the built-in check that the baseline's objects, files and outputs are as they were.
type Unchanged struct {
	Except, ExceptOutputs hcl.Expression
	AllowMoves            bool
}

func (r *reader) check(block *hcl.Block) *Check {
	f := r.fields(block.Body, "title! condition! failure! hints", "diagnosis")
	c := &Check{
		ID: block.Labels[0], Title: f.text("title"), Range: block.DefRange,
		Condition: f.expr("condition"), Failure: f.expr("failure"), Hints: f.texts("hints"),
	}
	for _, b := range f.Blocks {
		d := r.fields(b.Body, "when! message!", "")
		c.Diagnoses = append(c.Diagnoses, Diagnosis{When: d.expr("when"), Message: d.expr("message")})
	}
	return c
}

var unchangedHints = []string{
	"Compare what the check names with the starter. The task doesn't ask you to change it.",
	"An object that is destroyed and made again is a new object, even under the same name, so only going back can mend that.",
	"Put back the code of whatever the check names. If an apply has already changed it, undo until this check passes.",
}

func (r *reader) unchanged(block *hcl.Block) *Check {
	f := r.fields(block.Body, "title except except_outputs allow_moves hints", "")
	c := &Check{
		ID: block.Labels[0], Title: cmp.Or(f.text("title"), "Everything else is untouched"), Range: block.DefRange, Hints: f.texts("hints"),
		Unchanged: &Unchanged{Except: f.expr("except"), ExceptOutputs: f.expr("except_outputs"), AllowMoves: constant[bool](f, "allow_moves")},
	}
	if c.Hints == nil {
		c.Hints = unchangedHints
	}
	return c
}

// rules are the expressions that decide the check's status.
func (c *Check) rules() []hcl.Expression {
	if c.Unchanged != nil {
		return []hcl.Expression{c.Unchanged.Except, c.Unchanged.ExceptOutputs}
	}
	return []hcl.Expression{c.Condition}
}

// findNeeds records what must be gathered before the check can be judged.
func (c *Check) findNeeds(lab *Lab) {
	for _, expr := range lab.withLocals(c.rules()...) {
		for _, ref := range evidence.References(expr, nil) {
			reads := func(name string) bool {
				return ref.Root == name || ref.Root == "root" && (ref.Field == name || ref.Field == "")
			}
			c.ReadsPlan, c.ReadsModules = c.ReadsPlan || reads("plan"), c.ReadsModules || reads("modules")
			if ref.Root == "probe" && !slices.Contains(c.Probes, ref.Name) {
				c.Probes = append(c.Probes, ref.Name)
			}
			if ref.Root == "probe" && slices.Contains([]string{"ok", "exit_code", "errors", "output"}, ref.Field) {
				c.ReadsFailureOf = append(c.ReadsFailureOf, ref.Name)
			}
		}
		if lab.Grading == FirstGrading {
			c.ReadsFailureOf = append(c.ReadsFailureOf, askedWhy(expr, lab.Locals)...)
		}
	}
}

// askedWhy lists the probes that an expression gives to failed_with.
func askedWhy(expr hcl.Expression, locals map[string]hcl.Expression) (probes []string) {
	for _, call := range evidence.Calls(expr) {
		if call.Name != "failed_with" {
			continue
		}
		for _, ref := range evidence.References(call, locals) {
			if ref.Root == "probe" {
				probes = append(probes, ref.Name)
			}
		}
	}
	return probes
}

// withLocals lists the expressions that are not nil, each followed by the locals that it reads.
func (l *Lab) withLocals(exprs ...hcl.Expression) []hcl.Expression {
	var all []hcl.Expression
	for _, expr := range exprs {
		if expr != nil {
			all = append(all, expr)
		}
		for _, ref := range evidence.References(expr, l.Locals) {
			if local := l.Locals[ref.Name]; ref.Root == "local" && local != nil {
				all = append(all, local)
			}
		}
	}
	return all
}
