# frozen_string_literal: true

module Simulator
  # What groups and component instances share.
  module Placement
    def self.included(kind)
      kind.send(:flag, :locked)
    end

    def definition
      record.definition.handle
    end

    def name
      record.name.dup
    end

    def guid
      record.guid.dup
    end

    def transformation
      Give.matrix(record.shown_matrix)
    end

    def transformation=(transformation)
      record.edit(:matrix, record.stored_matrix(Take.placement(transformation, 2026.0)))
    end

    def transform!(transformation)
      motion = record.container.store_motion(Take.placement(transformation, 2026.1))
      history.edit("Move") { record.transform(motion) }
      self
    end

    # It sets the transformation, and undo does not know of it.
    def move!(transformation)
      record.matrix = record.stored_matrix(Take.matrix(transformation))
      self
    end

    def make_unique
      history.edit("Make Unique") { record.make_unique }
      self
    end

    def explode
      !record.open? && Give.handles(history.draw("Explode") { Grouping.explode(record) })
    end

    def manifold?
      record.definition.solid.closed?
    end

    # It counts the instance's own scale, but not that of its parents.
    def volume
      solid = record.definition.solid
      solid.closed? ? solid.volume * Matrix.determinant(record.matrix).abs : -1.0
    end

    def glued_to
      record.glue.handle if record.glue&.alive
    end

    def glued_to=(element)
      target = element && Take.record(element, Sketchup::Drawingelement)
      raise ArgumentError, "cannot glue to that" if target && !gluable?(target)

      record.edit(:glue, target)
    end

    private

    def gluable?(target)
      return false unless record.definition.behavior[:is2d]

      target = target.glue while target.is_a?(InstanceRecord) && target.glue && !target.equal?(record)
      !target.equal?(record) && (target.is_a?(FaceRecord) || target.is_a?(InstanceRecord))
    end
  end
end

module Sketchup
  # A placement of a component.
  class ComponentInstance < Drawingelement
    include Simulator::Placement

    def name=(name)
      record.edit(:name, Take.string(name))
    end

    def definition=(definition)
      chosen = Take.record(definition, ComponentDefinition)
      raise ArgumentError, "Insertion would result in a recursively defined model" if record.parent.within?(chosen)
      raise NotModelled, "swapping an open instance's definition, or in a group's" if record.open? || chosen.group

      record.edit(:definition, chosen)
    end
  end

  # A placement whose copies are meant to part ways when one is edited.
  class Group < Drawingelement
    include Simulator::Placement

    # Edits through these make the group unique first.
    def entities
      record.facet(Entities).handle
    end

    def name=(name)
      text = Take.string(name)
      history.edit("Properties") do
        record.make_unique unless record.open?
        record.set(:name, text)
      end
    end

    def description
      record.definition.description.dup
    end

    def description=(description)
      record.definition.edit(:description, Take.string(description))
    end

    def local_bounds
      Give.box(record.definition.container.shown_box)
    end

    def copy
      twin = Simulator::InstanceRecord.new(record.container, record.definition, record.matrix)
      twin.copy_properties(record) unless Simulator.on?(:copy_drops_properties)
      history.edit("Copy") { twin.add }.handle
    end

    def to_component
      history.edit("Make Component") { Simulator::Grouping.to_component(record) }.handle
    end
  end

  # Instances from the outside in, and perhaps an entity inside the last.
  class InstancePath
    include Enumerable

    def initialize(path)
      raise TypeError, "wrong argument type (expected Array)" unless path.is_a?(Array)

      @records = path.map { |entity| Take.live(entity, Drawingelement) || Take.live(entity, Vertex) }
      return if @records.all? && @records[0...-1].all?(Simulator::InstanceRecord)

      raise ArgumentError, "invalid instance path"
    end

    def valid?
      !@records.empty? && @records.all?(&:alive) &&
        @records.each_cons(2).all? { |outer, inner| inner.parent.equal?(outer.definition) }
    end

    def ==(other)
      return true if equal?(other)

      other.is_a?(InstancePath) && @records.all?(&:alive) && @records == other.instance_variable_get(:@records)
    end

    def each(&block)
      Give.handles(records).each(&block)
      nil
    end

    def to_a
      Give.handles(records)
    end

    def [](index)
      records[Take.index(index, records.size)].handle
    end

    def size
      records.size
    end
    alias length size

    def empty?
      records.empty?
    end

    def include?(object)
      Give.handles(records).include?(object)
    end

    def root
      records.first.handle if records.first.is_a?(Simulator::InstanceRecord)
    end

    def leaf
      records.last&.handle
    end

    def persistent_id_path
      records.map(&:pid).join(".")
    end

    def transformation(index = (whole = true))
      instances = (whole ? records : records[0..Take.index(index, records.size)]).grep(Simulator::InstanceRecord)
      Give.matrix(instances.inject(Matrix::IDENTITY) { |all, instance| Matrix.multiply(all, instance.shown_matrix) })
    end

    private

    def records
      @records.all?(&:alive) ? @records : raise(TypeError, "the instance path refers to deleted entities")
    end
  end
end
