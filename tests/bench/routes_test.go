package bench

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/trysquare/trysquare/internal/call"
	"github.com/trysquare/trysquare/internal/selftest"
	"github.com/trysquare/trysquare/tests/rig"
)

// route is one interface. Its client only writes a request and reads the reply, so that the time is the server's.
type route struct {
	name string
	send selftest.Caller
	// pid is the relay's, over stdio.
	pid int
}

func (r route) call(b *testing.B, tool string, arguments any) gjson.Result {
	text, err := json.Marshal(arguments)
	rig.Must(b, err)
	reply := r.send(b.Context(), tool, text)
	if reply.Error != nil {
		b.Fatalf("%s: %v", tool, reply.Error)
	}
	return gjson.Parse(string(reply.Result))
}

func (m *model) routes(b *testing.B) []route {
	command := func(_ context.Context, tool string, arguments json.RawMessage) call.Reply {
		outcome := m.Run(b, string(arguments), "call", tool, "-")
		return replyOf(outcome.Stdout+outcome.Stderr, outcome.Code != 0)
	}
	return []route{m.overStdio(b), m.overHTTP(b), {name: "call", send: command}}
}

func replyOf(text string, failed bool) (reply call.Reply) {
	if !failed {
		return call.Reply{Result: json.RawMessage(text)}
	}
	if json.Unmarshal([]byte(text), &reply) != nil || reply.Error == nil {
		return call.Failed(errors.New(text))
	}
	return reply
}

// speaking opens an MCP session over a way to exchange messages.
func speaking(exchange func(request []byte) []byte) selftest.Caller {
	exchange([]byte(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":` +
		`{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}`))
	id := 0
	return func(_ context.Context, tool string, arguments json.RawMessage) call.Reply {
		id++
		arguments = bytes.ReplaceAll(arguments, []byte("\n"), nil)
		request := fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, id, tool, arguments)
		answer := gjson.ParseBytes(exchange(request))
		if refusal := answer.Get("error"); refusal.Exists() {
			return call.Failed(errors.New(refusal.Raw))
		}
		return replyOf(answer.Get("result.content.0.text").Str, answer.Get("result.isError").Bool())
	}
}

func (m *model) overStdio(b *testing.B) route {
	relay := m.Command(b, "mcp")
	requests, err := relay.StdinPipe()
	rig.Must(b, err)
	out, err := relay.StdoutPipe()
	rig.Must(b, err)
	rig.Must(b, relay.Start())
	b.Cleanup(func() { _, _ = requests.Close(), relay.Wait() })
	replies := bufio.NewReader(out)
	return route{"stdio", speaking(func(request []byte) []byte {
		_, err := requests.Write(append(request, '\n'))
		rig.Must(b, err)
		reply, err := replies.ReadBytes('\n')
		rig.Must(b, err)
		return reply
	}), relay.Process.Pid}
}

func (m *model) overHTTP(b *testing.B) route {
	sidecar, session := m.Sidecar(b), ""
	return route{name: "http", send: speaking(func(body []byte) []byte {
		request, err := http.NewRequest(http.MethodPost, sidecar.URL, bytes.NewReader(body))
		rig.Must(b, err)
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Accept", "application/json, text/event-stream")
		if session != "" {
			request.Header.Set("Mcp-Session-Id", session)
		}
		response, err := rig.Bearer(sidecar.Token).RoundTrip(request)
		rig.Must(b, err)
		events, err := io.ReadAll(response.Body)
		rig.Must(b, errors.Join(err, response.Body.Close()))
		session = cmp.Or(session, response.Header.Get("Mcp-Session-Id"))
		_, reply, _ := bytes.Cut(events, []byte("data: "))
		return reply
	})}
}
