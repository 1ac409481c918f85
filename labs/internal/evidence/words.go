package evidence

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"tflab/runner/engine"
)

// Describe puts a plan in words that follow "would". What destroys comes first.
func Describe(r *engine.Result) string {
	if errs := r.Errors(); len(errs) > 0 {
		return fmt.Sprintf("fail with %q", errs[0].Summary)
	}
	var phrases []string
	for _, action := range []engine.Action{engine.Delete, engine.Replace, engine.Forget, engine.Create, engine.Update, engine.Move, engine.Import} {
		var addresses []string
		for _, c := range r.Changes {
			if c.Action == action && c.Importing && action != engine.Import {
				addresses = append(addresses, c.Address+" (after importing it)")
			} else if c.Action == action {
				addresses = append(addresses, c.Address)
			}
		}
		if len(addresses) > 3 {
			addresses = append(addresses[:2], fmt.Sprintf("%d more", len(addresses)-2))
		}
		if len(addresses) > 0 {
			phrases = append(phrases, string(action)+" "+english.WordSeries(addresses, "and"))
		}
	}
	if len(phrases) == 0 {
		return "change nothing"
	}
	return english.WordSeries(phrases, "and")
}
