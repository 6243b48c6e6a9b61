package hop

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"sync"

	"github.com/trysquare/trysquare/internal/call"
	"github.com/trysquare/trysquare/internal/version"
)

// headRoom is allowed for the line that comes before a call's arguments.
const headRoom = 64 << 10

// Server is the sidecar's end.
type Server struct {
	// Address is the listener's, as host:port.
	Address  string
	Token    string
	Caller   call.Caller
	Settings func() Settings
}

// Route adds the protocol to mux. All but the proof goes behind guard, which checks the bearer token.
func (s Server) Route(mux *http.ServeMux, guard func(http.Handler) http.Handler) {
	mux.HandleFunc("GET "+proofPath, s.prove)
	mux.Handle("GET "+settingsPath, guard(http.HandlerFunc(s.settings)))
	mux.Handle("POST "+callPath, guard(http.HandlerFunc(s.call)))
}

func (s Server) prove(w http.ResponseWriter, r *http.Request) {
	w.Header().Set(proofHeader, proof(s.Token, s.Address, r.URL.Query().Get("nonce")))
	w.Header().Set(versionHeader, version.Version)
	w.WriteHeader(http.StatusNoContent)
}

func (s Server) settings(w http.ResponseWriter, _ *http.Request) {
	_ = json.NewEncoder(w).Encode(s.Settings()) // A relay that has gone needs no answer.
}

func (s Server) call(w http.ResponseWriter, r *http.Request) {
	var request call.Request
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, call.MaxBytes+headRoom))
	head, arguments, _ := bytes.Cut(body, []byte("\n"))
	if err == nil {
		err = json.Unmarshal(head, &request)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	answer := &answer{w: w}
	request.Arguments = arguments
	if r.URL.RawQuery == progressQuery {
		request.Progress = answer.progress
	}
	answer.finish(s.Caller.Call(r.Context(), request))
}

// answer ignores write errors: a relay that missed its reply asks again.
type answer struct {
	mu sync.Mutex
	// w is nil once the reply is out, as progress may come late from another goroutine.
	w http.ResponseWriter
}

func (a *answer) progress(message string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.w != nil {
		_ = json.NewEncoder(a.w).Encode(event{Progress: message})
		_ = http.NewResponseController(a.w).Flush()
	}
}

func (a *answer) finish(reply call.Reply) {
	a.mu.Lock()
	defer a.mu.Unlock()
	result := reply.Result
	reply.Result = nil
	head, err := json.Marshal(event{Reply: &reply})
	if err != nil {
		failed := call.Failed(err)
		head, _ = json.Marshal(event{Reply: &failed}) // It holds only strings.
	}
	_, _ = a.w.Write(append(head, '\n'))
	_, _ = a.w.Write(result)
	a.w = nil
}
