# frozen_string_literal: true

module Sketchup
  # The attribute dictionaries of an entity.
  class AttributeDictionaries < Entity
    include Simulator::Collection

    def [](name)
      dictionaries(record.owner)[Take.string(name)]&.handle
    end

    def delete(name_or_dictionary)
      name = name_or_dictionary.is_a?(String) ? name_or_dictionary : Take.record(name_or_dictionary).name
      discard(record.owner, :dictionaries, name)
      self
    end

    private

    def members
      dictionaries(record.owner).values
    end
  end

  # Named values that are saved with an entity.
  class AttributeDictionary < Entity
    include Simulator::Keyed

    def name
      record.name.dup
    end

    def []=(key, value)
      store(record, key, value)
    end

    def values
      shown(table.values)
    end

    def delete_key(key)
      shown(table[key.to_s]).tap { discard(record, :values, key.to_s) }
    end
  end

  # The model's providers of options.
  class OptionsManager
    include Simulator::Handle
    include Simulator::Collection

    def [](key)
      key.is_a?(String) ? record.doc.options[key]&.handle : member_at(key)
    end

    def keys
      record.doc.options.keys
    end

    private

    def members
      record.doc.options.values
    end
  end

  # One set of the model's options. Undo does not cover them.
  class OptionsProvider
    include Simulator::Handle
    include Simulator::Keyed

    observable

    def name
      record.detail.dup
    end

    def [](key)
      key.is_a?(Integer) ? table.values[key] : super
    end

    def []=(key, value)
      return unless table.key?(Take.string(key))

      history.set_view_state(record, :values, table.merge(key => value))
      record.observers&.notify(:onOptionsProviderChanged, self, key)
    end

    def key?(key)
      table.key?(key)
    end
    alias has_key? key?

    def each_value(&block)
      table.each_value(&block)
    end
  end
end
