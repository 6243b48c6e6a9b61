# frozen_string_literal: true

module Sketchup
  # The attribute dictionaries of an entity.
  class AttributeDictionaries < Entity
    include Simulator::Collection

    # @param name [String]
    # @return [Sketchup::AttributeDictionary, nil]
    def [](name)
      dictionaries(record.owner)[Take.string(name)]&.handle
    end

    # @param name_or_dictionary [String, Sketchup::AttributeDictionary]
    # @return [self]
    def delete(name_or_dictionary)
      name = name_or_dictionary.is_a?(String) ? name_or_dictionary : Take.record(name_or_dictionary).name
      discard(record.owner, :dictionaries, name)
      self
    end

    private

    # @return [Array<Simulator::DictionaryRecord>]
    def members
      dictionaries(record.owner).values
    end
  end

  # Named values that are saved with an entity.
  class AttributeDictionary < Entity
    include Simulator::Keyed

    # @return [String]
    def name
      record.name.dup
    end

    # @param key [String, Symbol]
    # @param value [Object]
    # @return [void]
    def []=(key, value)
      store(record, key, value)
    end

    # @return [Array]
    def values
      shown(table.values)
    end

    # @param key [String, Symbol]
    # @return [Object, nil]
    def delete_key(key)
      shown(table[key.to_s]).tap { discard(record, :values, key.to_s) }
    end
  end

  # The model's providers of options.
  class OptionsManager
    include Simulator::Handle
    include Simulator::Collection

    # @param key [String, Integer]
    # @return [Sketchup::OptionsProvider, nil]
    def [](key)
      key.is_a?(String) ? record.doc.options[key]&.handle : member_at(key)
    end

    # @return [Array<String>]
    def keys
      record.doc.options.keys
    end

    private

    # @return [Array<Simulator::Table>]
    def members
      record.doc.options.values
    end
  end

  # One set of the model's options. Undo does not cover them.
  class OptionsProvider
    include Simulator::Handle
    include Simulator::Keyed

    observable

    # @return [String]
    def name
      record.detail.dup
    end

    # @param key [String, Symbol, Integer]
    # @return [Object, nil]
    def [](key)
      key.is_a?(Integer) ? table.values[key] : super
    end

    # @param key [String]
    # @param value [Object]
    # @return [void]
    def []=(key, value)
      return unless table.key?(Take.string(key))

      history.set_view_state(record, :values, table.merge(key => value))
      record.observers&.notify(:onOptionsProviderChanged, self, key)
    end

    # @param key [Object]
    # @return [Boolean]
    def key?(key)
      table.key?(key)
    end
    alias has_key? key?

    # @return [Hash{String => Object}, Enumerator]
    def each_value(&block)
      table.each_value(&block)
    end
  end
end
