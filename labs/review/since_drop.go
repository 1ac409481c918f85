package review

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/internal/tfconfig"
	"tflab/labs/review/internal/compare"
)

func dropFinding(d *compare.Drop) Finding {
	f := Finding{Rule: ruleDropped, Level: Error, Address: d.Name, Lab: dropLab(d)}
	if d.Now != nil {
		f.Rule = ruleInstance
		if len(d.Instances) == 1 {
			f.Address = d.Instances[0]
		}
	}
	f.Message = strings.Join(slices.Concat(whatHappened(d), []string{whatToDo(d)}), " ")
	var blocks []string
	for _, move := range d.Moves {
		blocks = append(blocks, movedBlock(move.From, move.To))
	}
	for _, from := range d.Forgets {
		blocks = append(blocks, removedBlock(from, false))
	}
	f.Fix = strings.Join(blocks, "\n")
	switch {
	case d.Successor != nil:
		return placedAt(f, d.Successor)
	case d.Now != nil:
		return placedAt(f, d.Now)
	}
	return placedIn(f, d.In, d.Was.Range.Filename)
}

func movedBlock(from, to string) string {
	return fmt.Sprintf("moved {\n  from = %s\n  to   = %s\n}\n", from, to)
}

func removedBlock(from string, destroy bool) string {
	return fmt.Sprintf("removed {\n  from = %s\n\n  lifecycle {\n    destroy = %t\n  }\n}\n", from, destroy)
}

func whatHappened(d *compare.Drop) []string {
	was := fmt.Sprintf("%s:%d", path.Join(d.Was.In.Path, d.Was.Range.Filename), d.Was.Range.Start.Line)
	lost := "any objects that it has" // a count or for_each that is not literal may give none
	switch {
	case d.Now != nil:
		lost = some(d.Instances)
	case len(d.Inside) > 0:
		lost = "everything in it: " + some(d.Inside)
	case d.Was.Call != nil:
		lost = "everything in it"
	case d.Was.Instances.By == tfconfig.Single:
		lost = "its object"
	}
	var cause string
	switch {
	case d.Stray:
		cause = fmt.Sprintf("A moved block takes %s (which was at %s) to this address, which the code doesn't declare", d.Was.Name, was)
	case d.BlockedBy != "":
		cause = fmt.Sprintf("A moved block takes this address to %s, which already has an object. The move is skipped", d.BlockedBy)
	case d.Now == nil && d.Was.Call != nil:
		cause = fmt.Sprintf("This module call was at %s. It has gone with no moved or removed block", was)
	case d.Now == nil:
		cause = fmt.Sprintf("This resource was at %s. It has gone with no moved or removed block", was)
	default:
		cause = instanceChange(d.Was.Instances, d.Now.Instances)
		if d.Was.Instances.By != tfconfig.Single && !d.Was.Instances.Known {
			lost = "the instances that it had"
		}
	}
	sentences := []string{cause + ", so Terraform will destroy " + lost + "."}
	if d.Was.In.Path != d.In.Path && !d.Stray {
		sentences = append(sentences, fmt.Sprintf("The code in %s has taken the place of that in %s.", folderName(d.In.Path), folderName(d.Was.In.Path)))
	}
	if tops := slices.Compact(slices.Sorted(slices.Values(d.Tops))); len(tops) > 1 || tops[0] != d.In.Path {
		for i := range tops {
			tops[i] = folderName(tops[i])
		}
		sentences = append(sentences, "This affects the calls from "+some(tops)+".")
	}
	if was, now := d.Was.Instances.By, d.Now; now != nil && now.Call != nil && len(d.Moves) > 0 && len(d.Forgets) == 0 &&
		was != now.Instances.By && was != tfconfig.ByForEach && now.Instances.By != tfconfig.ByForEach {
		sentences = append(sentences, "OpenTofu 1.11 moves a module call to or from [0] by itself, but Terraform does that only for a resource.")
	}
	if len(d.Protected) > 0 {
		sentences = append(sentences, "The prevent_destroy of "+some(d.Protected)+" won't stop that, because it went with the block.")
	}
	if d.Now == nil && d.Was.Resource != nil && d.Was.Resource.Forgets {
		sentences = append(sentences, "In Terraform, destroy = false in a resource block stops working when the block is deleted.")
	}
	return sentences
}

func instanceChange(was, now tfconfig.Instances) string {
	switch {
	case was.By == now.By && now.By == tfconfig.ByCount && now.Known:
		return fmt.Sprintf("Its count is now %d", now.Count)
	case was.By == now.By && now.By == tfconfig.ByForEach:
		return "Its for_each has lost keys"
	case was.By == now.By:
		return "A moved block leads to an instance that this block doesn't have"
	case was.By == tfconfig.Single && now.By == tfconfig.ByCount && now.Known && now.Count == 0:
		return "It now has count = 0"
	case was.By == tfconfig.Single:
		return fmt.Sprintf("It now has %s, which adds a key to its address", now.By)
	case now.By == tfconfig.Single:
		return fmt.Sprintf("It no longer has %s, which takes the keys off its addresses", was.By)
	}
	return fmt.Sprintf("It has changed from %s to %s, which changes its keys", was.By, now.By)
}

func whatToDo(d *compare.Drop) string {
	const ifMeant = " If you mean to destroy it, pass --allow."
	switch {
	case d.Receiver != nil:
		return fmt.Sprintf("The same block is new in %s, which has its own state. Import it there, and add this here to forget it without destroying it:", folderName(d.Receiver.Path))
	case len(d.Moves) > 0 && len(d.Forgets) > 0 && d.Now != nil:
		return "If you mean that, pass --allow. A removed block takes no key, so to stop managing an instance and keep its object, add this:"
	case len(d.Moves) > 0 && len(d.Forgets) > 0:
		return "Some of that has new addresses. If you mean to destroy the rest, pass --allow for each. To keep everything, add this:"
	case len(d.Moves) > 0:
		return "If only the address has changed, add this:"
	case len(d.Forgets) > 0:
		return "If you mean that, pass --allow, or add this with destroy = true. To stop managing it and destroy nothing, add this:"
	case d.Misdirected:
		return "Another moved block names " + some(d.Candidates) + ". Correct that block if it is wrong, or chain a new one to it." + ifMeant
	case d.Stray && len(d.Candidates) > 0:
		return `Correct the moved block's "to". It may be meant to say ` + someOf(d.Candidates) + "."
	case d.Stray || d.BlockedBy != "":
		return `Correct the moved block's "to".` + ifMeant
	case d.Now != nil && len(d.Candidates) > 0 && d.Candidates[0] == d.Name && d.Now.Instances.By != tfconfig.Single:
		return "Write a moved block for each instance that stays, from its old key to its new one." + ifMeant
	case d.Now != nil && len(d.Candidates) > 0:
		return "Write a moved block for each instance that stays. It may now be " + someOf(d.Candidates) + "." + ifMeant
	case len(d.Candidates) == 1:
		return d.Candidates[0] + " is new, but the code doesn't show that it is the same object. If it is, write a moved block." + ifMeant
	case len(d.Candidates) > 0:
		return "It may now be " + someOf(d.Candidates) + ". If so, write a moved block to the right one." + ifMeant
	case d.OtherType != "":
		return d.OtherType + " is new, and has another type. Write a moved block if the provider supports that move. " +
			"Otherwise, forget the object with a removed block, and import it." + ifMeant
	}
	return "To keep an instance's object, move it to an address of its own, and name that in a removed block." + ifMeant
}

// someOf lists alternatives. It shows more than some does, since the reader has to choose among them.
func someOf(names []string) string {
	const shown = 10
	if len(names) > shown {
		return strings.Join(names[:shown], ", ") + " or another"
	}
	return english.WordSeries(names, "or")
}

func dropLab(d *compare.Drop) string {
	switch {
	case d.Receiver != nil:
		return "migrate-two-states"
	case d.Now != nil && (len(d.Forgets) > 0 || len(d.Moves)+len(d.Candidates) == 0):
		return "removed-one-instance"
	case d.Now != nil:
		return "migrate-count-to-for-each"
	case len(d.Moves) > 0 && len(d.Inside) > 0 && d.Moves[0].From != d.Name:
		return "modules-flatten"
	case len(d.Moves) > 0 || len(d.Forgets) == 0:
		return "migrate-rename"
	case len(d.Protected) > 0:
		return "lifecycle-prevent-destroy"
	case d.Was.Call != nil:
		return "removed-module"
	}
	return "removed-hand-over"
}
