//go:build unix && !linux && !darwin

package engine

func peerPID(int) int { return 0 }
