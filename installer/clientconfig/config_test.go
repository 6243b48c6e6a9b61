package clientconfig

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const program = `C:\Users\Zoë & Bo\.trysquare\bin\trysquare.exe`

var (
	plain = Format{Key: "mcpServers"}
	typed = Format{Key: "servers", Typed: true}
	codex = Format{Key: "mcp_servers", TOML: true}
)

// The files in testdata are run through the built program in tests/lifecycle; here they seed the fuzzers.

func TestRegisterThenUnregister(t *testing.T) {
	const entry = `"trysquare": {"command":"/t","args":["mcp"]}`
	for name, c := range map[string]struct {
		format                    Format
		before, registered, after string
	}{
		"one line": {plain, `{"mcpServers":{"a":{}}}`, `{"mcpServers":{` + entry + `,"a":{}}}`, `{"mcpServers":{"a":{}}}`},
		"the user's flags stay": {plain,
			`{"mcpServers":{"trysquare":{"command":"x","args":["mcp","--skills","solids"]}}}`,
			`{"mcpServers":{"trysquare":{"command":"/t","args":["mcp","--skills","solids"]}}}`, `{"mcpServers":{}}`},
		"another program's arguments go": {typed,
			`{"servers":{"trysquare":{"command":"ssh","args":["shop","trysquare","mcp"]}}}`,
			`{"servers":{"trysquare":{"type": "stdio","command":"/t","args":["mcp"]}}}`, `{"servers":{}}`},
		"last member, after a comment": {plain,
			"{\"mcpServers\":{\"a\":{}, // mine\n\"trysquare\":{\"args\":[\"mcp\"]}}} // end",
			"{\"mcpServers\":{\"a\":{}, // mine\n\"trysquare\":{\"command\": \"/t\",\"args\":[\"mcp\"]}}} // end",
			"{\"mcpServers\":{\"a\":{} // mine\n}} // end"},
		"only comments": {plain, "// none yet",
			"// none yet\n{\n  \"mcpServers\": {\n    \"trysquare\": {\n      \"command\": \"/t\",\n      \"args\": [\n        \"mcp\"\n      ]\n    }\n  }\n}\n",
			"// none yet\n{\n  \"mcpServers\": {}\n}\n"},
		"empty TOML": {codex, "", "[mcp_servers.trysquare]\ncommand = \"/t\"\nargs = [\"mcp\"]\n", ""},
		"inline table": {codex,
			"[mcp_servers]\ntrysquare = { command = 'x', args = [] }\nb = { c = nan }\n",
			"[mcp_servers]\ntrysquare = { command = \"/t\", args = [\"mcp\"] }\nb = { c = nan }\n",
			"[mcp_servers]\nb = { c = nan }\n"},
		"only its env": {codex, "[mcp_servers.trysquare.env]\nA = '1'",
			"[mcp_servers.trysquare.env]\nA = '1'\n\n[mcp_servers.trysquare]\nargs = [\"mcp\"]\ncommand = \"/t\"\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			added, err := c.format.Register([]byte(c.before), "/t")
			if err != nil || string(added.Text) != c.registered {
				t.Fatalf("registered: %v\n%s\nwant\n%s", err, added.Text, c.registered)
			}
			removed, err := c.format.Unregister(added.Text)
			if err != nil || removed.Text == nil || string(removed.Text) != c.after {
				t.Fatalf("unregistered: %v\n%s\nwant\n%s", err, removed.Text, c.after)
			}
		})
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		format     Format
		text, want string
	}{
		{plain, "{\"mcpServers\":{},\n\"mcpServers\":{}}", `line 2: "mcpServers" is given twice`},
		{plain, `[]`, "one JSON object"},
		{plain, `{"mcpServers":[1]}`, "servers by name"},
		{plain, `{"mcpServers":{"trysquare":3}}`, "not a server's settings"},
		{plain, `{"mcpServers":{"trysquare":{"url":"x"}}}`, "connects by URL"},
		{plain, "{\n\"a\": \"C:\\Users\"}", "line 2"},
		{codex, "a = 1\nb = \n", "line 2"},
		{codex, "mcp_servers = { a = { command = 'x' } }\n", "cannot edit"},
	} {
		if edit, err := c.format.Register([]byte(c.text), program); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gave %q, %v; want an error with %q", c.text, edit.Text, err, c.want)
		}
	}
}

func TestUTF16IsRewrittenAsUTF8(t *testing.T) {
	file, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(`{"shop": "Größe"}`))
	if err != nil {
		t.Fatal(err)
	}
	edit, err := plain.Register(file, program)
	if err != nil || !edit.DroppedBOM || !json.Valid(edit.Text) || !bytes.Contains(edit.Text, []byte(`"shop": "Größe"`)) {
		t.Errorf("got %+v, %v", edit, err)
	}
}

func FuzzJSON(f *testing.F) { fuzz(f, "*.json*", plain, typed) }

func FuzzTOML(f *testing.F) { fuzz(f, "*.toml", codex) }

func fuzz(f *testing.F, pattern string, formats ...Format) {
	seeds, _ := filepath.Glob(filepath.Join("testdata", pattern))
	for _, seed := range seeds {
		text, err := os.ReadFile(seed)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		for _, format := range formats {
			roundTrip(t, format, file)
		}
	})
}

func roundTrip(t *testing.T, format Format, file []byte) {
	original := bytes.Clone(file)
	added, err := format.Register(file, program)
	if !bytes.Equal(file, original) {
		t.Fatal("the input was changed in place")
	}
	if err != nil || added.Text == nil {
		return
	}
	if command, _, err := format.Command(added.Text); command != program {
		t.Fatalf("the entry launches %q (%v)", command, err)
	}
	if again, err := format.Register(added.Text, program); again.Text != nil || err != nil {
		t.Fatalf("registering twice gave %q, %v", again.Text, err)
	}
	removed, err := format.Unregister(added.Text)
	if format.TOML && errors.Is(err, errLayout) {
		return // An entry inside an inline table of servers.
	}
	if err != nil || removed.Text == nil {
		t.Fatalf("cannot unregister from %q: %v", added.Text, err)
	}
	if json.Valid(file) && (!json.Valid(added.Text) || !json.Valid(removed.Text)) {
		t.Fatalf("strict JSON became %q, then %q", added.Text, removed.Text)
	}
}
