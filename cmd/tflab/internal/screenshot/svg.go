package main

import (
	"bytes"
	"fmt"
	"html"
	"strings"

	"github.com/hinshun/vt10x"
)

const (
	cellWidth, cellHeight, margin = 9, 19, 14
	boldMode                      = 1 << 2 // vt10x doesn't export its attributes
)

// svg draws the screen. Each word gets its own position and length, so the grid holds in any font.
func svg(screen vt10x.View, light bool) []byte {
	screen.Lock()
	defer screen.Unlock()
	paper, ink := "#1b1b22", "#e4e4ea"
	if light {
		paper, ink = "#ffffff", "#1b1b22"
	}
	columns, rows := screen.Size()
	var b bytes.Buffer
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15">`+"\n",
		columns*cellWidth+2*margin, rows*cellHeight+2*margin)
	fmt.Fprintf(&b, `<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n", paper)
	for y := range rows {
		for x := 0; x < columns; {
			first, start := screen.Cell(x, y), x
			var text strings.Builder
			for ; x < columns && screen.Cell(x, y).Char != ' ' && screen.Cell(x, y).FG == first.FG && screen.Cell(x, y).Mode == first.Mode; x++ {
				text.WriteRune(screen.Cell(x, y).Char)
			}
			if x == start {
				x++
				continue
			}
			fill, weight := ink, ""
			if first.FG > 255 && first.FG < vt10x.DefaultFG {
				fill = fmt.Sprintf("#%06x", uint32(first.FG))
			}
			if first.Mode&boldMode != 0 {
				weight = ` font-weight="bold"`
			}
			fmt.Fprintf(&b, `<text x="%d" y="%d" textLength="%d" fill="%s"%s>%s</text>`+"\n",
				margin+start*cellWidth, margin+y*cellHeight+14, (x-start)*cellWidth, fill, weight, html.EscapeString(text.String()))
		}
	}
	b.WriteString("</svg>\n")
	return b.Bytes()
}
