package spec

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tflab/labs/internal/evidence"
)

// findNeeds records what must be gathered before the check can be judged and explained.
func (c *Check) findNeeds(locals map[string]hcl.Expression) {
	c.MayFail = askedWhy(c.Condition, locals)
	for _, ref := range evidence.References(c.Condition, locals) {
		switch ref.Root {
		case "plan":
			c.ReadsPlan = true
		case "modules":
			c.ReadsModules = true
		case "local":
			c.MayFail = append(c.MayFail, askedWhy(locals[ref.Name], locals)...)
		case "probe":
			if !slices.Contains(c.Probes, ref.Name) {
				c.Probes = append(c.Probes, ref.Name)
			}
			if slices.Contains([]string{"ok", "exit_code", "errors", "output"}, ref.Field) {
				c.MayFail = append(c.MayFail, ref.Name)
			}
		}
	}
}

// askedWhy lists the probes that an expression gives to failed_with.
func askedWhy(expr hcl.Expression, locals map[string]hcl.Expression) (probes []string) {
	for _, call := range evidence.Calls(expr) {
		if call.Name != "failed_with" {
			continue
		}
		for _, ref := range evidence.References(call, locals) {
			if ref.Root == "probe" {
				probes = append(probes, ref.Name)
			}
		}
	}
	return probes
}
