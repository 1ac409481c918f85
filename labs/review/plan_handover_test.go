package review

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func reviewHandOver(t *testing.T, giver, receiver string, allow ...string) *PlanReport {
	t.Helper()
	report, err := Plans([]PlanInput{{"giver", strings.NewReader(giver)}, {"receiver", strings.NewReader(receiver)}}, allow)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// expectHandOver wants exactly these findings, each "RULE PLAN ADDRESS", and then these matches, each "FROM > TO".
func expectHandOver(t *testing.T, r *PlanReport, want ...string) {
	t.Helper()
	var got []string
	for _, f := range r.Findings {
		got = append(got, f.Rule+" "+f.Plan+" "+f.Address)
		if !slices.ContainsFunc(Rules(), func(rule Rule) bool { return rule.ID == f.Rule }) {
			t.Errorf("%s is not in the table of rules", f.Rule)
		}
	}
	for _, h := range r.HandOvers {
		got = append(got, h.From.Address+" > "+h.To.Address)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func forgetBlocks(addresses ...string) (code string) {
	for _, a := range addresses {
		code += fmt.Sprintf("removed {\n from = %s\n lifecycle { destroy = false }\n}\n", a)
	}
	return code
}

func TestRealHandOver(t *testing.T) {
	giver := newProject(t)
	receiver := &project{t, t.TempDir(), giver.runner}
	const (
		database = "resource \"random_id\" \"database\" { byte_length = 8 }\n"
		bucket   = "resource \"random_id\" %q {\n byte_length = 4\n prefix = \"s3cret-\"\n}\n"
		password = "resource \"random_password\" \"admin\" { length = 8 }\n"
	)
	giver.code(database + fmt.Sprintf(bucket, "bucket") + password +
		`output "ids" { value = [random_id.database.id, "s3cret-,${random_id.bucket.id}", nonsensitive(random_password.admin.result)] }`)
	giver.run(0, "apply", "-auto-approve")
	var ids []string
	if err := json.Unmarshal([]byte(giver.run(0, "output", "-json", "ids")), &ids); err != nil {
		t.Fatal(err)
	}
	keeps := giver.plan(0)
	giver.code(forgetBlocks("random_id.database", "random_id.bucket", "random_password.admin"))
	forgets := giver.plan(0)
	giver.code(forgetBlocks("random_id.bucket", "random_password.admin"))
	deletes := giver.plan(0)

	// The receiver renames the bucket, and imports nothing but the wrong password.
	copied := database + fmt.Sprintf(bucket, "invoices") + password
	literal := strings.NewReplacer("${", "$${", "%{", "%%{")
	importPassword := func(id string) string {
		return fmt.Sprintf("import {\n to = random_password.admin\n id = %q\n}\n", literal.Replace(id))
	}
	receiver.code(copied + importPassword("mistyped"))
	creates := receiver.plan(0)
	wrong := reviewHandOver(t, forgets, creates)
	expectHandOver(t, wrong, "plan-created-again receiver random_id.database", "plan-created-again receiver random_id.invoices",
		"plan-other-object receiver random_password.admin")
	if r := reviewHandOver(t, forgets, creates, "random_id.database", "random_id.bucket", "random_password.admin"); len(r.Findings)+len(r.Notes) > 0 {
		t.Errorf("with everything allowed: %+v", r.Report)
	}

	fixed := copied + importPassword(ids[2])
	for i, f := range wrong.Findings[:2] {
		fixed += strings.Replace(f.Fix, "<the object's import id>", ids[i], 1)
	}
	receiver.code(fixed)
	imports := receiver.plan(0)
	matches := []string{"random_id.bucket > random_id.invoices", "random_id.database > random_id.database", "random_password.admin > random_password.admin"}
	right := reviewHandOver(t, forgets, imports)
	expectHandOver(t, right, matches...)
	twice := reviewHandOver(t, keeps, imports)
	expectHandOver(t, twice, "plan-two-owners receiver random_id.database", "plan-two-owners receiver random_id.invoices", "plan-two-owners receiver random_password.admin")
	lost := reviewHandOver(t, deletes, imports)
	expectHandOver(t, lost, "plan-delete giver random_id.database", matches[0], matches[2])
	expectText(t, lost.Findings[0].Fix, "removed {\n  from = random_id.database\n")

	// The course has the receiver apply first, after which its plan is empty.
	receiver.run(0, "apply", "tfplan")
	late := reviewHandOver(t, forgets, receiver.plan(0))
	expectHandOver(t, late, matches...)
	if !late.HandOvers[0].Applied || right.HandOvers[0].Applied {
		t.Errorf("got %+v after the import, and %+v before it", late.HandOvers, right.HandOvers)
	}
	for _, value := range append(ids, "s3cret", "mistyped") {
		if text := fmt.Sprint(wrong, right, twice, lost, late); strings.Contains(text, value) {
			t.Errorf("%q is in %s", value, text)
		}
	}
}

// These plans are written by hand, since no test may plan against a cloud.
func TestHandOverOfCloudObjects(t *testing.T) {
	change := func(address, body string) string {
		kind, _, _ := strings.Cut(address, ".")
		return fmt.Sprintf(`{"address":%q,"mode":"managed","type":%q,"change":{%s}}`, address, kind, body)
	}
	forget := func(address, before string) string { return change(address, `"actions":["forget"],"before":`+before) }
	imports := func(address, before string) string {
		return change(address, `"actions":["no-op"],"importing":{},"before":`+before)
	}
	create := func(address, after string) string {
		return change(address, `"actions":["create"],"after_unknown":{"id":true,"arn":true,"rule":[{"id":true}]},"after":`+after)
	}
	logs := forget("bucket.logs", `{"id":"acme-logs","bucket":"acme-logs","region":"eu","tags":{"team":"a"}}`)
	role := `{"id":"ci","name":"ci","arn":"arn:aws:iam::%d:role/ci"}`
	for name, c := range map[string]struct{ giver, receiver, want []string }{
		"the same name at another address": {[]string{logs},
			[]string{create("bucket.b", `{"bucket":"acme-new"}`), create("bucket.a", `{"bucket":"acme-logs","tags":{"team":"b"}}`)},
			[]string{"plan-created-again receiver bucket.a"}},
		"an unrelated create": {[]string{logs}, []string{create("bucket.a", `{"bucket":"acme-new"}`)},
			[]string{"plan-forget-unmatched giver bucket.logs"}},
		"another name at the same address": {[]string{logs}, []string{create("bucket.logs", `{"bucket":"acme-new"}`)},
			[]string{"plan-other-object receiver bucket.logs"}},
		"the same name in another region": {[]string{logs}, []string{create("bucket.a", `{"bucket":"acme-logs","region":"us"}`)},
			[]string{"plan-forget-unmatched giver bucket.logs"}},
		"another type with the same id": {[]string{logs}, []string{imports("versioning.logs", `{"id":"acme-logs"}`)},
			[]string{"plan-forget-unmatched giver bucket.logs", "plan-import-unmatched receiver versioning.logs"}},
		"an import and a create": {[]string{logs}, []string{create("bucket.logs", `{}`), imports("bucket.a", `{"id":"acme-logs"}`)},
			[]string{"bucket.logs > bucket.a"}},
		"a name that ends the id": {[]string{forget("dataset.a", `{"id":"projects/p/datasets/sales","dataset_id":"sales"}`)},
			[]string{create("dataset.b", `{"dataset_id":"sales","description":"new"}`)}, []string{"plan-created-again receiver dataset.b"}},
		"no name, and a part that is unknown": {[]string{forget("vpc.a", `{"id":"vpc-1","cidr":"10.0.0.0/16","rule":[{"id":"r"}],"tags":{}}`)},
			[]string{create("vpc.b", `{"cidr":"10.0.0.0/16","rule":[{}],"tags":null}`), create("vpc.c", `{"cidr":"10.1.0.0/16"}`)},
			[]string{"plan-created-again receiver vpc.b"}},
		"several candidates": {[]string{forget("vm.a", `{"id":"i-1","size":2}`)},
			[]string{create("vm.b[0]", `{"size":2}`), create("vm.b[1]", `{"size":2}`)}, []string{"plan-created-again giver vm.a"}},
		"one id in two accounts": {[]string{forget("role.a", fmt.Sprintf(role, 1))}, []string{imports("role.a", fmt.Sprintf(role, 2))},
			[]string{"plan-other-object receiver role.a"}},
		"an identity and no id": {[]string{forget("x.a", `{},"before_identity":{"n":1}`), forget("x.b", `{},"before_identity":{"n":2}`)},
			[]string{imports("x.c", `{},"before_identity":{ "n": 2 }`)}, []string{"plan-forget-unmatched giver x.a", "x.b > x.c"}},
		"nothing that identifies": {[]string{forget("x.a", `{}`)}, []string{imports("x.c", `{}`)},
			[]string{"plan-forget-unmatched giver x.a", "plan-import-unmatched receiver x.c"}},
	} {
		t.Run(name, func(t *testing.T) {
			expectHandOver(t, reviewHandOver(t, planOf(c.giver...), planOf(c.receiver...)), c.want...)
		})
	}
}

func TestAnErrorNamesItsPlan(t *testing.T) {
	_, err := Plans([]PlanInput{{"a.json", strings.NewReader(planOf())}, {"b.json", strings.NewReader("")}}, nil)
	expectText(t, err, "b.json: the input is empty")
}
