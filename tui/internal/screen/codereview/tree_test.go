package codereview

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"tflab/labs/review"
)

func TestTheTreeShowsASharedModuleOnceAndEndsALoop(t *testing.T) {
	module := func(path string, role review.Role, callees ...string) review.Module {
		m := review.Module{Path: path, Role: role}
		for _, callee := range callees {
			m.Calls = append(m.Calls, review.ModuleCall{Name: callee, Path: callee})
		}
		return m
	}
	var report review.TreeReport
	report.Modules = []review.Module{
		module("app", review.RoleChild, "disk"), module("dev", review.RoleRoot, "app", "disk"), module("disk", review.RoleChild),
		module("loop", review.RoleChild, "loop"), module("prod", review.RoleRoot, "app"),
	}
	report.Findings = []review.Finding{{File: "app/main.tf"}, {File: "app"}}
	var got strings.Builder
	for _, row := range treeOf(&report) {
		got.WriteString(ansi.Strip(row.line(60)) + "\n")
	}
	const want = `dev (root module)
├─ module.app → app ! 2 findings
│  └─ module.disk → disk
└─ module.disk → disk
prod (root module)
└─ module.app → app (see above)
loop (child module)
└─ module.loop → loop (see above)
`
	if got.String() != want {
		t.Errorf("got\n%s", &got)
	}
}
