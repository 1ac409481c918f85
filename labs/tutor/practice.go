package tutor

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"tflab/labs/course"
	"tflab/labs/internal/present"
	"tflab/labs/internal/schedule"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
	"tflab/labs/progress"
)

// TopicStatus is where the learner is with a topic.
type TopicStatus struct {
	*course.Topic
	// Missed is set while their last try at it was wrong or needed help.
	Due, Missed bool
	// When says when it is due, such as "due now" or "in 3 days".
	When string
}

// ComesBack is a sentence on when the topic is due.
func (s TopicStatus) ComesBack() string {
	if s.Due {
		return "It is due again now."
	}
	return "It comes back " + s.When + "."
}

// Topics lists the course's topics, in order.
func (t *Tutor) Topics() ([]TopicStatus, error) {
	record, err := t.Progress()
	if err != nil {
		return nil, err
	}
	return t.topics(record), nil
}

func (t *Tutor) topics(record *progress.Record) (all []TopicStatus) {
	for _, topic := range t.course.Topics {
		s, now := schedule.Of(record, topic), t.now()
		all = append(all, TopicStatus{topic, s.Due(now), s.Met && s.Streak == 0, present.WhenDue(s.Met, s.Wait(now))})
	}
	return all
}

// PracticeOptions narrow the choice of drills.
type PracticeOptions struct {
	// Topic is an id, or empty for those that need it most.
	Topic string
	// Seed, if set, picks one drill, which is the same for everyone.
	Seed *int64
}

func (t *Tutor) chooser(topic string) (c schedule.Chooser, err error) {
	c = schedule.Chooser{Course: t.Course(), Now: t.now(), Random: rand.New(rand.NewPCG(rand.Uint64(), 0))}
	if topic != "" {
		if c.Topic, err = t.course.Topic(topic); err != nil {
			return c, err
		}
	}
	if c.Templates, err = t.templates(); err != nil {
		return c, fmt.Errorf("the course's drills have faults:\n%w", err)
	}
	if len(c.Templates) == 0 {
		return c, errors.New("this course has no drills. Its author can add some under " + spec.DrillsFolder)
	}
	c.Record, err = t.Progress()
	return c, err
}

// choose gives each drill's id, which this tutor knows from then on.
func (t *Tutor) choose(drills ...spec.Drill) (ids []string) {
	for _, drill := range drills {
		t.chosen.Store(drill.ID(), drill)
		ids = append(ids, drill.ID())
	}
	return ids
}

// give clears away old drills, and chooses new ones: the seed's if there is one, and otherwise those that pick gives.
func (t *Tutor) give(ctx context.Context, opts PracticeOptions, pick func(schedule.Chooser) []spec.Drill) ([]string, error) {
	c, err := t.chooser(opts.Topic)
	if err == nil {
		err = t.clearOldDrills(ctx, c.Record)
	}
	if err != nil {
		return nil, err
	}
	if opts.Seed != nil {
		return t.choose(c.Seeded(*opts.Seed)), nil
	}
	return t.choose(pick(c)...), nil
}

// Session picks the drills of one session. Each is recorded only when the learner does something in it.
func (t *Tutor) Session(ctx context.Context, opts PracticeOptions) ([]string, error) {
	return t.give(ctx, opts, schedule.Chooser.Session)
}

// NewDrill picks one drill and makes its workspace. A seed that was used before gives that drill as the learner left it.
func (t *Tutor) NewDrill(ctx context.Context, opts PracticeOptions) (entry *course.Lab, dir string, err error) {
	ids, err := t.give(ctx, opts, func(c schedule.Chooser) []spec.Drill { return []spec.Drill{c.One()} })
	if err != nil {
		return nil, "", err
	}
	if dir, err = t.Start(ctx, ids[0]); err != nil {
		return nil, "", err
	}
	entry, err = t.Entry(ids[0])
	return entry, dir, err
}

// UnfinishedDrills lists the drills that the learner left, the latest first.
func (t *Tutor) UnfinishedDrills() ([]string, error) {
	record, err := t.Progress()
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(latestDrills(record), func(id string) bool { return record.Drills[id].Finished() }), nil
}

// PlacementQuestion is one question of a read drill.
type PlacementQuestion struct {
	Lesson *course.Lesson
	course.Question
}

// PlacementTest picks a question on each of up to ten topics.
func (t *Tutor) PlacementTest() (questions []PlacementQuestion, err error) {
	c, err := t.chooser("")
	if err != nil {
		return nil, err
	}
	for _, drill := range c.Placement() {
		lesson, err := t.Lesson(t.choose(drill)[0])
		if err != nil {
			return nil, err
		}
		q, _ := lesson.Question(drill.MainQuestion())
		questions = append(questions, PlacementQuestion{lesson, q})
	}
	if len(questions) == 0 {
		return nil, errors.New("a placement test is made of read drills, and this course has none")
	}
	return questions, nil
}

// Place marks a placement test and records it. An empty choice means "I don't know". The advice is Markdown.
func (t *Tutor) Place(ctx context.Context, questions []PlacementQuestion, choices []string) (advice string, err error) {
	right := map[string]bool{}
	for i, q := range questions {
		mark := &outcome.Mark{}
		if choices[i] != "" {
			if mark, err = t.Mark(ctx, q.Lesson.ID, q.ID, choices[i]); err != nil {
				return "", err
			}
		}
		right[q.Lesson.Drill.Topic.ID] = mark.Right
	}
	return present.Placement(t.Course(), right), t.update(func(record *progress.Record) {
		record.Placements = append(record.Placements, progress.Placement{At: t.now(), Right: right})
		for _, topic := range t.course.Topics {
			if wasRight, asked := right[topic.ID]; asked && !wasRight && schedule.Of(record, topic).Met {
				schedule.Note(record, topic, false, t.now())
			}
		}
	})
}

func (t *Tutor) now() time.Time {
	if t.clock != nil {
		return t.clock()
	}
	return time.Now()
}
