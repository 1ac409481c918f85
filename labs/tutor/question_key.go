package tutor

import "tflab/labs/course"

// QuestionKey is what the course's files say about a question.
type QuestionKey struct {
	course.Question
	// Situation is the title of the scene that a prediction asks about.
	Situation string
	// Right is the id of the right choice. It is empty if only a run can tell.
	Right string
}

// QuestionKey looks a question up, and needs no engine. The id is a lab's, or a track's for its quiz.
func (t *Tutor) QuestionKey(id, question string) (QuestionKey, error) {
	q, err := t.question(id, question)
	if err != nil {
		return QuestionKey{}, err
	}
	key := QuestionKey{Question: q.Question, Right: q.StatedRight()}
	if lab, err := t.taught(id); err == nil && q.Scene != "" {
		key.Situation = lab.Script("scene." + q.Scene).Title
	}
	return key, nil
}
