package spec

import (
	"regexp"
	"strings"

	"tflab/labs/internal/evidence"
)

var (
	lineEnds      = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	heredocOpener = regexp.MustCompile(`(?m)(=\s*<<-?\w+)[ \t]+$`)
)

// hclText forgives what an author can't see: other line ends, and spaces after a heredoc's opening marker.
func hclText(data []byte) []byte {
	return []byte(heredocOpener.ReplaceAllString(lineEnds.Replace(evidence.DecodeText(data)), "$1"))
}

// markdownText does the same for a lesson, where a pasted no-break space would hide a heading or a comment.
func markdownText(data []byte) string {
	return strings.ReplaceAll(lineEnds.Replace(evidence.DecodeText(data)), "\u00a0", " ")
}
