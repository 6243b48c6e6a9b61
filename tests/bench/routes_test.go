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
	"net"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/trysquare/trysquare/internal/call"
	"github.com/trysquare/trysquare/internal/selftest"
	"github.com/trysquare/trysquare/tests/rig"
)

// route is one interface. Its client only writes a request and reads the reply, so that the time is the server's.
type route struct {
	name string
	send selftest.Caller
	// took is how long the last call lasted, from the first byte written to the last one read.
	took *time.Duration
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
	took := new(time.Duration)
	command := func(_ context.Context, tool string, arguments json.RawMessage) call.Reply {
		started := time.Now()
		outcome := m.Run(b, string(arguments), "call", tool, "-")
		*took = time.Since(started)
		return replyOf(outcome.Stdout+outcome.Stderr, outcome.Code != 0)
	}
	return []route{m.overStdio(b), m.overHTTP(b), {name: "call", send: command, took: took}}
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
	replies, took := bufio.NewReader(out), new(time.Duration)
	return route{"stdio", speaking(func(request []byte) []byte {
		line, started := append(request, '\n'), time.Now()
		_, unsent := requests.Write(line)
		reply, err := replies.ReadBytes('\n')
		*took = time.Since(started)
		rig.Must(b, errors.Join(unsent, err))
		return reply
	}), took, relay.Process.Pid}
}

func (m *model) overHTTP(b *testing.B) route {
	sidecar, session, took := m.Sidecar(b), "", new(time.Duration)
	endpoint, err := url.Parse(sidecar.URL)
	rig.Must(b, err)
	conn, err := net.Dial("tcp", endpoint.Host)
	rig.Must(b, err)
	b.Cleanup(func() { _ = conn.Close() })
	responses := bufio.NewReader(conn)
	return route{name: "http", took: took, send: speaking(func(body []byte) []byte {
		request, err := http.NewRequest(http.MethodPost, sidecar.URL, bytes.NewReader(body))
		rig.Must(b, err)
		request.Header.Set("Authorization", "Bearer "+sidecar.Token)
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Accept", "application/json, text/event-stream")
		if session != "" {
			request.Header.Set("Mcp-Session-Id", session)
		}
		var text bytes.Buffer
		rig.Must(b, request.Write(&text))
		started := time.Now()
		_, unsent := text.WriteTo(conn)
		response, err := http.ReadResponse(responses, request)
		rig.Must(b, errors.Join(unsent, err))
		events, err := io.ReadAll(response.Body)
		*took = time.Since(started)
		rig.Must(b, errors.Join(err, response.Body.Close()))
		session = cmp.Or(session, response.Header.Get("Mcp-Session-Id"))
		_, reply, _ := bytes.Cut(events, []byte("data: "))
		return reply
	})}
}
