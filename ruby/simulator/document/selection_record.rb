# frozen_string_literal: true

module Simulator
  # The selected elements, in the order in which they were picked.
  class SelectionRecord < Facet
    # @return [Hash{Element => true}]
    attr_reader :picked

    def initialize(doc)
      super(doc, Sketchup::Selection)
      self.picked = {}
    end

    def picked=(picked)
      @picked = picked.select { |element, _| element.alive }
      @items = nil
    end

    # @return [Array<Element>]
    def items
      @items ||= picked.keys
    end

    # @yieldparam picked [Hash{Element => true}] to be changed
    # @return [Integer] by how many the selection grew or shrank
    def change
      doc.history.set_view_state(self, :picked, picked) if doc.history.restoring_view?
      before = picked.size
      yield picked
      @items = nil
      observers&.notify(picked.empty? ? :onSelectionCleared : :onSelectionBulkChange, handle)
      (picked.size - before).abs
    end

    # @param elements [Array<Element>]
    def replace(elements)
      change { |picked| picked.replace(elements.to_h { |element| [element, true] }) } unless elements == items
    end

    def forget(element)
      @items = nil if @picked.delete(element)
    end
  end
end
