package review

import (
	"fmt"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

func (t *tree) judge() {
	for _, f := range t.folders {
		t.report.Folders++
		t.report.Files += len(f.Files)
		t.parseErrors(f)
		if f.exempt() {
			t.report.Exempt++
			continue
		}
		t.readSilences(f)
		t.implicitDestroy(f)
		t.ignoreAll(f)
		t.versionRange(f)
		if f.role == module {
			t.providerInChild(f)
			t.thinWrapper(f)
			t.nestedModule(f)
			t.layout(f)
		}
	}
	t.noExample()
	t.moduleLoops()
}

// flag reports a block, unless a comment silences the rule there.
func (t *tree) flag(f *folder, rule string, level Level, address string, block hcl.Range, message string) {
	if !t.silenced(f, rule, block) {
		t.add(f, rule, level, address, block, message)
	}
}

func (t *tree) add(f *folder, rule string, level Level, address string, at hcl.Range, message string) {
	t.report.add(Finding{Rule: rule, Level: level, Address: address,
		File: path.Join(f.rel, at.Filename), Line: at.Start.Line, Message: message, Lab: labs[rule]})
}

func (f *folder) place(at hcl.Range) string {
	return fmt.Sprintf("%s:%d", path.Join(f.rel, at.Filename), at.Start.Line)
}

func lineOf(file string, line int) hcl.Range {
	return hcl.Range{Filename: file, Start: hcl.Pos{Line: line}, End: hcl.Pos{Line: line}}
}

// parseErrors gives each file's first error alone, since the rest mostly follow from it.
func (t *tree) parseErrors(f *folder) {
	level := Error
	if f.role == fixture { // tests break files on purpose
		level = Info
	}
	seen := map[string]bool{}
	for _, d := range f.diags {
		at := lineOf(".", 0)
		if d.Subject != nil {
			at = *d.Subject
		}
		if d.Severity == hcl.DiagError && !seen[at.Filename] {
			seen[at.Filename] = true
			t.add(f, "parse-error", level, "", at, d.Summary+". "+strings.Join(strings.Fields(d.Detail), " "))
		}
	}
}

func (t *tree) implicitDestroy(f *folder) {
	for _, r := range f.Removed {
		if !r.HasDestroy {
			t.flag(f, ruleRemoved, Error, r.From, r.Range,
				"This removed block doesn't say what becomes of the object: Terraform deletes it, and OpenTofu forgets it. "+
					"Write lifecycle { destroy = false } to keep it, or true to delete it.")
		}
	}
}

func (t *tree) ignoreAll(f *folder) {
	for _, r := range f.Resources {
		if r.IgnoreAll != nil && !t.silenced(f, ruleIgnore, r.Range) {
			t.flag(f, ruleIgnore, Warning, r.Address(), *r.IgnoreAll,
				"With ignore_changes = all, no later edit to this resource is applied, and the plan stays empty. "+
					"List only the attributes that something else manages.")
		}
	}
}
