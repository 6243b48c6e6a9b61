package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/trysquare/trysquare/internal/call"
	"github.com/trysquare/trysquare/internal/failure"
	"github.com/trysquare/trysquare/internal/relay"
)

func callCommand() *cobra.Command {
	options := relay.Options{CommandLine: true}
	command := &cobra.Command{
		Use:   "call TOOL [JSON | -]",
		Short: "Call one tool and print its result as JSON",
		Long: "Call one tool and print its result as JSON. With -, the arguments are read from standard input.\n" +
			"A failure prints {\"error\": ...} and exits with 1. All uses of call count as one client,\n" +
			"so undo and use_host carry over from one to the next.",
		Example: "  trysquare call get_status\n" +
			"  trysquare call add_box '{\"width\": 600, \"depth\": 300, \"height\": 18, \"name\": \"Shelf\"}'\n" +
			"  trysquare call batch - < examples/drawer/1-batch.json",
		Args: func(_ *cobra.Command, words []string) error {
			switch {
			case len(words) == 0:
				return errors.New("name a tool, as in `trysquare call get_status`; see `trysquare call --help`")
			case len(words) > 2:
				return errors.New("the arguments must be one piece of JSON, in quotes. If the shell split it, give - and send it on standard input")
			}
			return nil
		},
		RunE: func(command *cobra.Command, words []string) error {
			sketchup, err := openRelay(options)
			if err != nil {
				return err
			}
			defer sketchup.Close()
			var reply call.Reply
			if arguments, err := readArguments(command.Context(), words[1:], command.InOrStdin()); err != nil {
				reply = call.Failed(err)
			} else {
				reply = sketchup.Call(command.Context(), words[0], arguments)
			}
			return printReply(command.OutOrStdout(), reply)
		},
	}
	relayFlags(command, &options)
	return command
}

func readArguments(ctx context.Context, words []string, stdin io.Reader) (json.RawMessage, error) {
	if len(words) == 0 {
		return nil, nil
	}
	source := io.Reader(strings.NewReader(words[0]))
	if words[0] == "-" {
		source = interruptible(ctx, stdin)
	}
	// Windows PowerShell and Notepad write a byte order mark, often before UTF-16.
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(source, unicode.BOMOverride(transform.Nop)), call.MaxBytes+1))
	switch {
	case err != nil:
		return nil, failure.New(failure.InvalidArguments, "The arguments could not be read: %v.", err)
	case len(text) > call.MaxBytes:
		return nil, call.TooLarge().Error
	case !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0:
		return nil, failure.New(failure.InvalidArguments, "The arguments are not UTF-8 text. Save them as UTF-8.")
	case len(bytes.TrimSpace(text)) == 0:
		return nil, nil
	}
	var arguments json.RawMessage
	if err := json.Unmarshal(text, &arguments); err != nil {
		return nil, failure.New(failure.InvalidArguments,
			"The arguments are not JSON: %v. If the shell took the quotes away, give - and send them on standard input.", err)
	}
	return arguments, nil
}

// interruptible lets Ctrl-C end a wait for input that never comes.
func interruptible(ctx context.Context, source io.Reader) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, source)
		writer.CloseWithError(err)
	}()
	return reader
}

func printReply(out io.Writer, reply call.Reply) error {
	if _, err := fmt.Fprintf(out, "%s\n", reply.Text()); err != nil {
		return err
	}
	if reply.Error != nil {
		return exitCode(1)
	}
	return nil
}
