package camera

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/trysquare/trysquare/internal/geom"
)

func TestFramingKeepsEveryPointInViewAndWastesNoRoom(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func(size float64) geom.Vec {
		return geom.Vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Scale(size)
	}
	for trial := range 500 {
		middle, size, aspect := anywhere(1e6), math.Pow(10, 1+4*random.Float64()), 0.5+2*random.Float64()
		points := make([]geom.Vec, 30)
		for i := range points {
			points[i] = middle.Add(anywhere(size))
		}
		start := Camera{Spread: 0.3 * float64(trial%2)}.Looking(geom.Vec{}, anywhere(1))
		c := start.Framing(points, aspect)
		if c.Forward().Dist(start.Forward()) > 1e-6 || c.Up[2] < 0 {
			t.Fatalf("trial %d turned the camera from %v to %v", trial, start, c)
		}
		furthest := 0.0
		for _, point := range points {
			ray := point.Sub(c.Eye)
			half := c.Height/2 + c.Spread*ray.Dot(c.Forward())
			if ray.Dot(c.Forward()) <= 0 {
				t.Fatalf("trial %d has a point behind the eye", trial)
			}
			furthest = max(furthest, math.Abs(ray.Dot(c.Up))/half, math.Abs(ray.Dot(c.Forward().Cross(c.Up)))/(half*aspect))
		}
		if furthest < 0.8 || furthest > 0.95 {
			t.Fatalf("trial %d reaches %.3f of the way to the picture's edge", trial, furthest)
		}
	}
}
