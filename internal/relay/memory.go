package relay

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"

	"github.com/gofrs/flock"

	"github.com/trysquare/trysquare/internal/call"
	"github.com/trysquare/trysquare/internal/home"
	"github.com/trysquare/trysquare/internal/process"
)

const (
	memoryFile   = "call.json"
	memoryFormat = 1
)

// memory is what is kept of a client between its calls.
type memory struct {
	Format int         `json:"format"`
	Client call.Client `json:"client"`
	// Holder is the SketchUp in which Client.Model was read.
	Holder process.ID `json:"holder"`
	// Chosen is the SketchUp last named to use_host.
	Chosen process.ID `json:"chosen"`
}

// load starts the memory afresh, or for the command line from its file if that can be read.
func (r *Relay) load() {
	if !r.options.CommandLine {
		r.memory = memory{Client: call.Client{ID: rand.Text()}}
		return
	}
	text, err := os.ReadFile(r.home.Path(memoryFile))
	if err != nil || json.Unmarshal(text, &r.memory) != nil || r.memory.Format != memoryFormat {
		r.memory = memory{Format: memoryFormat, Client: call.Client{ID: "command line"}}
	}
}

// update applies a change. The command line's file is read again under a lock, as its uses may overlap.
func (r *Relay) update(change func(*memory)) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.memory
	change(&r.memory)
	if !r.options.CommandLine || r.memory == before {
		return nil
	}
	lock := flock.New(r.home.Path(memoryFile + ".lock"))
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("locking %s: %w", lock.Path(), err)
	}
	defer func() { _ = lock.Unlock() }()
	r.load()
	change(&r.memory)
	return home.WriteJSON(r.home.Path(memoryFile), r.memory)
}

func (r *Relay) noteModel(model string, holder home.Instance) {
	// The call has run, so its reply stands whether or not this can be saved.
	if err := r.update(func(m *memory) { m.Client.Model, m.Holder = model, holder.Host() }); err != nil {
		slog.Warn("cannot record which model was read", "error", err)
	}
}

// client is the caller as the host of this instance should see it.
func (r *Relay) client(instance home.Instance) call.Client {
	r.mu.Lock()
	defer r.mu.Unlock()
	client, holder := r.memory.Client, r.memory.Holder
	client.Restarted = r.options.CommandLine && client.Model != "" && holder != instance.Host() && !holder.Running()
	return client
}
