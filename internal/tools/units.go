package tools

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/trysquare/trysquare/internal/draft"
	"github.com/trysquare/trysquare/internal/failure"
	"github.com/trysquare/trysquare/internal/geom"
	"github.com/trysquare/trysquare/internal/geom/shape"
)

// unit is that of a call's lengths. Everything past this file is in millimetres.
type unit string

const (
	millimeters unit = "millimeters"
	centimeters unit = "centimeters"
	meters      unit = "meters"
	inches      unit = "inches"
	feet        unit = "feet"
)

var inMillimetres = map[unit]float64{millimeters: 1, centimeters: 10, meters: 1000, inches: 25.4, feet: 304.8}

// graduation is the step, in millimetres, of the rule that someone who works in this unit measures with.
func (u unit) graduation() float64 {
	if u == inches || u == feet {
		return inMillimetres[inches] / 16
	}
	return 1
}

// reader converts a tool's lengths to millimetres, and keeps the first that is wrong.
type reader struct {
	scale float64
	err   error
}

// lengths returns a reader of the running tool's arguments. Check its err before using what it gave.
func (j *job) lengths() *reader { return &reader{scale: inMillimetres[j.unit]} }

func (r *reader) note(err error) {
	if r.err == nil {
		r.err = err
	}
}

// distance takes any length within reach, of either sign.
func (r *reader) distance(name string, value float64) float64 {
	value *= r.scale
	if math.Abs(value) > 2*draft.Reach {
		r.note(failure.New(failure.TooLarge, "%s is over 1,000 km. Check the number and its unit.", name).With("argument", name))
	}
	return value
}

// size takes a length that must be positive.
func (r *reader) size(name string, value float64) float64 {
	value = r.distance(name, value)
	r.note(shape.CheckSize(name, value))
	return value
}

// optionalSize is size for a length that has a default, for which it gives 0.
func (r *reader) optionalSize(name string, value *float64) float64 {
	if value == nil {
		return 0
	}
	return r.size(name, *value)
}

// sizeOrZero takes a length that may be 0 and may not be negative.
func (r *reader) sizeOrZero(name string, value float64) float64 {
	if value == 0 {
		return 0
	}
	return r.size(name, value)
}

// vector takes a displacement.
func (r *reader) vector(name string, v geom.Vec) geom.Vec {
	return geom.Vec{r.distance(name, v[0]), r.distance(name, v[1]), r.distance(name, v[2])}
}

// point takes a place in the world.
func (r *reader) point(name string, p geom.Vec) geom.Vec {
	p = r.vector(name, p)
	r.note(draft.WithinReach(geom.Box{Min: p, Max: p}))
	return p
}

func (r *reader) points(name string, points []geom.Vec) []geom.Vec {
	converted := make([]geom.Vec, len(points))
	for i, p := range points {
		converted[i] = r.point(name, p)
	}
	return converted
}

// direction takes a vector whose length does not matter, and gives it at length 1.
func (r *reader) direction(name string, v *geom.Vec, fallback geom.Vec) geom.Vec {
	if v == nil {
		return fallback
	}
	longest := max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2]))
	if longest == 0 {
		r.note(invalid("%s is a direction, and cannot be [0, 0, 0].", name).With("argument", name))
		return fallback
	}
	return geom.Vec{v[0] / longest, v[1] / longest, v[2] / longest}.Unit()
}

// length gives millimetres in this unit, without the noise of rounding.
func (u unit) length(mm float64) float64 { return tidy(math.Round(mm*1e6) / 1e6 / inMillimetres[u]) }

func (u unit) point(p geom.Vec) geom.Vec {
	return geom.Vec{u.length(p[0]), u.length(p[1]), u.length(p[2])}
}

func (u unit) area(mm2 float64) float64 { return tidy(mm2 / inMillimetres[u] / inMillimetres[u]) }

func (u unit) volume(mm3 float64) float64 { return u.area(mm3 / inMillimetres[u]) }

// tidy keeps twelve digits.
func tidy(value float64) float64 {
	var buffer [32]byte
	short, _ := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], value, 'e', 11, 64)), 64) // It reads what it wrote.
	if short == 0 {
		return 0 // Not -0.
	}
	return short
}

// direction gives a vector at length 1, without the noise of rounding.
func direction(v geom.Vec) geom.Vec {
	v = v.Unit()
	for i := range v {
		v[i] = tidy(math.Round(v[i]*1e9) / 1e9)
	}
	return v
}

var refusalCodes = map[geom.Reason]failure.Code{
	geom.Invalid: failure.InvalidArguments, geom.NotSolid: failure.NotSolid,
	geom.TooSmall: failure.TooSmall, geom.TooLarge: failure.TooLarge,
}

// explain gives a refusal of geometry its code, and its places in this unit. Other errors pass through.
func (u unit) explain(err error) error {
	refusal, ok := errors.AsType[*geom.Refusal](err)
	if !ok {
		return err
	}
	message := strings.ToUpper(refusal.Message[:1]) + strings.TrimSuffix(refusal.Message[1:], ".") + "."
	if len(refusal.At) == 0 {
		return failure.New(refusalCodes[refusal.Reason], "%s", message)
	}
	places := make([]geom.Vec, min(len(refusal.At), 8))
	var texts []string
	for i := range places {
		if places[i] = u.point(refusal.At[i]); i < 3 {
			texts = append(texts, fmt.Sprintf("[%.7g, %.7g, %.7g]", places[i][0], places[i][1], places[i][2]))
		}
	}
	return failure.New(refusalCodes[refusal.Reason], "%s Look at %s (%s).", message, strings.Join(texts, " and "), u).
		With("at", places).With("unit", u)
}
