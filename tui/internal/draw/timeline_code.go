package draw

import (
	"slices"
	"strings"

	"tflab/internal/view"
	"tflab/tui/internal/theme"
)

// TimelineCode draws the code behind timelines. Two blocks stand side by side if they fit.
func TimelineCode(code view.Code, width int) []string {
	if len(code) == 0 {
		return nil
	}
	lines := []string{SectionRule(codeTitle(slices.Concat(code...)), width)}
	var blocks [][]string
	for _, listing := range code {
		blocks = append(blocks, listingLines(listing, width))
	}
	const divider = " │ "
	if len(blocks) == 2 && widest(blocks[0])+Width(divider)+widest(blocks[1]) <= width {
		return append(lines, Beside(blocks[0], widest(blocks[0]), divider, blocks[1])...)
	}
	return append(lines, slices.Concat(blocks...)...)
}

func codeTitle(lines view.Listing) string {
	switch left, right := hasSide(lines, view.Left), hasSide(lines, view.Right); {
	case left && right:
		return "The left apply has the - lines, and the right apply has the + lines"
	case left:
		return "Only the apply on the left has the lines marked -"
	case right:
		return "Only the apply on the right has the lines marked +"
	}
	return "The code"
}

func hasSide(lines view.Listing, side view.Side) bool {
	return slices.ContainsFunc(lines, func(line view.CodeLine) bool { return line.Side == side })
}

// listingLines colours a block as the editor does, unless it has lines to mark, which must stand out.
func listingLines(listing view.Listing, width int) []string {
	var lines []string
	if !hasSide(listing, view.Left) && !hasSide(listing, view.Right) {
		var texts []string
		for _, line := range listing {
			texts = append(texts, line.Text)
		}
		for _, line := range Highlight("main.tf", strings.Join(texts, "\n")) {
			lines = append(lines, Wrap(line, width)...)
		}
		return lines
	}
	for _, line := range listing {
		sign, style := "  ", theme.Plain
		switch line.Side {
		case view.Left:
			sign, style = "- ", theme.Bad
		case view.Right:
			sign, style = "+ ", theme.Good
		}
		for _, part := range Raw(line.Text, width-len(sign)) {
			lines = append(lines, style.Render(sign+part))
		}
	}
	return lines
}

func widest(lines []string) int {
	most := 0
	for _, line := range lines {
		most = max(most, Width(line))
	}
	return most
}
