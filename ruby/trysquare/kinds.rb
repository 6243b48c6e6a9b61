# frozen_string_literal: true

module Trysquare
  # The two kinds of entity that reads and steps treat apart from the rest.
  module Kinds
    private

    # @param entity [Sketchup::Entity]
    # @return [Boolean]
    def part?(entity)
      entity.is_a?(Sketchup::Group) || entity.is_a?(Sketchup::ComponentInstance)
    end

    # @param entity [Sketchup::Entity]
    # @return [Boolean]
    def loose?(entity)
      entity.is_a?(Sketchup::Edge) || entity.is_a?(Sketchup::Face)
    end
  end
end
