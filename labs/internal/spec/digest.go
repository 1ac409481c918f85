package spec

import (
	"crypto/sha256"
	"fmt"
	"hash"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflab/labs/internal/filetree"
)

// StartsLike reports whether two versions of a lab make the same workspace.
func (l *Lab) StartsLike(other *Lab) bool { return l.startDigest() == other.startDigest() }

// GradesLike reports whether two versions of a lab make the same workspace, and give it the same statuses.
// They may differ in all their wording, and in their scenes, solutions, mistakes and demos.
func (l *Lab) GradesLike(other *Lab) bool {
	return l.StartsLike(other) && l.rulesDigest() == other.rulesDigest()
}

func (l *Lab) startDigest() string {
	d := digest{sha256.New(), l}
	d.script(l.Setup)
	fmt.Fprintln(d, l.Roots, l.Files.Sub("registry").Digest())
	return string(d.Sum(nil))
}

func (l *Lab) rulesDigest() string {
	d := digest{sha256.New(), l}
	fmt.Fprintln(d, l.Grading, l.QuestionsOnly)
	for _, c := range l.Checks {
		fmt.Fprintln(d, c.ID, c.Unchanged != nil && c.Unchanged.AllowMoves)
		d.expressions(c.rules()...)
		for _, probe := range c.Probes {
			d.script(l.Script("probe." + probe))
		}
	}
	for _, q := range l.TaskQuestions() {
		for _, choice := range q.Choices {
			fmt.Fprintln(d, q.ID, choice.ID)
			d.expressions(l.Marked[q.ID].right[choice.ID])
		}
		if q.Scene != "" {
			d.script(l.Script("scene." + q.Scene))
		}
	}
	return string(d.Sum(nil))
}

type digest struct {
	hash.Hash
	lab *Lab
}

func (d digest) script(s *Script) {
	fmt.Fprintln(d, s.From, s.Strict, s.Unprotected)
	for _, step := range s.Steps {
		if step.Kind == Say {
			continue
		}
		fmt.Fprintf(d, "%s %q %q %q %v %v %v\n", step.Kind, step.Label, step.Dir, step.As, step.MayFail, step.Values, step.Raw)
		d.expressions(step.When, step.Content, step.Old, step.New, step.To, step.Args)
		if step.Kind == Copy {
			fmt.Fprintln(d, d.lab.Files.Filter(func(name string) bool { return filetree.Under(name, step.Label) }).Digest())
		}
	}
}

// expressions hashes tokens, so that layout and comments don't count.
func (d digest) expressions(exprs ...hcl.Expression) {
	for _, expr := range exprs {
		for _, part := range d.lab.withLocals(expr) {
			tokens, _ := hclsyntax.LexExpression([]byte(d.lab.Source(part.Range())), "", hcl.InitialPos)
			for _, token := range tokens {
				if token.Type != hclsyntax.TokenComment && token.Type != hclsyntax.TokenNewline {
					fmt.Fprintf(d, "%q", token.Bytes)
				}
			}
		}
		fmt.Fprintln(d)
	}
}
