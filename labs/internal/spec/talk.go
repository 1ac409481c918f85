package spec

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"

	"tflab/labs/internal/safetext"
)

// TalkVersion is the newest version of a talk file that this release reads.
const TalkVersion = 1

// Talk is an instructor's own order of demos and slides.
type Talk struct {
	Title string
	Parts []TalkPart
}

// TalkPart is a slide, or else the demo of a lab or a track.
type TalkPart struct {
	Range hcl.Range
	Slide *TalkSlide
	// ID names the lab or the track. Steps is nil if all of it is played.
	ID    string
	Steps []TalkStep
	// Notes go with the part's first step.
	Notes string
}

// TalkSlide is a slide of the instructor's own. Its text is Markdown.
type TalkSlide struct {
	Title, Text string
	// Lab is the id of a lab that the room can be sent to from here, or empty.
	Lab      string
	LabRange hcl.Range
}

// TalkStep names one step of a lab's demo, or a group of them.
type TalkStep struct {
	Name  string
	Range hcl.Range
}

// ParseTalk reads a talk file. Its error is course.Faults.
func ParseTalk(name string, data []byte) (*Talk, error) {
	r := &reader{}
	body := r.parse(name, data)
	if body == nil || !r.readsTalkVersion(body) {
		return nil, r.err()
	}
	f := r.fields(body, "version title", "slide* demo*")
	talk := &Talk{Title: safetext.Line(f.literal("title"))}
	for _, block := range f.Blocks {
		if block.Type == "slide" {
			talk.Parts = append(talk.Parts, r.talkSlide(block))
		} else {
			talk.Parts = append(talk.Parts, r.talkDemo(block))
		}
	}
	if len(r.faults) == 0 && len(f.Blocks.OfType("demo")) == 0 {
		r.fault(line(name, 1), `this talk plays no lab. Add a block such as demo "ID" {}, with the id of a lab or a track`)
	}
	return talk, r.err()
}

// readsTalkVersion comes before all else, because a newer file may have blocks that would be reported as mistakes.
func (r *reader) readsTalkVersion(body hcl.Body) bool {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "version"}}})
	attr := content.Attributes["version"]
	if attr == nil {
		return true
	}
	var version int
	if gohcl.DecodeExpression(attr.Expr, nil, &version).HasErrors() || version < 1 {
		r.fault(attr.Range, "the version is that of the file's format. Write version = %d, or leave it out", TalkVersion)
	} else if version > TalkVersion {
		r.fault(attr.Range, "this talk has version %d, and this tflab reads up to version %d. Upgrade tflab to play it", version, TalkVersion)
	}
	return len(r.faults) == 0
}

func (r *reader) talkSlide(block *hcl.Block) TalkPart {
	f := r.fields(block.Body, "text lab notes", "")
	slide := &TalkSlide{Title: safetext.Line(block.Labels[0]), Text: f.literal("text"), Lab: f.literal("lab"), LabRange: f.at("lab")}
	if slide.Title == "" {
		r.fault(block.DefRange, `a slide needs a title, as in slide "Welcome" {}`)
	}
	return TalkPart{Range: block.DefRange, Slide: slide, Notes: f.literal("notes")}
}

func (r *reader) talkDemo(block *hcl.Block) TalkPart {
	f := r.fields(block.Body, "steps notes", "")
	part := TalkPart{Range: block.DefRange, ID: safetext.Line(block.Labels[0]), Notes: f.literal("notes")}
	attr := f.Attributes["steps"]
	if attr == nil {
		return part
	}
	items, _ := hcl.ExprList(attr.Expr)
	if len(items) == 0 {
		r.fault(attr.Range, `steps must be a list of names, such as ["intro", "takeaway"]. To play every step, leave it out`)
	}
	for _, item := range items {
		var name string
		if gohcl.DecodeExpression(item, nil, &name).HasErrors() {
			r.fault(item.Range(), `write each step's name in double quotes, as in "intro"`)
		}
		part.Steps = append(part.Steps, TalkStep{Name: strings.ToLower(safetext.Line(name)), Range: item.Range()})
	}
	return part
}

// literal is text, with a fault of its own for a slide that quotes Terraform code.
func (f fields) literal(name string) string {
	if attr := f.Attributes[name]; attr != nil && len(attr.Expr.Variables()) > 0 {
		f.fault(attr.Expr.Variables()[0].SourceRange(), "%s must be plain text in double quotes. To show ${…} in it, write $${…}", name)
		return ""
	}
	return f.text(name)
}
