package skills

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/trysquare/trysquare/internal/failure"
)

// mistake is what is wrong with one argument. Its path grows as the walk unwinds, so sound arguments pay nothing.
type mistake struct {
	code     failure.Code
	path     string
	text     string
	accepted []string
}

func invalid(format string, args ...any) *mistake {
	return &mistake{code: failure.InvalidArguments, text: fmt.Sprintf(format, args...)}
}

// exceeded is the mistake of passing the schema's maximum or maxItems.
func (s *schema) exceeded(format string, args ...any) *mistake {
	wrong := invalid(format, args...)
	if s.CapsJob {
		wrong.code = failure.TooLarge
		wrong.text += " Ask for fewer, or split the job."
	}
	return wrong
}

func unknownArgument(name string, accepted []string) *mistake {
	wrong := invalid("is not an argument.%s Accepted: %s.", suggest(name, accepted), strings.Join(accepted, ", "))
	if len(accepted) == 0 {
		wrong = invalid("is not an argument. This tool takes none.")
	}
	wrong.accepted = accepted
	return wrong.under("." + clip(name))
}

func (s *schema) mismatch(value any) *mistake {
	return invalid("must be %s, not %s.", s.wanted(), show(value))
}

func (m *mistake) under(step string) *mistake {
	m.path = step + m.path
	return m
}

func (m *mistake) failure(tool string) *failure.Error {
	if m.path == "" {
		return failure.New(m.code, "%s: the arguments %s", tool, m.text)
	}
	argument := strings.TrimPrefix(m.path, ".")
	err := failure.New(m.code, "%s: %s %s", tool, argument, m.text).With("argument", argument)
	if m.accepted != nil {
		err = err.With("accepted", m.accepted)
	}
	return err
}

// wanted says in words what the schema takes.
func (s *schema) wanted() string {
	switch {
	case s.Enum != nil:
		return "one of " + strings.Join(s.Enum, ", ")
	case s.Form == "id":
		return `an id in quotes, such as "12" or "12.34"`
	case s.Form == "color":
		return `[red, green, blue] from 0 to 255, or "#rrggbb"`
	case s.Type == "array":
		return "a list of " + s.contents()
	case s.Type == "object":
		return "an object"
	case s.Type == "boolean":
		return "true or false"
	case s.Type == "integer":
		return "a whole number"
	}
	return "a " + s.Type
}

// contents names a list's items: "3 numbers", "lists of 2 or 3 numbers".
func (s *schema) contents() string {
	noun := s.Items.Type + "s"
	if s.Items.Type == "array" {
		noun = "lists of " + s.Items.contents()
	} else if s.Items.Form == "id" {
		noun = "ids"
	}
	switch {
	case s.MinItems > 0 && s.MaxItems == s.MinItems:
		return fmt.Sprintf("%d %s", s.MinItems, noun)
	case s.MinItems > 0 && s.MaxItems == s.MinItems+1:
		return fmt.Sprintf("%d or %d %s", s.MinItems, s.MaxItems, noun)
	}
	return noun
}

// otherWords maps what other programs call a thing, folded, to its names here.
var otherWords = map[string][]string{
	"args": {"arguments"}, "params": {"arguments"}, "position": {"origin", "center"}, "location": {"origin", "center", "position"},
	"origin": {"center"}, "layer": {"tag"}, "points": {"profile", "footprint", "path"}, "angle": {"rotation_degrees", "pitch_degrees", "degrees"},
	"deleteentity": {"erase_entities"}, "deleteentities": {"erase_entities"}, "moveentity": {"transform_entity"},
}

// suggest asks after the known name that the given one is likeliest to have meant, if any is close.
func suggest(given string, known []string) string {
	given = fold(clip(given))
	for _, name := range known {
		verb, noun, _ := strings.Cut(name, "_")
		if slices.Contains(otherWords[given], name) || verb == "add" && (given == "create"+fold(noun) || given == "make"+fold(noun)) {
			return " Did you mean " + name + "?"
		}
	}
	best, least := "", 0
	for _, name := range known {
		folded := fold(name)
		distance := levenshtein.ComputeDistance(given, folded)
		related := len(given) > 1 && len(folded) > 2 && (strings.Contains(folded, given) || strings.Contains(given, folded))
		if (distance <= (len(folded)+1)/3 || related) && (best == "" || distance < least) {
			best, least = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return " Did you mean " + best + "?"
}

// show quotes a value briefly: an argument may be megabytes long.
func show(value any) string {
	switch typed := value.(type) {
	case string:
		return strconv.Quote(clip(typed))
	case json.Number:
		return clip(string(typed))
	case bool:
		return strconv.FormatBool(typed)
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return "null"
}

func clip(text string) string {
	const longest = 60
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "..."
}
