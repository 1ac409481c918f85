package review

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"tflab/runner/engine"
)

func (p *project) succeeds(args ...string) bool {
	code, err := p.runner.Exec(p.t.Context(), engine.Command{Dir: p.dir, Args: args, Stdout: io.Discard, Stderr: io.Discard, Scratch: true})
	if err != nil {
		p.t.Fatal(err)
	}
	return code == 0
}

func TestAnErrorIsCodeThatTheEngineRefuses(t *testing.T) {
	for i, c := range planCases {
		t.Run(fmt.Sprint(c.rule, i), func(t *testing.T) {
			p := newProject(t)
			reviewRoot(t, p.dir, c.code)
			plans := (!strings.Contains(c.code, `module "`) || p.succeeds("init")) && p.succeeds("plan")
			if plans == (c.level == Error) {
				t.Errorf("the plan's success is %t, and the level is %q, for:\n%s", plans, c.level, c.code)
			}
		})
	}
}

func TestAWarningIsHarmThatTheEngineDoesInSilence(t *testing.T) {
	const ignoreIndex = `lifecycle { ignore_changes = [input["n"]] }`
	byID := "lifecycle {\nreplace_triggered_by = [terraform_data.a.id]\n}"
	for rule, c := range map[string]struct {
		before, after string
		// faulty is the part of after that the fix replaces. The two wants are words in the plans before and after that.
		faulty, want, wantFixed string
	}{
		ruleMovedNowhere: {dataCode("a"), dataCode("database") + movedCode(dataA, "terraform_data.databse"),
			movedCode(dataA, "terraform_data.databse"), "1 to destroy", "0 to add, 0 to change, 0 to destroy"},
		ruleTriggerID: {dataCode("a", "input = 1") + dataCode("b", byID), dataCode("a", "input = 2") + dataCode("b", byID),
			"replace_triggered_by = [terraform_data.a.id]", "0 to add, 1 to change", "1 to add, 1 to change"},
		ruleRemovedKey: {dataCode("a", "for_each = { j = 1, k = 1 }"), dataCode("a", "for_each = { j = 1 }") + removedCode(dataA+`["k"]`, false),
			removedCode(dataA+`["k"]`, false), "", "0 to add, 0 to change, 0 to destroy"},
		ruleIgnoreObject: {before: dataCode("a", "input = { n = 1, m = 1 }"), after: dataCode("a", "input = { n = 1, m = 2 }", ignoreIndex), want: "No changes"},
	} {
		t.Run(rule, func(t *testing.T) {
			p := newProject(t)
			files{"main.tf": c.before}.write(t, p.dir)
			p.run(0, "apply", "-auto-approve")
			found := reviewRoot(t, p.dir, c.after)
			if len(found) != 1 || found[0].Rule != rule {
				t.Fatalf("got %+v", found)
			}
			if c.want != "" {
				expectText(t, p.run(0, "plan", "-no-color"), c.want)
			}
			if c.faulty != "" {
				if left := reviewRoot(t, p.dir, strings.Replace(c.after, c.faulty, found[0].Fix, 1)); len(left) > 0 {
					t.Errorf("the fix left %+v", left)
				}
				expectText(t, p.run(0, "plan", "-no-color"), c.wantFixed)
			}
		})
	}
}
