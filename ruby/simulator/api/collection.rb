# frozen_string_literal: true

module Simulator
  # A collection of records, which its class gives as `members`.
  module Collection
    include Enumerable

    # It walks by index as SketchUp does, so erasing on the way skips items.
    def each
      raise LocalJumpError, "no block given" unless block_given?

      index = 0
      while (member = members[index])
        yield member.handle
        index += 1
      end
      self
    end

    def size
      members.size
    end
    alias length size

    private

    def members
      record.items
    end

    def member_at(index)
      members[Take.integer(index)]&.handle
    end

    def member_by(key)
      key.is_a?(String) ? record.named(key)&.handle : member_at(key)
    end
  end

  # A table of options, which its class gives as `values`.
  module Keyed
    include Enumerable

    def each
      table.each { |key, value| yield key.dup, shown(value) }
      self
    end
    alias each_pair each

    def each_key
      table.each_key { |key| yield key.dup }
      self
    end

    def [](key)
      shown(table[key.is_a?(Symbol) ? key.to_s : Take.string(key)])
    end

    def keys
      table.keys.map(&:dup)
    end

    def size
      table.size
    end
    alias length size

    private

    def table
      record.values
    end

    def shown(value)
      Attributes.copy(value)
    end
  end
end
