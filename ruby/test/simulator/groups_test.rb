# frozen_string_literal: true

require_relative "simulated_test_case"

class GroupsTest < SimulatedTestCase
  def test_copies_part_ways_through_entities_or_name_but_not_the_definition
    part = box
    named, edited = Array.new(2) { part.copy }
    part.definition.entities.add_cpoint(ORIGIN)
    assert_equal [19, 3], [edited.entities.size, part.definition.count_instances]
    named.name = "Named"
    edited.entities.erase_entities(faces(edited.entities))
    assert_equal([19, 19, 13], [part, named, edited].map { |group| group.entities.size })
    assert_empty part.entities.map(&:persistent_id) & named.entities.map(&:persistent_id)
  end

  def test_rotated_bounds_are_loose
    part = model.entities.add_group
    part.entities.add_face([0, 0, 0], [1, 0, 0], [0, 1, 0])
    part.transform!(Geom::Transformation.rotation(ORIGIN, Z_AXIS, 45.degrees))
    assert_in_delta Math.sqrt(2), part.bounds.height, 1e-9
  end

  def test_volume_ignores_the_parents_scale_and_needs_a_solid
    outer = model.entities.add_group
    part = box([2, 3, 4], [0, 0, 0], outer.entities).transform!(Geom::Transformation.scaling(2, 1, 1))
    outer.transform!(Geom::Transformation.scaling(3))
    faces(part.entities).first.reverse!
    assert_near [48, -1], [part.volume, outer.volume]
  end

  def test_the_open_context_and_its_parents_are_in_world_coordinates
    outer = model.entities.add_group
    inner, sibling = [[1, 0, 0], [0, 1, 0]].map { |at| box([1, 1, 1], at, outer.entities) }
    outer.transform!([10, 0, 0])
    model.active_path = [outer, inner]
    assert_equal [11, 0, 0, 12, 1, 1], extremes(inner.definition.bounds)
    assert_equal [[10, 1, 0], [11, 0, 0]], [sibling.transformation.origin.to_a, model.edit_transform.origin.to_a]
    point = model.active_entities.add_cpoint([11, 0, 5])
    model.active_path = nil
    assert_equal [[0, 0, 5], [0, 1, 0]], [point.position.to_a, sibling.transformation.origin.to_a]
  end

  def test_faces_stay_outward_in_a_mirrored_open_group
    part = box.transform!(Geom::Transformation.scaling(-1, 1, 1))
    model.active_path = [part]
    faces(model.active_entities).each do |face|
      a, b, c = face.outer_loop.vertices.map(&:position)
      assert_equal face.normal, (b - a).cross(c - b).normalize
      assert_operator face.normal.dot(face.bounds.center - part.bounds.center), :>, 0
    end
  end

  def test_grouping_keeps_places_and_works_only_in_the_active_context
    part = box([1, 1, 1], [5, 6, 7])
    assert_raises(Simulator::NotModelled) { part.entities.add_group(faces(part.entities)) }
    group = model.entities.add_group(part)
    assert_equal [[5, 6, 7, 6, 7, 8], group.definition], [extremes(group.bounds), part.parent]
  end

  def test_locks_stop_only_opening
    part = box
    part.copy.locked = true
    assert_raises(ArgumentError) { model.active_path = [part] }
    part.locked = true
    assert_nil part.erase!
  end

  def test_singular_transformations_raise_only_in_new_releases
    assert_raises(ArgumentError) { box.transformation = Geom::Transformation.scaling(0, 1, 1) }
    assert_equal "0.0", in_year(2025, "model.entities.add_group.transform!(0).transformation.to_a[0]")
  end

  def test_a_definition_cannot_hold_itself
    part = box
    assert_raises(ArgumentError) { part.definition.entities.add_instance(part.definition, IDENTITY) }
  end

  def test_taken_names
    assert_equal %w[Oak Oak1], Array.new(2) { model.materials.add("Oak").name }
    assert_equal %w[Leg Leg#1], Array.new(2) { model.definitions.add("Leg").name }
    assert_same model.layers.add("Walls"), model.layers.add("Walls")
    assert_raises(ArgumentError) { model.materials["Oak1"].name = "Oak" }
    assert_equal "\xFF", model.materials.add("\xFF").name
  end
end
