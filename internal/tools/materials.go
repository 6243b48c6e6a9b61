package tools

import (
	"errors"
	"image"
	"os"

	_ "golang.org/x/image/bmp" // SketchUp reads these as textures too.
	_ "golang.org/x/image/tiff"

	"github.com/trysquare/trysquare/internal/bridge"
	"github.com/trysquare/trysquare/internal/draft"
)

func init() {
	define("list_materials", reads, listMaterials)
	define("create_material", edits, createMaterial)
	define("update_material", edits, updateMaterial)
	define("remove_material", edits, removeMaterial)
}

// materialView is written only once the read-back has filled the material in.
type materialView struct {
	material *draft.Material
	unit     unit
}

func (v materialView) MarshalJSON() ([]byte, error) {
	m := v.material
	out := struct {
		Name        string  `json:"name"`
		DisplayName string  `json:"display_name"`
		Color       *[3]int `json:"color"`
		Alpha       float64 `json:"alpha"`
		TexturePath *string `json:"texture_path"`
		TextureSize float64 `json:"texture_size,omitempty"`
	}{Name: clip(m.Name), DisplayName: clip(m.DisplayName), Alpha: tidy(m.Alpha)}
	if !m.ColorUnknown {
		out.Color = &m.Color
	}
	if m.Texture != nil {
		out.TexturePath, out.TextureSize = new(clip(m.Texture.Path)), v.unit.length(m.Texture.Width*bridge.Inch)
	}
	return encode(out)
}

type materialList struct {
	Materials []materialView `json:"materials"`
	page
}

func listMaterials(j *job, at paging) (list materialList, err error) {
	materials, err := j.Materials()
	list.Materials, list.page = paged(materials, at, func(m bridge.Material) materialView {
		return materialView{&draft.Material{Material: m}, j.unit}
	})
	return list, err
}

type materialArguments struct {
	Name         string
	NewName      string `json:"new_name"`
	Color        *[3]int
	Alpha        *float64
	TexturePath  string   `json:"texture_path"`
	TextureSize  *float64 `json:"texture_size"`
	ClearTexture bool     `json:"clear_texture"`
}

type materialResult struct {
	Material materialView `json:"material"`
}

func createMaterial(j *job, a materialArguments) (result materialResult, err error) {
	finish, err := j.finish(a)
	if err != nil {
		return result, err
	}
	finish.Name = a.Name
	material, err := j.CreateMaterial(finish)
	return materialResult{materialView{material, j.unit}}, err
}

func updateMaterial(j *job, a materialArguments) (result materialResult, err error) {
	finish, err := j.finish(a)
	if err != nil {
		return result, err
	}
	if finish == (draft.Finish{}) {
		return result, invalid("Give new_name, color, alpha, texture_path, texture_size or clear_texture.")
	}
	material, err := j.UpdateMaterial(a.Name, finish)
	return materialResult{materialView{material, j.unit}}, err
}

func (j *job) finish(a materialArguments) (draft.Finish, error) {
	in := j.lengths()
	finish := draft.Finish{Name: a.NewName, Color: a.Color, Alpha: a.Alpha, TileWidth: in.optionalSize("texture_size", a.TextureSize)}
	switch {
	case a.ClearTexture && a.TexturePath != "":
		in.note(invalid("Give texture_path or clear_texture, not both."))
	case a.ClearTexture:
		finish.Texture = new("")
	case a.TexturePath != "":
		path, err := texturePath(a.TexturePath)
		finish.Texture = &path
		in.note(err)
	}
	return finish, in.err
}

// texturePath refuses what is no image at all, on which SketchUp would fail without a word.
func texturePath(typed string) (string, error) {
	path, err := inputPath(typed, "png", "jpg", "jpeg", "bmp", "tif", "tiff")
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", invalid("That path cannot be read: %.400v.", err).With("path", path)
	}
	// SketchUp reads more variants of each format than these decoders do, so only an unknown format counts.
	if _, _, err = image.DecodeConfig(file); errors.Is(err, image.ErrFormat) {
		return "", errors.Join(invalid("%s is not a PNG, JPG, BMP or TIFF image. Save it as one of those.", path).With("path", path), file.Close())
	}
	return path, file.Close()
}

type removedMaterial struct {
	RemovedMaterial string `json:"removed_material"`
}

func removeMaterial(j *job, a struct{ Name string }) (removedMaterial, error) {
	name, err := j.RemoveMaterial(a.Name)
	return removedMaterial{clip(name)}, err
}
