package class

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"tflab/internal/classroom"
	"tflab/labs/course"
	"tflab/labs/tutor"
)

// Labs and questions cross the network as ids. These functions look them up in this machine's copy of the course.

// ChooseLabs reads an instructor's list of the day's labs, which has ids of labs and tracks.
// The word "all" gives an empty list.
func ChooseLabs(c *course.Course, list string) ([]string, error) {
	isSeparator := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
	words := strings.FieldsFunc(strings.ToLower(list), isSeparator)
	chosen := []string{}
	for _, word := range words {
		_, labs, err := c.Part(word)
		if err != nil && word == "all" && len(words) == 1 {
			return chosen, nil
		} else if err != nil {
			return nil, err
		}
		for _, lab := range labs {
			if !slices.Contains(chosen, lab.ID) {
				chosen = append(chosen, lab.ID)
			}
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("%q names no lab: give ids of labs or tracks, with commas between them, or all", list)
	}
	return chosen, nil
}

// Questions lists the questions of a lab's lesson, or of a track's quiz. An unknown owner has none.
func Questions(t *tutor.Tutor, owner string) []course.Question {
	if lesson, err := t.Lesson(owner); err == nil {
		return lesson.Questions
	}
	if track := t.Course().Track(owner); track != nil {
		return track.Quiz
	}
	return nil
}

// Find looks the question up in t's course.
func (q QuestionRef) Find(t *tutor.Tutor) (course.Question, bool) {
	questions := Questions(t, q.Owner)
	if i := slices.IndexFunc(questions, func(c course.Question) bool { return c.ID == q.Question }); i >= 0 {
		return questions[i], true
	}
	return course.Question{}, false
}

// Question is the room's question: the instructor's own, or one of t's course. It reports false if t does not have it.
func (r Room) Question(t *tutor.Tutor) (course.Question, bool) {
	if r.Own.Prompt == "" {
		return r.Poll.Find(t)
	}
	q := course.Question{Prompt: r.Own.Prompt}
	for i, text := range r.Own.Choices {
		q.Choices = append(q.Choices, course.Choice{ID: classroom.ChoiceID(i), Text: text})
	}
	return q, true
}
