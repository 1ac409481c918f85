package host

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"

	"tflab/internal/classroom"
	"tflab/internal/suggest"
	"tflab/labs/class/internal/wire"
	"tflab/labs/home"
	"tflab/labs/internal/store"
)

// The desk is how another tflab of the instructor's, such as a second board or a demo, reaches the running host.
// It listens on loopback only, apart from the class's port, and needs a token that only this user can read.

// deskFile is desk.json. It lasts as long as the host runs.
type deskFile struct {
	Version int    `json:"version"`
	Address string `json:"address"`
	Token   string `json:"token"`
}

func deskPath(dir home.Dir) string { return filepath.Join(dir.Class(), "desk.json") }

// deskRequest asks for one thing: an action, a learner's work, or with neither, the board.
type deskRequest struct {
	Instruction *classroom.Instruction
	WorkOf      string
}

type deskReply struct {
	Board        Board
	Work         *classroom.Work
	Error, Fault string
}

// openDesk serves the desk until the function that it returns is called.
func (h *Host) openDesk(dir home.Dir) (closeDesk func() error, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	desk := deskFile{Version: wire.Version, Address: listener.Addr().String(), Token: rand.Text()}
	data, _ := json.Marshal(desk) // plain data can't fail
	if err := store.WriteFile(deskPath(dir), data, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	server := &http.Server{
		ReadTimeout: wire.RequestTimeout, ErrorLog: log.New(io.Discard, "", 0),
		Handler: http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
			var asked deskRequest
			if !hmac.Equal([]byte(req.Header.Get("Authorization")), []byte(desk.Token)) || json.NewDecoder(req.Body).Decode(&asked) != nil {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			_ = json.NewEncoder(w).Encode(h.answerDesk(asked)) // whoever has gone needs no answer
		}),
	}
	go func() { _ = server.Serve(listener) }() // it ends only on Close
	return func() error {
		_ = os.Remove(deskPath(dir)) // one that stays is not used, since the host's lock is free
		return server.Close()
	}, nil
}

func (h *Host) answerDesk(asked deskRequest) (reply deskReply) {
	switch {
	case asked.Instruction != nil:
		if err := h.Do(*asked.Instruction); err != nil {
			reply.Error = err.Error()
		}
	case asked.WorkOf != "":
		reply.Work = h.Work(asked.WorkOf)
	default:
		if reply.Board = h.Board(); reply.Board.Fault != nil {
			reply.Fault = reply.Board.Fault.Error()
		}
	}
	return reply
}

// Attached reaches the host that runs in a home, from another process. It outlasts a restart of that host.
type Attached struct {
	dir    home.Dir
	client *http.Client

	mu   sync.Mutex
	last Board
}

// Attach fails if no host is running in dir.
func Attach(dir home.Dir) (*Attached, error) {
	a := &Attached{dir: dir, client: &http.Client{Timeout: wire.RequestTimeout, Transport: &http.Transport{}}} // with no proxy
	reply, err := a.ask(deskRequest{})
	a.last = reply.Board
	return a, err
}

func (a *Attached) ask(request deskRequest) (reply deskReply, err error) {
	stopped := errors.New("no class is running on this machine: start it with `" + suggest.Tflab("class", "host") + "`")
	var desk deskFile
	if !Running(a.dir) {
		return reply, stopped
	} else if err := store.Read(deskPath(a.dir), wire.Version, &desk); err != nil {
		return reply, errors.New("the host is still starting, or runs another version of tflab: try again, or restart it with this one")
	}
	body, _ := json.Marshal(request) // plain data can't fail
	req, err := http.NewRequest(http.MethodPost, "http://"+desk.Address, bytes.NewReader(body))
	if err != nil {
		return reply, err
	}
	req.Header.Set("Authorization", desk.Token)
	resp, err := a.client.Do(req)
	if err != nil {
		return reply, stopped
	}
	defer resp.Body.Close()
	if json.NewDecoder(resp.Body).Decode(&reply) != nil {
		return deskReply{}, stopped
	} else if reply.Error != "" {
		return reply, errors.New(reply.Error)
	}
	return reply, nil
}

// Board is the class now. While the host is stopped, it is the last board that was seen, with Stopped and Fault set.
func (a *Attached) Board() Board {
	reply, err := a.ask(deskRequest{})
	a.mu.Lock()
	defer a.mu.Unlock()
	if err == nil {
		a.last = reply.Board
	}
	b := a.last
	if b.Stopped, b.Fault = err != nil, err; reply.Fault != "" {
		b.Fault = errors.New(reply.Fault)
	}
	return b
}

// Do has the host carry out one of the instructor's actions.
func (a *Attached) Do(in classroom.Instruction) error {
	_, err := a.ask(deskRequest{Instruction: &in})
	return err
}

// Work is what a learner shares now, or nil.
func (a *Attached) Work(learner string) *classroom.Work {
	reply, _ := a.ask(deskRequest{WorkOf: learner}) // the board says that the host has stopped
	return reply.Work
}

// Close leaves the host running.
func (a *Attached) Close() error {
	a.client.CloseIdleConnections()
	return nil
}

func (a *Attached) lastBoard() Board {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.last
}

func (a *Attached) Code() string { return a.lastBoard().Code }

func (a *Attached) Address() string { return a.lastBoard().Address }

func (a *Attached) Remarks() []string { return nil }
