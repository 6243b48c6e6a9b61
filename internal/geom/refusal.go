package geom

import "fmt"

// Reason is why geometry could not be made.
type Reason int

// The reasons for a Refusal.
const (
	// Invalid is input that describes nothing makeable, such as a profile that crosses itself.
	Invalid Reason = iota
	// NotSolid is an input or result that encloses no volume SketchUp would call solid.
	NotSolid
	// TooSmall is a feature under Tolerance.
	TooSmall
	// TooLarge is a job past a stated limit.
	TooLarge
)

// Refusal is an error that a user can act on. Places go in At and not in Message,
// so that the caller can give them in the user's unit and axes.
type Refusal struct {
	Reason  Reason
	Message string
	At      []Vec
}

// Refuse makes a Refusal.
func Refuse(reason Reason, format string, args ...any) *Refusal {
	return &Refusal{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Near adds the places that the refusal is about, and returns r.
func (r *Refusal) Near(places ...Vec) *Refusal {
	r.At = append(r.At, places...)
	return r
}

func (r *Refusal) Error() string { return r.Message }

// CheckSolid refuses a mesh that is not closed, and says where. name is what the message calls it.
func CheckSolid(name string, m Mesh) error {
	if m.Closed() {
		return nil
	}
	refusal := Refuse(NotSolid, "%s is not a closed solid; give each of its edges exactly two faces", name)
	if open := m.OpenEdges(); len(open) > 0 {
		return refusal.Near(m.Vertices[open[0][0]], m.Vertices[open[0][1]])
	}
	return refusal
}
