package plain

import (
	"fmt"
	"io"
	"strings"

	"tflab/internal/markdown"
)

// Markdown writes a text as it is, but wraps its long lines of prose.
func Markdown(w io.Writer, text string) {
	if text == "" {
		return
	}
	for _, line := range markdown.Lines(strings.TrimSuffix(text, "\n")) {
		if line.Kind == markdown.Code || line.Kind == markdown.TableRow || len([]rune(line.Text)) <= width {
			fmt.Fprintln(w, line.Text)
		} else if item, ok := strings.CutPrefix(line.Text, "- "); ok {
			Wrap(w, "- ", item)
		} else {
			Wrap(w, "", line.Text)
		}
	}
}
