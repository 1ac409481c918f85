package release

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

// Source is somewhere to get packages from.
type Source interface {
	Name() string
	// Fetch puts the package's files in the empty folder dir.
	// It reports its progress, from 0 to 1, on the caller's goroutine.
	Fetch(ctx context.Context, p Package, dir string, report func(float64)) error
}

// ErrUnreachable marks a source that is not worth asking for another package.
var ErrUnreachable = errors.New("can't be reached")

const patience = 4 * time.Second

// Probe finds out quickly whether a server answers at all, through the user's proxy if they have one.
// Any answer counts, even a doubtful certificate: the download itself judges those.
func Probe(ctx context.Context, address string) error {
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	req, err := http.NewRequestWithContext(limited, http.MethodHead, address, nil)
	if err != nil {
		return WithoutURL(err)
	}
	resp, err := http.DefaultTransport.RoundTrip(req)
	switch {
	case err == nil:
		return resp.Body.Close()
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil:
		err = fmt.Errorf("no answer in %s", patience)
	}
	return fmt.Errorf("%s %w: %w", req.URL.Host, ErrUnreachable, err)
}

// WithoutURL drops the address from a request's error, since a mirror's may hold a token.
func WithoutURL(err error) error {
	if inner, ok := errors.AsType[*url.Error](err); ok {
		return inner.Err
	}
	return err
}
