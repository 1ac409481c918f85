package view

import (
	"strings"
	"testing"

	"tflab/labs/outcome"
)

func TestCodeOfMarksWhatOnlyOneApplyRan(t *testing.T) {
	// A block is written with "|" for its line breaks.
	timeline := func(address, block string) *outcome.Timeline {
		return &outcome.Timeline{Code: []outcome.Block{{Address: address, Lines: strings.Split(block, "|")}}}
	}
	plain := timeline("a", "a {| input = {|  n = 1| }|}")
	narrow := timeline("a", "a {| input = {|  n = 1| }| lifecycle {|  ignore = n| }|}")
	wide := timeline("a", "a {| input = {|  n = 1| }| lifecycle {|  ignore = all| }|}")
	two := timeline("a", "a {| input = {|  n = 1| }| lifecycle {|  ignore  = n|  prevent = true| }|}")
	for name, c := range map[string]struct {
		timelines []*outcome.Timeline
		level     Level
		want      string
	}{
		"an added block keeps its own brace": {[]*outcome.Timeline{plain, narrow}, Full, "a {| input = {|  n = 1| }|+ lifecycle {|+  ignore = n|+ }|}"},
		"a removed block, in brief":          {[]*outcome.Timeline{narrow, plain}, Brief, "a { ⋯|- lifecycle {|-  ignore = n|- }|}"},
		"a changed line, in brief":           {[]*outcome.Timeline{wide, narrow}, Brief, "a { ⋯| lifecycle {|-  ignore = all|+  ignore = n| }|}"},
		"a line that is only aligned anew":   {[]*outcome.Timeline{narrow, two}, Brief, "a { ⋯| lifecycle {|  ignore  = n|+  prevent = true| }|}"},
		"one timeline is never shortened":    {[]*outcome.Timeline{plain}, Brief, "a {| input = {|  n = 1| }|}"},
		"two resources are not compared":     {[]*outcome.Timeline{timeline("a", "a {|}"), timeline("b", "b {|}")}, Brief, "a {|} / b {|}"},
		"no code":                            {[]*outcome.Timeline{{}, {}}, Full, ""},
	} {
		var listings []string
		for _, listing := range CodeOf(c.timelines, c.level) {
			var lines []string
			for _, line := range listing {
				lines = append(lines, map[Side]string{Left: "-", Right: "+"}[line.Side]+line.Text)
			}
			listings = append(listings, strings.Join(lines, "|"))
		}
		if got := strings.Join(listings, " / "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
