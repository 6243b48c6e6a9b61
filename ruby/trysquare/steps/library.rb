# frozen_string_literal: true

require "digest"

module Trysquare
  class Steps
    # Steps that bring definitions in from files, and purge what nothing uses.
    module Library
      # Where a definition keeps which file it was loaded from, and what it then held.
      SOURCE = %w[trysquare source].freeze

      private

      # Must come first in its plan, since SketchUp may end the operation to import.
      # @param step [Hash]
      # @return [Hash]
      def step_import(step)
        before = library
        on_abort << -> { remove_all(library - before) }
        intact = reusable(step) unless step[:options]
        definition = bind(step[:as], intact || @operation.outlast { bring_in(step) })
        refuse_open([definition])
        known = before.include?(definition.persistent_id)
        definition.set_attribute(*SOURCE, source(definition, step)) unless known || step[:options]
        bind(step[:light_as], definition) if definition.entities.size <= step[:light]
        { stale: known && !intact }
      end

      # @param definitions [Array<Sketchup::ComponentDefinition>]
      # @return [void]
      def refuse_open(definitions)
        return unless @model.active_path&.any? { |part| definitions.include?(part.definition) }

        raise Refusal.new(:in_use, "That component is open for editing. Ask the user to close it (Esc).")
      end

      # SketchUp may answer a load with an earlier definition, though the file or a part deep inside has changed.
      # Trimble's remedy is any edit to that definition, so each one that is not as loaded gets an edit of no effect.
      # @param step [Hash]
      # @return [Sketchup::ComponentDefinition, nil] one that holds just what the file does
      def reusable(step)
        earlier = @model.definitions.select { |definition| from?(definition, step[:path]) }
        intact = earlier.find { |definition| definition.get_attribute(*SOURCE) == source(definition, step) }
        return intact if intact

        edited = earlier.flat_map { |definition| family(definition).keys }.uniq
        refuse_open(edited)
        edited.each { |definition| definition.entities.erase_entities([definition.entities.add_cpoint(ORIGIN)]) }
        nil
      end

      # @param definition [Sketchup::ComponentDefinition]
      # @param path [String]
      # @return [Boolean]
      def from?(definition, path)
        File.basename(definition.path.tr("\\", "/")).casecmp?(File.basename(path)) &&
          File.identical?(definition.path, path)
      end

      # @param definition [Sketchup::ComponentDefinition]
      # @param step [Hash]
      # @return [String] a digest of the file's size and date, and of the definition's contents at every depth
      def source(definition, step)
        contents = family(definition).map do |member, parts|
          # A heavy one would take long to go through, and is known by its guid and its parts.
          light = member.entities.size <= step[:light]
          [light || member.guid, member.entities.size, (light ? member.entities : parts).map { |one| likeness(one) }]
        end
        Digest::SHA256.hexdigest([File.size(step[:path]), File.mtime(step[:path]).to_f, contents].inspect)
      end

      # @param entity [Sketchup::Drawingelement]
      # @return [Array] what an edit to it would change
      def likeness(entity)
        own = part?(entity) ? [entity.name, entity.transformation.to_a] : outline(entity, Geom::Transformation.new)
        back = entity.back_material if entity.is_a?(Sketchup::Face)
        [entity.persistent_id, own, entity.material&.name, back&.name, entity.layer&.name, entity.hidden?]
      end

      # @param definition [Sketchup::ComponentDefinition]
      # @param found [Hash{Sketchup::ComponentDefinition => Array<Sketchup::Drawingelement>}]
      # @return [Hash{Sketchup::ComponentDefinition => Array<Sketchup::Drawingelement>}] it and all in it, with parts
      def family(definition, found = {})
        found[definition] = definition.entities.select { |entity| part?(entity) }
        found[definition].each { |part| family(part.definition, found) unless found.key?(part.definition) }
        found
      end

      # @param step [Hash]
      # @return [Sketchup::ComponentDefinition]
      def bring_in(step)
        definitions = @model.definitions
        return definitions.load(step[:path]) unless step[:options]
        unless definitions.respond_to?(:import)
          raise Refusal.new(:unsupported, "SketchUp 2021.0 imports only by hand. Update it, or use File > Import.")
        end

        definitions.import(step[:path], step[:options])
      rescue ArgumentError => e
        raise Refusal.new(:unsupported, "This SketchUp cannot import that: #{e.message}. Convert it to STL or DAE.")
      rescue IOError, RuntimeError => e
        raise Refusal.new(:invalid_arguments, "SketchUp could not read the file: #{e.message}. Check the file.")
      end

      # @return [Array<Integer>] the ids of all that a file can add besides entities
      def library
        (@model.definitions.to_a + @model.materials.to_a + @model.layers.to_a).map { |item| @index.note(item) }
      end

      # Removes what an import left outside the operation, where no abort reaches.
      # @param ids [Array<Integer>]
      # @return [void]
      def remove_all(ids)
        return if ids.empty?

        @model.start_operation("Cancel Import", true)
        begin
          @index.find_all(ids).each { |item| remove_from_library(item) }
        ensure
          @model.commit_operation
        end
      end

      # @param item [Sketchup::Entity, nil]
      # @return [void]
      def remove_from_library(item)
        return unless item&.valid?

        case item
        when Sketchup::ComponentDefinition then @model.definitions.remove(item)
        when Sketchup::Material then @model.materials.remove(item)
        when Sketchup::Layer then @model.layers.remove(item)
        end
      end

      # @return [void]
      def step_purge_definitions(_step)
        @model.definitions.purge_unused
      end
    end
  end
end
