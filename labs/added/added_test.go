package added

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tflab/content"
	"tflab/labs/home"
	"tflab/labs/internal/coursepack"
	"tflab/labs/internal/filetree"
	"tflab/labs/tutor"
)

// ids are those of a small course with one of everything.
type ids struct{ course, track, lab, topic, drill string }

var mine = ids{"mine", "own", "own-lab", "own-topic", "own-drill"}

func (c ids) files() filetree.Tree {
	lab := `task = "Apply."
check "done" {
  title     = "It is done"
  condition = plan.empty
  failure   = "It is not."
  hints     = ["Apply."]
}
solution "apply" {
  title = "Apply"
  tf "apply" {}
}`
	files := filetree.Tree{}
	for name, text := range map[string]string{
		"course.hcl":                "format = 1\nid = \"COURSE\"\ntitle = \"Title\"\ntracks = [\"TRACK\"]",
		"TRACK/track.hcl":           "title = \"Track\"\nlabs = [\"LAB\"]",
		"TRACK/LAB/lesson.md":       "# Lab\n\nSummary.\n\n## Step\n\nText.",
		"TRACK/LAB/lab.hcl":         lab,
		"TRACK/LAB/starter/main.tf": `resource "terraform_data" "a" {}`,

		"_drills/topics.hcl":            "topic \"TOPIC\" {\ntitle = \"Topic\"\nlabs = [\"LAB\"]\n}",
		"_drills/DRILL/drill.hcl":       "kind = \"fix\"\ntopic = \"TOPIC\"\ncase \"only\" {}",
		"_drills/DRILL/lab.hcl":         lab,
		"_drills/DRILL/starter/main.tf": `resource "terraform_data" "a" {}`,
	} {
		fill := strings.NewReplacer("COURSE", c.course, "TRACK", c.track, "LAB", c.lab, "TOPIC", c.topic, "DRILL", c.drill).Replace
		files[fill(name)] = filetree.Text(fill(text) + "\n")
	}
	return files
}

func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func packOf(files filetree.Tree) *Pack {
	return must(Decode("pack", must(coursepack.Format.Encode(files))))
}

func folderOf(t *testing.T, files filetree.Tree) string {
	dir := t.TempDir()
	check(t, filetree.Sync(dir, nil, files, filetree.Quick))
	return dir
}

func newCourses(t testing.TB) Courses { return Courses{home.Dir(t.TempDir()), content.Course()} }

func (c Courses) open() *tutor.Tutor {
	return must(tutor.Open(tutor.Options{Home: c.Home, Course: c.BuiltIn, WithAdded: true}))
}

func TestAPackDependsOnlyOnTheCoursesOwnFiles(t *testing.T) {
	littered := mine.files()
	for _, name := range []string{
		".git/config", ".env", "mine.course", "_draft/track.hcl", "own/_draft/lab.hcl", "own/unlisted/lab.hcl", "own/own-lab/.lab.hcl.swp",
		"own/own-lab/lab.hcl~", "own/own-lab/starter/.terraform/modules/modules.json", "own/own-lab/starter/._main.tf", "_drills/.DS_Store",
	} {
		littered[name] = filetree.Text("litter")
	}
	dir := folderOf(t, littered)
	check(t, os.Chmod(filepath.Join(dir, "course.hcl"), 0o755))
	check(t, os.Chtimes(filepath.Join(dir, "course.hcl"), time.Unix(1, 0), time.Unix(1, 0)))
	got := must(Read(dir))
	if !bytes.Equal(got.Bytes(), packOf(mine.files()).Bytes()) {
		t.Errorf("the packs differ at %v", got.files.Changed(mine.files()))
	}
	if len(got.Unlisted) != 1 || got.Unlisted[0].File != "own/unlisted/lab.hcl" {
		t.Errorf("the unlisted labs are %v", got.Unlisted)
	}
}

func TestALinkIsPackedAsACopyUnlessItLeavesTheCourse(t *testing.T) {
	for target, refusal := range map[string]string{
		"main.tf": "", "../../../../secret": "no path may leave the course's folder", filepath.Join(t.TempDir(), "x"): "no path may leave", "gone": "not a file",
	} {
		dir := folderOf(t, mine.files())
		if err := os.Symlink(target, filepath.Join(dir, "own", "own-lab", "starter", "link")); err != nil {
			t.Skip(err)
		}
		if p, err := Read(dir); refusal != "" {
			wantError(t, err, refusal)
		} else if err != nil || !strings.Contains(string(p.files["own/own-lab/starter/link"].Data), "terraform_data") {
			t.Errorf("a link inside the course was not copied: %v", err)
		}
	}
}

func TestABadPackIsRefusedWithItsCause(t *testing.T) {
	with := func(name string, file filetree.File) []byte {
		files := mine.files()
		files[name] = file
		return must(coursepack.Format.Encode(files))
	}
	for cause, packed := range map[string][]byte{
		`leaves its folder, "../x"`:     with("../x", filetree.Text("")),
		`leaves its folder, "/x"`:       with("/x", filetree.Text("")),
		`leaves its folder, "..\\x"`:    with(`..\x`, filetree.Text("")),
		`holds a link, "x"`:             with("x", filetree.File{Data: []byte("/"), Mode: fs.ModeSymlink}),
		"own/own-lab/lab.hcl:1":         with("own/own-lab/lab.hcl", filetree.Text("{")),
		"glossary.hcl:1":                with("glossary.hcl", filetree.Text("{")),
		"upgrade tflab for a newer":     with("course.hcl", filetree.Text("format = 2")),
		"written by a newer tflab":      must(filetree.Format{Name: coursepack.Format.Name, Version: 2}.Encode(mine.files())),
		"is not a packed course":        []byte("PK\x03\x04 and the rest of a zip file"),
		"`tflab course pack DIR FILE` ": must(filetree.Format{Name: "tflab snapshot", Version: 1}.Encode(mine.files())),
	} {
		_, err := Decode("pack", packed)
		wantError(t, err, cause)
	}
	whole := packOf(mine.files())
	for i := range whole.packed {
		_, err := Decode("pack", whole.packed[:i])
		wantError(t, err, "is damaged")
		flipped := slices.Clone(whole.packed)
		flipped[i] ^= 0x10
		if p, err := Decode("pack", flipped); err == nil && !p.Same(whole) {
			t.Errorf("a change to byte %d went unnoticed", i)
		}
	}
}

func TestSaveReplacesOnlyAPack(t *testing.T) {
	dir, p := folderOf(t, mine.files()), packOf(mine.files())
	check(t, p.Save(filepath.Join(dir, "new")))
	check(t, p.Save(filepath.Join(dir, "new")))
	wantError(t, p.Save(filepath.Join(dir, "course.hcl")), "is there already")
	wantError(t, p.Save(filepath.Join(dir, "own")), "is there already")
	wantError(t, p.Save(filepath.Join(dir, "no", "such")), "a folder that you can write to")
}

func TestAClashIsRefusedAndChangesNothing(t *testing.T) {
	c := newCourses(t)
	check(t, c.Add(packOf(mine.files())))
	before, topic := must(filetree.Read(string(c.Home))), c.open().Course().Topics[0].ID
	drill := filepath.Base(filepath.Dir(must(fs.Glob(c.BuiltIn, "_drills/*/drill.hcl"))[0]))
	harmless := packOf(ids{"v", "w", "x", "y", "z"}.files())
	for clashing, cause := range map[ids]string{
		{"tflab", "t", "l", "p", "d"}:             `course id "tflab" is taken by the built-in course`,
		{"c", "removed", "l", "p", "d"}:           `track id "removed" is taken by a track of the built-in course`,
		{"c", "t", "removed", "p", "d"}:           `lab id "removed" is taken by a track of the built-in course`,
		{"c", "t", "removed-hand-over", "p", "d"}: `taken by a lab of the built-in course`,
		{"c", "t", "l", topic, "d"}:               `taken by a topic of the built-in course`,
		{"c", "t", "l", "p", drill}:               `taken by a drill of the built-in course`,
		{"c", "t", "sandbox", "p", "d"}:           `taken by the sandbox`,
		{"c", "own", "l", "p", "d"}:               `taken by a track of the course mine`,
		{"c", "t", "own-lab", "p", "d"}:           `taken by a lab of the course mine`,
		{"c", "t", "l", "own-topic", "d"}:         `taken by a topic of the course mine`,
		{"c", "t", "l", "p", "own-drill"}:         `taken by a drill of the course mine`,
		{"c", "t", "x", "p", "d"}:                 `taken by a lab of the course v`,
	} {
		wantError(t, c.Add(harmless, packOf(clashing.files())), cause)
	}
	if changed := must(filetree.Read(string(c.Home))).Changed(before); len(changed) > 0 {
		t.Errorf("these changed: %v", changed)
	}
}

func TestAStoredPackOfANewerTflabIsLeftUntouched(t *testing.T) {
	c, newer := newCourses(t), must(filetree.Format{Name: coursepack.Format.Name, Version: 2}.Encode(mine.files()))
	check(t, filetree.Atomic(c.path("mine"), filetree.File{Data: newer, Mode: 0o644}))
	wantError(t, c.Add(packOf(mine.files())), "newer tflab")
	if !bytes.Equal(must(os.ReadFile(c.path("mine"))), newer) || !strings.Contains(must(c.List())[1].Problem, "newer tflab") {
		t.Errorf("the pack was changed, or is not reported: %+v", must(c.List()))
	}
}

func TestALaterReleaseThatTakesAnIDInheritsNothing(t *testing.T) {
	c := newCourses(t)
	check(t, c.Add(packOf(mine.files())))
	check(t, c.open().Bookmark("own-lab", 7, false))
	later := Courses{c.Home, ids{"tflab", "t", "own-lab", "p", "d"}.files().FS()}.open()
	if notices := later.Notices(); len(notices) != 1 || !strings.Contains(notices[0], `mine is left out: the lab id "own-lab" is taken`) {
		t.Errorf("the notices are %q", notices)
	}
	if step := must(later.Progress()).Labs["own-lab"].Step; step != 0 {
		t.Errorf("the built-in lab is at step %d", step)
	}
	check(t, later.Bookmark("own-lab", 2, false))
	check(t, c.open().Bookmark("own-lab", 8, false))
	if added, builtIn := must(c.open().Progress()).Labs["own-lab"].Step, must(later.Progress()).Labs["own-lab"].Step; added != 8 || builtIn != 2 {
		t.Errorf("the added lab is at step %d, and the built-in one at %d", added, builtIn)
	}
}

func TestAnAddedCoursesProgressFileNeverStopsTheRest(t *testing.T) {
	for text, notice := range map[string]string{`{"version": 99}`: "mine is left out", `{"vers`: "progress file was damaged"} {
		c := newCourses(t)
		check(t, c.Add(packOf(mine.files())))
		dir, _ := c.Work("mine")
		check(t, filetree.Atomic(filepath.Join(dir, "progress.json"), filetree.Text(text)))
		teacher := c.open()
		check(t, teacher.Bookmark("intro-first-apply", 3, false))
		if notices := teacher.Notices(); len(notices) != 1 || !strings.Contains(notices[0], notice) {
			t.Errorf("%s gives the notices %q", text, notices)
		}
		if step := must(teacher.Progress()).Labs["intro-first-apply"].Step; step != 3 {
			t.Errorf("with %s, the built-in lab is at step %d", text, step)
		}
	}
}

func TestAnAddedCoursesDrillsComeAndGoWithIt(t *testing.T) {
	c := newCourses(t)
	seeded := func() (drills []string) {
		teacher := c.open()
		for seed := range int64(5) {
			drills = append(drills, must(teacher.Session(t.Context(), tutor.PracticeOptions{Seed: &seed}))...)
		}
		return drills
	}
	before := seeded()
	check(t, c.Add(packOf(mine.files())))
	if after := seeded(); !slices.Equal(before, after) {
		t.Errorf("the seeds gave %v, and now give %v", before, after)
	}
	teacher := c.open()
	drill := must(teacher.Session(t.Context(), tutor.PracticeOptions{Topic: "own-topic"}))[0]
	check(t, teacher.Bookmark(drill, 0, true))
	recorded := func() []string { return slices.Collect(maps.Keys(must(c.open().Progress()).Drills)) }
	check(t, c.Remove("mine"))
	if got := recorded(); len(got) > 0 {
		t.Errorf("a removed course's drills are still listed: %v", got)
	}
	check(t, c.Add(packOf(mine.files())))
	if got := recorded(); !slices.Equal(got, []string{drill}) {
		t.Errorf("the drills are %v, want %s", got, drill)
	}
}

// BenchmarkOpen gives the time to open the course with ten added labs, as a multiple of the time with none.
func BenchmarkOpen(b *testing.B) {
	bare, c, files := newCourses(b), newCourses(b), mine.files()
	labs := must(filetree.FromFS(content.Course()))
	var names []string
	for _, lab := range bare.open().Course().Labs()[:10] {
		names = append(names, `"own-`+lab.ID+`"`)
		for name, file := range labs.Sub(lab.Track + "/" + lab.ID) {
			files["own/own-"+lab.ID+"/"+name] = file
		}
	}
	files["own/track.hcl"] = filetree.Text("title = \"Track\"\nlabs = [\"own-lab\", " + strings.Join(names[1:], ", ") + "]\n")
	check(b, c.Add(packOf(files.Take(labs, func(name string) bool { return filetree.Under(name, "_shared") }))))
	var without, with time.Duration
	for b.Loop() {
		start := time.Now()
		bare.open()
		middle := time.Now()
		c.open()
		without, with = without+middle.Sub(start), with+time.Since(middle)
	}
	b.ReportMetric(float64(with)/float64(without), "ratio")
	b.ReportMetric((with-without).Seconds()*1000/float64(b.N), "added-ms")
}
