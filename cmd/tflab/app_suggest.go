package main

import (
	"fmt"
	"os"
	"regexp"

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
