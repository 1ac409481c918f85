package board

import (
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/lipgloss"

	"tflab/internal/classroom"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
)

func timeLeft(c classroom.Countdown) string {
	seconds := int(max(0, time.Until(c.Ends)+time.Second-1) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func (s *Screen) countedDown() string {
	if lab := s.now.Room.Countdown.Lab; lab != "" {
		return s.labTitle(lab)
	}
	return "the break"
}

// figures draws each character of a clock on five rows.
var figures = map[rune]string{
	'0': "###|# #|# #|# #|###", '1': " # |## | # | # |###", '2': "###|  #|###|#  |###", '3': "###|  #|###|  #|###",
	'4': "# #|# #|###|  #|  #", '5': "###|#  |###|  #|###", '6': "###|#  |###|# #|###", '7': "###|  #|  #|  #|  #",
	'8': "###|# #|###|# #|###", '9': "###|# #|###|  #|###", ':': " |#| |#| ",
}

// breakClock can be read from the corridor.
func (s *Screen) breakClock(width, height int) []string {
	countdown := s.now.Room.Countdown
	left, rows := timeLeft(countdown), make([]string, 5)
	for _, character := range left {
		for i, row := range strings.Split(figures[character], "|") {
			rows[i] += " " + row
		}
	}
	lines := []string{theme.Title.Render(left)}
	// A cell is about twice as tall as it is wide.
	if scale := min(width/(2*len(rows[0])), (height-4)/len(rows)); scale > 0 {
		lines = nil
		enlarge := strings.NewReplacer("#", strings.Repeat("█", 2*scale), " ", strings.Repeat(" ", 2*scale))
		for i := range len(rows) * scale {
			lines = append(lines, theme.Title.Render(enlarge.Replace(rows[i/scale][1:])))
		}
	}
	caption := "We go on at " + countdown.Ends.Local().Format("15:04") + "."
	if time.Now().After(countdown.Ends) {
		caption = countdown.Sentence(time.Now())
	}
	lines = draw.Stack(lines, []string{theme.Bold.Render(caption)})
	return strings.Split(lipgloss.Place(width, height, lipgloss.Center, lipgloss.Center, lipgloss.JoinVertical(lipgloss.Center, lines...)), "\n")
}
