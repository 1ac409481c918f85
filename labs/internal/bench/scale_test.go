package bench

import (
	"fmt"
	"strings"
	"testing"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/labtest"
)

// generate writes a course of some labs, each of some files, and gives the flags that play it.
func generate(r *rig, labs, resources int) []string {
	files := filetree.Tree{"course.hcl": filetree.Text(fmt.Sprintf("format = 1\nid = \"c%d-%d\"\ntitle = \"C\"\ntracks = [\"t\"]\n", labs, resources))}
	var ids, code strings.Builder
	for n := range resources {
		fmt.Fprintf(&code, "resource \"local_file\" \"f%d\" {\nfilename = \"out/%[1]d\"\ncontent = \"x\"\n}\n", n)
	}
	for n := range labs {
		fmt.Fprintf(&ids, "\"lab-%d\",", n)
		dir := fmt.Sprintf("t/lab-%d/", n)
		files[dir+"lesson.md"] = filetree.Text("# Lab\n\nSummary.\n\n## Step\n\n" + strings.Repeat("A line of the lesson.\n", 100))
		files[dir+"starter/main.tf"] = filetree.Text(code.String())
		files[dir+"lab.hcl"] = filetree.Text(`task = "None."
			check "same" {
				title     = "Nothing changed"
				condition = plan.empty && length(disturbed()) == 0 && intact("out")
				failure   = "Something did."
			}
			solution "none" {}`)
	}
	files["t/track.hcl"] = filetree.Text("title = \"T\"\nlabs = [" + ids.String() + "]\n")
	dir := r.TempDir()
	labtest.Must(r, filetree.Sync(dir, nil, files, filetree.Quick))
	return []string{"--trust", "--course", dir}
}

// BenchmarkGrowth compares ten times the resources, and ten times the labs, with the usual sizes.
func BenchmarkGrowth(b *testing.B) {
	r := newRig(b, build(b))
	courses := map[string][]string{"1x": generate(r, 27, 20), "10x-resources": generate(r, 27, 200), "10x-labs": generate(r, 270, 20)}
	for b.Loop() {
		for size, flags := range courses {
			r.edit(r.start(append(flags, "lab-0")...))
			r.timed("check-"+size, func() { r.tflab(append(flags, "check", "lab-0")...) })
			r.timed("unchanged-"+size, func() { r.tflab(append(flags, "check", "lab-0")...) })
			r.timed("list-"+size, func() { r.tflab(append(flags, "list")...) })
		}
	}
	r.ratio("check-10x-resources", "check-1x")
	r.ratio("unchanged-10x-resources", "unchanged-1x")
	r.ratio("check-10x-labs", "check-1x")
	r.ratio("list-10x-labs", "list-1x")
}
