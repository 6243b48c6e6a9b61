package process

import (
	"bytes"
	"os"
	"strconv"
)

// started gives clock ticks since boot, which unlike a date do not move when the clock is set.
func started(pid int) (stamp int64, running bool) {
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	if err != nil {
		return 0, false
	}
	// The command name comes before these fields and may itself hold spaces and brackets.
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	const state, startTime = 0, 19
	if len(fields) <= startTime || bytes.ContainsAny(fields[state], "ZX") {
		return 0, false
	}
	stamp, err = strconv.ParseInt(string(fields[startTime]), 10, 64)
	return stamp, err == nil
}
