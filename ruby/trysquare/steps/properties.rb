# frozen_string_literal: true

module Trysquare
  class Steps
    # Steps that set properties, and that make the materials and tags which those name.
    module Properties
      # Naming a group makes it unique, so copies that share a definition keep their name there.
      LABEL = %w[trysquare name].freeze

      private

      # @param step [Hash]
      # @return [void]
      def step_set(step)
        assign(find(step[:target]), step[:values])
        nil
      end

      # @param step [Hash]
      # @return [void]
      def step_add_material(step)
        bind(step[:as], @model.materials.add(step[:name]))
      end

      # @param step [Hash]
      # @return [void]
      def step_add_tag(step)
        bind(step[:as], @model.layers.add(step[:name]))
      end

      # @param target [Sketchup::Entity]
      # @param values [Hash{Symbol => Object}] set in their order
      # @return [void]
      def assign(target, values)
        values.each do |property, value|
          case property
          when :name then target.name = value
          when :label then target.set_attribute(*LABEL, value)
          when :transform then target.transformation = transformation(value)
          when :material then target.material = material(value)
          when :back_material then target.back_material = material(value)
          when :tag then target.layer = value.empty? ? untagged : @model.layers[value]
          when :hidden then hide(target, value)
          when :locked then target.locked = value
          when :visible then target.visible = value
          else refinish(target, property, value)
          end
        end
      end

      # @param part [Sketchup::Drawingelement]
      # @return [Hash{Symbol => Object}] its own properties that no row shows
      def extras(part)
        { casts_shadows: part.casts_shadows?, receives_shadows: part.receives_shadows?, attributes: attributes(part) }
      end

      # @param owner [Sketchup::Entity]
      # @return [Array<Array(String, Array, Array)>] each dictionary's name, keys with values, and own dictionaries
      def attributes(owner)
        owner.attribute_dictionaries.to_a.map do |dictionary|
          [dictionary.name, dictionary.keys.map { |key| [key, dictionary[key]] }, attributes(dictionary)]
        end
      end

      # @param part [Sketchup::Drawingelement] a new one
      # @param extras [Hash{Symbol => Object}]
      # @return [Array<Symbol>] those that read back otherwise
      def inherit(part, extras)
        casts, receives, attributes = extras.values_at(:casts_shadows, :receives_shadows, :attributes)
        part.casts_shadows = false unless casts
        part.receives_shadows = false unless receives
        give(part, attributes)
        { casts_shadows: part.casts_shadows? == casts, receives_shadows: part.receives_shadows? == receives,
          attributes: given?(part, attributes) }.reject { |_extra, kept| kept }.keys
      end

      # @param owner [Sketchup::Entity]
      # @param attributes [Array<Array(String, Array, Array)>]
      # @return [void]
      def give(owner, attributes)
        attributes.each do |name, pairs, nested|
          dictionary = owner.attribute_dictionary(name, true)
          pairs.each { |key, value| owner.set_attribute(name, key, value) }
          give(dictionary, nested) if dictionary
        end
      end

      # @param owner [Sketchup::Entity, nil]
      # @param attributes [Array<Array(String, Array, Array)>]
      # @return [Boolean] whether it has them all, whatever else SketchUp has added
      def given?(owner, attributes)
        attributes.all? do |name, pairs, nested|
          pairs.all? { |key, value| same?(value, owner&.get_attribute(name, key)) } &&
            given?(owner&.attribute_dictionary(name), nested)
        end
      end

      # A length or a point raises when compared with another type, and NaN equals nothing.
      # @param given [Object] an attribute's value
      # @param read [Object]
      # @return [Boolean]
      def same?(given, read)
        return false unless read.instance_of?(given.class)
        return given.size == read.size && given.zip(read).all? { |pair| same?(*pair) } if given.is_a?(Array)

        given == read || given.to_s == read.to_s
      end

      # @param element [Sketchup::Drawingelement]
      # @param hidden [Boolean]
      # @return [void]
      def hide(element, hidden)
        element.hidden = hidden
        set_hidden << element.persistent_id
      end

      # Given a name that it lacks, SketchUp would make a material up, so it is handed the object.
      # @param name [String] empty for none
      # @return [Sketchup::Material, nil]
      def material(name)
        @model.materials[name] unless name.empty?
      end
    end
  end
end
