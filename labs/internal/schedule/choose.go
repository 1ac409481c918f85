package schedule

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"tflab/labs/course"
	"tflab/labs/internal/spec"
	"tflab/labs/progress"
)

// Chooser picks drills for one learner.
type Chooser struct {
	Course    *course.Course
	Templates []*spec.Template
	Record    *progress.Record
	Now       time.Time
	Random    *rand.Rand
	// Topic, if set, is the only one to pick from.
	Topic *course.Topic
}

// session is about five minutes: a minute for each diff, and two for the change.
var session = []course.DrillKind{course.ReadDrill, course.ReadDrill, course.FixDrill, course.ReadDrill}

// Session picks the drills of one session. It comes back to a topic only when each of the others has had its turn.
func (c Chooser) Session() (drills []spec.Drill) {
	given, topics := c.given(), c.topics()
	for i, kind := range session {
		drill := c.pick(topics[i%len(topics)], kind, given)
		drills, given = append(drills, drill), append(given, progress.Drill{Template: drill.Template.ID, Case: drill.Case().ID})
	}
	return drills
}

// One picks a drill on the topic that needs it most. The kinds come in the order of a session.
func (c Chooser) One() spec.Drill {
	given, last := c.given(), 0
	if len(given) > 0 {
		last = given[len(given)-1].Number
	}
	return c.pick(c.topics()[0], session[last%len(session)], given)
}

// Seeded picks the drill that a seed means to everyone, whichever courses they have added.
func (c Chooser) Seeded(seed int64) spec.Drill {
	templates := slices.DeleteFunc(c.on(c.Topic, ""), func(t *spec.Template) bool { return c.Topic == nil && t.Added })
	return spec.Drill{Template: templates[rand.New(rand.NewPCG(uint64(seed), 0)).IntN(len(templates))], Seed: seed}
}

// given lists the learner's drills, oldest first.
func (c Chooser) given() []progress.Drill {
	return slices.SortedFunc(maps.Values(c.Record.Drills), func(a, b progress.Drill) int { return cmp.Compare(a.Number, b.Number) })
}

// topics orders those that the learner has met: the due ones first, and among equals the one that was drilled longest ago.
func (c Chooser) topics() []*course.Topic {
	if c.Topic != nil {
		return []*course.Topic{c.Topic}
	}
	met := slices.DeleteFunc(slices.Clone(c.Course.Topics), func(t *course.Topic) bool { return !Of(c.Record, t).Met })
	if len(met) == 0 {
		return c.Course.Topics[:1]
	}
	lastDrill := map[string]int{}
	for _, drill := range c.given() {
		lastDrill[drill.Topic] = drill.Number
	}
	notDue := func(t *course.Topic) time.Duration { return min(Of(c.Record, t).Wait(c.Now), 1) }
	c.Random.Shuffle(len(met), func(i, j int) { met[i], met[j] = met[j], met[i] })
	slices.SortStableFunc(met, func(a, b *course.Topic) int {
		return cmp.Or(cmp.Compare(notDue(a), notDue(b)), cmp.Compare(lastDrill[a.ID], lastDrill[b.ID]))
	})
	return met
}

// on lists the templates of a topic and a kind. Either may be left out.
func (c Chooser) on(topic *course.Topic, kind course.DrillKind) []*spec.Template {
	return slices.DeleteFunc(slices.Clone(c.Templates), func(t *spec.Template) bool {
		return topic != nil && t.Topic != topic || kind != "" && t.Kind != kind
	})
}

// candidates draws enough seeds that nearly every case of the templates is among them.
func (c Chooser) candidates(templates []*spec.Template) (drills []spec.Drill) {
	for range 60 {
		drills = append(drills, spec.Drill{Template: templates[c.Random.IntN(len(templates))], Seed: c.Random.Int64N(1e9)})
	}
	return drills
}

// pick wants, in this order: a case whose lab the learner has opened, one that they have not just had, and the kind that is asked for.
func (c Chooser) pick(topic *course.Topic, kind course.DrillKind, given []progress.Drill) spec.Drill {
	const lately = 8
	given = given[max(0, len(given)-lately):]
	drawbacks := func(d spec.Drill) (weight int) {
		variation := d.Case()
		if variation.TaughtBy != nil && c.Record.Status(variation.TaughtBy.ID) == progress.New {
			weight += 100
		}
		if i := lastIndex(given, d.Template.ID, variation.ID); i >= 0 {
			weight += 10 + i
		}
		if d.Kind != kind {
			weight++
		}
		return weight
	}
	return slices.MinFunc(c.candidates(c.on(topic, "")), func(a, b spec.Drill) int { return drawbacks(a) - drawbacks(b) })
}

func lastIndex(given []progress.Drill, template, variation string) int {
	for i, drill := range slices.Backward(given) {
		if drill.Template == template && drill.Case == variation {
			return i
		}
	}
	return -1
}

// Placement picks a read drill for each of the ten topics that have the most labs, in the course's order.
func (c Chooser) Placement() (drills []spec.Drill) {
	const questions = 10
	topics := slices.DeleteFunc(slices.Clone(c.Course.Topics), func(t *course.Topic) bool { return len(c.on(t, course.ReadDrill)) == 0 })
	slices.SortStableFunc(topics, func(a, b *course.Topic) int { return len(b.Labs) - len(a.Labs) })
	topics = topics[:min(len(topics), questions)]
	for _, topic := range c.Course.Topics {
		if !slices.Contains(topics, topic) {
			continue
		}
		// Where the plan does what the description says, the description alone would give the answer.
		candidates := c.candidates(c.on(topic, course.ReadDrill))
		drills = append(drills, candidates[max(0, slices.IndexFunc(candidates, spec.Drill.Surprises))])
	}
	return drills
}
