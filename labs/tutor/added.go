package tutor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tflab/labs/course"
	"tflab/labs/internal/coursepack"
	"tflab/labs/internal/spec"
	"tflab/labs/internal/store"
	"tflab/labs/progress"
)

// addedCourse keeps its progress and workspaces in a folder of its own. So they outlast its removal,
// and no other course that has one of its ids ever sees them.
type addedCourse struct {
	*course.Course
	dir string
}

func (t *Tutor) addCourses() {
	workDir := func(id string) string { return t.opts.Home.Course(coursepack.OutsideMark + id) }
	leaveOut := func(id string, problem error) {
		t.notify(fmt.Sprintf("The added course %s is left out: %v. Your work in it is kept. "+
			"`tflab course add` replaces the course, and `tflab course remove %[1]s` removes it", id, problem))
	}
	// A course whose progress can't be read would stop every other course's from being saved. Damage is mended later.
	ids := slices.DeleteFunc(coursepack.IDs(t.opts.Home.Added()), func(id string) bool {
		_, err := readRecord(workDir(id))
		unreadable := err != nil && !errors.Is(err, store.ErrDamaged)
		if unreadable {
			leaveOut(id, err)
		}
		return unreadable
	})
	for _, stored := range coursepack.AddStored(t.course, t.opts.Home.Added(), ids) {
		if stored.Problem != nil {
			leaveOut(stored.ID, stored.Problem)
		} else {
			t.added = append(t.added, addedCourse{stored.Course.Course, workDir(stored.ID)})
		}
	}
}

func (c addedCourse) hasLab(id string) bool {
	return slices.ContainsFunc(c.Labs(), func(lab *course.Lab) bool { return lab.ID == id })
}

func (c addedCourse) hasTopic(id string) bool {
	return slices.ContainsFunc(c.Topics, func(topic *course.Topic) bool { return topic.ID == id })
}

// courseDir is the folder in the home that holds the workspace of a lab or a drill.
func (t *Tutor) courseDir(id string) string {
	for _, c := range t.added {
		if c.hasLab(id) || len(c.Topics) > 0 && strings.HasPrefix(id, spec.DrillPrefix) && c.hasTopic(t.topicOf(id)) {
			return c.dir
		}
	}
	return t.dir
}

// topicOf is empty for a drill that was never given.
func (t *Tutor) topicOf(drill string) string {
	if chosen, ok := t.chosen.Load(drill); ok {
		return chosen.(spec.Drill).Topic.ID
	}
	record, _ := t.readProgress()
	return record.Drills[drill].Topic
}

// exchange swaps what two records hold about the course's labs, quizzes, topics and drills.
func (c addedCourse) exchange(a, b *progress.Record) {
	exchangeEntries(&a.Labs, &b.Labs, func(id string, _ progress.Lab) bool { return c.hasLab(id) })
	exchangeEntries(&a.Quizzes, &b.Quizzes, func(id string, _ map[string]progress.Answer) bool { return c.Track(id) != nil })
	exchangeEntries(&a.Topics, &b.Topics, func(id string, _ progress.Topic) bool { return c.hasTopic(id) })
	exchangeEntries(&a.Drills, &b.Drills, func(_ string, drill progress.Drill) bool { return c.hasTopic(drill.Topic) })
}

func exchangeEntries[V any](a, b *map[string]V, which func(string, V) bool) {
	newA, newB := map[string]V{}, map[string]V{}
	sort := func(from, stay, cross map[string]V) {
		for id, value := range from {
			if which(id, value) {
				cross[id] = value
			} else if _, crossed := stay[id]; !crossed {
				stay[id] = value
			}
		}
	}
	sort(*a, newA, newB)
	sort(*b, newB, newA)
	*a, *b = newA, newB
}
