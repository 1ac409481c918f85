package review

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"tflab/labs/internal/tfconfig"
	"tflab/labs/review/internal/compare"
)

const (
	ruleDropped     = "dropped-resource"
	ruleInstance    = "dropped-instance"
	ruleUnprotected = "dropped-prevent-destroy"
	ruleDroppedMove = "dropped-moved"
	ruleDroppedRoot = "dropped-root"
	ruleNoImport    = "missing-import"
)

// sinceRules are about a change, so --allow answers them, and no comment does.
var sinceRules = []Rule{
	{ruleDropped, "A resource or a module call has gone, and no moved or removed block covers it.", "migrate-rename"},
	{ruleInstance, "A change of count or for_each has left an object without an instance.", "migrate-count-to-for-each"},
	{ruleUnprotected, "A resource no longer has the prevent_destroy that it had.", "lifecycle-prevent-destroy"},
	{ruleDroppedMove, "A moved block has gone from a child module.", "migrate-rename"},
	{ruleDroppedRoot, "A root module has gone, and nothing manages what it created.", "removed-hand-over"},
	{ruleNoImport, "A block has come from another root module without an import block.", "migrate-two-states"},
}

func (h *history) word(result *compare.Result) {
	for _, d := range result.Drops {
		h.report.add(dropFinding(d))
	}
	for _, u := range result.Unprotected {
		h.report.add(unprotectedFinding(u))
	}
	for _, m := range result.Moves {
		h.droppedMove(m)
	}
	for _, i := range result.Imports {
		h.report.add(importFinding(i))
	}
	h.noteDoubts(result.Doubts)
}

func placedAt(f Finding, b *compare.Block) Finding {
	f.File, f.Line = path.Join(b.In.Path, b.Range.Filename), b.Range.Start.Line
	return f
}

// placedIn places a finding about code that has gone: on no line of its old file, or of main.tf if that file has gone too.
func placedIn(f Finding, m *compare.Module, oldFile string) Finding {
	file := oldFile
	if !slices.Contains(m.Files, oldFile) && slices.Contains(m.Files, "main.tf") {
		file = "main.tf"
	}
	f.File = path.Join(m.Path, file)
	return f
}

func folderName(rel string) string {
	if rel == "." {
		return "the reviewed folder"
	}
	return rel
}

func unprotectedFinding(u compare.Unprotected) Finding {
	f := Finding{Rule: ruleUnprotected, Level: Warning, Address: u.Was.Name, Lab: "lifecycle-prevent-destroy"}
	switch {
	case u.Now == nil:
		f.Message = "This resource had prevent_destroy, which went with its block, so nothing stops the removed block from destroying the object. " +
			"To keep the object, set destroy = false there. To destroy it, pass --allow."
		return placedIn(f, u.In, u.Was.Range.Filename)
	case u.Now.Name == u.Was.Name && u.Now.In.Path == u.Was.In.Path:
		f.Level, f.Lab = Info, "lifecycle-retire"
		f.Message = "This resource no longer has prevent_destroy = true. If you removed it for one apply, add it back afterwards."
	default:
		f.Address = u.Now.Name
		f.Message = fmt.Sprintf("This resource takes over the object of %s, which had prevent_destroy. A move doesn't carry that over, "+
			"so add lifecycle { prevent_destroy = true } to this block.", u.Was.Name)
	}
	return placedAt(f, u.Now)
}

func (h *history) droppedMove(m compare.DroppedMove) {
	f := h.byDir[h.onDisk(path.Join(h.revision.Dir, m.In.Path))]
	if f == nil || f.role != module || h.allowed.covers(m.Was.From) {
		return
	}
	h.report.add(placedIn(Finding{Rule: ruleDroppedMove, Level: Warning, Address: m.Was.From, Lab: "migrate-rename", Fix: movedBlock(m.Was.From, m.Was.To),
		Message: fmt.Sprintf("The moved block from this address to %s has gone. A caller that has not applied it yet will destroy the object. "+
			"Put it back, or pass --allow if every caller has applied it in every environment.", m.Was.To)}, m.In, m.Was.Range.Filename))
}

// droppedRoot is only info, since a folder is usually deleted after its objects have been destroyed.
func (h *history) droppedRoot(e *earlierFolder) {
	names, dir := blockNames(e.Module.Module), h.onDisk(e.id)
	if len(names) == 0 || !within(dir, h.top) || len(e.Backends) == 0 && strings.Contains("/"+e.id, "/modules/") {
		return
	}
	h.report.add(Finding{Rule: ruleDroppedRoot, Level: Info, File: e.Path, Lab: "removed-hand-over",
		Message: fmt.Sprintf("This root module has gone. That destroys nothing, but no code manages %s any more. "+
			"Check that its objects were destroyed, or imported somewhere else.", some(names))})
}

func importFinding(i compare.MissingImport) Finding {
	f := Finding{Rule: ruleNoImport, Level: Warning, Address: i.To.Block(), Lab: "migrate-two-states"}
	f.Message = fmt.Sprintf("This block seems to have come from %s, which has its own state. No import block names it, so Terraform will create it anew. ",
		folderName(i.Giver.Path))
	if f.Fix = importBlock(i); f.Fix == "" {
		f.Message += "Add an import block for each of its objects, and apply here first."
	} else {
		f.Message += `Add these blocks, take the id from "terraform state show" there, and apply here first.`
	}
	return placedAt(f, i.At)
}

// importBlock takes the id from a variable, because the code doesn't hold it, and it differs in each environment.
func importBlock(i compare.MissingImport) string {
	r := i.Block.Resource
	if r == nil || slices.ContainsFunc(i.To[:len(i.To)-1], func(s compare.Step) bool { return s.Key != "" }) {
		return ""
	}
	const layout = "import {\n%s}\n\nvariable %q {\n  type = %s\n}\n"
	name := strings.NewReplacer("module.", "", ".", "_").Replace(i.To.Block()) + "_import_id"
	if r.Instances.By == tfconfig.Single {
		return fmt.Sprintf(layout, fmt.Sprintf("  to = %s\n  id = var.%s\n", i.To, name), name, "string")
	}
	name += "s"
	ids, collection := "var."+name, "map(string)"
	if r.Instances.By == tfconfig.ByCount {
		ids, collection = "[for id in "+ids+" : id]", "list(string)" // OpenTofu takes a tuple here, and no list
	}
	return fmt.Sprintf(layout, fmt.Sprintf("  for_each = %s\n  to       = %s[each.key]\n  id       = each.value\n", ids, i.To.Block()), name, collection)
}

func (h *history) noteDoubts(doubts []compare.Doubt) {
	type kind struct {
		why compare.Why
		old bool
	}
	places := map[kind][]string{}
	for _, d := range doubts {
		place := folderName(d.In.Path)
		if d.Address != "" {
			place = d.Address + " in " + place
		}
		places[kind{d.Why, d.Old}] = append(places[kind{d.Why, d.Old}], place)
	}
	note := func(names []string, format string) {
		if slices.Sort(names); len(names) > 0 {
			h.report.note(format, some(slices.Compact(names)))
		}
	}
	note(places[kind{why: compare.Unparsed}], "Nothing in %s was compared, because a file there has an error. Correct it, and review again.")
	note(places[kind{compare.Unparsed, true}], "In the earlier revision, a file in %s could not be read, so its blocks were not compared.")
	note(places[kind{why: compare.SourceNotRead}], "The source of %s has changed. Only local modules are read, so check in a plan that the new module keeps every address.")
	note(places[kind{why: compare.PartlyMoved}], "The call %s has gone, and moved or removed blocks name parts of it. That module was not read, so check in a plan that they cover everything.")
	note(places[kind{why: compare.KeysNotLiteral}], "The count or for_each of %s is literal in only one revision, so check in a plan that every instance stays.")
	note(h.untracked, "Changes inside %s were not compared, because the earlier revision doesn't hold that code. It may be in a submodule, ignored, or outside the repository.")
}
