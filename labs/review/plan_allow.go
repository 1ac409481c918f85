package review

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// An addressStep is module.NAME or TYPE.NAME, with its key if it has one.
type addressStep struct {
	kind, name string
	key        *cty.Value
}

// parseAddress reads the address of a module, a resource or an instance, so that two spellings of a key compare equal.
func parseAddress(text string) ([]addressStep, bool) {
	rest, diags := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos)
	if diags.HasErrors() {
		return nil, false
	}
	var steps []addressStep
	for len(rest) > 0 {
		if len(rest) < 2 || len(steps) > 0 && steps[len(steps)-1].kind != "module" {
			return nil, false
		}
		step := addressStep{kind: stepName(rest[0]), name: stepName(rest[1])}
		if step.kind == "" || step.name == "" {
			return nil, false
		}
		if rest = rest[2:]; len(rest) > 0 {
			if index, ok := rest[0].(hcl.TraverseIndex); ok {
				step.key, rest = &index.Key, rest[1:]
			}
		}
		steps = append(steps, step)
	}
	return steps, true
}

func stepName(t hcl.Traverser) string {
	switch t := t.(type) {
	case hcl.TraverseRoot:
		return t.Name
	case hcl.TraverseAttr:
		return t.Name
	}
	return ""
}

type allowance struct {
	text  string
	steps []addressStep
	used  bool
}

type allowList []*allowance

func parseAllowList(addresses []string) (allowList, error) {
	var list allowList
	for _, text := range addresses {
		steps, ok := parseAddress(text)
		if !ok {
			advice := "give one resource, instance or module for each --allow, as in aws_instance.web or module.app"
			if strings.Contains(text, "[") {
				advice = `a key needs its double quotes, so keep them from the shell: --allow 'aws_instance.web["eu"]'`
			}
			return nil, fmt.Errorf("--allow %s: not an address; %s", printable(text), advice)
		}
		list = append(list, &allowance{text: text, steps: steps})
	}
	return list, nil
}

// covers reports whether an allowance names the instance, and marks each one that does.
func (l allowList) covers(address string) bool {
	if len(l) == 0 {
		return false
	}
	steps, _ := parseAddress(address)
	covered := false
	for _, a := range l {
		if a.matches(steps) {
			a.used, covered = true, true
		}
	}
	return covered
}

// matches takes a step without a key to mean every key.
func (a *allowance) matches(steps []addressStep) bool {
	if len(a.steps) > len(steps) {
		return false
	}
	for i, want := range a.steps {
		got := steps[i]
		if want.kind != got.kind || want.name != got.name || want.key != nil && (got.key == nil || !want.key.RawEquals(*got.key)) {
			return false
		}
	}
	return true
}
