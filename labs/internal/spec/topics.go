package spec

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tflab/labs/course"
)

// DrillsFolder holds a course's topics, the values that its drills share, and a folder for each template.
const DrillsFolder = "_drills"

const topicsFile = DrillsFolder + "/topics.hcl"

func (c *Course) loadTopics(r *reader, labs []string) {
	if !c.has(topicsFile) {
		return
	}
	body := r.parseFile(c.files, topicsFile, line(topicsFile, 1))
	if body == nil {
		return
	}
	var ids []string
	for _, block := range r.fields(body, "", "topic*").Blocks {
		if r.id(block.DefRange, "topic", block.Labels[0], &ids) {
			c.Topics = append(c.Topics, c.topic(r, block, labs))
		}
	}
}

func (c *Course) topic(r *reader, block *hcl.Block, labs []string) *course.Topic {
	f := r.fields(block.Body, "title! labs! quiz", "")
	topic := &course.Topic{ID: block.Labels[0], Title: f.text("title"), Quiz: map[string][]string{}}
	for _, id := range f.texts("labs") {
		if lab, err := c.Lab(id); r.known(f.at("labs"), "lab", id, labs) && err == nil {
			topic.Labs = append(topic.Labs, lab)
		}
	}
	var questions []string
	for _, track := range c.Tracks {
		for _, q := range track.Quiz {
			questions = append(questions, track.ID+"/"+q.ID)
		}
	}
	for _, name := range f.texts("quiz") {
		if track, id, _ := strings.Cut(name, "/"); r.known(f.at("quiz"), "quiz question", name, questions) && !slices.Contains(topic.Quiz[track], id) {
			topic.Quiz[track] = append(topic.Quiz[track], id)
		}
	}
	return topic
}
