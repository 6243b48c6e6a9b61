# frozen_string_literal: true

module Sketchup
  # What the user has selected.
  class Selection
    include Simulator::Handle
    include Simulator::Collection

    observable

    alias nitems size

    def [](index)
      member_at(index)
    end
    alias at []

    def model
      record.doc.handle
    end

    def empty?
      record.picked.empty?
    end

    def include?(entity)
      record.picked.key?(Take.record(entity))
    end
    alias contains? include?

    def single_object?
      return members.size == 1 if members.size < 2

      members.all?(Simulator::EdgeRecord) && members.all? { |edge| edge.curve&.equal?(members[0].curve) }
    end

    def add(*entities)
      pick(entities) { |picked, element| picked[element] = true }
    end

    def remove(*entities)
      pick(entities) { |picked, element| picked.delete(element) }
    end

    def toggle(*entities)
      pick(entities) { |picked, element| picked.delete(element) || (picked[element] = true) }
    end

    def clear
      record.replace([])
      nil
    end

    def shift
      first = members.first
      record.change { |picked| picked.delete(first) }
      first&.handle
    end

    def invert
      record.replace(record.doc.active_container.items - members)
      nil
    end

    private

    def pick(entities)
      elements = Take.records(entities, Drawingelement)
      record.change { |picked| elements.each { |element| yield picked, element } }
    end
  end
end
