package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tflab/labs/course"
)

// addition is a course that stands beside another. Its drills and search files are read when it is added,
// so that a fault in them can't stop practice or search in the rest.
type addition struct {
	*Course
	templates []*Template
	lookup    *Lookup
}

// Add puts another course's tracks and topics after c's, and numbers its labs on from c's. c keeps its id and title.
// If an id clashes, or the other course has faults, neither course is changed.
func (c *Course) Add(other *Course) error {
	if err := c.clashes(other); err != nil {
		return err
	}
	templates, err := other.Templates()
	if err != nil {
		return err
	}
	lookup, err := other.Lookup()
	if err != nil {
		return err
	}
	for _, template := range templates {
		template.Added = true
	}
	c.added = append(c.added, addition{other, templates, lookup})
	c.Tracks, c.Topics, c.Goals = append(c.Tracks, other.Tracks...), append(c.Topics, other.Topics...), append(c.Goals, other.Goals...)
	maps.Copy(c.Quizzes, other.Quizzes)
	for i, lab := range c.Labs() {
		lab.Number = i + 1
	}
	return nil
}

// source is the course whose files hold a lab.
func (c *Course) source(lab *course.Lab) *Course {
	for _, other := range c.added {
		if other.Track(lab.Track) != nil {
			return other.Course
		}
	}
	return c
}

func (c *Course) isAdded(topic *course.Topic) bool {
	return slices.ContainsFunc(c.added, func(other addition) bool { return slices.Contains(other.Topics, topic) })
}

// name is an id, with the kind of thing that has it.
type name struct{ kind, id string }

// key is equal for names that can't stand together. Commands take a lab or a track in the same place.
func (n name) key() name {
	if n.kind == "track" {
		n.kind = "lab"
	}
	return n
}

func (c *Course) names() []name {
	names := []name{{"course", c.ID}}
	for _, track := range c.Tracks {
		names = append(names, name{"track", track.ID})
	}
	for _, lab := range c.Labs() {
		names = append(names, name{"lab", lab.ID})
	}
	for _, topic := range c.Topics {
		names = append(names, name{"topic", topic.ID})
	}
	for _, id := range c.folders(DrillsFolder, drillFile) {
		names = append(names, name{"drill", id})
	}
	return names
}

func (c *Course) clashes(other *Course) error {
	holders := map[name]string{{"lab", course.SandboxID}: "the sandbox", {"lab", "all"}: "`class host --labs all`"}
	claim := func(names []name, owner string) {
		for _, n := range names {
			holders[n.key()] = "a " + n.kind + " of " + owner
			if n.kind == "course" {
				holders[n] = owner
			}
		}
	}
	claim(c.names(), "the built-in course") // these include the added tracks, which are claimed again below
	for _, earlier := range c.added {
		claim(earlier.names(), "the course "+earlier.ID)
	}
	var clashes []string
	for _, n := range other.names() {
		if holder, taken := holders[n.key()]; taken {
			clashes = append(clashes, fmt.Sprintf("the %s id %q is taken by %s", n.kind, n.id, holder))
		}
	}
	if len(clashes) > 0 {
		return Clashes(clashes)
	}
	return nil
}

// Clashes is the error for a course that has ids which are taken. It has a phrase for each.
type Clashes []string

func (c Clashes) Error() string {
	const shown = 4
	if len(c) > shown+1 {
		return fmt.Sprintf("%s, and %d more ids are taken", strings.Join(c[:shown], ", "), len(c)-shown)
	}
	return strings.Join(c, ", and ")
}

// merge adds another course's entries. Two courses may well define the same term, and then both are kept.
func (l *Lookup) merge(courseID string, other *Lookup) {
	join := func(entries, more []Entry) []Entry {
		for _, e := range more {
			if slices.ContainsFunc(entries, func(earlier Entry) bool { return earlier.ID == e.ID }) {
				e.ID = courseID + "/" + e.ID
			}
			entries = append(entries, e)
		}
		return entries
	}
	l.Terms, l.Symptoms, l.Synonyms = join(l.Terms, other.Terms), join(l.Symptoms, other.Symptoms), append(l.Synonyms, other.Synonyms...)
	maps.Copy(l.AskedOfLab, other.AskedOfLab)
	maps.Copy(l.AskedOfTrack, other.AskedOfTrack)
	for kind, more := range other.Errors {
		e := l.Errors[kind]
		e.Text, e.Asked, e.Labs = strings.TrimSpace(e.Text+"\n\n"+more.Text), append(e.Asked, more.Asked...), append(e.Labs, more.Labs...)
		l.Errors[kind] = e
	}
}
