package skills

import (
	"encoding/hex"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// unset reports whether a value is one of the ways in which clients leave an argument out.
func unset(value any) bool { return value == nil || value == "null" }

// repair gives the value that the caller plainly meant, or the same value if there is any doubt.
func (s *schema) repair(value any) any {
	if s.Type == "string" {
		return s.repairText(value)
	}
	if s.Type == "array" && s.Items.Type == "string" && isSingle(value) {
		return []any{value}
	}
	text, ok := value.(string)
	if !ok {
		return value
	}
	text = strings.TrimSpace(text)
	if rgb := parseColor(text); s.Form == "color" && rgb != nil {
		return rgb
	}
	if s.Type == "boolean" {
		text = strings.ToLower(text)
	}
	if decoded, err := decode(strings.NewReader(text)); err == nil {
		return decoded
	}
	return value
}

// isSingle tells one id or name from a list of them. It goes by the bracket because
// the dotted id "12.30" is also JSON text, and "[A] Walls" is a name.
func isSingle(value any) bool {
	switch typed := value.(type) {
	case json.Number:
		return true
	case string:
		return !strings.HasPrefix(strings.TrimSpace(typed), "[") || !json.Valid([]byte(typed))
	}
	return false
}

// wholeID leaves out 12.3: as a number, it may once have been the path 12.30.
var wholeID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([0-9]+)(\.0+)?$`) })

func (s *schema) repairText(value any) any {
	switch typed := value.(type) {
	case json.Number:
		if s.Form != "id" {
			return string(typed)
		}
		if match := wholeID().FindStringSubmatch(string(typed)); match != nil {
			return match[1]
		}
	case string:
		if s.Enum != nil {
			return s.repairChoice(typed)
		}
		if s.Form == "id" || s.Form == "name" {
			return strings.TrimSpace(typed)
		}
	}
	return value
}

func (s *schema) repairChoice(text string) string {
	folded := fold(text)
	if s.Form == "unit" {
		folded = unitName(folded)
	}
	for _, choice := range s.Enum {
		if fold(choice) == folded {
			return choice
		}
	}
	return text
}

var separators = strings.NewReplacer(" ", "", "_", "", "-", "")

// fold drops letter case and the separators between words. A leading minus is a sign, and stays.
func fold(text string) string {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "" {
		return ""
	}
	return text[:1] + separators.Replace(text[1:])
}

func unitName(spelling string) string {
	switch spelling {
	case "mm", "millimeter", "millimetre", "millimetres":
		return "millimeters"
	case "cm", "centimeter", "centimetre", "centimetres":
		return "centimeters"
	case "m", "meter", "metre", "metres":
		return "meters"
	case "in", "inch", `"`:
		return "inches"
	case "ft", "foot", "'":
		return "feet"
	}
	return spelling
}

// parseColor reads #rrggbb, and gives nil for anything else.
func parseColor(text string) []any {
	digits, marked := strings.CutPrefix(text, "#")
	if !marked || len(digits) != 6 {
		return nil
	}
	channels, err := hex.DecodeString(digits)
	if err != nil {
		return nil
	}
	var rgb []any
	for _, channel := range channels {
		rgb = append(rgb, json.Number(strconv.Itoa(int(channel))))
	}
	return rgb
}
