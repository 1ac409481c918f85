// Package host is the instructor's side of a class. It receives reports, keeps a record for each learner,
// and sums the records up as the board and the export.
package host

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"tflab/internal/suggest"
	"tflab/labs/class/internal/appendlog"
	"tflab/labs/class/internal/joincode"
	"tflab/labs/class/internal/lan"
	"tflab/labs/class/internal/wire"
	"tflab/labs/home"
	"tflab/labs/internal/store"
)

// Options says which class to host, and where.
type Options struct {
	Course  string   // the course's id
	AllLabs []string // its labs, in order
	// Labs are the day's labs. Nil keeps the last choice, and an empty list means the whole course.
	Labs []string
	// Listen is HOST:PORT, or either alone. Empty means the last address, or every interface for a new class.
	Listen string
	// New puts the last class away and starts one with a new code.
	New bool
	// Public is where learners reach a port that is forwarded to this host, as HOST:PORT. It may be empty.
	Public string
}

// Host is a running class. It is safe for concurrent use. class.Host describes its methods.
type Host struct {
	folder   folder
	secret   joincode.Secret
	address  string
	remarks  []string
	records  *recordStore
	public   string
	contacts contacts
	hands    hands
	stop     func() error

	mu        sync.Mutex
	settings  settings
	lastStamp int64
}

// Serve resumes the class that dir holds, or starts the first one. It serves until Close.
func Serve(dir home.Dir, opts Options) (_ *Host, err error) {
	if name, _, err := wire.SplitAddress(opts.Public); err != nil {
		return nil, err
	} else if name == "" && opts.Public != "" {
		return nil, fmt.Errorf("%q names no machine: give the address that learners connect to, as HOST:PORT", opts.Public)
	}
	lock, err := lockHost(dir)
	if err != nil {
		return nil, err
	}
	defer closeOnError(&err, lock.Close)
	h := &Host{folder: currentFolder(dir), public: strings.TrimSpace(opts.Public)}
	if err := h.loadSettings(opts); err != nil {
		return nil, err
	}
	listener, err := h.bind(opts.Listen)
	if err != nil {
		return nil, err
	}
	defer closeOnError(&err, listener.Close)
	server, err := h.newServer()
	if err != nil {
		return nil, err
	}
	if opts.New {
		name, err := h.folder.archive(pastFolder(dir))
		if err != nil {
			return nil, err
		} else if name != "" {
			h.remark("The last class is kept: `%s` prints it.", suggest.Tflab("class", "export", "--past", name))
		}
	}
	if err := store.Write(h.folder.settingsPath(), h.settings); err != nil {
		return nil, err
	}
	if err := h.loadRecords(); err != nil {
		return nil, err
	}
	closeDesk, err := h.openDesk(dir)
	if err != nil {
		h.records.close()
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { _ = server.ServeTLS(listener, "", "") }) // it retries by itself, and ends only on Close
	running.Go(func() { h.watchInbox(ctx) })
	h.stop = sync.OnceValue(func() error {
		cancel()
		err := errors.Join(closeDesk(), server.Close())
		running.Wait()
		_ = listener.Close() // in case the server had not yet taken it
		h.records.close()
		return errors.Join(err, lock.Close())
	})
	return h, nil
}

func closeOnError(err *error, closeIt func() error) {
	if *err != nil {
		_ = closeIt()
	}
}

func (h *Host) loadSettings(opts Options) error {
	s, err := h.folder.settings()
	switch {
	case opts.New || errors.Is(err, ErrNoClass):
		s = settings{
			Version: wire.Version, Identity: joincode.NewIdentity(),
			Created: time.Now().UTC(), Course: opts.Course,
		}
	case err != nil:
		return err
	case s.Course != opts.Course:
		return fmt.Errorf("the class kept here is on the course %q, not %q: "+
			"host it with that course, or start another with --new", s.Course, opts.Course)
	}
	s.AllLabs = opts.AllLabs
	if opts.Labs != nil {
		s.Room.Labs = opts.Labs
	}
	h.settings, h.secret = s, s.Identity.Secret()
	return nil
}

func (h *Host) bind(asked string) (net.Listener, error) {
	s := &h.settings
	listener, used, err := listen(asked, s.Listen)
	if err != nil {
		return nil, err
	}
	last, _ := joincode.Parse(s.Code) // a new class has none
	bound := listener.Addr().(*net.TCPAddr).AddrPort()
	own := lan.Addresses()
	addr := codeAddress(bound, last.Addr.Addr(), own)
	code := joincode.Code{Addr: addr, Secret: h.secret}.String()
	switch {
	case !addr.Addr().Is4():
		h.remark("A code can't carry an IPv6 address: learners must add --host %s.", addr)
	case bound.Addr().IsUnspecified() && len(own) == 0:
		h.remark("This machine is on no network, so only it can join. Connect it, then host again.")
	case s.Code != "" && s.Code != code:
		h.remark("The address has changed, and the code with it. Learners keep their records when they join again.")
	}
	s.Listen, s.Code, h.address = used, code, addr.String()
	return listener, nil
}

func (h *Host) loadRecords() error {
	path := h.folder.recordsPath()
	records, damaged, err := appendlog.Read[record](path)
	if err != nil {
		return err
	}
	if damaged > 0 {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		// A copy, so that the records are never absent from their usual place.
		backup := path + ".damaged-" + time.Now().UTC().Format("20060102-150405")
		if err := store.WriteFile(backup, data, 0o600); err != nil {
			return err
		}
		h.remark("Some records were damaged, and return as learners next report. The file is kept as %s.",
			filepath.Base(backup))
	}
	h.records, err = newRecordStore(path, records)
	return err
}

func (h *Host) remark(text string, args ...any) {
	h.remarks = append(h.remarks, fmt.Sprintf(text, args...))
}

func (h *Host) Remarks() []string { return h.remarks }

func (h *Host) Code() string { return h.currentSettings().Code }

func (h *Host) Address() string { return h.address }

func (h *Host) Close() error { return h.stop() }

func (h *Host) currentSettings() settings {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.settings
}
