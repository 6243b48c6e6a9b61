# frozen_string_literal: true

module Trysquare
  class Steps
    # Steps that make, regroup and erase parts.
    module Parts
      private

      # @param step [Hash]
      # @return [void]
      def step_add_group(step)
        bind_part(step, find(step[:parent]).entities.add_group)
      end

      # @param step [Hash]
      # @return [void]
      def step_add_definition(step)
        bind(step[:as], @model.definitions.add(step[:name]))
      end

      # @param step [Hash]
      # @return [void]
      def step_place(step)
        entities = find(step[:parent]).entities
        part = bind(step[:as], entities.add_instance(find(step[:definition]), transformation(step[:transform])))
        return unless step[:like]

        like = find(step[:like])
        give(part, attributes_of(like))
        part.casts_shadows = false unless like.casts_shadows?
        part.receives_shadows = false unless like.receives_shadows?
      end

      # @param step [Hash]
      # @return [void]
      def step_erase(step)
        step[:targets].map { |ref| find(ref) }.group_by(&:parent).each do |parent, doomed|
          parent.entities.erase_entities(doomed)
        end
      end

      # @param step [Hash]
      # @return [void]
      def step_make_unique(step)
        part = find(step[:target])
        follow_members(step) do
          part.make_unique
          bind(step[:definition_as], part.definition).entities.to_a
        end
      end

      # @param step [Hash]
      # @return [void]
      def step_to_component(step)
        group = find(step[:target])
        # Whether the new instance gets them is not documented.
        attributes = attributes_of(group)
        follow_members(step) do
          bind_part(step, group.to_component).tap { |part| give(part, attributes) }.definition.entities.to_a
        end
      end

      # SketchUp picks the new group's axes. They are moved to the planned ones, and nothing else moves.
      # @param step [Hash]
      # @return [void]
      def step_group(step)
        planned = transformation(step[:transform])
        follow_members(step, planned.inverse) do
          group = bind_part(step, @model.active_entities.add_group(step[:targets].map { |ref| find(ref) }))
          inside = group.definition.entities
          inside.transform_entities(planned.inverse * group.transformation, inside.to_a)
          remeasure(group.definition)
          group.transformation = planned
          inside.to_a
        end
      end

      # @param step [Hash]
      # @return [void]
      def step_explode(step)
        part = find(step[:target])
        follow_members(step, part.transformation) { Array(part.explode).grep(Sketchup::Drawingelement) }
      end

      # @param step [Hash]
      # @param part [Sketchup::Group, Sketchup::ComponentInstance, nil]
      # @return [Sketchup::Group, Sketchup::ComponentInstance]
      def bind_part(step, part)
        bind(step[:as], part).tap { bind(step[:definition_as], part.definition) }
      end

      # Inside an operation SketchUp goes on using a definition's old box until it is told otherwise.
      # @param owner [Sketchup::ComponentDefinition, Sketchup::Model]
      # @return [void]
      def remeasure(owner)
        owner.invalidate_bounds if owner.is_a?(Sketchup::ComponentDefinition)
      end

      # @param source [Sketchup::Entity]
      # @return [Array<Array(String, String, Object)>] each attribute's dictionary, key and value
      def attributes_of(source)
        source.attribute_dictionaries.to_a.flat_map do |dictionary|
          dictionary.keys.map { |key| [dictionary.name, key, dictionary[key]] }
        end
      end

      # @param part [Sketchup::Entity]
      # @param attributes [Array<Array(String, String, Object)>]
      # @return [void]
      def give(part, attributes)
        attributes.each { |attribute| part.set_attribute(*attribute) }
      end
    end
  end
end
