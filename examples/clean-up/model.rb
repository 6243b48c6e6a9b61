# frozen_string_literal: true

# Builds a yard of 2,000 parts for the clean-up, a few of them faulty. A faulty part is named for its fault.
module Yard
  module_function

  # @param entities [Sketchup::Entities]
  # @param size [Array<Numeric>] in millimetres
  # @param height [Numeric] of its underside
  # @return [Array<Sketchup::Face>]
  def draw(entities, size, height = 0)
    corners = [[0, 0], [1, 0], [1, 1], [0, 1]].map { |x, y| [(x * size[0]).mm, (y * size[1]).mm, height.mm] }
    face = entities.add_face(corners)
    face.reverse! if face.normal.z.negative?
    face.pushpull(size[2].mm) if size[2]
    entities.grep(Sketchup::Face)
  end

  # @param name [String]
  # @param size [Array<Numeric>]
  # @return [Sketchup::ComponentDefinition]
  def component(name, size)
    Sketchup.active_model.definitions.add(name).tap { |definition| draw(definition.entities, size) }
  end

  # @param place [Array<Numeric>] in millimetres
  # @return [Geom::Transformation]
  def at(*place)
    Geom::Transformation.translation(place.map(&:mm))
  end

  # @param name [String]
  # @param place [Geom::Transformation]
  # @param size [Array<Numeric>]
  # @yieldparam faces [Array<Sketchup::Face>]
  # @yieldparam entities [Sketchup::Entities]
  # @return [void]
  def group(name, place, size = [400, 300, 200])
    made = Sketchup.active_model.entities.add_group
    faces = draw(made.entities, size)
    yield faces, made.entities if block_given?
    made.name = name
    made.transformation = place
  end

  # 198 stools of ten parts each: the stool, its seat, four legs, and four feet of 60 mm. Every other one is mirrored.
  # @param model [Sketchup::Model]
  # @return [void]
  def stools(model)
    stool = model.definitions.add("Stool")
    stool.entities.add_instance(component("Seat", [360, 360, 30]), at(-180, -180, 420))
    parts = { component("Leg", [40, 40, 400]) => [-20, 20], component("Foot", [60, 60, 20]) => [-30, 0] }
    [-140, 140].product([-140, 140], parts.to_a) do |x, y, (part, (inset, z))|
      stool.entities.add_instance(part, at(x + inset, y + inset, z))
    end
    198.times do |i|
      mirror = Geom::Transformation.scaling(i.odd? ? -1 : 1, 1, 1)
      model.entities.add_instance(stool, at(200 + (600 * (i % 18)), 1000 + (600 * (i / 18)), 0) * mirror)
    end
  end

  # Nine parts with a fault of their own.
  # @return [void]
  def faulty_groups
    group("open_solid", at(0, 0, 0)) { |faces| faces.find { |face| face.normal.z > 0.5 }.erase! }
    group("reversed_faces", at(600, 0, 0)) { |faces| faces.first.reverse! }
    group("reversed_faces", at(1200, 0, 0)) { |faces| faces.each(&:reverse!) }
    group("stray_edges", at(1800, 0, 0)) { |_faces, entities| entities.add_line([0, 0, 10], [5, 0, 10]) }
    [2400, 2400, 3000, 3000].each { |x| group("duplicate", at(x, 0, 0)) }
    group("far_from_origin", at(5_000_000, 0, 0))
  end

  # Three shelves of two parts each, whose one board lacks a face.
  # @param model [Sketchup::Model]
  # @return [void]
  def faulty_component(model)
    board = component("open_solid", [500, 300, 18])
    board.entities.grep(Sketchup::Face).last.erase!
    shelf = model.definitions.add("Shelf")
    shelf.entities.add_instance(board, IDENTITY)
    3.times { |i| model.entities.add_instance(shelf, at(3600 + (600 * i), 0, 0)) }
  end

  # Five sound parts that a careless audit would name.
  # @param model [Sketchup::Model]
  # @return [void]
  def sound_groups(model)
    group("Sheet", at(5400, 0, 0), [400, 300])
    [0, 200].each { |z| group("Stacked", at(6000, 0, z)) }
    group("Cube", at(6600, 0, 0), [100, 100, 100])
    group("Offcut", at(7200, 0, 0), [99, 40, 40])
    model.entities.to_a.last.material = model.materials.add("Paint")
  end

  # @param model [Sketchup::Model]
  # @return [void]
  def build(model)
    model.start_operation("Yard", true)
    stools(model)
    faulty_groups
    faulty_component(model)
    sound_groups(model)
    draw(model.entities, [10_800, 7400], -10)
    component("Old chair", [400, 400, 800])
    model.materials.add("Old paint")
    model.commit_operation
  end
end

Yard.build(Sketchup.active_model)
