package tfconfig

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/hashicorp/hcl/v2"
	"golang.org/x/sync/semaphore"
)

// HCL needs several hundred bytes for each token, so a file's size in bytes doesn't bound the memory that it takes.
const (
	maxTokens      = 600_000 // in one file, and in all the files that are parsed at once
	maxDiagnostics = 100     // kept for one file
)

var parsing = semaphore.NewWeighted(maxTokens)

// reserve waits until a file of this many tokens fits beside those that are being parsed.
func reserve(tokens int) (release func()) {
	_ = parsing.Acquire(context.Background(), int64(tokens)) // it fails only when cancelled
	return func() { parsing.Release(int64(tokens)) }
}

// countTokens estimates from above what the lexer would give, without its memory. It counts inside strings and comments too.
func countTokens(src []byte) int {
	count, inWord := 0, false
	for _, b := range src {
		isWord := b == '_' || '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
		if isWord && !inWord || !isWord && b != ' ' && b != '\t' {
			count++
		}
		inWord = isWord
	}
	return count
}

func sizeFault(file string) hcl.Diagnostics {
	return fault(file, 0, "Too much code for one file", fmt.Sprintf(
		"The limit is %s words and symbols. Split the file, or move its data to a file that jsondecode reads.", humanize.Comma(maxTokens)))
}
