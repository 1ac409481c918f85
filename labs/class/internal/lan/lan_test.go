package lan

import (
	"fmt"
	"net"
	"net/netip"
	"testing"
)

func TestTheRoomsNetworkComesFirst(t *testing.T) {
	const live = net.FlagUp | net.FlagRunning
	ip := netip.MustParseAddr
	got := fmt.Sprint(rank([]card{
		{"lo", live | net.FlagLoopback, ip("127.0.0.1")},
		{"eth0", net.FlagUp, ip("10.0.0.2")},
		{"eth1", 0, ip("10.0.1.2")},
		{"docker0", live, ip("172.17.0.1")},
		{"vEthernet (WSL)", live, ip("172.20.0.1")},
		{"corp", live | net.FlagPointToPoint, ip("10.8.0.6")},
		{"en5", live, ip("192.0.2.7")},
		{"wlan0", live, ip("fe80::1")},
		{"wlan0", live, ip("192.168.1.23")},
	}))
	if want := "[192.168.1.23 192.0.2.7 172.17.0.1 172.20.0.1 10.8.0.6 10.0.0.2]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
