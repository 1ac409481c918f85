package present

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/course"
)

// WhenDue says when a topic comes back.
func WhenDue(met bool, wait time.Duration) string {
	switch days := int(math.Ceil(wait.Hours() / 24)); {
	case !met:
		return "not met yet"
	case days == 0:
		return "due now"
	case days == 1:
		return "within a day"
	case days < 14:
		return fmt.Sprintf("in %d days", days)
	default:
		return fmt.Sprintf("in %d weeks", (days+3)/7)
	}
}

// Placement is Markdown that sorts the labs by a test's answers. A lab is to be taken if any of its topics was missed.
func Placement(c *course.Course, right map[string]bool) string {
	var take, skip, untested, missed []string
	for _, lab := range c.Labs() {
		list := &untested
		for _, topic := range c.Topics {
			if wasRight, asked := right[topic.ID]; asked && slices.Contains(topic.Labs, lab) && !wasRight {
				list = &take
				break
			} else if asked && slices.Contains(topic.Labs, lab) {
				list = &skip
			}
		}
		*list = append(*list, fmt.Sprintf("- %s (`%s`)", lab.Title, lab.ID))
	}
	for _, topic := range c.Topics {
		if wasRight, asked := right[topic.ID]; asked && !wasRight {
			missed = append(missed, "- "+topic.Title)
		}
	}
	text := fmt.Sprintf("You answered %d of %s correctly. One question for each topic is a rough measure, so take any lab that you are unsure of.\n",
		len(right)-len(missed), english.Plural(len(right), "question", ""))
	for _, section := range []struct {
		title string
		lines []string
	}{{"Topics that you missed", missed}, {"Take these labs", take}, {"You can skip these labs", skip}, {"The test did not cover these labs", untested}} {
		if len(section.lines) > 0 {
			text += "\n## " + section.title + "\n\n" + strings.Join(section.lines, "\n") + "\n"
		}
	}
	return text
}
