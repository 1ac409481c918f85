package reviewformat

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"tflab/labs/review"
)

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C").Replace

	annotationLevels = map[review.Level]string{review.Error: "error", review.Warning: "warning", review.Info: "notice"}
)

// Annotations gives a workflow command for each finding and each list, which GitHub Actions shows on the run and in the diff.
func Annotations(d Document) string {
	var b strings.Builder
	for _, f := range d.Findings {
		var place string
		if f.File != "" { // a plan is not in the repository
			place = "file=" + escapeProperty(d.Path(f)) + ","
		}
		if f.Line > 0 {
			place += fmt.Sprintf("line=%d,", f.Line)
		}
		fmt.Fprintf(&b, "::%s %stitle=%s::%s\n", annotationLevels[f.Level], place, escapeProperty("tflab: "+f.Rule), escapeMessage(fullText(f)))
	}
	for _, list := range d.Lists {
		const shown = 20
		text := strings.Join(list.Items[:min(len(list.Items), shown)], "\n")
		if rest := len(list.Items) - shown; rest > 0 {
			text += fmt.Sprintf("\nand %d more, which the log lists", rest)
		}
		fmt.Fprintf(&b, "::notice title=%s::%s\n", escapeProperty(list.Title), escapeMessage(text))
	}
	return b.String()
}

var (
	// GitHub's runner obeys a line that starts with "::", after any white space or invisible character.
	leadingColon = regexp.MustCompile(`(?m)(^|\r)([\pZ\pC\pM]*):`)
	// It also obeys "##[" anywhere in a line, as Azure Pipelines does "##vso[".
	hashCommand = regexp.MustCompile(`(##(?:vso)?)\[`)
)

// LogWriter keeps text from giving commands to a CI system that reads it in a log. Each write must hold whole lines.
// It spells the bracket of "##[" as an escape that means the same in JSON, in HCL and in an address.
type LogWriter struct{ To io.Writer }

func (w LogWriter) Write(p []byte) (int, error) {
	safe := hashCommand.ReplaceAll(leadingColon.ReplaceAll(p, []byte(`$1$2\:`)), []byte(`$1\u005b`))
	if _, err := w.To.Write(safe); err != nil {
		return 0, err
	}
	return len(p), nil
}
