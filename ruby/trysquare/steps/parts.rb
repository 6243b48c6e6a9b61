# frozen_string_literal: true

module Trysquare
  class Steps
    # Steps that make, regroup and erase parts.
    module Parts
      # What an entity is known by once its id has changed.
      Sighting = Struct.new(:entity, :kind, :place, :outline, :traits)
      # A point on each axis, at three distances so that no turn or mirror swaps them.
      AXIS_MARKS = [[1, 0, 0], [0, 2, 0], [0, 0, 3]].freeze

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

      # Regrouping may renew ids and Ruby objects, so members are found again by kind and position.
      # @param step [Hash] its members are pairs of a ref and the handle for what it becomes
      # @param shift [Geom::Transformation] from the members' old axes to their new ones
      # @yieldreturn [Array<Sketchup::Entity>] where to look for them
      # @return [void]
      def follow_members(step, shift = Geom::Transformation.new)
        refs, handles = step.fetch(:members, []).transpose
        return yield unless refs

        wanted = sightings(refs.map { |ref| find(ref) }, shift)
        found = sightings(yield.select(&:valid?), Geom::Transformation.new)
        candidates = found.group_by { |seen| [seen.kind, spot(seen.place)] }
        handles.zip(wanted) { |handle, member| bind(handle, claim(candidates, member)) }
      end

      # @param entities [Array<Sketchup::Drawingelement>]
      # @param shift [Geom::Transformation]
      # @return [Array<Sighting>]
      def sightings(entities, shift)
        entities.select { |entity| part?(entity) }.map(&:definition).uniq.each { |definition| remeasure(definition) }
        entities.map do |entity|
          Sighting.new(entity, kind(entity), position(entity).transform(shift), outline(entity, shift), traits(entity))
        end
      end

      # SketchUp lists regrouped entities in any order, so searching is only for a place on a border between spots.
      # @param candidates [Hash{Array => Array<Sighting>}] by kind and spot; the one that is found is taken out
      # @param member [Sighting]
      # @return [Sketchup::Drawingelement, nil]
      def claim(candidates, member)
        there = candidates.fetch([member.kind, spot(member.place)], [])
        if there.empty?
          there = candidates.values.find { |list| list.first&.kind == member.kind && list.first.place == member.place }
        end
        there&.delete_at(likest(there, member))&.entity
      end

      # Things can share a centre: crossed boards, the two triangles of a square, a pane and its frame.
      # @param there [Array<Sighting>]
      # @param member [Sighting]
      # @return [Integer]
      def likest(there, member)
        there.index { |seen| seen.outline == member.outline && seen.traits == member.traits } ||
          there.index { |seen| seen.outline == member.outline && seen.traits.first == member.traits.first } ||
          there.index { |seen| seen.outline == member.outline } || 0
      end

      # @param entity [Sketchup::Drawingelement]
      # @param shift [Geom::Transformation]
      # @return [Array] a key for a part's axes, or for the vertices of a face or an edge
      def outline(entity, shift)
        marks = entity.respond_to?(:vertices) ? entity.vertices.map(&:position) : []
        marks = AXIS_MARKS.map { |xyz| Geom::Point3d.new(xyz).transform(entity.transformation) } if part?(entity)
        marks.map { |mark| spot(mark.transform(shift)) }.sort
      end

      # @param entity [Sketchup::Drawingelement]
      # @return [Array] what tells apart parts that lie exactly in each other
      def traits(entity)
        return [] unless part?(entity)

        [entity.definition.persistent_id, entity.material&.name, entity.layer&.name, entity.hidden?, entity.locked?]
      end

      # Inside an operation SketchUp goes on using a definition's old box until it is told otherwise.
      # @param owner [Sketchup::ComponentDefinition, Sketchup::Model]
      # @return [void]
      def remeasure(owner)
        owner.invalidate_bounds if owner.is_a?(Sketchup::ComponentDefinition)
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
