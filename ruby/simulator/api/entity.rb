# frozen_string_literal: true

module Simulator
  # An API object that stands for a record.
  module Handle
    # Declares plain properties, on the classes of handles.
    module Properties
      private

      # `NAME?` and `NAME=`, for a field that holds the flag or, if negated, its opposite.
      #
      # @param name [Symbol]
      # @param field [Symbol]
      # @param negated [Boolean]
      # @return [void]
      def flag(name, field = name, negated: false)
        # Flags are read for every face and edge, and a method made from a block takes twice as long to call.
        class_eval <<~RUBY, __FILE__, __LINE__ + 1
          # def hidden?; record.hidden ? true : false; end
          def #{name}?; record.#{field} ? #{!negated} : #{negated}; end
        RUBY
        define_method(:"#{name}=") { |value| change(field, value ? !negated : negated) }
      end

      # `NAME` and `NAME=`, for a string.
      #
      # @param name [Symbol]
      # @param field [Symbol]
      # @return [void]
      def text(name, field = name)
        define_method(name) { record.__send__(field).dup }
        define_method(:"#{name}=") { |value| change(field, Take.string(value)) }
      end

      # @return [void]
      def observable
        define_method(:add_observer) { |observer| record.watch.add(observer) }
        define_method(:remove_observer) { |observer| @record.observers&.remove(observer) || false }
      end
    end

    private_constant :Properties

    # @param kind [Class]
    # @return [void]
    def self.included(kind)
      kind.extend(Properties)
      kind.private_class_method(:new)
    end

    # @return [String]
    def inspect
      format("#<%<state>s:0x%<id>016x>", state: @record.alive ? self.class : "Deleted Entity", id: object_id)
    end
    alias to_s inspect

    private

    # @return [Record]
    def record
      found = @record
      found.alive ? found : raise(TypeError, "reference to deleted #{self.class.name.split("::").last}")
    end

    # @param field [Symbol]
    # @param value [Object]
    # @return [void]
    def change(field, value)
      record.edit(field, value)
    end

    # @return [History]
    def history
      record.doc.history
    end
  end

  # The attribute methods of entities and of the model.
  module Attributes
    READ_ONLY = "GSU_ContributorsInfo"
    private_constant :READ_ONLY

    # Attributes are stored and read by value, and what cannot be stored reads nil.
    #
    # @param value [Object]
    # @return [Object]
    def self.copy(value)
      case value
      when Array then value.map { |item| copy(item) }
      when String, Time, Geom::Point3d, Geom::Vector3d, Sketchup::Color then value.dup
      when Integer, Float, Length, true, false then value
      end
    end

    # @return [Sketchup::AttributeDictionaries, nil]
    def attribute_dictionaries
      record.facet(Sketchup::AttributeDictionaries).handle unless dictionaries.empty?
    end

    # @param name [String]
    # @param create [Boolean]
    # @return [Sketchup::AttributeDictionary, nil]
    def attribute_dictionary(name, create = false)
      (create ? dictionary_for(name) : dictionaries[Take.string(name)])&.handle
    end

    # @param dictionary [String, Symbol]
    # @param key [String, Symbol]
    # @param default [Object]
    # @return [Object]
    def get_attribute(dictionary, key, default = nil)
      values = dictionaries[dictionary.to_s]&.values
      values&.key?(key.to_s) ? Attributes.copy(values[key.to_s]) : default
    end

    # @param dictionary [String, Symbol]
    # @param key [String, Symbol]
    # @param value [Object]
    # @return [Object]
    def set_attribute(dictionary, key, value)
      history.edit("Properties") { store(dictionary_for(dictionary.to_s), key, value) }
      value
    end

    private

    # @param owner [Record]
    # @return [Hash{String => DictionaryRecord}]
    def dictionaries(owner = record)
      owner.dictionaries || Record::NONE
    end

    # @param name [String]
    # @return [DictionaryRecord]
    def dictionary_for(name)
      name = Take.string(name)
      raise ArgumentError, "cannot create the dictionary #{name.inspect}" if name.empty? || name == READ_ONLY

      dictionaries[name] ||
        DictionaryRecord.new(record, name).tap { |made| record.edit(:dictionaries, dictionaries.merge(name => made)) }
    end

    # @param dictionary [DictionaryRecord]
    # @param key [String, Symbol]
    # @param value [Object]
    # @return [void]
    def store(dictionary, key, value)
      dictionary.edit(:values, dictionary.values.merge(key.to_s => Attributes.copy(value)))
    end

    # @param holder [Record]
    # @param field [Symbol]
    # @param key [String]
    # @return [Boolean]
    def discard(holder, field, key)
      table = holder.__send__(field) || Record::NONE
      table.key?(key) && holder.edit(field, table.reject { |name, _| name == key }) && true
    end
  end
end

module Sketchup
  # Anything in a model.
  class Entity
    include Simulator::Handle
    include Simulator::Attributes

    observable

    # @return [Boolean]
    def valid?
      @record.alive
    end

    # @return [Boolean]
    def deleted?
      !@record.alive
    end

    # @return [Integer]
    def entityID # rubocop:disable Naming/MethodName
      record.entity_id
    end

    # @return [Integer]
    def persistent_id
      record.pid
    end

    # @return [String]
    def typename
      record.api_class.name.delete_prefix("Sketchup::")
    end

    # @return [Sketchup::Model]
    def model
      record.doc.handle
    end

    # @return [Sketchup::Entity, Sketchup::Model]
    def parent
      record.parent.handle
    end

    # @param dictionary [String]
    # @param key [String, Symbol, nil]
    # @return [Boolean]
    def delete_attribute(dictionary, key = nil)
      return discard(record, :dictionaries, dictionary) unless key

      dictionaries.key?(dictionary) && discard(dictionaries[dictionary], :values, key.to_s)
    end
  end
end
