package boolean

// flatten divides each warped face into flat ones, with soft edges between them.
func (j *job) flatten(s *solid) {
	for i := range len(s.faces) {
		f := s.faces[i]
		if f.farthestFrom(&f.plane, s.points) < rounding || f.isFlat(s) {
			continue
		}
		j.soft = append(j.soft, [2]int32{f.sheet, f.sheet})
		for k, loop := range triangles(s.points, &f) {
			piece := f
			piece.loops = [][]int{loop}
			piece.fit(s.points)
			if k == 0 {
				s.faces[i] = piece
			} else {
				s.faces = append(s.faces, piece)
			}
		}
	}
}

func (f face) isFlat(s *solid) bool {
	f.fit(s.points)
	return f.farthestFrom(&f.plane, s.points) <= warp
}
