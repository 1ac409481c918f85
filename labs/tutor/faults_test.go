package tutor_test

import (
	"encoding/binary"
	"os"
	"strings"
	"testing"
	"unicode/utf16"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestABadlySavedFileGetsOneMessage(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	const code = "locals {\n  a = \"b\"\n}\n"
	for kind, c := range map[string]struct{ file, text, want string }{
		"UTF-16":               {"x.tf", inUTF16(binary.LittleEndian, "\uFEFF"+code), "x.tf line 1: x.tf is saved as UTF-16"},
		"UTF-16BE with no BOM": {"x.tf", inUTF16(binary.BigEndian, code), "UTF-16"},
		"UTF-16 variables":     {"terraform.tfvars", inUTF16(binary.LittleEndian, "\uFEFFtext = \"done\"\r\n"), "terraform.tfvars is saved as UTF-16"},
		"curly quotes":         {"x.tf", "locals {\n  a = “b”\n}\n", "x.tf line 2: Column 7 holds a curly quote"},
		"non-breaking space":   {"a.auto.tfvars", "\ntext\u00A0= \"done\"\n", "a.auto.tfvars line 2: Column 5 holds a non-breaking space"},
		"zero-width space":     {"x.tf", code + "\u200B", "line 4: Column 1 holds a zero width space"},
		"DOS end of file":      {"x.tf", code + "\x1a", "line 4: Column 1 holds a control character"},
		"Latin-1 in a string":  {"x.tf", "locals {\n  a = \"caf\xe9\"\n}\n", "line 2: This line is not UTF-8"},
		"a Markdown fence":     {"x.tf", "```hcl\n" + code + "```\n", "line 1: This line has a backtick"},
		"rich text":            {"x.tf", `{\rtf1\ansi locals \{\}}`, "rich text"},
		"old Mac line ends":    {"x.tf", strings.ReplaceAll(code, "\n", "\r"), "bare carriage return"},
		"JSON with a BOM":      {"x.tf.json", "\uFEFF{}", "x.tf.json starts with a byte order mark"},
	} {
		t.Run(kind, func(t *testing.T) {
			l := l.in(t)
			l.write(c.file, c.text)
			defer l.remove(c.file)
			l.stopped(c.want)
			_, _, err := l.try("apply", "-auto-approve")
			l.says(err, c.want)
		})
	}
}

func TestAFileThatIsNotReadIsPointedOut(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	const code = "\uFEFFresource \"terraform_data\" \"x\" {}\n"
	unread := []string{"more.tf.txt", "MORE.TF", "noextension", ".hidden.tf", "out/x.tf", "modules/app/main.tf", "prod.tfvars", "terraform.TFVARS", "lost.tf.bak"}
	for _, name := range append(unread, "README.md", "main.tf.bak", "examples/basic/main.tf") {
		l.write(name, code)
	}
	v := l.check()
	for _, name := range unread {
		l.says(v.Checks[0].Detail, name+" is not read")
	}
	if len(v.Notes) != len(unread) {
		t.Errorf("notes: %q", v.Notes)
	}
}

// None of this code names a host, so a guard that fails lets nothing out.
func TestCodeThatWouldCallOutIsExplainedFirst(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	for kind, c := range map[string]struct{ file, text, want string }{
		"backend":                  {"x.tf", "terraform {\n  backend \"local\" {}\n}\n", "x.tf line 2: A lab can't have a backend"},
		"cloud":                    {"x.tf", "terraform {\n  cloud {}\n}\n", "backend or cloud block"},
		"backend in JSON":          {"x.tf.json", `{"terraform": {"backend": {"local": {}}}}`, "backend or cloud block"},
		"backend in an override":   {"override.tf", "terraform {\n  backend \"local\" {}\n}\n", "backend or cloud block"},
		"backend in a broken file": {"x.tf", "terraform {\n  backend \"local\" {}\n}\nlocals {", "x.tf line 2: A lab can't have a backend"},
		"foreign resource":         {"x.tf", `resource "aws_s3_bucket" "b" {}`, `doesn't include a provider called "aws"`},
		"foreign requirement":      {"x.tf", "terraform {\nrequired_providers {\nlocal = { source = \"acme/local\" }\n}\n}\n", `"acme/local"`},
		"remote state":             {"x.tf", `data "terraform_remote_state" "s" {}`, "only a state that is in its own workspace"},
		"absolute module":          {"x.tf", `module "m" { source = "/no/such/module" }`, "would be downloaded"},
		"module in a broken file":  {"x.tf", "module \"m\" { source = \"/no/such/module\" }\nlocals {", "would be downloaded"},
		"computed source":          {"x.tf", `module "m" { source = var.text }`, "must be a plain string"},
		"module outside":           {"x.tf", `module "m" { source = "../file" }`, "outside the workspace"},
	} {
		t.Run(kind, func(t *testing.T) {
			l := l.in(t)
			l.write(c.file, c.text)
			defer l.remove(c.file)
			l.stopped(c.want)
			_, out, err := l.try("init")
			if l.says(err, c.want); out != "" {
				t.Errorf("the engine ran: %s", out)
			}
		})
	}
	_, _, err := l.try("init", "-from-module=../file")
	l.says(err, "labs run offline")
	_, _, err = l.try("-chdir=..", "plan")
	l.says(err, "outside the lab's workspace")
}

func TestAStateFaultIsNamedWithTheWayBack(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note").solve()
	const file = "terraform.tfstate"
	state := l.read(file)
	l.remove(file)
	l.stopped(file+" is missing", "Undo")
	for text, want := range map[string]string{"": "is empty", state[:len(state)/2]: "is incomplete", `{"version": 99}`: "damaged"} {
		l.write(file, text)
		l.stopped(file, want, "Undo")
		_, _, err := l.try("apply", "-auto-approve")
		l.says(err, want)
	}
	l.undo()
	l.tf("apply", "-auto-approve")
	l.passes()
}

func TestAForgottenInitIsNamed(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "file").solve()
	l.passes()
	l.remove(".terraform")
	l.stopped("not initialised", " init`")
	l.tf("init")
	l.passes()

	l.write("call.tf", `module "m" { source = "./m" }`)
	l.write("m/main.tf", "")
	l.says(l.check().Checks[0].Detail, "call.tf line 1: Module not installed", " init`")
}

func TestAnotherWorkspaceIsNamed(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note").solve()
	l.tf("workspace", "new", "staging")
	l.stopped(`"staging" is selected`, "workspace select default")
	l.undo()
	l.passes()
}

func TestADeletedWorkspaceIsMadeAgain(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note").solve()
	l.must(os.RemoveAll(l.dir))
	l.start()
	l.says(l.Notices(), "folder was gone")
	l.undo()
	l.says(l.read("terraform.tfvars"), "done")
}
