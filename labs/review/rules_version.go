package review

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var (
	// [HOST/]NAMESPACE/NAME/SYSTEM[//FOLDER]
	registrySource = regexp.MustCompile(`^([^/:@.][^/:@]*\.[^/:@]+(:\d+)?/)?[\w-]+/[\w-]+/[0-9a-z]+(//.*)?$`)
	gitSource      = regexp.MustCompile(`^(git::|git@|github\.com/|bitbucket\.org/)`)
	exactVersion   = regexp.MustCompile(`^\s*=?\s*v?\d+(\.\d+)*([-+][\w.+-]+)?\s*$`)
)

// versionRange never quotes a git source, which can hold a token or a key.
func (t *tree) versionRange(f *folder) {
	const why = " The lock file doesn't cover modules, so a fresh init can fetch other code."
	for _, call := range f.Calls {
		level, message := Warning, ""
		switch {
		case gitSource.MatchString(call.Source):
			_, query, _ := strings.Cut(call.Source, "?")
			values, _ := url.ParseQuery(query) // it keeps the pairs that it can read
			switch ref := values.Get("ref"); ref {
			case "":
				message = "The git source has no ref." + why + " Add ?ref= with a tag or a commit."
			case "main", "master", "HEAD":
				level, message = Info, "The git source follows "+ref+", which moves."+why+" Name a tag or a commit."
			}
		case !registrySource.MatchString(call.Source):
		case !call.HasVersion:
			message = "The call to " + call.Source + " has no version." + why + " Pin an exact one."
		case call.Version != "" && !slices.ContainsFunc(strings.Split(call.Version, ","), exactVersion.MatchString):
			message = fmt.Sprintf("The version of %s is a range, %q.", call.Source, call.Version) + why + " Pin an exact one."
		}
		if f.role == module {
			level = Info
		}
		if message != "" {
			t.flag(f, ruleVersion, level, "module."+call.Name, call.Range, message)
		}
	}
}
