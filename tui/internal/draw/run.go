package draw

import (
	"regexp"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/outcome"
	"tflab/tui/internal/theme"
)

// NoChanges is the plan that has none.
func NoChanges(width int) []string {
	return Wrap("No changes. "+theme.Dim.Render("An apply would leave every object as it is."), width)
}

// Losses says what an apply destroyed, and what that would be at work. advice follows the first sentence.
func Losses(run *outcome.Run, advice string, width int) []string {
	if run.Destroyed() == 0 {
		return nil
	}
	heading := "This apply destroyed " + english.Plural(run.Destroyed(), "object", "") + "."
	if run.Failed() {
		heading = "This apply stopped with an error. It planned to destroy " + english.Plural(run.Destroyed(), "object", "") + "."
	}
	lines := Wrap(theme.Bad.Bold(true).Render(heading)+" "+advice, width)
	for _, c := range run.Changes {
		if c.Destroys {
			lines = append(lines, Hang(theme.Bad.Render("✗ "), theme.Bold.Render(c.Address)+": "+Inline(c.OnCloud, theme.Plain), width)...)
		}
	}
	return lines
}

// digest matches a quoted hash. A local_file has seven, which would fill a pane.
var digest = regexp.MustCompile(`("[0-9A-Za-z+/]{8})[0-9A-Za-z+/]{24,}=*"`)

// RunText draws Terraform's own text, with an entry for each of its lines, so that a change's TextFrom and TextTo
// still apply. A line that was joined to the next has an empty entry.
func RunText(run *outcome.Run, width int, wholeHashes bool) [][]string {
	lines := strings.Split(strings.TrimRight(run.Output, "\n"), "\n")
	drawn := make([][]string, len(lines))
	begun := false
	for n, line := range lines {
		// Terraform breaks its prose for 80 columns, which a narrower pane would break again.
		if n+1 < len(lines) && len(line) > 60 && line[0] != ' ' && continuesProse.MatchString(lines[n+1]) {
			lines[n+1] = line + " " + lines[n+1]
			continue
		}
		if !wholeHashes {
			line = digest.ReplaceAllString(line, `$1…"`)
		}
		if begun = begun || line != ""; begun {
			drawn[n] = OutputLine(line, width)
		}
	}
	return drawn
}

// continuesProse matches a line that starts with a word in lower case, and not with an address or an output's name.
var continuesProse = regexp.MustCompile(`^[a-z][a-z'-]*[.,:]?( [^=]|$)`)
