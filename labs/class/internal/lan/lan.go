// Package lan finds the address by which the room reaches this machine. It sends nothing.
package lan

import (
	"net"
	"net/netip"
	"slices"
	"strings"
)

type card struct {
	name  string
	flags net.Flags
	addr  netip.Addr
}

// Addresses lists this machine's IPv4 addresses, the likeliest first. Loopback is left out.
func Addresses() []netip.Addr {
	interfaces, _ := net.Interfaces() // unreadable means none, which the caller has to explain anyway
	var cards []card
	for _, in := range interfaces {
		addrs, _ := in.Addrs()
		for _, a := range addrs {
			if prefix, err := netip.ParsePrefix(a.String()); err == nil {
				cards = append(cards, card{in.Name, in.Flags, prefix.Addr().Unmap()})
			}
		}
	}
	return rank(cards)
}

func rank(cards []card) []netip.Addr {
	cards = slices.DeleteFunc(cards, func(c card) bool {
		return c.flags&net.FlagUp == 0 || !c.addr.Is4() || c.addr.IsLoopback()
	})
	slices.SortStableFunc(cards, func(a, b card) int { return a.doubt() - b.doubt() })
	var addrs []netip.Addr
	for _, c := range cards {
		addrs = append(addrs, c.addr)
	}
	return addrs
}

// virtual holds the usual names of bridges to containers and virtual machines, and of VPNs.
var virtual = []string{"docker", "br-", "bridge", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware",
	"cni", "podman", "lxc", "lxd", "tun", "tap", "utun", "wg", "tailscale", "zt"}

func (c card) doubt() int {
	name := strings.ToLower(c.name)
	switch {
	case c.flags&net.FlagRunning == 0:
		return 4
	case c.flags&net.FlagPointToPoint != 0, slices.ContainsFunc(virtual, func(p string) bool { return strings.HasPrefix(name, p) }):
		return 3
	case c.addr.IsLinkLocalUnicast():
		return 2
	case !c.addr.IsPrivate():
		return 1
	}
	return 0
}
