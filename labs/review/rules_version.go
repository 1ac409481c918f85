package review

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tflab/labs/internal/tfconfig"
)

var (
	exactVersion = regexp.MustCompile(`^\s*=?\s*v?\d+(\.\d+)*([-+][\w.+-]+)?\s*$`)
	// fixedRef is a commit, or what looks like a tag: v1, 2024-05-01, 1.2.0-rc.1 or network/v1.2.
	fixedRef = regexp.MustCompile(`^([0-9a-fA-F]{6,64}|(refs/)?tags/.+|v?\d[\d._-]*|(.*[-_/@])?v\d+|(.*[^\d.])?\d+(\.\d+)+([-+_]?[a-zA-Z\d][\w.+-]*)?)$`)
	// usualBranch overrules it, for names such as release/1.2.
	usualBranch = regexp.MustCompile(`^((refs/)?heads/|(feature|feat|fix|bugfix|hotfix)/|releases?/v?\d+(\.\d+)?$)`)
	// movingArchive is the address of an archive of a branch, or of the latest release.
	movingArchive = regexp.MustCompile(`/refs/heads/|/(main|master|HEAD|latest)(/|\.zip$|\.tar\.gz$|\.tgz$)`)
)

func (t *tree) versionRange(f *folder) {
	for _, call := range f.Calls {
		s := parseSource(call.Source)
		if s.kind != SourceRegistry && call.Source != "" && call.Version != "" {
			t.flag(f, ruleVersionUnusable, Error, "module."+call.Name, call.Range,
				"Only a module from a registry can have a version, so init fails. Delete the version argument. To pin a git source, add ?ref= with a tag or a commit.")
			continue
		}
		level, fault, advice := unpinned(call, s)
		if f.role == module {
			level = Info
		}
		if fault != "" {
			t.flag(f, ruleVersion, level, "module."+call.Name, call.Range,
				fault+" The lock file doesn't cover modules, so a fresh init can fetch other code. "+advice)
		}
	}
}

// unpinned says how a call can get other code tomorrow, if it can. It never quotes a URL, which can hold a token or a key.
func unpinned(call tfconfig.Call, s source) (level Level, fault, advice string) {
	ref := s.query.Get("ref")
	switch {
	case s.kind == SourceLocal:
	case s.kind == SourceRegistry && !call.HasVersion:
		return Warning, "The call to " + call.Source + " has no version.", "Pin an exact one."
	case s.kind == SourceRegistry:
		if call.Version != "" && !slices.ContainsFunc(strings.Split(call.Version, ","), exactVersion.MatchString) {
			return Warning, fmt.Sprintf("The version of %s is a range, %q.", call.Source, call.Version), "Pin an exact one."
		}
	case s.kind == SourceGit && ref == "":
		return Warning, "The git source has no ref.", "Add ?ref= with a tag or a commit."
	case s.kind == SourceGit:
		// Only the repository knows whether a name is a branch or a tag.
		if usualBranch.MatchString(ref) || !fixedRef.MatchString(ref) {
			return Info, fmt.Sprintf("The git source follows %q, which looks like a branch.", ref), "Name a tag or a commit."
		}
	case strings.HasPrefix(s.location, "hg::") && ref == "" && s.query.Get("rev") == "":
		return Warning, "The Mercurial source names no revision.", "Name a tag or a commit."
	case movingArchive.MatchString(s.location) && !s.query.Has("checksum") && !s.query.Has("version"):
		return Info, "The source looks like an archive of a branch, or of the latest release.", "Name the archive of one release."
	}
	return "", "", ""
}
