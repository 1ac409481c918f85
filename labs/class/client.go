package class

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"

	"tflab/labs/class/internal/joincode"
)

// ErrUnreachable marks a failure that may pass by itself, so that trying again makes sense.
var ErrUnreachable = errors.New("can't reach the class")

// client talks to one host, over a connection that it keeps open.
type client struct {
	address string
	secret  joincode.Secret
	http    *http.Client
}

func newClient(address string, secret joincode.Secret) *client {
	return &client{address, secret, &http.Client{
		Timeout: requestTimeout,
		// No proxy: the host is in the room.
		Transport: &http.Transport{
			TLSClientConfig:        secret.ClientTLS(),
			DialContext:            (&net.Dialer{Timeout: requestTimeout}).DialContext,
			TLSHandshakeTimeout:    requestTimeout,
			IdleConnTimeout:        idleTimeout / 2,
			MaxResponseHeaderBytes: maxHeader,
			DisableCompression:     true,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

func (c *client) close() { c.http.CloseIdleConnections() }

func (c *client) send(ctx context.Context, e envelope) (reply, error) {
	body, err := json.Marshal(e)
	if err != nil {
		return reply{}, err
	}
	target := url.URL{Scheme: "https", Host: c.address, Path: reportPath}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, target.String(), bytes.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	req.Header.Set("Authorization", bearer(c.secret))
	req.Header.Set("Content-Type", "application/json")
	req.Header["Idempotency-Key"] = nil // lets net/http resend on a connection that a restart has closed
	resp, err := c.http.Do(req)
	if err != nil {
		return reply{}, c.explain(err)
	}
	defer resp.Body.Close()
	var r reply
	data, err := io.ReadAll(io.LimitReader(resp.Body, maxMessage))
	if err != nil {
		return reply{}, c.explain(err)
	}
	if json.Unmarshal(data, &r) != nil || r.Version != format {
		return reply{}, errors.New("the host's reply makes no sense: use the same version of tflab as the instructor")
	}
	r.clean()
	switch resp.StatusCode {
	case http.StatusOK:
		return r, nil
	case http.StatusTooManyRequests, http.StatusServiceUnavailable, http.StatusRequestTimeout:
		return reply{}, fmt.Errorf("%w at %s: %s", ErrUnreachable, c.address, r.Error)
	}
	return reply{}, fmt.Errorf("the host refused the report: %s", r.Error)
}

var errSilent = errors.New("no answer")

func (c *client) explain(err error) error {
	var netErr net.Error
	switch {
	case errors.Is(err, context.Canceled):
		return context.Canceled
	case errors.Is(err, joincode.ErrStranger):
		return fmt.Errorf("the host at %s is not the one that this join code belongs to: join with the code on the instructor's screen", c.address)
	case errors.As(err, &netErr) && netErr.Timeout():
		return fmt.Errorf("%w at %s: %w", ErrUnreachable, c.address, errSilent)
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return fmt.Errorf("%w at %s: %s", ErrUnreachable, c.address, line(err.Error(), MaxNote))
}
