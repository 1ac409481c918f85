package bench

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tflab/content"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/labtest"
	"tflab/labs/internal/spec"
)

// eachLab runs a benchmark for every lab, then prints the median and the worst of each figure that it returns.
func eachLab(b *testing.B, measure func(r *rig, id string) map[string]float64) {
	binary := build(b)
	course, err := spec.Load(content.Course())
	labtest.Must(b, err)
	all := map[string][]float64{}
	for _, lab := range course.Labs() {
		b.Run(lab.ID, func(b *testing.B) {
			for name, figure := range measure(newRig(b, binary), lab.ID) {
				all[name] = append(all[name], figure)
			}
		})
	}
	for name, figures := range all {
		fmt.Printf("over %d labs, %s: median %.2f, worst %.2f\n", len(figures), name, median(figures), slices.Max(figures))
	}
}

// BenchmarkCheck grades each solved lab, interleaved with a bare plan and with the obvious way to grade.
func BenchmarkCheck(b *testing.B) {
	eachLab(b, func(r *rig, id string) map[string]float64 {
		dir, saved := r.solve(content.Course(), id), filepath.Join(r.TempDir(), "plan")
		for r.Loop() {
			r.timed("plan", func() { r.bare(dir, []string{"plan"}) })
			r.timed("obvious", func() {
				r.bare(dir, []string{"init"}, []string{"validate"}, []string{"plan", "-out", saved}, []string{"show", "-json", saved}, []string{"show", "-json"})
			})
			r.edit(dir)
			r.timed("edited", func() { r.tflab("check", id, "--json") })
			r.timed("unchanged", func() { r.tflab("check", id, "--json") })
		}
		return map[string]float64{"edited": r.ratio("edited", "plan"), "unchanged": r.ratio("unchanged", "plan"), "obvious": r.ratio("obvious", "plan")}
	})
}

// BenchmarkStart makes each lab's workspace, interleaved with a bare init and apply of the same code.
func BenchmarkStart(b *testing.B) {
	eachLab(b, func(r *rig, id string) map[string]float64 {
		courses := filepath.Join(r.home, "courses")
		first := firstApply(r, id)
		for r.Loop() {
			labtest.Must(r, os.RemoveAll(courses))
			r.timed("start", func() { r.start(id) })
			dir := r.TempDir()
			labtest.Must(r, filetree.Sync(dir, nil, first, filetree.Quick))
			r.timed("init+apply", func() { r.bare(dir, []string{"init"}, []string{"apply", "-auto-approve"}) })
		}
		var bytes int64
		labtest.Must(r, filepath.WalkDir(courses, func(_ string, entry fs.DirEntry, err error) error {
			if info, infoErr := entry.Info(); infoErr == nil {
				bytes += (info.Size() + 4095) / 4096 * 4096
			}
			return err
		}))
		r.ReportMetric(float64(bytes)/1000, "kB")
		return map[string]float64{"start": r.ratio("start", "init+apply"), "kB": float64(bytes) / 1000}
	})
}

// firstApply is the code that a lab's set-up applies first, with any registry modules in place.
func firstApply(r *rig, id string) filetree.Tree {
	stage := labtest.Stage(r, content.Course(), id)
	if len(stage.Lab.Roots) > 1 {
		r.Skip("its set-up is more than one apply")
	}
	sandbox, err := stage.Open(nil)
	labtest.Must(r, err)
	for _, step := range stage.Lab.Setup.Steps {
		if step.Applies() {
			break
		}
		_, err := sandbox.Step(r.Context(), step)
		labtest.Must(r, err)
	}
	return sandbox.Files().Filter(func(name string) bool { return filepath.Base(name) != ".terraform.lock.hcl" })
}
