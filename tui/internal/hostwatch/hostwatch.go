// Package hostwatch follows the class that another process hosts in a home, which may start or stop at any time.
package hostwatch

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/class"
	"tflab/labs/home"
	"tflab/tui/internal/ui"
)

// Seen is the class at one moment. It is zero while no host is running.
type Seen struct {
	Host  *class.Host
	Board class.Board
}

// Watch sends a Seen for as long as a host is running, and once more when it stops.
func Watch(dir home.Dir) ui.Work {
	return func(ctx context.Context, send func(tea.Msg)) tea.Msg {
		var host *class.Host
		for tick := time.Tick(class.Refresh); ; {
			if host == nil {
				host, _ = class.Attach(dir) // most demos have no class
			}
			if host != nil {
				host = look(host, send)
			}
			select {
			case <-tick:
			case <-ctx.Done():
				return nil
			}
		}
	}
}

// look gives nil for a host that has stopped.
func look(host *class.Host, send func(tea.Msg)) *class.Host {
	board := host.Board()
	if board.Stopped {
		_ = host.Close() // it only drops idle connections
		send(Seen{})
		return nil
	}
	send(Seen{host, board})
	return host
}
