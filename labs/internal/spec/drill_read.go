package spec

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/template"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
)

// The ids of a read drill's scene, and of the questions that are not about one object.
const (
	PlanScene       = "plan"
	approveQuestion = "approve"
	whyQuestion     = "why"
)

// drillObject is one that a read drill asks about.
type drillObject struct {
	Address string
	// Gets is what the plan does, and Wanted what the description allows.
	Gets       evidence.Fate
	GetsOnTofu evidence.Fate `json:"gets_on_tofu"`
	Wanted     []evidence.Fate
	Outcomes   []evidence.Fate
}

// readQuestion is a question of the generated lab. Right is a condition, and the answers are the worked solution's.
type readQuestion struct {
	ID, Prompt, About, Title, Answer, AnswerOnTofu string
	Choices                                        []readChoice
}

type readChoice struct{ ID, Text, Why, Right string }

var fateChoices = map[evidence.Fate]readChoice{
	evidence.Unchanged:     {Text: "Leave it as it is", Why: "A plan leaves an object alone when its address and the values that count are the same as in state."},
	evidence.Updated:       {Text: "Update it in place", Why: "A plan updates an object when a value changes that the provider can change on the existing object."},
	evidence.Moved:         {Text: "Keep it, at a new address", Why: "A plan moves an object when it can match the old address to a new one, usually through a `moved` block."},
	evidence.DeletedFirst:  {Text: "Replace it: destroy the old one, and then create a new one", Why: "A replacement destroys the old object first, unless `create_before_destroy` applies to it."},
	evidence.CreatedFirst:  {Text: "Replace it: create a new one, and then destroy the old one", Why: "A replacement creates the new object first only when `create_before_destroy` applies to it."},
	evidence.Destroyed:     {Text: "Destroy it", Why: "A plan destroys an object that is in state when the code no longer has its address, unless a block moves or forgets it."},
	evidence.Forgotten:     {Text: "Drop it from state, without destroying it", Why: "A plan forgets an object only when a `removed` block matches it and does not ask to destroy it."},
	evidence.Created:       {Text: "Create a new one", Why: "A plan creates an object for each address that is in the code and not in state, unless a block imports or moves one there."},
	evidence.Imported:      {Text: "Import it, and change nothing", Why: "A plan imports an object unchanged when an `import` block names it and the code matches the object."},
	evidence.PlanHasErrors: {Text: "Nothing, because the plan stops with an error", Why: "When a plan has an error, nothing can be applied, not even its other changes."},
}

const drillVersions = "terraform {\n  required_version = \">= 1.7\"\n}\n"

//go:embed drill_read.hcl.tmpl
var readLabText string

var readLabTemplate = template.Must(template.New("").Funcs(template.FuncMap{"quote": quote}).Parse(readLabText))

func quote(text string) string { return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes()) }

// readLab writes the lab that asks about a case's diff. The real plan marks its questions, and `course verify` holds the case to it.
func (d Drill) readLab(r *reader, v *drillValues) filetree.Tree {
	change, objects := parseDiff(required[[]string](v, "diff"), false).formatted(), d.objects(v)
	description := safetext.Line(required[string](v, "description"))
	lab := struct {
		Diff                       diff
		Questions                  []readQuestion
		Expect, Harm               string
		Hints, ApplyArgs, PlanArgs []string
	}{
		Diff: change, Harm: optional[string](v, "harm"), Hints: required[[]string](v, "hints"),
		ApplyArgs: optional[[]string](v, "apply_args"), PlanArgs: optional[[]string](v, "plan_args"),
	}
	if len(r.faults) == 0 && (len(change.causes()) == 0 || len(objects) == 0) {
		r.fault(v.of.Range, "this case needs an object to ask about, and a line of its diff that ends in %s, to mark what decides the plan", causeMark)
	}
	if len(r.faults) > 0 {
		return nil
	}
	plan := "the plan"
	if len(lab.PlanArgs) > 0 {
		plan = "`plan " + strings.Join(lab.PlanArgs, " ") + "`"
	}
	var expected []string
	for i, at := range d.random("objects").Perm(len(objects)) {
		o := objects[at]
		lab.Questions = append(lab.Questions, fateQuestion(objectQuestion(i), plan, o))
		expected = append(expected, fmt.Sprintf("fate(run, %s) == (engine.tofu ? %q : %q)", quote(o.Address), o.GetsOnTofu, o.Gets))
	}
	lab.Questions = append(lab.Questions, approval(objects, lab.Harm != ""), d.reasonQuestion(v, objects[0], change))
	lab.Expect = strings.Join(expected, " && ")
	var text strings.Builder
	if err := readLabTemplate.Execute(&text, lab); err != nil {
		r.fault(v.of.Range, "%v", err)
	}
	lesson := fmt.Sprintf("# Review a pull request\n\n%s\n\n## The diff\n\n```diff\n%s```\n", description, change.text(false))
	if lab.Harm != "" {
		lesson += "\n<!-- claim: harm -->\n"
	}
	files := filetree.Tree{"lab.hcl": filetree.Text(text.String()), "lesson.md": filetree.Text(lesson), diffFile: filetree.Text(change.text(true))}
	for _, folder := range []string{"starter", "after"} {
		files[folder+"/versions.tf"] = filetree.Text(drillVersions) // a diff may leave a side with no other file
	}
	maps.Copy(files, change.files("starter", "+"))
	maps.Copy(files, change.files("after", "-"))
	return files
}

// objects fills in what each leaves out. An error stops the whole plan, so it is every object's fate or none's.
func (d Drill) objects(v *drillValues) []drillObject {
	objects, offered := required[[]drillObject](v, "objects"), required[[]evidence.Fate](v, "outcomes")
	var fails, failsOnTofu bool
	for i := range objects {
		o := &objects[i]
		if o.GetsOnTofu = cmp.Or(o.GetsOnTofu, o.Gets); o.Wanted == nil {
			o.Wanted = []evidence.Fate{o.Gets}
		}
		if o.Outcomes == nil {
			o.Outcomes = offered
		} else if slices.Contains(offered, evidence.PlanHasErrors) {
			o.Outcomes = append(o.Outcomes, evidence.PlanHasErrors)
		}
		fails, failsOnTofu = fails || o.Gets == evidence.PlanHasErrors, failsOnTofu || o.GetsOnTofu == evidence.PlanHasErrors
	}
	for i := range objects {
		o := &objects[i]
		if fails {
			o.Gets = evidence.PlanHasErrors
		}
		if failsOnTofu {
			o.GetsOnTofu = evidence.PlanHasErrors
		}
		for _, fate := range slices.Concat(o.Outcomes, o.Wanted, []evidence.Fate{o.Gets, o.GetsOnTofu}) {
			v.known(v.of.Range, "outcome", string(fate), evidence.FateNames())
		}
		if !slices.Contains(o.Outcomes, o.Gets) || !slices.Contains(o.Outcomes, o.GetsOnTofu) {
			v.fault(v.of.Range, "`outcomes` doesn't offer what %s gets, so its question would have no right choice", o.Address)
		}
	}
	return objects
}

func letter(i int) string { return string(rune('a' + i)) }

// fateQuestion always lists its choices in one order, so that they are quick to read.
func fateQuestion(id, plan string, o drillObject) readQuestion {
	q := readQuestion{ID: id, About: o.Address, Prompt: fmt.Sprintf("What will %s do with `%s`?", plan, o.Address), Title: "You said what happens to " + o.Address}
	for _, fate := range evidence.Fates {
		if !slices.Contains(o.Outcomes, fate) {
			continue
		}
		choice := fateChoices[fate]
		choice.ID, choice.Right = letter(len(q.Choices)), fmt.Sprintf("fate(run, %s) == %q", quote(o.Address), fate)
		if q.Choices = append(q.Choices, choice); fate == o.Gets {
			q.Answer = choice.ID
		}
		if fate == o.GetsOnTofu {
			q.AnswerOnTofu = choice.ID
		}
	}
	return q
}

func approval(objects []drillObject, harms bool) readQuestion {
	q := readQuestion{ID: approveQuestion, Prompt: "Do you approve this pull request?", Title: "You decided whether to approve", Answer: "a", AnswerOnTofu: "a"}
	conditions := []string{fmt.Sprint(!harms)}
	for _, o := range objects {
		var allowed []string
		for _, fate := range o.Wanted {
			allowed = append(allowed, quote(string(fate)))
		}
		conditions = append(conditions, fmt.Sprintf("contains([%s], fate(run, %s))", strings.Join(allowed, ", "), quote(o.Address)))
		if harms || !slices.Contains(o.Wanted, o.Gets) {
			q.Answer = "b"
		}
		if harms || !slices.Contains(o.Wanted, o.GetsOnTofu) {
			q.AnswerOnTofu = "b"
		}
	}
	safe := strings.Join(conditions, " && ")
	q.Choices = []readChoice{
		{"a", "Approve it", "Approve a change when it does what its description says, and harms nothing else.", safe},
		{"b", "Ask for changes", "Ask for changes when the result would differ from the description, or when the plan fails.", "!(" + safe + ")"},
	}
	return q
}

// reasonQuestion offers the case's reason among those of other cases, which are about the same names.
func (d Drill) reasonQuestion(v *drillValues, about drillObject, change diff) readQuestion {
	const mostChoices = 4
	right, wrong := required[string](v, "reason"), optional[[]string](v, "wrong_reasons")
	if wrong == nil {
		for _, other := range d.Cases {
			wrong = append(wrong, required[string](d.values(v.reader, other), "reason"))
		}
	}
	slices.Sort(wrong)
	wrong = slices.DeleteFunc(slices.Compact(wrong), func(reason string) bool { return reason == right })
	random := d.random("reasons")
	random.Shuffle(len(wrong), func(i, j int) { wrong[i], wrong[j] = wrong[j], wrong[i] })
	wrong = wrong[:min(len(wrong), mostChoices-1)]
	q := readQuestion{ID: whyQuestion, About: about.Address, Prompt: fmt.Sprintf("What decides the result for `%s`?", about.Address), Title: "You said why"}
	for i, reason := range slices.Insert(wrong, random.IntN(len(wrong)+1), right) {
		choice := readChoice{letter(i), reason, "That is not what decides the result in this diff.", "false"}
		if reason == right {
			choice.Why = safetext.Line(required[string](v, "explanation")) + " " + strings.Join(change.causes(), " ")
			choice.Right, q.Answer, q.AnswerOnTofu = "true", choice.ID, choice.ID
		}
		q.Choices = append(q.Choices, choice)
	}
	return q
}

// Surprises reports whether a read drill's first object gets something other than what its description wants, on both engines.
func (d Drill) Surprises() bool {
	objects := d.objects(d.values(&reader{}, d.Case()))
	return len(objects) > 0 && !slices.Contains(objects[0].Wanted, objects[0].Gets) && !slices.Contains(objects[0].Wanted, objects[0].GetsOnTofu)
}

// MainQuestion is the id of the question about a read drill's first object.
func (d Drill) MainQuestion() string {
	objects := d.objects(d.values(&reader{}, d.Case()))
	return objectQuestion(slices.Index(d.random("objects").Perm(len(objects)), 0))
}

func objectQuestion(place int) string { return fmt.Sprint("object-", place+1) }
