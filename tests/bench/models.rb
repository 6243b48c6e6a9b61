# frozen_string_literal: true

# The models that the benchmarks run on. Each holds a number of 100 mm blocks that touch in a row.
module Models
  module_function

  SIDE = 100
  ROW = 1000
  LOOPS = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]].freeze

  # @return [String] the id of a block in the middle of the model, or of one of the deepest
  def build(layout, parts)
    id = Workshop.edit { public_send(layout, Workshop.model.entities, parts) }.map(&:persistent_id).join(".")
    # SketchUp draws a model that it opens, and so knows its bounds.
    Workshop.model.bounds
    GC.start
    id
  end

  # Groups at the root, each with faces of its own.
  def flat(entities, parts)
    [Array.new(parts) { |number| block(entities, number) }[parts / 2]]
  end

  # Groups four to a group, as deep as that takes. At every size a quarter of the parts hold the others.
  def nested(entities, parts)
    paths = []
    parts.times do |number|
      path = number < 4 ? [] : paths[(number / 4) - 1]
      inside = path.empty? ? entities : path.last.entities
      paths << [*path, 4 * (number + 1) < parts ? inside.add_group : block(inside, number)]
    end
    paths.last
  end

  # Instances of one component at the root.
  def instanced(entities, parts)
    definition = Workshop.model.definitions.add("Block")
    draw(definition.entities)
    [Array.new(parts) { |number| entities.add_instance(definition, place(number)) }[parts / 2]]
  end

  def block(entities, number)
    group = entities.add_group
    draw(group.entities)
    group.name = "Block #{number}"
    group.transformation = place(number)
    group
  end

  def place(number)
    Workshop.move((number % ROW) * SIDE, (number / ROW) * SIDE * 2, 0)
  end

  def draw(entities)
    @corners ||= Array.new(8) { |bits| Workshop.point((0..2).map { |axis| bits[axis] * SIDE }) }
    entities.build { |builder| LOOPS.each { |loop| builder.add_face(@corners.values_at(*loop)) } }
  end
end
