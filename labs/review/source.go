package review

import (
	"net/url"
	"strings"

	getter "github.com/hashicorp/go-getter/v2"
	tfaddr "github.com/hashicorp/terraform-registry-address"
)

// A source is a module's source address, taken apart.
type source struct {
	kind SourceKind
	// location is what is fetched, and subfolder is what follows its "//".
	location, subfolder string
	query               url.Values
}

// gitForms only matches text. The detector for Bitbucket is left out, since it asks that site.
var gitForms = &getter.GitGetter{Detectors: []getter.Detector{new(getter.GitHubDetector), new(getter.GitDetector)}}

// parseSource tries the kinds in Terraform's order.
func parseSource(text string) source {
	whole, subfolder := getter.SourceDirSubdir(text)
	location, query, _ := strings.Cut(whole, "?")
	s := source{kind: SourceOther, location: location, subfolder: subfolder}
	s.query, _ = url.ParseQuery(query) // it keeps the pairs that it can read
	if isLocal(text) {
		s.kind = SourceLocal
	} else if _, err := tfaddr.ParseModuleSource(text); err == nil {
		s.kind = SourceRegistry
	} else if isGit, _ := getter.Detect(&getter.Request{Src: location}, gitForms); isGit || strings.HasPrefix(text, "bitbucket.org/") {
		s.kind = SourceGit
	}
	return s
}
