package tutor

import (
	"fmt"
	"strings"

	"tflab/internal/suggest"
	"tflab/labs/progress"
)

// summary is the learner's progress, with the topics whose last try was wrong or needed help.
func (t *Tutor) summary(record *progress.Record) string {
	var missed []string
	for _, topic := range t.topics(record) {
		if topic.Missed {
			missed = append(missed, fmt.Sprintf("- %s (`%s`)\n", topic.Title, topic.ID))
		}
	}
	if len(missed) == 0 {
		return record.Summary(t.Course())
	}
	const most = 4
	if len(missed) > most {
		missed = append(missed[:most-1], fmt.Sprintf("- %d more topics\n", len(missed)-most+1))
	}
	return fmt.Sprintf("%s\n## Topics worth another go\n\n%s\n`%s` begins with these.\n", record.Summary(t.Course()), strings.Join(missed, ""), suggest.Tflab("practice"))
}
