# frozen_string_literal: true

module Trysquare
  module Reads
    # The model's definitions, and what each of them and each scene makes use of.
    module Usage
      private

      # @return [void]
      def read_components(_wanted)
        later(listed(@model.definitions)) do |definition|
          table(:components) << { id: describe(definition), name: definition.name, group: definition.group?,
                                  image: definition.image? }
        end
      end

      # @return [void]
      def read_usage(_wanted)
        later(listed(@model.definitions)) { |definition| note_all_uses(definition) }
        note_all_uses(@model)
        later(@model.pages.to_a) { |page| table(:scene_tags).concat(Array(page.layers).map(&:persistent_id)) }
      end

      # @param owner [Sketchup::ComponentDefinition, Sketchup::Model]
      # @return [void]
      def note_all_uses(owner)
        id = @index.note(owner)
        seen = {}.compare_by_identity
        later(listed(owner.entities)) { |entity| note_uses(entity, id, seen) }
      end

      # @param entity [Sketchup::Entity]
      # @param owner [Integer]
      # @param seen [Hash] what the owner is already known to use
      # @return [void]
      def note_uses(entity, owner, seen)
        return unless entity.is_a?(Sketchup::Drawingelement)

        note_use(entity.material, owner, seen)
        note_use(entity.layer, owner, seen)
        case entity
        when Sketchup::Face then note_use(entity.back_material, owner, seen)
        when Sketchup::Group, Sketchup::ComponentInstance then note_use(entity.definition, owner, seen)
        end
      end

      # @param used [Sketchup::Entity, nil]
      # @param owner [Integer]
      # @param seen [Hash]
      # @return [void]
      def note_use(used, owner, seen)
        return if used.nil? || seen[used]

        seen[used] = true
        table(:usage) << [owner, used.persistent_id]
      end
    end
  end
end
