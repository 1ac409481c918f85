package content_test

import (
	"strings"
	"testing"

	"tflab/internal/markdown"
	"tflab/labs/home"
	"tflab/labs/tutor"
)

func TestEveryLabHasACloudPage(t *testing.T) {
	tu := open(t, tutor.Options{Home: home.Dir(t.TempDir())})
	for _, lab := range tu.Course().Labs() {
		if page, err := tu.CloudPage(lab.ID); page == nil {
			t.Errorf("%s has no cloud.md, or it doesn't load: %v", lab.ID, err)
		}
	}
}

func TestCloudPagesAreShortAndSayHowTheyWereChecked(t *testing.T) {
	const maxLines, maxCodeWidth = 48, 76 // two screens of 80x24, where code is indented
	notice := "The code was validated with AWS provider " + awsVersion(t) + ", but not applied.\nChecked against "
	for name, text := range cloudPages(t) {
		paragraphs := strings.Split(strings.TrimSpace(text), "\n\n")
		if !strings.HasPrefix(paragraphs[len(paragraphs)-1], notice) {
			t.Errorf("the last paragraph of %s must start with %q", name, notice)
		}
		if len(sampleSections(text)) == 0 {
			t.Errorf("%s has no Terraform code to validate", name)
		}
		lines := markdown.Lines(text)
		if len(lines) > maxLines {
			t.Errorf("%s has %d lines, which is more than %d", name, len(lines), maxLines)
		}
		for i, line := range lines {
			if len(line.Code) > maxCodeWidth {
				t.Errorf("%s:%d: the code is wider than %d columns", name, i+1, maxCodeWidth)
			}
		}
	}
}
