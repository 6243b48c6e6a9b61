package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"sync/atomic"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/semaphore"

	"github.com/trysquare/trysquare/internal/bridge"
	"github.com/trysquare/trysquare/internal/call"
	"github.com/trysquare/trysquare/internal/draft"
	"github.com/trysquare/trysquare/internal/failure"
	"github.com/trysquare/trysquare/skills"
)

// Options are what the tools know of the sidecar round them.
type Options struct {
	Simulated   bool
	RequiredAPI []string
	Hosts       func() []Host
	Log         *slog.Logger
}

// Host is one running SketchUp.
type Host struct {
	HostPID         int    `json:"host_pid"`
	SketchUpVersion string `json:"sketchup_version"`
	Simulated       bool   `json:"simulated"`
}

// Dispatcher runs tool calls against one SketchUp.
type Dispatcher struct {
	link    *bridge.Link
	options Options
	cache   draft.Cache
	// missingAPI is nil until the host has been probed.
	missingAPI atomic.Pointer[[]string]
	// gate admits many reads or one mutation, in order of arrival, so that our own calls never outdate each other.
	gate *semaphore.Weighted
}

const (
	readers = 8
	// replans is how often a call starts again because the user has edited the model under it.
	replans = 3
)

// NewDispatcher returns the tools of the SketchUp at the other end of link.
func NewDispatcher(link *bridge.Link, options Options) *Dispatcher {
	return &Dispatcher{link: link, options: options, gate: semaphore.NewWeighted(readers)}
}

// Call implements call.Caller.
func (s *Dispatcher) Call(ctx context.Context, request call.Request) (reply call.Reply) {
	defer func() {
		if fault := recover(); fault != nil {
			s.options.Log.Error("panic", "tool", request.Tool, "fault", fault, "stack", string(debug.Stack()))
			reply = call.Failed(fmt.Errorf("%s: %v", request.Tool, fault))
		}
	}()
	if run := examinations[request.Tool]; run != nil {
		reply, err := s.examine(ctx, request, run)
		if err != nil {
			return call.Failed(s.explain(request.Tool, err))
		}
		return reply
	}
	arguments, err := skills.Prepare(request.Tool, request.Arguments)
	if err != nil {
		return call.Failed(err)
	}
	request.Arguments = arguments
	ctx, cancel := context.WithDeadline(ctx, request.Expires)
	defer cancel()
	if reply, err = s.persist(ctx, request); err != nil {
		return call.Failed(s.explain(request.Tool, err))
	}
	return reply
}

// persist makes attempts until one has an outcome. Each after the first asks the journal, so none repeats a commit.
func (s *Dispatcher) persist(ctx context.Context, request call.Request) (call.Reply, error) {
	if answer := aboutHost[request.Tool]; answer != nil {
		return s.answerAboutHost(ctx, request, answer)
	}
	t, found := registry[request.Tool]
	if !found {
		return call.Reply{}, fmt.Errorf("the tool %s has a schema and no code", request.Tool)
	}
	share := int64(1)
	if t.mutates {
		share = readers
	}
	if err := s.gate.Acquire(ctx, share); err != nil {
		return call.Reply{}, err
	}
	defer s.gate.Release(share)

	var unanswered error
	presumed := s.presume(request, t)
	for outdated := 0; ; presumed = nil {
		start, err := s.begin(ctx, request, t, presumed)
		if err != nil && unanswered != nil && !errors.Is(err, bridge.ErrCut) {
			return call.Reply{}, unanswered
		}
		var reply call.Reply
		if err == nil {
			unanswered = nil
			reply, err = s.attempt(ctx, request, t, start, presumed != nil)
		}
		if errors.Is(err, draft.ErrUnanswered) {
			unanswered = err
		}
		// The user's own Ruby may have done what no abort takes back, so it is not run again unasked.
		if t.Unverified && unanswered == nil && start.Model != "" && interrupted(err) {
			return reply, fmt.Errorf("%w: %w", draft.ErrUnanswered, err)
		}
		if refusal, ok := errors.AsType[*bridge.Refusal](err); ok && (refusal.Code == bridge.Stale || refusal.Code == bridge.Late) {
			if presumed == nil {
				outdated++
			}
			if outdated <= replans {
				continue
			}
		}
		if !errors.Is(err, bridge.ErrCut) {
			return reply, err
		}
	}
}

// presume returns the start that a first attempt may take for granted, since SketchUp refuses it if it is stale.
// It is nil for a call that the journal or another model may have the answer to, or that must not start twice.
func (s *Dispatcher) presume(request call.Request, t tool) *bridge.Start {
	latest := s.cache.Latest()
	if latest == nil || request.Again || t.Unverified || cmp.Or(request.Client.Model, latest.Model) != latest.Model {
		return nil
	}
	return latest
}

// interrupted reports whether an attempt was cut off or ran out of time, at whatever point.
func interrupted(err error) bool {
	if refusal, ok := errors.AsType[*bridge.Refusal](err); ok {
		return refusal.Code == bridge.Late || refusal.Code == bridge.Expired
	}
	return errors.Is(err, bridge.ErrCut) || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled)
}

func journalCall(request call.Request) bridge.Call {
	return bridge.Call{ID: request.ID, Tool: request.Tool, Client: request.Client.ID, Expires: float64(request.Expires.UnixMilli()) / 1000}
}

func (s *Dispatcher) begin(ctx context.Context, request call.Request, t tool, presumed *bridge.Start) (bridge.Start, error) {
	if presumed != nil {
		return *presumed, nil
	}
	turn, err := s.link.Take(ctx)
	if err != nil {
		return bridge.Start{}, err
	}
	defer turn.End()
	var asked *bridge.Call
	if t.mutates {
		asked = new(journalCall(request))
	}
	start, err := turn.Begin(ctx, asked)
	if err == nil && start.Done == "" && start.Model != "" {
		s.cache.Began(start)
	}
	return start, err
}

func (s *Dispatcher) attempt(ctx context.Context, request call.Request, t tool, start bridge.Start, presuming bool) (call.Reply, error) {
	if start.Done != "" {
		return call.Reply{Result: json.RawMessage(start.Done), Model: start.Model}, nil
	}
	if start.Model == "" && !t.modelless {
		return call.Reply{}, failure.New(failure.NotFound, "SketchUp is running with no model open. Ask the user to open one, or call open_model.")
	}
	switched := request.Client.Model != "" && request.Client.Model != start.Model
	if switched && t.mutates && !request.Client.Restarted && start.Model != "" {
		return call.Reply{}, modelChanged()
	}
	resuming := !t.mutates && gjson.GetBytes(request.Arguments, "offset").Int() > 0
	j := &job{
		Draft: draft.Open(ctx, s.link, &s.cache, start, resuming), ctx: ctx, dispatcher: s, request: request,
		effect: t.effect, undoName: title(request.Tool), idsStale: switched && t.mutates, model: start.Model,
	}
	j.Progress, j.MayRecall = request.Progress, presuming && t.Undoable
	result, err := j.run(t, request.Arguments, millimeters)
	if err != nil || !j.effect.mutates {
		// No plan follows to find out that something was presumed wrongly.
		if err = cmp.Or(j.Confirm(), err); err != nil {
			return call.Reply{}, err
		}
	}
	text, err := j.conclude(result)
	return call.Reply{Result: text, Image: j.image, Model: j.model}, err
}

// conclude submits the draft of a mutation, and writes the result.
func (j *job) conclude(result any) (json.RawMessage, error) {
	write := func(checks []draft.Check) (json.RawMessage, error) {
		foot := footer{Warnings: j.Warnings}
		if skills.Takes(j.request.Tool, "unit") {
			foot.Unit = j.unit
		}
		if j.effect.mutates && !j.effect.Transient {
			foot.ChangedIDs, foot.MoreChangedIDs = j.ChangedIDs(100)
			foot.Undoable = new(j.effect.Undoable)
			foot.Verification = &verification{Verified: !j.effect.Unverified, Checks: append([]draft.Check{}, checks...)}
		}
		return encode(result, foot)
	}
	if !j.effect.mutates {
		return write(nil)
	}
	j.progress("Applying in SketchUp and reading back")
	return j.Submit(draft.Order{Call: journalCall(j.request), Name: j.undoName, Manner: j.effect.Manner, Result: write})
}

// title turns add_box into "Add Box".
func title(tool string) string {
	words := strings.Split(tool, "_")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, " ")
}
