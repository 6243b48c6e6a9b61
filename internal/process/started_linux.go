package process

import (
	"bytes"
	"strconv"

	"golang.org/x/sys/unix"
)

// started gives clock ticks since boot, which unlike a date do not move when the clock is set.
func started(pid int) (stamp int64, running bool) {
	// This is on the way of every call, and os.ReadFile takes three times the system calls.
	file, err := unix.Open("/proc/"+strconv.Itoa(pid)+"/stat", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return 0, false
	}
	defer func() { _ = unix.Close(file) }()
	stat := make([]byte, 1024)
	size, err := unix.Read(file, stat)
	if err != nil {
		return 0, false
	}
	stat = stat[:size]
	// The command name comes before these fields and may itself hold spaces and brackets.
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	const state, startTime = 0, 19
	if len(fields) <= startTime || bytes.ContainsAny(fields[state], "ZX") {
		return 0, false
	}
	stamp, err = strconv.ParseInt(string(fields[startTime]), 10, 64)
	return stamp, err == nil
}
