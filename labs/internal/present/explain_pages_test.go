package present

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestErrorPagesHoldEveryExplanationAndNoPlaceholder(t *testing.T) {
	placeholder := regexp.MustCompile(`TERRAFORM|ENGINE|SUBJECT|COMMAND|PROVIDERS`)
	pages := ErrorPages()
	for _, x := range explanations {
		i := slices.IndexFunc(pages, func(p ErrorPage) bool { return p.Kind == x.kind })
		if i < 0 {
			continue // its message has no fixed wording to look up
		}
		text := strings.Join(slices.Concat(pages[i].Summaries, []string{pages[i].Meaning}, pages[i].Causes), "\n")
		if !strings.Contains(text, inGeneral(x.meaning, x.command)) || placeholder.MatchString(text) {
			t.Errorf("the page of %s lacks the cause %q, or has a placeholder:\n%s", x.kind, x.cause, text)
		}
	}
	if len(pages) < 100 {
		t.Errorf("there are only %d pages", len(pages))
	}
}
