package review

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tflab/runner/engine"
)

var generatedChanges = flag.Int("since.changes", 4, "how many generated changes to compare with the real plan")

// planned gives the addresses in a plan by action.
func (p *project) planned() map[string][]string {
	p.t.Helper()
	byAction := map[string][]string{}
	for line := range strings.Lines(p.run(0, "plan", "-json", "-refresh=false", "-input=false")) {
		var message struct {
			Type   string
			Change struct {
				Action   string
				Resource struct{ Addr string }
			}
		}
		if json.Unmarshal([]byte(line), &message) == nil && message.Type == "planned_change" {
			byAction[message.Change.Action] = append(byAction[message.Change.Action], message.Change.Resource.Addr)
		}
	}
	return byAction
}

// paste adds each fix to the module of its finding, and counts them.
func paste(t *testing.T, dir string, findings []Finding) (pasted int) {
	fixes := files{}
	for _, f := range findings {
		if f.Fix != "" {
			fixes[path.Join(path.Dir(f.File), "fix.tf")] += f.Fix
			pasted++
		}
	}
	fixes.write(t, dir)
	return pasted
}

// expectAgreement proves that the review and the plan drop the same objects: allowing
// exactly what the plan deletes must leave no finding, and no allowance unused.
func expectAgreement(t *testing.T, p *project) (deleted []string) {
	t.Helper()
	plan := p.planned()
	r := since(t, p.dir, "HEAD", plan["delete"]...)
	if got := changeFindings(r); len(got) > 0 || len(plan["replace"]) > 0 || strings.Contains(fmt.Sprint(r.Notes), "had no effect") {
		t.Fatalf("the plan is %v\nleft over: %+v\nnotes: %v", plan, got, r.Notes)
	}
	return plan["delete"]
}

func TestGeneratedChangesAgreeWithThePlan(t *testing.T) {
	const perBase = 20
	for first := 0; first < *generatedChanges; first += perBase {
		t.Run(fmt.Sprint("base", first/perBase), func(t *testing.T) {
			p, seed := newProject(t), uint64(first/perBase)
			newGenerator(seed).files().write(t, p.dir)
			p.run(0, "init")
			p.run(0, "apply", "-auto-approve")
			commit(t, p.dir, files{".gitignore": ".terraform*\n*.tfstate*\n"})
			for n := first; n < min(first+perBase, *generatedChanges); n++ {
				t.Run(fmt.Sprint(n), func(t *testing.T) {
					g := newGenerator(seed)
					g.Rand = rand.New(rand.NewPCG(seed, uint64(n+1)))
					tryChange(t, &project{t, p.dir, p.runner}, g)
				})
			}
		})
	}
}

func tryChange(t *testing.T, p *project, g *generator) {
	var changes []string
	for range 1 + g.IntN(3) {
		changes = append(changes, g.change())
	}
	git(t, p.dir, "clean", "-dfq")
	g.files().write(t, p.dir)
	defer func() {
		if t.Failed() {
			git(t, p.dir, "add", "-N", ".")
			t.Log(changes, git(t, p.dir, "diff", "-U2"))
			git(t, p.dir, "reset", "-q")
		}
	}()
	deleted := expectAgreement(t, p)
	findings := changeFindings(since(t, p.dir, "HEAD"))
	fixes, left := paste(t, p.dir, findings), deleted
	if fixes > 0 {
		left = expectAgreement(t, p)
	}
	// All that the plan still deletes must belong to the findings that had no fix.
	for _, f := range changeFindings(since(t, p.dir, "HEAD")) {
		if !slices.ContainsFunc(findings, func(first Finding) bool { return first.Fix == "" && first.Address == f.Address }) {
			t.Errorf("after pasting the fixes of %+v\nthere is still %+v", findings, f)
		}
	}
	t.Logf("changes=%q deleted=%d findings=%d fixes=%d left=%d", changes, len(deleted), len(findings), fixes, len(left))
}

func TestPastingAHandOverForgetsAndImports(t *testing.T) {
	giver := newProject(t)
	top := giver.dir
	receiver := &project{t, filepath.Join(top, "receiver"), giver.runner}
	giver.dir = filepath.Join(top, "giver")
	blocks := resource("one") + resource("list", "count = 2") + resource("keyed", `for_each = toset(["a"])`)
	files{"giver/main.tf": blocks, "receiver/main.tf": ""}.write(t, top)
	giver.run(0, "apply", "-auto-approve")
	commit(t, top, nil)
	files{"giver/main.tf": "", "receiver/main.tf": blocks}.write(t, top)
	if n := paste(t, top, changeFindings(since(t, top, "HEAD"))); n != 6 {
		t.Fatalf("got %d fixes", n)
	}
	if plan := giver.planned(); len(plan) != 1 || len(plan["remove"]) != 4 {
		t.Errorf("the giver plans %v", plan)
	}
	ids := `terraform_data_one_import_id = "1"` + "\n" + `terraform_data_list_import_ids = ["2", "3"]` + "\n" + `terraform_data_keyed_import_ids = { a = "4" }`
	if err := os.WriteFile(filepath.Join(receiver.dir, "terraform.tfvars"), []byte(ids), 0o600); err != nil {
		t.Fatal(err)
	}
	// An imported terraform_data has no input yet, so it is updated as well.
	if plan := receiver.planned(); len(plan) != 1 || len(slices.Concat(plan["import"], plan["update"])) != 4 {
		t.Errorf("the receiver plans %v", plan)
	}
	if left := changeFindings(since(t, top, "HEAD")); len(left) > 0 {
		t.Errorf("still found: %v", left)
	}
}

func TestPastingTheFixForACountOfZeroForgets(t *testing.T) {
	p := newProject(t)
	code := func(more ...string) files {
		return files{"main.tf": resource("a", more...) + call("m", "./m", more...), "m/main.tf": resource("inner")}
	}
	commit(t, p.dir, code())
	p.run(0, "init")
	p.run(0, "apply", "-auto-approve")
	paste(t, p.dir, changeFindings(since(t, code("count = 0").write(t, p.dir), "HEAD")))
	if plan := p.planned(); len(plan) != 1 || len(plan["remove"]) != 2 {
		t.Errorf("the plan is %v", plan)
	}
}

// These are the cases in which Terraform does other than one might expect.
func TestSubtleMovesAgreeWithThePlan(t *testing.T) {
	p := newProject(t)
	child := func(more ...string) string { return resource("inner", more...) }
	files{"renamed/main.tf": child(), "counted/main.tf": child(), "emptied/main.tf": child(), "emptied/README.md": "Kept."}.write(t, p.dir)
	protected := resource("protected", "lifecycle { prevent_destroy = true }")
	p.code(resource("a") + resource("b") + resource("named") + movedBlock("terraform_data.older", "terraform_data.named") + resource("implied") +
		call("renamed", "./renamed") + call("counted", "./counted") + call("emptied", "./emptied") + protected)
	p.run(0, "apply", "-auto-approve")
	commit(t, p.dir, files{".gitignore": ".terraform*\n*.tfstate*\n"})
	count := "count = 1"
	if p.runner.Name != engine.Terraform { // OpenTofu moves the call by itself, as the finding says
		count = ""
	}
	files{"renamed/main.tf": child("count = 1")}.write(t, p.dir)
	git(t, p.dir, "rm", "-q", "emptied/main.tf")
	p.code(resource("b") + movedBlock("terraform_data.a", "terraform_data.b") +
		resource("named", "count = 1") + movedBlock("terraform_data.older", "terraform_data.named") + resource("implied", "count = 1") +
		call("new", "./renamed") + movedBlock("module.renamed", "module.new") + call("counted", "./counted", count) + call("emptied", "./emptied"))
	if deleted := expectAgreement(t, p); len(deleted) < 4 {
		t.Errorf("the plan deletes only %v", deleted)
	}
}
