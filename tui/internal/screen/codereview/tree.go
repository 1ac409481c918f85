package codereview

import (
	"cmp"
	"path"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/review"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
)

// A treeRow is a module at the top of the tree, or a call to one.
type treeRow struct {
	branches, name, source, about string
	findings                      int
}

func (r treeRow) line(width int) string {
	count := ""
	if r.findings > 0 {
		count = " " + theme.Warn.Render("! "+english.Plural(r.findings, "finding", ""))
	}
	name := theme.Dim.Render(r.branches) + theme.Accent.Render(cutLeft(r.name, max(12, width-draw.Width(r.branches+count))))
	if r.source != "" {
		name += theme.Dim.Render(" → " + cutLeft(r.source, max(8, width-draw.Width(name+r.about+count)-3)))
	}
	return draw.Cut(draw.Cut(name+theme.Dim.Render(r.about), width-draw.Width(count))+count, width)
}

var roleNames = map[review.Role]string{
	review.RoleRoot: "root module", review.RoleChild: "child module", review.RoleExample: "example", review.RoleTest: "test",
}

// unnamedSources stand for the addresses that a report leaves out, because a URL can hold a credential.
var unnamedSources = map[review.SourceKind]string{review.SourceGit: "a git repository", review.SourceOther: "another source"}

// treeOf lists each root module with the calls under it, and then whatever no root module reaches.
// A module's calls and findings are shown only where it first appears, so shared modules and loops keep the tree small.
func treeOf(report *review.TreeReport) []treeRow {
	modules, called := map[string]review.Module{}, map[string]bool{}
	for _, m := range report.Modules {
		modules[m.Path] = m
		for _, call := range m.Calls {
			called[call.Path] = true
		}
	}
	findings := map[string]int{}
	for _, f := range report.Findings {
		if _, isFolder := modules[f.File]; isFolder {
			findings[f.File]++
		} else {
			findings[path.Dir(f.File)]++
		}
	}
	var rows []treeRow
	shown := map[string]bool{}
	var addCalls func(m review.Module, indent string)
	addCalls = func(m review.Module, indent string) {
		shown[m.Path] = true
		for i, call := range m.Calls {
			branch, below := "├─ ", "│  "
			if i == len(m.Calls)-1 {
				branch, below = "└─ ", "   "
			}
			row := treeRow{branches: indent + branch, name: "module." + call.Name, source: cmp.Or(call.Path, call.Source, unnamedSources[call.Kind])}
			callee, read := modules[call.Path]
			switch {
			case read && !shown[call.Path]:
				row.findings = findings[call.Path]
				rows = append(rows, row)
				addCalls(callee, indent+below)
				continue
			case len(callee.Calls) > 0:
				row.about = " (see above)"
			}
			rows = append(rows, row)
		}
	}
	for _, atTop := range []func(review.Module) bool{
		func(m review.Module) bool { return m.Role == review.RoleRoot },
		func(m review.Module) bool { return !called[m.Path] },
		func(review.Module) bool { return true }, // modules in a loop
	} {
		for _, m := range report.Modules {
			if !shown[m.Path] && atTop(m) {
				name := m.Path
				if name == "." {
					name = "the top folder"
				}
				rows = append(rows, treeRow{name: name, about: " (" + roleNames[m.Role] + ")", findings: findings[m.Path]})
				addCalls(m, "")
			}
		}
	}
	return rows
}
