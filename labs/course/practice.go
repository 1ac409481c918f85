package course

import (
	"fmt"

	"tflab/internal/suggest"
)

// Topic is one idea that drills bring back.
type Topic struct {
	ID, Title string
	// Labs teach it, and Quiz lists the ids of the quiz questions on it, by track.
	Labs []*Lab
	Quiz map[string][]string
}

// DrillKind is what a drill asks for.
type DrillKind string

// The kinds.
const (
	// ReadDrill asks what a colleague's change will do.
	ReadDrill DrillKind = "read"
	// FixDrill states a need, and asks for the change.
	FixDrill DrillKind = "fix"
)

// Drill is what a lab that was made from a template has besides.
type Drill struct {
	Kind  DrillKind
	Topic *Topic
}

// ChangedFile is one file of a read drill's diff, in full.
type ChangedFile struct {
	Path  string
	Lines []DiffLine
}

// DiffLine is one line of a ChangedFile.
type DiffLine struct {
	// Sign is "+", "-" or a space.
	Sign, Text string
	// Cause marks a line that decides what the plan does.
	Cause bool
}

// Topic finds a topic. For an unknown id, the error names the nearest one.
func (c *Course) Topic(id string) (*Topic, error) {
	var ids []string
	for _, topic := range c.Topics {
		if topic.ID == id {
			return topic, nil
		}
		ids = append(ids, topic.ID)
	}
	if len(ids) == 0 {
		return nil, fmt.Errorf("there is no topic %q, because this course has no _drills/topics.hcl", id)
	}
	return nil, fmt.Errorf("there is no topic %q. Did you mean %s? `%s` shows them all", id, Nearest(id, ids), suggest.Tflab("practice", "--topics"))
}
