package clientconfig

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

type tomlSyntax struct{ Format }

// statement is a table header or a key with its value.
type statement struct {
	// path is the full key, from the root.
	path []string
	// header and inline are false for a key on a line of its own.
	header, inline   bool
	from, keyEnd, to int
}

func (tomlSyntax) decode(text []byte) (map[string]any, error) {
	decoded := map[string]any{}
	err := toml.Unmarshal(text, &decoded)
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := located.Position()
		return nil, &SyntaxError{Line: line, Reason: strings.TrimPrefix(err.Error(), "toml: ")}
	}
	return decoded, err
}

func statements(text []byte) []statement {
	var parser unstable.Parser
	parser.Reset(text)
	var all []statement
	var table []string
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			all = appendKeyValue(all, node, table, false)
			continue
		}
		header := keyed(node, nil)
		header.header, header.to = true, header.keyEnd
		all, table = append(all, header), header.path
	}
	return all
}

func keyed(node *unstable.Node, parent []string) statement {
	s := statement{path: slices.Clone(parent)}
	for keys := node.Key(); keys.Next(); {
		key := keys.Node()
		if len(s.path) == len(parent) {
			s.from = int(key.Raw.Offset)
		}
		s.path, s.keyEnd = append(s.path, string(key.Data)), int(key.Raw.Offset+key.Raw.Length)
	}
	return s
}

func appendKeyValue(all []statement, node *unstable.Node, parent []string, inline bool) []statement {
	s := keyed(node, parent)
	s.inline, s.to = inline, int(node.Raw.Offset+node.Raw.Length)
	all = append(all, s)
	if value := node.Value(); value.Kind == unstable.InlineTable {
		for children := value.Children(); children.Next(); {
			all = appendKeyValue(all, children.Node(), s.path, true)
		}
	}
	return all
}

// appendTable starts the entry's table at the end of the file, after a blank line.
func (s tomlSyntax) appendTable(text []byte, lines ...string) []byte {
	newline := lineEnding(text)
	table := "[" + s.Key + "." + entryName + "]" + newline + strings.Join(lines, newline) + newline
	if len(text) > 0 {
		table = newline + table
	}
	return slices.Concat(endLastLine(text), []byte(table))
}

func (s tomlSyntax) add(text []byte, command string) ([]byte, error) {
	return s.appendTable(text, "command = "+literal(command, ""), "args = "+literal([]string{subcommand}, "")), nil
}

func (s tomlSyntax) set(text []byte, field string, value any) ([]byte, error) {
	all, spelled := statements(text), literal(value, "")
	for _, old := range all {
		if !old.header && slices.Equal(old.path, []string{s.Key, entryName, field}) {
			from := old.to - len(bytes.TrimLeft(text[old.keyEnd:old.to], " \t="))
			return splice(text, from, old.to, spelled), nil
		}
	}
	line := field + " = " + spelled
	for _, table := range all {
		if table.header && slices.Equal(table.path, []string{s.Key, entryName}) {
			text = endLastLine(text)
			at := lineEnd(text, table.to)
			return splice(text, at, at, line+lineEnding(text)), nil
		}
	}
	return s.appendTable(text, line), nil
}

// remove cuts each of the entry's tables from its header to its last key. Comments after that
// introduce whatever comes next, and stay.
func (s tomlSyntax) remove(text []byte) ([]byte, error) {
	kept, from, inOurTable := []byte{}, 0, false
	for _, next := range statements(text) {
		ours := len(next.path) >= 2 && next.path[0] == s.Key && next.path[1] == entryName
		if next.header {
			inOurTable = ours
		}
		if !ours || next.inline {
			continue
		}
		if start := lineStart(text, next.from); next.header {
			if start > from && blank(text[lineStart(text, start-1):start]) {
				start = lineStart(text, start-1)
			}
			kept = append(kept, text[from:start]...)
		} else if !inOurTable {
			kept = append(kept, text[from:start]...)
		}
		from = lineEnd(text, next.to)
	}
	return append(kept, text[from:]...), nil
}
