package reviewformat

import (
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"

	"tflab/labs/review"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// awkwardText draws one line out of the pieces that mean something to one of the formats.
var awkwardText = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"a", "é", " ", "  ", "`", "```", "*", "_", "~~", "|", "\\", "<b>", "<!--", "&amp;", "@team", "#1", "GH-1", "www.example.com", "[x](y)", "![",
	"$", ":tada:", "::", "::error::", "##[", "%0A", "%", ",", ".", "{0}", "?", "/", "\"", "\u200b",
}), 1, 8), func(pieces []string) string { return "x" + strings.Join(pieces, "") })

func documentOf(findings ...review.Finding) Document {
	return Document{Report: review.Report{Findings: findings}, Path: func(f review.Finding) string { return f.File }}
}

func awkwardFinding(t *rapid.T) review.Finding {
	text := awkwardText.Draw(t, "text")
	if rapid.Bool().Draw(t, "starts with a symbol") {
		text = strings.TrimLeft(text, "x ") + "x"
	}
	return review.Finding{Rule: "plan-delete", Level: review.Info, Address: text, File: text, Line: 3, Message: text, Fix: "a\n" + text + "\nb"}
}

func TestAnAnnotationReadsBackAsItsFinding(t *testing.T) {
	command := regexp.MustCompile(`^::notice file=([^:,\n]*),line=3,title=tflab%3A plan-delete::(.*)\n$`)
	rapid.Check(t, func(t *rapid.T) {
		f := awkwardFinding(t)
		out := Annotations(documentOf(f))
		parts := command.FindStringSubmatch(out)
		if parts == nil {
			t.Fatalf("got %q", out)
		}
		file, _ := url.PathUnescape(parts[1])
		message, _ := url.PathUnescape(parts[2])
		if file != f.File || message != f.Address+": "+f.Message+"\n\nFix:\n"+f.Fix {
			t.Fatalf("got %q", out)
		}
	})
}

func TestMarkdownKeepsUsersTextInCode(t *testing.T) {
	codeElement := regexp.MustCompile(`(?s)<code[^>]*>(.*?)</code>`)
	ownTags := regexp.MustCompile(`</?(h3|h4|p|pre|ul|li)>|<strong>Note:</strong>|&quot;`)
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM))
	rapid.Check(t, func(t *rapid.T) {
		f := awkwardFinding(t)
		d := documentOf(f)
		d.Notes, d.Lists = []string{f.Message}, []List{{"Moved", []string{f.Address}}}
		var page strings.Builder
		if err := markdown.Convert([]byte(Markdown(d)), &page); err != nil {
			t.Fatal(err)
		}
		inCode := map[string]int{}
		for _, m := range codeElement.FindAllStringSubmatch(page.String(), -1) {
			inCode[html.UnescapeString(m[1])]++
		}
		rest := ownTags.ReplaceAllString(codeElement.ReplaceAllString(page.String(), ""), "")
		if inCode[f.Address] < 2 || inCode[f.File+":3"] != 1 || inCode[f.Fix+"\n"] != 1 || strings.ContainsAny(rest, "<@#$&-`") || strings.Contains(rest, ":tada:") {
			t.Fatalf("got %s", &page)
		}
	})
}

func TestALongCommentKeepsTheErrorsAndFits(t *testing.T) {
	findings := []review.Finding{{Rule: "huge", Level: review.Error, Message: strings.Repeat("é", 70_000)}}
	for i := range 2000 {
		findings = append(findings, review.Finding{Rule: "slight", Level: review.Info, Address: fmt.Sprint("a.b", i), Message: "Look at this."})
	}
	out := Markdown(documentOf(append(findings, review.Finding{Rule: "grave", Level: review.Error})...))
	leftOut := fmt.Sprintf("leaves out %d findings", 2002-strings.Count(out, "\n#### "))
	if len(out) > 65_536 || !strings.Contains(out, "`grave`") || !strings.Contains(out, leftOut) || !strings.Contains(out, "2 errors, 2000 info") {
		t.Errorf("got %d bytes, ending in %s", len(out), out[len(out)-300:])
	}
}

func TestSARIFNamesTheFileAndHasNoLink(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := awkwardFinding(t)
		f.File = strings.TrimLeft(f.File, "/")
		result := SARIF(documentOf(f), "1").Runs[0].Results[0]
		uri, err := url.Parse(result.Locations[0].Physical.Artifact.URI)
		if err != nil || uri.Path != f.File || uri.Scheme != "" {
			t.Fatalf("got %v, %v", uri, err)
		}
		text := strings.NewReplacer("{{", "", "}}", "").Replace(result.Message.Text)
		if strings.ContainsAny(text, "{}") || strings.Contains(text, "](") || result.Properties.Fix != f.Fix || result.Level != "note" {
			t.Fatalf("got %+v", result)
		}
	})
}

func TestALogHasNoCommandAndJSONKeepsItsMeaning(t *testing.T) {
	logged := func(text []byte) string {
		var log strings.Builder
		_, _ = LogWriter{&log}.Write(text)
		return log.String()
	}
	rapid.Check(t, func(t *rapid.T) {
		text := awkwardFinding(t).Fix
		for line := range strings.Lines(logged([]byte(text))) {
			if strings.HasPrefix(strings.Trim(line, " \u200b"), "::") || strings.Contains(line, "##[") {
				t.Fatalf("got %q", line)
			}
		}
		encoded, _ := json.Marshal(text)
		var decoded string
		if err := json.Unmarshal([]byte(logged(encoded)), &decoded); err != nil || decoded != text {
			t.Fatalf("got %q, %v", decoded, err)
		}
	})
}

func TestCheckoutPaths(t *testing.T) {
	top := t.TempDir()
	for _, dir := range []string{"repo/.git", "repo/infra/prod", "repo/vendored/.git", "loose/infra"} {
		if err := os.MkdirAll(filepath.Join(top, dir), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ from, dir, file, want string }{
		{"repo", "./infra/", "prod/main.tf", "infra/prod/main.tf"},
		{"repo/infra/prod", ".", "../main.tf", "infra/main.tf"},
		{"repo", "vendored", "main.tf", "vendored/main.tf"},
		{".", "repo/infra", "main.tf", "infra/main.tf"},
		{"loose", filepath.Join(top, "repo", "infra"), "main.tf", "infra/main.tf"},
		{"loose", "infra", "main.tf", "infra/main.tf"},
	} {
		t.Chdir(filepath.Join(top, c.from))
		if got := CheckoutPaths(c.dir)(c.file); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
