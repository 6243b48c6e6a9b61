package relay_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/trysquare/trysquare/internal/call"
	"github.com/trysquare/trysquare/internal/relay"
)

// BenchmarkOverhead is the way from stdin to the tools and back, with tools that take no time.
func BenchmarkOverhead(b *testing.B) {
	const entity = `{"id":"12","type":"group","name":"Leg","bounds":{"min":[0,0,0],"max":[60,60,730]},"solid":true},`
	for _, entities := range []int{4, 1000} {
		b.Run(fmt.Sprint(entities, " entities"), func(b *testing.B) {
			result := []byte(`{"entities":[` + strings.Repeat(entity, entities) + `{}]}`)
			s := scripted(b, func(context.Context, call.Request) call.Reply { return call.Reply{Result: result} })
			stdin, requests := pipe(b)
			replies, stdout := pipe(b)
			r := open(b, s, relay.Options{})
			go func() { _ = r.Serve(b.Context(), nil, stdin, stdout) }()
			lines := bufio.NewReader(replies)
			exchange := func(method, params string) []byte {
				_, _ = fmt.Fprintf(requests, `{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`+"\n", method, params)
				line, _ := lines.ReadBytes('\n')
				return line
			}
			exchange("initialize", `{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"b","version":"1"}}`)
			b.ReportAllocs()
			for b.Loop() {
				if line := exchange("tools/call", `{"name":"add_box","arguments":{"width":60,"depth":60,"height":730}}`); len(line) < len(result) {
					b.Fatalf("got %s", line)
				}
			}
		})
	}
}

func pipe(b *testing.B) (reader, writer *os.File) {
	reader, writer, err := os.Pipe()
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _, _ = reader.Close(), writer.Close() })
	return reader, writer
}
