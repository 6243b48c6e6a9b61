package tools

import (
	"cmp"
	"slices"

	"github.com/trysquare/trysquare/internal/geom"
	"github.com/trysquare/trysquare/internal/geom/boolean"
	"github.com/trysquare/trysquare/internal/geom/building"
)

// closeGables adds a part on each outer wall that the roof rises clear of. The walls themselves stay as they are.
func (j *job) closeGables(roof building.Roof, walls []existingWall, parentID string) (made []entityView, err error) {
	for _, wall := range walls {
		infill, err := roof.Infill(wall.Standing)
		if err != nil {
			j.Warn("The gap between " + wall.holder.String() + " and the roof could not be closed. Fill it with add_extrusion.")
		}
		if err != nil || len(infill.Faces) == 0 {
			continue
		}
		if at := slices.IndexFunc(walls, func(other existingWall) bool {
			shared, err := boolean.Overlap(infill, other.Mesh)
			return err != nil || shared > 0
		}); at >= 0 {
			j.Warn("No gable was added on " + wall.holder.String() + ": " + walls[at].holder.String() + " is there already.")
			continue
		}
		like := newPart{
			Material: cmp.Or(prevailingLook(wall.Mesh).Front, shownMaterial(wall.holder)), Tag: wall.holder.Look().Tag, ParentID: parentID,
		}
		gable, err := j.addAtCorner(j.lengths(), like, "Gable walls", func() (geom.Mesh, error) { return infill, nil })
		if err != nil {
			return nil, err
		}
		made = append(made, *gable.Entity)
	}
	return made, nil
}
