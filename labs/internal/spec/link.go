package spec

import (
	"maps"
	"slices"
	"strings"

	"tflab/labs/internal/evidence"

	"github.com/hashicorp/hcl/v2"
)

// linker checks that every name in a lab names something, and that nothing goes unused.
type linker struct {
	*reader
	lab  *Lab
	ids  map[string][]string
	used map[string]bool
}

func (r *reader) link(lab *Lab, directives []directive, ids map[string][]string) {
	ids["local"] = slices.Sorted(maps.Keys(lab.Locals))
	ids["root"] = lab.RootNames
	l := linker{r, lab, ids, map[string]bool{}}
	for _, expr := range lab.Expressions {
		for _, ref := range evidence.References(expr, nil) {
			if ref.Root == "probe" || ref.Root == "local" || ref.Root == "root" && ref.Name != "" {
				l.use(ref.Range, ref.Root, ref.Name)
			}
		}
	}
	for _, d := range directives {
		l.directive(d)
	}
	l.alternates()
	for i, q := range lab.Questions {
		lab.Questions[i].InTask = !l.used["question."+q.ID]
		if q.Scene != "" {
			l.use(lab.Marked[q.ID].Range, "scene", q.Scene)
		}
	}
	lab.QuestionsOnly = len(lab.TaskQuestions()) > 0 && !slices.ContainsFunc(lab.Solutions, func(s *Script) bool {
		return slices.ContainsFunc(s.Steps, func(step Step) bool { return step.Kind != Answer && step.Kind != Say })
	})
	for _, c := range lab.Checks {
		c.findNeeds(lab)
	}
	for _, probe := range lab.Probes {
		// Under the first rules, a check that looks at a probe's failure may be asking for the learner's validation.
		readsFailure := func(c *Check) bool { return slices.Contains(c.ReadsFailureOf, probe.ID) }
		probe.Strict = probe.Strict || lab.Grading == FirstGrading && slices.ContainsFunc(lab.Checks, readsFailure)
	}
	// A lab runs only the shared probes that it reads.
	lab.Probes = slices.DeleteFunc(lab.Probes, func(s *Script) bool { return isShared(s.Range) && !l.used[s.Name()] })
	for _, s := range slices.Concat(lab.Solutions, lab.Mistakes, []*Script{lab.Demo}) {
		if s != nil {
			l.script(s)
		}
	}
	for _, s := range slices.Concat(lab.Probes, lab.Scenes) {
		if !l.used[s.Name()] {
			r.fault(s.Range, "nothing uses %s %q: name it in a check or in the lesson, or delete it", s.Kind, s.ID)
		}
	}
	if !lab.Sandbox && (len(lab.Checks) == 0 || len(lab.Solutions) == 0) {
		r.fault(lab.Range, "a lab needs at least one check and one solution")
	}
}

func (l linker) use(at hcl.Range, kind, id string) {
	l.known(at, kind, id, l.ids[kind])
	l.used[kind+"."+id] = true
}

// alternates takes each alternate out of the task. It runs once the lesson's questions are marked as used.
func (l linker) alternates() {
	for _, q := range l.lab.Questions {
		at := l.lab.Marked[q.ID].Range
		for _, id := range q.Alternates {
			if l.used["question."+id] {
				l.fault(at, "the question %q can't be an alternate here: it is already asked somewhere else", id)
			}
			l.use(at, "question", id)
		}
	}
	for _, q := range l.lab.Questions {
		if len(q.Alternates) > 0 && l.used["question."+q.ID] {
			l.fault(l.lab.Marked[q.ID].Range, "the question %q can't have alternates: only a question of the task can", q.ID)
		}
	}
}

func (l linker) useScript(at hcl.Range, name string) {
	if kind, id, _ := strings.Cut(name, "."); slices.Contains([]string{"scene", "solution", "mistake"}, kind) {
		l.use(at, kind, id)
	} else {
		l.fault(at, "%q names no script: write scene.ID, solution.ID or mistake.ID", name)
	}
}

var mostIDs = map[string]int{"ask": 1, "live": 1, "timeline": 2, "tree": 2, "claim": 100}

func (l linker) directive(d directive) {
	most := mostIDs[d.kind]
	if len(d.args) == 0 || len(d.args) > most {
		l.fault(d.where, "%q takes at least one id, and at most %d", d.kind, most)
	}
	for _, arg := range d.args {
		switch {
		case d.kind == "ask":
			l.use(d.where, "question", arg)
		case d.kind != "tree":
			l.use(d.where, "scene", arg)
		case arg != "start":
			l.useScript(d.where, arg)
		}
	}
}

func (l linker) script(s *Script) {
	if s.Fails != "" {
		l.use(s.Range, "check", s.Fails)
	}
	for _, step := range s.Steps {
		switch step.Kind {
		case Ask, Answer:
			l.use(step.Range, "question", step.Label)
		case Play:
			l.useScript(step.Range, step.Label)
		case Timeline:
			l.directive(directive{kind: "timeline", args: strings.Fields(step.Label), where: step.Range})
		}
	}
}
