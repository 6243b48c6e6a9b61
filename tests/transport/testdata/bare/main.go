// Command bare is the least that an MCP server with fifty tools can do with the SDK: the yardstick for launch time.
package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "bare"}, nil)
	schema := json.RawMessage(`{"type":"object","properties":{"width":{"type":"number"},"name":{"type":"string"}}}`)
	for i := range 50 {
		server.AddTool(&mcp.Tool{Name: fmt.Sprint("tool_", i), InputSchema: schema}, nil)
	}
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
}
