package demo

import (
	"fmt"
	"regexp"
	"strings"

	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
)

// A fold hides some of the engine's own lines. None is ever reworded.
type fold func(lines []string) []string

// folds are tried in turn until the output fits, so what a room has least use for goes first.
var folds = []fold{
	drop(`^\s*[-+~]? +(content_(base64)?(md5|sha\d+)|b64_std|b64_url|dec|(directory|file)_permission) += `),
	drop(`: (Refreshing state|Reading)\.\.\.|: Read complete after|^\s*# \(\d+ unchanged \w+ hidden\)|will perform the following actions:`),
	dropParagraph(`^\w+ used the selected providers`),
	drop(`^\s*$`),
	drop(`: (Creating|Destroying|Modifying)\.\.\.`),
	dropBodies,
}

func drop(pattern string) fold {
	unwanted := regexp.MustCompile(pattern)
	return func(lines []string) (kept []string) {
		for _, line := range lines {
			if !unwanted.MatchString(line) {
				kept = append(kept, line)
			}
		}
		return kept
	}
}

func dropParagraph(pattern string) fold {
	opens := regexp.MustCompile(pattern)
	return func(lines []string) (kept []string) {
		inside := false
		for _, line := range lines {
			if inside = opens.MatchString(line) || inside && line != ""; !inside {
				kept = append(kept, line)
			}
		}
		return kept
	}
}

var resourceOpens = regexp.MustCompile(`^[-+/~<=. ]{4}(resource|data) ".*\{$|^ *\. resource ".*\{$`)

// dropBodies keeps the first line of each resource, and the lines that say why it is replaced.
func dropBodies(lines []string) (kept []string) {
	inside := false
	for _, line := range lines {
		switch {
		case inside && line == "    }":
			inside = false
		case resourceOpens.MatchString(line):
			inside, kept = true, append(kept, line+" … }")
		case !inside || strings.HasSuffix(line, "# forces replacement"):
			kept = append(kept, line)
		}
	}
	return kept
}

// output is what the engine printed, folded to one page if that can be done.
func (v view) output(run *outcome.Run) []string {
	all := strings.Split(strings.Trim(run.Output, "\n"), "\n")
	lines, room := all, v.height-2
	for i, fold := range folds {
		// A resource's values are the lesson more often than not: they go only to save several pages.
		if i == len(folds)-1 {
			room = 2*v.height - 6
		}
		if !v.full && len(draw.Output(strings.Join(lines, "\n"), v.width)) > room {
			lines = fold(lines)
		}
	}
	drawn := draw.Output(strings.Join(lines, "\n"), v.width)
	if hidden := len(all) - len(lines); hidden > 0 {
		drawn = append(drawn, dim(fmt.Sprintf("(%d lines folded: o shows all)", hidden)))
	}
	return drawn
}
