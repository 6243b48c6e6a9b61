# frozen_string_literal: true

module Sketchup
  # What the user has selected.
  class Selection
    include Simulator::Handle
    include Simulator::Collection

    observable

    alias nitems size

    # @param index [Integer]
    # @return [Sketchup::Drawingelement, nil]
    def [](index)
      member_at(index)
    end
    alias at []

    # @return [Sketchup::Model]
    def model
      record.doc.handle
    end

    # @return [Boolean]
    def empty?
      record.picked.empty?
    end

    # @param entity [Sketchup::Entity]
    # @return [Boolean]
    def include?(entity)
      record.picked.key?(Take.record(entity))
    end
    alias contains? include?

    # @return [Boolean]
    def single_object?
      return members.size == 1 if members.size < 2

      members.all?(Simulator::EdgeRecord) && members.all? { |edge| edge.curve&.equal?(members[0].curve) }
    end

    # @param entities [Array]
    # @return [Integer]
    def add(*entities)
      pick(entities) { |picked, element| picked[element] = true }
    end

    # @param entities [Array]
    # @return [Integer]
    def remove(*entities)
      pick(entities) { |picked, element| picked.delete(element) }
    end

    # @param entities [Array]
    # @return [Integer]
    def toggle(*entities)
      pick(entities) { |picked, element| picked.delete(element) || (picked[element] = true) }
    end

    # @return [nil]
    def clear
      record.replace([])
      nil
    end

    # @return [Sketchup::Drawingelement, nil]
    def shift
      first = members.first
      record.change { |picked| picked.delete(first) }
      first&.handle
    end

    # @return [nil]
    def invert
      record.replace(record.doc.active_container.items - members)
      nil
    end

    private

    # @param entities [Array]
    # @return [Integer]
    def pick(entities)
      elements = Take.records(entities, Drawingelement)
      record.change { |picked| elements.each { |element| yield picked, element } }
    end
  end
end
