package course

import "slices"

// Lesson is all that a lab says to the learner. Its text is Markdown.
type Lesson struct {
	*Lab
	Steps          []Step
	Task, Takeaway string
	Questions      []Question
	// QuestionsOnly is set when answers alone solve the lab.
	QuestionsOnly bool
	// CheckTitles maps each check's id to its title.
	CheckTitles map[string]string
	// Minutes is 0 if the lab doesn't say.
	Minutes int
	// RootNames are the folders of the lab's root modules, the default first. There are none if the workspace is the one root.
	RootNames []string
	// Diff is the change that a read drill asks about. The lab's Summary is its description.
	Diff []ChangedFile
	// Open is the file to edit first.
	Open string
	// Showcase is the title of what the learner can watch their code do after a pass. It is empty if the lab has none.
	Showcase string
	// Cloud is the page that ends the lab. It is nil if the lab has none.
	Cloud *CloudPage
}

// Widget is what a step holds besides text.
type Widget string

// The widgets, named as in lesson.md.
const (
	Ask      Widget = "ask"
	Live     Widget = "live"
	Timeline Widget = "timeline"
	Tree     Widget = "tree"
)

// Step is one screen of a lesson.
type Step struct {
	Title string
	// After is shown once the widget has been answered or has run.
	Before, After string
	// Widget is empty for a step of text alone. Args are the ids that it names.
	Widget Widget
	Args   []string
}

// Question has one right choice.
type Question struct {
	ID, Prompt string
	Choices    []Choice
	// About is the address that a read drill's question is about, if it is about one.
	About string
	// Scene is set for a prediction, which is marked against that scene's real run.
	Scene string
	// InTask is set when no step asks the question and it is no alternate, so that it is part of the task.
	InTask bool
	// Alternates are the ids of the questions that take this one's place after a wrong answer.
	Alternates []string
}

// Choice is one answer to a question.
type Choice struct {
	ID, Text string
}

// Variants lists the question's own id, and then its alternates. A right answer to any of them counts for it.
func (q Question) Variants() []string { return append([]string{q.ID}, q.Alternates...) }

// Question finds one of the lesson's questions.
func (l *Lesson) Question(id string) (Question, bool) {
	if i := slices.IndexFunc(l.Questions, func(q Question) bool { return q.ID == id }); i >= 0 {
		return l.Questions[i], true
	}
	return Question{}, false
}

// Scenes names those that a step shows, or that its question is marked by.
func (l *Lesson) Scenes(step Step) []string {
	switch step.Widget {
	case Live, Timeline:
		return step.Args
	case Ask:
		if q, _ := l.Question(step.Args[0]); q.Scene != "" {
			return []string{q.Scene}
		}
	}
	return nil
}

// TaskQuestions are those that the task asks.
func (l *Lesson) TaskQuestions() []Question {
	return slices.DeleteFunc(slices.Clone(l.Questions), func(q Question) bool { return !q.InTask })
}
