package main

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/kballard/go-shellquote"
)

// suggestion matches the start of a quoted or set-off command whose meaning depends on the course.
var suggestion = regexp.MustCompile("(`|  |: )tflab(`| (?:list|lesson|answer|start|tf|shell|check|hint|solution|quiz|reference|summary|undo|redo|reset|history|restore|demo|class)\\b)")

// onCourse makes the commands that a message suggests mean the course in use.
func (a *app) onCourse(message string) string {
	if a.course == "" || os.Getenv("TFLAB_LAB") != "" { // in a lab's shell, tflab has the flag already
		return message
	}
	return suggestion.ReplaceAllStringFunc(message, func(match string) string {
		parts := suggestion.FindStringSubmatch(match)
		return parts[1] + "tflab --course " + shellquote.Join(a.course) + parts[2]
	})
}

// advise prints a message that suggests a command.
func (a *app) advise(format string, args ...any) {
	fmt.Fprint(a.out, a.onCourse(fmt.Sprintf(format, args...)))
}

var engineCommand = regexp.MustCompile("`(terraform|tofu) \\w")

// howToRun follows advice to run the engine. Typed as it stands, that would be the user's own, without the lab's providers and modules.
func (a *app) howToRun(w io.Writer, id string, advice ...string) {
	if m := engineCommand.FindStringSubmatch(strings.Join(advice, "\n")); m != nil && os.Getenv("TFLAB_LAB") == "" {
		fmt.Fprint(w, a.onCourse(fmt.Sprintf("\nFor `%s`, type `tflab tf %s --`.\n", m[1], id)))
	}
}
