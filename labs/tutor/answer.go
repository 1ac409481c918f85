package tutor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/course"
	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
	"tflab/labs/progress"
)

// Answer marks a choice, and records it.
func (t *Tutor) Answer(ctx context.Context, id, question, choice string) (*outcome.Mark, error) {
	mark, err := t.Mark(ctx, id, question, choice)
	if err != nil {
		return nil, err
	}
	if t.isDrill(id) {
		return mark, t.answerInDrill(id, question, mark)
	}
	if err := t.recordAnswer(id, question, mark); err != nil || mark.Right || t.isQuiz(id) {
		return mark, err
	}
	mark.Next, err = t.nextTry(id, question)
	return mark, err
}

// answerInDrill holds the real plan back until the last question is answered, because it answers the others.
func (t *Tutor) answerInDrill(id, question string, mark *outcome.Mark) error {
	if err := t.recordAnswer(id, question, mark); err != nil {
		return err
	}
	record, err := t.Progress()
	if err == nil && len(record.Drills[id].Answers) < record.Drills[id].Questions {
		mark.Scene = nil
	}
	return err
}

// nextTry names the question that takes the place of one that was answered wrongly, if another does.
func (t *Tutor) nextTry(id, question string) (string, error) {
	lab, err := t.taught(id)
	if err != nil {
		return "", err
	}
	record, err := t.Progress()
	if err != nil {
		return "", err
	}
	for _, q := range lab.TaskQuestions() {
		next, done := CurrentQuestion(lab.Lesson, q, record.Labs[id].Answers)
		if slices.Contains(q.Variants(), question) && !done && next.ID != question {
			return next.ID, nil
		}
	}
	return "", nil
}

// CurrentQuestion gives what to ask for one of a task's questions: the question itself, or after each wrong answer
// the next of its alternates. Once one of them has been answered rightly it gives that one, and done.
func CurrentQuestion(lesson *course.Lesson, q course.Question, answers map[string]progress.Answer) (_ course.Question, done bool) {
	variants := q.Variants()
	id := slices.MinFunc(variants, func(a, b string) int { return answers[a].Misses - answers[b].Misses })
	if i := slices.IndexFunc(variants, func(id string) bool { return answers[id].Right }); i >= 0 {
		id, done = variants[i], true
	}
	current, _ := lesson.Question(id)
	return current, done
}

// Mark marks a choice. The id is a lab's, or a track's for its quiz. A prediction is marked against a real run.
func (t *Tutor) Mark(ctx context.Context, id, question, choice string) (*outcome.Mark, error) {
	q, err := t.question(id, question)
	if err != nil {
		return nil, err
	}
	mark := &outcome.Mark{Chosen: strings.ToLower(strings.TrimSpace(choice))}
	if _, known := q.Why[mark.Chosen]; !known {
		var ids []string
		for _, c := range q.Choices {
			ids = append(ids, c.ID)
		}
		return nil, fmt.Errorf("%q is not one of the choices, which are %s", choice, english.WordSeries(ids, "and"))
	}
	scenes, err := t.scenesOf(ctx, id)
	if err != nil {
		return nil, err
	}
	var take *script.Take
	if mark.Correct, take, err = scenes.RightChoice(ctx, q); err != nil {
		return nil, err
	}
	if q.Scene != "" {
		mark.Scene = present.Playback(scenes.Engine, take.Script, take.Played)
	}
	mark.Right, mark.WhyChosen, mark.WhyCorrect = mark.Chosen == mark.Correct, q.Why[mark.Chosen], q.Why[mark.Correct]
	return mark, nil
}

func (t *Tutor) question(id, question string) (*spec.Question, error) {
	questions := t.course.Quizzes[id]
	if !t.isQuiz(id) {
		lab, err := t.taught(id)
		if err != nil {
			return nil, err
		}
		for _, q := range lab.Questions {
			questions = append(questions, lab.Marked[q.ID])
		}
	}
	var ids []string
	for _, q := range questions {
		ids = append(ids, q.ID)
	}
	if i := slices.Index(ids, question); i >= 0 {
		return questions[i], nil
	}
	if len(ids) == 0 {
		return nil, fmt.Errorf("%s has no questions", id)
	}
	return nil, fmt.Errorf("%s has no question %q. It has %s", id, question, english.WordSeries(ids, "and"))
}

func (t *Tutor) isQuiz(id string) bool {
	_, err := t.course.Lab(id)
	return err != nil && t.course.Track(id) != nil
}

func (t *Tutor) recordAnswer(id, question string, mark *outcome.Mark) error {
	with := func(answers map[string]progress.Answer) map[string]progress.Answer {
		if answers == nil {
			answers = map[string]progress.Answer{}
		}
		answer := answers[question]
		if answer.Choice != "" && !answer.Right {
			answer.Wrong = answer.Choice // an earlier release kept it only there
		}
		answer.Choice, answer.Right = mark.Chosen, mark.Right
		if !mark.Right {
			answer.Misses, answer.Wrong, answer.Correct = answer.Misses+1, mark.Chosen, mark.Correct
		}
		answers[question] = answer
		return answers
	}
	if !t.isQuiz(id) {
		return t.touch(id, func(lab *progress.Lab) { lab.Answers = with(lab.Answers) })
	}
	return t.update(func(record *progress.Record) {
		if record.Quizzes == nil {
			record.Quizzes = map[string]map[string]progress.Answer{}
		}
		record.Quizzes[id] = with(record.Quizzes[id])
	})
}
