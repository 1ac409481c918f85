package review

import (
	"fmt"
	"regexp"
	"strings"

	"tflab/internal/address"
	"tflab/labs/internal/tfconfig"
)

func (t *tree) removedBlocks(f *folder, book addressBook) {
	earlier := map[string]tfconfig.Removed{}
	for _, r := range f.Removed {
		if !r.HasDestroy {
			t.flag(f, ruleRemoved, Error, r.From, r.Range,
				"This removed block doesn't say what becomes of the object: Terraform deletes it, and OpenTofu forgets it. "+
					"Write lifecycle { destroy = false } to keep it, or true to delete it.")
		}
		t.computedLifecycle(f, r.From, r.Range, r.Computed)
		t.removedProvisioners(f, r)
		from, err := address.Parse(r.From)
		declared, _ := book.declares(f, from)
		switch other := earlier[r.From]; {
		case err != nil || from.Data:
			t.flag(f, ruleRemovedInvalid, Error, r.From, r.Range,
				"A removed block needs the address of a resource or a module in from, without quotes, so the plan fails. "+
					"A data source needs no removed block: delete its data block.")
		case from.String() != from.Block().String():
			t.removedWithKey(f, book, r, from)
		case declared:
			t.flag(f, ruleRemovedDeclared, Error, r.From, r.Range,
				"The code still declares "+r.From+", so the plan fails, although validate passes. Delete its block, and keep this one.")
		case book.of(f).complete && r.Destroy != nil && other.Destroy != nil && *r.Destroy != *other.Destroy:
			t.flag(f, ruleRemovedInvalid, Error, r.From, r.Range, fmt.Sprintf(
				"The removed block at %s says destroy = %t for this address. There is no error: Terraform follows one block, "+
					"and OpenTofu the other. Delete one of them.", f.place(other.Range), *other.Destroy))
		}
		earlier[r.From] = r
	}
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9_]+`)

func (t *tree) removedWithKey(f *folder, book addressBook, r tfconfig.Removed, from address.Address) {
	finding := Finding{Rule: ruleRemovedKey, Level: Error, Address: r.From,
		Message: "A removed block can't name one instance, so the plan fails. To remove every instance, write " + from.Block().String() + ". " +
			"To remove only this one, take its key out of count or for_each, move it to a new name, and remove that name."}
	// While the block is still there, only this instance can be meant.
	steps := stepsOf(from)
	spare := steps[0].block + "_" + strings.Trim(notInName.ReplaceAllString(string(steps[0].key), "_"), "_")
	declared, _ := book.declares(f, from)
	if _, taken := book.of(f).blocks[spare]; declared && !taken && len(steps) == 1 && r.Destroy != nil && r.Provisioners == nil {
		finding.Message += " These blocks do that in place of this one."
		finding.Fix = movedBlock(r.From, spare) + "\n" + removedBlock(spare, *r.Destroy)
	}
	t.flagFinding(f, r.Range, finding)
}

func (t *tree) removedProvisioners(f *folder, r tfconfig.Removed) {
	for _, p := range r.Provisioners {
		switch {
		case !p.OnDestroy:
			t.flagWithin(f, r.Range, p.Range, Finding{Rule: ruleProvisioner, Level: Error, Address: r.From,
				Message: "A provisioner in a removed block must say when = destroy, so the plan fails. Write that in the provisioner.", Fix: "when = destroy\n"})
		case r.Destroy != nil && !*r.Destroy:
			t.flagWithin(f, r.Range, p.Range, Finding{Rule: ruleProvisioner, Level: Warning, Address: r.From,
				Message: "This provisioner never runs, because destroy = false keeps the object. Terraform doesn't warn about it. " +
					"Delete the provisioner, and run its command yourself if you need it."})
		}
	}
}
