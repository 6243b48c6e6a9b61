package skills

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/trysquare/trysquare/internal/call"
	"github.com/trysquare/trysquare/internal/failure"
)

// maxInteger is the largest whole number that every JSON reader holds exactly.
const maxInteger = 1<<53 - 1

// Prepare repairs the forms in which real clients send arguments, and checks them against the tool's schema.
// Ids come back as strings; defaults are not filled in. An error is a *failure.Error.
func Prepare(tool string, arguments json.RawMessage) (json.RawMessage, error) {
	load, ok := catalog().loaders[tool]
	if !ok {
		return nil, failure.New(failure.InvalidArguments, "There is no tool %s.%s The tool list has the names.",
			show(tool), suggest(tool, catalog().names)).With("tool", clip(tool))
	}
	value, err := decodeArguments(arguments)
	if err != nil {
		return nil, failure.New(failure.InvalidArguments, "%s: the arguments are not valid JSON (%v). Send one object.", tool, err)
	}
	value, wrong := load().input.conform(value)
	if wrong != nil {
		return nil, wrong.failure(tool)
	}
	if arguments, err = call.JSON(value); err != nil {
		return nil, failure.From(err)
	}
	return arguments, nil
}

func decodeArguments(text []byte) (any, error) {
	// The decoder would quietly replace what it cannot read, and a name with it.
	if !utf8.Valid(text) {
		return nil, errors.New("the text is not UTF-8")
	}
	value, err := decode(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff"))))
	if errors.Is(err, io.EOF) || err == nil && (unset(value) || value == "") {
		return map[string]any{}, nil
	}
	return value, err
}

// decode reads exactly one JSON value and keeps its numbers as written.
func decode(text io.Reader) (any, error) {
	decoder := json.NewDecoder(text)
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("more text follows the value")
	}
	return value, nil
}

// conform repairs a value and checks it, in one walk.
func (s *schema) conform(value any) (any, *mistake) {
	value = s.repair(value)
	switch typed := value.(type) {
	case json.Number:
		if s.Type == "number" {
			_, wrong := s.checkRange(typed)
			return value, wrong
		}
		if s.Type == "integer" {
			return s.conformInteger(typed)
		}
	case string:
		if s.Type == "string" {
			return value, s.checkText(typed)
		}
	case bool:
		if s.Type == "boolean" {
			return value, nil
		}
	case []any:
		if s.Type == "array" {
			return value, s.conformList(typed)
		}
	case map[string]any:
		if s.Type == "object" {
			return value, s.conformObject(typed)
		}
	}
	return nil, s.mismatch(value)
}

func (s *schema) checkRange(text json.Number) (float64, *mistake) {
	number, err := text.Float64()
	switch {
	case s.Minimum != nil && number < *s.Minimum:
		return 0, invalid("must be at least %v, not %s.", *s.Minimum, show(text))
	case s.Maximum != nil && number > *s.Maximum:
		return 0, s.exceeded("must be at most %v, not %s.", *s.Maximum, show(text))
	case err != nil || s.Type == "integer" && math.Abs(number) > maxInteger:
		return 0, invalid("is out of range: %s.", show(text))
	}
	return number, nil
}

func (s *schema) conformInteger(text json.Number) (any, *mistake) {
	number, wrong := s.checkRange(text)
	if wrong != nil {
		return nil, wrong
	}
	if number != math.Trunc(number) {
		return nil, s.mismatch(text)
	}
	return int64(number), nil
}

func (s *schema) checkText(text string) *mistake {
	if s.Enum != nil && !slices.Contains(s.Enum, text) {
		return s.mismatch(text)
	}
	if text == "" && (s.Form == "name" || s.Form == "id") {
		return invalid("must not be empty.")
	}
	return nil
}

func (s *schema) conformList(list []any) *mistake {
	tooMany := s.MaxItems > 0 && len(list) > s.MaxItems
	switch {
	case s.MinItems == s.MaxItems && (tooMany || len(list) < s.MinItems):
		return invalid("must have exactly %s, not %d.", items(s.MinItems), len(list))
	case tooMany:
		return s.exceeded("must have at most %s, not %d.", items(s.MaxItems), len(list))
	case len(list) < s.MinItems:
		return invalid("must have at least %s, not %d.", items(s.MinItems), len(list))
	}
	for i, item := range list {
		var wrong *mistake
		if list[i], wrong = s.Items.conform(item); wrong != nil {
			return wrong.under("[" + strconv.Itoa(i) + "]")
		}
	}
	return nil
}

func (s *schema) conformObject(object map[string]any) *mistake {
	if s.Properties == nil {
		return s.checkFreeObject(object)
	}
	var unknown []string
	for key := range object {
		if s.Properties.find(key) == nil {
			unknown = append(unknown, key)
		}
	}
	if unknown != nil {
		return unknownArgument(slices.Min(unknown), s.Properties.names())
	}
	for _, member := range s.Properties {
		value, required := object[member.name], slices.Contains(s.Required, member.name)
		var wrong *mistake
		switch {
		case !required && unset(value):
			delete(object, member.name)
		case value == nil:
			wrong = invalid("is required: give %s.", member.wanted())
		default:
			object[member.name], wrong = member.conform(value)
		}
		if wrong != nil {
			return wrong.under("." + member.name)
		}
	}
	return nil
}

// checkFreeObject keeps an importer's or exporter's options to what SketchUp can take as symbols.
func (s *schema) checkFreeObject(object map[string]any) *mistake {
	if s.Form != "options" {
		return nil
	}
	const most = 64
	if len(object) > most {
		return invalid("must have at most %d keys, not %d.", most, len(object))
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if key == "" || len(key) > most || key[0] < 'a' || strings.Trim(key, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
			return invalid("has the key %s. Keys are lower-case words such as swap_yz.", show(key))
		}
	}
	return nil
}

func items(count int) string {
	if count == 1 {
		return "1 item"
	}
	return fmt.Sprintf("%d items", count)
}
