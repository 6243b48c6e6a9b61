// Package process tells whether a process still runs, even when its PID has gone to another.
package process

import (
	"context"
	"time"
)

const pollInterval = 200 * time.Millisecond

// ID names one process for good.
type ID struct {
	PID int `json:"pid"`
	// Started is the system's own start stamp. It is only ever compared for equality.
	Started int64 `json:"started"`
}

// Find identifies the running process with this PID. One that has exited but is not yet reaped does not count.
func Find(pid int) (id ID, running bool) {
	if pid <= 0 {
		return ID{}, false
	}
	stamp, running := started(pid)
	if !running {
		return ID{}, false
	}
	return ID{PID: pid, Started: stamp}, true
}

// Running reports whether this very process still runs.
func (id ID) Running() bool {
	now, running := Find(id.PID)
	return running && now == id
}

// Wait returns once the process has exited or ctx is done.
func (id ID) Wait(ctx context.Context) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for id.Running() {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}
