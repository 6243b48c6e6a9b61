package face

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trysquare/trysquare/skills"
)

const evalTool = "eval_ruby"

func (s *Server) addTool(tool skills.Tool) {
	s.tools[tool.Name] = &mcp.Tool{
		Name:        tool.Name,
		Description: tool.Description,
		InputSchema: tool.InputSchema,
		Annotations: &mcp.ToolAnnotations{
			ReadOnlyHint:    tool.ReadOnly,
			DestructiveHint: &tool.Destructive,
			IdempotentHint:  tool.Idempotent,
			OpenWorldHint:   new(tool.Name == evalTool),
		},
	}
	s.register(tool.Name)
}

// register tells the SDK only the name. It would parse each schema twice at launch, a quarter of the whole
// time, and again at each call over HTTP, though it validates nothing.
func (s *Server) register(name string) {
	s.mcp.AddTool(&mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`)}, s.callTool)
}

// describe fills in the SDK's list of names. Without consent it leaves out eval_ruby, which stays registered
// so that a call is told how to allow it.
func (s *Server) describe(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if list, ok := result.(*mcp.ListToolsResult); ok && err == nil {
			s.Refresh(ctx)
			described := make([]*mcp.Tool, 0, len(list.Tools))
			for _, tool := range list.Tools {
				if tool.Name != evalTool || s.evalListed.Load() {
					described = append(described, s.tools[tool.Name])
				}
			}
			list.Tools = described
		}
		return result, err
	}
}

// Refresh tells clients that the tool list has changed, if eval_ruby has been switched since they last heard.
func (s *Server) Refresh(ctx context.Context) {
	if s.tools[evalTool] == nil {
		return
	}
	if enabled := s.options.EvalEnabled(ctx); s.evalListed.Swap(enabled) != enabled {
		s.register(evalTool) // Adding a tool again is the SDK's only way to send list_changed.
	}
}
