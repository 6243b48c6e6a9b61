package skills

import (
	"bytes"
	"encoding/json"
	"fmt"
	"sync"
)

// schema is the part of JSON Schema that every MCP client accepts. Loading refuses any other keyword,
// so a file cannot promise a check that Prepare does not make.
type schema struct {
	Type        string
	Description string
	Enum        []string
	Default     json.RawMessage
	Minimum     *float64
	Maximum     *float64
	MinItems    int
	MaxItems    int
	Items       *schema
	Required    []string
	// Properties is nil for an object that takes any keys.
	Properties properties
	// Form is ours and is not served. It picks a repair: id, name, unit, color or options.
	Form string
}

type property struct {
	name string
	*schema
}

// properties keeps the file's order, which is the order in which a model reads the arguments.
type properties []property

var shared = sync.OnceValue(func() map[string]json.RawMessage {
	var definitions map[string]json.RawMessage
	return must(definitions, json.Unmarshal(must(files.ReadFile("shared.json")), &definitions))
})

// UnmarshalJSON expands a $ref, then lays the node's own keywords over it.
func (s *schema) UnmarshalJSON(text []byte) error {
	var head struct {
		Ref string `json:"$ref"`
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return err
	}
	if head.Ref != "" {
		base, ok := shared()[head.Ref]
		if !ok {
			return fmt.Errorf("shared.json has no %q", head.Ref)
		}
		if err := s.UnmarshalJSON(base); err != nil {
			return err
		}
	}
	type keywords schema
	return decodeStrictly(text, &struct {
		Ref string `json:"$ref"`
		*keywords
	}{keywords: (*keywords)(s)})
}

// UnmarshalJSON reads an object's members in order.
func (p *properties) UnmarshalJSON(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		member := property{name: fmt.Sprint(key), schema: &schema{}}
		if err := decoder.Decode(member.schema); err != nil {
			return fmt.Errorf("%s: %w", member.name, err)
		}
		*p = append(*p, member)
	}
	return nil
}

func (p properties) find(name string) *schema {
	for _, member := range p {
		if member.name == name {
			return member.schema
		}
	}
	return nil
}

func (p properties) names() []string {
	names := make([]string, len(p))
	for i, member := range p {
		names[i] = member.name
	}
	return names
}

// appendServed writes the schema as clients get it.
func (s *schema) appendServed(out []byte) []byte {
	out = append(out, `{"type":"`+s.Type+`"`...)
	keyword := func(present bool, name string, value any) {
		if present {
			out = append(append(out, `,"`+name+`":`...), must(json.Marshal(value))...)
		}
	}
	keyword(s.Description != "", "description", s.Description)
	keyword(s.Enum != nil, "enum", s.Enum)
	keyword(s.Default != nil, "default", s.Default)
	keyword(s.Minimum != nil, "minimum", s.Minimum)
	keyword(s.Maximum != nil, "maximum", s.Maximum)
	if s.Items != nil {
		out = s.Items.appendServed(append(out, `,"items":`...))
	}
	keyword(s.MinItems > 0, "minItems", s.MinItems)
	keyword(s.MaxItems > 0, "maxItems", s.MaxItems)
	if s.Properties != nil {
		out = append(out, `,"properties":{`...)
		for i, member := range s.Properties {
			if i > 0 {
				out = append(out, ',')
			}
			out = member.appendServed(append(out, `"`+member.name+`":`...))
		}
		out = append(out, `},"additionalProperties":false`...)
	}
	keyword(len(s.Required) > 0, "required", s.Required)
	return append(out, '}')
}

func decodeStrictly(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
