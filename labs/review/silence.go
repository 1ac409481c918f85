package review

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// silences are one folder's "tflab:ignore" and "tflab:ignore-module" comments.
type silences struct {
	everywhere map[string]bool // by rule
	at         map[silenceAt]bool
}

type silenceAt struct {
	rule, file string
	line       int
}

// Silenceable reports whether a "tflab:ignore" comment can silence the finding.
func (f Finding) Silenceable() bool {
	_, isAboutCode := labs[f.Rule]
	return isAboutCode
}

// readSilences takes "ignore RULE[, RULE] [any reason]".
func (t *tree) readSilences(f *folder) {
	if len(f.Directives) == 0 {
		return
	}
	f.silences = silences{everywhere: map[string]bool{}, at: map[silenceAt]bool{}}
	for _, d := range f.Directives {
		where := f.place(lineOf(d.File, d.Line))
		words := strings.Fields(strings.NewReplacer(", ", ",", ":", " ").Replace(d.Text))
		if len(words) < 2 || words[0] != "ignore" && words[0] != "ignore-module" {
			t.report.note(`%s: this comment silences nothing. Write "tflab:ignore RULE" or "tflab:ignore-module RULE".`, where)
			continue
		}
		names := strings.Split(words[1], ",")
		for i, rule := range names {
			switch _, known := labs[rule]; {
			case !known && i > 0 && !strings.Contains(rule, "-"): // the reason begins, after a comma
			case !known:
				t.report.note("%s: there is no rule %q to silence. The rules are %s.", where, rule, strings.Join(slices.Sorted(maps.Keys(labs)), ", "))
			case words[0] == "ignore-module":
				f.silences.everywhere[rule] = true
			default:
				f.silences.at[silenceAt{rule, d.File, d.Line}] = true
				f.silences.at[silenceAt{rule, d.File, d.Target}] = true
			}
		}
	}
}

// silenced reports whether a comment above or inside the block silences the rule, and counts it if so.
func (t *tree) silenced(f *folder, rule string, block hcl.Range) bool {
	found := f.silences.everywhere[rule]
	for line := block.Start.Line; line <= block.End.Line && !found && len(f.silences.at) > 0; line++ {
		found = f.silences.at[silenceAt{rule, block.Filename, line}]
	}
	if found {
		t.report.Silenced++
	}
	return found
}
