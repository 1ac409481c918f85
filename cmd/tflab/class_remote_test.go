package main

import (
	"io"
	"net"
	"testing"
	"time"
)

// forwardSlowly stands for a tunnel across an ocean: each connection takes longer to open than a plain command waits.
func forwardSlowly(t *testing.T, to string) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer near.Close()
				time.Sleep(600 * time.Millisecond)
				if far, err := net.Dial("tcp", to); err == nil {
					go func() { _, _ = io.Copy(far, near); far.Close() }()
					_, _ = io.Copy(near, far)
				}
			}()
		}
	}()
	return listener.Addr().String()
}

func TestARemoteClassThroughAForwardedPort(t *testing.T) {
	t.Parallel()
	course := classCourse(t)
	instructor, l := newLaptop(t, course), newLaptop(t, course)
	code, _ := instructor.host()
	h := instructor.attach()
	public := forwardSlowly(t, h.Address())

	l.run(0, "class", "join", code, "--name", "Far", "--host", public)
	l.pass("one")
	instructor.exported(30*time.Second, "Far,one,passed,")
	if err := h.SendNote("Can you hear me?"); err != nil {
		t.Fatal(err)
	}
	out, _ := l.run(0, "class", "status")
	wantText(t, out, "in the class at "+public, "Can you hear me?")
	l.run(0, "class", "leave")
}
