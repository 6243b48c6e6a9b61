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
        copy_attributes(find(step[:like]), part) if step[:like]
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
        follow_members(step) { bind_part(step, find(step[:target]).to_component).definition.entities.to_a }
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

      # Regrouping may renew ids and Ruby objects, so members are found again by kind and position.
      # @param step [Hash] its members are pairs of a ref and the handle for what it becomes
      # @param shift [Geom::Transformation] from the members' old axes to their new ones
      # @yieldreturn [Array<Sketchup::Entity>] where to look for them
      # @return [void]
      def follow_members(step, shift = Geom::Transformation.new)
        wanted = step.fetch(:members, []).map do |ref, handle|
          member = find(ref)
          [handle, kind(member), position(member).transform(shift)]
        end
        candidates = yield.select(&:valid?).group_by { |entity| kind(entity) }
        wanted.each do |handle, kind, place|
          found = candidates[kind]&.index { |entity| position(entity) == place }
          bind(handle, found && candidates[kind].delete_at(found))
        end
      end

      # @param entity [Sketchup::Entity]
      # @return [Array]
      def kind(entity)
        part?(entity) ? [entity.class, entity.name, entity.definition.entities.size] : [entity.class]
      end

      # @param entity [Sketchup::Drawingelement]
      # @return [Geom::Point3d]
      def position(entity)
        part?(entity) ? entity.definition.bounds.center.transform(entity.transformation) : entity.bounds.center
      end

      # @param entity [Sketchup::Entity]
      # @return [Boolean]
      def part?(entity)
        entity.is_a?(Sketchup::Group) || entity.is_a?(Sketchup::ComponentInstance)
      end

      # @param source [Sketchup::Entity]
      # @param copy [Sketchup::Entity]
      # @return [void]
      def copy_attributes(source, copy)
        source.attribute_dictionaries&.each do |dictionary|
          dictionary.each_pair { |key, value| copy.set_attribute(dictionary.name, key, value) }
        end
      end
    end
  end
end
