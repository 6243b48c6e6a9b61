# frozen_string_literal: true

module Sketchup
  # What instances of a component or copies of a group share.
  class ComponentDefinition < Drawingelement
    include Comparable

    text :description

    %i[erase! layer layer= casts_shadows? casts_shadows= receives_shadows? receives_shadows=].each do |name|
      define_method(name) { |*| raise NotModelled, "#{name} on a definition" }
    end

    def name
      record.name.dup
    end

    def name=(name)
      record.edit(:name, record.collection.unique_name(Take.string(name), record))
    end

    def <=>(other)
      record.name <=> Take.record(other, ComponentDefinition).name
    end

    def ==(other)
      equal?(other)
    end

    def entities
      record.container.handle
    end

    def bounds
      Give.box(record.known_box)
    end

    def instances
      Give.handles(record.instances)
    end

    def count_instances
      record.placed.size
    end

    def count_used_instances
      record.count_used
    end

    def group?
      record.group
    end

    def hidden?
      record.group
    end

    # The simulator has neither images nor Live Components.
    def image?
      record.nil?
    end
    alias live_component? image?

    def internal?
      record.file.nil?
    end

    def path
      record.file.to_s.dup
    end

    def guid
      record.guid.dup
    end

    def behavior
      record.facet(Behavior).handle
    end

    def invalidate_bounds
      record.forget_box
      nil
    end

    def save_as(path, version = Model::VERSION_2021)
      write(path, version).tap { |saved| record.file = Take.string(path) if saved }
    end

    def save_copy(path, version = Model::VERSION_2021)
      write(path, version)
    end

    private

    def write(path, version)
      Simulator::Skp.check_version(version)
      Simulator::Skp.write(record, Take.string(path))
    end
  end

  # How a component is glued and scaled.
  class Behavior < Entity
    %i[is2d cuts_opening always_face_camera shadows_face_sun].each do |name|
      define_method(:"#{name}?") { record.owner.behavior.fetch(name, false) }
      define_method(:"#{name}=") do |enabled|
        record.owner.edit(:behavior, record.owner.behavior.merge(name => enabled ? true : false))
      end
    end
  end

  # The model's definitions, those of groups included.
  class DefinitionList < Entity
    include Simulator::Collection

    def [](key)
      member_by(key) || (members.find { |definition| definition.guid == key }&.handle if key.to_s.size == 36)
    end
    alias at []

    def add(name = "Component")
      text = Take.string(name)
      history.edit("Create Component") { Simulator::DefinitionRecord.new(record.doc, text, false).add }.handle
    end

    def unique_name(name = "Component")
      record.unique_name(Take.string(name)).dup
    end

    def remove(definition)
      doomed = Take.record(definition, ComponentDefinition)
      Simulator::Eraser.refuse_open(doomed.instances)
      history.edit("Delete Component") { doomed.erase }
      true
    end

    def purge_unused
      known = {}
      unused = members.select { |definition| definition.count_used(known).zero? }
      history.edit("Purge Unused") { unused.each(&:erase) }
      self
    end

    def load(path, allow_newer: true) # rubocop:disable Lint/UnusedMethodArgument
      file = Take.string(path)
      bring_in { Simulator::Skp.load_definition(record.doc, file) }
    end

    def import(path, options = {})
      file = Take.string(path)
      raise IOError, "File not found: #{file}" unless File.file?(file)

      bring_in { Simulator::Import.definition(record.doc, file, options) }
    end

    private

    def bring_in(&reading)
      history.commit if Simulator.on?(:import_closes_operation)
      Simulator.app.timers.let_in
      history.edit("Import", &reading).handle
    end
  end
end
