package rig

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trysquare/trysquare/internal/call"
	"github.com/trysquare/trysquare/internal/failure"
)

// Args are a tool's arguments. Calls also take JSON text as a string, nil, or any value that marshals.
type Args = map[string]any

// Client is a real MCP client. It is safe for concurrent use.
type Client struct {
	Session *mcp.ClientSession
	// PID is that of `trysquare mcp`; zero over HTTP.
	PID int
}

// Stdio launches `trysquare mcp` with these flags.
func (h Home) Stdio(t testing.TB, flags ...string) *Client {
	t.Helper()
	command := h.Command(t, append([]string{"mcp"}, flags...)...)
	command.Stderr = os.Stderr
	client := Connect(t, &mcp.CommandTransport{Command: command}, nil, "")
	client.PID = command.Process.Pid
	return client
}

// HTTP connects straight to the sidecar that runs now.
func (h *Host) HTTP(t testing.TB) *Client {
	t.Helper()
	return Connect(t, h.HTTPTransport(t), nil, "")
}

// HTTPTransport leads to the sidecar that runs now, with its token.
func (h *Host) HTTPTransport(t testing.TB) mcp.Transport {
	t.Helper()
	sidecar := h.Sidecar(t)
	return &mcp.StreamableClientTransport{Endpoint: sidecar.URL, HTTPClient: &http.Client{Transport: Bearer(sidecar.Token)}}
}

// Bearer sends its token with every request.
type Bearer string

// RoundTrip implements http.RoundTripper.
func (b Bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(request)
}

// Connect is for a client with handlers of its own, or of another protocol revision than the newest.
func Connect(t testing.TB, transport mcp.Transport, options *mcp.ClientOptions, revision string) *Client {
	t.Helper()
	// Without sessions, the sidecar tells clients apart by name.
	client := mcp.NewClient(&mcp.Implementation{Name: "rig-" + rand.Text(), Version: "1"}, options)
	session, err := client.Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	Must(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return &Client{Session: session}
}

// Call gives a tool's result, and ends the test if the tool fails.
func (c *Client) Call(t testing.TB, tool string, arguments any) Result {
	t.Helper()
	result, failed := c.Try(t, tool, arguments)
	if failed != nil {
		t.Fatalf("%s %.500s failed: %v %v", tool, fmt.Sprint(arguments), failed, failed.Details)
	}
	return result
}

// Fail gives a tool's failure, and ends the test if the tool succeeds.
func (c *Client) Fail(t testing.TB, tool string, arguments any) *failure.Error {
	t.Helper()
	result, failed := c.Try(t, tool, arguments)
	if failed == nil {
		t.Fatalf("%s %.500s should have failed, but gave %.2000s", tool, fmt.Sprint(arguments), result)
	}
	return failed
}

// FailWith is Fail, and ends the test on any other code too.
func (c *Client) FailWith(t testing.TB, code failure.Code, tool string, arguments any) *failure.Error {
	t.Helper()
	failed := c.Fail(t, tool, arguments)
	if failed.Code != code {
		t.Fatalf("%s %.500s should have failed with %s, but gave %v %v", tool, fmt.Sprint(arguments), code, failed, failed.Details)
	}
	return failed
}

// Try gives a tool's result or its failure.
func (c *Client) Try(t testing.TB, tool string, arguments any) (Result, *failure.Error) {
	t.Helper()
	reply, err := c.Send(t.Context(), tool, arguments)
	if err != nil {
		t.Fatalf("%s: %v", tool, err)
	}
	if reply.Error != nil {
		return Result{t: t}, reply.Error
	}
	result := Parse(t, []byte(reply.Result))
	result.Image = reply.Image
	return result, nil
}

// Send never ends the test, so any goroutine may use it. Its error is the protocol's; a tool's is in the reply.
func (c *Client) Send(ctx context.Context, tool string, arguments any) (reply call.Reply, err error) {
	if text, ok := arguments.(string); ok {
		arguments = json.RawMessage(text)
	}
	answer, err := c.Session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return reply, err
	}
	for i, block := range answer.Content {
		switch block := block.(type) {
		case *mcp.TextContent:
			if i == 0 {
				reply.Result = json.RawMessage(block.Text)
			}
		case *mcp.ImageContent:
			reply.Image = &call.Image{MIMEType: block.MIMEType, Data: block.Data}
		}
	}
	if !answer.IsError {
		return reply, nil
	}
	var failed call.Reply
	if json.Unmarshal(reply.Result, &failed) != nil || failed.Error == nil {
		return failed, fmt.Errorf("a tool error that holds no failure: %s", reply.Result)
	}
	return failed, nil
}

// Tools are the names that the server lists.
func (c *Client) Tools(t testing.TB) (names []string) {
	t.Helper()
	for tool, err := range c.Session.Tools(t.Context(), nil) {
		Must(t, err)
		names = append(names, tool.Name)
	}
	return names
}
