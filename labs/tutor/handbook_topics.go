package tutor

import (
	"fmt"

	"tflab/internal/suggest"
	"tflab/labs/progress"
)

// summary is the learner's progress, with the topics whose last try was wrong or needed help.
func (t *Tutor) summary(record *progress.Record) string {
	missed := ""
	for _, topic := range t.topics(record) {
		if topic.Missed {
			missed += fmt.Sprintf("- **%s.** Run `%s`.\n", topic.Title, suggest.Tflab("practice", "--topic", topic.ID))
		}
	}
	if missed == "" {
		return record.Summary(t.Course())
	}
	return record.Summary(t.Course()) + "\n## Topics worth another go\n\n" + missed
}
