# frozen_string_literal: true

module Trysquare
  # Finds entities by persistent id. SketchUp's own search is slow, so what it found is kept,
  # and asked for again once the Ruby object has died, as it may after an undo.
  class Index
    # The id that stands for the model itself, as the parent of root entities.
    ROOT = 0

    # @param model [Sketchup::Model, nil]
    def initialize(model)
      @model = model
      @known = {}
      @sweep_at = 1000
    end

    # @param ids [Array<Integer>]
    # @param scope [Hash{Symbol => Boolean}] where SketchUp need look
    # @return [Array<Sketchup::Entity, Sketchup::Model, nil>]
    def find_all(ids, **scope)
      found = ids.map { |id| kept(id) }
      return found if found.all?

      missing = ids.each_index.reject { |at| found[at] }
      wanted = missing.map { |at| ids[at] }
      fresh = @model.find_entity_by_persistent_id(wanted, **scope)
      missing.zip(fresh) { |at, entity| found[at] = @known[ids[at]] = entity if entity&.valid? }
      found
    end

    # @param entity [Sketchup::Entity, Sketchup::Model]
    # @return [Integer] its id, by which it is now found at once
    def note(entity)
      return ROOT if entity.is_a?(Sketchup::Model)

      entity.persistent_id.tap { |id| @known[id] = entity }
    end

    # Forgets dead objects, seldom enough to cost nothing on average.
    # @return [void]
    def sweep
      return if @known.size < @sweep_at

      @known.select! { |_id, entity| entity.valid? }
      @sweep_at = (@known.size * 2) + 1000
    end

    private

    # @param id [Integer]
    # @return [Sketchup::Entity, Sketchup::Model, nil]
    def kept(id)
      return @model if id == ROOT

      entity = @known[id]
      entity if entity&.valid? && entity.persistent_id == id
    end
  end
end
