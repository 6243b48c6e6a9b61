package draft

import (
	"math"
	"slices"
	"strings"

	"github.com/trysquare/trysquare/internal/bridge"
	"github.com/trysquare/trysquare/internal/failure"
)

// palette is the model's materials and tags, with those that the draft adds.
type palette struct {
	read                          bool
	materials                     []bridge.Material
	tags                          []bridge.Tag
	materialsChanged, tagsChanged bool
}

func (d *Draft) readPalette() error {
	if d.palette.read {
		return nil
	}
	answer, err := d.Read(bridge.Query{Materials: true, Tags: true})
	if err != nil {
		return err
	}
	d.palette = palette{read: true, materials: answer.Materials, tags: answer.Tags}
	return nil
}

// Materials returns the model's materials.
func (d *Draft) Materials() ([]bridge.Material, error) {
	err := d.readPalette()
	return d.palette.materials, err
}

// Tags returns the model's tags.
func (d *Draft) Tags() ([]bridge.Tag, error) {
	err := d.readPalette()
	return d.palette.tags, err
}

// named returns the place of the item that goes by a name: exactly, or else in any letter case or as displayed.
func named[T any](items []T, name string, namesOf func(T) (own, displayed string)) int {
	exact := slices.IndexFunc(items, func(item T) bool { own, _ := namesOf(item); return own == name })
	if exact >= 0 {
		return exact
	}
	return slices.IndexFunc(items, func(item T) bool {
		own, displayed := namesOf(item)
		return strings.EqualFold(own, name) || strings.EqualFold(displayed, name)
	})
}

func (p *palette) material(name string) int {
	return named(p.materials, name, func(m bridge.Material) (string, string) { return m.Name, m.DisplayName })
}

func (p *palette) tag(name string) int {
	at := named(p.tags, name, func(t bridge.Tag) (string, string) { return t.Name, t.DisplayName })
	if at < 0 && strings.EqualFold(name, Untagged) {
		return slices.IndexFunc(p.tags, func(t bridge.Tag) bool { return t.Default })
	}
	return at
}

// Untagged is what users call the default tag. In a Look it is the empty name.
const Untagged = "Untagged"

// Material returns the name, for a Look, of the model's material or of a stock one, which it creates.
func (d *Draft) Material(name string) (string, error) {
	if err := d.readPalette(); err != nil {
		return "", err
	}
	if at := d.palette.material(name); at >= 0 {
		return d.palette.materials[at].Name, nil
	}
	if strings.EqualFold(name, "default") || strings.EqualFold(name, "none") {
		return "", nil
	}
	color, alpha, found := stock(name)
	if !found {
		return "", failure.New(failure.NotFound,
			"There is no material %.80q. Use one from list_materials, a colour name, #rrggbb, or one of %s; or make it with create_material.",
			name, strings.Join(stockNames(), ", ")).With("material", name)
	}
	material := bridge.Material{ID: d.Handle(), Name: name, DisplayName: name, Color: color, Alpha: alpha}
	d.step("add_material", bridge.Make{As: material.ID, Name: name})
	d.step("set", bridge.Set{Target: material.ID, Values: bridge.Values{Color: &color, Alpha: ifChanged(1, alpha)}})
	d.palette.materials, d.palette.materialsChanged = append(d.palette.materials, material), true
	d.Expect(Expectation{
		Ask: func(query *bridge.Query) { query.Materials = true },
		Judge: func(v *Verdict) {
			at := slices.IndexFunc(v.Answer.Materials, func(m bridge.Material) bool { return m.ID == d.ID(material.ID) })
			if v.That(at >= 0, "material_exists", name, nil) {
				got := v.Answer.Materials[at]
				same(v, "material_name", name, got.Name)
				same(v, "material_color", color, got.Color)
				v.That(math.Abs(got.Alpha-alpha) < 0.005, "material_alpha", alpha, got.Alpha)
			}
		},
	})
	return name, nil
}

// Tag returns the name, for a Look, of a tag, which it creates if the model lacks it.
func (d *Draft) Tag(name string) (string, error) {
	if err := d.readPalette(); err != nil {
		return "", err
	}
	if at := d.palette.tag(name); at >= 0 {
		if d.palette.tags[at].Default {
			return "", nil
		}
		return d.palette.tags[at].Name, nil
	}
	tag := bridge.Tag{ID: d.Handle(), Name: name, DisplayName: name, Visible: true}
	d.step("add_tag", bridge.Make{As: tag.ID, Name: name})
	d.palette.tags, d.palette.tagsChanged = append(d.palette.tags, tag), true
	d.Expect(Expectation{
		Ask: func(query *bridge.Query) { query.Tags = true },
		Judge: func(v *Verdict) {
			v.That(slices.ContainsFunc(v.Answer.Tags, func(t bridge.Tag) bool { return t.Name == name }), "tag_exists", name, nil)
		},
	})
	return name, nil
}
