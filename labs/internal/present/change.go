package present

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/modtree"
	"tflab/labs/internal/safetext"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// code answers what the configuration says of an address.
type code struct{ declared, removed []string }

func newCode(world evidence.World) code {
	tree := modtree.Load(world.Files)
	return code{tree.Declared(), tree.Removed()}
}

var instanceKeys = regexp.MustCompile(`\[("(\\.|[^"\\])*"|\d+)\]`)

func (c code) says(address string) string {
	block := instanceKeys.ReplaceAllString(address, "")
	switch {
	case slices.Contains(c.declared, block):
		return "declared"
	case slices.ContainsFunc(c.removed, func(from string) bool { return modtree.Covers(from, block) }):
		return "removed"
	}
	return ""
}

var effects = map[engine.Action]struct{ symbol, state, disk string }{
	engine.Create:  {"+", "joins", "writes"},
	engine.Update:  {"~", "changes", "keeps"},
	engine.Replace: {"-/+", "new object", "rewrites"},
	engine.Delete:  {"-", "leaves", "deletes"},
	engine.Forget:  {".", "leaves", "keeps"},
	engine.Move:    {">", "renamed", "keeps"},
	engine.Import:  {"<", "joins", "keeps"},
}

func change(c engine.Change, run *evidence.Run, code code, applied bool) outcome.Change {
	effect, values := effects[c.Action], cmp.Or(c.Values, &engine.Values{})
	out := outcome.Change{
		Symbol: effect.symbol, Action: string(c.Action), Address: safetext.Line(c.Address), State: effect.state,
		Code:     map[string]string{"declared": "declared", "removed": "removed", "": "no block"}[code.says(c.Address)],
		Destroys: c.Action == engine.Delete || c.Action == engine.Replace,
	}
	if strings.Contains(c.Reason, "each_key") || strings.Contains(c.Reason, "count_index") || strings.Contains(c.Reason, "wrong_repetition") {
		out.Code = "key gone"
	}
	if values.CreateFirst {
		out.Symbol = "+/-"
	} else if c.Action == engine.Replace && c.Values == nil {
		out.Symbol = "±" // only a saved plan has the order
	}
	was, existed := run.Before.State.Find(cmp.Or(c.MovedFrom, c.Address))
	now, _ := run.After.State.Find(c.Address)
	old, fresh := cmp.Or(values.Before.Filename(), was.Attributes.Filename()), values.After.Filename()
	if applied {
		fresh = cmp.Or(fresh, now.Attributes.Filename())
	}
	old, fresh = cleanPath(old), cleanPath(fresh)
	switch {
	case old == "" && fresh == "":
		out.Disk = "no file"
		if strings.Contains(c.Address, "local_") {
			out.Disk = "writes a file"
		}
	case c.Action == engine.Replace && c.Values == nil && fresh == "":
		out.Disk = "deletes " + old // a refused plan has no values
	case c.Action == engine.Replace && old != fresh:
		out.Disk = "deletes " + old
		out.Notes = append(out.Notes, "writes "+cmp.Or(fresh, "a new name"))
	case c.Action == engine.Replace && values.CreateFirst:
		out.Disk = "deletes " + old
		out.Notes = append(out.Notes, "old and new share one filename")
	case c.Action == engine.Create:
		out.Disk = "writes " + cmp.Or(fresh, old)
	default:
		out.Disk = effect.disk + " " + cmp.Or(old, fresh)
	}
	if c.Action == engine.Create && existed {
		out.State = "new object"
		out.Notes = append(out.Notes, "its file is gone or was edited, so the engine counts it as deleted")
	}
	out.Notes = append(why(c, values), out.Notes...)
	for i, note := range out.Notes {
		out.Notes[i] = safetext.Line(note)
	}
	return out
}

func cleanPath(name string) string {
	if name == "" {
		return ""
	}
	return safetext.Line(path.Clean(strings.ReplaceAll(name, `\`, "/")))
}

func why(c engine.Change, values *engine.Values) []string {
	var notes []string
	if c.MovedFrom != "" {
		notes = append(notes, "was "+c.MovedFrom)
	}
	if c.Importing && c.Action != engine.Import {
		notes = append(notes, "imported first")
	}
	if c.Deposed {
		notes = append(notes, "a deposed object, left by a replacement that failed")
	}
	reason := map[string]string{
		"replace_by_triggers": "replace_triggered_by fired", "replace_by_request": "-replace asked for it", "replace_because_tainted": "it is tainted",
	}[c.Reason]
	if reason == "" && len(values.Forcing) > 0 {
		reason = "forced by " + english.WordSeries(values.Forcing, "and")
	}
	if c.Action == engine.Replace && c.Values != nil {
		notes = append(notes, map[bool]string{true: "creates first", false: "destroys first"}[values.CreateFirst])
	}
	if reason != "" {
		notes = append(notes, reason)
	}
	if c.Action == engine.Update {
		notes = append(notes, differences("", values.Before, values.After)...)
	}
	return notes
}

// differences lists the known values that change.
func differences(prefix string, before, after map[string]any) []string {
	var found []string
	for _, name := range slices.Sorted(maps.Keys(after)) {
		was, wasMap := before[name].(map[string]any)
		now, nowMap := after[name].(map[string]any)
		if wasMap && nowMap {
			found = append(found, differences(prefix+name+".", was, now)...)
		} else if !reflect.DeepEqual(before[name], after[name]) {
			found = append(found, fmt.Sprintf("%s%s: %s → %s", prefix, name, brief(before[name]), brief(after[name])))
		}
	}
	return found
}

func brief(value any) string {
	text, isText := value.(string)
	if !isText {
		encoded, _ := json.Marshal(value)
		text = string(encoded)
	}
	if runes := []rune(safetext.Line(text)); len(runes) > 30 {
		return string(runes[:29]) + "…"
	}
	return safetext.Line(text)
}
