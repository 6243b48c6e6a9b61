package rig

import (
	_ "embed" // for mailboxScript
	"os"
	"testing"
)

//go:embed mailbox.rb
var mailboxScript string

// Ruby runs code in SketchUp as its user would, without the product, and gives its value. An exception ends
// the test. Lengths are SketchUp's inches, and local variables last until the next use.
func (h *Host) Ruby(t testing.TB, code string) Result {
	t.Helper()
	return h.RubyLater(t, code)()
}

// RubyLater returns once the code has begun, and leaves the waiting to the function that it gives, which must be
// called before the host is sent more Ruby. SketchUp is frozen for as long as the code runs.
func (h *Host) RubyLater(t testing.TB, code string) (wait func() Result) {
	t.Helper()
	h.mailbox.Lock()
	request, reply := h.file("request.rb"), h.file("reply.json")
	Must(t, os.WriteFile(request+".new", []byte(code), 0o600))
	Must(t, os.Rename(request+".new", request))
	h.await(t, "SketchUp takes the Ruby", func() bool { return !exists(request) })
	return func() Result {
		t.Helper()
		defer h.mailbox.Unlock()
		h.await(t, "the Ruby has run", func() bool { return exists(reply) })
		text, err := os.ReadFile(reply)
		Must(t, err)
		Must(t, os.Remove(reply))
		outcome := Parse(t, text)
		if outcome.Has("error") {
			t.Fatalf("Ruby raised %s\nin: %s", outcome.Str("error"), code)
		}
		return outcome.Get("value")
	}
}

func (h *Host) await(t testing.TB, what string, done func() bool) {
	t.Helper()
	Eventually(t, what, func() bool { return done() || !h.id.Running() })
	if !done() {
		t.Fatalf("the host exited before %s", what)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
