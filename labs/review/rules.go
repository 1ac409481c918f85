package review

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

func (t *tree) judge() {
	book, use := newAddressBook(t.folders, t.terragruntFiles), t.moduleUse()
	for _, f := range t.folders {
		t.report.Folders++
		t.report.Files += len(f.Files)
		t.parseErrors(f)
		if f.exempt() {
			t.report.Exempt++
			continue
		}
		t.readSilences(f)
		t.removedBlocks(f, book)
		t.movedBlocks(f, book)
		t.importTargets(f, book)
		t.lifecycles(f, book)
		t.fixedNames(f, book)
		t.countedLists(f)
		t.volatileArguments(f)
		t.providersNotPassed(f, book)
		t.versionRange(f)
		if f.role == module {
			t.childModule(f, use)
		}
	}
	t.noteUnknownUnits()
	t.noExample()
	t.moduleLoops()
}

func (t *tree) childModule(f *folder, use moduleUse) {
	providerLevel := Error
	if use.unused[f] {
		t.flag(f, ruleUnused, Info, "", f.front(),
			"Nothing here calls this module, so no plan reads it. Delete its folder, or name it with --child if another repository calls it.")
		if use.byPath {
			providerLevel = Info // there is no call to delete
		}
	} else {
		t.thinWrapper(f)
	}
	t.providerInChild(f, providerLevel)
	t.nestedModule(f)
	t.layout(f)
}

// flag reports a block, unless a comment silences the rule there.
func (t *tree) flag(f *folder, rule string, level Level, address string, block hcl.Range, message string) {
	if !t.silenced(f, rule, block) {
		t.add(f, rule, level, address, block, message)
	}
}

// flagFinding is flag for a finding that can have a fix. It fills in the place and the lab.
func (t *tree) flagFinding(f *folder, block hcl.Range, finding Finding) {
	t.flagWithin(f, block, block, finding)
}

// flagWithin is flagFinding for one part of a block. An override file can put that part elsewhere.
func (t *tree) flagWithin(f *folder, block, at hcl.Range, finding Finding) {
	if !t.silenced(f, finding.Rule, block) && (at.Filename == block.Filename || !t.silenced(f, finding.Rule, at)) {
		finding.File, finding.Line, finding.Lab = path.Join(f.rel, at.Filename), at.Start.Line, cmp.Or(finding.Lab, labs[finding.Rule])
		t.report.add(finding)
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
