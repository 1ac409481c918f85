package verify

import (
	"context"
	"path"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflab/internal/textfile"
	"tflab/labs/course"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
)

// Tracks checks what belongs to no lab: the lists, the quizzes, the references and the files for search.
func (v *Verifier) Tracks(ctx context.Context) course.Faults {
	faults := append(v.Course.Unlisted(), lookupFaults(v.Course)...)
	for _, track := range v.Course.Tracks {
		faults = append(faults, parseSamples(path.Join(track.ID, "reference.md"), track.Reference)...)
		for _, q := range v.Course.Quizzes[track.ID] {
			if _, _, err := (&script.Scenes{Engine: v.Session.Engine}).RightChoice(ctx, q); err != nil {
				faults = append(faults, asFaults(q.Range, err)...)
			}
		}
	}
	return faults
}

func samples(lab *spec.Lab) course.Faults {
	faults := parseSamples(path.Join(lab.Track, lab.ID, "lesson.md"), textfile.Decode(lab.Files["lesson.md"].Data))
	faults = append(faults, parseSamples(path.Join(lab.Track, lab.ID, spec.CloudFile), textfile.Decode(lab.Files[spec.CloudFile].Data))...)
	// Tasks, hints and questions are Markdown too, and their fences stand on lines of their own.
	return append(faults, parseSamples(lab.Range.Filename, textfile.Decode(lab.Files["lab.hcl"].Data))...)
}

func parseSamples(file, markdown string) course.Faults {
	var faults course.Faults
	for _, sample := range spec.Samples(markdown) {
		if _, diags := hclsyntax.ParseConfig([]byte(sample.Code), file, hcl.Pos{Line: sample.Line, Column: 1}); diags.HasErrors() {
			faults = append(faults, spec.FaultAt(*diags[0].Subject, "this sample doesn't parse: %s. Fence broken code as `text`", diags[0].Summary))
		}
	}
	return faults
}
