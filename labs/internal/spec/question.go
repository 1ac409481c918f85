package spec

import (
	"fmt"
	"maps"

	"github.com/hashicorp/hcl/v2"

	"tflab/labs/course"
	"tflab/labs/internal/evidence"
)

// Question is a question with what it takes to mark it.
type Question struct {
	course.Question
	Range hcl.Range
	// Why explains each choice, by its id.
	Why   map[string]string
	right map[string]hcl.Expression
}

func (r *reader) question(block *hcl.Block, attrs string) *Question {
	f := r.fields(block.Body, attrs, "choice*")
	q := &Question{
		Question: course.Question{ID: block.Labels[0], Prompt: f.text("prompt"), About: f.text("about"), Scene: f.text("scene"), Alternates: f.texts("alternates")},
		Range:    block.DefRange, Why: map[string]string{}, right: map[string]hcl.Expression{},
	}
	var ids []string
	for _, b := range f.Blocks {
		id, choice := b.Labels[0], r.fields(b.Body, "text! why! right", "")
		r.id(b.DefRange, "choice", id, &ids)
		q.Choices = append(q.Choices, course.Choice{ID: id, Text: choice.text("text")})
		q.Why[id] = choice.text("why")
		if right := choice.expr("right"); right != nil {
			q.right[id] = right
		}
	}
	if len(q.Choices) < 2 {
		r.fault(block.DefRange, "a question needs at least two choices")
	}
	return q
}

// Right finds the one choice that the evidence makes right.
func (q *Question) Right(e *evidence.Evidence) (string, error) {
	var right []string
	var why string
	for _, choice := range q.Choices {
		if expr := q.right[choice.ID]; expr != nil {
			if holds, err := e.Holds(expr); holds {
				right = append(right, choice.ID)
			} else if err != nil {
				why = fmt.Sprintf(" (%v)", err)
			}
		}
	}
	if len(right) != 1 {
		return "", FaultAt(q.Range, "question %q needs exactly one right choice, and has %d%s", q.ID, len(right), why)
	}
	return right[0], nil
}

// Credit takes whether each answer was right, by question, and counts an alternate's answer for the question that names it.
func (l *Lab) Credit(answers map[string]bool) map[string]bool {
	credited := maps.Clone(answers)
	for _, q := range l.Questions {
		for _, id := range q.Alternates {
			if right, answered := answers[id]; answered {
				credited[q.ID] = credited[q.ID] || right
			}
		}
	}
	return credited
}
