package class

import (
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
)

const defaultPort = "7447"

// splitAddress takes HOST:PORT, HOST, :PORT or PORT, and leaves what is missing empty.
func splitAddress(address string) (host, port string, err error) {
	address = strings.TrimSpace(address)
	host, port, err = net.SplitHostPort(address)
	if _, notNumber := strconv.Atoi(address); notNumber == nil {
		host, port = "", address
	} else if err != nil {
		host = strings.Trim(address, "[]")
	}
	_, notIP := netip.ParseAddr(host)
	_, notPort := strconv.ParseUint(port, 10, 16)
	if notIP != nil && strings.ContainsAny(host, ":/@?#% \\") || port != "" && notPort != nil {
		return "", "", fmt.Errorf("%q is not an address: write it as HOST:PORT, such as 192.168.1.20:%s", address, defaultPort)
	}
	return host, port, nil
}

// listen goes back to the last address unless told otherwise, since the join code carries it.
// A port that was not asked for by number gives way to any free one.
func listen(asked, last string) (net.Listener, string, error) {
	host, port, err := splitAddress(asked)
	if err != nil {
		return nil, "", err
	}
	lastHost, lastPort, _ := splitAddress(last)
	if asked == "" {
		host = lastHost
	}
	ports := []string{port}
	switch {
	case port != "" && port != "0":
	case lastPort != "":
		ports = []string{lastPort, "0"}
	case port == "":
		ports = []string{defaultPort, "0"}
	}
	for _, port := range ports {
		var l net.Listener
		if l, err = net.Listen("tcp", net.JoinHostPort(host, port)); err == nil {
			return l, net.JoinHostPort(host, strconv.Itoa(l.Addr().(*net.TCPAddr).Port)), nil
		}
	}
	return nil, "", fmt.Errorf("%w: choose another address with --listen, such as --listen :0 for any free port", err)
}

// advertised picks the address for the join code. It keeps the last one while this machine still has it.
func advertised(bound netip.AddrPort, last netip.Addr, own []netip.Addr) netip.AddrPort {
	addr := bound.Addr().Unmap()
	if addr.IsUnspecified() {
		addr = netip.AddrFrom4([4]byte{127, 0, 0, 1})
		for i, a := range own {
			if i == 0 || a == last {
				addr = a
			}
		}
	}
	return netip.AddrPortFrom(addr, bound.Port())
}
