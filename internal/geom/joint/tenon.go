package joint

import (
	"cmp"
	"math"

	"github.com/trysquare/trysquare/internal/geom"
	"github.com/trysquare/trysquare/internal/geom/boolean"
)

// Tenon is the sizes of a mortise and tenon.
type Tenon struct {
	// Width runs along the tenon board's wider side. By default there is a shoulder on both edges.
	Width float64
	// Thickness is a third of the stock by default.
	Thickness float64
	// Depth is the tenon's length. By default it is how far the board already runs in, or else two
	// thirds of the way through, stopping short of any earlier mortise.
	Depth float64
	// Graduation, if set, rounds a default depth down to a mark on the maker's rule.
	Graduation float64
	// Offset shifts the tenon along its width. Positive is the world's +X, +Y or +Z, whichever is nearest.
	Offset float64
	// Clearance makes the mortise larger on its four sides and at its bottom.
	Clearance float64
	// Through reports whether the tenon shows on the far side. It is not read.
	Through bool
}

const (
	// mortiseWall is the wood that a default mortise leaves before an earlier one.
	mortiseWall = 1.0
	// longestTenon, in thicknesses of the tenon's board, keeps the default sane in a wide piece.
	longestTenon = 4
	// stubbiest is the least length, as a share of the longest side, of a board that ends in a tenon.
	stubbiest = 1.0 / 3
)

// meeting is where a board's end meets another. In its frame X runs along the board's width,
// Y through its thickness and Z towards that end.
type meeting struct {
	frame geom.Transform
	// host is the mortised piece in the frame.
	host geom.Mesh
	// bar is the board's blank, section its wood just before the host, and end the Z of its end.
	bar, section geom.Box
	end          float64
	// face is what the board's whole section meets.
	face   sounding
	runsIn bool
}

// MortiseTenon grows a tenon from the end of one board into the piece that it touches, and cuts the
// mortise for it. It returns the sizes used.
func MortiseTenon(mortised, tenoned Board, t Tenon) (Pair, Tenon, error) {
	err := checkSizes(size{"width", t.Width}, size{"thickness", t.Thickness}, size{"depth", t.Depth}, size{"clearance", t.Clearance})
	if err != nil {
		return Pair{}, t, err
	}
	host, rail, err := prepare(mortised, tenoned)
	if err != nil {
		return Pair{}, t, err
	}
	m, err := meet(host, rail)
	if err != nil {
		return Pair{}, t, err
	}
	tenon, err := m.layOut(&t)
	if err != nil {
		return Pair{}, t, err
	}
	mortise := tenon.Grow(t.Clearance)
	mortise.Min[2] = tenon.Min[2] - beyond
	var cut Pair
	if cut[0], err = host.reshaped(geom.Mesh{}, block(m.frame, mortise)); err != nil {
		return Pair{}, t, err
	}
	shouldered := rail
	if shouldered.mesh, err = rail.reshaped(geom.Mesh{}, m.waste(host)...); err != nil {
		return Pair{}, t, err
	}
	if cut[1], err = shouldered.reshaped(block(m.frame, tenon)); err != nil {
		return Pair{}, t, err
	}
	cut, err = finish(host, rail, cut, m.frame.Point(tenon.Center()))
	return cut, t, err
}

// meet finds the end of rail that touches host or runs into it.
func meet(host, rail board) (meeting, error) {
	axes := rail.axesBySize()
	var unfit error
	for rank, along := range axes[:2] {
		length := rail.blank.Size[along]
		if rank > 0 && (length < stubbiest*rail.blank.Size[axes[0]] || length < rail.blank.Size[axes[2]]+geom.Tolerance) {
			break
		}
		wide, thin := rail.axis(axes[1-rank]), rail.axis(axes[2])
		// On square stock the mortise runs with the grain of its piece.
		grain := host.axis(host.axesBySize()[0])
		if rail.blank.Size[axes[1-rank]] < rail.blank.Size[axes[2]]+geom.Tolerance && math.Abs(thin.Dot(grain)) > math.Abs(wide.Dot(grain)) {
			wide, thin = thin, wide
		}
		for _, sign := range []float64{1, -1} {
			m := meeting{frame: rail.frame(positive(wide), thin, rail.axis(along).Scale(sign))}
			m.bar = rail.extent(m.frame)
			m.host, m.end = host.mesh.Transformed(m.frame.Inverse()), m.bar.Max[2]
			m.face = sound(m.host, m.bar.Grow(-geom.Tolerance))
			if m.face.entry.near < m.end+geom.Tolerance {
				// Both ends may meet one piece, and the first be jointed already.
				if unfit = m.measure(host, rail); unfit == nil {
					return m, nil
				}
			}
		}
		if unfit != nil {
			return meeting{}, unfit
		}
	}
	_, onHost, onRail := geom.Distance(host.mesh, rail.mesh)
	return meeting{}, geom.Refuse(geom.Invalid,
		"no end of the tenon board touches the piece to be mortised; butt its end against that piece or run it in, and check that the two are not swapped").Near(onRail, onHost)
}

func (m *meeting) measure(host, rail board) error {
	surface := min(m.face.entry.near, m.end)
	// Taken a little way back, clear of any chamfer on the end.
	back := min(m.bar.Size()[1], surface-m.bar.Min[2]) / 2
	m.section = sectionAt(rail.mesh.Transformed(m.frame.Inverse()), surface-back)
	at := m.frame.Point(m.section.Center())
	if m.section.Empty() || m.end-m.face.exit.far > m.face.exit.far-surface {
		return geom.Refuse(geom.Invalid,
			"the tenon board runs on past the other piece; end it inside that piece, or use a lap joint where boards cross").Near(at)
	}
	shared, err := boolean.Overlap(host.mesh, rail.mesh)
	m.runsIn = shared > trace && m.end > surface+geom.Tolerance
	if err == nil && !m.runsIn && m.end > surface+geom.Tolerance && m.face.square {
		return geom.Refuse(geom.Invalid,
			"the board is already let into the other piece here; undo that joint to cut another").Near(at)
	}
	return err
}

// waste returns what to cut from a board that runs in, to leave its shoulder.
func (m *meeting) waste(host board) []geom.Mesh {
	if !m.runsIn {
		return nil
	}
	past, outer := widened(m.bar, beyond), m.host.Bounds()
	past.Max[2] = m.end + beyond
	if !m.face.square {
		past.Min[2] = m.face.entry.far
		if past.Min[2] > m.end-geom.Tolerance {
			return []geom.Mesh{host.mesh}
		}
		return []geom.Mesh{host.mesh, block(m.frame, past)}
	}
	past.Min[2] = m.face.entry.near
	// A board that is wider than the piece keeps what passes beside it.
	for axis := range 2 {
		if m.end < outer.Max[2]+geom.Tolerance {
			past.Min[axis], past.Max[axis] = max(past.Min[axis], outer.Min[axis]), min(past.Max[axis], outer.Max[axis])
		}
	}
	return []geom.Mesh{block(m.frame, past)}
}

// defaultTip returns the Z at which a tenon of no given depth ends.
func (m *meeting) defaultTip(tenon geom.Box, s sounding, shoulder, clearance float64) float64 {
	if m.runsIn {
		return m.end
	}
	stock := m.section.Size()
	tip := shoulder + min((s.exit.far-shoulder)*2/3, longestTenon*min(stock[0], stock[1]))
	limit := s.exit.near
	if around := sound(m.host, widened(tenon, clearance+mortiseWall)); around.cavity {
		limit = min(limit, around.exit.near)
	}
	return min(tip, limit-clearance-min(mortiseWall, (limit-shoulder)/3))
}

// layOut fills in t's defaults, and returns the tenon from its root to its tip.
func (m *meeting) layOut(t *Tenon) (geom.Box, error) {
	stock := m.section.Size()
	t.Thickness = cmp.Or(t.Thickness, min(stock[0], stock[1])/3)
	t.Width = cmp.Or(t.Width, stock[0]-2*min(stock[1]/2, stock[0]/6))
	half, centre := geom.Vec{t.Width / 2, t.Thickness / 2, 0}, m.section.Center().Add(geom.X.Scale(t.Offset))
	tenon := geom.Box{Min: centre.Sub(half), Max: centre.Add(half)}
	refuse := func(message string) (geom.Box, error) {
		centre[2] = m.face.entry.near
		return tenon, geom.Refuse(geom.Invalid, "%s", message).Near(m.frame.Point(centre))
	}
	if !(t.Width/2+math.Abs(t.Offset) < stock[0]/2+geom.Tolerance/2) || t.Thickness > stock[1]+geom.Tolerance {
		return refuse("the tenon would be larger than the end of its board, or past its edge; reduce width, thickness or offset")
	}
	s := sound(m.host, widened(tenon, t.Clearance+geom.Tolerance))
	if s.covered < 1-1e-6 {
		return refuse("the mortise would break out of the side of its piece; reduce width or thickness, give an offset, or move the board further from the edge")
	}
	shoulder := (s.entry.near + s.entry.far) / 2
	if m.face.square {
		shoulder = m.face.entry.near
	}
	if t.Depth == 0 {
		t.Depth = m.defaultTip(tenon, s, shoulder, t.Clearance) - shoulder
		if !m.runsIn && t.Graduation > 0 && t.Depth > 4*t.Graduation {
			t.Depth = math.Floor(t.Depth/t.Graduation+1e-6) * t.Graduation
		}
	}
	tip := shoulder + t.Depth
	t.Through = !s.cavity && tip > s.exit.far-geom.Tolerance
	bottom := tip + t.Clearance
	switch {
	case s.cavity && bottom > s.exit.near+geom.Tolerance/2:
		return refuse("the mortise would run into an earlier mortise or hole; give a smaller depth, or butt the board and leave depth out to stop short of it")
	case !s.cavity && !t.Through && bottom > s.exit.near-geom.Tolerance:
		return refuse("the mortise would just break out of the far side; give a smaller depth, or one that goes right through")
	case tip < s.entry.far+geom.Tolerance:
		return refuse("the tenon would be too short to enter the piece; give a larger depth, or move it clear of earlier cuts")
	}
	tenon.Min[2], tenon.Max[2] = min(m.face.entry.near, m.end), tip
	return tenon, nil
}
