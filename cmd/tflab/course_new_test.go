package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestWritingALab does what the page says: it runs each sh block, and saves each block that follows a file's name.
func TestWritingALab(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "writing-a-lab.md"))
	if err != nil {
		t.Fatal(err)
	}
	author, dir, printed := newLaptop(t, ""), t.TempDir(), ""
	blocks := regexp.MustCompile("(?ms)^(?:(Add to )?`([^`\n]+)`:\n\n)?(?:````\\w+\n(.*?)^````|```(\\w+)\n(.*?)^```)$")
	for _, m := range blocks.FindAllStringSubmatch(string(page), -1) {
		adds, name, isShell, text := m[1] != "", filepath.Join(dir, m[2]), m[4] == "sh", m[3]+m[5]
		switch {
		case isShell:
			for line := range strings.Lines(text) {
				cmd := author.command(strings.Fields(strings.TrimPrefix(line, "tflab"))...)
				cmd.Dir = dir
				out, err := cmd.CombinedOutput()
				printed += string(out)
				if err != nil {
					t.Fatalf("%s%v\n%s", line, err, out)
				}
			}
		case m[2] == "":
			t.Fatalf("this block follows no file's name:\n%s", text)
		default:
			if before, _ := os.ReadFile(name); adds {
				text = string(before) + "\n" + text
			}
			if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, want := range []string{"ok      basics-rename", "Answer: b)", "FAIL    The id survives", "moved here, same object", "steps went as their scripts expect"} {
		if !strings.Contains(printed, want) {
			t.Errorf("the page's commands never printed %q:\n%s", want, printed)
		}
	}
}

func TestCourseID(t *testing.T) {
	for name, want := range map[string]string{
		"My Course (2)": "my-course-2", "_draft": "draft", "日本語": "my-course", "a_b.c": "a_b-c", strings.Repeat("x", 70): strings.Repeat("x", 64),
	} {
		if got := courseID(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}

// TestWritingDrills adds the files of docs/drills.md to a new course.
func TestWritingDrills(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "drills.md"))
	if err != nil {
		t.Fatal(err)
	}
	author, dir := newLaptop(t, ""), filepath.Join(t.TempDir(), "mine")
	author.run(0, "course", "new", dir)
	for _, m := range regexp.MustCompile("(?ms)^```terraform\n# (\\S+)\n(.*?)^```$").FindAllStringSubmatch(string(page), -1) {
		name := filepath.Join(dir, m[1])
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(m[2]), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	if out, _ := author.run(0, "course", "verify", dir, "--drill", "deleted-block"); !strings.Contains(out, "1 drill played, 0 with faults") {
		t.Errorf("verify printed:\n%s", out)
	}
}
