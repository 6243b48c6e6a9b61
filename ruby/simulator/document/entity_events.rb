# frozen_string_literal: true

module Simulator
  # Tells the observers of entities and of collections what a committed step changed.
  module EntityEvents
    # For each kind of collection: the events for a record added, removed and changed.
    EVENTS = {
      "Sketchup::Entities" => %i[onElementAdded onElementRemoved onElementModified],
      "Sketchup::DefinitionList" => %i[onComponentAdded onComponentRemoved onComponentPropertiesChanged],
      "Sketchup::Layers" => %i[onLayerAdded onLayerRemoved onLayerChanged],
      "Sketchup::Materials" => %i[onMaterialAdd onMaterialRemove onMaterialChange],
      "Sketchup::Pages" => %i[onElementAdded onElementRemoved onContentsModified]
    }.freeze

    class << self
      # @param log [Array] records, fields and old values, in threes
      # @return [void]
      def deliver(log)
        existed = {}
        log.each_slice(3) { |record, field, old| existed[record] = field != :alive || old unless existed.key?(record) }
        existed.each { |record, before| tell(record, before) unless record.is_a?(Document) }
      end

      # @param record [Record]
      # @param existed [Boolean] whether the record was in the model before the change
      # @return [void]
      def tell(record, existed)
        alive = record.alive
        return unless existed || alive

        record.observers&.notify(alive ? :onChangeEntity : :onEraseEntity, record.handle) if existed
        tell_collection(record, [!existed, !alive, true].index(true)) if record.collection&.observers
      end

      private

      # @param record [Record]
      # @param change [Integer]
      # @return [void]
      def tell_collection(record, change)
        collection = record.collection
        event = EVENTS.fetch(collection.api_class.name)[change]
        subject = event == :onElementRemoved && record.is_a?(Element) ? record.entity_id : record.handle
        collection.observers.notify(event, collection.handle, *([subject] unless event == :onContentsModified))
      end
    end
  end
end
