package codereview

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// A target is a folder to review, and the git revision to compare it with, if any.
type target struct{ dir, since string }

func (t target) String() string {
	if t.since == "" {
		return filepath.Base(t.dir)
	}
	return filepath.Base(t.dir) + " since " + t.since
}

// A form asks for a target.
type form struct {
	folder, revision ui.Field
	onRevision       bool
}

var (
	submit     = ui.Relabel(ui.Enter, "review")
	otherField = ui.Key("other field", "tab", "shift+tab", "up", "down")
	clearField = ui.Key("clear", "ctrl+u")
	leaveForm  = ui.Key("back", "esc")
)

func newForm() form {
	f := form{folder: ui.NewField("› "), revision: ui.NewField("› ")}
	f.folder.CharLimit = 4096
	dir, _ := os.Getwd()
	f.folder.SetValue(dir)
	return f
}

func (f *form) update(msg tea.Msg) {
	switch {
	case ui.Pressed(msg, otherField):
		f.onRevision = !f.onRevision
	case f.onRevision:
		f.revision.Update(msg)
	default:
		f.folder.Update(msg)
	}
}

// target reads the folder as a shell would: a file manager pastes it in quotes, and people type ~ for their home.
func (f *form) target() target {
	dir := strings.Trim(strings.TrimSpace(f.folder.Value()), `"'`)
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(dir)+"/", "~/") {
		dir = home + dir[1:]
	}
	abs, _ := filepath.Abs(dir)
	return target{cmp.Or(abs, dir), strings.TrimSpace(f.revision.Value())}
}

func (f *form) lines(width int) []string {
	width = min(width, ui.ReadingWidth)
	field := func(title string, field *ui.Field, active bool) []string {
		if active {
			return []string{theme.Bold.Render(title), field.Line(width)}
		}
		return []string{theme.Bold.Render(title), "  " + cutLeft(cmp.Or(field.Value(), theme.Dim.Render("none")), width-2)}
	}
	return draw.Stack(
		field("Folder", &f.folder, !f.onRevision),
		field("Git revision to compare with (optional)", &f.revision, f.onRevision),
		draw.Wrap("The review looks for the mistakes that the course teaches, in every module under the folder. It only reads files, and does not run Terraform.", width),
		draw.Wrap(draw.Inline("With a revision, such as `HEAD` or `origin/main`, it also finds resources that were renamed or deleted with no `moved` or `removed` block.", theme.Plain), width),
	)
}
