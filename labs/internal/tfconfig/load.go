package tfconfig

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// MaxFileSize is the size of the largest file that Load parses.
const MaxFileSize = 4 << 20

// IsConfig reports whether an engine reads a file with this base name as configuration.
func IsConfig(name string) bool { return Stem(name) != "" }

// Stem is a configuration file's base name without its extension, and empty for any other name.
func Stem(name string) string {
	// Editors' "#x#" and "x~" have none of these extensions.
	if strings.HasPrefix(name, ".") {
		return ""
	}
	for _, ext := range []string{".tf", ".tf.json", ".tofu", ".tofu.json"} {
		if stem, ok := strings.CutSuffix(name, ext); ok {
			return stem
		}
	}
	return ""
}

// Load reads the module in dir, and never returns nil. A file that doesn't parse is reported, and
// the rest is read. Where x.tofu stands beside x.tf both are read, since either engine may run the code.
func Load(fsys fs.FS, dir string) (*Module, hcl.Diagnostics) {
	m := &Module{Dir: dir}
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		m.Partial = true
		return m, fault(dir, 0, "Unreadable folder", cause(err))
	}
	var diags hcl.Diagnostics
	primary, overrides := newDecoder(m), newDecoder(&Module{})
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || !IsConfig(name) {
			continue
		}
		m.Files = append(m.Files, name)
		into := primary
		if stem := Stem(name); stem == "override" || strings.HasSuffix(stem, "_override") {
			into = overrides
		}
		fileDiags := withSyntax(fsys, path.Join(dir, name), func(body hcl.Body, directives []Directive) {
			m.Directives = append(m.Directives, directives...)
			into.file(body)
		})
		diags, m.Partial = append(diags, fileDiags...), m.Partial || fileDiags.HasErrors()
	}
	m.override(overrides.m)
	for i, call := range m.Calls {
		m.Calls[i].PassedOn = primary.passedOn[call.Name] || overrides.passedOn[call.Name]
	}
	return m, diags.Extend(primary.diags).Extend(overrides.diags)
}

func readFile(fsys fs.FS, name string) ([]byte, error) {
	// Opening a named pipe would block.
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	src, err := io.ReadAll(io.LimitReader(f, MaxFileSize+1))
	if len(src) > MaxFileSize {
		return nil, fmt.Errorf("it is over the limit of %d MiB; split it into smaller files", MaxFileSize>>20)
	}
	return src, err
}

// cause words an error as a sentence, without the path that the diagnostic already has.
func cause(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Sprintf("It was not read: %v.", err)
}

func fault(file string, line int, summary, detail string) hcl.Diagnostics {
	pos := hcl.Pos{Line: line, Column: 1}
	return hcl.Diagnostics{{
		Severity: hcl.DiagError, Summary: summary, Detail: detail,
		Subject: &hcl.Range{Filename: file, Start: pos, End: pos},
	}}
}
