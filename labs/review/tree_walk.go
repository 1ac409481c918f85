package review

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tflab/labs/internal/tfconfig"
)

// limits bound a tree. They are checked as it is listed, before anything is parsed.
type limits struct{ entries, files, bytes int64 }

var defaultLimits = limits{entries: 1_000_000, files: 50_000, bytes: 256 << 20}

func (t *tree) overLimit() error {
	const advice = "; review one part at a time"
	switch {
	case t.spent.entries > t.limits.entries:
		return fmt.Errorf("it is over the limit of %d files and folders"+advice, t.limits.entries)
	case t.spent.files > t.limits.files:
		return fmt.Errorf("it is over the limit of %d configuration files"+advice, t.limits.files)
	case t.spent.bytes > t.limits.bytes:
		return fmt.Errorf("it is over the limit of %d MiB of configuration"+advice, t.limits.bytes>>20)
	}
	return nil
}

// walk lists every folder under the top once. It enters no symbolic link: what one leads to is either
// reached by its own name, or is outside the tree and matters only if a module source goes there.
func (t *tree) walk(ctx context.Context) error {
	leadsTo := map[string][]string{} // a folder to its folders and links, and a link to its target
	isLink := map[string]bool{}
	for queue := []string{t.top}; len(queue) > 0; queue = queue[1:] {
		if err := ctx.Err(); err != nil {
			return err
		}
		dir := queue[0]
		entries, err := os.ReadDir(dir)
		if err != nil && dir == t.top {
			return err
		} else if err != nil {
			t.inputFault("unread-file", Error, dir, "This folder was not read: "+errors.Unwrap(err).Error()+".")
		}
		if err := t.admit(dir, entries); err != nil {
			return err
		}
		for _, entry := range entries {
			name := filepath.Join(dir, entry.Name())
			switch {
			case isSkipped(entry.Name()):
			case entry.IsDir():
				queue = append(queue, name)
				leadsTo[dir] = append(leadsTo[dir], name)
			case entry.Name() == terragruntFile:
				t.terragruntFiles = append(t.terragruntFiles, name)
			case entry.Type()&fs.ModeSymlink != 0 && !tfconfig.IsConfig(entry.Name()):
				if target, ok := t.linkTarget(name); ok {
					leadsTo[dir], leadsTo[name], isLink[name] = append(leadsTo[dir], name), []string{target}, true
				}
			case nearlyConfig(entry.Name()):
				t.inputFault("unread-file", Warning, name,
					"The engine doesn't read a file with this name, so a plan deletes whatever only it declares. End its name in .tf.")
			}
		}
	}
	findLoops([]string{t.top}, func(name string) []string { return leadsTo[name] }, func(loop []string, _ int) {
		for _, name := range slices.Backward(loop) {
			if isLink[name] {
				isLink[name] = false // say it once
				t.inputFault("symlink-loop", Info, name, "This symbolic link leads round in a loop. Each folder was reviewed once.")
				return
			}
		}
	})
	return nil
}

func isSkipped(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

// linkTarget is the folder of the tree that a link leads into.
func (t *tree) linkTarget(link string) (string, bool) {
	target, err := realFolder(link)
	switch {
	case errors.Is(err, errLinkLoop):
		t.inputFault("symlink-loop", Info, link, "This symbolic link leads round in a loop, and to no file or folder.")
	case err != nil:
	case within(target, t.top):
		return target, true
	case within(t.top, target):
		return t.top, true
	default:
		t.report.note("%s links to a folder outside the tree, which is reviewed only where a module source leads into it.", t.rel(link))
	}
	return "", false
}

// nearlyConfig spots what Notepad and case-blind file systems make of a configuration file's name.
func nearlyConfig(name string) bool {
	return !tfconfig.IsConfig(name) && tfconfig.IsConfig(strings.TrimSuffix(strings.ToLower(name), ".txt"))
}

// admit counts a directory against the limits, and makes it a folder if it holds configuration.
func (t *tree) admit(dir string, entries []fs.DirEntry) error {
	before, readme := t.spent.files, false
	t.spent.entries += int64(len(entries))
	for _, entry := range entries {
		switch {
		case entry.IsDir():
		case tfconfig.IsConfig(entry.Name()):
			t.spent.files++
			// A file that is unreadable or too large is never parsed, and is reported on its own.
			if info, err := os.Stat(filepath.Join(dir, entry.Name())); err == nil && info.Size() <= tfconfig.MaxFileSize {
				t.spent.bytes += info.Size()
			}
		case strings.HasPrefix(strings.ToLower(entry.Name()), "readme"):
			info, err := os.Stat(filepath.Join(dir, entry.Name()))
			readme = readme || err == nil && info.Size() > 0
		}
	}
	if t.spent.files > before {
		f := &folder{dir: dir, rel: t.rel(dir), readme: readme}
		t.folders, t.byDir[dir] = append(t.folders, f), f
	}
	return t.overLimit()
}

// inputFault reports a file or a link, where there is no code to hold a comment.
func (t *tree) inputFault(rule string, level Level, name, message string) {
	if t.roleByPath(filepath.Dir(name)) == fixture {
		level = Info
	}
	t.report.add(Finding{Rule: rule, Level: level, File: t.rel(name), Message: message})
}
