# frozen_string_literal: true

module Trysquare
  class Steps
    # Finds the members of a part again once it has been regrouped, and tells what no longer holds on to them.
    module Members
      # What an entity is known by once its id has changed.
      Sighting = Struct.new(:entity, :kind, :place, :outline, :traits)
      # A point on each axis, at three distances so that no turn or mirror swaps them.
      AXIS_MARKS = [[1, 0, 0], [0, 2, 0], [0, 0, 3]].freeze

      private

      # Regrouping may renew ids and Ruby objects, so members are found again by kind and position.
      # @param step [Hash] its members are pairs of a ref and the handle for what it becomes
      # @param shift [Geom::Transformation] from the members' old axes to their new ones
      # @yieldreturn [Array<Sketchup::Entity>] where to look for them
      # @return [Array<Sketchup::Entity>] the block's value
      def follow_members(step, shift = Geom::Transformation.new)
        refs, handles = step.fetch(:members, []).transpose
        return yield unless refs

        wanted = sightings(refs.map { |ref| find(ref) }, shift)
        found = sightings(yield.select(&:valid?), Geom::Transformation.new)
        candidates = found.group_by { |seen| [seen.kind, spot(seen.place)] }
        handles.zip(wanted) { |handle, member| bind(handle, claim(candidates, member)) }
        found.map(&:entity)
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

      # What regrouping does to glue is not documented, so it is counted before and after.
      # @param taken [Array<Sketchup::Drawingelement>] siblings that the block regroups
      # @param inside [Array<Sketchup::Drawingelement>] what else it moves
      # @yieldreturn [Array<Sketchup::Entity>] what has become of them
      # @return [Array<Symbol>] what was lost
      def watch_glue(taken, inside = [])
        around = glued_onto(taken) - taken
        before = (around + taken + inside).count { |entity| glued?(entity) }
        after = yield
        before.positive? && (around | after).count { |entity| glued?(entity) } < before ? [:glue] : []
      end

      # @param part [Sketchup::Group, Sketchup::ComponentInstance]
      # @return [Array<Symbol>] what holds on to this very entity, and would not to another in its place
      def ties(part)
        @scene_hidden ||= by_id(@model.pages.flat_map { |page| page.hidden_entities.to_a })
        { glue: glued?(part) || glued_onto([part]).any? { |entity| glued?(entity) },
          attachments: attached_in(part.parent).key?(part.persistent_id),
          scene_visibility: @scene_hidden.key?(part.persistent_id) }.select { |_tie, met| met }.keys
      end

      # @param entity [Sketchup::Entity]
      # @return [Boolean]
      def glued?(entity)
        entity.respond_to?(:glued_to) && entity.valid? && !entity.glued_to.nil?
      end

      # Only a face can be asked what is glued to it, so the parent is searched, once in a plan.
      # @param siblings [Array<Sketchup::Drawingelement>]
      # @return [Array<Sketchup::Drawingelement>]
      def glued_onto(siblings)
        parent = siblings.first.parent
        glued = (@glued ||= {})[@index.note(parent)] ||=
          parent.entities.select { |entity| glued?(entity) }.group_by { |entity| entity.glued_to.persistent_id }
        glued.empty? ? [] : siblings.flat_map { |sibling| glued.fetch(sibling.persistent_id, []) }
      end

      # @param owner [Sketchup::ComponentDefinition, Sketchup::Model]
      # @return [Hash{Integer => Sketchup::Entity}] all through which a dimension or text in it, or above, is attached
      def attached_in(owner)
        (@attached ||= {})[@index.note(owner)] ||= begin
          texts, dimensions = [Sketchup::Text, Sketchup::DimensionLinear].map { |kind| owner.entities.grep(kind) }
          ends = texts.map(&:attached_to) + dimensions.map(&:start_attached_to) + dimensions.map(&:end_attached_to)
          above = owner.is_a?(Sketchup::Model) ? [] : owner.instances.map(&:parent).uniq
          by_id(ends.compact.map(&:first).select { |path| path&.valid? }.flat_map(&:to_a))
            .merge(*above.map { |outer| attached_in(outer) })
        end
      end

      # @param entities [Array<Sketchup::Entity>]
      # @return [Hash{Integer => Sketchup::Entity}]
      def by_id(entities)
        entities.select(&:valid?).to_h { |entity| [entity.persistent_id, entity] }
      end
    end
  end
end
