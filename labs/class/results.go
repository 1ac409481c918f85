package class

import (
	"tflab/labs/class/internal/host"
	"tflab/labs/class/internal/wire"
	"tflab/labs/home"
	"tflab/labs/internal/safetext"
	"tflab/labs/tutor"
)

type (
	// Row is one learner on one lab.
	Row host.Row
	// Quiz is one learner's answers to one track's quiz.
	Quiz host.Quiz
	// Imported says what a result file held.
	Imported host.Imported
)

// Results is a hosted class as its records stand.
type Results struct {
	Course   string    `json:"course"`
	Rows     []Row     `json:"rows"`
	Mistakes []Mistake `json:"mistakes"`
	Quizzes  []Quiz    `json:"quizzes"`

	Code     string `json:"-"`
	Learners int    `json:"-"`
	Damaged  int    `json:"-"` // records that could not be read

	read host.Results
}

// ErrNotResult is Import's error for a file of some other kind, or a result that was cut short.
var ErrNotResult = wire.ErrNotReport

// Import adds a learner's result file to the hosted class, whether or not the host is running.
func Import(dir home.Dir, path string) (Imported, error) {
	imported, err := host.Import(dir, path)
	return Imported(imported), err
}

// ReadResults reads the hosted class, whether or not the host is running.
// past names one that a new class has replaced; empty means the present one.
func ReadResults(dir home.Dir, past string) (Results, error) {
	r, err := host.ReadResults(dir, past)
	return Results{
		Course: r.Course, Code: r.Code, Learners: r.Learners, Damaged: r.Damaged, read: r,
		Rows:     convert(r.Rows, func(row host.Row) Row { return Row(row) }),
		Mistakes: convert(r.Mistakes, mistakeOf),
		Quizzes:  convert(r.Quizzes, func(q host.Quiz) Quiz { return Quiz(q) }),
	}, err
}

// Describe adds what t's course knows: each lab's title, and the marks that an earlier release did not report.
// It needs no engine, so it leaves such a learner's predictions unmarked.
func (r Results) Describe(t *tutor.Tutor) {
	rightChoices := map[QuestionRef]string{}
	mark := func(owner string, answers map[string]string, right map[string]*bool) {
		for question, choice := range answers {
			if right[question] != nil {
				continue
			}
			ref := QuestionRef{owner, question}
			if _, known := rightChoices[ref]; !known {
				key, _ := t.QuestionKey(owner, question) // a question that the course lacks has no right choice
				rightChoices[ref] = key.Right
			}
			if rightChoices[ref] != "" {
				right[question] = new(choice == rightChoices[ref])
			}
		}
	}
	titles := map[string]string{}
	for _, lab := range t.Course().Labs() {
		titles[lab.ID] = safetext.Line(lab.Title)
	}
	for i, row := range r.Rows {
		r.Rows[i].Title = titles[row.Lab]
		mark(row.Lab, row.Answers, row.Right)
	}
	for _, quiz := range r.Quizzes {
		mark(quiz.Track, quiz.Answers, quiz.Right)
	}
}
