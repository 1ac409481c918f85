// Package reviewformat writes a review for other programs: as GitHub annotations, a pull-request comment or SARIF.
// Whatever an address or a file name holds, it stays text in each.
package reviewformat

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tflab/labs/review"
)

// Document is a review of any kind, ready to be written.
type Document struct {
	review.Report
	// Lists hold what is worth seeing, and is no finding.
	Lists []List
	// Summary says in whole sentences what was reviewed.
	Summary []string
	// Path gives the file that a finding is in, as CheckoutPaths spells it.
	Path func(review.Finding) string
}

// List is a title, and lines of addresses.
type List struct {
	Title string
	Items []string
}

// CheckoutPaths makes a function that turns a path from dir into a slash path from the top of the git checkout,
// which is how GitHub names a file whatever a step's working folder is. Outside a checkout, the path is from the working folder.
func CheckoutPaths(dir string) func(file string) string {
	dir, top := realPath(dir), realPath(".")
	outer := checkoutOf(top)
	if rel, err := filepath.Rel(outer, dir); outer != "" && err == nil && filepath.IsLocal(rel) {
		top = outer // even if dir is in a submodule
	} else {
		top = cmp.Or(checkoutOf(dir), top)
	}
	return func(file string) string {
		path := filepath.Join(dir, filepath.FromSlash(file))
		if rel, err := filepath.Rel(top, path); err == nil {
			path = rel
		}
		return filepath.ToSlash(path)
	}
}

func realPath(dir string) string {
	abs, _ := filepath.Abs(dir)
	resolved, _ := filepath.EvalSymlinks(abs)
	return cmp.Or(resolved, abs, dir)
}

// checkoutOf is the nearest folder at or above dir that has a .git, or empty.
func checkoutOf(dir string) string {
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
		return dir
	}
	if parent := filepath.Dir(dir); parent != dir {
		return checkoutOf(parent)
	}
	return ""
}

// EachFixOnce is for a reader who goes from top to bottom. In a plan, one moved block can be the fix of many findings.
func EachFixOnce(findings []review.Finding) []review.Finding {
	findings = slices.Clone(findings)
	shown := map[[2]string]bool{}
	for i, f := range findings {
		fix := [2]string{f.Plan, f.Fix}
		if f.File == "" && f.Fix != "" && shown[fix] {
			findings[i].Message, findings[i].Fix = f.Message+" The block is shown above.", ""
		}
		shown[fix] = true
	}
	return findings
}

// fullText is all that a finding says, for a format that has one field for it.
func fullText(f review.Finding) string {
	text := f.Message
	if f.Address != "" {
		text = f.Address + ": " + text
	}
	if f.Plan != "" {
		text = f.Plan + ": " + text
	}
	if f.Fix != "" {
		text += "\n\nFix:\n" + strings.TrimSpace(f.Fix)
	}
	if f.Lab != "" {
		text += "\n\nLab: tflab lesson " + f.Lab
	}
	return text
}
