package face

import (
	"context"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trysquare/trysquare/internal/call"
)

func (s *Server) callTool(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return toolResult(s.options.Caller(request.Session).Call(ctx, call.Request{
		Tool:      request.Params.Name,
		Arguments: request.Params.Arguments,
		Progress:  progress(ctx, request),
	})), nil
}

// progress is nil unless the client asked for it.
func progress(ctx context.Context, request *mcp.CallToolRequest) func(string) {
	token := request.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	var count atomic.Int64
	return func(message string) {
		// A client that cannot be told has gone, which the call learns from its context.
		_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
			ProgressToken: token, Progress: float64(count.Add(1)), Message: message,
		})
	}
}

// toolResult gives structured content only where no client is known to mishandle it:
// beside a picture some drop the picture, and on an error some validate it.
func toolResult(reply call.Reply) *mcp.CallToolResult {
	result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(reply.Text())}}}
	switch {
	case reply.Error != nil:
		result.IsError = true
	case reply.Image != nil:
		result.Content = append(result.Content, &mcp.ImageContent{MIMEType: reply.Image.MIMEType, Data: reply.Image.Data})
	default:
		result.StructuredContent = reply.Result
	}
	return result
}

// flatResult is a tool's result as plain fields, which are encoded in one pass. The SDK's type nests
// MarshalJSON methods, whose output is parsed again at every level: three times the work on a long list.
type flatResult struct {
	mcp.ResultBase
	Content           []block `json:"content"`
	StructuredContent any     `json:"structuredContent,omitempty"`
	IsError           bool    `json:"isError,omitempty"`
	ResultType        string  `json:"resultType,omitempty"`
}

type block struct {
	Type     string `json:"type"`
	Text     string `json:"text,omitempty"`
	MIMEType string `json:"mimeType,omitempty"`
	Data     []byte `json:"data,omitempty"`
}

func flat(result *mcp.CallToolResult, revision string) *flatResult {
	out := &flatResult{StructuredContent: result.StructuredContent, IsError: result.IsError}
	if revision >= firstSessionless {
		out.ResultType = "complete"
	}
	for _, content := range result.Content {
		switch content := content.(type) {
		case *mcp.TextContent:
			out.Content = append(out.Content, block{Type: "text", Text: content.Text})
		case *mcp.ImageContent:
			out.Content = append(out.Content, block{Type: "image", MIMEType: content.MIMEType, Data: content.Data})
		}
	}
	return out
}

func flatten(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if called, ok := result.(*mcp.CallToolResult); ok && err == nil {
			return flat(called, request.(*mcp.CallToolRequest).ProtocolVersion()), nil
		}
		return result, err
	}
}
