package page

import (
	"slices"

	"tflab/labs/class/internal/wire"
	"tflab/labs/course"
	"tflab/labs/tutor"
)

// Reports hold ids. The functions here find their words in this machine's course, which may be another version.

// lesson is nil for a lab that the course lacks, or can't read.
func (s source) lesson(id string) *course.Lesson {
	if _, err := s.tutor.Course().Lab(id); err != nil {
		return nil
	}
	lesson, _ := s.tutor.Lesson(id)
	return lesson
}

// unknown stands for something that the course lacks. Its id is a learner's own text, so it goes with the names.
func (s source) unknown(what, id string) prose {
	words := what + " that is not in this copy of the course"
	if s.Anonymous {
		return prose(words)
	}
	return prose(words + " (`" + id + "`)")
}

func (s source) labTitle(id string) (title prose, missing bool) {
	if lab, err := s.tutor.Course().Lab(id); err == nil {
		return prose(lab.Title), false
	}
	if slices.Contains(s.AllLabs, id) { // the host's course had it, so the id is no learner's text
		return prose("`" + id + "` (no longer in the course)"), true
	}
	return s.unknown("A lab", id), true
}

// place says where a question is asked: in a lab, or in a track's quiz.
func (s source) place(owner string) prose {
	title, missing := s.labTitle(owner)
	if track := s.tutor.Course().Track(owner); missing && track != nil {
		return prose("Quiz: " + track.Title)
	}
	return title
}

// question looks a question up. Where only a run can tell the right choice, it takes the one
// that learners' own runs marked as right, if they all agree.
func (s source) question(owner, id string) tutor.QuestionKey {
	key, err := s.tutor.QuestionKey(owner, id)
	if err != nil {
		return tutor.QuestionKey{Question: course.Question{Prompt: string(s.unknown("A question", id))}}
	}
	if key.Right == "" {
		var marked []string
		for _, p := range s.People {
			if answer := wire.AnswerKey(owner, id); p.Marks[answer].Right {
				marked = append(marked, p.Answers[answer])
			}
		}
		if marked = slices.Compact(marked); len(marked) == 1 {
			key.Right = marked[0]
		}
	}
	return key
}

// choiceText is empty for a choice that the question does not have.
func choiceText(q course.Question, id string) prose {
	if i := slices.IndexFunc(q.Choices, func(c course.Choice) bool { return c.ID == id }); i >= 0 {
		return prose(q.Choices[i].Text)
	}
	return ""
}
